#!/bin/sh
# Runs a command on an X server of its own. Unlike xvfb-run, several can start at the same moment.
set -eu
work=$(mktemp -d)
mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$work/display" &
server=$!
trap 'kill "$server"; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
read -r number <"$work/display"
unset WAYLAND_DISPLAY
DISPLAY=:$number "$@"
