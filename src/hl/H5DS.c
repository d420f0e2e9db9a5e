/*
 * Dimension scales. A dataset lists the scales of each dimension in DIMENSION_LIST, and a scale lists its users in
 * REFERENCE_LIST. An object reference is an address, so references are compared without being followed. In both
 * lists the last entry takes the place of one that is removed, which programs see as the scales' order.
 */
#include "hl/support.h"

struct scale_lists {
    hid_t type;
    hsize_t rank;
    hvl_t *lists;
    bool is_stored;
};

#define AUTO_LISTS __attribute__((cleanup(scale_lists_release)))

static void
scale_lists_release(struct scale_lists *scales)
{
    for (hsize_t i = 0; scales->lists && i < scales->rank; i++)
        free(scales->lists[i].p);
    free(scales->lists);
    hl_close_indirect(&scales->type);
}

static int
check_dataset(hid_t id)
{
    REQUIRE(H5Iget_type(id) == H5I_DATASET, "not a dataset ID");
    return 0;
}

/* Returns the rank. A scalar can have scales as if it had one dimension. */
static int
check_dimension(hid_t dataset, unsigned dimension, bool scalar_counts)
{
    TRY(check_dataset(dataset));
    int rank = hl_dataset_dims(dataset, NULL);
    TRY(rank);
    rank += !rank && scalar_counts;
    REQUIRE(dimension < (unsigned)rank, "the dataset has no dimension %u", dimension);
    return rank;
}

static int
scale_lists_init(struct scale_lists *scales, hid_t dataset, unsigned dimension, bool scalar_counts)
{
    int rank = check_dimension(dataset, dimension, scalar_counts);
    TRY(rank);
    TRY(scales->type = H5Tvlen_create(H5T_STD_REF_OBJ));
    hssize_t count = hl_get_attribute(dataset, DIMENSION_LIST, scales->type, &scales->lists);
    TRY(count);
    scales->is_stored = scales->lists != NULL;
    scales->rank = scales->is_stored ? (hsize_t)count : (hsize_t)rank;
    REQUIRE(scales->rank == (hsize_t)rank, DIMENSION_LIST " does not have one entry for each dimension");
    if (!scales->is_stored)
        ALLOCATE(scales->lists, (size_t)rank, sizeof *scales->lists);
    return 0;
}

static int
overwrite_attribute(hid_t object, const char *name, hid_t type, const void *values)
{
    AUTO_ID hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    TRY(attribute);
    return H5Awrite(attribute, type, values);
}

static int
scale_lists_store(const struct scale_lists *scales, hid_t dataset)
{
    if (!scales->is_stored)
        return hl_set_attribute(dataset, DIMENSION_LIST, scales->type, &scales->rank, scales->lists);
    for (hsize_t i = 0; i < scales->rank; i++)
        if (scales->lists[i].len)
            return overwrite_attribute(dataset, DIMENSION_LIST, scales->type, scales->lists);
    return H5Adelete(dataset, DIMENSION_LIST);
}

/* The list's length if the scale is not in it. */
static size_t
find_scale(const hvl_t *list, hobj_ref_t scale)
{
    size_t i = 0;
    while (i < list->len && ((const hobj_ref_t *)list->p)[i] != scale)
        i++;
    return i;
}

struct user {
    hobj_ref_t dataset;
    unsigned dimension, padding;
};

/* Early releases named the two members differently, so a stored list is read by the names that it has. */
static hid_t
user_type(hid_t scale)
{
    AUTO_FREE char *first = NULL;
    AUTO_FREE char *second = NULL;
    if (H5Aexists(scale, REFERENCE_LIST) > 0) {
        AUTO_ID hid_t attribute = H5Aopen(scale, REFERENCE_LIST, H5P_DEFAULT);
        AUTO_ID hid_t stored = H5Aget_type(attribute);
        REQUIRE(H5Tget_class(stored) == H5T_COMPOUND && H5Tget_nmembers(stored) == 2,
                REFERENCE_LIST " is not a list of datasets and dimensions");
        first = H5Tget_member_name(stored, 0);
        second = H5Tget_member_name(stored, 1);
    }
    AUTO_ID hid_t type = H5Tcreate(H5T_COMPOUND, sizeof(struct user));
    TRY(H5Tinsert(type, first ? first : "dataset", offsetof(struct user, dataset), H5T_STD_REF_OBJ));
    TRY(H5Tinsert(type, second ? second : "dimension", offsetof(struct user, dimension), H5T_NATIVE_UINT));
    return hl_take(&type);
}

enum listing {
    LOOK,
    ADD,
    REMOVE
};

/* Returns whether the scale listed the user before. */
static htri_t
list_user(hid_t scale, struct user user, enum listing action)
{
    AUTO_ID hid_t type = user_type(scale);
    TRY(type);
    AUTO_FREE struct user *users = NULL;
    hssize_t count = hl_get_attribute(scale, REFERENCE_LIST, type, &users);
    TRY(count);
    hsize_t kept = (hsize_t)count;
    for (hsize_t i = kept; i-- > 0;)
        if (users[i].dataset == user.dataset && users[i].dimension == user.dimension)
            users[i] = users[--kept];
    bool was_listed = kept < (hsize_t)count;
    if (action == ADD && !was_listed) {
        if (users)
            users[kept] = user;
        TRY(hl_set_attribute(scale, REFERENCE_LIST, type, &(hsize_t){kept + 1}, users ? users : &user));
    } else if (action == REMOVE && was_listed) {
        TRY(kept ? hl_set_attribute(scale, REFERENCE_LIST, type, &kept, users) : H5Adelete(scale, REFERENCE_LIST));
    }
    return was_listed;
}

/* Checks that the first could have the second as a scale, and gives a reference to each. */
static int
refer_to_pair(hid_t dataset, hid_t scale, hobj_ref_t *to_dataset, hobj_ref_t *to_scale)
{
    H5O_info2_t dataset_info, scale_info;
    TRY(check_dataset(scale));
    htri_t is_scale = H5DSis_scale(dataset);
    TRY(is_scale);
    REQUIRE(!is_scale, "a dimension scale cannot have scales");
    TRY(H5Oget_info3(dataset, &dataset_info, H5O_INFO_BASIC));
    TRY(H5Oget_info3(scale, &scale_info, H5O_INFO_BASIC));
    REQUIRE(dataset_info.fileno == scale_info.fileno, "a dataset and its scale must be in the same file");
    TRY(H5Rcreate(to_dataset, dataset, ".", H5R_OBJECT, H5I_INVALID_HID));
    TRY(H5Rcreate(to_scale, scale, ".", H5R_OBJECT, H5I_INVALID_HID));
    REQUIRE(*to_dataset != *to_scale, "a dataset cannot be its own scale");
    return 0;
}

static int
check_may_attach(hid_t dataset, hid_t scale)
{
    htri_t has_scales = H5Aexists(scale, DIMENSION_LIST);
    TRY(has_scales);
    REQUIRE(!has_scales, "a dataset that has scales cannot be one");
    AUTO_FREE char *class = NULL;
    TRY(hl_get_text(dataset, "CLASS", &class));
    static const char *const reserved[] = {"IMAGE", "PALETTE", "TABLE"};
    for (size_t i = 0; class && i < COUNT_OF(reserved); i++)
        REQUIRE(strcmp(class, reserved[i]) != 0, "a dataset of the class %s cannot have scales", class);
    return 0;
}

herr_t
H5DSattach_scale(hid_t did, hid_t dsid, unsigned int idx)
{
    hobj_ref_t dataset, scale;
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(refer_to_pair(did, dsid, &dataset, &scale));
    TRY(check_may_attach(did, dsid));
    TRY(scale_lists_init(&scales, did, idx, true));
    TRY(list_user(dsid, (struct user){dataset, idx, 0}, ADD));
    hvl_t *list = &scales.lists[idx];
    if (find_scale(list, scale) == list->len) {
        hobj_ref_t *longer = realloc(list->p, (list->len + 1) * sizeof *longer);
        REQUIRE(longer, "out of memory");
        list->p = longer;
        longer[list->len++] = scale;
        TRY(scale_lists_store(&scales, did));
    }
    htri_t is_scale = H5DSis_scale(dsid);
    TRY(is_scale);
    return is_scale ? 0 : hl_set_text(dsid, "CLASS", DIMENSION_SCALE_CLASS);
}

herr_t
H5DSdetach_scale(hid_t did, hid_t dsid, unsigned int idx)
{
    hobj_ref_t dataset, scale;
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(refer_to_pair(did, dsid, &dataset, &scale));
    TRY(scale_lists_init(&scales, did, idx, true));
    hvl_t *list = &scales.lists[idx];
    size_t i = find_scale(list, scale);
    REQUIRE(i < list->len, "the scale is not attached to dimension %u", idx);
    hobj_ref_t *items = list->p;
    items[i] = items[--list->len];
    TRY(scale_lists_store(&scales, did));
    return list_user(dsid, (struct user){dataset, idx, 0}, REMOVE) < 0 ? -1 : 0;
}

htri_t
H5DSis_attached(hid_t did, hid_t dsid, unsigned int idx)
{
    hobj_ref_t dataset, scale;
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(refer_to_pair(did, dsid, &dataset, &scale));
    REQUIRE(H5DSis_scale(dsid) > 0, "not a dimension scale");
    TRY(scale_lists_init(&scales, did, idx, true));
    if (find_scale(&scales.lists[idx], scale) == scales.lists[idx].len)
        return false;
    return list_user(dsid, (struct user){dataset, idx, 0}, LOOK);
}

int
H5DSget_num_scales(hid_t did, unsigned int idx)
{
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(scale_lists_init(&scales, did, idx, false));
    return (int)scales.lists[idx].len;
}

herr_t
H5DSiterate_scales(hid_t did, unsigned int dim, int *idx, H5DS_iterate_t visitor, void *visitor_data)
{
    AUTO_LISTS struct scale_lists scales = {0};
    REQUIRE(visitor, "the visitor cannot be NULL");
    TRY(scale_lists_init(&scales, did, dim, false));
    const hvl_t *list = &scales.lists[dim];
    REQUIRE(!idx || (*idx >= 0 && (size_t)*idx < list->len), "dimension %u has no scale number %d", dim, *idx);
    herr_t result = 0;
    for (size_t i = idx ? (size_t)*idx : 0; i < list->len && !result; i++) {
        /* A scale that has been deleted is passed over. */
        AUTO_ID hid_t scale = H5I_INVALID_HID;
        H5E_BEGIN_TRY scale = H5Rdereference2(did, H5P_DEFAULT, H5R_OBJECT, (const hobj_ref_t *)list->p + i);
        H5E_END_TRY
        if (scale < 0)
            continue;
        if (idx)
            *idx = (int)i;
        result = visitor(did, dim, scale, visitor_data);
    }
    return result;
}

herr_t
H5DSset_scale(hid_t dsid, const char *dimname)
{
    TRY(check_dataset(dsid));
    htri_t has_scales = H5Aexists(dsid, DIMENSION_LIST);
    TRY(has_scales);
    REQUIRE(!has_scales, "a dataset that has scales cannot be one");
    TRY(hl_set_text(dsid, "CLASS", DIMENSION_SCALE_CLASS));
    return dimname ? hl_set_text(dsid, "NAME", dimname) : 0;
}

htri_t
H5DSis_scale(hid_t did)
{
    TRY(check_dataset(did));
    htri_t has_class = H5Aexists(did, "CLASS");
    if (has_class <= 0)
        return has_class;
    /* The specification fixes the attribute's type as well. */
    AUTO_ID hid_t attribute = H5Aopen(did, "CLASS", H5P_DEFAULT);
    AUTO_ID hid_t type = H5Aget_type(attribute);
    TRY(type);
    char class[sizeof DIMENSION_SCALE_CLASS];
    if (H5Tget_class(type) != H5T_STRING || H5Tget_strpad(type) != H5T_STR_NULLTERM ||
        H5Tget_size(type) != sizeof class || H5Aget_storage_size(attribute) != sizeof class)
        return false;
    TRY(H5Aread(attribute, type, class));
    return memcmp(class, DIMENSION_SCALE_CLASS, sizeof class) == 0;
}

static ssize_t
copy_out(const char *text, char *out, size_t size)
{
    if (out && size)
        snprintf(out, size, "%s", text ? text : "");
    return text ? (ssize_t)strlen(text) : 0;
}

ssize_t
H5DSget_scale_name(hid_t did, char *name, size_t size)
{
    REQUIRE(H5DSis_scale(did) > 0, "not a dimension scale");
    AUTO_FREE char *text = NULL;
    TRY(hl_get_text(did, "NAME", &text));
    return copy_out(text, name, size);
}

struct labels {
    hid_t type;
    hsize_t count;
    char **texts; /* NULL if the dataset has none */
};

#define AUTO_LABELS __attribute__((cleanup(labels_release)))

static void
labels_release(struct labels *labels)
{
    for (hsize_t i = 0; labels->texts && i < labels->count; i++)
        free(labels->texts[i]);
    free(labels->texts);
    hl_close_indirect(&labels->type);
}

static int
labels_init(struct labels *labels, hid_t dataset, unsigned dimension)
{
    int rank = check_dimension(dataset, dimension, false);
    TRY(rank);
    TRY(labels->type = H5Tcopy(H5T_C_S1));
    TRY(H5Tset_size(labels->type, H5T_VARIABLE));
    hssize_t count = hl_get_attribute(dataset, DIMENSION_LABELS, labels->type, &labels->texts);
    TRY(count);
    labels->count = labels->texts ? (hsize_t)count : (hsize_t)rank;
    REQUIRE(labels->count == (hsize_t)rank, DIMENSION_LABELS " does not have one entry for each dimension");
    return 0;
}

herr_t
H5DSset_label(hid_t did, unsigned int idx, const char *label)
{
    AUTO_LABELS struct labels labels = {0};
    REQUIRE(label, "the label cannot be NULL");
    TRY(labels_init(&labels, did, idx));
    const char *texts[H5S_MAX_RANK] = {0};
    if (labels.texts)
        memcpy(texts, labels.texts, labels.count * sizeof *texts);
    texts[idx] = label;
    return labels.texts ? overwrite_attribute(did, DIMENSION_LABELS, labels.type, texts)
                        : hl_set_attribute(did, DIMENSION_LABELS, labels.type, &labels.count, texts);
}

ssize_t
H5DSget_label(hid_t did, unsigned int idx, char *label, size_t size)
{
    AUTO_LABELS struct labels labels = {0};
    TRY(labels_init(&labels, did, idx));
    return copy_out(labels.texts ? labels.texts[idx] : NULL, label, size);
}

herr_t
H5DSwith_new_ref(hid_t obj_id, hbool_t *with_new_ref)
{
    hbool_t is_native;
    REQUIRE(with_new_ref, "with_new_ref cannot be NULL");
    TRY(H5VLobject_is_native(obj_id, &is_native));
    *with_new_ref = !is_native;
    return 0;
}
