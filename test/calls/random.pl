#!/usr/bin/env perl
# Writes for each public function a call whose arguments random.c draws.
use strict;
use warnings;
use FindBin qw($Bin);
use lib $Bin;
use Prototypes;

sub argument {
    my ($function, $parameter) = @_;
    my ($type, $name) = @$parameter{qw(type name)};
    # The library cannot tell a good pointer to one of these from a bad one.
    return 'NULL' if $type =~ /^(?:H5FD_t|FILE)\*$/ || ($type eq 'void*' && $function =~ /^H5(?:VL|free_mem|resize_mem)/);
    return qq(some_id("$function", "$name")) if $type eq 'hid_t';
    return qq(some_ids("$function", "$name")) if $type eq 'hid_t*';
    return qq(some_text("$name")) if $type eq 'text';
    return qq{some_memory("$name", } . ($type eq 'hsize_t*' ? 1 : 0) . ')' if $type =~ /\*$/;
    return qq(($type)some_callback("$name")) if $parameter->{is_callback};
    return uc($type) . '_NULL' if $type =~ /^MPI_(?:Comm|Info)$/;
    return "($type){0}" if $type eq 'H5O_token_t';
    # A large size would promise more memory than the call is given.
    return qq{some_number("$name", } . ($type =~ /^(?:H5\w+_t|int)$/ ? 1 : 0) . ')';
}

print qq(#include "calls/random.h"\n);
my @functions = Prototypes::functions();
for my $function (@functions) {
    my $name = $function->{name};
    my @arguments = map { argument($name, $_) } @{ $function->{parameters} };
    print "#undef $name\nstatic void call_$name(void) { $name(", join(', ', @arguments), "); }\n";
}
print "const struct function functions[] = {\n", map({ qq({"$_->{name}", call_$_->{name}},\n) } @functions), "{0}};\n";
