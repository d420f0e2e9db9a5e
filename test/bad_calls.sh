#!/usr/bin/env bash
# Every public function survives any mixture of invalid, closed and wrong-kind IDs and NULL pointers.
set -euo pipefail
# shellcheck source=test/calls/calls.bash
. "$H5LOOM_SOURCE/test/calls/calls.bash"
build_calls random.pl random.c
run_calls "$@"
