# shellcheck shell=bash
# The web stage of ./dev test.
: "${root:?}" "${builds:?}" "${jobs:?}"

most_gzipped=225000 # bytes: a little over what it is, so that growth is noticed

install_node_packages() {
    [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
        quietly npm ci --prefix web --ignore-scripts --no-audit --no-fund
}

check_javascript() {
    (cd web && npx --no-install eslint --max-warnings 0 . && npx --no-install tsc)
}

# Old Emscriptens take a Node that has fetch() for a browser.
run_in_node() {
    node --eval 'delete globalThis.fetch; require(process.argv[1])' "$@"
}

# The sample, built as docs/web.md says, from an installed mote.
build_game() {
    local game=$builds/web/game flags
    rm -rf "$game" && mkdir -p "$game" && cp samples/embed/web.{c,html} "$game" &&
        quietly meson install -C "$builds/web" --no-rebuild --destdir "$game/installed" || return
    read -ra flags < <(PKG_CONFIG_LIBDIR=$(dirname "$(find "$game" -name mote.pc)"):$builds/libraries-web \
        pkg-config --define-prefix --cflags --libs --static mote) || return
    emcc -Oz -Wall -Wextra -Werror "$game/web.c" -o "$game/web.js" "${flags[@]}" -sALLOW_MEMORY_GROWTH
}

game_is_small() {
    local bytes
    bytes=$(gzip --best <"$builds/web/game/web.wasm" | wc -c) || return
    echo "the sample, with the simulator and the renderer: $bytes bytes gzipped"
    ((bytes <= most_gzipped))
}

build_both_kernels() {
    cross_configure web bits-web "${for_web[@]:?}" -Dgl=disabled -Dfile=disabled \
        -Dwasm_kernels=simd128,scalar && compile bits-web
}

tidy_web_files() {
    local sysroot
    sysroot=$(em-config CACHE)/sysroot
    web_c_files | xargs -P "$jobs" -I FILE clang-tidy --quiet FILE -- --target=wasm32-unknown-emscripten \
        --sysroot="$sysroot" -std=c11 -Iinclude -Isrc -Isamples 2>&1 | sed '/^[0-9]* warnings* generated\.$/d'
}

test_in_chromium() {
    build_gcc src/cli/mote web/sprite-batch && assemble_site "$builds/gcc/src/cli/mote" &&
        node --test-reporter=spec web/tests/main.js "$builds"
}

stage_web() {
    need browser
    install_node_packages || return
    check "ESLint and TypeScript" check_javascript
    check "Emscripten builds with no warning" build_web || return
    check "clang-tidy, on the C for the web" tidy_web_files
    if check "the simulator builds with plain C too" build_both_kernels; then
        check "WebAssembly: the same checksums" \
            same_checksums run_in_node "$builds/bits-web/tests/checksums.js" simd128
        check "the benchmark of SIMD128 against plain C runs" run_in_node "$builds/bits-web/web/speed.js"
    fi
    check "the sample game builds" build_game && check "it is at most $((most_gzipped / 1000)) KB gzipped" game_is_small
    check "the site and the pictures, in Chromium" test_in_chromium
}
