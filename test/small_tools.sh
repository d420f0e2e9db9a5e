#!/usr/bin/env bash
# h5copy, h5mkgrp and h5stat.
# shellcheck source=test/sample.bash
. "$H5LOOM_SOURCE/test/sample.bash"

prints "h5mkgrp: created group 'a/b'" h5mkgrp -v -l -p out.h5 a/b c
h5mkgrp -p out.h5 a/b
refuses "Could not create group 'x/y'" h5mkgrp out.h5 x/y
refuses 'not an HDF5 file' h5mkgrp sample_file g

prints 'Using noattr flag' h5copy -v -f noattr -i sample.h5 -s grid -o out.h5 -d a/b/grid
h5diff --exclude-attribute /grid sample.h5 out.h5 grid a/b/grid
h5copy -p -i out.h5 -s a/b/grid -o ./out.h5 -d d/grid
h5copy -i sample.h5 -s group/dangling -o out.h5 -d dangling
prints '/d/grid Dataset {3, 4} /dangling Soft Link {nowhere}' h5ls -r out.h5
h5copy -f ref -i sample.h5 -s / -o whole.h5 -d root
h5diff -q --exclude-path /virtual sample.h5 whole.h5 / root

cp out.h5 before.h5
refuses "group <x> doesn't exist" h5copy -i sample.h5 -s grid -o out.h5 -d x/grid
refuses '<c> already exists' h5copy -i sample.h5 -s grid -o out.h5 -d c
refuses 'no flag "deep"' h5copy -f deep -i sample.h5 -s grid -o out.h5 -d e
refuses 'no <absent> in sample.h5' h5copy -i sample.h5 -s absent -o new.h5 -d e
(
    trap '' XFSZ
    ulimit -f $(($(wc -c <out.h5) / 1024 + 2))
    # Under bin/coverage the limit also hits gcov's files, which must be spared and its complaints dropped.
    export GCOV_PREFIX=$PWD/gcov GCOV_ERROR_FILE=/dev/null
    refuses 'File too large' h5copy -i sample.h5 -s / -o out.h5 -d e
)
cmp before.h5 out.h5
[[ ! -e new.h5 ]]

statistics() { h5stat "$@" | tr '\t' ' '; }
prints 'unique groups: 5 # of unique datasets: 2 # of unique named datatypes: 0 # of unique links: 1' statistics out.h5
prints "Total space: $(wc -c <out.h5) bytes" statistics -S out.h5
prints '0 to 1 links): # of groups with 0 link(s): 1 # of groups with 1 link(s): 3 Total # of small groups: 4' \
    statistics -g -l 2 out.h5
prints '# of dataset with rank 2: 2' statistics -d out.h5
prints 'Count (total/named) = (2/0)' statistics -T -G -D out.h5
prints 'FLETCHER32 filter: 1' statistics sample.h5
refuses 'No such file' h5stat absent.h5
refuses '-m needs a number' h5stat -m 0 out.h5
