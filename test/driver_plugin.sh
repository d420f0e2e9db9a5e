#!/usr/bin/env bash
# A driver plugin is found by name, by value and through HDF5_DRIVER, and only on the plugin path.
set -euo pipefail
read -ra compiler <<<"$CC ${CFLAGS:-}"
build=("${compiler[@]}" -D_GNU_SOURCE -I"$H5LOOM_PREFIX/include" -I"$H5LOOM_SOURCE/test"
    "$H5LOOM_SOURCE/test/programs/driver_plugin.c" -L"$H5LOOM_PREFIX/lib" -lhdf5 -lcmocka)
mkdir plugins
"${build[@]}" -shared -fPIC -o plugins/libstacked.so
"${build[@]}" -o user

if HDF5_DRIVER=stacked ./user environment 2>errors.txt; then exit 1; fi
grep -q "no driver named 'stacked'" errors.txt
export HDF5_PLUGIN_PATH=$PWD/plugins
./user name
./user value
HDF5_DRIVER=stacked ./user environment
