#!/usr/bin/env bash
# h5dump prints every kind of object and value, in whole or in part, and names each mistake in one line.
# shellcheck source=test/sample.bash
. "$H5LOOM_SOURCE/test/sample.bash"

# An independent h5dump agrees on every value, over many slabs and the whole range of doubles.
./sample_file --for-1.10
for arguments in "-d grid" "-p -d external" "-d reals" "-d large" "-d bytes -r" "-d grid[1,0;1,2;2,2;]"; do
    read -ra words <<<"$arguments"
    h5dump "${words[@]}" -A 0 sample.h5 | tr -s ' \n' '\n' | grep -v '^(.*):$' >ours.txt
    LD_LIBRARY_PATH='' "$STOCK_H5DUMP" "${words[@]}" -A 0 sample.h5 | tr -s ' \n' '\n' | grep -v '^(.*):$' | cmp - ours.txt
done
./sample_file
cmp <(h5dump -d reals sample.h5) <(h5dump -m %g -w 80 -d reals sample.h5)

prints '(0): { dark red, "a \"b\"\n\37777777703\37777777651", (0.5, 2), [ 1, 2, 3, 4 ] }, (1): { 0x07, NULL, (), [ 0,' \
    h5dump -e -d records sample.h5
prints '(0): -1.5, 5.96046e-08, inf' h5dump -d halves sample.h5
prints 'ATTRIBUTE "a/b" { DATATYPE H5T_STD_I32LE' h5dump -a '/grid/a\/b' sample.h5
prints '(0): "ab\000\000' h5dump -N padded sample.h5
prints 'DATASET "/group/again" {' h5dump --any_path again sample.h5
prints 'GROUP "/" { DATATYPE "#' h5dump -H sample.h5
prints 'DATASET "colours" { DATATYPE "/#' h5dump -d colours sample.h5
prints 'COMMENT "a comment" DATASET "again" { HARDLINK "/bytes" } SOFTLINK "dangling"' h5dump -H sample.h5
prints 'TARGETPATH "far" DATASET "far" { DATATYPE H5T_STD_I32LE DATASPACE SIMPLE { ( 1 ) / ( 1 ) } DATA { (0): 42 } } }' \
    h5dump -g group sample.h5
prints 'SOFTLINK "group/soft" { LINKTARGET "/grid" }' h5dump -l group/soft sample.h5
prints 'link /group/dangling -> nowhere link /group/soft -> /grid' h5dump -n -q creation_order -z descending sample.h5
prints 'dataset /grid attribute /grid/a/b' h5dump -n 1 sample.h5
prints 'OFFSET_SIZE 8 LENGTH_SIZE 8 BTREE_RANK 16' h5dump -BH linked.h5
prints "OBJECTID { $(h5ls -v linked.h5/far | sed -n 's/.*Location: *1://p') }" h5dump -i -d far linked.h5
prints 'PREPROCESSING SHUFFLE COMPRESSION DEFLATE { LEVEL 1 } CHECKSUM FLETCHER32 } FILLVALUE { FILL_TIME H5D_FILL_TIME_IFSET VALUE -9 }' \
    h5dump -pH -d large sample.h5
prints 'START (0) STRIDE (2) COUNT (12) BLOCK (1) } } SOURCE { FILE "." DATASET "grid" SELECTION ALL }' \
    h5dump -p --vds-gap-size=1 -d virtual sample.h5
prints 'PACKED_BITS OFFSET=1 LENGTH=2 DATA { (0,0): 0, 0, 1, 1, (1,0): 2, 2, 3, 3,' h5dump -d grid -M 1,2 sample.h5
prints 'REGION_TYPE BLOCK (1,1)-(2,2) DATATYPE H5T_STD_I16BE DATASPACE SIMPLE { ( 3, 4 ) / ( 3, 4 ) } DATA { 5, 6, 9, 10 }' \
    h5dump -R -d references sample.h5
prints 'DATA { 11, 1 } } NULL }' h5dump -R -d references sample.h5
prints 'DATASET "linked.h5/circle" DATA { DATASET "linked.h5/circle" } }' h5dump -d circle linked.h5
prints '"/circle")' h5dump -d nested linked.h5
h5dump -p -g types sample.h5 >types.txt
(($(grep -c '^   DATASET' types.txt) == 26))

# A subset that takes several slabs, which end inside its blocks.
h5dump -y -O -o subset.txt -d large -s 0,1,2 -S 1,8,1 -c 2,37,1 -k 1,7,998 sample.h5
awk 'BEGIN { for (i = 0; i < 2; i++) for (j = 1; j < 296; j++) if (j % 8) for (k = 2; k < 1000; k++) print i * 300000 + j * 1000 + k }' |
    cmp - <(grep -o '[0-9]\+' subset.txt)

binary() {
    h5dump -O -o out.bin "$@" sample.h5
    od -An -v -tx1 out.bin
}
prints ' 00 05 00 06 ' binary -b BE -d 'grid[1,1;;1,2;]'
prints ' 05 00 06 00 09 00 0a 00 0b 00 01 00 ' binary -b LE -R -d references
prints ' ff 61 20 22 62 22 0a c3 a9 ' binary -b FILE -d records
h5dump -O ddl.txt -H linked.h5
cmp ddl.txt <(h5dump -H linked.h5)

echo text >text.txt
refuses 'No such file' h5dump missing.h5
refuses 'not an HDF5 file' h5dump text.txt
refuses 'Is a directory' h5dump .
refuses "'--hedaer'" h5dump --hedaer sample.h5
refuses 'missing file name' h5dump -H
refuses 'XML' h5dump --xml sample.h5
refuses 'format for one number' h5dump -m %s sample.h5
refuses 'within 64 bits' h5dump -M 60,5 sample.h5
refuses 'unable to open dataset "nothing"' h5dump -d nothing sample.h5
refuses 'is a hard link' h5dump -l grid sample.h5
refuses 'reaches past' h5dump -d grid -s 2,0 -c 2,1 sample.h5
refuses 'blocks overlap' h5dump -d grid -c 2,1 -k 2,1 sample.h5
refuses 'also to be read' h5dump -o linked.h5 linked.h5
refuses 'No space left' h5dump -d large -o /dev/full sample.h5
refuses 'file driver "nonesuch"' h5dump -f nonesuch sample.h5
rm raw.bin
refuses 'unable to print data of "/external"' h5dump -d /external sample.h5
prints 'Version 1.14.6' h5dump -V
prints '(0): 42' h5dump -f stdio --vol-name=pass_through --vol-info='under_vol=0;under_info={}' -d far linked.h5
