#!/usr/bin/env bash
# h5ls lists and describes objects, follows links on request, and names each mistake in one line.
# shellcheck source=test/sample.bash
. "$H5LOOM_SOURCE/test/sample.bash"

diff - <(h5ls sample.h5/group) <<'END'
again                    Dataset {5}
dangling                 Soft Link {nowhere}
loop                     Group, same as /group
out\ side                External Link {linked.h5//far}
soft                     Soft Link {/grid}
END
prints '/ Group /bytes Dataset {5} /colours' h5ls -r sample.h5
prints '/group/again Dataset, same as /bytes' h5ls -r sample.h5
prints 'linked.h5//nested Dataset {1} sample.h5/grid Dataset {3, 4}' h5ls -f linked.h5 sample.h5/grid
prints 'group Group Location: 1:' h5ls -gv sample.h5/group
prints 'Links: 2 Comment: "a comment"' h5ls -gv sample.h5/group
prints '{nowhere} {**NOT FOUND**} loop Group, same as /group out\ side External Link {linked.h5//far} {Dataset {1}}' \
    h5ls --follow-symlinks sample.h5/group
if h5ls --follow-symlinks --no-dangling-links sample.h5/group >printed.txt; then exit 1; fi

prints 'Chunks: {1, 50, 100} 20000 bytes Storage: 2400000 logical bytes,' h5ls -v sample.h5/large
prints 'Filter-1: deflate-1 OPT {1} Filter-2: fletcher32-3 {} Type: native int' h5ls -v sample.h5/large
prints ' [1, 250, 900, 0]' h5ls -va sample.h5/large
prints '#000 0 4 16 raw.bin' h5ls -v sample.h5/external
prints 'Maps: {1} Source { . grid }' h5ls -v sample.h5/virtual
prints 'Attribute: a/b {30} Type: native int Data: 0, 1, 2,' h5ls -vd sample.h5/grid
prints 'struct { "colour" +0 enum native signed char { dark\ red = -1 } "text" +8 variable-length null-terminated ASCII string "numbers" +16 variable length of native float "square" +32 [2,2] native short } 40 bytes' \
    h5ls -v sample.h5/record
prints '(exponent for 15 bits at bit 64, bias is 0x3fff)' h5ls -v sample.h5/types
prints '1-byte opaque type (tag = "' h5ls -v sample.h5/types

prints 'numbers=(0.5,2), square=[1,2,3,4]}' h5ls -dl -w 0 sample.h5/records
prints 'dark red "a%20"b"%0a%c3%a9" (0.5,2) 1 2 3 4' h5ls -dS sample.h5/records
prints "\"ab\" '\\000' repeats 11 times" h5ls -gvd sample.h5
prints '00:00, 00:01, 00:02' h5ls -dx sample.h5/grid
prints '"text\000"' h5ls -ds sample.h5/bytes
prints 'REGION_TYPE POINT Pt0: (2,3), Pt1: (0,1)' h5ls -d sample.h5/references

diff <(h5ls -r --follow-symlinks sample.h5) <(h5ls -rEe sample.h5)

echo text >text.txt
refuses 'No such file' h5ls missing.h5/group
refuses 'not an HDF5 file' h5ls text.txt/group
refuses "'--recurse'" h5ls --recurse sample.h5
refuses 'cannot be used with' h5ls -rg sample.h5
refuses 'whole number' h5ls -w wide sample.h5
if h5ls sample.h5/nothing >printed.txt; then exit 1; fi
grep -q 'NOT FOUND' printed.txt
