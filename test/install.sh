#!/usr/bin/env bash
# The installation as build systems see it, and the names that its libraries export.
set -euo pipefail
read -ra flags <<<"$CFLAGS"
read -ra compiler <<<"$CC"
lib=$H5LOOM_PREFIX/lib
cp "$H5LOOM_SOURCE/test/programs/spellings.c" .
cp spellings.c spellings.cpp

for name in libhdf5 libhdf5_hl; do
    objdump -p "$lib/$name.so.310" | grep "SONAME *$name.so.310$"
    { nm -D --defined-only "$lib/$name.so.310" && nm -g --defined-only "$lib/$name.a"; } | awk 'NF == 3 { print $3 }'
done | grep -v SONAME | sort -u >exported
cat "$H5LOOM_PREFIX"/include/*.h | grep -oE '\bH5\w+' | sort -u >declared
# Stock's Fortran library imports these two, which no header declares.
[[ $(comm -23 exported declared | grep -vxE 'H5IM_find_palette|H5LT_set_attribute_numerical' | tee /dev/stderr) == "" ]]

h5cc -showconfig | grep 'HDF5 Version: 1.14.6'
h5cc -show | grep -e "-I$H5LOOM_PREFIX/include .*-lhdf5_hl -lhdf5"
for linking in -shlib -noshlib; do
    h5cc "${flags[@]}" "$linking" -std=c99 -Wall -Wextra -Wpedantic -Werror spellings.c -o by-h5cc
    ./by-h5cc
done
h5cc "${flags[@]}" -Wall -Wextra -Werror spellings.cpp -lstdc++ -o as-cpp
./as-cpp

read -ra found <<<"$(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --define-variable=prefix="$H5LOOM_PREFIX" --cflags --libs hdf5_hl)"
"${compiler[@]}" "${flags[@]}" spellings.c "${found[@]}" -o by-pkg-config
./by-pkg-config

# by_cmake NAME MODE LIBRARIES [OPTION...]
by_cmake() {
    mkdir "$1"
    cat >"$1/CMakeLists.txt" <<CMAKE
cmake_minimum_required(VERSION 3.16)
project(client C)
find_package(HDF5 1.14 $2 REQUIRED COMPONENTS C HL)
add_executable(client ../spellings.c)
target_include_directories(client PRIVATE \${HDF5_INCLUDE_DIRS})
target_link_libraries(client $3)
CMAKE
    cmake -S "$1" -B "$1/build" -DHDF5_ROOT="$H5LOOM_PREFIX" "${@:4}"
    cmake --build "$1/build"
    "$1/build/client"
}
variables="\${HDF5_HL_LIBRARIES} \${HDF5_LIBRARIES}"
by_cmake module MODULE "$variables" -DHDF5_NO_FIND_PACKAGE_CONFIG_FILE=ON
by_cmake config CONFIG "$variables hdf5::hdf5-shared"
# Unless told otherwise, the module reads the config file.
by_cmake static "" "hdf5::hdf5_hl hdf5::hdf5" -DHDF5_USE_STATIC_LIBRARIES=ON
[[ $(readelf -d static/build/client) != *libhdf5.so* ]]
