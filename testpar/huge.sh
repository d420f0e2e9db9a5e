#!/usr/bin/env bash
# Transfers of 2 and 4 GiB. They take a minute, 10 GiB of memory and 4 GiB of disk, so they run only with TEST_HUGE=1.
set -euo pipefail
[[ ${TEST_HUGE:-} ]] || { echo "set TEST_HUGE=1 to run it" && exit 77; }
read -ra flags <<<"$CFLAGS"
read -ra launch <<<"$MPIEXEC"
h5pcc "${flags[@]}" -D_GNU_SOURCE -I"$H5LOOM_SOURCE/test" -I"$H5LOOM_SOURCE/testpar" \
    "$H5LOOM_SOURCE/testpar/programs/huge.c" -lcmocka -o huge
"${launch[@]}" -n 2 ./huge
