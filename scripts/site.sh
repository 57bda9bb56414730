# shellcheck shell=bash
# Building for the browser, and putting the site together.
: "${root:?}" "${builds:?}" "${jobs:?}"

site=$builds/site
for_web=(-Dwerror=true -Doptimization=s -Db_staticpic=false)

# Debian's Emscripten finds its optimiser's modules only by this.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs

# build_web [TARGET...]
build_web() {
    cross_configure web web "${for_web[@]}" -Dsamples=enabled -Deditor=enabled && compile web "$@"
}

# The paths under samples/effects that find's tests choose, as a JSON array.
list_effects() {
    (cd "$root/samples/effects" && find . "$@") | sed 's:^\./::' | sort | jq --raw-input . | jq --slurp .
}

# assemble_site TOOL: the native tool draws the gallery's small pictures.
assemble_site() {
    local editor=false
    rm -rf "$site" && mkdir -p "$site/pictures" &&
        cp "$root"/web/site/*.{html,css,js,svg} "$builds"/web/web/mote.{js,wasm} "$site" &&
        cp -R "$root/samples/effects" "$site/effects" || return
    if [[ -f $root/web/editor/index.html ]]; then
        editor=true
        mkdir "$site/editor"
        find {"$root","$builds/web"}/web/editor -maxdepth 1 \
            \( -name '*.html' -o -name '*.css' -o -name '*.js' -o -name '*.wasm' -o -name '*.data' \) \
            -exec cp {} "$site/editor" \; || return
    fi
    jq --null-input --argjson editor "$editor" --argjson files "$(list_effects -type f)" \
        --argjson effects "$(list_effects -maxdepth 1 -name '*.mote.json')" \
        '{$effects, $files, $editor}' >"$site/gallery.json" &&
        jq --raw-output '.effects[] | rtrimstr(".mote.json")' "$site/gallery.json" |
        xargs -P "$jobs" -I NAME "$1" render "$site/effects/NAME.mote.json" --size 192x192 \
            --output "$site/pictures/NAME.png"
}
