#!/usr/bin/env bash
# ./dev bench [OPTION...]: times a release beside the other engines.
source "$(dirname "$0")/common.sh"

case " $* " in
*" -h "* | *" --help "*) exec "$root/samples/stress/bench" --help ;;
*" --no-peers "*) need build ;;
*) need build bench ;;
esac
build_release
exec "$root/samples/stress/bench" "$builds/release" "$@"
