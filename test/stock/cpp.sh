#!/usr/bin/env bash
# A program on stock's C++ library gives the same results on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

command -v g++ >/dev/null || skip "there is no C++ compiler"
g++ -Wall -Wextra -Werror -isystem "$STOCK/include" "$clients/classes.cpp" -o classes \
    -L"$STOCK/lib" -Wl,-rpath-link,"$STOCK/lib" -lhdf5_hl_cpp -lhdf5_cpp -lhdf5_hl -lhdf5 -lmpi
compare_program "$PWD/classes"
