#!/usr/bin/env bash
# The netCDF4 and h5netcdf Python packages give the same results on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

[[ -x $STOCK/bin/python ]] || skip "Python is not installed beside stock"
compare_program "$STOCK/bin/python" "$clients/netcdf_packages.py"
