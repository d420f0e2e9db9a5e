#!/usr/bin/env bash
# ph5mdsettest's two tests, its output and its refusals.
set -euo pipefail
read -ra launch <<<"$MPIEXEC"
run() { "${launch[@]}" -n "$1" "$H5LOOM_BUILD/testpar/ph5mdsettest" "${@:2}"; }
has() { grep -E "$1" out || { echo "no line matches '$1' in:" && cat out && exit 1; }; }

run 2 >out
has '^PHDF5 multi-dset tests finished with no errors$'
env -u LD_LIBRARY_PATH "$STOCK_H5DUMP" -d d2 -s 127,31 -c 1,1 ParaEg0.h5 >out
has '\(127,31\): 2014095$'
run 1 -c -u -x >out
[[ ! -e ParaEg0.h5 ]]

mkdir elsewhere
HDF5_PARAPREFIX=elsewhere run 3 -w -c -d 20 -n 1000 -k 64 >out
has '^H5Dwrite_multi DONE Elapsed time: [0-9.]+sec \(MIN\) - [0-9.]+sec \(MAX\)$'
has '^H5Fclose DONE'
has 'H5D_MPIO_CHUNK_COLLECTIVE, .*H5D_MPIO_LINK_CHUNK'
run 2 -r -s -u -d 20 -n 1000 -f elsewhere/mdset_perf.h5 >out
has '^H5Dread DONE'
has 'H5D_MPIO_NO_COLLECTIVE, .*0x1$'

if run 1 -r -d 5 -f missing.h5 >out 2>&1; then exit 1; fi
has "no file 'missing.h5'"
if run 1 -d 1e3 >out 2>&1; then exit 1; fi
has "needs a whole number .* not '1e3'"
