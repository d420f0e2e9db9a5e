#!/usr/bin/env bash
# Every public function survives invalid, closed and wrong-kind IDs and NULL pointers.
set -euo pipefail
read -ra compiler <<<"$CC ${CFLAGS:-}"
include=(-I"$H5LOOM_PREFIX/include" -I"$H5LOOM_SOURCE/test")

printf '#include <%s.h>\n' hdf5 hdf5_hl H5VLconnector H5VLconnector_passthru H5VLnative H5VLpassthru >headers.c
"${compiler[@]}" "${include[@]}" -E -P headers.c | perl "$H5LOOM_SOURCE/test/programs/bad_calls.pl" >generated.c
cat headers.c generated.c >calls.c
"${compiler[@]}" "${include[@]}" -O0 -w calls.c "$H5LOOM_SOURCE/test/programs/bad_calls.c" -o bad_calls \
    -L"$H5LOOM_PREFIX/lib" -lhdf5_hl -lhdf5 -lcmocka
# H5check_version ends the program on purpose unless it is told not to.
HDF5_DISABLE_VERSION_CHECK=2 ./bad_calls "$@" && ! grep 'runtime error' errors.txt && exit
grep -a 'SUMMARY' errors.txt || true
exit 1
