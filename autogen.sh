#!/bin/sh
# Makes configure. Run it again after adding or removing a source file: the lists in sources.am come from the tree.
set -eu
cd "$(dirname "$0")"
export LC_ALL=C

# list VARIABLE FILE...
list() {
    printf '%s =' "$1"
    shift
    for file in "$@"; do
        if [ -f "$file" ]; then printf ' \\\n\t%s' "$file"; fi
    done
    printf '\n'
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
    list public_headers src/include/*.h
    list other_files $(find .ci bench bin docs examples release_docs src test testpar tools -type f \
        ! -name '*~' ! -name '*.o' ! -name '*.lo' ! -name '*.la' ! -path '*/.*/*' ! -name '.dirstamp' \
        \( -name '*.*' -o -path 'bin/*' -o -name run \) | sort)
    list dist_man_MANS tools/*/*.1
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
    program bin_PROGRAMS tools/ph5diff/ph5diff h5diff tools/ph5diff/*.c
    programs check_PROGRAMS test $(find testpar -maxdepth 1 -name '*.c' | sort)
    programs noinst_PROGRAMS example examples/*.c
    program noinst_PROGRAMS testpar/ph5mdsettest example testpar/mdset/*.c
    echo endif
} >sources.am

autoreconf --install
