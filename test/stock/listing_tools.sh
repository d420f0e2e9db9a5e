#!/usr/bin/env bash
# h5dump and h5ls print what stock's do, to the byte.
# shellcheck source=test/sample.bash
. "$H5LOOM_SOURCE/test/sample.bash"
export UCX_MEM_EVENTS=no

while read -r tool arguments; do
    read -ra words <<<"$arguments"
    "$H5LOOM_PREFIX/bin/$tool" "${words[@]}" >ours.txt
    LD_LIBRARY_PATH=$STOCK/lib "$STOCK/bin/$tool" "${words[@]}" >stock.txt
    diff stock.txt ours.txt | head -n 20
done <<'END'
h5dump sample.h5
h5dump -pH -B sample.h5 linked.h5
h5dump -n 1 sample.h5
h5dump -H -q creation_order -z descending sample.h5
h5dump -e -y -w 40 -d records -d grid -g group sample.h5
h5dump -R -d references sample.h5
h5dump -m %.3e -d halves sample.h5
h5dump -d large -s 0,1,2 -S 1,3,3 -c 2,2,2 -k 1,2,2 sample.h5
h5ls -rv sample.h5
h5ls -dl sample.h5/records sample.h5/grid sample.h5/reals sample.h5/references
h5ls -r --follow-symlinks sample.h5
END
