#!/usr/bin/env bash
# Property lists take, refuse and return what stock's do, and each library decodes the other's encodings.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

on_stock gcc -Wall -Wextra -Werror -I"$H5LOOM_SOURCE/test" -isystem "$STOCK/include" \
    "$H5LOOM_SOURCE/test/stock/programs/plist_transcript.c" -o transcript -L"$STOCK/lib" -lhdf5 -lmpi
transcript=$PWD/transcript

write_lists() { "$transcript" write lists.bin >written.txt; }
read_lists() { "$transcript" read lists.bin; }
compare write_lists read_lists

# The order in which a list names its properties is not specified.
diff <(grep '^property' stock/written.txt | sort) <(grep '^property' h5loom/written.txt | sort)
diff <(grep -v '^property' stock/written.txt) <(grep -v '^property' h5loom/written.txt)
