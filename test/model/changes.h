/* Random changes, each made to the state and, if it is open, to the file. No choice depends on the file. */
#ifndef TEST_MODEL_CHANGES_H
#define TEST_MODEL_CHANGES_H

#include "model/state.h"

/* A link that is in use, or one that is not; NULL if there is none. */
static inline struct link *
pick_link(struct model *model, unsigned group, bool is_used)
{
    unsigned first = draw(model, NLINKS);
    for (unsigned i = 0; i < NLINKS; i++) {
        struct link *link = &model->links[group][(first + i) % NLINKS];
        if ((link->kind != LINK_NONE) == is_used)
            return link;
    }
    return NULL;
}

static inline const char *
link_name(const struct model *model, unsigned group, const struct link *link)
{
    return text_numbered((unsigned)(link - model->links[group]));
}

static inline struct attribute *
pick_attribute(struct model *model, struct object *object, bool is_used)
{
    unsigned first = draw(model, object->nattributes);
    for (unsigned i = 0; i < object->nattributes; i++) {
        struct attribute *attribute = &object->attributes[(first + i) % object->nattributes];
        if ((attribute->kind != ATTRIBUTE_NONE) == is_used)
            return attribute;
    }
    return NULL;
}

static inline const char *
attribute_name(const struct object *object, const struct attribute *attribute)
{
    return text_numbered((unsigned)(attribute - object->attributes));
}

/* An object, opened if the file is. Few are picked, so that each sees many changes. */
struct target {
    struct object *object;
    hid_t id;
};

static inline struct target
pick_object(struct model *model, bool is_dataset)
{
    unsigned group = draw(model, NGROUPS), skipped = draw(model, 4);
    if (!is_dataset && draw(model, 3))
        return (struct target){&model->groups[group],
                               is_open(model) ? OK(H5Oopen(model->group_ids[group], ".", H5P_DEFAULT)) : 0};
    for (struct link *link = model->links[group]; link < model->links[group] + NLINKS; link++) {
        if (link->kind != LINK_HARD || (is_dataset && !model->objects[link->value].values) || skipped--)
            continue;
        hid_t id =
            is_open(model) ? OK(H5Oopen(model->group_ids[group], link_name(model, group, link), H5P_DEFAULT)) : 0;
        return (struct target){&model->objects[link->value], id};
    }
    return (struct target){0};
}

static inline void
target_close(struct target target)
{
    if (target.id)
        OK(H5Oclose(target.id));
}

static inline hid_t
dataset_create(const struct model *model, hid_t group, const char *name, const struct object *object)
{
    enum object_kind kind = object->kind;
    hsize_t max_dims[] = {kind == OBJECT_FIXED ? MAX_SIDE : H5S_UNLIMITED,
                          kind == OBJECT_BOTH ? H5S_UNLIMITED : MAX_SIDE};
    /* Stock cannot read an unlimited size back from a file with narrow lengths. */
    if (model->settings.length_nbytes < 8)
        max_dims[0] = max_dims[1] = MAX_SIDE;
    hid_t space = OK(H5Screate_simple(2, object->dims, kind >= OBJECT_FIXED ? max_dims : NULL));
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_fill_time(dcpl, H5D_FILL_TIME_ALLOC));
    if (kind == OBJECT_COMPACT)
        OK(H5Pset_layout(dcpl, H5D_COMPACT));
    if (kind >= OBJECT_FIXED)
        OK(H5Pset_chunk(dcpl, 2, kind >= OBJECT_DEFLATED ? (hsize_t[]){5, 7} : (hsize_t[]){1, 2}));
    if (kind == OBJECT_DEFLATED)
        OK(H5Pset_deflate(dcpl, 1));
    hid_t type = kind == OBJECT_STRINGS ? model->string : kind == OBJECT_ROWS ? model->committed : H5T_STD_U32LE;
    hid_t dataset = OK(H5Dcreate2(group, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Pclose(dcpl));
    OK(H5Sclose(space));
    return dataset;
}

static inline void
create_object(struct model *model)
{
    unsigned group = draw(model, NGROUPS), number = draw(model, NOBJECTS);
    struct link *link = pick_link(model, group, false);
    if (!link)
        return;
    while (model->objects[number].nlinks)
        number = (number + 1) % NOBJECTS;
    struct object *object = &model->objects[number];
    object_init(object, draw(model, OBJECT_KINDS), OBJECT_NATTRIBUTES);
    object->nlinks = 1;
    object->dims[0] = 5 + draw(model, 4);
    object->dims[1] = 7 + draw(model, 4);
    model->committed_users += object->kind == OBJECT_ROWS;
    *link = (struct link){LINK_HARD, number, ++model->clock};
    if (!is_open(model))
        return;
    hid_t parent = model->group_ids[group];
    const char *name = link_name(model, group, link);
    OK(H5Oclose(object->kind == OBJECT_GROUP ? OK(H5Gcreate2(parent, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))
                                             : dataset_create(model, parent, name, object)));
}

static inline void
create_link(struct model *model)
{
    unsigned group = draw(model, NGROUPS), other_group = draw(model, NGROUPS);
    struct link *link = pick_link(model, group, false), *other = pick_link(model, other_group, true);
    if (!link)
        return;
    *link = (struct link){LINK_SOFT, draw(model, 100000), ++model->clock};
    if (other && other->kind == LINK_HARD) {
        link->kind = LINK_HARD;
        model->objects[link->value = other->value].nlinks++;
    } else if (group != GROUP_PLAIN && draw(model, 40) == 0) {
        link->kind = LINK_EXTERNAL;
    }
    if (!is_open(model))
        return;
    hid_t parent = model->group_ids[group];
    const char *name = link_name(model, group, link);
    if (link->kind == LINK_HARD)
        OK(H5Lcreate_hard(model->group_ids[other_group], link_name(model, other_group, other), parent, name,
                          H5P_DEFAULT, H5P_DEFAULT));
    else if (link->kind == LINK_SOFT)
        OK(H5Lcreate_soft(text_numbered(link->value), parent, name, H5P_DEFAULT, H5P_DEFAULT));
    else
        OK(H5Lcreate_external("other.h5", text_numbered(link->value), parent, name, H5P_DEFAULT, H5P_DEFAULT));
}

static inline void
delete_link(struct model *model)
{
    unsigned group = draw(model, NGROUPS);
    struct link *link = pick_link(model, group, true);
    if (!link)
        return;
    struct object *object = link->kind == LINK_HARD ? &model->objects[link->value] : NULL;
    if (object && !--object->nlinks) {
        model->committed_users -= object->kind == OBJECT_ROWS;
        object_clear(model, object);
    }
    link->kind = LINK_NONE;
    if (is_open(model))
        OK(H5Ldelete(model->group_ids[group], link_name(model, group, link), H5P_DEFAULT));
}

static inline void
move_link(struct model *model)
{
    unsigned group = draw(model, NGROUPS), new_group = draw(model, NGROUPS);
    struct link *link = pick_link(model, group, true), *moved = pick_link(model, new_group, false);
    if (!link || !moved || (link->kind == LINK_EXTERNAL && new_group == GROUP_PLAIN))
        return;
    *moved = (struct link){link->kind, link->value, ++model->clock};
    link->kind = LINK_NONE;
    if (is_open(model))
        OK(H5Lmove(model->group_ids[group], link_name(model, group, link), model->group_ids[new_group],
                   link_name(model, new_group, moved), H5P_DEFAULT, H5P_DEFAULT));
}

static inline void
attribute_write(const struct model *model, hid_t id, const struct attribute *attribute)
{
    static unsigned numbers[MAX_ATTRIBUTE_VALUES];
    const char *text = text_numbered(attribute->value);
    for (unsigned i = 0; i < attribute->count; i++)
        numbers[i] = attribute_element(attribute, i);
    OK(attribute->kind == ATTRIBUTE_STRING ? H5Awrite(id, model->string, &text)
                                           : H5Awrite(id, H5T_NATIVE_UINT, numbers));
    OK(H5Aclose(id));
}

/* Few values and sizes are common, so that objects often have equal attributes to share. */
static inline void
create_attribute(struct model *model)
{
    struct target target = pick_object(model, false);
    struct attribute *attribute = target.object ? pick_attribute(model, target.object, false) : NULL;
    if (attribute) {
        bool can_be_dense =
            model->settings.oldest != H5F_LIBVER_EARLIEST || target.object == &model->groups[GROUP_INDEXED];
        unsigned size = draw(model, 200), largest = can_be_dense ? MAX_ATTRIBUTE_VALUES : 14000;
        attribute->kind = ATTRIBUTE_NUMBERS + draw(model, 3);
        attribute->count = attribute->kind == ATTRIBUTE_STRING ? 1
                           : size == 0                         ? largest - draw(model, 5000)
                           : size < 30                         ? 1 + draw(model, 1500)
                                                               : 1 + draw(model, 2);
        attribute->value = draw(model, attribute->kind == ATTRIBUTE_STRING ? 100000 : 2);
        attribute->stamp = ++model->clock;
        model->committed_users += attribute->kind == ATTRIBUTE_COMMITTED;
    }
    if (attribute && is_open(model)) {
        hid_t space =
            OK(attribute->count == 1 ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &(hsize_t){attribute->count}, NULL));
        hid_t types[] = {0, H5T_STD_U32LE, model->committed, model->string};
        attribute_write(model,
                        OK(H5Acreate2(target.id, attribute_name(target.object, attribute), types[attribute->kind],
                                      space, H5P_DEFAULT, H5P_DEFAULT)),
                        attribute);
        OK(H5Sclose(space));
    }
    target_close(target);
}

static inline void
write_attribute(struct model *model)
{
    struct target target = pick_object(model, false);
    struct attribute *attribute = target.object ? pick_attribute(model, target.object, true) : NULL;
    if (attribute)
        attribute->value = draw(model, attribute->kind == ATTRIBUTE_STRING ? 100000 : 2);
    if (attribute && is_open(model))
        attribute_write(model, OK(H5Aopen(target.id, attribute_name(target.object, attribute), H5P_DEFAULT)),
                        attribute);
    target_close(target);
}

static inline void
rename_attribute(struct model *model)
{
    if (model->settings.sharing && spares_stock(model))
        return;
    struct target target = pick_object(model, false);
    struct attribute *attribute = target.object ? pick_attribute(model, target.object, true) : NULL;
    struct attribute *renamed = attribute ? pick_attribute(model, target.object, false) : NULL;
    if (renamed) {
        *renamed = *attribute;
        attribute->kind = ATTRIBUTE_NONE;
    }
    if (renamed && is_open(model))
        OK(H5Arename(target.id, attribute_name(target.object, attribute), attribute_name(target.object, renamed)));
    target_close(target);
}

static inline void
delete_attribute(struct model *model)
{
    struct target target = pick_object(model, false);
    struct attribute *attribute = target.object ? pick_attribute(model, target.object, true) : NULL;
    if (attribute) {
        model->committed_users -= attribute->kind == ATTRIBUTE_COMMITTED;
        attribute->kind = ATTRIBUTE_NONE;
    }
    if (attribute && is_open(model))
        OK(H5Adelete(target.id, attribute_name(target.object, attribute)));
    target_close(target);
}

static inline void
write_block(const struct model *model, struct target target, const hsize_t *start, const hsize_t *count)
{
    static char *texts[MAX_SIDE * MAX_SIDE];
    static unsigned numbers[MAX_SIDE * MAX_SIDE];
    bool has_strings = target.object->kind == OBJECT_STRINGS;
    size_t nelements = count[0] * count[1];
    for (size_t i = 0; i < nelements; i++) {
        numbers[i] = target.object->values[start[0] + i / count[1]][start[1] + i % count[1]];
        texts[i] = has_strings ? strdup(text_numbered(numbers[i])) : NULL;
    }
    hid_t memory = OK(H5Screate_simple(2, count, NULL)), space = OK(H5Dget_space(target.id));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL));
    OK(H5Dwrite(target.id, has_strings ? model->string : H5T_NATIVE_UINT, memory, space, H5P_DEFAULT,
                has_strings ? (void *)texts : (void *)numbers));
    OK(H5Sclose(space));
    OK(H5Sclose(memory));
    for (size_t i = 0; i < nelements; i++)
        free(texts[i]);
}

static inline void
write_dataset(struct model *model)
{
    struct target target = pick_object(model, true);
    if (!target.object)
        return;
    hsize_t start[2], count[2];
    for (int d = 0; d < 2; d++) {
        count[d] = 1 + draw(model, target.object->dims[d]);
        start[d] = draw(model, target.object->dims[d] - count[d] + 1);
    }
    for (hsize_t row = 0; row < count[0]; row++)
        for (hsize_t column = 0; column < count[1]; column++)
            target.object->values[start[0] + row][start[1] + column] = 1 + draw(model, 100000);
    if (is_open(model))
        write_block(model, target, start, count);
    target_close(target);
}

static inline void
resize_dataset(struct model *model)
{
    if (model->settings.sharing && spares_stock(model))
        return;
    struct target target = pick_object(model, true);
    struct object *object = target.object;
    if (object && object->kind >= OBJECT_FIXED) {
        object->dims[0] = 1 + draw(model, MAX_SIDE);
        object->dims[1] = 1 + draw(model, MAX_SIDE);
        for (hsize_t row = 0; row < MAX_SIDE; row++)
            for (hsize_t column = row < object->dims[0] ? object->dims[1] : 0; column < MAX_SIDE; column++)
                object->values[row][column] = 0;
        if (is_open(model))
            OK(H5Dset_extent(target.id, object->dims));
    }
    target_close(target);
}

static inline void
flush_file(struct model *model)
{
    if (is_open(model))
        OK(H5Fflush(model->file, H5F_SCOPE_LOCAL));
}

enum {
    CYCLE_NROUNDS = 8
};

/* A cycle of rounds fills the file, stirs it and empties it, so that each tree and heap splits and merges. */
static inline void
play_round(struct model *model, unsigned round, unsigned nchanges)
{
    static const struct {
        void (*change)(struct model *model);
        unsigned weights[3];
    } changes[] = {
        {create_object, {50, 20, 4}},
        {create_link, {450, 150, 20}},
        {delete_link, {30, 170, 560}},
        {move_link, {30, 130, 20}},
        {create_attribute, {330, 150, 15}},
        {write_attribute, {20, 90, 10}},
        {rename_attribute, {20, 70, 10}},
        {delete_attribute, {20, 150, 330}},
        {write_dataset, {25, 35, 15}},
        {resize_dataset, {23, 33, 14}},
        {flush_file, {2, 2, 2}},
    };
    static const unsigned moods[CYCLE_NROUNDS] = {0, 0, 0, 1, 1, 2, 2, 2};
    unsigned mood = moods[round % CYCLE_NROUNDS];
    model->round = round;
    while (nchanges--) {
        size_t i = 0;
        for (unsigned ticket = draw(model, 1000); ticket >= changes[i].weights[mood]; i++)
            ticket -= changes[i].weights[mood];
        changes[i].change(model);
    }
}

#endif
