#!/usr/bin/env bash
# ./dev format: rewrites the C files in the layout that ./dev test checks.
source "$(dirname "$0")/common.sh"

need format
cd "$root"
c_files | xargs clang-format -i
