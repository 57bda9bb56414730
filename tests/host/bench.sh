#!/bin/sh
# bench's arithmetic and verdicts, against stand-ins that report known costs.
set -eu
bench=$1/bench
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
programs=$work/samples/stress
mkdir -p "$programs"

# Its three runs cost 9, 4 and 6, so the best is neither the first nor the last.
cat >"$programs/limit" <<'EOF'
#!/bin/sh
[ "$1" = 100000 ] || exit 0
echo >>"$0.runs"
echo "{\"ns_per_particle\":$(echo 946 | cut -c "$(($(wc -l <"$0.runs")))")}"
EOF
cat >"$programs/mote-stress" <<'EOF'
#!/bin/sh
case $2 in
fountain) echo '{"ns_per_particle":6}' ;;
swarm) echo '{"ns_per_particle":36,"draw_calls":2}' ;;
*) exit 1 ;;
esac
EOF
chmod +x "$programs"/*

"$bench" "$work" --rows fountain,swarm --no-peers | tr -s ' ' | tee "$work/out"
grep -qx 'fountain 100000 times limit.c 1.50 <= 2 met' "$work/out"
grep -qx 'fountain 100000 times faster than LOVE not run' "$work/out"
grep -qx 'swarm 100000 times limit.c 9.00 <= 8 MISSED' "$work/out"
grep -qx 'swarm 100000 draw calls 2.00 <= 2 met' "$work/out"

status_of() {
    "$@" >&2 && echo 0 || echo $?
}
[ "$(status_of "$bench" "$work" --rows fireworks --no-peers)" = 1 ]
[ "$(status_of "$bench" "$work" --rows fountains)" = 2 ]
[ "$(status_of "$bench" "$work" --runs)" = 2 ]
