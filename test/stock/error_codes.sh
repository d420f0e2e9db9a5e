#!/usr/bin/env bash
# A call with one bad argument fails with stock's outermost error codes, from which h5py chooses its exception.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"
programs=$H5LOOM_SOURCE/test/stock/programs
export UCX_HANDLE_ERRORS=none

echo '#include <hdf5.h>' | gcc -E -P -I"$H5LOOM_PREFIX/include" -I"$STOCK/include" - | perl "$programs/error_codes.pl" >cases.c
on_stock gcc -w -I"$H5LOOM_SOURCE/test" -isystem "$STOCK/include" cases.c "$programs/error_codes.c" -o codes \
    -L"$STOCK/lib" -lhdf5
on_stock ./codes >stock.txt 2>stock.log
on_h5loom ./codes >h5loom.txt

# Each library has checks that the other lacks, so only the calls that both refuse are compared.
awk -F '\t' 'NR == FNR { stock[$1] = $2; next }
    $2 == "crash" { print $1 ": crashes"; wrong++ }
    $2 ~ /\// && stock[$1] ~ /\// { compared++; if ($2 != stock[$1]) { print $1 ": " $2 ", not " stock[$1]; wrong++ } }
    END { print compared " compared"; exit wrong || compared < 2500 }' stock.txt h5loom.txt
