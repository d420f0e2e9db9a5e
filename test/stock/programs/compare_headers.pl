#!/usr/bin/env perl
# compare_headers.pl STOCK_INCLUDE OUR_INCLUDE: prints each public fact of stock's headers that ours lack or change.
# The facts come from the compiler, $CC: macro expansions, the values of constants, and debugging information.
use strict;
use warnings;

my %include = (stock => $ARGV[0], ours => $ARGV[1]);
my $includes = join '', map { qq(#include "$_.h"\n) }
  qw(hdf5 hdf5_hl H5PLextern H5VLconnector H5VLconnector_passthru H5VLnative H5VLpassthru);
my ($nfacts, $nfaults) = (0, 0);

# Include guards, export markers, and the two macros that are statements, which the other tests use.
my $private = qr/_H_?$|DLL(?:VAR)?$|^H5E_(?:BEGIN|END)_TRY$/;

sub run {
    my ($command) = @_;
    my $output = `$command`;
    die "failed: $command\n" if $?;
    return $output;
}

# Compiles the headers and then the text. Both sides get the compiler's MPI, not the one that lies beside stock.
sub compile {
    my ($side, $text, $options) = @_;
    open my $source, '>', "$side.c" or die "$side.c: $!\n";
    print $source $includes, $text;
    close $source or die "$side.c: $!\n";
    return run("$ENV{CC} -iquote '$include{$side}' $side.c $options");
}

sub compare {
    my ($what, $stock, $ours) = @_;
    for my $name (sort keys %$stock) {
        $nfacts++;
        next if defined $ours->{$name} && $ours->{$name} eq $stock->{$name};
        printf "%s %s: stock has %s, we have %s\n", $what, $name, $stock->{$name}, $ours->{$name} // 'none';
        $nfaults++;
    }
}

# The object-like macros that the headers define, the configuration's aside.
sub macro_names {
    my ($side, $options) = @_;
    my ($file, %names) = ('');
    for (split /\n/, compile($side, '', "$options -E -dD")) {
        $file = $1 if /^# \d+ "(.*)"/;
        next if index($file, $include{$side}) != 0 || $file =~ /H5pubconf/;
        $names{$1} = 1 if /^#define (\w+)(?: |$)/;
        delete $names{$1} if /^#undef (\w+)/;
    }
    return grep { !/$private/ } sort keys %names;
}

sub expansions {
    my ($side, $options, @names) = @_;
    my $text = compile($side, join('', map { qq(#ifdef $_\n\@"$_" $_\n#endif\n) } @names), "$options -E -P");
    my %expansions = $text =~ /\@"(\w+)"([^@]*)/g;
    s/\s+//g for values %expansions;
    return \%expansions;
}

# A constant may be spelled in another way, if its value, size and sign are the same.
sub values_of {
    my ($side, @names) = @_;
    my $body = join '', map {
        qq(printf("$_ %La,%zu,%d\\n", (long double)($_), sizeof($_), (__typeof__($_))-1 < 0);\n)
    } @names;
    compile($side, "#include <stdio.h>\nint main(void) {\n$body}\n", "-w -o $side");
    return {run("./$side") =~ /^(\w+) (.*)$/mg};
}

sub compare_macros {
    my ($options) = @_;
    my @names = macro_names('stock', $options);
    my %text = map { $_ => expansions($_, $options, @names) } keys %include;
    my @respelled = grep {
        my ($stock, $ours) = ($text{stock}{$_}, $text{ours}{$_} // '');
        $stock ne $ours && "$stock $ours" !~ /["{]|_g\b|H5open|H5check|_init\b| $/ && $stock =~ /^[-(\d]/
    } @names;
    if (@respelled) {
        %{$text{$_}} = (%{$text{$_}}, %{values_of($_, @respelled)}) for keys %include;
    }
    for my $side (values %text) {
        for (values %$side) {
            s/""//g;
            s/[()]//g;
        }
    }
    compare("macro ($options)", $text{stock}, $text{ours});
}

# Each enumerator's value, each named type's size, and each member's offset, size and kind.
sub layouts {
    my ($side) = @_;
    compile($side, "int anchor;\n", "-gdwarf-4 -fno-eliminate-unused-debug-types -c -o $side.o");
    my (%entries, @path);
    for (split /\n/, run("readelf --debug-dump=info $side.o")) {
        if (/^ <(\d+)><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)/) {
            $path[$1] = $entries{hex $2} = {tag => $3, children => []};
            push @{$path[$1 - 1]{children}}, $path[$1] if $1;
            $#path = $1;
        } elsif (/DW_AT_(\w+)\s*: (?:\(.*?\): )?(.*)/) {
            $path[-1]{$1} = $2;
        }
    }
    my $describe;
    $describe = sub {
        my ($entry, $is_behind_pointer) = @_;
        my $target = sub {
            my ($user, $hides) = @_;
            return $user->{type} && $user->{type} =~ /<(\w+)>/ ? $describe->($entries{hex $1}, $hides) : 'void';
        };
        my ($tag, @children) = ($entry->{tag}, @{$entry->{children}});
        return $entry->{name} =~ s/long long/long/r if $tag eq 'base_type';
        return "enum$entry->{byte_size}" if $tag eq 'enumeration_type';
        return $target->($entry, 1) . '*' if $tag eq 'pointer_type';
        return $target->($entry, $is_behind_pointer) . join '', map { '[' . ($_->{upper_bound} // $_->{count} // '') . ']' } @children
          if $tag eq 'array_type';
        return $target->($entry, 1) . '(' . join(',', map { $target->($_, 1) } @children) . ')' if $tag eq 'subroutine_type';
        return $target->($entry, $is_behind_pointer) . ($tag eq 'const_type' ? ' const' : '') if $tag !~ /^(structure|union)_type/;
        return $tag if $is_behind_pointer;
        my @members = map { ($_->{name} // '') . '@' . ($_->{data_member_location} // 0) . ':' . $target->($_, 0) } @children;
        return '{' . join('; ', @members) . '}' . ($entry->{byte_size} // '');
    };
    my %facts;
    for my $entry (grep { ($_->{name} // '') =~ /^(?:H5|h[a-z_]+_t$)/ } values %entries) {
        $facts{$entry->{name}} = $entry->{const_value} =~ s/^0x(\w+)/hex $1/er if $entry->{tag} eq 'enumerator';
        $facts{$entry->{name}} = $describe->($entry, 0) if $entry->{tag} eq 'typedef';
    }
    return \%facts;
}

# Stock's declarations are repeated after our headers, where the compiler refuses any that is new or differs.
sub compare_declarations {
    my $text = compile('stock', '', '-E -P');
    $text =~ s/__attribute__\s*\(\(visibility\s*\("default"\)\)\)//g;
    my @declarations = grep { !/\btypedef\b/ } $text =~ /(?<=[;}])\s*([\w\s*]+\bH5\w+\s*(?:\([^;{}]*\))?;)/g;
    @declarations = grep { /^\s*extern\b|\(/ } @declarations;
    my @names = map { /\b(H5\w+)\s*[(;]/ } @declarations;
    $nfacts += @names;
    my $uses = join '', map { "#undef $_\ntypedef __typeof__($_) has_$_;\n" } @names;
    compile('ours', $uses . join("\n", @declarations), '-fsyntax-only');
}

# What clients ask H5pubconf.h, apart from the libraries that a build may do without.
sub compare_configuration {
    my @names = map { "H5_$_" } qw(VERSION PACKAGE_VERSION HAVE_PARALLEL HAVE_PARALLEL_FILTERED_WRITES HAVE_THREADSAFE
      HAVE_FILTER_DEFLATE HAVE_ZLIB_H HAVE_DIRECT INCLUDE_HL USE_114_API_DEFAULT USE_FILE_LOCKING),
      map { "SIZEOF_$_" } qw(BOOL INT LONG LONG_LONG LONG_DOUBLE SIZE_T SSIZE_T OFF_T);
    compare('configuration', map { expansions($_, '', @names) } qw(stock ours));
}

compare_configuration();
compare_macros($_) for '', map { "-D$_" } qw(H5_NO_DEPRECATED_SYMBOLS H5_USE_16_API H5_USE_18_API H5_USE_110_API
  H5_USE_112_API H5_USE_114_API);
compare('type or enumerator', layouts('stock'), layouts('ours'));
compare_declarations();
print "$nfacts facts compared, $nfaults differ\n";
exit($nfaults || $nfacts < 8000 ? 1 : 0);
