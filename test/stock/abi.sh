#!/usr/bin/env bash
# Our headers give every public constant, enumerator, struct, prototype and version macro the meaning that stock's do.
set -euo pipefail
if ! grep -q '^#define H5_HAVE_PARALLEL ' "$H5LOOM_PREFIX/include/H5pubconf.h"; then
    echo "stock's headers are those of a parallel build"
    exit 77
fi
perl "$H5LOOM_SOURCE/test/stock/programs/compare_headers.pl" "$STOCK/include" "$H5LOOM_PREFIX/include"
