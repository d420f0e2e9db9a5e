#include "base/map.h"

#include "base/base.h"

static int
map_grow(struct map *map)
{
    struct map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    TRY_POINTER(grown.slots = memory_zeroed(grown.capacity, sizeof *grown.slots));
    MAP_EACH (slot, map)
        *map_probe(&grown, slot->key) = *slot;
    free(map->slots);
    *map = grown;
    return 0;
}

int
map_put(struct map *map, uint64_t key, void *value)
{
    if (2 * map->count >= map->capacity)
        TRY(map_grow(map));
    struct map_slot *slot = map_probe(map, key);
    map->count += !slot->value;
    *slot = (struct map_slot){key, value};
    return 0;
}

void *
map_remove(struct map *map, uint64_t key)
{
    struct map_slot *slot = map->count ? map_probe(map, key) : NULL;
    if (!slot || !slot->value)
        return NULL;
    void *value = slot->value;
    /* Later keys of the same cluster move back into the gap, so that no probe ends early. */
    size_t mask = map->capacity - 1, gap = (size_t)(slot - map->slots);
    for (size_t i = (gap + 1) & mask; map->slots[i].value; i = (i + 1) & mask) {
        if (((i - map_home(map, map->slots[i].key)) & mask) >= ((i - gap) & mask)) {
            map->slots[gap] = map->slots[i];
            gap = i;
        }
    }
    map->slots[gap].value = NULL;
    map->count--;
    return value;
}

void
map_release(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
