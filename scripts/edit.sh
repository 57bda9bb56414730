#!/usr/bin/env bash
# ./dev edit [FILE]: builds a release, and opens the effect editor.
source "$(dirname "$0")/common.sh"

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    printf 'usage: ./dev edit [FILE] [--size WxH]\n\nBuilds the editor and opens it; see docs/editor.md.\n'
    exit
fi

need build edit
say "Building the editor in build-dev/editor"
configure editor -Dtool=enabled -Deditor=enabled -Dsamples=disabled -Dtests=disabled
compile editor src/cli/mote >&2
exec "$builds/editor/src/cli/mote" edit "$@"
