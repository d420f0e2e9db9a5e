#!/usr/bin/env bash
# The recorder, the Drishti connector and the call trace on two ranks.
# What stands in single quotes is Perl or awk.
# shellcheck disable=SC2016
# shellcheck source=test/programs/trace_checks.sh
. "$H5LOOM_SOURCE/test/programs/trace_checks.sh"
read -ra launch <<<"$MPIEXEC -n 2 ./io_patterns"
build io_patterns

finds straggler "${launch[@]}" straggler SPEED mpi
has slow.txt 'Rank 1 comes late'
finds lost_collective "${launch[@]}" independent SPEED mpi
has slow.txt H5D_MPIO_SET_INDEPENDENT
finds lost_collective "${launch[@]}" lost_collective SPEED mpi
has slow.txt H5D_MPIO_NOT_CONTIGUOUS_OR_CHUNKED_DATASET
finds loop "${launch[@]}" loop SPEED mpi
same "$(json fixed.json 'join " ", @$j{qw(rank_count bytes_written collective_share)}')" "2 2400000 1"
h5trace export fixed >events.csv
same "$(grep -c '^[01],api,H5Dwrite_multi,pattern.h5,/field[0-9]*,,4000,.*,H5D_MPIO_CONTIGUOUS_COLLECTIVE,,' events.csv)" 600
# Requests may also cover the gaps between datasets, but no byte of the file twice.
awk -F, -v size="$(wc -c <pattern.h5)" '$2 == "driver" && $3 == "write" && $17 == "raw" { sum += $7 }
    END { exit sum < 2400000 || sum > size }' events.csv

# A second run in the same directory stays apart.
H5LOOM_TRACE=fixed "${launch[@]}" independent fixed mpi
h5trace summary --json fixed >second.json
same "$(json second.json 'join " ", @$j{qw(run_count bytes_written)}')" "2 800000"

# Ranks on machines whose clocks differ by minutes still leave their collective call together.
rank_1=$(perl -e 'for (@ARGV) { open my $f, "<", $_; read $f, my $h, 40; print if unpack "x36 V", $h }' slow/*)
perl -e 'open my $f, "+<", shift; seek $f, 48, 0; print $f "far away"; seek $f, 77, 0; read $f, my $byte, 1;
         seek $f, 77, 0; print $f $byte ^ "\1"' "$rank_1"
h5trace export slow | awk -F, '$3 == "H5Fclose" { end[$1] = $8 + $9 } END { exit (end[0] - end[1]) ^ 2 > 1 }'

export HDF5_VOL_CONNECTOR="drishti under_vol=0;under_info={}"
! H5LOOM_TRACE=aborted HDF5_DEBUG=ttop "${launch[@]}" abort_job slow mpi 2>calls.txt || fail "the job did not abort"
h5trace summary aborted >aborted.txt
has aborted.txt 'rank 0: in H5Dwrite of /field in pattern.h5'
has aborted.txt 'rank 1: outside HDF5, after H5Dwrite'
for rank in 0 1; do
    same "$(cut -d';' -f1-3 "io_patterns.$rank.drishti")" "HDF5;$rank;write"
    has calls.txt "^\[$rank\] H5Pset_dxpl_mpio\(.*xfer_mode=H5FD_MPIO_COLLECTIVE\) = SUCCEED;$"
done
has calls.txt '^\[0\] H5Dwrite\(.*\) = <delayed>$'
lacks calls.txt '.\[[01]\] H5'
