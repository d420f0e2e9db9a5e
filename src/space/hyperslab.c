#include "space/hyperslab.h"

#include "space/outline.h"
#include "space/selection.h"
#include "space/unlimited.h"

static const unsigned kept_by[] = {
    [H5S_SELECT_SET] = KEEP_ONLY_SECOND | KEEP_COMMON,
    [H5S_SELECT_OR] = KEEP_ANY,
    [H5S_SELECT_AND] = KEEP_COMMON,
    [H5S_SELECT_XOR] = KEEP_ONLY_FIRST | KEEP_ONLY_SECOND,
    [H5S_SELECT_NOTB] = KEEP_ONLY_FIRST,
    [H5S_SELECT_NOTA] = KEEP_ONLY_SECOND,
};

/* A hyperslab as the program gives it, or as axes, which are step numbers apart. */
struct spelling {
    const hsize_t *start, *stride, *count, *block;
    size_t step;
};

static inline struct spelling
spelling_of(const struct axis *axes)
{
    return (struct spelling){&axes->start, &axes->stride, &axes->count, &axes->block, sizeof *axes / sizeof(hsize_t)};
}

static inline struct axis
spelled_axis(struct spelling spelling, unsigned dimension)
{
    size_t i = dimension * spelling.step;
    return (struct axis){spelling.start[i], spelling.stride ? spelling.stride[i] : 1, spelling.count[i],
                         spelling.block ? spelling.block[i] : 1};
}

/* Counts the elements: 0 if some axis is empty, H5S_UNLIMITED if one is endless. */
static inline __attribute__((always_inline)) int
check_axes(unsigned rank, struct spelling spelling, hsize_t *out)
{
    bool is_unlimited = false, is_too_large = false;
    hsize_t nelements = 1;
    for (unsigned d = 0; d < rank; d++) {
        const struct axis axis = spelled_axis(spelling, d);
        if (UNLIKELY(axis.count > 1 && axis.stride < axis.block))
            return FAIL(ARGS, BADVALUE, "hyperslab blocks overlap");
        if (UNLIKELY(!axis.count || !axis.block)) {
            *out = 0;
            return 0;
        }
        if (UNLIKELY((axis.start | axis.stride | axis.count | axis.block) >> 31)) {
            hsize_t end;
            if (axis_is_unlimited(&axis)) {
                if (is_unlimited || axis.count == axis.block)
                    return FAIL(DATASPACE, UNSUPPORTED, "a selection can have only one unlimited count or block");
                is_unlimited = true;
                continue;
            }
            is_too_large |= multiply_overflows(axis.count - 1, axis.stride, &end) ||
                            add_overflows(end, axis.block, &end) || add_overflows(end, axis.start, &end);
        }
        is_too_large |= multiply_overflows(nelements, axis.count * axis.block, &nelements);
    }
    if (UNLIKELY(is_too_large || nelements == H5S_UNLIMITED))
        return FAIL(DATASPACE, OVERFLOW, "the hyperslab reaches beyond the largest coordinate or element count");
    *out = is_unlimited ? H5S_UNLIMITED : nelements;
    return 0;
}

static inline __attribute__((always_inline)) int
set_regular(struct space *space, struct spelling spelling)
{
    hsize_t nelements;
    const unsigned rank = space->rank;
    TRY(check_axes(rank, spelling, &nelements));
    selection_reset(space, nelements ? SELECTION_REGULAR : SELECTION_NONE, nelements);
    space->is_unlimited = nelements == H5S_UNLIMITED;
    uint32_t merged = 0;
    for (unsigned d = 0; d < rank; d++) {
        struct axis axis = spelled_axis(spelling, d);
        space->given_strides[d] = axis.stride;
        if (axis.count > 1 && axis.stride == axis.block) {
            merged |= 1u << d;
            axis.block = axis.count == H5S_UNLIMITED ? H5S_UNLIMITED : axis.count * axis.block;
            axis.count = 1;
        }
        space->axes[d] = (struct axis){axis.start, axis.count == 1 ? 1 : axis.stride, axis.count, axis.block};
    }
    space->merged_axes = merged;
    return 0;
}

int
hyperslab_set_axes(struct space *space, const struct axis *axes)
{
    return set_regular(space, spelling_of(axes));
}

struct axis
hyperslab_given_axis(const struct space *space, unsigned dimension)
{
    struct axis axis = space->axes[dimension];
    axis.stride = space->given_strides[dimension];
    if (space->merged_axes >> dimension & 1) {
        axis.count = axis.block == H5S_UNLIMITED ? H5S_UNLIMITED : axis.block / axis.stride;
        axis.block = axis.stride;
    }
    return axis;
}

void
hyperslab_set_spans(struct space *space, struct span_list *list)
{
    if (!list) {
        selection_set_none(space);
    } else if (spans_to_axes(list, space->axes)) {
        hyperslab_set_axes(space, space->axes);
        spans_drop(list);
    } else {
        selection_reset(space, SELECTION_SPANS, list->nelements);
        space->spans = list;
    }
}

const struct axis *
hyperslab_axes(const struct space *space, struct axis *scratch)
{
    if (space->kind != SELECTION_ALL)
        return space->kind == SELECTION_REGULAR ? space->axes : NULL;
    for (unsigned d = 0; d < space->rank; d++)
        scratch[d] = (struct axis){0, 1, 1, space->dims[d]};
    return scratch;
}

static int
fold_axes(struct span_fold *fold, unsigned rank, const struct axis *axes)
{
    AUTO_SPANS struct span_list *list = NULL;
    TRY(spans_from_axes(rank, axes, &list));
    return span_fold_add(fold, list);
}

int
hyperslab_spans(const struct space *space, struct span_list **out)
{
    struct axis axes[H5S_MAX_RANK];
    if (space->is_unlimited)
        return FAIL(DATASPACE, UNSUPPORTED, "the operation needs a finite selection");
    if (!space->nselected || space->kind == SELECTION_SPANS) {
        *out = spans_retain(space->spans);
        return 0;
    }
    if (space->kind != SELECTION_POINTS)
        return spans_from_axes(space->rank, hyperslab_axes(space, axes), out);
    AUTO(span_fold) fold = {.keep = KEEP_ANY};
    for (hsize_t i = 0; i < space->nselected; i++) {
        for (unsigned d = 0; d < space->rank; d++)
            axes[d] = (struct axis){space->points[i * space->rank + d], 1, 1, 1};
        hsize_t nelements;
        TRY(check_axes(space->rank, spelling_of(axes), &nelements));
        TRY(fold_axes(&fold, space->rank, axes));
    }
    return span_fold_result(&fold, out);
}

static int
combine_with_spans(struct space *space, H5S_seloper_t operation, struct span_list *second)
{
    AUTO_SPANS struct span_list *first = NULL;
    struct span_list *result;
    TRY(hyperslab_spans(space, &first));
    TRY(spans_combine(first, second, kept_by[operation], &result));
    hyperslab_set_spans(space, result);
    return 0;
}

int
hyperslab_settle(struct space *space)
{
    if (!space->deferred)
        return 0;
    AUTO_SPANS struct span_list *operand = NULL;
    TRY(span_fold_result(&space->deferred->operands, &operand));
    if (operand)
        return combine_with_spans(space, space->deferred->operation, operand);
    hyperslab_stop_deferring(space);
    return 0;
}

int
hyperslab_start_deferring(struct space *space, H5S_seloper_t operation)
{
    TRY_POINTER(space->deferred = memory_zeroed(1, sizeof *space->deferred));
    space->deferred->operation = operation;
    space->deferred->operands.keep = operation == H5S_SELECT_XOR ? kept_by[operation] : KEEP_ANY;
    return 0;
}

void
hyperslab_stop_deferring(struct space *space)
{
    span_fold_release(&space->deferred->operands);
    spans_drop(space->deferred->tally.settled);
    free(TAKE(space->deferred));
}

static int
defer(struct space *space, H5S_seloper_t operation, const struct axis *axes)
{
    if (!space->deferred)
        TRY(hyperslab_start_deferring(space, operation));
    struct deferred *deferred = space->deferred;
    AUTO_SPANS struct span_list *list = NULL;
    TRY(spans_from_axes(space->rank, axes, &list));
    if ((!deferred->tally.is_kept || outline_add(space, list) == 0) && span_fold_add(&deferred->operands, list) == 0)
        return 0;
    deferred->tally.is_kept = false;
    return -1;
}

/* The part of an axis inside one block, unless that cuts a block off a series. An empty part has a count of 0. */
static bool
intersect_axis(const struct axis *axis, const struct axis *block, struct axis *out)
{
    if (block->count > 1 && axis->count == 1)
        return intersect_axis(block, axis, out);
    if (block->count > 1) {
        *out = *axis;
        return memcmp(axis, block, sizeof *axis) == 0;
    }
    hsize_t low = block->start, high = axis_last(block), first_end = axis->start + axis->block - 1;
    *out = (struct axis){0, 1, 0, 1};
    if (high < axis->start || low > axis_last(axis))
        return true;
    hsize_t first = low <= first_end ? 0 : divide_up(low - first_end, axis->stride);
    hsize_t last = MIN((high - axis->start) / axis->stride, axis->count - 1);
    if (first > last)
        return true;
    *out = (struct axis){axis->start + first * axis->stride, axis->stride, last - first + 1, axis->block};
    if (first < last)
        return out->start >= low && axis_last(out) <= high;
    *out = (struct axis){MAX(out->start, low), 1, 1, MIN(axis_last(out), high) - MAX(out->start, low) + 1};
    return true;
}

static bool
intersect_axes(const struct space *a, const struct space *b, struct axis *out)
{
    struct axis a_scratch[H5S_MAX_RANK], b_scratch[H5S_MAX_RANK];
    const struct axis *a_axes = hyperslab_axes(a, a_scratch), *b_axes = hyperslab_axes(b, b_scratch);
    if (!a_axes || !b_axes || !a->nselected || !b->nselected)
        return false;
    for (unsigned d = 0; d < a->rank; d++)
        if (!intersect_axis(&a_axes[d], &b_axes[d], &out[d]))
            return false;
    return true;
}

/* Cuts an unlimited selection off where a finite one ends. */
static int
clip_to(struct space *unlimited, const struct space *finite)
{
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK];
    bool is_empty = !selection_box(finite, low, high);
    return unlimited_clip(unlimited, is_empty ? 0 : high[unlimited_dimension(unlimited)] + 1);
}

int
selection_combine(struct space *space, H5S_seloper_t operation, const struct space *other)
{
    unsigned keep = kept_by[operation];
    if ((space->is_unlimited && (keep & KEEP_ONLY_FIRST || other->is_unlimited)) ||
        (other->is_unlimited && keep & KEEP_ONLY_SECOND))
        return FAIL(DATASPACE, UNSUPPORTED, "the operation would give an irregular unlimited selection");
    if (other->is_unlimited) {
        LOCAL_SPACE(clipped);
        TRY(space_init_copy(&clipped, other));
        TRY(clip_to(&clipped, space));
        return selection_combine(space, operation, &clipped);
    }
    if (space->is_unlimited)
        TRY(clip_to(space, other));
    if (!space->rank) {
        unsigned part = space->nselected == other->nselected ? KEEP_COMMON
                        : space->nselected                   ? KEEP_ONLY_FIRST
                                                             : KEEP_ONLY_SECOND;
        (keep & part && (space->nselected || other->nselected) ? selection_set_all : selection_set_none)(space);
        return 0;
    }
    struct axis axes[H5S_MAX_RANK];
    if (operation == H5S_SELECT_AND && intersect_axes(space, other, axes))
        return hyperslab_set_axes(space, axes);
    AUTO_SPANS struct span_list *second = NULL;
    TRY(hyperslab_spans(other, &second));
    return combine_with_spans(space, operation, second);
}

/* Apart, so that its large frame does not burden the setting of a selection. */
static __attribute__((noinline)) int
combine_with_regular(struct space *space, H5S_seloper_t operation, const struct spelling *spelling)
{
    unsigned keep = kept_by[operation];
    LOCAL_SPACE(other);
    space_init_extent(&other, space);
    TRY(set_regular(&other, *spelling));
    selection_set_offset(&other, space->was_offset ? space->offset : NULL);
    if (space->deferred && (space->deferred->operation != operation || other.is_unlimited))
        TRY(hyperslab_settle(space));
    if (!other.nselected) {
        if (!(keep & KEEP_ONLY_FIRST))
            selection_set_none(space);
        return 0;
    }
    switch (space->kind) {
    case SELECTION_NONE:
        return keep & KEEP_ONLY_SECOND ? selection_copy(space, &other) : 0;
    case SELECTION_POINTS:
        return FAIL(ARGS, UNSUPPORTED, "a hyperslab cannot be combined with a selection of points");
    case SELECTION_ALL:
        /* Here "all" holds any hyperslab, even one that leaves the extent. */
        if (operation == H5S_SELECT_AND)
            return selection_copy(space, &other);
        if (operation == H5S_SELECT_NOTA)
            selection_set_none(space);
        return operation == H5S_SELECT_OR || operation == H5S_SELECT_NOTA ? 0
                                                                          : selection_combine(space, operation, &other);
    default:
        return keep & KEEP_ONLY_FIRST && !space->is_unlimited && !other.is_unlimited
                   ? defer(space, operation, other.axes)
                   : selection_combine(space, operation, &other);
    }
}

int
selection_add_hyperslab(struct space *space, H5S_seloper_t operation, const hsize_t *start, const hsize_t *stride,
                        const hsize_t *count, const hsize_t *block)
{
    if (!space->rank)
        return FAIL(ARGS, BADTYPE, "a dataspace without dimensions has no hyperslabs");
    if (!start || !count)
        return FAIL(ARGS, BADVALUE, "a hyperslab needs a start and a count");
    if (operation < H5S_SELECT_SET || operation > H5S_SELECT_NOTA)
        return FAIL(ARGS, UNSUPPORTED, "%d is not an operation on hyperslabs", (int)operation);
    for (unsigned d = 0; stride && d < space->rank; d++)
        if (!stride[d])
            return FAIL(ARGS, BADVALUE, "the stride of dimension %u is 0", d);
    if (operation != H5S_SELECT_SET)
        return combine_with_regular(space, operation, &(struct spelling){start, stride, count, block, 1});
    /* The commonest spelling gets code of its own, without the tests for strides and blocks. */
    if (!stride && !block)
        return set_regular(space, (struct spelling){start, NULL, count, NULL, 1});
    return set_regular(space, (struct spelling){start, stride, count, block, 1});
}

static hsize_t
count_span_blocks(const struct span_list *list)
{
    if (!list->spans[0].down)
        return list->count;
    hsize_t total = 0, each = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!i || list->spans[i].down != list->spans[i - 1].down)
            each = count_span_blocks(list->spans[i].down);
        total += each;
    }
    return total;
}

hsize_t
hyperslab_count_blocks(const struct space *space, bool as_given)
{
    if (space->kind == SELECTION_SPANS)
        return count_span_blocks(space->spans);
    hsize_t count = 1;
    for (unsigned d = 0; d < space->rank; d++)
        count *= as_given ? hyperslab_given_axis(space, d).count : space->axes[d].count;
    return count;
}

struct block_listing {
    unsigned rank;
    hsize_t nskipped, nwanted, *out;
    hsize_t corners[2 * H5S_MAX_RANK];
};

static void
list_span_blocks(const struct span_list *list, unsigned dimension, struct block_listing *listing)
{
    size_t first = list->spans[0].down ? 0 : MIN(listing->nskipped, list->count);
    listing->nskipped -= first;
    for (size_t i = first; i < list->count && listing->nwanted; i++) {
        listing->corners[dimension] = list->spans[i].low;
        listing->corners[listing->rank + dimension] = list->spans[i].high;
        if (list->spans[i].down) {
            list_span_blocks(list->spans[i].down, dimension + 1, listing);
        } else {
            listing->out = mempcpy(listing->out, listing->corners, 2 * listing->rank * sizeof(hsize_t));
            listing->nwanted--;
        }
    }
}

void
hyperslab_list_blocks(const struct space *space, bool as_given, hsize_t first, hsize_t count, hsize_t *out)
{
    if (space->kind == SELECTION_SPANS) {
        list_span_blocks(space->spans, 0, &(struct block_listing){space->rank, first, count, out, {0}});
        return;
    }
    hsize_t total = hyperslab_count_blocks(space, as_given);
    count = first < total ? MIN(count, total - first) : 0;
    for (hsize_t number = first; number < first + count; number++, out += 2 * space->rank) {
        hsize_t rest = number;
        for (unsigned d = space->rank; d--;) {
            struct axis axis = as_given ? hyperslab_given_axis(space, d) : space->axes[d];
            out[d] = axis.start + rest % axis.count * axis.stride;
            out[space->rank + d] = out[d] + axis.block - 1;
            rest /= axis.count;
        }
    }
}
