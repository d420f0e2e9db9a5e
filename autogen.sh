#!/bin/sh
# Makes configure. Run it again after adding or removing a source file: the lists in sources.am come from the tree.
set -eu
cd "$(dirname "$0")"
export LC_ALL=C

for need in autoreconf=autoconf automake=automake libtoolize=libtool; do
    command -v "${need%=*}" >/dev/null || { echo "${need%=*} is missing. Install ${need#*=}." >&2 && exit 1; }
done

# list VARIABLE FILE...
list() {
    printf '%s =' "$1"
    shift
    for file in "$@"; do
        if [ -f "$file" ]; then printf ' \\\n\t%s' "$file"; fi
    done
    printf '\n'
}

# tree FIND-ARGUMENT...: the files there, without what an editor or a build in the source tree has left.
tree() {
    find "$@" -type f ! -path '*/.*' ! -path '*/__pycache__/*' ! -name '*~' ! -name '*.o' ! -name '*.lo' \
        ! -name H5pubconf.h ! -name h5cc \( -name '*.*' -o -exec grep -qI . {} \; \) -print |
        while read -r file; do [ -f "${file%/*}/.libs/${file##*/}" ] || echo "$file"; done | sort
}

# program LIST PATH FLAVOUR SOURCE...: FLAVOUR names the variables of Makefile.am that say how it is linked.
program() {
    name=$(echo "$2" | tr '/.-' '___')
    printf '%s += %s\n%s_LDADD = $(%s_libraries)\n%s_LDFLAGS = $(%s_link_flags)\n' "$1" "$2" "$name" "$3" "$name" "$3"
    shift 3
    list "${name}_SOURCES" "$@"
}

# programs LIST FLAVOUR SOURCE...: one program for each source.
programs() {
    kind=$1 flavour=$2
    shift 2
    for source in "$@"; do program "$kind" "${source%.c}" "$flavour" "$source"; done
}

# No path in the tree has a space in it.
# shellcheck disable=SC2046
{
    list core_sources $(find src -name '*.c' ! -path 'src/hl/*' | sort)
    list hl_sources src/hl/*.c
    list tool_library_sources tools/lib/*.c
    list h5diff_engine_sources $(find tools/h5diff -name '*.c' ! -name main.c | sort)
    list public_headers $(tree src/include -name '*.h')
    list manual $(tree docs examples release_docs)
    list other_files $(tree .ci bench bin src test testpar tools)
    list dist_man_MANS $(tree bin tools -name '*.1' ! -name 'ph5*')
    for folder in tools/*; do
        tool=${folder#tools/}
        case $tool in
        lib | ph5diff) ;;
        h5diff) program bin_PROGRAMS "$folder/$tool" h5diff "$folder/main.c" ;;
        *) program bin_PROGRAMS "$folder/$tool" tool "$folder"/*.c ;;
        esac
    done
    programs check_PROGRAMS test test/*.c
    echo 'if PARALLEL'
    echo 'dist_man_MANS += tools/ph5diff/ph5diff.1'
    program bin_PROGRAMS tools/ph5diff/ph5diff h5diff tools/ph5diff/*.c
    programs check_PROGRAMS test $(find testpar -maxdepth 1 -name '*.c' | sort)
    programs noinst_PROGRAMS example examples/*.c
    program noinst_PROGRAMS testpar/ph5mdsettest example testpar/mdset/*.c
    echo endif
} >sources.am

autoreconf --install
