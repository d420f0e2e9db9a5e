#!/usr/bin/env bash
# HDF5_DEBUG prints the calls, and bin/trace writes the lines that make it do so.
# shellcheck source=test/programs/trace_checks.sh
. "$H5LOOM_SOURCE/test/programs/trace_checks.sh"
build traced

# The program kills itself, so nothing may wait in a buffer.
play() { ! HDF5_DEBUG=$1 ./traced calls 2>calls.txt 7>seven.txt || fail "the program lived"; }
id='0x[0-9a-f]+'

play trace
has calls.txt "^H5Screate_simple\(rank=2, dims=$id \{4, 5\}, maxdims=$id \{4, H5S_UNLIMITED\}\) = $id \(dspace\);$"
has calls.txt "^H5Sselect_hyperslab\(.*, op=H5S_SELECT_OR, start=$id \{1, 2\}, stride=NULL, .*\) = SUCCEED;$"
has calls.txt "^H5Pget_alloc_time\(.*\(genprop list\), alloc_time=$id\) = SUCCEED; alloc_time=H5D_ALLOC_TIME_LATE;$"
has calls.txt '^H5Pset_cache\(.*=-1, .*=7, .*=8, .*=0.25\) = SUCCEED;$'
has calls.txt '^H5Dcreate2\(.*\(file\), name="a\\"b\\n\\377", type_id=H5T_NATIVE_INT, .*lcpl_id=H5P_DEFAULT, '
has calls.txt '^H5Literate2\(.*H5_INDEX_NAME.*\) = <delayed>$'
has calls.txt '^\+  H5Lexists\(.*\) = TRUE;$'
has calls.txt '^H5Literate2 = SUCCEED;$'
has calls.txt '^H5Sis_simple\(.*\) = FAIL\(-1\);$'
has calls.txt '^H5Screate\(type=9\) = FAIL;$'

play 'all,7 ttop nonsense'
same "$(grep -v Killed calls.txt)" 'HDF5_DEBUG: ignored nonsense'
has seven.txt '^H5Literate2\(.*\) = SUCCEED;$'
lacks seven.txt H5Lexists

play ttimes
has calls.txt '^@[0-9]+\.[0-9]{6} H5Screate\(type=9\) = FAIL @[0-9]+\.[0-9]{6} \[dt=[0-9]+\.[0-9]{6}\];$'
has calls.txt '^ {10}H5Literate2 = SUCCEED @'
play 'trace -trace'
lacks calls.txt H5

trace=$H5LOOM_SOURCE/bin/trace
"$trace" --check
cat >sample.c <<'END'
herr_t
H5Xmodes(hid_t plist_id, H5D_mpio_actual_io_mode_t *io, H5D_mpio_actual_chunk_opt_mode_t *chunk)
{
    API_ENTER(-1);
}

void *
H5Xmany(int rank, const hsize_t dims[/*rank*/], const char *name, char *text, size_t *size /*out*/,
        unsigned long long flags /*in,out*/, H5G_info_t *info, struct other **other, ...)
{
    API_ENTER(NULL);
    H5TRACE1("e", "i",
             stale);
}

hid_t
H5Xnone(void)
{
    API_ENTER(-1);
    H5TRACE0( "i",
        "" );
}

int
H5Xexempt(odd_t value)
{
    /* NO TRACE */
}
END
! "$trace" --check sample.c 2>errors.txt || fail "stale lines passed"
same "$(cut -d: -f2,3 errors.txt | xargs)" "2: H5Xmodes 8: H5Xmany"
"$trace" sample.c >counts.txt
has counts.txt '^3 public functions, 2 changed'
has sample.c '^    H5TRACE3\("e", "i\*Di\*Do", plist_id, io, chunk\);$'
has sample.c '^    H5TRACE8\("\*x", "Is\*\[a0\]h\*sxxUL\*#\*\*!", rank, dims, name, text, size, flags, info, other\);$'
lacks sample.c stale
"$trace" --check sample.c

printf 'herr_t\nH5Xodd(odd_t value)\n{\n    API_ENTER(-1);\n}\nherr_t\nH5Xbare(void)\n{\n}\n' >wrong.c
! "$trace" wrong.c 2>errors.txt || fail "an unknown type passed"
has errors.txt 'H5Xodd: unknown type "odd_t"'
has errors.txt 'H5Xbare: no API_ENTER'
