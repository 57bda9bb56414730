#!/bin/sh
# Runs a windowed sample: it must show bright particles that move, and end cleanly on Escape.
set -eu
work=$(mktemp -d)
xdotool mousemove 640 360
"$@" &
sample=$!
trap 'kill "$sample" 2>/dev/null || true; rm -rf "$work"' EXIT

# Leaves the screen's strongly red pixels in a file, and prints how many there are. Text, which is
# white or grey, and the samples' dark scenery have none. With COUNT_BLUE set, blue ones count too.
count_particle_pixels() {
    import -window root ppm:- | convert - -sample 25% -depth 8 rgb:- | od -An -v -tu1 -w3 |
        awk -v blue="${COUNT_BLUE:-}" '($1 > 200 && $1 > $3 + 100) || (blue && $3 > 200 && $3 > $1 + 50) { print NR }' >"$1"
    wc -l <"$1"
}

await_new_picture() { # FILE UNLIKE
    for _ in $(seq 100); do
        kill -0 "$sample"
        if [ "$(count_particle_pixels "$1")" -ge 20 ] && ! cmp -s "$1" "$2"; then
            return
        fi
        sleep 0.2
    done
    echo "no moving particles were seen" >&2
    exit 1
}

await_new_picture "$work/first" /dev/null
await_new_picture "$work/second" "$work/first"
xdotool windowfocus "$(xdotool search --onlyvisible --name mote)" keydown Escape
wait "$sample"
