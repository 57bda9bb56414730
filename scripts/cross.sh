# shellcheck shell=bash
# The cross stage of ./dev test: other compilers, processors and systems.
: "${root:?}" "${builds:?}"

borrowed=$builds/borrowed
simulator=(-Dwerror=true -Dgl=disabled -Dfile=disabled)

# Lends the cross compilers the portable headers of this machine's libraries, and nothing else.
borrow_headers() {
    local name folder header
    rm -rf "$borrowed" && mkdir -p "$borrowed/include"
    for name in cglm stb jansson expat zlib; do
        folder=$(pkg-config --variable=includedir "$name") || return
        for header in "${folder%/"$name"}/$name"*; do
            ln -s "$header" "$borrowed/include/"
        done
        printf 'Name: %s\nDescription: headers\nVersion: %s\nCflags: -I%q -I%q\n' "$name" \
            "$(pkg-config --modversion "$name")" "$borrowed/include" "$borrowed/include/stb" \
            >"$borrowed/$name.pc"
    done
    ln -s "$(pkg-config --variable=includedir zlib)/zconf.h" "$borrowed/include/"
    printf "[properties]\npkg_config_libdir = '%s'\n" "$borrowed" >"$borrowed/libraries.ini"
}

# cross_build NAME TARGET_SYSTEM TARGETS OPTION...
cross_build() {
    # shellcheck disable=SC2086 # TARGETS is a list
    configure "$1" --cross-file "$root/scripts/cross/$2.ini" --cross-file "$borrowed/libraries.ini" \
        --wrap-mode nofallback "${@:4}" && compile "$1" $3
}

# native_checksums COMPILER
native_checksums() {
    CC=$1 configure "bits-$1" "${simulator[@]}" && compile "bits-$1" tests/checksums &&
        "$builds/bits-$1/tests/checksums" >"$builds/bits-$1/checksums.txt" &&
        [[ -s $builds/bits-$1/checksums.txt ]]
}

clang_matches_gcc() {
    native_checksums clang && diff "$builds"/bits-{gcc,clang}/checksums.txt
}

neon_matches_gcc() {
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$builds/aarch64/tests/checksums" neon |
        diff "$builds/bits-gcc/checksums.txt" -
}

stage_cross() {
    borrow_headers || return
    check "gcc: the simulator gives its checksums" native_checksums gcc
    check "clang: the same checksums" clang_matches_gcc
    check "ARM64: the simulator builds" cross_build aarch64 aarch64 tests/checksums "${simulator[@]}" &&
        check "ARM64: the same checksums on NEON, under qemu" neon_matches_gcc
    check "MinGW: the simulator and renderer link, as a DLL and into a program" \
        cross_build mingw mingw all -Dwerror=true -Doptimization=1 -Dgl=enabled -Dfile=disabled \
        -Dtool=disabled -Dsamples=disabled
    # Linking the loader would take Windows builds of Jansson and Expat, which Debian lacks.
    check "MinGW: the file loader compiles" \
        cross_build mingw-file mingw libmote.a -Dwerror=true -Doptimization=0 -Dgl=disabled -Dfile=enabled
}
