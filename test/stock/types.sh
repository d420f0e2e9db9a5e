#!/usr/bin/env bash
# Datatypes are encoded and laid out, and numbers are converted and transformed, as on stock.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

for name in type_transcript conversion_transcript; do
    gcc -Wall -Wextra -Werror -isystem "$STOCK/include" -I"$H5LOOM_SOURCE/test" "$clients/$name.c" -o "$name" \
        -lcmocka -lm "$STOCK/lib/libhdf5.so" -Wl,-rpath-link,"$STOCK/lib"
    on_stock "./$name" >stock.txt
    on_h5loom "./$name" >h5loom.txt
    [[ -s stock.txt ]]
    cmp stock.txt h5loom.txt
done
