#!/usr/bin/env bash
# Filter plugins load from the directories that are named, and from no others.
set -euo pipefail
source=$H5LOOM_SOURCE/test/programs/plugin_filter.c
mkdir plugins
h5cc -DPLUGIN -shared -fPIC "$source" -o plugins/libinvert.so
h5cc "$source" -o program
echo "no library" >plugins/libbroken.so
cp plugins/libinvert.so .

[[ $(HDF5_PLUGIN_PATH=absent:plugins ./program) == 254 ]]
[[ $(./program plugins) == 254 ]]
[[ $(./program) == absent ]]
[[ $(HDF5_PLUGIN_PATH=: ./program) == absent ]]
[[ $(HDF5_PLUGIN_PRELOAD=:: ./program plugins) == absent ]]
