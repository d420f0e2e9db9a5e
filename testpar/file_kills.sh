#!/usr/bin/env bash
# A job of 2 ranks in which SIGKILL ends one before or within a write, and the launcher the other, loses nothing that
# it has flushed. It is killed at a seeded sample of such moments or, with TEST_EXHAUSTIVE=1, at all of them.
set -euo pipefail
read -ra launch <<<"$MPIEXEC -n 2"
read -ra compiler <<<"$CC ${CFLAGS:-}"
"${compiler[@]}" -D_GNU_SOURCE -I"$H5LOOM_PREFIX/include" -I"$H5LOOM_SOURCE/test" -I"$H5LOOM_SOURCE/testpar" \
    "$H5LOOM_SOURCE/testpar/programs/killed.c" -o killed -L"$H5LOOM_PREFIX/lib" -lhdf5 -lcmocka
# Open MPI would give the surviving rank a second to end by itself.
export OMPI_MCA_odls_base_sigkill_timeout=0
settings=(earliest paged)
if [[ -n ${TEST_EXHAUSTIVE:-} ]]; then settings+=(latest persistent); fi

RANDOM=8
names=()
for setting in "${settings[@]}"; do
    counts=$("${launch[@]}" ./killed count "$setting")
    read -ra nwrites <<<"$counts"
    for rank in 0 1; do
        nmoments=$((2 * nwrites[rank]))
        moments=($((RANDOM % nmoments)) $((RANDOM % nmoments)))
        if [[ -n ${TEST_EXHAUSTIVE:-} ]]; then mapfile -t moments < <(seq 0 $((nmoments - 1))); fi
        for moment in "${moments[@]}"; do
            names+=("$setting-$rank-$moment.h5")
            if "${launch[@]}" ./killed "${names[-1]}" "$setting" "$rank" "$moment" >launch.log 2>&1 ||
                ! grep -qiE 'signal 9|exit code: 9' launch.log; then
                cat launch.log
                echo "rank $rank was not killed at moment $moment" && exit 1
            fi
        done
    done
done
"${launch[@]}" ./killed check "${names[@]}"
echo "${#names[@]} kills, of which $(find . -name '*.h5 flushed 0' | wc -l) came after the file was made, lost nothing"
