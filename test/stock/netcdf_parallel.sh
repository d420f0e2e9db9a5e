#!/usr/bin/env bash
# A netCDF-4 program on two ranks gives the same results on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

[[ -e $STOCK/include/netcdf_par.h ]] || skip "parallel netCDF is not installed beside stock"
on_stock gcc -Wall -Wextra -Werror -isystem "$STOCK/include" "$clients/netcdf_parallel.c" -o netcdf_parallel \
    -L"$STOCK/lib" -lnetcdf -lmpi
compare_program "$STOCK/bin/mpiexec" -launcher fork -n 2 "$PWD/netcdf_parallel"
