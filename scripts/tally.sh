# shellcheck shell=bash
# Counts what passes and fails for ./dev test. A Criterion test is one, and so is any other check.

passed=0 failed=0 failures=()

# check TITLE COMMAND...: runs the command as one check, and returns its result.
check() {
    if "${@:2}"; then
        echo "ok      $1"
        passed=$((passed + 1))
    else
        echo "FAILED  $1"
        failed=$((failed + 1))
        failures+=("$1")
        return 1
    fi
}

# Reads Meson's log, which has a line for each program, and prints how many tests passed and failed.
# A program that crashes, leaks, hangs or skips itself fails, whatever Criterion has counted.
count_tests() {
    jq --slurp --raw-output 'map(
        (if .result == "OK" then 1 else 0 end) as $ok
        | first(("\(.stdout)\(.stderr)" | scan("Passing: ([0-9]+) \\| Failing: ([0-9]+)") | map(tonumber)), [$ok, 0])
        | {good: .[0], bad: ([.[1], 1 - $ok] | max)}
    ) | "\(map(.good) | add // 0) \(map(.bad) | add // 0)"' "$1"
}

# check_tests TITLE FOLDER COMMAND...: runs a `meson test` of FOLDER, and counts each of its tests.
check_tests() {
    local log=$2/meson-logs/testlog.json status=0 good=0 bad=0
    rm -f "$log"
    "${@:3}" || status=$?
    if [[ -f $log ]]; then
        read -r good bad < <(count_tests "$log")
    fi
    if ((bad == 0 && (status != 0 || good == 0))); then
        bad=1
    fi
    passed=$((passed + good)) failed=$((failed + bad))
    if ((bad)); then
        echo "FAILED  $1: $bad of $((good + bad))"
        failures+=("$1")
        return 1
    fi
    echo "ok      $1: $good"
}

# Prints the closing line, and fails if anything has.
report() {
    echo
    if ((failed)); then
        printf 'FAILED  %s\n' "${failures[@]}"
    fi
    echo "$passed passed, $failed failed"
    ((failed == 0 && passed > 0))
}
