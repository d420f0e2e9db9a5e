/* A hash table from 64-bit keys to pointers that are not NULL. Zero-initialise it. It does not own the values. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

struct map_slot {
    uint64_t key;
    void *value;
};

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

/* The body must not add or remove keys. */
#define MAP_EACH(slot, map)                                                                           \
    for (struct map_slot *slot = (map)->slots; slot && slot < (map)->slots + (map)->capacity; slot++) \
        if (slot->value)

static inline size_t
map_home(const struct map *map, uint64_t key)
{
    return (size_t)(((key ^ key >> 32) * 0x9e3779b97f4a7c15u) >> 32) & (map->capacity - 1);
}

static inline struct map_slot *
map_probe(const struct map *map, uint64_t key)
{
    size_t i = map_home(map, key);
    while (map->slots[i].value && map->slots[i].key != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->slots[i];
}

static inline void *
map_get(const struct map *map, uint64_t key)
{
    return map->count ? map_probe(map, key)->value : NULL;
}

/* Adds the key or replaces its value. */
int map_put(struct map *map, uint64_t key, void *value);
/* Returns the value that the key had, or NULL. */
void *map_remove(struct map *map, uint64_t key);
void map_release(struct map *map);

#endif
