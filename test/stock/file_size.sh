#!/usr/bin/env bash
# The same calls make a file that is at most 5% larger than stock's.
set -euo pipefail
# shellcheck source=test/stock/twice.bash
. "$H5LOOM_SOURCE/test/stock/twice.bash"
build_twice file_size "$H5LOOM_SOURCE/test/stock/file_size.c"

for library in stock h5loom; do
    run_on "$library" file_size
    grep '^[a-z_/]* [0-9]*$' run.log >"$library.txt"
done
paste stock.txt h5loom.txt | awk '
    { too_large = $1 != $3 || $4 > 1.05 * $2; failed += too_large
      printf "%-34s stock %8d  h5loom %8d  %.3f%s\n", $1, $2, $4, $4 / $2, too_large ? "  too large" : "" }
    END { exit failed || !NR }'
