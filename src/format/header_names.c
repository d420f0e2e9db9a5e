/* Finding a header's links and attributes by name. The index is only a cache, and is dropped if it cannot be kept up.
 */
#include "base/checksum.h"
#include "format/header_view.h"

enum {
    SCAN_MAX_COUNT = 24
};

/* Open addressing, at most half full. */
struct name_index {
    message_namer *namer;
    size_t count, capacity;
    struct name_slot {
        struct header_chunk *chunk; /* NULL in a free slot */
        uint32_t hash, offset;
    } slots[];
};

static enum named_kind
kind_of(unsigned type)
{
    return type == MESSAGE_LINK ? NAMED_LINKS : NAMED_ATTRIBUTES;
}

static struct name_index **
index_of(struct header_view *view, unsigned type)
{
    return &view->names[kind_of(type)];
}

/* Names in one header tend to differ in their length or at the end. */
static inline unsigned
summary_bit(const char *name, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)name;
    return length ? (length * 37 + bytes[0] * 5u + bytes[length / 2] * 22u + bytes[length - 1]) % 128 : 0;
}

static inline void
summary_set(struct name_summary *summary, const char *name, size_t length)
{
    const unsigned bit = summary_bit(name, length);
    summary->bits[bit / 64] |= (uint64_t)1 << bit % 64;
}

static bool
summary_excludes(const struct name_summary *summary, const char *name, size_t length)
{
    const unsigned bit = summary_bit(name, length);
    return summary->namer && !(summary->bits[bit / 64] >> bit % 64 & 1);
}

/* The name of a shared message may not be at hand. */
static void
summary_add(struct header_view *view, const struct message *stored)
{
    struct name_summary *summary = &view->summaries[kind_of(stored->type)];
    const char *name;
    size_t length;
    if (!summary->namer)
        return;
    size_t depth = error_depth();
    if (!(stored->flags & MESSAGE_IS_SHARED) && summary->namer(view->header.container, stored, &name, &length) == 0) {
        summary_set(summary, name, length);
    } else {
        error_rewind(depth);
        summary->namer = NULL;
    }
}

static void
index_put(struct name_index *index, struct name_slot slot)
{
    size_t i = slot.hash & (index->capacity - 1);
    while (index->slots[i].chunk)
        i = (i + 1) & (index->capacity - 1);
    index->slots[i] = slot;
    index->count++;
}

static struct name_index *
index_create(message_namer *namer, size_t count)
{
    size_t capacity = (size_t)4 << log2_floor(count);
    struct name_index *index = memory_zeroed(1, sizeof *index + capacity * sizeof *index->slots);
    if (index) {
        index->namer = namer;
        index->capacity = capacity;
    }
    return index;
}

static int
slot_for(struct header_view *view, const struct name_index *index, const struct message *stored, struct name_slot *out)
{
    const char *name;
    size_t length;
    TRY(index->namer(view->header.container, stored, &name, &length));
    *out = (struct name_slot){stored->chunk, checksum_lookup3(name, length, 0), (uint32_t)stored->offset};
    return 0;
}

static int
index_add(struct header_view *view, struct name_index **place, const struct message *stored)
{
    struct name_index *index = *place;
    struct name_slot slot;
    TRY(slot_for(view, index, stored, &slot));
    if (2 * index->count >= index->capacity) {
        struct name_index *grown = index_create(index->namer, index->count);
        TRY_POINTER(grown);
        for (size_t i = 0; i < index->capacity; i++)
            if (index->slots[i].chunk)
                index_put(grown, index->slots[i]);
        free(index);
        *place = grown;
    }
    index_put(*place, slot);
    return 0;
}

static int
index_remove(struct header_view *view, struct name_index **place, const struct message *stored)
{
    struct name_index *index = *place;
    struct name_slot slot, *slots = index->slots;
    TRY(slot_for(view, index, stored, &slot));
    size_t mask = index->capacity - 1, gap = slot.hash & mask;
    for (; slots[gap].chunk != slot.chunk || slots[gap].offset != slot.offset; gap = (gap + 1) & mask)
        if (!slots[gap].chunk)
            return -1;
    for (size_t i = (gap + 1) & mask; slots[i].chunk; i = (i + 1) & mask) {
        if (((i - slots[i].hash) & mask) >= ((i - gap) & mask)) {
            slots[gap] = slots[i];
            gap = i;
        }
    }
    slots[gap].chunk = NULL;
    index->count--;
    return 0;
}

static void
index_update(struct header_view *view, const struct message *stored,
             int (*update)(struct header_view *, struct name_index **, const struct message *))
{
    struct name_index **place = index_of(view, stored->type);
    if (!*place || (stored->type != MESSAGE_LINK && stored->type != MESSAGE_ATTRIBUTE))
        return;
    size_t depth = error_depth();
    if (update(view, place, stored) < 0) {
        error_rewind(depth);
        free(TAKE(*place));
    }
}

void
header_names_add(struct header_view *view, const struct message *stored)
{
    view->recent_chunk = stored->chunk;
    view->recent_offset = stored->offset;
    if (stored->type == MESSAGE_LINK || stored->type == MESSAGE_ATTRIBUTE)
        summary_add(view, stored);
    index_update(view, stored, index_add);
}

void
header_names_remove(struct header_view *view, const struct message *stored)
{
    view->recent_chunk = NULL;
    index_update(view, stored, index_remove);
}

void
header_names_release(struct header_view *view)
{
    view->recent_chunk = NULL;
    for (int kind = 0; kind < NAMED_KINDS; kind++)
        free(TAKE(view->names[kind]));
}

static int
index_build(struct header_view *view, enum message_type type, message_namer *namer)
{
    AUTO_FREE struct name_index *index = index_create(namer, view->header.counts[type]);
    TRY_POINTER(index);
    struct message message = {0};
    int found;
    while ((found = header_next_stored(view, type, &message)) > 0)
        TRY(index_add(view, &index, &message));
    TRY(found);
    *index_of(view, type) = TAKE(index);
    return 0;
}

static inline bool
is_same_name(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length == b_length && (!a_length || a[a_length - 1] == b[a_length - 1]) && memcmp(a, b, a_length) == 0;
}

static inline int
has_name(struct header_view *view, const struct message *stored, message_namer *namer, const char *name, size_t length)
{
    const char *own_name;
    size_t own_length;
    TRY(namer(view->header.container, stored, &own_name, &own_length));
    return is_same_name(own_name, own_length, name, length);
}

/* One that finds nothing has seen all names, and leaves their summary. */
static int
scan(struct header_view *view, enum message_type type, message_namer *namer, const char *name, size_t length,
     struct message *out)
{
    struct name_summary summary = {namer, {0}};
    for (struct header_chunk *chunk = &view->first; chunk; chunk = chunk->next) {
        if (!(chunk->types & 1u << type))
            continue;
        const struct block *block = header_chunk_block(view, chunk);
        TRY_POINTER(block);
        for (size_t offset = chunk->start; message_seek(view, chunk, block->bytes, offset, type, out);
             offset = message_end(view, out)) {
            const char *own_name;
            size_t own_length;
            TRY(namer(view->header.container, out, &own_name, &own_length));
            if (is_same_name(own_name, own_length, name, length))
                return 1;
            summary_set(&summary, own_name, own_length);
        }
    }
    view->summaries[kind_of(type)] = summary;
    return 0;
}

/* Programs come back to the message that they just used, or go on to the next. */
static int
try_recent(struct header_view *view, enum message_type type, message_namer *namer, const char *name, size_t length,
           struct message *out)
{
    struct header_chunk *chunk = view->recent_chunk;
    const struct block *block = header_chunk_block(view, chunk);
    TRY_POINTER(block);
    int found = 0;
    size_t offset = view->recent_offset;
    for (int i = 0; i < 2 && !found && message_at(view, chunk, block->bytes, offset, out) && out->type == type; i++) {
        found = has_name(view, out, namer, name, length);
        offset = message_end(view, out);
    }
    return found;
}

static int
look_up(struct header_view *view, enum message_type type, message_namer *namer, const char *name, size_t length,
        struct message *out)
{
    int found = 0;
    if (!*index_of(view, type))
        TRY(index_build(view, type, namer));
    const struct name_index *index = *index_of(view, type);
    uint32_t hash = checksum_lookup3(name, length, 0);
    size_t mask = index->capacity - 1;
    for (size_t i = hash & mask; !found && index->slots[i].chunk; i = (i + 1) & mask) {
        const struct name_slot *slot = &index->slots[i];
        if (slot->hash != hash)
            continue;
        struct block *block = header_chunk_block(view, slot->chunk);
        TRY_POINTER(block);
        if (message_at(view, slot->chunk, block->bytes, slot->offset, out))
            found = has_name(view, out, namer, name, length);
    }
    return found;
}

int
header_find_named(struct header_view *view, enum message_type type, message_namer *namer, const char *name,
                  size_t length, struct message *out)
{
    if (summary_excludes(&view->summaries[kind_of(type)], name, length))
        return 0;
    int found = view->recent_chunk ? try_recent(view, type, namer, name, length, out) : 0;
    if (!found)
        found = (view->header.counts[type] <= SCAN_MAX_COUNT ? scan : look_up)(view, type, namer, name, length, out);
    if (found > 0) {
        view->recent_chunk = out->chunk;
        view->recent_offset = out->offset;
    }
    return found;
}
