#!/usr/bin/env perl
# Reads the preprocessed public headers. Writes for each function a good call, and calls with one bad argument each.
use strict;
use warnings;

my $text = do { local $/; <STDIN> };
$text =~ s/__attribute__\s*\(\(visibility\s*\("default"\)\)\)//g;
my %is_callback = map { $_ => 1 } $text =~ /typedef[^;(]*\(\s*\*\s*(\w+)\s*\)/g;
$is_callback{$_->[1]} ||= $is_callback{$_->[0]} for map { [split] } $text =~ /typedef (\w+ \w+);/g;

# These need arguments that no rule can guess.
my $left_out = qr/_async|_multi|^H5D(?:gather|scatter|debug)|decode|^H5I(?!get_(?:type|ref|name|file)|is_v|\w+c_ref$)
    |_type_ref|^H5Fdelete|^H5[TZ]register|_(?:onion|ros3|splitter|split|mpio|mpi_params)$|^H5Pset_file_image_call
    |^H5Pset_(?:vol|driver)$/x;

# Each of these gives the good value first.
sub ids {
    my ($function, $name, $position) = @_;
    return qw(lists[choice] closed space H5P_DEFAULT mount_list) if $function =~ /^H5P[^Ld]/ && !$position;
    return qw(chunked_list space) if $name eq 'dcpl_id';
    return qw(H5P_DEFAULT space) if $name =~ /pl(?:_id)?$|plist|^fapl/;
    return qw(types[choice] closed space H5T_NATIVE_INT types[2] types[3] types[4] types[6])
        if $function =~ /^H5T(?!open)/ && ($function =~ /^H5Tcommit[12_]/ ? $name =~ /type/ : 1);
    return qw(spaces[choice] closed group scalar spaces[1] spaces[2]) if $function =~ /^H5S/;
    return qw(space closed) if $name =~ /space/;
    return qw(H5T_NATIVE_INT closed) if $name =~ /type/;
    my $good = $name eq 'attr_id' ? 'attribute' : $name =~ /^(?:dset_id|did)$/ ? 'dataset' : $name eq 'child' ? 'other_file'
        : $name =~ /^(?:group_id|grp_id|object_id|oid)$/ || $function =~ /^H5O(?:flush|link)/ && !$position ? 'group' : 'file';
    return $good, qw(closed space);
}

sub texts {
    my ($function, $name) = @_;
    my $is_attribute = $function =~ /^H5A/ && $name ne 'obj_name' || $name eq 'attr_name';
    my $good = $name =~ /file_?name|container/ ? 'real.h5'
        : $name =~ /new|dst|link_name/ || $function =~ /^H5(?:[DG]create|Tcommit)/ || $function =~ /^H5Acreate/ && $is_attribute ? 'new'
        : $is_attribute ? 'a' : $function =~ /^H5D|create_region/ ? 'd' : $function =~ /get_val$|linkval/ ? 's'
        : $function =~ /^H5Topen/ ? 't' : $name eq 'token_str' ? '96' : $name eq 'expression' ? 'x' : 'g';
    return qq("$good"), 'NULL', '""', '"absent"', '"absent/x"', $good ne 'new' ? () : $is_attribute ? '"a"' : '"d"';
}

sub values_for {
    my ($function, $type, $name, $position) = @_;
    return ids($function, $name, $position) if $type eq 'hid_t';
    return texts($function, $name) if $type eq 'const char *';
    if ($type =~ /H5R_ref_t/ && $function !~ /^H5Rcreate/ && $name !~ /^dst/) {
        my ($kind) = "$function object" =~ /(region|attr|object)/;
        return "&${kind}_reference", 'NULL', 'ZEROS', $kind eq 'object' ? () : '&object_reference';
    }
    return $function =~ /region/ ? '&old_region' : '&old_object', qw(NULL ZEROS) if $name eq 'ref' && $function ne 'H5Rcreate';
    return $function =~ /region/ ? 1 : 0, 3 if $type eq 'H5R_type_t';
    return qw(&cache_config NULL) if $type =~ /H5AC_cache_config_t/;
    return qw(ones NULL ZEROS) if $type eq 'const hsize_t *';
    return qw(ZEROS NULL) if $type =~ /\*$/;
    return 'token' if $type eq 'H5O_token_t';
    return qw(address 5) if $type eq 'haddr_t';
    return "($type)callback", 'NULL' if $is_callback{$type};
    return qw(0 1 7) if $type eq 'H5_index_t';
    return qw(64 65 0 300) if $type eq 'H5L_type_t';
    return qw(1 0x100) if $name eq 'fields';
    return $function =~ /^H5Fcreate/ ? 2 : 0, qw(0x100 6 4) if $name eq 'flags';
    return qw(31 0) if $name eq 'types';
    return qw(4 0) if $name eq 'high';
    return qw(1 0 33) if $name =~ /^(?:rank|ndims|num_elem)$/;
    return qw(16 0) if $type eq 'size_t';
    return qw(0 99) if $name =~ /^(?:n|idx|index|chk_idx|membno|member_no)$/ || $type =~ /^H5\w+_t$|^(?:unsigned|int|double)/;
    return 0;
}

my @cases;
print qq(#include "stock/programs/error_codes.h"\n);
while ($text =~ /(?<=[;}])([\w\s*]+?)\b(H5[ADFGILOPRSTZ][a-z]\w*)\s*\(([^;{}()]*)\);/g) {
    my ($result, $function, $parameters) = ($1, $2, $3);
    next if $result =~ /typedef/ || $function =~ $left_out || $parameters =~ /^\s*void\s*$/;
    my (@names, @values);
    for (split /,/, $parameters) {
        my $is_array = s/\[.*\]//;
        my ($type, $name) = /^\s*(.*?)\s*(\w+)\s*$/s or die "$function: cannot read '$_'\n";
        push @values, [values_for($function, $is_array ? "$type *" : $type, $name, scalar @names)];
        push @names, $name;
    }
    my @good = map { $_->[0] } @values;
    my @calls = (['', @good]);
    for my $i (0 .. $#good) {
        push @calls, ["$names[$i]=$_", @good[0 .. $i - 1], $_, @good[$i + 1 .. $#good]] for @{$values[$i]}[1 .. $#{$values[$i]}];
    }
    for my $call (@calls) {
        my ($label, @arguments) = @$call;
        my $number = @cases;
        print "static void call_$number(void) { $function(", join(', ', @arguments), "); }\n";
        push @cases, sprintf '{"%s", "%s", call_%d},', $function, $label =~ tr/"/'/r, $number;
    }
}
print join("\n", 'const struct call_case cases[] = {', @cases, '{0}};'), "\n";
