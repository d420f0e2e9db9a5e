#include "h5trace/analysis.h"

enum {
    NREMEMBERED_READS = 1 << 18,
    MIN_COLLECTIVE_LOOP = 8,
    MIN_INDEPENDENT_LOOP = 32,
    MIN_CUT_NCHUNKS = 4,
    MIN_CUT_FACTOR = 4,
    MIN_OPENING_WAIT = 1000000000
};

struct scan {
    struct visitor visitor;
    struct analysis *analysis;
    /* Signs wait here, by depth, until their call ends and says which datasets it was about. */
    struct amount pending[TRACE_MAX_DEPTH][SIGN_COUNT];
    uint64_t previous_end; /* of the stream's last request for raw data */
    struct {
        uint64_t number;
        bool writes, is_collective;
        struct loops found;
    } loop;
    /* A newer read displaces an older one, so very many different reads hide some repeats. */
    struct remembered_read {
        uint64_t key, nbytes;
    } reads[NREMEMBERED_READS];
};

static struct tally *
tally_of(struct tallies *tallies, uint32_t file, uint32_t name)
{
    uint32_t *number = index_at(&tallies->index, (uint64_t)file << 32 | name);
    if (!*number) {
        LIST_PUSH(&tallies->list, (struct tally){.file = file, .name = name});
        *number = (uint32_t)tallies->list.count;
    }
    return &tallies->list.items[*number - 1];
}

struct share {
    uint64_t time, nread, nwritten, ncollective;
};

static struct tally *
tally_add(struct tally *tally, uint32_t rank, struct share share)
{
    tally->rank_time = (tally->rank == rank ? tally->rank_time : 0) + share.time;
    tally->nranks += !tally->nranks || tally->rank != rank;
    tally->rank = rank;
    tally->time = MAX(tally->time, tally->rank_time);
    tally->ncalls++;
    tally->nread += share.nread;
    tally->nwritten += share.nwritten;
    tally->ncollective += share.ncollective;
    return tally;
}

static void
add_sign(struct tally *dataset, enum sign sign, struct amount amount)
{
    if (!amount.count)
        return;
    if (!dataset->dataset.signs)
        dataset->dataset.signs = tool_allocate(SIGN_COUNT, sizeof amount);
    amount_add(&dataset->dataset.signs[sign], amount);
}

static uint64_t
repeated_nbytes(struct scan *scan, const struct request *request)
{
    uint64_t key = ((uint64_t)request->file << 32 | request->place.rank) * 0x9e3779b97f4a7c15u + request->offset;
    struct remembered_read *read = &scan->reads[(key * 0xbf58476d1ce4e5b9u >> 40) % NREMEMBERED_READS];
    uint64_t nbytes = read->key == key ? MIN(read->nbytes, request->nbytes) : 0;
    if (request->flags & REQUEST_WRITE) {
        read->nbytes = read->key == key ? 0 : read->nbytes;
        return 0;
    }
    *read = (struct remembered_read){key, request->nbytes};
    return nbytes;
}

static void
see_raw_request(struct scan *scan, const struct request *request, struct amount amount)
{
    const struct call *call = request->call;
    struct amount *pending = scan->pending[call->depth];
    amount_add(&pending[SIGN_REQUESTS], amount);
    if (!(request->flags & REQUEST_WRITE))
        amount_add(&pending[SIGN_READS], amount);
    uint64_t nrepeated = repeated_nbytes(scan, request);
    if (nrepeated)
        amount_add(&pending[SIGN_READ_AGAIN], (struct amount){1, nrepeated, request->duration});
    /* MPI-IO joins the pieces of a collective request itself. */
    if (request->flags & REQUEST_COLLECTIVE)
        return;
    if (request->nbytes < SMALL_NBYTES)
        amount_add(&pending[SIGN_SMALL_REQUESTS], amount);
    else if (request->flags & REQUEST_WRITE && request->offset % FILE_BLOCK_NBYTES &&
             request->offset != scan->previous_end)
        amount_add(&pending[SIGN_MISALIGNED], amount);
    scan->previous_end = request->offset + request->nbytes;
    if (call_is_transfer(call) && !call_is_multi(call)) {
        struct dataset_signs *dataset = &tally_of(&scan->analysis->datasets, call->file, call->object)->dataset;
        if (request->offset < dataset->previous_offset && request->nbytes < LARGE_NBYTES)
            amount_add(&pending[SIGN_BACKWARD], amount);
        dataset->previous_offset = request->offset;
    }
}

static void
see_request(struct visitor *visitor, const struct request *request)
{
    struct scan *scan = (struct scan *)visitor;
    struct analysis *analysis = scan->analysis;
    if (!request->nbytes || request->flags & REQUEST_FAILED)
        return;
    const struct amount amount = {1, request->nbytes, request->duration};
    bool is_metadata = request->flags & REQUEST_METADATA;
    amount_add(&analysis->requests[is_metadata][request->flags & REQUEST_WRITE], amount);
    analysis->size_counts[is_metadata][64 - __builtin_clzll(request->nbytes)]++;
    if (request->nbytes >= LARGE_NBYTES)
        amount_add(&analysis->large_requests, amount);
    if (!is_metadata && request->call)
        see_raw_request(scan, request, amount);
}

static void
end_loop(struct scan *scan)
{
    struct loops *found = &scan->loop.found, *all = &scan->analysis->loops[scan->loop.writes];
    found->longest = found->calls.count;
    if (found->longest >= (scan->loop.is_collective ? MIN_COLLECTIVE_LOOP : MIN_INDEPENDENT_LOOP) &&
        found->calls.nbytes / found->longest < LARGE_NBYTES) {
        amount_add(&found->calls, all->calls);
        *all = found->longest > all->longest ? *found : *all;
        all->calls = found->calls;
    }
    *found = (struct loops){0};
    scan->loop.number++;
}

/* A loop is a series of transfers in one direction, each of another dataset of one file. */
static void
extend_loop(struct scan *scan, const struct call *call, const struct row *row, struct tally *dataset)
{
    struct loops *found = &scan->loop.found;
    if (dataset->dataset.loop == scan->loop.number || found->file != row->file ||
        scan->loop.writes != call_writes(call))
        end_loop(scan);
    dataset->dataset.loop = scan->loop.number;
    if (!found->calls.count)
        found->first = row->object;
    found->file = row->file;
    found->last = row->object;
    amount_add(&found->calls, (struct amount){1, row->nbytes, call->own_time});
    scan->loop.writes = call_writes(call);
    scan->loop.is_collective = row->io_mode != H5D_MPIO_NO_COLLECTIVE;
}

static bool
is_collective(const struct row *row)
{
    return row->io_mode & (H5D_MPIO_CHUNK_COLLECTIVE | H5D_MPIO_CONTIGUOUS_COLLECTIVE);
}

static bool
takes_whole_chunks(const struct row *row)
{
    return row->nchunks && row->nchunks * row->chunk_nbytes < 2 * row->nbytes;
}

static void
see_independent(struct dataset_signs *dataset, uint32_t rank, bool writes)
{
    dataset->nindependent_ranks += !dataset->nindependent_ranks || dataset->independent_rank != rank;
    dataset->independent_rank = rank;
    dataset->writes_independently |= writes;
}

static void
see_row_signs(const struct call *call, const struct row *row, struct tally *tally, struct amount amount)
{
    struct dataset_signs *dataset = &tally->dataset;
    if (row->local_cause & H5D_MPIO_SET_INDEPENDENT) {
        add_sign(tally, SIGN_INDEPENDENT, amount);
        see_independent(dataset, call->place.rank, call_writes(call));
    } else if (row->global_cause && !is_collective(row)) {
        add_sign(tally, SIGN_LOST, amount);
        dataset->causes |= row->global_cause;
    }
    /* Ranks that share unfiltered chunks in a collective call cost each other nothing. */
    uint64_t touched_nbytes = row->nchunks * row->chunk_nbytes;
    if (row->nchunks >= MIN_CUT_NCHUNKS && touched_nbytes / MIN_CUT_FACTOR >= row->nbytes &&
        (row->is_filtered || !is_collective(row))) {
        add_sign(tally, SIGN_CUT, amount);
        dataset->touched_nbytes += touched_nbytes;
    }
    if (!call_is_multi(call) && row->nbytes && row->nbytes < SMALL_NBYTES)
        add_sign(tally, SIGN_SMALL_CALLS, amount);
}

static struct share
share_of(const struct call *call, uint64_t time, uint64_t nbytes)
{
    nbytes = call->has_failed ? 0 : nbytes;
    return (struct share){time, call_writes(call) ? 0 : nbytes, call_writes(call) ? nbytes : 0, 0};
}

/* The datasets of a multi call share its time by their bytes. Returns the bytes that went collectively. */
static uint64_t
see_rows(struct scan *scan, const struct call *call)
{
    uint64_t ncollective = 0;
    for (size_t i = 0; i < call->rows.count; i++) {
        const struct row *row = &call->rows.items[i];
        double part = call->nbytes ? (double)row->nbytes / (double)call->nbytes : 1.0 / (double)call->rows.count;
        struct share share = share_of(call, (uint64_t)(MIN(part, 1) * (double)call->own_time), row->nbytes);
        ncollective += share.ncollective = is_collective(row) ? share.nread + share.nwritten : 0;
        struct tally *dataset =
            tally_add(tally_of(&scan->analysis->datasets, row->file, row->object), call->place.rank, share);
        if (call->has_failed)
            continue;
        see_row_signs(call, row, dataset, (struct amount){1, row->nbytes, share.time});
        if (!call_is_multi(call) && call->rows.count == 1)
            extend_loop(scan, call, row, dataset);
    }
    return ncollective;
}

/* The requests of a multi call are put down to its first dataset. It cannot help one small request for each. */
static void
settle_pending(struct scan *scan, const struct call *call)
{
    struct amount *pending = scan->pending[call->depth];
    if (!pending[SIGN_REQUESTS].count)
        return;
    const struct row *row = call->rows.count ? call->rows.items : NULL;
    if (row && row->is_filtered && !takes_whole_chunks(row)) {
        pending[SIGN_DECODED_AGAIN] = pending[SIGN_READ_AGAIN];
        pending[SIGN_DECODED_AGAIN].time += call->stage_times[STAGE_FILTERS];
        pending[SIGN_READ_AGAIN].count = 0;
    }
    if (call_is_multi(call) && pending[SIGN_SMALL_REQUESTS].count <= 2 * call->rows.count)
        pending[SIGN_SMALL_REQUESTS].count = pending[SIGN_MISALIGNED].count = 0;
    if (call_is_transfer(call) || call->operation == OPERATION_H5Dclose) {
        struct tally *dataset =
            tally_of(&scan->analysis->datasets, row ? row->file : call->file, row ? row->object : call->object);
        for (unsigned sign = 0; sign < SIGN_COUNT; sign++)
            add_sign(dataset, sign, pending[sign]);
    }
    memset(pending, 0, sizeof scan->pending[0]);
}

static void
see_kind(struct scan *scan, const struct call *call)
{
    struct analysis *analysis = scan->analysis;
    switch (call->operation) {
    case OPERATION_H5Fflush:
    case OPERATION_H5Dflush:
    case OPERATION_H5Gflush:
    case OPERATION_H5Oflush:
        amount_add(&analysis->flushes, (struct amount){1, 0, call->own_time});
        end_loop(scan);
        break;
    case OPERATION_H5Fclose:
    case OPERATION_H5Dread_multi:
    case OPERATION_H5Dwrite_multi:
        end_loop(scan);
        break;
    case OPERATION_H5Fcreate:
    case OPERATION_H5Fopen:
    case OPERATION_H5Gcreate:
    case OPERATION_H5Gopen:
    case OPERATION_H5Dcreate:
    case OPERATION_H5Dopen:
    case OPERATION_H5Acreate:
    case OPERATION_H5Aopen:
    case OPERATION_H5Oopen:
        analysis->openings.count++;
        break;
    default:
        break;
    }
}

static void
see_rank(struct rank_times *rank, const struct call *call)
{
    /* Opening a file together waits inside MPI, where no stage sees it. Ranks start up at uneven speeds anyway. */
    rank->waiting +=
        call->has_meeting && call->own_time >= MIN_OPENING_WAIT ? call->own_time : call->stage_times[STAGE_WAITING];
    if (call_is_transfer(call))
        rank->working += call->own_time - MIN(call->own_time, call->stage_times[STAGE_WAITING]);
    /* Of calls within calls, the innermost unfinished one comes first. */
    if (!rank->last.is_unfinished && (call->is_unfinished || call->start >= rank->last.start))
        rank->last =
            (struct last_call){true, call->is_unfinished, call->operation, call->file, call->object, call->start};
}

static void
see_call(struct visitor *visitor, const struct call *call)
{
    struct scan *scan = (struct scan *)visitor;
    struct analysis *analysis = scan->analysis;
    uint32_t rank = call->place.rank;
    struct share share = share_of(call, call->own_time, call->nbytes);
    share.ncollective = see_rows(scan, call);
    if (!call->rows.count && call_is_transfer(call) && call->object)
        tally_add(tally_of(&analysis->datasets, call->file, call->object), rank, share);
    settle_pending(scan, call);
    see_kind(scan, call);

    tally_add(tally_of(&analysis->files, call->file, 0), rank, share);
    tally_add(tally_of(&analysis->phases, 0, call->place.phase), rank, share);
    see_rank(&tally_add(tally_of(&analysis->ranks, 0, rank), rank, share)->process, call);
    analysis->ncalls++;
    analysis->nouter_calls += !call->depth;
    analysis->nfailed += call->has_failed;
    analysis->nread += share.nread;
    analysis->nwritten += share.nwritten;
    analysis->ncollective += share.ncollective;
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        analysis->part_times[stage] += call->stage_times[stage];
    analysis->part_times[PART_IO] += call->io_time;
    analysis->part_times[call_is_transfer(call) ? PART_PLANNING : PART_METADATA] += call_rest(call);
}

/* What a dataset did without a name counts under the name that it gets. */
static void
see_naming(struct visitor *visitor, const struct place *place, uint32_t file, uint32_t before, uint32_t after)
{
    struct tallies *datasets = &((struct scan *)visitor)->analysis->datasets;
    struct tally *unnamed = tally_of(datasets, file, before), past = *unnamed;
    AUTO_FREE struct amount *signs = past.dataset.signs;
    *unnamed = (struct tally){.file = file, .name = before};
    struct tally *named = tally_add(tally_of(datasets, file, after), place->rank,
                                    (struct share){past.time, past.nread, past.nwritten, past.ncollective});
    named->ncalls += past.ncalls - 1;
    for (unsigned sign = 0; signs && sign < SIGN_COUNT; sign++)
        add_sign(named, sign, signs[sign]);
    named->dataset.touched_nbytes += past.dataset.touched_nbytes;
    named->dataset.causes |= past.dataset.causes;
    if (past.dataset.nindependent_ranks)
        see_independent(&named->dataset, place->rank, past.dataset.writes_independently);
}

static void
drop_unused(struct tallies *datasets)
{
    size_t count = 0;
    for (size_t i = 0; i < datasets->list.count; i++)
        if (datasets->list.items[i].ncalls || datasets->list.items[i].dataset.signs)
            datasets->list.items[count++] = datasets->list.items[i];
    datasets->list.count = count;
}

static void
see_end(struct visitor *visitor, const struct place *place, uint64_t time)
{
    struct scan *scan = (struct scan *)visitor;
    const struct trace_header *header = &place->stream->header;
    end_loop(scan);
    scan->analysis->span = MAX(scan->analysis->span, time);
    /* A forked child often leaves by _exit, which is no fault. */
    tally_of(&scan->analysis->ranks, 0, place->rank)->process.has_ended |=
        header->state != TRACE_OPEN && header->pid == header->origin_pid;
}

static int
slowest_first(const void *first, const void *second)
{
    const struct tally *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time) - (a->time > b->time) : (a->name > b->name) - (a->name < b->name);
}

int
analysis_init(struct analysis *analysis, struct run *run)
{
    AUTO_FREE struct scan *scan = tool_allocate(1, sizeof *scan);
    analysis->run = run;
    scan->visitor =
        (struct visitor){.call = see_call, .request = see_request, .naming = see_naming, .stream_end = see_end};
    scan->analysis = analysis;
    scan->loop.number = 1;
    if (run_read(run, &scan->visitor) < 0)
        return -1;
    drop_unused(&analysis->datasets);
    for (size_t i = 0; i < analysis->ranks.list.count; i++)
        analysis->time = MAX(analysis->time, analysis->ranks.list.items[i].time);
    analysis->openings.time = analysis->part_times[PART_METADATA] + analysis->requests[true][false].time +
                              analysis->requests[true][true].time;
    struct tallies *sorted[] = {&analysis->files, &analysis->datasets, &analysis->phases};
    for (size_t i = 0; i < COUNT_OF(sorted); i++)
        if (sorted[i]->list.count)
            qsort(sorted[i]->list.items, sorted[i]->list.count, sizeof(struct tally), slowest_first);
    return 0;
}

void
analysis_release(struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->datasets.list.count; i++)
        free(analysis->datasets.list.items[i].dataset.signs);
    struct tallies *all[] = {&analysis->files, &analysis->datasets, &analysis->phases, &analysis->ranks};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        free(all[i]->list.items);
        index_release(&all[i]->index);
    }
}
