# shellcheck shell=bash
# Sourced by the commands in bin/ and .ci/: installs what is missing, builds, and lets MPI start anywhere.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Open MPI refuses to run as root, or more ranks than cores, unless it is told.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe

# have command:NAME or header:NAME
have() {
    case $1 in
    command:*) command -v "${1#*:}" >/dev/null ;;
    header:*) echo "#include <${1#*:}>" | cc -E - >/dev/null 2>&1 ;;
    package:*) [[ $(dpkg-query -W -f '${db:Status-Status}' "${1#*:}" 2>/dev/null) == installed ]] ;;
    esac
}

# require PROBE=PACKAGE...: installs the Debian packages whose probes fail. A probe that starts with ? is optional.
require() {
    local need missing=() needed=()
    for need; do
        local probe=${need%=*}
        if have "${probe#\?}"; then continue; fi
        missing+=("${need##*=}")
        if [[ $need != \?* ]]; then needed+=("${need##*=}"); fi
    done
    if ((${#missing[@]} == 0)); then return; fi
    local as_root=()
    if ((EUID)); then as_root=(sudo); fi
    if have command:apt-get && { ((EUID == 0)) || have command:sudo; }; then
        echo "Installing ${missing[*]}"
        "${as_root[@]}" apt-get update -qq || true
        if "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null; then return; fi
    fi
    if ((${#needed[@]})); then
        echo "Install these packages (named as on Debian) and run this again: ${needed[*]}" >&2
        exit 1
    fi
    echo "Going on without the optional packages ${missing[*]}"
}

require_build_tools() {
    require command:cc=gcc header:stdio.h=libc6-dev command:make=make command:perl=perl \
        command:mpicc=libopenmpi-dev command:mpiexec=openmpi-bin header:zlib.h=zlib1g-dev \
        '?header:libdeflate.h=libdeflate-dev' '?header:szlib.h=libaec-dev' '?header:curl/curl.h=libcurl4-openssl-dev'
}

require_test_tools() {
    require header:cmocka.h=libcmocka-dev command:h5dump=hdf5-tools command:c++=g++ \
        command:pkg-config=pkg-config command:cmake=cmake command:python3=python3
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
    local log=$1
    shift
    "$@" >"$log" 2>&1 || { tail -n 60 "$log" >&2 && echo "$1 failed; all of its output is in $PWD/$log" >&2 && exit 1; }
}

# Runs autogen.sh in a clone to which files have come or from which they have gone. A tarball needs no Autotools.
update_configure() {
    local changed=
    if [[ -x $top/configure && -e $top/.git ]]; then
        changed=$(find "$top"/{bench,bin,docs,examples,src,test,testpar,tools} -type d -newer "$top/sources.am")
    fi
    if [[ -x $top/configure && -z $changed ]]; then return; fi
    require command:autoconf=autoconf command:automake=automake command:libtoolize=libtool
    quietly autogen.log "$top/autogen.sh"
}

# build DIRECTORY [CONFIGURE-ARGUMENT...]: builds out of tree, and leaves the shell in the directory.
build() {
    mkdir -p "$1"
    cd "$1" || exit
    shift
    echo "Building in $PWD"
    update_configure
    if [[ ! -f Makefile ]]; then quietly configure.log "$top/configure" --prefix="$PWD/install" "$@"; fi
    quietly make.log make -j"$(nproc)"
}
