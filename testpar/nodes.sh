#!/usr/bin/env bash
# The path between nodes. MPICH can pretend that the ranks of one machine are on several.
set -euo pipefail
read -ra launch <<<"$MPIEXEC"
"${launch[@]}" --version 2>&1 | grep HYDRA >/dev/null || { echo "only MPICH can emulate nodes" && exit 77; }
export MPIR_CVAR_NUM_CLIQUES=2
for nranks in 2 ${TEST_NODE_RANKS:-3}; do
    TEST_SEEDS=${TEST_SEEDS:-4} "${launch[@]}" -n "$nranks" "$H5LOOM_BUILD/testpar/transfer_random"
done
"${launch[@]}" -n 2 "$H5LOOM_BUILD/testpar/transfer_uneven"
"${launch[@]}" -n 2 "$H5LOOM_BUILD/testpar/transfer_modes"
"${launch[@]}" -n 3 "$H5LOOM_BUILD/testpar/transfer_rounds"
