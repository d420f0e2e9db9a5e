#!/usr/bin/env bash
# A valid call of every public function survives the failure of each allocation, and each argument being NULL or huge.
set -euo pipefail
# shellcheck source=test/calls/calls.bash
. "$H5LOOM_SOURCE/test/calls/calls.bash"
build_calls valid.pl spoil.c fixtures.c contents.c
run_calls "$@"
