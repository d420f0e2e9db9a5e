#!/usr/bin/env bash
# The report works in a browser: with hostile names, and with a thousand ranks and a million events.
# What stands in single quotes is Perl or awk.
# shellcheck disable=SC2016
# shellcheck source=test/programs/trace_checks.sh
. "$H5LOOM_SOURCE/test/programs/trace_checks.sh"
browser=$(command -v "${CHROMIUM:-chromium}") || { echo "Chromium is not installed" && exit 77; }
options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--user-data-dir=$PWD/profile" "--window-size=1200,1000")
((EUID)) || options+=(--no-sandbox)

# probe DIRECTORY: leaves what the page showed in seen.json.
probe() {
    h5trace report "$1" -o report.html
    lacks report.html '(src|href)="|https?:'
    { cat report.html && echo "<script>" && cat "$H5LOOM_SOURCE/test/programs/report_probe.js" && echo "</script>"; } >probed.html
    env -u LD_LIBRARY_PATH "$browser" "${options[@]}" --dump-dom "file://$PWD/probed.html" 2>browser.txt |
        perl -ne 'print $1 =~ s/%(..)/chr hex $1/ger if /<pre id="probe">([^<]*)/' >seen.json
    [[ -s seen.json ]] || fail "the page did not run: $(cat browser.txt)"
    same "$(json seen.json '$j->{foreign}')" 0
    same "$(json seen.json 'my @r = @{$j->{ranges}}; $r[0] ne $r[1] && $r[1] ne $r[2] && $r[3] eq $r[0]')" 1
}

build traced
H5LOOM_TRACE=names ./traced names
probe names
same "$(json seen.json '$j->{title}')" "I/O of traced on 1 rank"
same "$(json seen.json '"@{$j->{ascending}}[0, 1]"')" "/<!--<script>document.title='owned'< /</script><img src=x>"
same "$(json seen.json '$j->{descending}[2] eq $j->{ascending}[0]')" 1
same "$(json seen.json '"@{$j->{filtered}}"')" "/</script><img src=x>"

# One rank's trace of over a thousand events, as that of a thousand ranks.
build io_patterns
H5LOOM_TRACE=one ./io_patterns random_requests slow
multiply one 1000 many
(($(h5trace export many | wc -l) > 1000000))
probe many
(($(wc -c <report.html) < 10000000))
same "$(json seen.json '"@{$j->{findings}}"')" "Requests in random order"
same "$(json seen.json 'scalar grep { $_ > 200 } @{$j->{ink}}')" 3
same "$(json seen.json '$j->{tip} =~ /^rank \d+: .*H5/ && $j->{ranges}[2] =~ /ranks [1-3]\d\d to [1-3]\d\d$/')" 1
