#!/usr/bin/env bash
# ./dev edit [FILE]: builds a release, and opens the effect editor.
source "$(dirname "$0")/common.sh"

need build edit
say "Building the editor in build-dev/editor"
configure editor -Dtool=enabled -Deditor=enabled -Dsamples=disabled -Dtests=disabled
compile editor src/cli/mote >&2
exec "$builds/editor/src/cli/mote" edit "$@"
