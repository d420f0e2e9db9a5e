#!/usr/bin/env bash
# The filters of the hdf5plugin package store and return the same values on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

[[ -x $STOCK/bin/python ]] || skip "Python is not installed beside stock"
compare_program "$STOCK/bin/python" "$clients/plugin_filters.py"
