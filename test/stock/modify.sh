#!/usr/bin/env bash
# h5loom and stock each make the same changes to a copy of a file, and stock must then see the same in both.
# The files are some that stock writes, or all those under CORPUS. DESCRIBE is a program, linked to stock, that prints
# what a file holds. A file that stock cannot change or describe is skipped.
set -euo pipefail
# shellcheck source=test/stock/twice.bash
. "$H5LOOM_SOURCE/test/stock/twice.bash"
build_twice modify "$H5LOOM_SOURCE/test/stock/modify.c"

if [[ -z ${CORPUS:-} ]]; then
    CORPUS=$PWD/originals
    mkdir "$CORPUS"
    build_twice model "$H5LOOM_SOURCE/test/model.c"
    for settings in 0 2 3 4; do
        run_on stock model "$CORPUS/$settings.h5" "$settings" 1 300 0 create
        run_on stock model "$CORPUS/$settings.h5" "$settings" 1 300 0
    done
fi

# change LIBRARY FILE: leaves the description in LIBRARY.txt. Errors, as for a dangling link, are part of it.
change() {
    local status=0
    rm -rf copy && mkdir copy && cat "$2" >copy/file.h5
    run_on "$1" modify copy/file.h5 || return
    (cd copy && LD_LIBRARY_PATH=$STOCK/lib timeout 60 "${DESCRIBE:-$STOCK/bin/h5dump}" file.h5) >"$1.txt" 2>/dev/null ||
        status=$?
    echo "exit status $status" >>"$1.txt"
    ((status < 124 && $(wc -l <"$1.txt") > 2))
}

passed=0 failed=0 skipped=0
while IFS= read -r file; do
    if ! change stock "$file" >/dev/null 2>&1; then
        echo "skipped $file"
        skipped=$((skipped + 1))
    elif change h5loom "$file" && diff -a stock.txt h5loom.txt | cut -c 1-240 | sed -n 1,6p; then
        passed=$((passed + 1))
    else
        echo "FAILED $file"
        failed=$((failed + 1))
    fi
done < <(find "$CORPUS" -type f -regextype egrep -regex '.*\.(h5|he5|hdf5?|nc4?|mat|nxs|nx5|jld2?)' | sort)
echo "$passed passed, $failed failed, $skipped skipped"
((passed > 0 && failed == 0))
