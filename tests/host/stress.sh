#!/bin/sh
# mote-stress and mote-demo with no display.
set -eu
stress=$1 demo=$2 gallery=$3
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

for scene in fountain trails swarm storm fireworks rich rich-crowd crowd tiny churn; do
    measure --scene "$scene" --png "$work/$scene.png"
    expect '.live > 4500 and .live < 5500 and .draw_calls >= 1 and .bytes_per_particle > 0'
    expect '.ns_per_particle > 0 and .ms_p99 >= .ms_per_frame and (.renderer | length) > 0'
    expect '[.ms_update, .ms_pack, .ms_draw, .ms_update_mean, .ms_pack_mean, .ms_draw_mean] | min > 0'
    expect '.ms_mean - .ms_update_mean - .ms_pack_mean - .ms_draw_mean | fabs < 0.0001'
    expect_picture "$work/$scene.png"
    # Neither the threads nor the drawing may change the simulation.
    checksum=$(jq .checksum "$work/out")
    measure --scene "$scene" --stage update --threads 2
    expect ".checksum == $checksum and .threads == 2 and .draw_calls == 0"
    expect '.ms_update == .ms_per_frame and .ms_pack == null and .ms_draw == null and .ms_gpu == null'
done

# Each is 5000 particles over the number in one emitter. A one-shot may linger for one more frame.
for pair in rich:1 rich-crowd:100 crowd:100 tiny:1000; do
    measure --scene "${pair%:*}" --stage update
    expect ".emitters == ${pair#*:}"
done
"$stress" --scene churn --particles 9000 --with 3d --stage update --frames 3 --json >"$work/out"
expect '.emitters >= 290 and .emitters <= 310 and .live >= 8700 and .live <= 9300'

# Seven emitters, each of 20 a second for a second; and three of a burst that must be played again.
echo '{"layers": [{"emission": {"rate": 20}}]}' >"$work/steady.json"
echo '{"layers": [{"lifetime": 0.5, "emission": {"bursts": [{"count": 10}]}}]}' >"$work/burst.json"
"$stress" --effect "$work/steady.json" --emitters 7 --circle 0 --frames 3 --json >"$work/out"
expect '.scene == "files" and .emitters == 7 and .live >= 133 and .live <= 147'
"$stress" --effect "$work/burst.json" "$work/absent.json" --emitters 3 --stage update --json >"$work/out"
expect '.emitters == 3 and .live == 30 and .refused_files == 1'
"$stress" --effect "$gallery"/*.mote.json --emitters 1 --frames 1 --threads 2 --png "$work/files.png" \
    --json >"$work/out"
expect '.emitters >= 12 and .refused_files == 0 and .threads == 2'
expect_picture "$work/files.png"

# Desktop GL always has a timer query, whose time lies within the wait for the drawing.
measure
expect '.ms_gpu > 0 and .ms_gpu_mean <= .ms_draw_mean'

measure --scene swarm --stage pack
expect '.draw_calls >= 1 and .draw_calls <= 2'
measure --stage pack --frames 60
expect '.allocations == 0'
measure --gles --png "$work/es.png"
expect '.gl_version | startswith("OpenGL ES")'
expect_picture "$work/es.png"
"$stress" --particles 1 --frames 1 --scene fireworks >"$work/out"
grep -q 'ns per particle  *[0-9]' "$work/out" || fail "the table has no cost"
for row in update pack draw total; do
    grep -qE "^  $row( +[0-9.]+){3}\$" "$work/out" || fail "the table has no row for $row"
done

refused 2 "unknown option '--particle'" "$stress" --particle 5
refused 2 "one of fountain, trails" "$stress" --scene rain
refused 2 "--frames needs F" "$stress" --frames --json
for count in 0 -5 1.5 40000001 99999999999999999999; do
    refused 2 "--particles needs a whole number" "$stress" --particles "$count"
done
refused 2 "needs --effect" "$stress" --scene files
refused 2 "go with the scene files" "$stress" --emitters 5
refused 2 "use --emitters" "$stress" --effect a.json --particles 5
refused 2 "at most 1000000" "$stress" --effect a.json b.json --emitters 1000000
refused 2 "files follow --effect" "$stress" a.json
refused 1 "$work/absent.json" "$stress" --effect "$work/absent.json" --frames 1
refused 1 "$work/none/a.png" "$stress" --particles 10 --frames 1 --png "$work/none/a.png"
refused 1 "without a window" "$stress"

"$demo" --png "$work/demo.png"
expect_picture "$work/demo.png"
refused 2 "unknown option '--pgn'" "$demo" --pgn a.png
refused 2 "--png needs" "$demo" --png
