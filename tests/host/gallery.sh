#!/bin/sh
# Every effect in the gallery is valid, warns of nothing, and draws something.
set -eu
mote=$1 gallery=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Clang 14's leak checker can crash on the GL driver's thread-local storage when it tracks that.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:intercept_tls_get_addr=0"

"$mote" check "$gallery"/*.mote.json
for effect in "$gallery"/*.mote.json; do
    echo "$effect"
    "$mote" render "$effect" -o "$work/out.png" --size 128x128 --background '#000000' \
        2>"$work/warnings" || echo "the render failed" >>"$work/warnings"
    if grep . "$work/warnings"; then
        exit 1
    fi
    lit=$(convert "$work/out.png" -colorspace gray -threshold 10% -format '%[fx:mean>0.002]' info:)
    [ "$lit" = 1 ]
done
