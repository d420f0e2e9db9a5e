#!/usr/bin/env bash
# Stock's ncgen, nccopy and ncdump give the same results on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

[[ -x $STOCK/bin/ncgen ]] || skip "netCDF is not installed beside stock"

generate() {
    "$STOCK/bin/ncgen" -k nc4 -o model.nc "$clients/model.cdl"
    "$STOCK/bin/nccopy" model.nc copy.nc
    "$STOCK/bin/nccopy" -d 2 -s -V time,x,temperature model.nc packed.nc
}

dump() {
    for name in model copy packed; do "$STOCK/bin/ncdump" -s "$name.nc"; done
}

compare generate dump
