#!/usr/bin/env bash
# Stock and h5loom take turns at changing a file, under each kind of superblock and file space.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

$CC -I"$STOCK/include" "$H5LOOM_SOURCE/test/programs/file_turn.c" -o turn -L"$STOCK/lib" -Wl,-rpath-link,"$STOCK/lib" -lhdf5

# play SETTING FILE LIBRARY...: twelve steps, by these libraries in rotation.
play() {
    local setting=$1 file=$2 step
    shift 2
    for step in {0..11}; do
        "on_${*:step % $# + 1:1}" ./turn "$setting" "$file" "$step"
    done
}

for setting in earliest latest persistent paged unmanaged narrow shared aligned image; do
    play "$setting" ours-first.h5 h5loom stock
    play "$setting" stock-first.h5 stock h5loom h5loom
    on_stock "$STOCK/bin/h5diff" ours-first.h5 stock-first.h5
    on_stock "$STOCK/bin/h5stat" -s -S ours-first.h5 >/dev/null
done

# Space that one library frees is found again by the other: four datasets of 48,000 bytes come and go.
for setting in persistent paged; do
    play "$setting" mixed.h5 h5loom stock
    (($(stat -c %s mixed.h5) < 3 * 48000))
done

on_stock ./turn image image.h5 0
on_stock ./turn image image.h5 1
cp image.h5 cleared.h5
[[ $(h5clear -m cleared.h5 2>&1) != *"No cache image"* ]]
[[ $(h5clear -m cleared.h5 2>&1) == *"No cache image"* ]]
on_stock "$STOCK/bin/h5diff" image.h5 cleared.h5
[[ $(h5clear --filesize image.h5) == "$(on_stock "$STOCK/bin/h5clear" --filesize image.h5)" ]]
