#!/usr/bin/env bash
# h5repack changes filters, layouts and formats but no value, and a failure leaves files as they were.
# shellcheck source=test/sample.bash
. "$H5LOOM_SOURCE/test/sample.bash"

repacks() {
    h5repack "$@" sample.h5 out.h5 >repacked.txt 2>warnings.txt
    h5diff -q sample.h5 out.h5
}

repacks
prints 'COMMENT "a comment" DATASET "again" { HARDLINK "/bytes" }' h5dump -H out.h5
prints 'EXTERNAL {' h5dump -pH -d external out.h5
repacks -v -f SHUF -f GZIP=1
grep -Eq '^ dset     SHUF GZIP   \([0-9.]+:1\) /grid$' repacked.txt
prints 'CHUNKED ( 3, 4 )' h5dump -pH -d external -d grid out.h5
repacks -L -c 2 -s 8:dtype -S PAGE -P 1 -G 512 -n -l CONTI
prints 'SUPERBLOCK_VERSION 3' h5dump -BH out.h5
prints 'FILTERS { NONE }' h5dump -pH -d large out.h5
printf '\xef\xbb\xbf-f grid:FLET\r\n-l /grid,bytes:CHUNK=2x2\r\n-l colours:COMPA\r\n' >settings.txt
repacks --low=1 --high=3 -e settings.txt -f large:UD=1,0,1,2
prints 'CHUNKED ( 2, 2 )' h5dump -pH -d grid out.h5
prints 'DEFLATE { LEVEL 2 }' h5dump -pH -d large out.h5
prints 'COMPACT' h5dump -pH -d colours out.h5
grep -q '</bytes> keeps its settings' warnings.txt
repacks -m 1000 -f GZIP=1 -u settings.txt -b 2048
prints 'CONTIGUOUS' h5dump -pH -d grid out.h5
h5repack out.h5 again.h5
cmp -n "$(wc -c <settings.txt)" settings.txt again.h5

h5repack --merge sample.h5 out.h5
prints 'out\ side Dataset {1}' h5ls out.h5/group
prints 'Pruned /group/out side.' h5repack --prune sample.h5 out.h5
prints 'same as /group soft' h5ls out.h5/group

# References of every kind that dangle still do: they neither become null nor lead to some other object.
h5repack dangling.h5 kept.h5
h5diff dangling.h5 kept.h5
dumped() { { h5dump "$1" 2>&1 || true; } | sed "s/$1//"; }
diff <(dumped dangling.h5) <(dumped kept.h5)

# Links that lead in a circle are kept as links.
h5repack --merge loops.h5 kept.h5
prints '/inside/loop External Link {loops.h5//group/loop}' h5ls -r kept.h5

cp out.h5 before.h5
refuses 'no <absent> in sample.h5' h5repack -f absent:SHUF sample.h5 out.h5
refuses 'cannot create </references>' h5repack --high=1 sample.h5 out.h5
refuses '"GZIP=10" is not a filter' h5repack -f GZIP=10 sample.h5 out.h5
refuses '"CHUNK=2x" is not a layout' h5repack -l CHUNK=2x sample.h5 out.h5
refuses 'both for all datasets and for <grid>' h5repack -f SHUF -f grid:FLET sample.h5 out.h5
refuses 'the same file' h5repack out.h5 ./out.h5
refuses 'No such file' h5repack absent.h5 out.h5
cmp before.h5 out.h5
[[ -z $(find . -name '.h5repack-*') ]]
