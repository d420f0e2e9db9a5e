#include "space/outline.h"

#include "space/selection.h"

static int
subtract(struct span_list **list, struct span_list *other)
{
    AUTO_SPANS struct span_list *whole = TAKE(*list);
    return spans_combine(whole, other, KEEP_ONLY_FIRST, list);
}

int
outline_add(struct space *space, struct span_list *hyperslab)
{
    struct tally *tally = &space->deferred->tally;
    const struct span_fold *operands = &space->deferred->operands;
    if (!tally->settled)
        TRY(hyperslab_spans(space, &tally->settled));
    AUTO_SPANS struct span_list *added = spans_retain(hyperslab);
    TRY(subtract(&added, tally->settled));
    TRY(subtract(&added, operands->run.list));
    for (uint64_t bits = operands->nruns; bits; bits &= bits - 1)
        TRY(subtract(&added, operands->levels[__builtin_ctzll(bits)]));
    /* Settling reports a count that is too large. */
    if (added &&
        (add_overflows(tally->nselected, added->nelements, &tally->nselected) || tally->nselected == H5S_UNLIMITED))
        tally->is_kept = false;
    spans_bound(hyperslab, tally->low, tally->high);
    return 0;
}

static int
start_tally(struct space *space)
{
    TRY(hyperslab_start_deferring(space, H5S_SELECT_OR));
    struct tally *tally = &space->deferred->tally;
    tally->is_kept = selection_box(space, tally->low, tally->high);
    tally->nselected = space->nselected;
    return 0;
}

const struct space *
outline_from_id(hid_t id, struct space *scratch)
{
    struct space *space = space_from_id_unsettled(id);
    if (!space || LIKELY(!space->deferred))
        return space;
    if (!space->deferred->tally.is_kept) {
        const bool was_union = space->deferred->operation == H5S_SELECT_OR;
        TRY_OR_NULL(hyperslab_settle(space));
        if (!was_union)
            return space;
        TRY_OR_NULL(start_tally(space));
    }
    const struct tally *tally = &space->deferred->tally;
    space_init_extent(scratch, space);
    selection_reset(scratch, SELECTION_REGULAR, tally->nselected);
    selection_set_offset(scratch, space->was_offset ? space->offset : NULL);
    for (unsigned d = 0; d < space->rank; d++)
        scratch->axes[d] = (struct axis){tally->low[d], 1, 1, tally->high[d] - tally->low[d] + 1};
    return scratch;
}
