#!/bin/sh
# mote-stress and mote-demo with no display.
set -eu
stress=$1 demo=$2
unset DISPLAY WAYLAND_DISPLAY
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$1" >&2
    cat "$work/out" >&2
    exit 1
}

measure() {
    "$stress" --particles 5000 --frames 3 --json "$@" >"$work/out"
}

expect() { # a jq condition on the last output
    jq -e "$1" "$work/out" >/dev/null || fail "expected $1"
}

expect_picture() {
    lit=$(convert "$1" -colorspace gray -threshold 25% -format '%wx%h %[fx:mean>0.001]' info:)
    [ "$lit" = "1280x720 1" ] || fail "$1 is empty or of the wrong size: $lit"
}

refused() { # STATUS MESSAGE COMMAND...
    wanted=$1 message=$2 status=0
    shift 2
    "$@" 2>"$work/out" || status=$?
    [ "$status" = "$wanted" ] || fail "$* gave status $status"
    grep -qF -- "$message" "$work/out" || fail "$* did not say $message"
}

for scene in fountain trails swarm storm fireworks; do
    measure --scene "$scene" --png "$work/$scene.png"
    expect '.live > 4500 and .live < 5500 and .draw_calls >= 1 and .bytes_per_particle > 0'
    expect '.ns_per_particle > 0 and .ms_p99 >= .ms_per_frame and (.renderer | length) > 0'
    expect_picture "$work/$scene.png"
    # Neither the threads nor the drawing may change the simulation.
    checksum=$(jq .checksum "$work/out")
    measure --scene "$scene" --stage update --threads 2
    expect ".checksum == $checksum and .threads == 2 and .draw_calls == 0"
done

measure --scene swarm --stage pack
expect '.draw_calls >= 1 and .draw_calls <= 2'
measure --stage pack --frames 60
expect '.allocations == 0'
measure --gles --png "$work/es.png"
expect '.gl_version | startswith("OpenGL ES")'
expect_picture "$work/es.png"
"$stress" --particles 1 --frames 1 --scene fireworks >"$work/out"
grep -q 'ns per particle  *[0-9]' "$work/out" || fail "the table has no cost"

refused 2 "unknown option '--particle'" "$stress" --particle 5
refused 2 "choose from fountain, trails" "$stress" --scene rain
refused 2 "--frames needs a value" "$stress" --frames --json
for count in 0 -5 1e6 40000001 99999999999999999999; do
    refused 2 "--particles needs a whole number" "$stress" --particles "$count"
done
refused 1 "$work/none/a.png" "$stress" --particles 10 --frames 1 --png "$work/none/a.png"
refused 1 "without a window" "$stress"

"$demo" --png "$work/demo.png"
expect_picture "$work/demo.png"
refused 2 "unknown option '--pgn'" "$demo" --pgn a.png
refused 2 "--png needs" "$demo" --png
