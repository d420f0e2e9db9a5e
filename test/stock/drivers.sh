#!/usr/bin/env bash
# Each library reads and extends the files that the other wrote with each driver.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

on_stock gcc -D_GNU_SOURCE -Wall -Wextra -Werror -I"$H5LOOM_SOURCE/test" -isystem "$STOCK/include" \
    "$H5LOOM_SOURCE/test/stock/programs/driver_turn.c" -o turn -L"$STOCK/lib" -lhdf5 -lmpi -lcmocka
turn=$PWD/turn

for order in "stock h5loom" "h5loom stock"; do
    read -r first second <<<"$order"
    mkdir "$first"
    cd "$first"
    "on_$first" "$turn" 0
    "on_$second" "$turn" 1
    "on_$first" "$turn" 2
    "on_$second" "$turn" 3
    cd ..
done
