#!/usr/bin/env bash
# window.sh MOTE: uses the real editor by mouse and keyboard, on the display that it is given. The
# editor queues its input, so each step waits for what it should cause, and never for a time.
set -euo pipefail

mote=$(realpath "$1")
work=$(mktemp -d)
editor=
trap '[[ -z $editor ]] || kill -9 "$editor" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
export XDG_STATE_HOME=$work/state

# until_true COMMAND...: the bound is on a hang, and no measure of speed.
until_true() {
    for _ in $(seq 1200); do
        "$@" 2>/dev/null && return
        sleep 0.05
    done
    echo "never true, at line ${BASH_LINENO[0]}: $*" >&2
    cat log ./*.json >&2
    exit 1
}

titled() {
    xdotool search --name "^$1 - mote\$" >/dev/null
}

saved() {
    until_true titled "$1"
}

modified() {
    until_true titled "$1 \\*"
}

has() {
    jq -e "$2" "$1" >/dev/null
}

ended() {
    ! kill -0 "$editor"
}

start() {
    "$mote" edit --size 1000x560 "$@" >>log 2>&1 &
    editor=$!
    xdotool mousemove 300 200
}

# The search shows the setting in its first row, and Tab goes to its field.
set_setting() {
    xdotool key ctrl+f type "$1"
    xdotool key Tab type "$2"
    xdotool key Return
}

# The window has this title before it takes input, so the first clicks may be lost.
opens_template() {
    if titled 'spray \(not saved yet\)'; then
        return
    fi
    xdotool search --onlyvisible --name '^mote$' >/dev/null &&
        xdotool mousemove 344 130 mousemove 345 130 click 1 sleep 0.5
    return 1
}

echo '{"layers": [{"name": "a",   "lifetime": 2, "emission": {"rate": 5}}]}' >e.mote.json
cp e.mote.json first

echo "Opening, typing, undoing and saving"
start e.mote.json
saved e.mote.json
xdotool key space
set_setting chance 0.5
modified e.mote.json
xdotool key ctrl+z
saved e.mote.json
xdotool key ctrl+s ctrl+y
modified e.mote.json
cmp e.mote.json first
xdotool key ctrl+s
until_true has e.mote.json '.layers[0].emission.chance == 0.5'

echo "A drag is one step"
xdotool mousemove 900 105 mousedown 1 mousemove 860 105 mouseup 1 key ctrl+s
until_true has e.mote.json '.layers[0].emission.chance < 0.5'
xdotool key ctrl+z ctrl+s
until_true has e.mote.json '.layers[0].emission.chance == 0.5'

echo "An invalid value is not saved"
set_setting chance 7
xdotool key ctrl+s Return ctrl+z ctrl+d ctrl+s
until_true has e.mote.json '[.layers[] | [.name, .emission.chance]] == [["a", 0.5], ["a 2", 0.5]]'

echo "A change on both sides is asked about"
xdotool key ctrl+l
modified e.mote.json
echo '{"layers": [{"name": "outside", "emission": {"rate": 5}}]} // a note' >new && mv new e.mote.json
xdotool key ctrl+s Return
saved e.mote.json
grep -q outside e.mote.json

echo "A file with comments is kept beside the saved one"
xdotool key ctrl+d ctrl+s Return
until_true has e.mote.json '[.layers[].name] == ["outside", "outside 2"]'
grep -q 'a note' e.mote.json.bak

echo "Work comes back after a kill"
xdotool key F2 type rescued
xdotool key Return
until_true grep -rq --include=unsaved.json rescued state/mote/recovery # not one half written
kill -9 "$editor"
wait "$editor" 2>/dev/null || true
start e.mote.json
saved e.mote.json
xdotool key Return
modified e.mote.json

echo "Exporting, and quitting with unsaved work"
xdotool key space ctrl+e Return type picture
xdotool key Return
until_true test -s picture.png
xdotool key ctrl+q Return
until_true ended
wait "$editor"
editor=
has e.mote.json '.layers[1].name == "rescued"'
[[ -z $(find state/mote/recovery -type f) ]]

echo "A template, saved under a name"
start
until_true opens_template
xdotool key space ctrl+shift+s type mine
xdotool key Return
saved mine.mote.json
"$mote" check --pedantic mine.mote.json
