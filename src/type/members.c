#include "type/members.h"

uint64_t
hash_bytes(const void *bytes, size_t nbytes)
{
    uint64_t hash = nbytes;
    for (size_t at = 0; at < nbytes; at += 8) {
        hash = (hash ^ load_uint((const uint8_t *)bytes + at, nbytes - at)) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash * 0x9e3779b97f4a7c15u >> 32;
}

/* The slot that holds the member, or the empty one where it belongs. */
static uint32_t *
name_slot(const struct type *type, const char *name)
{
    size_t mask = type->index->capacity - 1, at = hash_bytes(name, strlen(name)) & mask;
    uint32_t *slots = type->index->slots;
    while (slots[at] && strcmp(type->members.items[slots[at] - 1].name, name) != 0)
        at = (at + 1) & mask;
    return &slots[at];
}

static uint32_t *
value_slot(const struct type *type, const void *value)
{
    size_t mask = type->index->capacity - 1, at = hash_bytes(value, type->nbytes) & mask;
    uint32_t *slots = type->index->slots + type->index->capacity;
    while (slots[at] && memcmp(type_member_value(type, slots[at] - 1), value, type->nbytes) != 0)
        at = (at + 1) & mask;
    return &slots[at];
}

int
type_index_members(const struct type *type)
{
    size_t count = type->members.count;
    if (!type->index || type->index->capacity < 2 * count) {
        size_t capacity = (size_t)16 << log2_floor(count / 2);
        struct member_index *grown = memory_zeroed(sizeof *grown + 2 * capacity * sizeof *grown->slots, 1);
        TRY_POINTER(grown);
        grown->capacity = capacity;
        free(type->index);
        ((struct type *)type)->index = grown;
    }
    for (struct member_index *index = type->index; index->count < count; index->count++) {
        const struct type_member *member = &type->members.items[index->count];
        uint32_t *slot = name_slot(type, member->name);
        if (!*slot)
            *slot = (uint32_t)index->count + 1;
        if (member->type)
            index->end = MAX(index->end, member->offset + member->type->nbytes);
        else if (!*(slot = value_slot(type, type_member_value(type, index->count))))
            *slot = (uint32_t)index->count + 1;
    }
    return 0;
}

int
type_find_name(const struct type *type, const char *name)
{
    return (int)*name_slot(type, name) - 1;
}

int
type_find_value(const struct type *type, const void *value)
{
    return (int)*value_slot(type, value) - 1;
}
