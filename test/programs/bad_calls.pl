#!/usr/bin/env perl
# Reads the preprocessed public headers, and writes for each function a call whose arguments bad_calls.c draws.
use strict;
use warnings;

my $text = do { local $/; <STDIN> };
$text =~ s/__attribute__\s*\(\(visibility\s*\("default"\)\)\)//g;
my %is_callback = map { $_ => 1 } $text =~ /typedef[^;(]*\(\s*\*\s*(\w+)\s*\)/g;
$is_callback{$_->[1]} ||= $is_callback{$_->[0]} for map { [split] } $text =~ /typedef (\w+ \w+);/g;

sub argument {
    my ($function, $parameter) = @_;
    my $is_array = $parameter =~ s/\[.*\]//;
    my ($type, $name) = $parameter =~ /^\s*(.*?)\s*(\w+)\s*$/s or die "$function: cannot read '$parameter'\n";
    $type =~ s/\bconst\b|\s//g;
    $type .= '*' if $is_array;
    # The library cannot tell a good pointer to one of these from a bad one.
    return 'NULL' if $type =~ /^(?:H5FD_t|FILE)\*$/ || ($type eq 'void*' && $function =~ /^H5(?:VL|free_mem|resize_mem)/);
    return qq(some_id("$function", "$name")) if $type eq 'hid_t';
    return qq(some_ids("$function", "$name")) if $type eq 'hid_t*';
    return qq(some_text("$name")) if $type eq 'char*' && $parameter =~ /\bconst\b/;
    return qq{some_memory("$name", } . ($type eq 'hsize_t*' ? 1 : 0) . ')' if $type =~ /\*$/;
    return qq(($type)some_callback("$name")) if $is_callback{$type};
    return uc($type) . '_NULL' if $type =~ /^MPI_(?:Comm|Info)$/;
    return "($type){0}" if $type eq 'H5O_token_t';
    # A large size would promise more memory than the call is given.
    return qq{some_number("$name", } . ($type =~ /^(?:H5\w+_t|int)$/ ? 1 : 0) . ')';
}

print qq(#include "programs/bad_calls.h"\n);
my @functions;
while ($text =~ /(?<=[;}])([\w\s*]+?)\b(H5\w+)\s*\(([^;{}()]*)\);/g) {
    my ($result, $function, $parameters) = ($1, $2, $3);
    next if $result =~ /typedef/;
    my @arguments = map { argument($function, $_) } grep { !/^\s*(?:void|\.\.\.)\s*$/ } split /,/, $parameters;
    print "#undef $function\nstatic void call_$function(void) { $function(", join(', ', @arguments), "); }\n";
    push @functions, $function;
}
print "const struct function functions[] = {\n", map({ qq({"$_", call_$_},\n) } @functions), "{0}};\n";
