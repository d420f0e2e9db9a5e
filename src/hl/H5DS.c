/*
 * Dimension scales. A dataset lists the scales of each dimension in DIMENSION_LIST, and a scale lists its users in
 * REFERENCE_LIST. Old references are compared without being followed. In both
 * lists the last entry takes the place of one that is removed, which programs see as the scales' order.
 */
#include "hl/support.h"

/* Scales use the old object references, which are addresses, unless the connector has no addresses. */
struct reference {
    hbool_t is_new;
    hid_t object; /* borrowed */
    union {
        H5R_ref_t new;
        hobj_ref_t old;
    } value;
};

#define AUTO_REFERENCE __attribute__((cleanup(reference_release)))

static hid_t
reference_type(bool is_new)
{
    return is_new ? H5T_STD_REF : H5T_STD_REF_OBJ;
}

static size_t
reference_nbytes(bool is_new)
{
    return is_new ? sizeof(H5R_ref_t) : sizeof(hobj_ref_t);
}

/* Lets go of the files that new references hold, and leaves the error stack as it is. */
static void
reclaim(hid_t type, hsize_t count, void *values)
{
    hid_t errors = hl_save_errors();
    hl_reclaim(type, count, values);
    hl_restore_errors(errors);
}

static void
reference_release(struct reference *reference)
{
    if (reference->is_new)
        reclaim(H5T_STD_REF, 1, &reference->value);
}

static int
reference_init(struct reference *reference, hid_t object)
{
    reference->object = object;
    TRY(H5DSwith_new_ref(object, &reference->is_new));
    return reference->is_new ? H5Rcreate_object(object, ".", H5P_DEFAULT, &reference->value.new)
                             : H5Rcreate(&reference->value.old, object, ".", H5R_OBJECT, H5I_INVALID_HID);
}

/* New references to one object differ if only one of them names its file. */
static htri_t
leads_to(H5R_ref_t *reference, hid_t object)
{
    AUTO_ID hid_t found = H5I_INVALID_HID;
    H5E_BEGIN_TRY found = H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT);
    H5E_END_TRY
    H5O_info2_t a, b;
    int order;
    if (found < 0)
        return hl_has_lacked_memory() ? -1 : false;
    TRY(H5Oget_info3(found, &a, H5O_INFO_BASIC));
    TRY(H5Oget_info3(object, &b, H5O_INFO_BASIC));
    TRY(H5Otoken_cmp(object, &a.token, &b.token, &order));
    return a.fileno == b.fileno && order == 0;
}

static htri_t
reference_equals(const struct reference *reference, void *other)
{
    return reference->is_new ? leads_to(other, reference->object) : reference->value.old == *(const hobj_ref_t *)other;
}

/* Swaps an item with the last one, which leaves it there to be reclaimed. */
static void
move_to_end(void *items, size_t nbytes, size_t index, size_t count)
{
    for (char *item = (char *)items + index * nbytes, *last = (char *)items + (count - 1) * nbytes; nbytes--;) {
        const char byte = item[nbytes];
        item[nbytes] = last[nbytes];
        last[nbytes] = byte;
    }
}

struct scale_lists {
    hbool_t are_new;
    hid_t type;
    hsize_t rank;
    hvl_t *lists;
    bool is_stored;
};

#define AUTO_LISTS __attribute__((cleanup(scale_lists_release)))

static void
scale_lists_release(struct scale_lists *scales)
{
    if (scales->lists && scales->are_new)
        reclaim(scales->type, scales->rank, scales->lists);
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
    TRY(H5DSwith_new_ref(dataset, &scales->are_new));
    TRY(scales->type = H5Tvlen_create(reference_type(scales->are_new)));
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

/* Returns whether the scale is in the list. */
static htri_t
find_scale(const hvl_t *list, const struct reference *scale, size_t *index)
{
    for (*index = 0; *index < list->len; ++*index) {
        htri_t is_same = reference_equals(scale, (char *)list->p + *index * reference_nbytes(scale->is_new));
        if (is_same)
            return is_same;
    }
    return false;
}

/* A user of a scale is a reference to a dataset, then this. */
struct user_tail {
    unsigned dimension, padding;
};

/* Early releases named the two members differently, so a stored list is read by the names that it has. */
static hid_t
user_type(hid_t scale, bool is_new)
{
    AUTO_FREE char *first = NULL;
    AUTO_FREE char *second = NULL;
    htri_t has_list = H5Aexists(scale, REFERENCE_LIST);
    TRY(has_list);
    if (has_list) {
        AUTO_ID hid_t attribute = H5Aopen(scale, REFERENCE_LIST, H5P_DEFAULT);
        AUTO_ID hid_t stored = H5Aget_type(attribute);
        REQUIRE(H5Tget_class(stored) == H5T_COMPOUND && H5Tget_nmembers(stored) == 2,
                REFERENCE_LIST " is not a list of datasets and dimensions");
        first = H5Tget_member_name(stored, 0);
        second = H5Tget_member_name(stored, 1);
        REQUIRE(first && second, "out of memory");
    }
    AUTO_ID hid_t type = H5Tcreate(H5T_COMPOUND, reference_nbytes(is_new) + sizeof(struct user_tail));
    TRY(H5Tinsert(type, first ? first : "dataset", 0, reference_type(is_new)));
    TRY(H5Tinsert(type, second ? second : "dimension", reference_nbytes(is_new), H5T_NATIVE_UINT));
    return hl_take(&type);
}

enum listing {
    LOOK,
    ADD,
    REMOVE
};

/* users has room for one more. */
static htri_t
edit_users(hid_t scale, hid_t type, char *users, hsize_t count, const struct reference *dataset, unsigned dimension,
           enum listing action)
{
    const size_t tail_offset = reference_nbytes(dataset->is_new), nbytes = tail_offset + sizeof(struct user_tail);
    hsize_t kept = count;
    for (hsize_t i = count; i-- > 0;) {
        bool has_dimension = !memcmp(users + i * nbytes + tail_offset, &dimension, sizeof dimension);
        htri_t is_same = has_dimension ? reference_equals(dataset, users + i * nbytes) : false;
        TRY(is_same);
        if (is_same)
            move_to_end(users, nbytes, i, kept--);
    }
    bool was_listed = kept < count;
    if (action == ADD && !was_listed) {
        memcpy(users + count * nbytes, &dataset->value, tail_offset);
        memcpy(users + count * nbytes + tail_offset, &dimension, sizeof dimension);
        TRY(hl_set_attribute(scale, REFERENCE_LIST, type, &(hsize_t){count + 1}, users));
    } else if (action == REMOVE && was_listed) {
        TRY(kept ? hl_set_attribute(scale, REFERENCE_LIST, type, &kept, users) : H5Adelete(scale, REFERENCE_LIST));
    }
    return was_listed;
}

/* Returns whether the scale listed the user before. */
static htri_t
list_user(hid_t scale, const struct reference *dataset, unsigned dimension, enum listing action)
{
    AUTO_ID hid_t type = user_type(scale, dataset->is_new);
    TRY(type);
    AUTO_FREE char *users = NULL;
    hssize_t count = hl_get_attribute(scale, REFERENCE_LIST, type, &users);
    TRY(count);
    if (!users)
        ALLOCATE(users, 1, H5Tget_size(type));
    htri_t was_listed = edit_users(scale, type, users, (hsize_t)count, dataset, dimension, action);
    if (dataset->is_new)
        reclaim(type, (hsize_t)count, users);
    return was_listed;
}

/* Checks that the first could have the second as a scale, and gives a reference to each. */
static int
refer_to_pair(hid_t dataset, hid_t scale, struct reference *to_dataset, struct reference *to_scale)
{
    H5O_info2_t dataset_info, scale_info;
    TRY(check_dataset(scale));
    htri_t is_scale = H5DSis_scale(dataset);
    TRY(is_scale);
    REQUIRE(!is_scale, "a dimension scale cannot have scales");
    TRY(H5Oget_info3(dataset, &dataset_info, H5O_INFO_BASIC));
    TRY(H5Oget_info3(scale, &scale_info, H5O_INFO_BASIC));
    REQUIRE(dataset_info.fileno == scale_info.fileno, "a dataset and its scale must be in the same file");
    TRY(reference_init(to_dataset, dataset));
    TRY(reference_init(to_scale, scale));
    REQUIRE(to_dataset->is_new == to_scale->is_new, "a dataset and its scale must have the same connector");
    REQUIRE(!reference_equals(to_dataset, &to_scale->value), "a dataset cannot be its own scale");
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
    AUTO_REFERENCE struct reference dataset = {0}, scale = {0};
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(refer_to_pair(did, dsid, &dataset, &scale));
    TRY(check_may_attach(did, dsid));
    TRY(scale_lists_init(&scales, did, idx, true));
    TRY(list_user(dsid, &dataset, idx, ADD));
    hvl_t *list = &scales.lists[idx];
    htri_t is_listed = find_scale(list, &scale, &(size_t){0});
    TRY(is_listed);
    if (!is_listed) {
        const size_t nbytes = reference_nbytes(scale.is_new);
        char *longer = realloc(list->p, (list->len + 1) * nbytes);
        REQUIRE(longer, "out of memory");
        list->p = longer;
        memcpy(longer + list->len++ * nbytes, &scale.value, nbytes);
        scale = (struct reference){0};
        TRY(scale_lists_store(&scales, did));
    }
    htri_t is_scale = H5DSis_scale(dsid);
    TRY(is_scale);
    return is_scale ? 0 : hl_set_text(dsid, "CLASS", DIMENSION_SCALE_CLASS);
}

herr_t
H5DSdetach_scale(hid_t did, hid_t dsid, unsigned int idx)
{
    AUTO_REFERENCE struct reference dataset = {0}, scale = {0};
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(refer_to_pair(did, dsid, &dataset, &scale));
    TRY(scale_lists_init(&scales, did, idx, true));
    hvl_t *list = &scales.lists[idx];
    size_t i;
    htri_t is_listed = find_scale(list, &scale, &i);
    TRY(is_listed);
    REQUIRE(is_listed, "the scale is not attached to dimension %u", idx);
    move_to_end(list->p, reference_nbytes(scale.is_new), i, list->len--);
    int status = scale_lists_store(&scales, did);
    list->len++;
    TRY(status);
    return list_user(dsid, &dataset, idx, REMOVE) < 0 ? -1 : 0;
}

htri_t
H5DSis_attached(hid_t did, hid_t dsid, unsigned int idx)
{
    AUTO_REFERENCE struct reference dataset = {0}, scale = {0};
    AUTO_LISTS struct scale_lists scales = {0};
    TRY(refer_to_pair(did, dsid, &dataset, &scale));
    REQUIRE(H5DSis_scale(dsid) > 0, "not a dimension scale");
    TRY(scale_lists_init(&scales, did, idx, true));
    htri_t is_listed = find_scale(&scales.lists[idx], &scale, &(size_t){0});
    return is_listed > 0 ? list_user(dsid, &dataset, idx, LOOK) : is_listed;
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
        H5E_BEGIN_TRY scale = scales.are_new
                                  ? H5Ropen_object((H5R_ref_t *)list->p + i, H5P_DEFAULT, H5P_DEFAULT)
                                  : H5Rdereference2(did, H5P_DEFAULT, H5R_OBJECT, (const hobj_ref_t *)list->p + i);
        H5E_END_TRY
        REQUIRE(scale >= 0 || !hl_has_lacked_memory(), "out of memory");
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
    H5A_info_t info;
    TRY(H5Aget_info(attribute, &info));
    if (H5Tget_class(type) != H5T_STRING || H5Tget_strpad(type) != H5T_STR_NULLTERM ||
        H5Tget_size(type) != sizeof class || info.data_size != sizeof class)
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
