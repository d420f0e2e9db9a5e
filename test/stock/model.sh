#!/usr/bin/env bash
# h5loom and stock take turns at random changes to one file. Each checks all of it before its turn, and both at the end.
# MODEL_SETTINGS, MODEL_SEED, MODEL_CHANGES and MODEL_ROUNDS choose other runs.
set -euo pipefail
# shellcheck source=test/stock/twice.bash
. "$H5LOOM_SOURCE/test/stock/twice.bash"
build_twice model "$H5LOOM_SOURCE/test/model.c"

# play SETTINGS NCHANGES
play() {
    local players=(stock h5loom) round nrounds=${MODEL_ROUNDS:-10} arguments=(model.h5 "$1" "${MODEL_SEED:-1}" "$2")
    run_on "${players[($1 / 6 + 1) % 2]}" model "${arguments[@]}" 0 create
    for ((round = 0; round < nrounds; round++)); do
        run_on "${players[round % 2]}" model "${arguments[@]}" "$round"
    done
    run_on h5loom model "${arguments[@]}" "$nrounds" check
    run_on stock model "${arguments[@]}" "$nrounds" check
}

for settings in ${MODEL_SETTINGS:-$(seq 0 29)}; do
    play "$settings" "${MODEL_CHANGES:-$((settings < 3 ? 3000 : 300))}"
done
