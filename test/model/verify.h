/* Compares all of an open file with the state. */
#ifndef TEST_MODEL_VERIFY_H
#define TEST_MODEL_VERIFY_H

#include "model/state.h"

/* Follows an iteration, which must be in the order of names or of creation. */
struct walk {
    const struct model *model;
    const struct object *object;
    const struct link *links;
    H5_index_t index;
    unsigned count, last_stamp, last_number;
};

static inline void
walk_step(struct walk *walk, const char *name, unsigned stamp)
{
    assert_string_equal(name, text_numbered(number_of(name)));
    if (walk->index == H5_INDEX_CRT_ORDER)
        assert_true(stamp > walk->last_stamp);
    else if (walk->count)
        assert_true(strcmp(name, text_numbered(walk->last_number)) > 0);
    walk->last_stamp = stamp;
    walk->last_number = number_of(name);
    walk->count++;
}

static inline void
verify_attribute_values(const struct model *model, hid_t id, const struct attribute *attribute)
{
    static unsigned numbers[MAX_ATTRIBUTE_VALUES];
    hid_t space = OK(H5Aget_space(id)), type = OK(H5Aget_type(id));
    assert_int_equal(H5Sget_simple_extent_npoints(space), attribute->count);
    assert_int_equal(H5Tcommitted(type), attribute->kind == ATTRIBUTE_COMMITTED);
    OK(H5Tclose(type));
    OK(H5Sclose(space));
    if (attribute->kind == ATTRIBUTE_STRING) {
        char *text;
        OK(H5Aread(id, model->string, &text));
        assert_string_equal(text, text_numbered(attribute->value));
        OK(H5free_memory(text));
        return;
    }
    OK(H5Aread(id, H5T_NATIVE_UINT, numbers));
    for (unsigned i = 0; i < attribute->count; i++)
        if (numbers[i] != attribute_element(attribute, i))
            fail_msg("element %u of an attribute is %u", i, numbers[i]);
}

static inline herr_t
verify_attribute(hid_t object, const char *name, const H5A_info_t *info, void *data)
{
    struct walk *walk = data;
    assert_in_range(number_of(name), 0, walk->object->nattributes - 1);
    const struct attribute *attribute = &walk->object->attributes[number_of(name)];
    assert_int_not_equal(attribute->kind, ATTRIBUTE_NONE);
    walk_step(walk, name, attribute->stamp);
    if (attribute->kind != ATTRIBUTE_STRING)
        assert_int_equal(info->data_size, 4 * attribute->count);
    if (walk->index == H5_INDEX_NAME) {
        hid_t id = OK(H5Aopen(object, name, H5P_DEFAULT));
        verify_attribute_values(walk->model, id, attribute);
        OK(H5Aclose(id));
    }
    return 0;
}

static inline void
verify_attributes(const struct model *model, hid_t id, const struct object *object, H5_index_t index)
{
    struct walk walk = {.model = model, .object = object, .index = index};
    unsigned count = 0;
    for (unsigned i = 0; i < object->nattributes; i++)
        count += object->attributes[i].kind != ATTRIBUTE_NONE;
    H5O_info2_t info;
    OK(H5Oget_info3(id, &info, H5O_INFO_NUM_ATTRS));
    assert_int_equal(info.num_attrs, count);
    OK(H5Aiterate2(id, index, H5_ITER_INC, NULL, verify_attribute, &walk));
    assert_int_equal(walk.count, count);
}

static inline void
verify_dataset(const struct model *model, hid_t id, const struct object *object)
{
    static char *texts[MAX_SIDE * MAX_SIDE];
    static unsigned numbers[MAX_SIDE * MAX_SIDE];
    hsize_t dims[2];
    hid_t space = OK(H5Dget_space(id));
    assert_int_equal(H5Sget_simple_extent_dims(space, dims, NULL), 2);
    assert_memory_equal(dims, object->dims, sizeof dims);
    OK(H5Sclose(space));
    bool has_strings = object->kind == OBJECT_STRINGS;
    memset(texts, 0, dims[0] * dims[1] * sizeof *texts);
    OK(H5Dread(id, has_strings ? model->string : H5T_NATIVE_UINT, H5S_ALL, H5S_ALL, H5P_DEFAULT,
               has_strings ? (void *)texts : (void *)numbers));
    for (size_t i = 0; i < dims[0] * dims[1]; i++) {
        unsigned expected = object->values[i / dims[1]][i % dims[1]];
        if (!has_strings) {
            assert_int_equal(numbers[i], expected);
            continue;
        }
        assert_string_equal(texts[i] ? texts[i] : "", expected ? text_numbered(expected) : "");
        OK(H5free_memory(texts[i]));
    }
}

static inline void
verify_object(const struct model *model, hid_t id, const struct object *object)
{
    H5O_info2_t info;
    OK(H5Oget_info3(id, &info, H5O_INFO_BASIC));
    assert_int_equal(info.type, object->values ? H5O_TYPE_DATASET : H5O_TYPE_GROUP);
    assert_int_equal(info.rc, object->nlinks);
    verify_attributes(model, id, object, H5_INDEX_NAME);
    if (object->values)
        verify_dataset(model, id, object);
    OK(H5Oclose(id));
}

static inline herr_t
verify_link(hid_t group, const char *name, const H5L_info2_t *info, void *data)
{
    static const H5L_type_t types[] = {H5L_TYPE_ERROR, H5L_TYPE_HARD, H5L_TYPE_SOFT, H5L_TYPE_EXTERNAL};
    struct walk *walk = data;
    assert_in_range(number_of(name), 0, NLINKS - 1);
    const struct link *link = &walk->links[number_of(name)];
    assert_int_equal(info->type, types[link->kind]);
    walk_step(walk, name, link->stamp);
    if (walk->index == H5_INDEX_CRT_ORDER)
        return 0;
    if (link->kind == LINK_HARD) {
        verify_object(walk->model, OK(H5Oopen(group, name, H5P_DEFAULT)), &walk->model->objects[link->value]);
        return 0;
    }
    char value[MAX_TEXT];
    const char *path = value;
    OK(H5Lget_val(group, name, value, sizeof value, H5P_DEFAULT));
    if (link->kind == LINK_EXTERNAL)
        OK(H5Lunpack_elink_val(value, info->u.val_size, NULL, NULL, &path));
    assert_string_equal(path, text_numbered(link->value));
    return 0;
}

static inline void
verify_links(const struct model *model, unsigned group, H5_index_t index)
{
    struct walk walk = {.model = model, .links = model->links[group], .index = index};
    hid_t id = model->group_ids[group];
    unsigned count = 0;
    for (unsigned i = 0; i < NLINKS; i++)
        count += walk.links[i].kind != LINK_NONE;
    H5G_info_t info;
    OK(H5Gget_info(id, &info));
    assert_int_equal(info.nlinks, count);
    OK(H5Literate2(id, index, H5_ITER_INC, NULL, verify_link, &walk));
    assert_int_equal(walk.count, count);
    if (!count)
        return;
    char name[MAX_TEXT];
    OK(H5Lget_name_by_idx(id, ".", index, H5_ITER_DEC, 0, name, sizeof name, H5P_DEFAULT));
    assert_int_equal(number_of(name), walk.last_number);
}

static inline void
verify_file(const struct model *model)
{
    for (unsigned group = 0; group < NGROUPS; group++) {
        bool tracks_order = group == GROUP_INDEXED || group == GROUP_TRACKED;
        for (H5_index_t index = H5_INDEX_NAME; index <= (tracks_order ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME); index++) {
            verify_links(model, group, index);
            verify_attributes(model, model->group_ids[group], &model->groups[group], index);
        }
    }
    /* Equal attributes that are shared count once between them. */
    H5O_info2_t info;
    OK(H5Oget_info3(model->committed, &info, H5O_INFO_BASIC));
    assert_in_range(info.rc, model->settings.sharing ? 1 : 1 + model->committed_users, 1 + model->committed_users);
}

#endif
