#!/usr/bin/env bash
# HDF5_VOL_CONNECTOR names a built-in connector or a plugin, and the object tests pass through a stack of connectors.
set -euo pipefail
read -ra compiler <<<"$CC"
read -ra flags <<<"${CFLAGS:-}"
build() { "${compiler[@]}" "${flags[@]}" -I"$H5LOOM_SOURCE/test" -I"$H5LOOM_PREFIX/include" "$@" -L"$H5LOOM_PREFIX/lib" -lhdf5; }
mkdir plugins
build -shared -fPIC "$H5LOOM_SOURCE/test/programs/watcher_plugin.c" -o plugins/libwatcher.so
build "$H5LOOM_SOURCE/test/programs/connector_name.c" -o connector_name
export HDF5_PLUGIN_PATH=$PWD/plugins LD_LIBRARY_PATH=$H5LOOM_PREFIX/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

expect() { diff <(printf '%b\n' "$2") <(HDF5_VOL_CONNECTOR=$1 ./connector_name); }
expect "" native
expect " native " native
expect pass_through pass_through
expect "watcher two words" "watcher: two words\nwatcher"
expect "pass_through under_vol=400;under_info={inner}" "watcher: inner\npass_through"
"$STOCK_H5DUMP" -g /g default.h5 >/dev/null

# Only the plugin prints its settings.
drishti="drishti under_vol=0;under_info={}"
expect "$drishti" drishti
build -shared -fPIC "$H5LOOM_SOURCE/test/programs/drishti_plugin.c" -o plugins/libdrishti.so
expect "$drishti" "watcher: under_vol=0;under_info={}\ndrishti"

for setting in nobody "pass_through nonsense" "pass_through under_vol=999;under_info={}"; do
    if HDF5_VOL_CONNECTOR=$setting ./connector_name 2>errors.txt; then
        echo "accepted: $setting"
        exit 1
    fi
    grep -qF "HDF5_VOL_CONNECTOR=\"$setting\"" errors.txt
done

export HDF5_VOL_CONNECTOR="pass_through under_vol=1;under_info={under_vol=0;under_info={}}"
for program in attributes call_forms copy external_links identity library links; do
    mkdir "$program"
    (cd "$program" && "$H5LOOM_BUILD/test/$program")
done
