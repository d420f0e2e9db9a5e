# Reads the preprocessed public headers from standard input.
package Prototypes;
use strict;
use warnings;

my $text = do { local $/; <STDIN> };
$text =~ s/__attribute__\s*\(\(visibility\s*\("default"\)\)\)//g;
my %is_callback = map { $_ => 1 } $text =~ /typedef[^;(]*\(\s*\*\s*(\w+)\s*\)/g;
$is_callback{ $_->[1] } ||= $is_callback{ $_->[0] } for map { [split] } $text =~ /typedef (\w+ \w+);/g;

# The type has neither qualifiers nor spaces, and that of a string is "text".
sub parameter {
    my ($declaration) = @_;
    my $is_array = $declaration =~ s/\[.*\]//;
    my ($written, $name) = $declaration =~ /^\s*(.*?)\s*(\w+)\s*$/s or die "cannot read '$declaration'\n";
    $written .= '*' if $is_array;
    my $type = $written =~ s/\bconst\b|\s//gr;
    my $is_const = $written =~ /\bconst\b/;
    $type = 'text' if $type eq 'char*' && $is_const;
    return { name => $name, written => $written, type => $type, is_const => $is_const, is_callback => $is_callback{$type} };
}

sub functions {
    my @functions;
    while ($text =~ /(?<=[;}])([\w\s*]+?)\b(H5\w+)\s*\(([^;{}()]*)\);/g) {
        my ($result, $name, $parameters) = ($1, $2, $3);
        next if $result =~ /typedef/;
        my @parameters = map { parameter($_) } grep { !/^\s*(?:void|\.\.\.)\s*$/ } split /,/, $parameters;
        push @functions, { name => $name, result => $result =~ s/^\s*(?:extern\s+)?|\s+$//gr, parameters => \@parameters };
    }
    return @functions;
}

1;
