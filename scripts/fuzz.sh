#!/usr/bin/env bash
# ./dev fuzz [OPTION...]
source "$(dirname "$0")/common.sh"

need build test
exec "$root/tests/fuzz/run" "$@"
