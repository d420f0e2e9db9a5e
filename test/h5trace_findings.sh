#!/usr/bin/env bash
# Each finding that one process can cause has a program that triggers it, and a twin that is healthy.
# shellcheck source=test/programs/trace_checks.sh
. "$H5LOOM_SOURCE/test/programs/trace_checks.sh"

build io_patterns
for kind in loop small_requests random_requests misaligned_requests read_again chunks_cut decompressed_again \
    metadata flushing; do
    finds "$kind" ./io_patterns "$kind" SPEED
done

# A few small writes do not become many because many ranks make them.
build traced
H5LOOM_TRACE=few ./traced names
multiply few 300 many
h5trace summary --all many >many.txt
has many.txt 'on 300 ranks'
has many.txt '^No findings'
