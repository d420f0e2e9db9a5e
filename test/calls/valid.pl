#!/usr/bin/env perl
# Writes for each public function a call whose arguments come from valid.rules, and which spoil.c may spoil.
use strict;
use warnings;
use FindBin qw($Bin);
use lib $Bin;
use Prototypes;

open my $file, '<', "$Bin/valid.rules" or die "valid.rules: $!\n";
my @rules = map { my @fields = split ' ', s/\n//r, 3; [qr/^H5(?:$fields[0])$/, qr/(?:^|:)(?:$fields[1])$/, $fields[2]] }
  grep { !/^(?:#|$)/ } <$file>;

sub spoiling {
    my ($parameter) = @_;
    local $_ = $parameter->{type};
    return 'SPOIL_NOTHING' if /^(?:hbool_t|double|H5O_token_t|MPI_\w+)$/ || $parameter->{name} =~ /^app_/;
    return 'SPOIL_ID' if $_ eq 'hid_t';
    return 'SPOIL_SIZES' if /^(?:hs?size_t|size_t|haddr_t)\*$/;
    return /\*$|^text$/ || $parameter->{is_callback} ? 'SPOIL_POINTER' : 'SPOIL_NUMBER';
}

# The value of success is unknown to the type for a few results, which the error stack then tells.
sub outcome {
    local $_ = $_[0];
    return 'end_call(RESULT_ID, result)' if $_ eq 'hid_t';
    return 'end_call(RESULT_POINTER, (intptr_t)result)' if /\*$|^H5T_conv_t$/;
    return /^(?:hsize_t|size_t|haddr_t)$/ ? 'end_call(RESULT_SIZE, result)' : 'end_call(RESULT_STATUS, result)';
}

print qq(#include "calls/fixtures.h"\n);
my @entries;
for my $function (Prototypes::functions()) {
    my $name = $function->{name};
    my $plain = $name =~ s/_async$//r;
    my @own = grep { $name =~ $_->[0] || $plain =~ $_->[0] } @rules;
    my $rule = sub { my ($key) = @_; (map { $_->[2] } grep { $key =~ $_->[1] && ($key =~ /:/ || "$_->[1]" =~ /\Q$key/) } @own)[0] };
    my @parameters = @{ $function->{parameters} };
    print "#undef $name\nstatic void call_$name(void) {\n", $rule->('BEFORE') // '', ";\n";
    for (@parameters) {
        my @choices = split / \| /, $rule->("$_->{type}:$_->{name}") // ($_->{is_callback} ? 'return_zero' : '0');
        my $value = join '', map({ "trial.picked == $_ ? ($choices[$_]) : " } 0 .. $#choices - 1), "($choices[-1])";
        printf "%s a_%s = %s;\n", $_->{written}, $_->{name}, @choices > 1 ? '(pick(' . @choices . "), $value)" : $value;
    }
    my $promises = $rule->('PROMISES') // '';
    printf qq(spoil("%s", &a_%s, sizeof a_%s, %s);\n), ($_->{name}) x 3, $_->{name} =~ /^(?:$promises)$/ ? 'SPOIL_NOTHING' : spoiling($_)
      for @parameters;
    print "begin_call();\n$function->{result} result = $name(", join(', ', map { "a_$_->{name}" } @parameters), ");\n";
    print outcome($function->{result}), ";\n", $rule->('AFTER') // '', ";\n}\n";
    push @entries, qq({"$name", call_$name, ) . ($rule->('TRAITS') // 0) . "},\n";
}
print "const struct function functions[] = {\n", @entries, "{0}};\n";
