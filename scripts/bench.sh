#!/usr/bin/env bash
# ./dev bench [OPTION...]: times a release build beside the other engines, or another revision.
source "$(dirname "$0")/common.sh"

bench=$root/samples/stress/bench
revision='' options=() groups=(build report bench)
while (($#)); do
    case $1 in
    -h | --help) exec "$bench" --help ;;
    --against)
        revision=${2:-} groups=(build report)
        [[ -n $revision ]] || die "--against needs a revision, such as HEAD~1"
        shift
        ;;
    --no-peers) options+=("$1") groups=(build report) ;;
    *) options+=("$1") ;;
    esac
    shift
done

# Builds a commit's library by its own build files, under today's mote-stress, so that both sides
# run the same scenes. The result is kept in build-dev/against/ for the next time.
build_commit() { # COMMIT FOLDER
    local folder copied
    say "Building the library of $revision in ${2#"$root"/}"
    if [[ ! -d $2 ]]; then
        rm -rf "$2.part" && mkdir -p "$2.part"
        git -C "$root" archive "$1" | tar -x -C "$2.part"
        mv "$2.part" "$2"
    fi
    for folder in src/host samples/stress; do
        copied=$2/$folder
        if ! diff -r "$root/$folder" "$copied" >/dev/null 2>&1; then
            rm -rf "$copied" && cp -R "$root/$folder" "$copied"
        fi
    done
    [[ -f $2/build/build.ninja ]] ||
        quietly meson setup "$2/build" "$2" -Dtool=disabled -Dsamples=enabled -Dtests=disabled
    compile "${2#"$builds"/}/build" samples/stress/mote-stress >&2
}

if [[ -n $revision ]]; then
    commit=$(git -C "$root" rev-parse --verify --quiet --short=12 "$revision^{commit}") ||
        die "there is no revision '$revision'"
fi
need "${groups[@]}"
build_release all
if [[ -n $revision ]]; then
    other=$builds/against/$commit
    build_commit "$commit" "$other"
    # Its gallery, since it may not be able to read today's.
    options=(--against "$other/build" --gallery "$other/samples/effects" ${options[@]+"${options[@]}"})
    echo "this: the working tree; other: $revision"
fi
exec "$bench" "$builds/release" ${options[@]+"${options[@]}"}
