# shellcheck shell=bash
# For the tests of h5dump and h5ls: writes sample.h5 and linked.h5, and defines the checks.
set -euo pipefail
read -ra compiler <<<"$CC ${CFLAGS:-}"
"${compiler[@]}" -I"$H5LOOM_PREFIX/include" -I"$H5LOOM_SOURCE/test" "$H5LOOM_SOURCE/test/programs/sample_file.c" \
    -L"$H5LOOM_PREFIX/lib" -lhdf5 -lcmocka -o sample_file
./sample_file

# prints TEXT COMMAND...: the command succeeds and its output holds the text, with white space squeezed to one space.
prints() {
    "${@:2}" >printed.txt
    [[ $(tr -s ' \n' ' ' <printed.txt) == *"$1"* ]] && return
    echo "'${*:2}' did not print '$1':"
    head -n 40 printed.txt
    return 1
}

# refuses TEXT COMMAND...: the command exits with 1, and says why in one line that holds the text.
refuses() {
    local status=0
    "${@:2}" >printed.txt 2>errors.txt || status=$?
    [[ $status == 1 && $(wc -l <errors.txt) == 1 && $(<errors.txt) == *"$1"* ]] && return
    echo "'${*:2}' gave status $status and not just '$1':"
    cat errors.txt
    return 1
}
