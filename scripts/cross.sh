# shellcheck shell=bash
# The cross and windows stages of ./dev test: other compilers, processors and systems.
: "${root:?}" "${builds:?}"

simulator=(-Dwerror=true -Dgl=disabled -Dfile=disabled)

# keep_checksums COMMAND...: keeps its output as the reference, if it gives any.
keep_checksums() {
    local kept=$builds/gcc/tests/checksums.txt
    "$@" >"$kept.part" && [[ -s $kept.part ]] && mv "$kept.part" "$kept"
}

# same_checksums COMMAND...: the command prints the checksums that gcc's release build gives.
same_checksums() {
    local program=$builds/gcc/tests/checksums log=$builds/gcc/meson-logs/testlog.json
    build_gcc tests/checksums || return
    if [[ $log -nt $program && $log -nt $program.txt ]]; then # the unit stage may have run it
        keep_checksums jq --join-output \
            'select((.name | endswith(" / checksums")) and .result == "OK").stdout' "$log" || true
    fi
    [[ $program.txt -nt $program ]] || keep_checksums "$program" || return
    "$@" | tr -d '\r' | diff "$program.txt" -
}

clang_matches_gcc() {
    CC=clang configure bits-clang "${simulator[@]}" && compile bits-clang tests/checksums &&
        same_checksums "$builds/bits-clang/tests/checksums"
}

build_arm64() {
    cross_configure aarch64 aarch64 "${simulator[@]}" && compile aarch64 tests/checksums
}

stage_cross() {
    check "clang gives gcc's checksums" clang_matches_gcc
    check "ARM64: the simulator builds" build_arm64 &&
        check "ARM64: the same checksums on NEON, under qemu" \
            same_checksums qemu-aarch64 -L /usr/aarch64-linux-gnu "$builds/aarch64/tests/checksums" neon
}

build_windows() {
    cross_configure mingw mingw -Dwerror=true -Doptimization=1 -Dtool=enabled -Deditor=enabled \
        -Dsamples=enabled && compile mingw
}

stage_windows() {
    # The overrides keep Wine from offering to download .NET and a browser, and from adding menus.
    local -x WINEPREFIX=$builds/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    local tools=("$builds"/{mingw/src/cli/mote.exe,gcc/src/cli/mote})
    check "MinGW builds the library, its DLL, the tool with its editor, and the samples" build_windows || return
    build_gcc src/cli/mote || return
    check "Wine: the same checksums" same_checksums wine "$builds/mingw/tests/checksums.exe"
    check "Wine: the tool's file commands" tests/windows/run files "${tools[@]}"
    RUNNER=wine check "the tool is packed" quietly packaging/pack "$builds/mingw" windows-x86_64
    wineserver --kill # or it would keep to the display that it started with
    check "Wine: the tool draws the same pictures" tests/host/on-xvfb.sh tests/windows/run render "${tools[@]}"
    wineserver --kill || true
}
