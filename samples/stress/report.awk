# Prints the tables and the plot for `bench`, from its "result|CASE|JSON" and "target|..." lines.

function field(json, key,    value) {
    if (!match(json, "\"" key "\": *(\"[^\"]*\"|[-+.0-9e]+)")) {
        return ""
    }
    value = substr(json, RSTART + length(key) + 3, RLENGTH - length(key) - 3)
    gsub(/^ *"?|"$/, "", value)
    return value
}

# CASE/KEY in that case's best run, or "" if it did not run.
function figure(name,    part) {
    split(name, part, "/")
    return part[1] in best ? field(best[part[1]], part[2]) : ""
}

function print_cases(    i, part, cost) {
    printf "\n%-6s %-10s %9s %-6s %7s %12s %10s\n", "engine", "scene", "particles", "stage",
        "threads", "ns/particle", "ms/frame"
    for (i = 1; i <= case_count; i++) {
        split(cases[i], part, ":")
        cost = figure(cases[i] "/ns_per_particle")
        printf "%-6s %-10s %9d %-6s %7d %12.2f %10.3f\n", part[1], part[2], part[3], part[4],
            part[5], cost, cost * part[3] / 1e6
    }
}

function print_target(line,    part, above, below, value, verdict) {
    split(line, part, "|")
    above = figure(part[4])
    below = part[5] == "-" ? 1 : figure(part[5])
    if (above == "" || below + 0 == 0) {
        printf "%-24s %-26s %8s\n", part[2], part[3], "not run"
        return
    }
    value = above / below
    if (part[6] != "-") {
        verdict = (part[6] == "<=" ? value <= part[7] + 0 : value >= part[7] + 0) ? "met" : "MISSED"
        verdict = sprintf("  %s %-4s %s", part[6], part[7], verdict)
    }
    printf "%-24s %-26s %8.2f%s\n", part[2], part[3], value, verdict
}

function log10(x) {
    return log(x) / log(10)
}

# Both axes are logarithmic. A point that lands on another moves one place to the right.
function plot(    i, part, x, y, first, last, top, bottom, grid, counts, line, row, column) {
    for (i = 1; i <= case_count; i++) {
        if (cases[i] !~ /:fountain:[0-9]+:pack:1$/) {
            continue
        }
        split(cases[i], part, ":")
        x = int(log10(part[3]) * COLUMNS_A_DECADE + 0.5)
        y = int((log10(figure(cases[i] "/ns_per_particle")) + 3) * ROWS_A_DECADE + 0.5)
        if (first == "") {
            first = x # the cases come in order of size
            top = bottom = y
        }
        last = x
        top = y > top ? y : top
        bottom = y < bottom ? y : bottom
        counts[x] = part[3]
        while ((x, y) in grid) {
            x++
        }
        grid[x, y] = MARK[part[1]]
    }
    if (first == last) {
        return
    }
    print "\nns a particle against particles: fountain, update and pack"
    print "M mote   * limit.c   L LOVE   G Godot\n"
    for (row = top; row >= bottom; row--) {
        line = ""
        for (column = first - 2; column <= last + 3; column++) {
            line = line ((column, row) in grid ? grid[column, row] : " ")
        }
        sub(/ +$/, "", line)
        printf "%7.1f |%s\n", 10 ^ (row / ROWS_A_DECADE - 3), line
    }
    print_axis(counts, first, last)
}

function print_axis(counts, first, last,    column, rule, labels) {
    for (column = first - 2; column <= last + 3; column++) {
        rule = rule (column in counts ? "+" : "-")
        if (column in counts) {
            labels = sprintf("%-" (column - first + 2) "s%d", labels, counts[column])
        }
    }
    printf "        +%s\n         %s\n", rule, labels
}

BEGIN {
    COLUMNS_A_DECADE = 24
    ROWS_A_DECADE = 8
    MARK["mote"] = "M"
    MARK["limit"] = "*"
    MARK["love"] = "L"
    MARK["godot"] = "G"
}

$1 == "result" {
    json = substr($0, length($1 $2) + 3)
    if (!($2 in best)) {
        cases[++case_count] = $2
        best[$2] = json
    }
    if (field(json, "ns_per_particle") + 0 < field(best[$2], "ns_per_particle") + 0) {
        best[$2] = json
    }
    if ($2 ~ /^mote/) {
        setting = field(json, "renderer") ", " field(json, "simd") ", " field(json, "upload")
    }
}

$1 == "target" {
    targets[++target_count] = $0
}

END {
    printf "%s upload; best median of %d\n", setting, runs
    print_cases()
    print ""
    for (i = 1; i <= target_count; i++) {
        print_target(targets[i])
    }
    plot()
}
