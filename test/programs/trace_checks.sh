# Sourced by the tests of tracing.
# shellcheck shell=bash
set -euo pipefail

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# build NAME: compiles test/programs/NAME.c.
build() {
    h5cc -D_GNU_SOURCE -I"$H5LOOM_SOURCE/test" "$H5LOOM_SOURCE/test/programs/$1.c" -o "$1" -lcmocka -lpthread
}

# has FILE PATTERN, lacks FILE PATTERN: for an extended regular expression.
has() { grep -aEq -e "$2" "$1" || fail "$1 lacks $2:"$'\n'"$(head -n 40 "$1")"; }
lacks() { ! grep -aE -e "$2" "$1" || fail "$1 has $2"; }
same() { [[ $1 == "$2" ]] || fail "expected '$2', found '$1'"; }

# json FILE EXPRESSION: prints a Perl expression of the parsed document, $j.
json() {
    perl -MJSON::PP -CO -0777 -e 'my $code = pop; my $j = decode_json(<>); print eval $code; die $@ if $@' "$1" "$2"
}

# multiply DIRECTORY COUNT NEW-DIRECTORY: copies one process's trace with the numbers of so many ranks.
multiply() {
    mkdir "$3"
    COUNT=$2 INTO=$3 perl -0777 -ne 'for my $rank (0 .. $ENV{COUNT} - 1) {
        substr $_, 36, 8, pack "VV", $rank, $ENV{COUNT};
        open my $out, ">", "$ENV{INTO}/$rank.h5trace" or die;
        print $out $_ }' "$1"/*
}

# finds KIND COMMAND...: the command has that finding when its word SPEED is "slow", and none when it is "fixed".
finds() {
    local kind=$1 speed
    shift
    for speed in slow fixed; do
        rm -rf "$speed"
        H5LOOM_TRACE=$speed "${@/SPEED/$speed}"
        h5trace summary --all "$speed" >"$speed.txt"
        h5trace summary --all --json "$speed" >"$speed.json"
    done
    has slow.json "\"kind\":\"$kind\""
    has slow.txt 'Change: '
    has fixed.txt '^No findings'
    lacks fixed.txt 'did not finish'
}
