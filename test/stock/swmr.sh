#!/usr/bin/env bash
# One library appends to a file while the other reads it.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

$CC -I"$STOCK/include" "$H5LOOM_SOURCE/test/programs/swmr.c" -o swmr -L"$STOCK/lib" -Wl,-rpath-link,"$STOCK/lib" -lhdf5

is_busy() { [[ $("on_$1" ./swmr check "$2" 2>&1) == *"already open for write"* ]]; }

for run in "h5loom stock write" "h5loom stock start" "stock h5loom write" "h5loom h5loom start"; do
    read -r writer reader mode <<<"$run"
    file=$writer-$reader-$mode.h5
    "on_$writer" ./swmr "$mode" "$file" &
    writer_job=$!
    while [[ ! -e $file.ready ]]; do kill -0 "$writer_job" && sleep 0.01; done
    is_busy stock "$file"
    is_busy h5loom "$file"
    "on_$reader" ./swmr read "$file"
    wait "$writer_job"
    on_stock ./swmr check "$file"
done

# After its own writer was killed h5loom needs no tool. Stock's leaves no sign of having died, so h5clear is needed.
for writer in h5loom stock; do
    touch "$writer.h5.reading"
    "on_$writer" ./swmr die "$writer.h5" || (($? == 128 + 9))
    is_busy stock "$writer.h5"
done
on_h5loom ./swmr check h5loom.h5
is_busy h5loom stock.h5
for writer in h5loom stock; do
    h5clear -s "$writer.h5"
    on_stock ./swmr check "$writer.h5"
done
