#!/usr/bin/env bash
# A connector and a program that were built against stock behave alike on both libraries.
# shellcheck source=test/stock/clients/compare.sh
. "$H5LOOM_SOURCE/test/stock/clients/compare.sh"

build() { on_stock gcc -I"$H5LOOM_SOURCE/test" -isystem "$STOCK/include" "$@" -L"$STOCK/lib" -lhdf5; }
mkdir plugins
build -shared -fPIC "$H5LOOM_SOURCE/test/programs/watcher_plugin.c" -o plugins/libwatcher.so
build "$H5LOOM_SOURCE/test/programs/connector_name.c" -o connector_name

export HDF5_PLUGIN_PATH=$PWD/plugins HDF5_VOL_CONNECTOR="watcher two words"
for library in stock h5loom; do
    diff <(printf 'watcher: two words\nwatcher\n') <("on_$library" ./connector_name)
done
