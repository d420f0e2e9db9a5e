#!/usr/bin/env bash
# ph5diff gives h5diff's output and exit code on any number of ranks.
# shellcheck source=test/diff_files.bash
. "$H5LOOM_SOURCE/test/diff_files.bash"
read -ra launch <<<"$MPIEXEC"

# agrees RANKS CODE ARGUMENT...
agrees() {
    local serial=0 parallel=0
    h5diff "${@:3}" >serial.txt 2>/dev/null || serial=$?
    "${launch[@]}" -n "$1" ph5diff "${@:3}" >parallel.txt 2>errors.txt || parallel=$?
    [[ $serial == "$2" && $parallel == "$2" ]] && cmp serial.txt parallel.txt && return
    echo "'${*:3}' on $1 ranks gave status $parallel, and h5diff $serial:"
    cat errors.txt
    return 1
}

# This has a name of 1,000 characters, and more output than each of two ranks keeps in memory.
for ranks in 1 2 3 5; do
    agrees $ranks 1 -v2 first.h5 second.h5
done
(($(wc -c <parallel.txt) > 4000000))
cp first.h5 copy.h5
agrees 2 0 first.h5 copy.h5
agrees 3 1 -r -p 0.01 -n 5000 first.h5 second.h5
agrees 2 2 first.h5 second.h5 absent
agrees 2 2 first.h5 second.h5 'large[600,0;;200,1000]'
agrees 3 2 first.h5 absent.h5
[[ $(grep -c 'absent.h5: No such file' errors.txt) == 1 ]]

status=0
"${launch[@]}" -n 2 bash -c 'TMPDIR=absent exec ph5diff -r first.h5 second.h5' >parallel.txt 2>errors.txt || status=$?
[[ $status == 2 ]]
grep -q 'cannot keep the output in a temporary file in absent' errors.txt
