#!/usr/bin/env bash
# Runs the sh, console and c blocks of the README and docs/, and the examples of the man pages. Each page gets a
# directory with run.h5, reference.h5, simulation.c and ./simulation. Commands that build or test h5loom itself are only
# checked to exist; bin/check-release runs those.
set -euo pipefail
read -ra compiler <<<"$CC $CFLAGS"
read -ra launcher <<<"$MPIEXEC"
harness=$H5LOOM_SOURCE/testpar/programs/manual.c
prefix=$H5LOOM_PREFIX

mpicc() { command "${compiler[@]}" "$@"; }
mpiexec() { command "${launcher[@]}" "$@"; }
pkg-config() { command pkg-config --define-variable=prefix="$prefix" "$@"; }

# The simulation has no path to its library, so a command that sets LD_LIBRARY_PATH must get it right.
mkdir -p fixture/build
(
    cd fixture
    ln -s "$prefix" build/install
    ln -s "$H5LOOM_BUILD/testpar" testpar
    cp "$H5LOOM_SOURCE/examples/checkpoint_arrays.c" simulation.c
    mpicc -I"$prefix/include" simulation.c -L"$prefix/lib" -lhdf5 -o simulation
    h5pcc "$harness" -o write-run && ./write-run
    cp run.h5 reference.h5
)

commands_of() {
    if [[ $1 == *.1 ]]; then
        sed -n '/^\.SH EXAMPLES/,/^\.SH SEE/{/^\.nf/,/^\.fi/{/^\.[a-zA-Z]/d;s/\\-/-/g;p}}' "$1"
    else
        awk '/^```/ { kind = $0; next } kind == "```sh" || (kind == "```console" && sub(/^\$ /, ""))' "$1"
    fi | sed -e :join -e '/\\$/{N;s/\\\n//;bjoin}'
}

# Succeeds for a command that builds or tests h5loom, and ends the test if that names what does not exist.
is_maintenance() {
    [[ $1 =~ ^([A-Z_]+=(\"[^\"]*\"|[^ ]*)\ +)*(make\ |\./configure|\./autogen|bin/|bench/|\.ci/) ]] || return 1
    local word
    for word in $(grep -oE '(^|[ (])(bin|bench|\.ci|test)/[a-z./-]+' <<<"${1%%#*}" | tr -d '('); do
        [[ -e $H5LOOM_SOURCE/$word ]] || { echo "there is no $word" && exit 1; }
    done
    if [[ $1 =~ (^|\ )make\ (-C\ [^ ]+\ )?([a-z]+) ]]; then
        grep -q "^${BASH_REMATCH[3]}:" "$H5LOOM_BUILD/Makefile" || { echo "no such target: $1" && exit 1; }
    fi
}

ncommands=0 nfragments=0
for page in "$H5LOOM_SOURCE"/{README.md,docs/*.md} "$prefix"/share/man/man1/*.1; do
    [[ ! -L $page ]] || continue
    cp -a fixture "${page##*/}"
    cd "${page##*/}"
    mapfile -t commands < <(commands_of "$page" | grep -vE '^(#|$)')
    for command in "${commands[@]}"; do
        echo "${page##*/}: $command"
        if is_maintenance "$command"; then continue; fi
        eval "$command" >>output.txt
        ncommands=$((ncommands + 1))
    done

    awk '/^```/ { inside = $0 == "```c"; n += inside; if (inside) printf "" >(n ".head"); next }
         inside { print >(n (/^#include/ ? ".head" : ".body")) }' "$page"
    for body in *.body; do
        [[ -e $body ]] || continue
        echo "${page##*/}: C example ${body%.*}"
        writes=$(if grep -q H5Dwrite "$body"; then echo -DFRAGMENT_WRITES; fi)
        h5pcc -Wall -Wextra -Werror -include "${body%.*}.head" -DFRAGMENT="\"$PWD/$body\"" ${writes:+"$writes"} "$harness" -o example
        ./example
        nfragments=$((nfragments + 1))
    done
    cd ..
done
echo "ran $ncommands commands and $nfragments C examples"
((ncommands >= 30 && nfragments >= 3))
