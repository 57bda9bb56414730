#!/bin/sh
# bench's arithmetic, against fake programs that report known costs.
set -eu
bench=$1/bench
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
programs=$work/new/samples/stress
old_programs=$work/old/samples/stress
mkdir -p "$programs" "$old_programs" "$work/gallery" "$work/more/sub folder"
touch "$work/gallery/a.mote.json" "$work/gallery/a.png" "$work/more/sub folder/b.plist"

# Its three runs cost 9, 4 and 6, so the best is neither the first nor the last.
cat >"$programs/limit" <<'END'
#!/bin/sh
[ "$1" = 100000 ] || { echo '{"ns_per_particle":5}' && exit; }
echo >>"$0.runs"
echo "{\"ns_per_particle\":$(echo 946 | cut -c "$(($(wc -l <"$0.runs")))")}"
END
cat >"$programs/mote-stress" <<'END'
#!/bin/sh
echo new >>"${0%/new/*}/order"
case "$*" in
*fountain*) echo '{"ns_per_particle":6}' ;;
*swarm*) echo '{"ns_per_particle":36,"ms_per_frame":3.6,"ms_update":0.05,"draw_calls":2}' ;;
*churn*"--threads 2"*) echo '{"ns_per_particle":5}' ;;
*churn*) echo '{"ns_per_particle":8,"ms_per_frame":2,"ms_mean":2.2,"ms_update":1,"ms_pack":1}' ;;
*fireworks*) exit 1 ;;
*a.png*) exit 1 ;;
*a.mote.json*"sub folder/b.plist"*) echo '{"ns_per_particle":3,"live":50}' ;;
*) echo '{"ns_per_particle":2}' ;;
esac
END
cat >"$old_programs/mote-stress" <<'END'
#!/bin/sh
echo old >>"${0%/old/*}/order"
echo '{"ns_per_particle":24,"ms_per_frame":6,"ms_mean":9,"ms_update":4,"ms_pack":2}'
END
chmod +x "$programs"/* "$old_programs"/*

run() {
    rm -f "$work/order" "$programs/limit.runs"
    "$bench" "$work/new" "$@" | tr -s ' ' | tee "$work/out"
}

run --rows fountain,swarm --no-peers
grep -qx 'fountain 100000 times limit.c 1.50' "$work/out"
grep -qx 'fountain 100000 times faster than LOVE not run' "$work/out"
grep -qx 'swarm 100000 times limit.c 9.00' "$work/out"
grep -qx 'mote swarm 100000 pack 1 36.00 3.600 - - 0.050 - - 2 -' "$work/out"

# The title has one M, and each of the four counts another.
run --rows plot --no-peers --quick --runs 1
[ "$(sed -n '/^ ns a particle against/,/^Figures/p' "$work/out" | tr -cd M)" = MMMMM ]

run --against "$work/old" --rows churn --runs 2
grep -qx 'churn 180000 pack 1 24.00 8.00 3.00 4.00 2.00 1.50 1.10' "$work/out"
[ "$(tr '\n' ' ' <"$work/order")" = 'new old old new ' ]

run --against "$work/old" --rows threads --runs 1 --gallery "$work/gallery" --effects "$work/more"
grep -qx 'churn 180000 times faster on 2 threads 1.00 1.60' "$work/out"
grep -q '^files 20 pack 2 24.00 2.00 12.00 ' "$work/out"
grep -q '^all-files 20 pack 1 24.00 3.00 8.00 .*other load' "$work/out"

status_of() {
    "$bench" "$work/new" "$@" >&2 && echo 0 || echo $?
}
[ "$(status_of --rows fireworks --no-peers)" = 1 ]
[ "$(status_of --rows fountains)" = 2 ]
[ "$(status_of --runs)" = 2 ]
[ "$(status_of --against "$work/absent")" = 2 ]
[ "$(status_of --effects "$work/absent")" = 2 ]
