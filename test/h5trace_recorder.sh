#!/usr/bin/env bash
# What is recorded is what happened, and h5trace reads it back safely whatever became of the program or the trace.
# What stands in single quotes is Perl or awk.
# shellcheck disable=SC2016
# shellcheck source=test/programs/trace_checks.sh
. "$H5LOOM_SOURCE/test/programs/trace_checks.sh"
build traced

# total DIRECTORY FIELD [OPTION]
total() {
    h5trace summary --json "$1" "${@:3}" >total.json
    json total.json "\$j->{$2}"
}

# Lines of "operation offset bytes", with those that continue each other joined.
joined() {
    awk '$1 == kind && $2 == end { end += $3; next }
         { if (kind) print kind, start, end; kind = $1; start = $2; end = $2 + $3 }
         END { print kind, start, end }'
}

H5LOOM_TRACE=basic ./traced basic >truth.txt
offset=$(awk '$1 == "offset" { print $2 }' truth.txt)
h5trace export --format=csv basic -o basic.csv
has basic.csv '^rank,layer,operation,file,object,offset,bytes,start,duration,io_mode,cause,'
same "$(awk -F, '{ print NF }' basic.csv | sort -u)" 27
same "$(awk -F, '$2 == "driver" { print $3, $6, $7 }' basic.csv | joined)" "$(grep -v ^offset truth.txt | joined)"
has basic.csv "^0,driver,write,traced.h5,/group/plain,$offset,400000,.*,output,ok,raw,"
has basic.csv "^0,driver,read,traced.h5,/group/plain,$((offset + 200000)),160000,"
has basic.csv '^0,api,H5Dread,traced.h5,/group/plain,,160000,.*,,ok,.*,block,40000,'
has basic.csv '^0,api,H5Awrite,traced.h5,/group/plain,,12,.*,output,ok,,unit,'
has basic.csv '^0,api,H5Dclose,traced.h5,/packed,'
has basic.csv '^0,api,H5Dopen,traced.h5,/absent,.*,failed,'
has basic.csv '^0,api,H5Fopen,absent.h5,.*,failed,'
awk -F, '$3 == "H5Dread" && $5 == "/packed" && $25 > 0 { found = 1 } END { exit !found }' basic.csv
# Each request lies within the call that it names.
awk -F, '$2 == "driver" { if (!($14 in first)) first[$14] = $8; last[$14] = $8 + $9 }
         $2 == "api" && $14 in first { n++; if (first[$14] < $8 || last[$14] > $8 + $9 + 1e-9) exit 1 }
         END { if (n < 4) exit 1 }' basic.csv
same "$(total basic bytes_written) $(total basic bytes_read) $(total basic failed_calls)" "404012 164012 2"
same "$(json total.json 'map { $_->{bytes_written} } grep { $_->{name} eq "output" } @{$j->{phases}}')" 404012
h5trace export --format=perfetto basic >basic.json
same "$(json basic.json 'scalar grep { $_->{ph} eq "X" } @{$j->{traceEvents}}')" "$(wc -l <basic.csv)"

# The connector, chosen by the program on top of another, and by the environment; and the export that imitates it.
expected="write;$offset write;-1 write-metadata;-1 read-metadata;-1 read;-1 read;$offset"
./traced basic stacked >/dev/null
same "$(cut -d';' -f3,7 traced.0.drishti | xargs)" "$expected"
HDF5_VOL_CONNECTOR="drishti under_vol=1;under_info={under_vol=0;under_info={}}" ./traced basic >output.txt
same "$(grep -v '^read\|^write' output.txt)" "offset $offset"
h5trace export --format=drishti basic >exported.drishti
for log in traced.0.drishti exported.drishti; do
    same "$(cut -d';' -f3,7 "$log" | xargs)" "$expected"
    awk -F';' -v now="$(date +%s)" '$1 != "HDF5" || $2 || $5 - $4 != $6 || ($4 / 1e6 - now) ^ 2 > 600 ^ 2 { exit 1 }' "$log"
done

# Names stay text, and a second run stays apart.
H5LOOM_TRACE=basic ./traced names
same "$(H5LOOM_TRACE=basic total basic bytes_written) $(total basic run_count)" "240 2"
same "$(json total.json 'map { $_->{name} } grep { $_->{bytes_written} == 120 } @{$j->{datasets}}')" \
    $'/a,"b"\nc\\ \033[2J \\xff\\xc3 \xc3\xa9'
same "$(total basic bytes_written --run=1)" 404012
h5trace summary basic >names.txt
has names.txt 'a,"b"\\nc\\ \\x1b\[2J \\xff'
h5trace export basic >names.csv 2>/dev/null
has names.csv ",\"/a,\"\"b\"\"$"
has names.csv ",'=1\+1,"
lacks names.csv $'\033'
h5trace export --format=perfetto basic >names.json 2>/dev/null
same "$(json names.json 'map { $_->{name} } grep { ($_->{cat} // "") eq "phase" } @{$j->{traceEvents}}')" "=1+1"

# Rows that resemble each other keep their own names, sizes and addresses, and a name follows a move.
H5LOOM_TRACE=multi ./traced multi >offsets.txt
h5trace export multi >multi.csv
rows="/c 40 10 /d 40 10 /e 40 10 /f 40 10 /g 80 20 /h 40 20 /i 40 20 /j 40 20 /k 40 20 /l 40 20"
same "$(awk -F, '$3 == "H5Dwrite_multi" { print $5, $7, $22 }' multi.csv | xargs)" \
    "/a 40 10 /b 40 10 $rows /a 40 10 /moved 40 10 $rows"
same "$(h5trace export --format=drishti multi | tail -n 24 | cut -d';' -f7)" "$(cat offsets.txt offsets.txt)"
same "$(awk -F, '$3 == "H5Dclose" && $8 > time { time = $8; print $4 $5 }' multi.csv | xargs)" \
    "$(echo traced.h5/{a,moved,{c..l}})"

# What several threads move together belongs to the call, once.
span="/large $(H5LOOM_THREADS=3 H5LOOM_TRACE=large ./traced large) 33554432"
same "$(h5trace export large | awk -F, '$17 == "raw" { print $3, $5, $6, $7 }' | xargs)" "write $span read $span read $span"

address=$(H5LOOM_TRACE=anonymous ./traced anonymous)
h5trace summary --json anonymous >anonymous.json
same "$(json anonymous.json 'join ",", sort map { "@$_{qw(name calls bytes_written bytes_read)}" } @{$j->{datasets}}')" \
    "(unnamed at $address) 1 40 0,/later 2 40 40"

H5LOOM_TRACE=paths ./traced paths >paths.txt
h5trace export paths | awk -F, '$3 == "H5Gcreate" { print substr($5, 1, 4095) }' | cmp - paths.txt

H5LOOM_TRACE=crowd ./traced crowd
h5trace export crowd | awk -F, '$2 == "api" && $3 ~ /^H5D/ && n++ >= 2 {
    wrong += $4 != "traced.h5" || $5 != ($3 == "H5Dread" ? "/kept" : "/" int((n - 3) / 4)) } END { exit wrong || n != 160002 }'

# What the first release wrote reads as it did then.
mkdir version1
cp "$H5LOOM_SOURCE/test/released/version1.h5trace" version1
h5trace export version1 | diff - "$H5LOOM_SOURCE/test/released/version1.csv"

./traced concurrent
same "$(total started/by/call bytes_read) $(total started/by/call run_count)" "100000000 1"
same "$(h5trace export started/by/call | awk -F, '$2 == "api" { print $12, $13 }' | sort -u | wc -l)" 5
h5trace summary restarted >restarted.txt
lacks restarted.txt 'damaged|cut off'

! H5LOOM_TRACE=killed ./traced killed || fail "the program lived"
same "$(total killed bytes_read)" 800000
h5trace summary killed >killed.txt
has killed.txt 'rank 0: in H5Literate of / in traced.h5'

# A trace that cannot be written costs one warning.
H5LOOM_TRACE=traced.h5/below ./traced names 2>warning.txt
same "$(grep -c 'warning: cannot write the trace' warning.txt) $(wc -l <warning.txt)" "1 1"
(ulimit -f 1000 && H5LOOM_TRACE=full ./traced many 2>warning.txt)
same "$(grep -c 'warning: cannot write the trace' warning.txt) $(wc -l <warning.txt)" "1 1"
h5trace summary full >full.txt
has full.txt 'cut off'

# Cut off or damaged, it is read as far as it goes.
trace=$(echo killed/*)
truncate -s 1000001 "$trace"
(($(total killed bytes_read) > 1000))
has total.json 'is cut off after'
for seed in 1 2 3 4 5 6 7 8; do
    perl -e 'srand shift; open my $f, "+<", shift; seek $f, 65536 + rand 100000 / $_, 0 and print $f chr rand 256 for 1 .. 5' \
        "$seed" "$trace"
    h5trace report killed >/dev/null
    h5trace export --format=perfetto killed >/dev/null 2>&1
done

refuses() {
    ! h5trace "${@:2}" 2>error.txt || fail "h5trace ${*:2} succeeded"
    has error.txt "$1"
}
mkdir empty
refuses 'no h5loom trace' summary empty
refuses 'not a trace' summary traced.h5
refuses 'No such file' summary absent
refuses 'no run 3' summary --run=3 basic
refuses 'no format' export --format=xml basic
refuses 'no command' sum basic
refuses 'usage' summary
refuses 'No space' report basic -o /dev/full
cp traced.h5 empty/x.h5trace
refuses 'not an h5loom trace' summary empty
printf '\7' | dd of="$trace" bs=1 seek=8 conv=notrunc status=none
refuses 'version' summary killed
