#!/usr/bin/env bash
# h5diff finds each kind of difference, honours tolerances and exclusions, and exits with 0, 1 or 2.
# shellcheck source=test/diff_files.bash
. "$H5LOOM_SOURCE/test/diff_files.bash"

# gives CODE TEXT ARGUMENT...: the exit code, and some of the output with white space squeezed to one space.
gives() {
    local status=0
    h5diff "${@:3}" >printed.txt 2>&1 || status=$?
    [[ $status == "$1" && $(tr -s ' \n' ' ' <printed.txt) == *"$2"* ]] && return
    echo "'h5diff ${*:3}' gave status $status, not $1 with '$2':"
    head -n 40 printed.txt
    return 1
}
both=(first.h5 second.h5)

cp first.h5 copy.h5
gives 0 '' first.h5 copy.h5 --exclude-path /empty
[[ ! -s printed.txt ]]
gives 0 'dataset: </soft> and </integers> 0 differences' -r --follow-symlinks first.h5 first.h5 soft integers
gives 1 '' -q "${both[@]}"
[[ ! -s printed.txt ]]

gives 1 '[ 1 ] 100 101 1 [ 2 ] -2147483648 2147483647 4294967295 [ 3 ] 0 5 5 3 differences' -r "${both[@]}" integers
gives 1 '[ 1 ] 100 101 1 1 differences' -r -n 1 "${both[@]}" integers
gives 1 '</integers> 1 differences' -d 5 "${both[@]}" integers
gives 1 '2.000000 [ 3 ] 0 5 5 not comparable 2 differences' -r -p 0.02 "${both[@]}" integers
gives 1 '[ 1 ] nan 1 -nan [ 3 ] 1e-20 2e-20 1e-20 [ 4 ] 100 101 1 3 differences' -r "${both[@]}" reals
gives 1 '[ 3 ] 1e-20 2e-20 1e-20 1 2 differences' -r -p 0.5 "${both[@]}" reals
gives 1 '</reals> 2 differences' --use-system-epsilon "${both[@]}" reals
gives 0 '' -N -d 1 "${both[@]}" reals
gives 1 '[ 1 ] RED GREEN [ 1 ] 2 3 1 [ 1 ] t r [ 1 ] length 1 length 2 [ 1 ] c b 6 differences' -r "${both[@]}" records
gives 1 '[ 0 ] 2 3 1 1 differences' -r "${both[@]}" opaque
gives 1 'block #0 (0)-(1) (0)-(2) attribute: <changed of <references>>' -v "${both[@]}" references
# The last reference leads to its own dataset, and is followed once.
gives 1 '</references> 10 differences' "${both[@]}" references
gives 1 '</large> 71428 differences found attribute: <note of </large>>' "${both[@]}" large
gives 1 '[ 200 4 ] 4 5 1 [ 203 0 ] 0 1 1 [ 203 7 ] 7 8 1 3 differences' -r "${both[@]}" 'large[200,0;3,1;2,8]'

gives 0 '</widths> has file datatype H5T_STD_I64' -v "${both[@]}" widths
gives 0 'Some objects are not comparable' "${both[@]}" shapes
for reason in 'is of class H5T_INTEGER and </classes> is of class H5T_FLOAT' '</empty> is an empty dataset' \
    'and </shapes> has rank 1, dimensions [2]' 'and </signs> has sign H5T_SGN_NONE' 'datatype: </type> and </type>'; do
    gives 1 "$reason" -c "${both[@]}"
done
gives 0 '</group> is of type H5G_GROUP and </reals> is of type H5G_DATASET' -c "${both[@]}" group reals

gives 1 'x x /group x /group/only first x /group/only second x x /group/up x x /group.same' -v --exclude-path large "${both[@]}"
gives 1 'x x changed x first x second Attributes status: 1 common, 1 only in obj1' -v2 "${both[@]}" group
gives 0 '' --exclude-path '/only first' --exclude-path '/only second' --exclude-attribute /group "${both[@]}" group
gives 0 '' "${both[@]}" soft
gives 1 'link : </dangling> and </dangling>' "${both[@]}" dangling
gives 1 'dataset: </group/up/soft> and </group/up/soft> 3 differences' --follow-symlinks "${both[@]}" group
gives 0 'dangling link: </dangling>' -v --follow-symlinks "${both[@]}" dangling
gives 1 'obj2 </dangling> is a dangling link.' -v --follow-symlinks "${both[@]}" reals dangling
gives 2 'is a dangling link' --follow-symlinks --no-dangling-links "${both[@]}" dangling

gives 2 'Object </absent> could not be found in <first.h5>' "${both[@]}" absent
gives 2 'absent.h5: No such file or directory' first.h5 absent.h5
gives 2 'not an HDF5 file' diff_files first.h5
# A chunk index that cannot be read is an error, not an empty dataset.
h5repack -l large:CHUNK=100x1000 first.h5 chunked.h5
perl -0777 -pe 's/TREE\x01/XXXX\x01/g' chunked.h5 >damaged.h5
gives 2 'cannot read </large>' first.h5 damaged.h5 large
gives 2 'cannot read that subset' "${both[@]}" 'large[700,0]'
gives 1 'tolerance must be a number' -d much "${both[@]}"
gives 1 'only one of -d, -p' -d 1 -p 1 "${both[@]}"
gives 0 'usage: h5diff' --help
