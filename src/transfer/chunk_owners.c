#include "transfer/chunk_owners.h"

/* What a rank may keep for later rounds. */
enum {
    WAITING_NBYTES = 2 * ROUND_NBYTES,
    WAITING_NOFFERS = ROUND_NOFFERS / 2
};

struct rank_load {
    uint64_t encoded_nbytes, waiting_nbytes, nwaiting;
};

static int
sort_offers(struct ownership *plan, const uint64_t *sizes)
{
    plan->noffers = plan->all_offers.nbytes / sizeof(struct offer);
    TRY_POINTER(plan->assignments = memory_zeroed(plan->noffers, sizeof *plan->assignments));
    TRY_POINTER(plan->order = memory_allocate(plan->noffers, sizeof *plan->order));
    for (size_t rank = 0, i = 0; rank < plan->nranks; rank++) {
        for (size_t end = i + sizes[rank] / sizeof(struct offer); i < end; i++) {
            plan->assignments[i].rank = (int)rank;
            plan->order[i] = (struct keyed){offer_at(plan, i)->number, i};
        }
    }
    TRY(sort_keyed(plan->order, plan->noffers));
    for (size_t i = 0; i < plan->noffers; i++)
        plan->order[i].key = offer_at(plan, plan->order[i].value)->header;
    return sort_keyed(plan->order, plan->noffers);
}

/* Among the contributors with at least half as much as the largest, the one that has least to encode so far. */
static int
choose_owner(const struct ownership *plan, size_t first, size_t end)
{
    struct rank_load *loads = plan->loads;
    uint64_t largest = 0, total = 0;
    for (size_t i = first; i < end; i++) {
        largest = MAX(largest, offer_at(plan, plan->order[i].value)->nbytes);
        total += offer_at(plan, plan->order[i].value)->nbytes;
    }
    int owner = -1;
    for (size_t i = first; i < end; i++) {
        const int rank = plan->assignments[plan->order[i].value].rank;
        if (2 * offer_at(plan, plan->order[i].value)->nbytes >= largest &&
            (owner < 0 || loads[rank].encoded_nbytes < loads[owner].encoded_nbytes))
            owner = rank;
    }
    loads[owner].encoded_nbytes += total;
    return owner;
}

/* Ranks mostly list their datasets alike, so a rank that has not passed this one yet may have the rest of the chunk. */
static bool
is_worth_waiting(const struct ownership *plan, size_t first, size_t end)
{
    uint64_t nselected = 0;
    for (size_t i = first; i < end; i++) {
        const struct offer *offer = offer_at(plan, plan->order[i].value);
        const struct rank_load *load = &plan->loads[plan->assignments[plan->order[i].value].rank];
        nselected += offer->nselected;
        if (nselected >= offer->nwithin || offer->job < plan->slowest_job || load->waiting_nbytes >= WAITING_NBYTES ||
            load->nwaiting + (end - first) > WAITING_NOFFERS)
            return false;
    }
    return true;
}

static int
assign_chunk(struct ownership *plan, size_t first, size_t end)
{
    const bool waits = is_worth_waiting(plan, first, end);
    for (size_t i = first; i < end; i++) {
        struct assignment *assignment = &plan->assignments[plan->order[i].value];
        assignment->waits = waits;
        assignment->chunk = plan->chunks.count;
        if (waits) {
            plan->loads[assignment->rank].waiting_nbytes += offer_cost(offer_at(plan, plan->order[i].value));
            plan->loads[assignment->rank].nwaiting++;
            plan->nwaiting++;
        }
    }
    const struct offer *offer = offer_at(plan, plan->order[first].value);
    return waits ? 0
                 : VECTOR_PUSH(&plan->chunks, (struct shared_chunk){.header = offer->header,
                                                                    .number = offer->number,
                                                                    .owner = choose_owner(plan, first, end)});
}

int
ownership_assign(struct ownership *plan, const uint64_t *sizes)
{
    TRY_POINTER(plan->loads = memory_zeroed(plan->nranks, sizeof *plan->loads));
    TRY(sort_offers(plan, sizes));
    for (size_t first = 0, end; first < plan->noffers; first = end) {
        const struct offer *offer = offer_at(plan, plan->order[first].value);
        for (end = first + 1; end < plan->noffers && plan->order[end].key == offer->header &&
                              offer_at(plan, plan->order[end].value)->number == offer->number;)
            end++;
        TRY(assign_chunk(plan, first, end));
    }
    return 0;
}

void
ownership_release(struct ownership *plan)
{
    buffer_release(&plan->all_offers);
    free(plan->assignments);
    free(plan->order);
    free(plan->chunks.items);
    free(plan->loads);
}
