#!/usr/bin/env bash
# ./dev run [FILE|FOLDER [OPTION...]]: opens the demo, an effect file or a folder of them. With no
# display it draws a PNG, which for a folder is a contact sheet.
source "$(dirname "$0")/common.sh"

file=
if (($#)) && [[ $1 != -* ]]; then
    file=$1
    shift
    [[ -e $file ]] || die "there is no file or folder '$file'"
fi

need build
build_release all
demo=$builds/release/samples/mote-demo
tool=$builds/release/src/cli/mote

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE =~ darwin|msys|cygwin ]]; then
    if [[ -n $file ]]; then
        exec "$tool" view "$file" "$@"
    fi
    exec "$demo" "$@"
fi

picture=$builds/picture.png
rm -f "$picture"
if [[ -n $file ]]; then
    "$tool" render "$file" --output "$picture" "$@"
else
    "$demo" --png "$picture" "$@"
fi
if [[ -f $picture ]]; then
    echo "There is no display, so here is a picture: $picture"
fi
