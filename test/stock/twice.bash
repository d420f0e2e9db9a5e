# shellcheck shell=bash
# Builds a program that uses the public API on h5loom and on stock, and runs either.
export UCX_MEM_EVENTS=no

# build_twice NAME SOURCE...
build_twice() {
    local name=$1 compiler flags
    shift
    read -ra compiler <<<"$CC"
    read -ra flags <<<"${CFLAGS:-}"
    "${compiler[@]}" "${flags[@]}" -O1 -I"$H5LOOM_SOURCE/test" -I"$H5LOOM_PREFIX/include" "$@" -o "$name-h5loom" \
        -L"$H5LOOM_PREFIX/lib" -lhdf5 -lcmocka
    cc -O1 -I"$H5LOOM_SOURCE/test" -I"$STOCK/include" "$@" -o "$name-stock" \
        -lcmocka "$STOCK/lib/libhdf5.so" -Wl,-rpath-link,"$STOCK/lib"
}

# run_on h5loom|stock NAME ARGUMENT...: prints nothing unless the program fails.
run_on() {
    local prefix=$STOCK
    [[ $1 == stock ]] || prefix=$H5LOOM_PREFIX
    LD_LIBRARY_PATH=$prefix/lib "./$2-$1" "${@:3}" >run.log 2>&1 && return
    echo "failed on $*"
    grep -v 'major:\|minor:' run.log | tail -n 30
    return 1
}
