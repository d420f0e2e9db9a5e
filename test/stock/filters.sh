#!/usr/bin/env bash
# The built-in filters get the same values, and give streams that both libraries read alike.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

grep -q "define H5_HAVE_FILTER_SZIP" "$H5LOOM_PREFIX/include/H5pubconf.h" || skip "this build has no szip"
gcc -Wall -Wextra -Werror -isystem "$STOCK/include" -I"$H5LOOM_SOURCE/test" "$clients/filter_exchange.c" -o filter_exchange \
    -L"$STOCK/lib" -Wl,-rpath-link,"$STOCK/lib" -lhdf5
compare_program "$PWD/filter_exchange"
