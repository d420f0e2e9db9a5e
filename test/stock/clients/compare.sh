# Sourced by the scripts that run an unmodified client of stock HDF5 on both libraries.
# shellcheck shell=bash
set -euo pipefail
export clients=$H5LOOM_SOURCE/test/stock/clients
export UCX_MEM_EVENTS=no PYTHONDONTWRITEBYTECODE=1

skip() {
    echo "$1"
    exit 77
}

mpi_of() { readelf -d "$1/lib/libhdf5.so.310" | grep -o 'libmpi[a-z]*\.so\.[0-9]*' || true; }

[[ $(mpi_of "$H5LOOM_PREFIX") == "$(mpi_of "$STOCK")" ]] || skip "stock's clients need a build on stock's MPI"

on_stock() { LD_LIBRARY_PATH=$STOCK/lib "$@"; }

on_h5loom() {
    LD_PRELOAD=$H5LOOM_PREFIX/lib/libhdf5.so.310:$H5LOOM_PREFIX/lib/libhdf5_hl.so.310 \
        LD_LIBRARY_PATH=$H5LOOM_PREFIX/lib:$STOCK/lib "$@"
}

# A preloaded library that cannot be loaded is only warned about, and stock would then be compared with itself.
loaded=$(on_h5loom env LD_TRACE_LOADED_OBJECTS=1 "$STOCK/bin/h5watch")
[[ $loaded == *"$H5LOOM_PREFIX/lib/libhdf5.so"* && ! $loaded =~ libhdf5(_hl)?\.so\.310\ =\> ]]

# compare WRITE READ: runs both commands on both libraries in all four pairings, and every READ must print the same.
compare() {
    local writer reader
    for writer in stock h5loom; do
        mkdir -p "$writer"
        (cd "$writer" && "on_$writer" "$1")
        for reader in stock h5loom; do
            (cd "$writer" && "on_$reader" "$2") >"$reader-reads-$writer.txt"
            diff stock-reads-stock.txt "$reader-reads-$writer.txt"
        done
    done
    [[ -s stock-reads-stock.txt ]]
}

# compare_program COMMAND...: compare, for a program that takes "write" or "read" as its last argument.
compare_program() {
    program=("$@")
    compare program_writes program_reads
}

program_writes() { "${program[@]}" write; }
program_reads() { "${program[@]}" read; }
