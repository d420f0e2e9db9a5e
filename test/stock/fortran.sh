#!/usr/bin/env bash
# A program on stock's Fortran libraries gives the same results on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

command -v gfortran >/dev/null || skip "there is no Fortran compiler"
gfortran -Wall -Werror -I"$STOCK/include" "$clients/arrays.f90" -o arrays \
    -L"$STOCK/lib" -Wl,-rpath-link,"$STOCK/lib" -lhdf5hl_fortran -lhdf5_fortran
compare_program "$PWD/arrays"
