#!/usr/bin/env bash
# The tests of the high-level library pass on stock too, and both libraries write the same objects, settings and values.
set -euo pipefail
export UCX_MEM_EVENTS=no

# Without addresses and stored sizes, which the libraries choose.
dump() { "$STOCK/bin/h5dump" -p "$@" | sed -E '/^ *(OFFSET|SIZE) /d; s/DATASET [0-9]+ /DATASET /g'; }

mkdir stock h5loom
for name in hl_lite hl_scales hl_tables; do
    cc -O1 -D_GNU_SOURCE -I"$STOCK/include" "$H5LOOM_SOURCE/test/$name.c" -o "$name" -lcmocka \
        "$STOCK/lib/libhdf5_hl.so" "$STOCK/lib/libhdf5.so" -Wl,-rpath-link,"$STOCK/lib"
    (cd stock && LD_LIBRARY_PATH=$STOCK/lib "../$name")
    (cd h5loom && "$H5LOOM_BUILD/test/$name")
done
unset LD_LIBRARY_PATH
for file in stock/*.h5; do
    (cd stock && dump "${file#stock/}") >expected.txt
    (cd h5loom && dump "${file#stock/}") | diff expected.txt -
done
