#!/usr/bin/env bash
# The manual agrees with the product: docs/reference.md on variables and added calls, the man pages on options, and
# every link and named source file exists.
set -euo pipefail
export LC_ALL=C
scratch=$PWD
cd "$H5LOOM_SOURCE"
status=0

# same WHAT-THE-FIRST-IS WHAT-THE-SECOND-IS FIRST SECOND: two lists of words, neither empty, hold the same.
same() {
    local first second
    first=$(sort -u <<<"$3") second=$(sort -u <<<"$4")
    [[ -n $first && $first == "$second" ]] && return
    echo "only in $1: $(comm -23 <(echo "$first") <(echo "$second") | xargs)"
    echo "only in $2: $(comm -13 <(echo "$first") <(echo "$second") | xargs)"
    status=1
}

# The words of a kind in the first column of the tables below a heading.
documented() { sed -n "/^## $1/,/^## /p" docs/reference.md | grep '^| `' | cut -d'|' -f2 | grep -oE "$2" | tr -d '`'; }

variables_read() {
    grep -rhoE --include='*.[ch]' 'getenv\("\w+' src tools testpar/mdset | cut -d'"' -f2
    # Some names reach getenv through a table or an argument.
    grep -rhoE --include='*.[ch]' '"(HDF5|H5LOOM|OMPI|PMIX?|SLURM|PALS|AWS)_[A-Z_]+"|"MPI_LOCAL\w+"' src tools |
        tr -d '"' | grep -vx HDF5_NOCLEANUP
    grep -ohE 'HDF5_[A-Z_]+' bin/h5cc.in
    grep -rIhoE '\b(TEST|BENCH)_[A-Z_]+\b|\b(H5PEERS|PEER_CC|BUILD_DIR|STOCK|STOCK_H5DUMP)\b' bench bin test testpar | grep -v '_H$'
}
same "the source" docs/reference.md "$(variables_read)" "$(documented 'Environment variables' '`[A-Z][A-Z0-9_]+')"

added=$(nm -D --defined-only "$H5LOOM_PREFIX"/lib/libhdf5{,_hl}.so | grep -oE 'H5LOOM\w+|H5\w+_multi_records|H5\w+drishti\w+')
same "the libraries" docs/reference.md "$added" "$(documented 'Added calls' '`H5\w+')"

options_in() { grep -oE '(^|[ [(,;|])--?[a-zA-Z][a-zA-Z0-9_-]*' | sed 's/^[^-]//'; }
for tool in "$H5LOOM_PREFIX"/bin/*; do
    page=$H5LOOM_PREFIX/share/man/man1/${tool##*/}.1
    [[ -s $page ]] || { echo "${tool##*/} has no man page" && status=1 && continue; }
    # Its page refers to the options of h5diff.
    [[ $tool != */ph5diff ]] || continue
    options=$("$tool" --help | options_in)
    same "${tool##*/} --help" "its man page" "$options" \
        "$(sed -n '/^\.SH OPTIONS/,/^\.SH EX/{s/\\f[BIRP]//g;s/\\-/-/g;s/"//g;p}' "$page" | options_in)"
    [[ $tool != *cc ]] || continue
    while read -r option; do
        complaint=$(cd "$scratch" && "$tool" "$option" 2>&1 </dev/null) || true
        [[ ! $complaint =~ (unrecognized|invalid)\ option ]] || { echo "$complaint" && status=1; }
    done < <(sort -u <<<"$options" | sed -E '/-$/d; s/(.)-N$/\1-1/')
done

for page in README.md docs/*.md; do
    while read -r target; do
        [[ -e $(dirname "$page")/$target ]] || { echo "$page links to $target" && status=1; }
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    while read -r path; do
        [[ -e $path || -e src/$path ]] || { echo "$page names $path" && status=1; }
    done < <(grep -oP '`\K[a-z]+/[\w/-]+\.(c|h|sh|def|mk)(?=`)' "$page" | grep -v NAME)
    [[ $page == README.md ]] || grep -q "($page)" README.md || { echo "the README omits $page" && status=1; }
done
exit $status
