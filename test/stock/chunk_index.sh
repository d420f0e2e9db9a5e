#!/usr/bin/env bash
# h5loom and stock take turns at growing, shrinking and writing datasets with every chunk index.
set -euo pipefail

build() {
    $CC -I"$2/include" -I"$H5LOOM_SOURCE/test" "$H5LOOM_SOURCE/test/chunk_index.c" -o "$1" \
        -L"$2/lib" -Wl,-rpath,"$2/lib" -lhdf5 -lcmocka
}
build player0 "$H5LOOM_PREFIX"
build player1 "$STOCK"

for first in 0 1; do
    for turn in 0 1 2 3 4 5; do
        env -u LD_LIBRARY_PATH "./player$(((first + turn) % 2))" "$turn"
    done
done
