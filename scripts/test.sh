#!/usr/bin/env bash
# ./dev test [STAGE...]: every check that a change must pass. A failure does not stop the rest.
source "$(dirname "$0")/common.sh"
source "$root/scripts/tally.sh"
source "$root/scripts/libraries.sh"
source "$root/scripts/site.sh"
source "$root/scripts/cross.sh"
source "$root/scripts/drivers.sh"
source "$root/scripts/browser.sh"
cd "$root"

usual_stages=(format shell layers headers docs unit symbols abi minimal sanitize threads tidy install
    commands)
further_stages=(glslang softpipe zink cross windows web)
everything=(-Dwerror=true -Dtool=enabled -Deditor=enabled -Dsamples=enabled -Dtests=enabled)

usage() {
    cat <<'END'
usage: ./dev test [STAGE...]

With no stage, those down to commands. The rest install much more.

  format    clang-format
  shell     shellcheck
  layers    includes run one way, between folders and within them
  headers   each public header compiles alone, as C99 and as C++
  docs      the C in the README and docs/ compiles
  unit      the tests, in a release built by gcc
  symbols   the libraries export the API, and no name without the prefix
  abi       released declarations stand, and layouts change only with the soname
  minimal   builds with the renderer, the file loader or both left out
  sanitize  the tests, built by clang with AddressSanitizer and UBSan
  threads   the threaded tests, with ThreadSanitizer
  tidy      clang-tidy, which runs beside the others and reports last
  install   an outside program, by pkg-config, by CMake and as a Meson subproject
  commands  the shell commands in the README and getting-started work

  glslang   Khronos's validator accepts the generated shaders
  softpipe  the GL tests, on Mesa's reference driver
  zink      the GL tests, on Vulkan with its validation layer
  cross     clang and ARM64 give the same bits as gcc
  windows   MinGW builds everything, and the checksums and the tool run under Wine
  web       Emscripten builds, the JavaScript is checked, and the site plays in Chromium
  all       all of those
END
}

# build NAME COMPILER OPTION...
build() {
    CC=$2 configure "$1" "${@:3}" && compile "$1"
}

# build_gcc [TARGET...]: the release build that several stages share.
build_gcc() {
    CC=gcc configure gcc "${everything[@]}" && compile gcc "$@"
}

# run_tests TITLE NAME [MESON_TEST_OPTION...]
run_tests() {
    # Sanitizers before clang 18 crash at random on kernels that randomise 32 bits of address.
    local launcher=(env)
    if setarch -R true 2>/dev/null; then
        launcher=(setarch -R)
    fi
    check_tests "$1" "$builds/$2" "${launcher[@]}" meson test -C "$builds/$2" --no-rebuild \
        --print-errorlogs --num-processes "$jobs" --timeout-multiplier 6 "${@:3}"
}

stage_format() {
    # shellcheck disable=SC2046 # no path has a space
    check "clang-format (./dev format mends this)" clang-format --dry-run --Werror $(c_files)
}

stage_shell() {
    # shellcheck disable=SC2046
    check "shellcheck" shellcheck --external-sources --source-path=SCRIPTDIR dev .ci/run \
        $(grep -rIlE '^(#!.*[/ ](ba)?sh$|# shellcheck shell=)' docs packaging samples scripts tests)
}

stage_layers() {
    check "includes run one way" tests/project/layers
    check "the modules of a folder form no circle" tests/project/circles
    check "--strict knows its warnings" tests/project/warnings
}

stage_headers() {
    check "headers compile alone" tests/project/headers
}

stage_docs() {
    check "the C in the documents compiles" tests/project/docs
}

stage_unit() {
    check "gcc builds a release with no warning" build_gcc &&
        run_tests "tests" gcc
}

# on_release_build SCRIPT
on_release_build() {
    build_gcc && "$1" "$builds/gcc"
}

stage_symbols() {
    check "exported symbols" on_release_build tests/project/symbols
}

stage_abi() {
    check "the ABI of each release" on_release_build tests/released/abi
}

needs_only_the_c_library() {
    local needed
    needed=$(readelf --dynamic "$1" | grep NEEDED) &&
        ! grep -vE '\[(libc|libm|libpthread|ld-linux.*)\.so' <<<"$needed"
}

stage_minimal() {
    local bare=(-Dwerror=true -Doptimization=0 -Dtool=disabled -Dsamples=disabled)
    check "builds without the renderer" \
        build no-gl gcc "${bare[@]}" -Dgl=disabled -Dfile=enabled -Dtests=disabled
    check "builds without the file loader" \
        build no-file gcc "${bare[@]}" -Dgl=enabled -Dfile=disabled -Dtests=disabled
    check "builds with neither, tests included" \
        build minimal gcc "${bare[@]}" -Dgl=disabled -Dfile=disabled -Dtests=enabled &&
        check "the simulator needs only the C library" \
            needs_only_the_c_library "$builds/minimal/libmote.so"
}

sanitized=(-Dbuildtype=debugoptimized -Doptimization=1 -Db_lundef=false)

stage_sanitize() {
    # LeakSanitizer 14 can crash on the thread-local storage of a GL driver that it has tracked.
    local -x ASAN_OPTIONS=abort_on_error=1:detect_leaks=1:intercept_tls_get_addr=0
    local -x UBSAN_OPTIONS=abort_on_error=1:halt_on_error=1:print_stacktrace=1
    check "clang builds with no warning" build asan clang "${everything[@]}" "${sanitized[@]}" \
        -Db_sanitize=address,undefined -Dc_args=-fno-sanitize-recover=all &&
        run_tests "tests under AddressSanitizer and UBSan" asan
}

stage_threads() {
    local -x TSAN_OPTIONS=abort_on_error=1:halt_on_error=1
    check "builds with ThreadSanitizer" build tsan clang "${sanitized[@]}" -Db_sanitize=thread \
        -Dwerror=true -Dgl=disabled -Dfile=disabled -Dtests=enabled &&
        run_tests "tests under ThreadSanitizer" tsan --suite threads
}

run_clang_tidy() {
    CC=clang configure tidy -Dbuildtype=debug "${everything[@]}" || return
    local generated
    generated=$(ninja -C "$builds/tidy" -t targets all | sed -n '/glad/s/: CUSTOM_COMMAND.*//p')
    # shellcheck disable=SC2086
    compile tidy $generated || return
    # Largest first, so that no core waits at the end. Other systems' code is left to their stages.
    c_files | grep -E '\.c(pp)?$' | grep -vE '_(win32|windows)\.c$' | grep -vxF "$(web_c_files)" | xargs ls -S |
        nice -n 19 xargs -P "$jobs" -n 1 clang-tidy -p "$builds/tidy" --quiet 2>&1 |
        sed '/^[0-9]* warnings* generated\.$/d'
}

# It is the longest stage, so it starts first and uses whatever the others leave of the cores.
start_tidy() {
    mkdir -p "$builds"
    set -m # for a process group of its own, which can be stopped as one
    run_clang_tidy </dev/null >"$builds/tidy.log" 2>&1 &
    set +m
    tidy_job=$!
    trap 'kill -- "-$tidy_job" 2>/dev/null || true' EXIT
}

finish_tidy() {
    local status=0
    wait "$tidy_job" || status=$?
    trap - EXIT
    cat "$builds/tidy.log"
    return "$status"
}

stage_tidy() {
    check "clang-tidy" finish_tidy
}

stage_install() {
    local route
    check "installs from the release archive" tests/install/run archive || return
    for route in tool pkg-config cmake subproject; do
        check "outside the checkout: $route" tests/install/run "$route"
    done
}

stage_commands() {
    check "the shell commands in the documents work" tests/project/commands
}

stages=()
for name in "$@"; do
    case $name in
    -h | --help) usage && exit ;;
    all) stages+=("${usual_stages[@]}" "${further_stages[@]}") ;;
    *)
        declare -F "stage_$name" >/dev/null || die "there is no stage '$name'; see ./dev test --help"
        stages+=("$name")
        ;;
    esac
done
(($#)) || stages=("${usual_stages[@]}")

need build edit test format
if [[ " ${stages[*]} " == *" tidy "* ]]; then
    read -ra stages <<<"${stages[*]/tidy/} tidy"
    start_tidy
fi

for name in "${stages[@]}"; do
    say "$name"
    started=$SECONDS failed_before=$failed
    if [[ " ${further_stages[*]} " == *" $name "* ]]; then
        need "$name"
    fi
    # A stage that gives up without counting a failure must not pass for it.
    "stage_$name" || ((failed > failed_before)) || check "stage $name" false || true
    echo "        $((SECONDS - started)) s"
done
report
