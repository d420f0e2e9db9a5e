#!/usr/bin/env bash
# Selections answer every query, and are encoded under every version bound, as on stock.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

gcc -Wall -Wextra -Werror -isystem "$STOCK/include" -I"$H5LOOM_SOURCE/test" "$clients/selection_transcript.c" -o selection_transcript \
    -L"$STOCK/lib" -Wl,-rpath-link,"$STOCK/lib" -lhdf5
on_stock ./selection_transcript >stock.txt
on_h5loom ./selection_transcript >h5loom.txt
[[ -s stock.txt ]]
diff stock.txt h5loom.txt
