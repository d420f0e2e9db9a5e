#include "transfer/chunk_scheme.h"

#include "base/sort.h"
#include "transfer/filtered.h"

struct survey {
    struct chunk_scheme *scheme;
    struct storage *storage;
};

static int
note_chunk(void *data, struct tile *tile)
{
    const struct survey *survey = data;
    struct chunk_record record;
    if (!tile->is_first_list)
        return 0;
    TRY(chunk_index_lookup(survey->storage->index, tile->place, &record));
    return record.addr == HADDR_UNDEF ? 0 : VECTOR_PUSH(&survey->scheme->touched, record.addr);
}

static int
compare_addresses(const void *a, const void *b)
{
    return COMPARE(*(const haddr_t *)a, *(const haddr_t *)b);
}

static int
list_touched(struct chunk_scheme *scheme, const struct job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (jobs[i].storage->layout.class == H5D_CHUNKED && !job_is_filtered(&jobs[i]))
            TRY(job_plan(&jobs[i], note_chunk, &(struct survey){scheme, jobs[i].storage}));
    if (!scheme->touched.count)
        return 0;
    haddr_t *touched = scheme->touched.items;
    qsort(touched, scheme->touched.count, sizeof *touched, compare_addresses);
    size_t ndistinct = 1;
    for (size_t i = 1; i < scheme->touched.count; i++)
        if (touched[i] != touched[ndistinct - 1])
            touched[ndistinct++] = touched[i];
    scheme->touched.count = ndistinct;
    return buffer_resize(&scheme->is_collective, ndistinct);
}

struct census {
    int nranks;
    struct buffer *outgoing, incoming;
    uint64_t *sizes;
};

static void
census_release(struct census *census)
{
    for (int rank = 0; census->outgoing && rank < census->nranks; rank++)
        buffer_release(&census->outgoing[rank]);
    free(census->outgoing);
    buffer_release(&census->incoming);
    free(census->sizes);
}

static size_t
counting_rank(const struct census *census, haddr_t addr)
{
    return (size_t)((addr * 0x9e3779b97f4a7c15u) >> 32) % (size_t)census->nranks;
}

static int
ask(struct census *census, const struct chunk_scheme *scheme)
{
    TRY_POINTER(census->outgoing = memory_zeroed((size_t)census->nranks, sizeof *census->outgoing));
    TRY_POINTER(census->sizes = memory_allocate((size_t)census->nranks, sizeof *census->sizes));
    VECTOR_EACH (addr, &scheme->touched)
        TRY(buffer_append(&census->outgoing[counting_rank(census, *addr)], addr, sizeof *addr));
    return 0;
}

/* A byte for each question, in the same order: whether more than so many ranks asked it. */
static int
answer(struct census *census, size_t most_independent)
{
    const size_t count = census->incoming.nbytes / sizeof(haddr_t);
    AUTO_FREE struct keyed *order = memory_allocate(count, sizeof *order);
    TRY_POINTER(order);
    for (size_t i = 0; i < count; i++)
        order[i] = (struct keyed){((const haddr_t *)census->incoming.bytes)[i], i};
    TRY(sort_keyed(order, count));
    uint8_t *answers = census->incoming.bytes;
    for (size_t first = 0, end = 0; first < count;) {
        while (end < count && order[end].key == order[first].key)
            end++;
        for (const bool is_collective = end - first > most_independent; first < end; first++)
            answers[order[first].value] = is_collective;
    }
    for (int rank = 0; rank < census->nranks; answers += census->sizes[rank++] / sizeof(haddr_t)) {
        census->outgoing[rank].nbytes = 0;
        TRY(buffer_append(&census->outgoing[rank], answers, census->sizes[rank] / sizeof(haddr_t)));
    }
    return 0;
}

static int
count_ranks(struct chunk_scheme *scheme, const struct comm *comm, unsigned percent)
{
    AUTO(census) census = {.nranks = comm->size};
    TRY(comm_agree(comm, ask(&census, scheme)));
    TRY(comm_exchange(comm, census.outgoing, &census.incoming, census.sizes));
    TRY(comm_agree(comm, answer(&census, MAX(1, (size_t)comm->size * percent / 100))));
    TRY(comm_exchange(comm, census.outgoing, &census.incoming, census.sizes));
    uint64_t start = 0;
    for (int rank = 0; rank < comm->size; rank++) {
        start += census.sizes[rank];
        census.sizes[rank] = start - census.sizes[rank];
    }
    for (size_t i = 0; i < scheme->touched.count; i++)
        scheme->is_collective.bytes[i] =
            census.incoming.bytes[census.sizes[counting_rank(&census, scheme->touched.items[i])]++];
    return 0;
}

int
chunk_scheme_choose(struct chunk_scheme *scheme, const struct job *jobs, size_t count, const struct dxpl *dxpl,
                    const struct comm *comm, bool is_forced)
{
    TRY(comm_agree(comm, list_touched(scheme, jobs, count)));
    /* Sums, so that ranks whose lists differ still choose alike. */
    uint64_t sums[] = {scheme->touched.count, dxpl->link_chunk_threshold};
    TRY(comm_reduce(comm, COMM_SUM, sums, COUNT_OF(sums)));
    scheme->is_multi_chunk = is_forced || sums[0] < sums[1];
    return scheme->is_multi_chunk ? count_ranks(scheme, comm, dxpl->multi_chunk_percent) : 0;
}

bool
chunk_scheme_is_collective(const struct chunk_scheme *scheme, haddr_t addr)
{
    const haddr_t *found = scheme->touched.count ? bsearch(&addr, scheme->touched.items, scheme->touched.count,
                                                           sizeof addr, compare_addresses)
                                                 : NULL;
    return found && scheme->is_collective.bytes[found - scheme->touched.items];
}

void
chunk_scheme_release(struct chunk_scheme *scheme)
{
    free(scheme->touched.items);
    buffer_release(&scheme->is_collective);
}
