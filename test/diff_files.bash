# shellcheck shell=bash
# For the tests of h5diff and ph5diff: writes first.h5 and second.h5.
set -euo pipefail
read -ra compiler <<<"$CC ${CFLAGS:-}"
"${compiler[@]}" -I"$H5LOOM_PREFIX/include" -I"$H5LOOM_SOURCE/test" "$H5LOOM_SOURCE/test/programs/diff_files.c" \
    -L"$H5LOOM_PREFIX/lib" -lhdf5 -lcmocka -o diff_files
./diff_files
