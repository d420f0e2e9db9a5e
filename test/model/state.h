/*
 * What a file should hold: a few groups of numbered links, the objects behind them, and their numbered attributes.
 * Names and values follow from numbers, so the state is small and can be rebuilt from the seed alone.
 */
#ifndef TEST_MODEL_STATE_H
#define TEST_MODEL_STATE_H

#include <stdio.h>

#include "check.h"

enum {
    NGROUPS = 5,
    NLINKS = 3000,
    NOBJECTS = NGROUPS * NLINKS,
    GROUP_NATTRIBUTES = 1200,
    OBJECT_NATTRIBUTES = 14,
    MAX_SIDE = 48,
    MAX_TEXT = 6000,
    MAX_ATTRIBUTE_VALUES = 20000
};

/* What sets each group apart. */
enum {
    GROUP_PLAIN,
    GROUP_INDEXED,
    GROUP_TRACKED, /* and with low thresholds */
    GROUP_FILTERED,
    GROUP_MIXED /* takes links that a symbol table cannot hold */
};

enum link_kind {
    LINK_NONE,
    LINK_HARD,
    LINK_SOFT,
    LINK_EXTERNAL
};

enum object_kind {
    OBJECT_GROUP,
    OBJECT_COMPACT,
    OBJECT_CONTIGUOUS,
    OBJECT_FIXED,    /* chunked from here on, and so resizable */
    OBJECT_ROWS,     /* unlimited in one dimension */
    OBJECT_BOTH,     /* in both */
    OBJECT_DEFLATED, /* in one */
    OBJECT_STRINGS,
    OBJECT_KINDS
};

enum attribute_kind {
    ATTRIBUTE_NONE,
    ATTRIBUTE_NUMBERS,
    ATTRIBUTE_COMMITTED,
    ATTRIBUTE_STRING
};

struct attribute {
    enum attribute_kind kind;
    unsigned count, value, stamp;
};

struct object {
    enum object_kind kind;
    unsigned nlinks, nattributes;
    struct attribute *attributes;
    hsize_t dims[2];
    unsigned (*values)[MAX_SIDE]; /* of a dataset; strings are made from these numbers */
};

struct link {
    enum link_kind kind;
    unsigned value; /* the object's number, or what the path is made from */
    unsigned stamp;
};

struct settings {
    H5F_libver_t oldest;
    H5F_fspace_strategy_t strategy;
    bool persists, has_narrow_nodes, has_filtered_group, meets_stock;
    unsigned sharing; /* none; one index for all; several that soon become trees */
    size_t address_nbytes, length_nbytes;
};

struct model {
    struct settings settings;
    uint64_t seed;
    unsigned round, clock, committed_users;
    struct link links[NGROUPS][NLINKS];
    struct object groups[NGROUPS], objects[NOBJECTS];
    /* While the file is closed, changes are made to the state alone. */
    hid_t file, group_ids[NGROUPS], committed, string;
};

/* Any 30 numbers in a row pair each bound with each strategy, and any 210 each of those with the rest. */
static inline struct settings
settings_numbered(unsigned number, bool meets_stock)
{
    static const H5F_libver_t bounds[] = {H5F_LIBVER_EARLIEST, H5F_LIBVER_V18, H5F_LIBVER_V110, H5F_LIBVER_V112,
                                          H5F_LIBVER_LATEST};
    static const H5F_fspace_strategy_t strategies[] = {H5F_FSPACE_STRATEGY_FSM_AGGR, H5F_FSPACE_STRATEGY_FSM_AGGR,
                                                       H5F_FSPACE_STRATEGY_PAGE,     H5F_FSPACE_STRATEGY_PAGE,
                                                       H5F_FSPACE_STRATEGY_AGGR,     H5F_FSPACE_STRATEGY_NONE};
    static const unsigned sharings[] = {0, 1, 2, 0, 0, 2, 1};
    static const size_t widths[][2] = {{8, 8}, {8, 8}, {8, 8}, {4, 4}, {8, 4}, {4, 8}, {4, 4}};
    struct settings settings = {.oldest = bounds[number % 5],
                                .strategy = strategies[number % 6],
                                .persists = number % 6 == 1 || number % 6 == 3,
                                .has_narrow_nodes = number % 4 == 2,
                                .sharing = sharings[number % 7],
                                .address_nbytes = widths[number % 7][0],
                                .length_nbytes = widths[number % 7][1],
                                .meets_stock = meets_stock};
    /* Stock cannot read back its own shared filters of a group, or its free-space managers with narrow lengths. */
    settings.has_filtered_group = !(meets_stock && settings.sharing);
    if (meets_stock && settings.persists)
        settings.length_nbytes = 8;
    return settings;
}

static inline bool
is_open(const struct model *model)
{
    return model->file > 0;
}

/* Stock damages files with some changes. Those are kept for the odd rounds, which are never its turn. */
static inline bool
spares_stock(const struct model *model)
{
    return model->settings.meets_stock && model->round % 2 == 0;
}

static inline unsigned
draw(struct model *model, uint64_t bound)
{
    return (unsigned)random_below(&model->seed, bound);
}

/* The number, then letters: mostly few, and now and then more than a heap's blocks take. Valid for two calls. */
static inline const char *
text_numbered(unsigned number)
{
    static char texts[2][MAX_TEXT];
    static unsigned turn;
    char *text = texts[turn++ % 2];
    uint64_t seed = number;
    uint64_t bits = random_next(&seed);
    size_t length = (size_t)sprintf(text, "%u", number);
    size_t extra = bits % 257 == 0 ? 4200 + bits % 1000 : bits % 31 == 0 ? bits % 900 : bits % 3 ? bits % 23 : 0;
    memset(text + length, 'a' + (int)(number % 26), extra);
    text[length + extra] = '\0';
    return text;
}

static inline unsigned
number_of(const char *text)
{
    return (unsigned)strtoul(text, NULL, 10);
}

static inline unsigned
attribute_element(const struct attribute *attribute, unsigned index)
{
    return attribute->value * 1000003 + index;
}

static inline void
object_clear(struct model *model, struct object *object)
{
    for (unsigned i = 0; i < object->nattributes; i++)
        model->committed_users -= object->attributes[i].kind == ATTRIBUTE_COMMITTED;
    free(object->attributes);
    free(object->values);
    *object = (struct object){0};
}

static inline void
object_init(struct object *object, enum object_kind kind, unsigned nattributes)
{
    *object = (struct object){.kind = kind, .nattributes = nattributes};
    assert_non_null(object->attributes = calloc(nattributes, sizeof *object->attributes));
    if (kind != OBJECT_GROUP)
        assert_non_null(object->values = calloc(MAX_SIDE, sizeof *object->values));
}

static inline struct model *
model_create(unsigned settings_number, uint64_t seed, bool meets_stock)
{
    struct model *model = calloc(1, sizeof *model);
    assert_non_null(model);
    model->settings = settings_numbered(settings_number, meets_stock);
    model->seed = seed * 1000 + settings_number;
    for (int i = 0; i < NGROUPS; i++)
        object_init(&model->groups[i], OBJECT_GROUP, GROUP_NATTRIBUTES);
    return model;
}

static inline void
model_destroy(struct model *model)
{
    for (int i = 0; i < NGROUPS; i++)
        object_clear(model, &model->groups[i]);
    for (int i = 0; i < NOBJECTS; i++)
        object_clear(model, &model->objects[i]);
    free(model);
}

#endif
