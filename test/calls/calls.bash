# shellcheck shell=bash
# build_calls GENERATOR SOURCE...: builds ./calls from the sources and what the generator makes of the public headers.
build_calls() {
    local compiler folder=$H5LOOM_SOURCE/test/calls generator=$1
    shift
    read -ra compiler <<<"$CC ${CFLAGS:-} -O0 -D_GNU_SOURCE"
    compiler+=(-I"$H5LOOM_PREFIX/include" -I"$H5LOOM_SOURCE/test")
    printf '#include <%s.h>\n' hdf5 hdf5_hl H5VLconnector H5VLconnector_passthru H5VLnative H5VLpassthru >headers.c
    "${compiler[@]}" -E -P headers.c | perl "$folder/$generator" | cat headers.c - >generated.c
    "${compiler[@]}" -w -fno-sanitize=all -c generated.c
    "${compiler[@]}" generated.o "${@/#/$folder/}" -o calls -L"$H5LOOM_PREFIX/lib" -lhdf5_hl -lhdf5 -lcmocka
}

run_calls() {
    # H5check_version ends the program on purpose unless it is told not to.
    HDF5_DISABLE_VERSION_CHECK=2 ./calls "$@" && ! grep -a 'runtime error' errors.txt && return
    grep -aE 'SUMMARY|runtime error' errors.txt || true
    return 1
}
