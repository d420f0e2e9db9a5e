#!/usr/bin/env bash
# h5clear on a file whose writer was killed, and its other options.
set -euo pipefail
h5cc "$H5LOOM_SOURCE/test/programs/swmr.c" -o swmr
refused() { if "$@" >refusal.txt 2>&1; then return 1; fi; }
size_of() { stat -c %s "$1"; }

# Without locks a writer cannot show that it lives, so its mark outlasts it.
touch killed.h5.reading
HDF5_USE_FILE_LOCKING=FALSE ./swmr die killed.h5 || (($? == 128 + 9))
refused ./swmr check killed.h5
grep -q h5clear refusal.txt
refused h5clear killed.h5
cp killed.h5 before.h5
[[ $(h5clear --filesize killed.h5) == "EOA is "*"; EOF is $(size_of killed.h5) " ]]
cmp killed.h5 before.h5
h5clear --status killed.h5
./swmr check killed.h5
env -u LD_LIBRARY_PATH "$STOCK_H5DUMP" -d plain -s 2999,3 -c 1,1 killed.h5 | grep -q ': 12000$'

size=$(size_of killed.h5)
h5clear killed.h5
[[ $(h5clear -m killed.h5 2>&1) == *"No cache image"* ]]
h5clear --increment=100 killed.h5
h5clear --increment killed.h5
size=$((size + 100 + 1048576))
[[ $(h5clear --filesize killed.h5) == "EOA is $size; EOF is $size " ]]
truncate -s -1000 killed.h5
refused ./swmr check killed.h5
h5clear --increment=0 killed.h5
./swmr check killed.h5

h5clear --help | grep -q -- --status
h5clear --version | grep -q h5clear
refused h5clear
refused h5clear missing.h5
grep -q 'No such file' refusal.txt
refused h5clear --increment=many killed.h5
refused h5clear --increment --filesize killed.h5
refused h5clear --no-such-option killed.h5
