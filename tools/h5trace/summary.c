/* The summary, as a screen of text and as JSON. */
#include "h5trace/output.h"
#include "h5trace/units.h"

enum {
    NCOLUMNS = 100,
    NAME_NCOLUMNS = 36,
    MAX_NUNFINISHED_LINES = 12
};

static const char *const part_names[] = {[STAGE_CONVERSION] = "conversion",
                                         [STAGE_FILTERS] = "filters",
                                         [STAGE_WAITING] = "waiting",
                                         [PART_PLANNING] = "planning",
                                         [PART_IO] = "io",
                                         [PART_METADATA] = "metadata"};

static double
ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

/* In bytes a second. */
static uint64_t
speed(uint64_t nbytes, uint64_t time)
{
    return (uint64_t)MIN(1e9 * ratio(nbytes, time), 1e18);
}

static bool
is_unfinished(const struct tally *rank)
{
    return !rank->process.has_ended || rank->process.last.is_unfinished;
}

static bool
starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* Keeps the end of a name that is too long, since that is where paths differ. */
static void
print_name(struct text *out, const char *name)
{
    AUTO(text) plain = {0};
    text_plain(&plain, name);
    const char *start = text_string(&plain), *end = start + plain.length, *at = end;
    size_t width = 0;
    while (at > start && width < NAME_NCOLUMNS)
        width += starts_character(*--at);
    if (at > start) {
        text_add(out, "...");
        for (size_t nskipped = 0; nskipped < 3;)
            nskipped += starts_character(*++at);
    }
    text_bytes(out, at, (size_t)(end - at));
    text_spaces(out, NAME_NCOLUMNS - width);
}

/* Breaks at spaces, and indents the lines after the first as far as the lead is long. */
static void
print_wrapped(struct text *out, const char *lead, const char *string)
{
    AUTO(text) plain = {0};
    text_plain(&plain, string);
    text_add(out, lead);
    size_t indent = strlen(lead), column = indent;
    for (const char *word = text_string(&plain); *word;) {
        size_t length = 1 + strcspn(word + 1, " ");
        if (column > indent && column + length > NCOLUMNS) {
            text_char(out, '\n');
            text_spaces(out, column = indent);
            word++;
            length--;
        }
        text_bytes(out, word, length);
        word += length;
        column += length;
    }
    text_char(out, '\n');
}

enum table {
    FILES,
    DATASETS,
    PHASES,
    RANKS
};

static void
print_row(struct text *out, const struct analysis *analysis, enum table table, const struct tally *tally)
{
    const char *name = name_text(table == FILES ? tally->file : table == RANKS ? 0 : tally->name);
    AUTO_FREE char *label = table == RANKS ? tool_format("%" PRIu32, tally->name)
                            : table == DATASETS && analysis->files.list.count > 1
                                ? tool_format("%s:%s", name_text(tally->file), name)
                                : tool_copy(*name ? name : "(none)");
    uint64_t nbytes = tally->nread + tally->nwritten;
    text_add(out, "  ");
    print_name(out, label);
    text_format(out, " %9" PRIu64 " %9s %9s %9s %9s/s %6.0f%%\n", tally->ncalls, TIME_TEXT(tally->time),
                SIZE_TEXT(tally->nread), SIZE_TEXT(tally->nwritten), SIZE_TEXT(speed(nbytes, tally->time)),
                100 * ratio(tally->ncollective, nbytes));
}

static void
print_title(struct text *out, const char *noun, size_t count, size_t nshown, const char *which)
{
    AUTO_FREE char *title = count > nshown ? tool_format("%s (%s of %zu)", noun, which, count) : tool_copy(noun);
    text_format(out, "%s\n", title);
}

static void
print_table(struct text *out, const struct analysis *analysis, enum table table, const struct tallies *tallies,
            const char *noun, size_t max_nrows)
{
    if (tallies->list.count)
        print_title(out, noun, tallies->list.count, max_nrows, "slowest");
    for (size_t i = 0; i < MIN(tallies->list.count, max_nrows); i++)
        print_row(out, analysis, table, &tallies->list.items[i]);
}

static int
slowest_first(const void *a, const void *b)
{
    uint64_t first = (*(const struct tally *const *)a)->time, second = (*(const struct tally *const *)b)->time;
    return (first < second) - (first > second);
}

static void
print_ranks(struct text *out, const struct analysis *analysis)
{
    size_t count = analysis->ranks.list.count;
    if (count <= 4) {
        print_table(out, analysis, RANKS, &analysis->ranks, "Ranks", count);
        return;
    }
    AUTO_FREE const struct tally **order = tool_allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = &analysis->ranks.list.items[i];
    qsort(order, count, sizeof *order, slowest_first);
    print_title(out, "Ranks", count, 3, "slowest, median and fastest");
    for (size_t i = 0; i < 3; i++)
        print_row(out, analysis, RANKS, order[i * (count - 1) / 2]);
}

static void
print_totals(struct text *out, const struct analysis *analysis)
{
    const struct run *run = analysis->run;
    const struct amount(*requests)[2] = analysis->requests;
    uint64_t nbytes = analysis->nread + analysis->nwritten, total = 0;
    text_plain(out, name_text(run->program));
    text_format(out, " on %" PRIu32 " rank%s: %s in HDF5 of %s traced, %" PRIu64 " calls", run->nranks,
                run->nranks == 1 ? "" : "s", TIME_TEXT(analysis->time), TIME_TEXT(analysis->span), analysis->ncalls);
    text_format(out, analysis->nfailed ? " (%" PRIu64 " failed)\n" : "\n", analysis->nfailed);
    text_format(out, "Values  %s read, %s written, %s/s, %.0f%% collective\n", SIZE_TEXT(analysis->nread),
                SIZE_TEXT(analysis->nwritten), SIZE_TEXT(speed(nbytes, analysis->time)),
                100 * ratio(analysis->ncollective, nbytes));
    text_format(out, "Driver  %s of raw data in %" PRIu64 " requests, %s of metadata in %" PRIu64 "\nTime   ",
                SIZE_TEXT(requests[0][0].nbytes + requests[0][1].nbytes), requests[0][0].count + requests[0][1].count,
                SIZE_TEXT(requests[1][0].nbytes + requests[1][1].nbytes), requests[1][0].count + requests[1][1].count);
    for (unsigned part = 0; part < PART_COUNT; part++)
        total += analysis->part_times[part];
    for (unsigned part = 0; part < PART_COUNT; part++)
        text_format(out, " %s %.0f%%%s", part == PART_IO ? "I/O" : part_names[part],
                    100 * ratio(analysis->part_times[part], total), part + 1 < PART_COUNT ? "," : "\n");
}

static bool
stands_alike(const struct last_call *a, const struct last_call *b)
{
    return a->is_known == b->is_known && a->is_unfinished == b->is_unfinished && a->operation == b->operation &&
           a->file == b->file && a->object == b->object;
}

/* Ranks that stand at the same call share a line. */
static void
print_unfinished(struct text *out, const struct analysis *analysis)
{
    const struct tally *ranks = analysis->ranks.list.items;
    size_t count = analysis->ranks.list.count, nlines = 0;
    AUTO_FREE bool *is_told = tool_allocate(count, sizeof *is_told);
    for (size_t i = 0; i < count; i++) {
        if (is_told[i] || !is_unfinished(&ranks[i]))
            continue;
        if (!nlines++)
            text_add(out, "\nThe job did not finish: it has died, hangs or is still running\n");
        if (nlines > MAX_NUNFINISHED_LINES) {
            text_add(out, "  and more; --json lists every rank\n");
            break;
        }
        const struct last_call *last = &ranks[i].process.last;
        AUTO(text) line = {0};
        text_format(&line, "rank %" PRIu32, ranks[i].name);
        for (size_t k = i + 1, previous = i, range_start = line.length; k < count; k++) {
            if (!is_unfinished(&ranks[k]) || !stands_alike(last, &ranks[k].process.last))
                continue;
            bool extends = ranks[k].name == ranks[previous].name + 1 && count > MAX_NUNFINISHED_LINES;
            line.length = extends ? range_start : line.length;
            text_format(&line, extends ? "-%" PRIu32 : ", rank %" PRIu32, ranks[k].name);
            range_start = extends ? range_start : line.length;
            is_told[previous = k] = true;
        }
        if (last->is_known)
            text_format(&line, ": %s %s of %s%s%s, called at %s", last->is_unfinished ? "in" : "outside HDF5, after",
                        operation_name(last->operation), name_text(last->object), last->object ? " in " : "",
                        name_text(last->file), TIME_TEXT(last->start));
        else
            text_add(&line, ": before any call");
        print_wrapped(out, "  ", text_string(&line));
    }
}

void
summary_print(struct output *output, const struct analysis *analysis, const struct findings *findings)
{
    struct text *out = &output->text;
    const struct run *run = analysis->run;
    print_totals(out, analysis);
    for (size_t i = 0; i < run->notes.count; i++)
        print_wrapped(out, "Note    ", run->notes.items[i]);
    if (run->nnotes_dropped)
        text_format(out, "Note    There are %zu more notes like these.\n", run->nnotes_dropped);
    text_format(out, "\n%*s %9s %9s %9s %9s %11s %7s\n", NAME_NCOLUMNS + 2, "", "calls", "time", "read", "written",
                "bandwidth", "coll.");
    print_table(out, analysis, FILES, &analysis->files, "Files", 3);
    print_table(out, analysis, DATASETS, &analysis->datasets, "Datasets", 5);
    if (analysis->phases.list.count > 1 || (analysis->phases.list.count && analysis->phases.list.items[0].name))
        print_table(out, analysis, PHASES, &analysis->phases, "Phases", 4);
    print_ranks(out, analysis);
    print_unfinished(out, analysis);
    text_add(out, findings->list.count ? "\nFindings, by time lost\n" : "\nNo findings.\n");
    for (size_t i = 0; i < findings->list.count; i++) {
        const struct finding *finding = &findings->list.items[i];
        text_format(out, "%2zu. %s (about %s)\n", i + 1, finding->title, TIME_TEXT(finding->lost_time));
        print_wrapped(out, "    ", finding->evidence);
        print_wrapped(out, "    Change: ", finding->change);
    }
}

/* Starts a member, after a comma unless it is the first of its object. */
static struct text *
key(struct text *out, const char *name)
{
    text_format(out, "%s\"%s\":", out->bytes[out->length - 1] == '{' ? "" : ",", name);
    return out;
}

static void
open_element(struct text *out)
{
    text_add(out, out->bytes[out->length - 1] == '[' ? "\n{" : ",\n{");
}

static void
json_amounts(struct text *out, uint64_t ncalls, uint64_t time, uint64_t nread, uint64_t nwritten, uint64_t ncollective)
{
    text_unsigned(key(out, "calls"), ncalls);
    text_fixed(key(out, "seconds"), time, 9);
    text_unsigned(key(out, "bytes_read"), nread);
    text_unsigned(key(out, "bytes_written"), nwritten);
    text_unsigned(key(out, "bytes_per_second"), speed(nread + nwritten, time));
    text_real(key(out, "collective_share"), ratio(ncollective, nread + nwritten));
}

static void
json_table(struct output *output, const char *name, enum table table, const struct tallies *tallies, size_t max_nrows)
{
    struct text *out = &output->text;
    text_char(key(out, name), '[');
    for (size_t i = 0; i < MIN(tallies->list.count, max_nrows); i++) {
        const struct tally *tally = &tallies->list.items[i];
        open_element(out);
        if (table == FILES || table == DATASETS)
            text_json(key(out, "file"), name_text(tally->file));
        if (table == DATASETS || table == PHASES)
            text_json(key(out, "name"), name_text(tally->name));
        if (table == RANKS) {
            text_unsigned(key(out, "rank"), tally->name);
            text_fixed(key(out, "seconds_waiting"), tally->process.waiting, 9);
        }
        json_amounts(out, tally->ncalls, tally->time, tally->nread, tally->nwritten, tally->ncollective);
        /* The last character stays, to tell what comes next whether it needs a comma. */
        output_relieve(output);
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void
json_requests(struct text *out, const struct analysis *analysis)
{
    static const char *const names[2][2] = {{"raw_reads", "raw_writes"}, {"metadata_reads", "metadata_writes"}};
    text_char(key(out, "requests"), '{');
    for (int i = 0; i < 4; i++) {
        const struct amount *amount = &analysis->requests[i / 2][i % 2];
        text_char(key(out, names[i / 2][i % 2]), '{');
        text_unsigned(key(out, "count"), amount->count);
        text_unsigned(key(out, "bytes"), amount->nbytes);
        text_fixed(key(out, "seconds"), amount->time, 9);
        text_char(out, '}');
    }
    text_char(out, '}');
}

static void
json_unfinished(struct text *out, const struct analysis *analysis)
{
    text_char(key(out, "unfinished"), '[');
    for (size_t i = 0; i < analysis->ranks.list.count; i++) {
        const struct tally *rank = &analysis->ranks.list.items[i];
        const struct last_call *last = &rank->process.last;
        if (!is_unfinished(rank))
            continue;
        open_element(out);
        text_unsigned(key(out, "rank"), rank->name);
        text_add(key(out, "inside"), last->is_unfinished ? "true" : "false");
        text_json(key(out, "operation"), last->is_known ? operation_name(last->operation) : "");
        text_json(key(out, "file"), name_text(last->file));
        text_json(key(out, "object"), name_text(last->object));
        text_fixed(key(out, "start"), last->start, 9);
        text_char(out, '}');
    }
    text_char(out, ']');
}

void
summary_json(struct output *output, const struct analysis *analysis, const struct findings *findings, size_t max_nrows)
{
    struct text *out = &output->text;
    const struct run *run = analysis->run;
    text_char(out, '{');
    text_unsigned(key(out, "version"), 1);
    text_json(key(out, "program"), name_text(run->program));
    text_unsigned(key(out, "run"), run->number);
    text_unsigned(key(out, "run_count"), run->count);
    text_unsigned(key(out, "rank_count"), run->nranks);
    text_unsigned(key(out, "dataset_count"), analysis->datasets.list.count);
    text_fixed(key(out, "seconds_traced"), analysis->span, 9);
    text_unsigned(key(out, "failed_calls"), analysis->nfailed);
    json_amounts(out, analysis->ncalls, analysis->time, analysis->nread, analysis->nwritten, analysis->ncollective);
    text_char(key(out, "seconds_by_part"), '{');
    for (unsigned part = 0; part < PART_COUNT; part++)
        text_fixed(key(out, part_names[part]), analysis->part_times[part] / run->nranks_present, 9);
    text_char(out, '}');
    json_requests(out, analysis);
    json_table(output, "files", FILES, &analysis->files, max_nrows);
    json_table(output, "datasets", DATASETS, &analysis->datasets, max_nrows);
    json_table(output, "phases", PHASES, &analysis->phases, max_nrows);
    json_table(output, "ranks", RANKS, &analysis->ranks, SIZE_MAX);
    json_unfinished(out, analysis);
    text_char(key(out, "notes"), '[');
    for (size_t i = 0; i < run->notes.count; i++) {
        text_add(out, i ? "," : "");
        text_json(out, run->notes.items[i]);
    }
    text_char(out, ']');
    text_char(key(out, "findings"), '[');
    for (size_t i = 0; i < findings->list.count; i++) {
        const struct finding *finding = &findings->list.items[i];
        open_element(out);
        text_json(key(out, "kind"), finding->kind);
        text_json(key(out, "title"), finding->title);
        text_fixed(key(out, "seconds_lost"), finding->lost_time, 9);
        text_json(key(out, "evidence"), finding->evidence);
        text_json(key(out, "change"), finding->change);
        text_char(out, '}');
    }
    text_add(out, "]}\n");
}
