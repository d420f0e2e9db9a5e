#!/usr/bin/env bash
# The installed h5pcc builds both examples, with the shared library and the static one, and they write the same.
set -euo pipefail
read -ra flags <<<"$CFLAGS"
read -ra launch <<<"$MPIEXEC"
for variant in arrays:-shlib records:-noshlib; do
    h5pcc "${flags[@]}" "${variant#*:}" -Wall -Wextra -Werror "$H5LOOM_SOURCE/examples/checkpoint_${variant%:*}.c" -o checkpoint
    rm -f checkpoint.h5
    "${launch[@]}" -n 2 ./checkpoint | grep -x 'wrote 3 fields collectively'
    env -u LD_LIBRARY_PATH "$STOCK_H5DUMP" -m %.0f -d temperature -s 1999 -c 1 checkpoint.h5 | grep '(1999): 2001999$'
done
