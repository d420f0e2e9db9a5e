/* But for stragglers, patterns are told by counts and sizes, so that a busy machine does not change the verdict. */
#include "h5trace/findings.h"

#include "h5trace/units.h"

#define SECOND ((uint64_t)1000000000)

enum {
    MIN_NREQUESTS = 256,
    MIN_NJUMPS = 128,
    MIN_NREPEATS = 8,
    MIN_NINDEPENDENT_READS = 64,
    MIN_NOPENINGS = 1000,
    MIN_NBYTES_AN_OPENING = 512,
    MIN_NFLUSHES = 32
};

/* The datasets that show one sign. */
struct offenders {
    struct amount sum;
    size_t count;
    const struct tally *worst;
    uint64_t touched_nbytes;
    unsigned causes;
};

static const struct amount *
signs_of(const struct tally *dataset)
{
    return dataset->dataset.signs;
}

/* What each of many ranks does once is no pattern. */
static uint64_t
count_a_rank(const struct tally *dataset, struct amount sign)
{
    return sign.count / MAX(dataset->nranks, 1);
}

static bool
is_small(const struct tally *dataset, struct amount sign)
{
    return count_a_rank(dataset, sign) >= MIN_NREQUESTS && 2 * sign.count >= signs_of(dataset)[SIGN_REQUESTS].count;
}

static bool
has_small_calls(const struct tally *dataset, struct amount sign)
{
    return count_a_rank(dataset, sign) >= MIN_NREQUESTS && 2 * sign.count >= dataset->ncalls;
}

static bool
is_scattered(const struct tally *dataset, struct amount sign)
{
    return count_a_rank(dataset, sign) >= MIN_NJUMPS && 4 * sign.count >= signs_of(dataset)[SIGN_REQUESTS].count;
}

static bool
is_misaligned(const struct tally *dataset, struct amount sign)
{
    return sign.count >= MIN_NJUMPS && 2 * sign.count >= signs_of(dataset)[SIGN_REQUESTS].count &&
           sign.nbytes / sign.count < LARGE_NBYTES;
}

static bool
is_repeated(const struct tally *dataset, struct amount sign)
{
    return (count_a_rank(dataset, sign) >= MIN_NREPEATS || sign.nbytes >= LARGE_NBYTES) &&
           2 * sign.nbytes >= signs_of(dataset)[SIGN_READS].nbytes;
}

static bool
is_cut(const struct tally *dataset, struct amount sign)
{
    return sign.count >= MIN_NREPEATS || dataset->dataset.touched_nbytes >= 16 * LARGE_NBYTES;
}

static bool
is_lost(const struct tally *dataset __attribute__((unused)), struct amount sign)
{
    return sign.nbytes > 0;
}

static bool
is_needlessly_independent(const struct tally *dataset, struct amount sign)
{
    return dataset->dataset.nindependent_ranks > 1 && sign.nbytes / sign.count < 16 * LARGE_NBYTES &&
           (dataset->dataset.writes_independently || sign.count >= MIN_NINDEPENDENT_READS);
}

static bool
find_offenders(const struct analysis *analysis, enum sign sign, bool (*offends)(const struct tally *, struct amount),
               struct offenders *out)
{
    *out = (struct offenders){0};
    for (size_t i = 0; i < analysis->datasets.list.count; i++) {
        const struct tally *dataset = &analysis->datasets.list.items[i];
        const struct amount *signs = signs_of(dataset);
        if (!signs || !signs[sign].count || !offends(dataset, signs[sign]))
            continue;
        amount_add(&out->sum, signs[sign]);
        out->count++;
        out->touched_nbytes += dataset->dataset.touched_nbytes;
        out->causes |= dataset->dataset.causes;
        if (!out->worst || signs[sign].time > signs_of(out->worst)[sign].time)
            out->worst = dataset;
    }
    return out->count;
}

/* The time beyond what the bytes would take at the speed of the run's large requests, or else at 2 GB/s. */
static uint64_t
excess_time(const struct analysis *analysis, struct amount amount)
{
    const struct amount *large = &analysis->large_requests;
    double needed = (double)amount.nbytes * (large->nbytes ? (double)large->time / (double)large->nbytes : 0.5);
    return amount.time - (uint64_t)MIN(needed, 0.9 * (double)amount.time);
}

struct judge {
    const struct analysis *analysis;
    struct findings *findings;
    struct offenders found;
    bool wants_all;
};

/* Takes the evidence over. The time is that of all ranks together. */
static void
add(struct judge *judge, const char *kind, const char *title, uint64_t time, char *evidence, const char *change)
{
    const struct analysis *analysis = judge->analysis;
    uint64_t lost_time = time / analysis->run->nranks_present;
    /* In a long run, what costs under a hundredth of it is not worth a change. */
    if (!judge->wants_all && analysis->time > 2 * SECOND && lost_time < (analysis->time - 2 * SECOND) / 100)
        free(evidence);
    else
        LIST_PUSH(&judge->findings->list, (struct finding){kind, title, change, evidence, lost_time});
}

/* The same, with the offending datasets named after the evidence. */
static void
add_for_datasets(struct judge *judge, const char *kind, const char *title, uint64_t time, char *evidence,
                 const char *change)
{
    const struct offenders *found = &judge->found;
    AUTO(text) whole = {0};
    text_format(&whole, "%s: %s in %s", evidence,
                found->worst->name ? name_text(found->worst->name) : "a dataset without a name",
                name_text(found->worst->file));
    if (found->count > 1)
        text_format(&whole, " and %zu more dataset%s", found->count - 1, found->count > 2 ? "s" : "");
    free(evidence);
    add(judge, kind, title, time, tool_format("%s.", text_string(&whole)), change);
}

static void
judge_loops(struct judge *judge)
{
    for (int writes = 0; writes < 2; writes++) {
        const struct loops *loops = &judge->analysis->loops[writes];
        if (!loops->calls.count)
            continue;
        add(judge, "loop",
            writes ? "A loop of H5Dwrite could be one multi call" : "A loop of H5Dread could be one multi call",
            excess_time(judge->analysis, loops->calls),
            tool_format("%" PRIu64 " calls of %s on average, each for another dataset; up to %" PRIu64
                        " in a row, from %s to %s in %s.",
                        loops->calls.count, SIZE_TEXT(loops->calls.nbytes / loops->calls.count), loops->longest,
                        name_text(loops->first), name_text(loops->last), name_text(loops->file)),
            writes ? "Pass all the datasets to one H5Dwrite_multi." : "Pass all the datasets to one H5Dread_multi.");
    }
}

static const char *
remedy_for(unsigned causes)
{
    if (causes & H5D_MPIO_SET_INDEPENDENT)
        return "Give every rank a transfer list with H5FD_MPIO_COLLECTIVE.";
    if (causes & H5D_MPIO_MPI_OPT_TYPES_ENV_VAR_DISABLED)
        return "Unset HDF5_MPI_OPT_TYPES.";
    if (causes & H5D_MPIO_NOT_CONTIGUOUS_OR_CHUNKED_DATASET)
        return "Store these datasets contiguous or chunked in the file, not compact, external or virtual.";
    if (causes & (H5D_MPIO_DATATYPE_CONVERSION | H5D_MPIO_DATA_TRANSFORMS))
        return "Give the values in the dataset's own type and without a transform, or leave selection I/O on.";
    return "Remove the cause, or move these datasets to a call of their own.";
}

static void
judge_collectives(struct judge *judge)
{
    struct offenders *found = &judge->found;
    if (find_offenders(judge->analysis, SIGN_LOST, is_lost, found)) {
        AUTO(text) causes = {0};
        text_causes(&causes, found->causes);
        add_for_datasets(judge, "lost_collective", "A collective request ran independently",
                         excess_time(judge->analysis, found->sum),
                         tool_format("%" PRIu64 " transfers (%s) lost their collective to %s", found->sum.count,
                                     SIZE_TEXT(found->sum.nbytes), text_string(&causes)),
                         remedy_for(found->causes));
    }
    if (find_offenders(judge->analysis, SIGN_INDEPENDENT, is_needlessly_independent, found))
        add_for_datasets(
            judge, "lost_collective", "Ranks share datasets, but transfer independently",
            excess_time(judge->analysis, found->sum),
            tool_format("%" PRIu64
                        " transfers of %s on average were not collective, for the cause H5D_MPIO_SET_INDEPENDENT",
                        found->sum.count, SIZE_TEXT(found->sum.nbytes / found->sum.count)),
            "Ask for collective I/O with H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE).");
}

static void
judge_requests(struct judge *judge)
{
    const struct analysis *analysis = judge->analysis;
    struct offenders *found = &judge->found;
    const struct amount *sum = &found->sum;
    bool are_calls = find_offenders(analysis, SIGN_SMALL_CALLS, has_small_calls, found);
    if (are_calls || find_offenders(analysis, SIGN_SMALL_REQUESTS, is_small, found))
        add_for_datasets(judge, "small_requests", "Many small requests", excess_time(analysis, *sum),
                         tool_format("%" PRIu64 " %s of %s on average", sum->count,
                                     are_calls ? "calls" : "driver requests", SIZE_TEXT(sum->nbytes / sum->count)),
                         are_calls ? "Gather the values in memory, and transfer a megabyte or more at a time."
                                   : "Select long runs of the last dimension, or use larger chunks.");
    if (find_offenders(analysis, SIGN_BACKWARD, is_scattered, found))
        add_for_datasets(judge, "random_requests", "Requests in random order", excess_time(analysis, *sum),
                         tool_format("%" PRIu64 " requests of %s on average went back in the file", sum->count,
                                     SIZE_TEXT(sum->nbytes / sum->count)),
                         "Visit the pieces in ascending order, or select them all for one call.");
    if (find_offenders(analysis, SIGN_MISALIGNED, is_misaligned, found))
        add_for_datasets(
            judge, "misaligned_requests", "Misaligned writes",
            (uint64_t)((double)sum->time * 2 * FILE_BLOCK_NBYTES * (double)sum->count / (double)sum->nbytes),
            tool_format("%" PRIu64 " separate writes of %s on average start inside a 4096-byte block", sum->count,
                        SIZE_TEXT(sum->nbytes / sum->count)),
            "Call H5Pset_alignment with the file system's block or stripe size, and write whole multiples of it.");
    if (find_offenders(analysis, SIGN_READ_AGAIN, is_repeated, found))
        add_for_datasets(judge, "read_again", "The same bytes are read again", sum->time,
                         tool_format("%" PRIu64 " requests read %s that their rank had read before", sum->count,
                                     SIZE_TEXT(sum->nbytes)),
                         "Read the values once, and keep them in memory.");
}

static void
judge_chunks(struct judge *judge)
{
    struct offenders *found = &judge->found;
    const struct amount *sum = &found->sum;
    if (find_offenders(judge->analysis, SIGN_CUT, is_cut, found))
        add_for_datasets(judge, "chunks_cut", "Selections cut across chunks",
                         (uint64_t)((double)sum->time *
                                    (1 - (double)sum->nbytes / (double)MAX(found->touched_nbytes, sum->nbytes + 1))),
                         tool_format("%" PRIu64 " transfers touched %s of chunks to move %s", sum->count,
                                     SIZE_TEXT(found->touched_nbytes), SIZE_TEXT(sum->nbytes)),
                         "Give H5Pset_chunk the shape of the selections, or select whole chunks.");
    if (find_offenders(judge->analysis, SIGN_DECODED_AGAIN, is_repeated, found))
        add_for_datasets(judge, "decompressed_again", "Chunks are decompressed repeatedly", sum->time,
                         tool_format("%" PRIu64 " requests fetched %s of compressed chunks again", sum->count,
                                     SIZE_TEXT(sum->nbytes)),
                         "Keep the dataset open with a cache that holds these chunks (H5Pset_chunk_cache), or finish "
                         "one chunk before the next.");
}

static int
ascending(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The rank that the others wait for is the one that waits least. */
static void
judge_ranks(struct judge *judge)
{
    const struct analysis *analysis = judge->analysis;
    size_t count = analysis->ranks.list.count;
    if (count < 2)
        return;
    AUTO_FREE uint64_t *waiting = tool_allocate(count, sizeof *waiting);
    AUTO_FREE uint64_t *working = tool_allocate(count, sizeof *working);
    const struct tally *ranks = analysis->ranks.list.items, *late = ranks, *busy = ranks;
    for (size_t i = 0; i < count; i++) {
        waiting[i] = ranks[i].process.waiting;
        working[i] = ranks[i].process.working;
        late = waiting[i] < late->process.waiting ? &ranks[i] : late;
        busy = working[i] > busy->process.working ? &ranks[i] : busy;
    }
    qsort(waiting, count, sizeof *waiting, ascending);
    qsort(working, count, sizeof *working, ascending);
    uint64_t least = MAX(SECOND / 5, analysis->span / 4), usual_wait = waiting[count / 2],
             usual_work = working[(count - 1) / 2];
    uint64_t nbytes = analysis->nread + analysis->nwritten, busy_nbytes = busy->nread + busy->nwritten;
    if (busy->process.working >= 2 * usual_work + least)
        add(judge, "straggler", "A straggling rank", (busy->process.working - usual_work) * count,
            tool_format("Rank %" PRIu32 " worked %s in transfers, the median rank %s; it moved %s, the others %s each.",
                        busy->name, TIME_TEXT(busy->process.working), TIME_TEXT(usual_work), SIZE_TEXT(busy_nbytes),
                        SIZE_TEXT((nbytes - busy_nbytes) / (count - 1))),
            "Spread the data evenly over the ranks; if it is even, look at that rank's node.");
    else if (usual_wait >= late->process.waiting + least)
        add(judge, "straggler", "A straggling rank", (usual_wait - late->process.waiting) * count,
            tool_format("Rank %" PRIu32
                        " comes late to collective calls: the median rank waited %s in them, and it only %s.",
                        late->name, TIME_TEXT(usual_wait), TIME_TEXT(late->process.waiting)),
            "Balance the work that comes before these calls; the time is lost outside HDF5.");
}

static void
judge_metadata(struct judge *judge)
{
    const struct analysis *analysis = judge->analysis;
    uint64_t nranks = analysis->run->nranks_present, nopenings = analysis->openings.count / nranks,
             nflushes = analysis->flushes.count / nranks;
    uint64_t nbytes = analysis->nread + analysis->nwritten;
    if (nopenings >= MIN_NOPENINGS && nbytes / nopenings < MIN_NBYTES_AN_OPENING)
        add(judge, "metadata", "Too much metadata", analysis->openings.time,
            tool_format(
                "Each rank created or opened %" PRIu64
                " files, objects and attributes, for %s of values each; %s of metadata went through the driver.",
                nopenings, SIZE_TEXT(nbytes / nopenings),
                SIZE_TEXT(analysis->requests[true][false].nbytes + analysis->requests[true][true].nbytes)),
            "Keep objects open, and store many small values as rows of one dataset.");
    if (nflushes >= MIN_NFLUSHES && analysis->span / nflushes < SECOND &&
        analysis->nwritten / nflushes < 4 * LARGE_NBYTES)
        add(judge, "flushing", "Too much flushing", analysis->flushes.time,
            tool_format("Each rank flushed %" PRIu64 " times, every %s and after %s on average.", nflushes,
                        TIME_TEXT(analysis->span / nflushes), SIZE_TEXT(analysis->nwritten / nflushes)),
            "Call H5Fflush only where the job must be able to restart.");
}

static int
costliest_first(const void *a, const void *b)
{
    return ascending(&((const struct finding *)b)->lost_time, &((const struct finding *)a)->lost_time);
}

void
findings_init(struct findings *findings, const struct analysis *analysis, bool wants_all)
{
    struct judge judge = {.analysis = analysis, .findings = findings, .wants_all = wants_all};
    judge_loops(&judge);
    judge_collectives(&judge);
    judge_requests(&judge);
    judge_chunks(&judge);
    judge_ranks(&judge);
    judge_metadata(&judge);
    if (findings->list.count)
        qsort(findings->list.items, findings->list.count, sizeof *findings->list.items, costliest_first);
}

void
findings_release(struct findings *findings)
{
    for (size_t i = 0; i < findings->list.count; i++)
        free(findings->list.items[i].evidence);
    free(findings->list.items);
}
