/* The ordered sets in which classes and lists keep a program's own properties. */
#include "plist/class.h"
#include "plist/property.h"

struct property
user_property_described(const struct user_property *property)
{
    struct property description = *property->origin;
    description.offset = 0;
    return description;
}

static void
user_property_release(const struct user_property *property)
{
    if (property->origin && property->origin->kind->release)
        property->origin->kind->release(property->value);
    free(property->name);
    free(property->value);
}

/* The index at which the name is, or would be inserted: they are kept in order. */
static size_t
user_properties_search(const struct user_properties *properties, const char *name)
{
    size_t low = 0, high = properties->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(properties->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct user_property *
user_properties_find(const struct user_properties *properties, const char *name)
{
    size_t index = user_properties_search(properties, name);
    return index < properties->count && strcmp(properties->items[index].name, name) == 0 ? &properties->items[index]
                                                                                         : NULL;
}

struct user_property *
user_properties_add(struct user_properties *properties, const struct user_property *property)
{
    struct user_property copy = *property;
    AUTO_FREE char *name = string_duplicate(property->name);
    AUTO_FREE void *value = memory_allocate(1, property->nbytes);
    if (!name || !value || VECTOR_RESERVE(properties, properties->count + 1) < 0)
        return NULL;
    if (copy.origin && copy.origin->kind->copy)
        TRY_OR_NULL(copy.origin->kind->copy(copy.value, value));
    else if (copy.nbytes)
        memcpy(value, copy.value, copy.nbytes);
    size_t index = user_properties_search(properties, name);
    struct user_property *place = &properties->items[index];
    memmove(place + 1, place, (properties->count++ - index) * sizeof *place);
    copy.name = TAKE(name);
    copy.value = TAKE(value);
    *place = copy;
    return place;
}

void
user_properties_remove(struct user_properties *properties, struct user_property *property)
{
    user_property_release(property);
    memmove(property, property + 1, (size_t)(properties->items + --properties->count - property) * sizeof *property);
}

static bool
user_property_equal(const struct user_property *a, const struct user_property *b)
{
    if (strcmp(a->name, b->name) != 0 || a->nbytes != b->nbytes || a->origin != b->origin ||
        memcmp(&a->callbacks, &b->callbacks, sizeof a->callbacks) != 0)
        return false;
    if (a->origin && a->origin->kind->equal)
        return a->origin->kind->equal(a->value, b->value);
    return !a->nbytes || (a->callbacks.compare ? a->callbacks.compare : memcmp)(a->value, b->value, a->nbytes) == 0;
}

bool
user_properties_equal(const struct user_properties *a, const struct user_properties *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!user_property_equal(&a->items[i], &b->items[i]))
            return false;
    return a->count == b->count;
}

void
user_properties_release(struct user_properties *properties)
{
    VECTOR_EACH (property, properties)
        user_property_release(property);
    free(properties->items);
    *properties = (struct user_properties){0};
}
