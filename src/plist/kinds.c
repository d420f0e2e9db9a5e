/* The kinds of property that access, transfer, group and copy lists need. */
#include "plist/codec.h"
#include "plist/dapl.h"
#include "plist/dxpl.h"
#include "plist/gcpl.h"
#include "plist/ocpypl.h"
#include "plist/property.h"
#include "space/selection.h"

bool
texts_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static int
text_copy(const void *value, void *out)
{
    const char *text = *(char *const *)value;
    *(char **)out = text ? string_duplicate(text) : NULL;
    return text && !*(char **)out ? -1 : 0;
}

static void
text_release(void *value)
{
    free(TAKE(*(char **)value));
}

static bool
text_equal(const void *a, const void *b)
{
    return texts_equal(*(char *const *)a, *(char *const *)b);
}

static int
text_encode(const void *value, struct encoder *out)
{
    const char *text = *(char *const *)value;
    size_t length = text ? strlen(text) : 0;
    encoder_varying(out, length);
    encoder_bytes(out, text, length);
    return 0;
}

static int
text_decode(struct cursor *in, void *value)
{
    uint64_t length = cursor_varying(in);
    const char *text = (const char *)cursor_bytes(in, length);
    TRY(cursor_check(in));
    if (length)
        TRY_POINTER(*(char **)value = string_duplicate_n(text, length));
    return 0;
}

const struct property_kind kind_string = {
    .copy = text_copy, .release = text_release, .equal = text_equal, .encode = text_encode, .decode = text_decode};

/* A size whose default is a length byte of zero. */
static int
cache_size_encode(const void *value, struct encoder *out)
{
    if (*(const size_t *)value == H5D_CHUNK_CACHE_NBYTES_DEFAULT)
        encoder_u8(out, 0);
    else
        encoder_varying(out, *(const size_t *)value);
    return 0;
}

static int
cache_size_decode(struct cursor *in, void *value)
{
    bool is_default = cursor_left(in) && *in->at == 0;
    size_t size = cursor_varying(in);
    *(size_t *)value = is_default ? H5D_CHUNK_CACHE_NBYTES_DEFAULT : size;
    return 0;
}

const struct property_kind kind_cache_size = {.encode = cache_size_encode, .decode = cache_size_decode};

static const struct field group_fields[] = {
    FIELD(struct group_settings, local_heap_hint, 4),
    FIELD(struct group_settings, max_compact, 2),
    FIELD(struct group_settings, min_dense, 2),
    FIELD(struct group_settings, estimated_links, 2),
    FIELD(struct group_settings, estimated_name_length, 2),
    {0},
};

static int
group_encode(const void *value, struct encoder *out)
{
    fields_encode(group_fields, value, out);
    return 0;
}

static int
group_decode(struct cursor *in, void *value)
{
    fields_decode(group_fields, in, value);
    return 0;
}

const struct property_kind kind_group = {.encode = group_encode, .decode = group_decode};

static int
fapl_id_copy_for(const void *value, void *out, enum id_holder holder)
{
    hid_t id = *(const hid_t *)value;
    if (id != H5P_DEFAULT) {
        TRY_POINTER(fapl_from_id(id));
        TRY(id = plist_copy(id, holder));
    }
    *(hid_t *)out = id;
    return 0;
}

static int
fapl_id_copy(const void *value, void *out)
{
    return fapl_id_copy_for(value, out, ID_LIBRARY);
}

static int
fapl_id_export(const void *value, void *out)
{
    return fapl_id_copy_for(value, out, ID_APPLICATION);
}

static void
fapl_id_release(void *value)
{
    plist_drop(value);
}

static bool
fapl_id_equal(const void *a, const void *b)
{
    return plist_ids_equal(*(const hid_t *)a, *(const hid_t *)b);
}

static int
fapl_id_encode(const void *value, struct encoder *out)
{
    const struct plist *list = plist_find(*(const hid_t *)value, PLIST_FILE_ACCESS);
    encoder_u8(out, list != NULL);
    if (!list)
        return 0;
    GROWING_ENCODER(inner, out->encoding);
    TRY(plist_encode(list, &inner));
    encoder_varying(out, inner.nbytes);
    encoder_bytes(out, inner.bytes, inner.nbytes);
    return 0;
}

static int
fapl_id_decode(struct cursor *in, void *value)
{
    if (!cursor_u8(in))
        return 0;
    struct cursor inner = cursor_slice(in, cursor_varying(in));
    hid_t id = plist_decode(&inner, PLIST_FILE_ACCESS, ID_LIBRARY);
    TRY(id);
    *(hid_t *)value = id;
    return 0;
}

const struct property_kind kind_fapl_id = {.copy = fapl_id_copy,
                                           .release = fapl_id_release,
                                           .equal = fapl_id_equal,
                                           .encode = fapl_id_encode,
                                           .decode = fapl_id_decode,
                                           .export = fapl_id_export};

static bool
append_flush_equal(const void *left, const void *right)
{
    const struct append_flush *a = left, *b = right;
    return a->rank == b->rank && a->function == b->function && a->data == b->data &&
           memcmp(a->boundary, b->boundary, sizeof a->boundary) == 0;
}

const struct property_kind kind_append_flush = {.equal = append_flush_equal};

int
merge_paths_prepend(struct merge_path **paths, const char *path)
{
    AUTO_FREE char *copy = string_duplicate(path);
    struct merge_path *first = copy ? memory_allocate(1, sizeof *first) : NULL;
    TRY_POINTER(first);
    *first = (struct merge_path){TAKE(copy), *paths};
    *paths = first;
    return 0;
}

void
merge_paths_release(struct merge_path **paths)
{
    while (*paths) {
        struct merge_path *first = *paths;
        *paths = first->next;
        free(first->path);
        free(first);
    }
}

static void
paths_release(void *value)
{
    merge_paths_release(value);
}

static int
paths_copy(const void *value, void *out)
{
    struct merge_path **end = out;
    *end = NULL;
    for (const struct merge_path *item = *(struct merge_path *const *)value; item;
         item = item->next, end = &(*end)->next)
        if (merge_paths_prepend(end, item->path) < 0) {
            merge_paths_release(out);
            return -1;
        }
    return 0;
}

static bool
paths_equal(const void *left, const void *right)
{
    const struct merge_path *a = *(struct merge_path *const *)left, *b = *(struct merge_path *const *)right;
    while (a && b && strcmp(a->path, b->path) == 0) {
        a = a->next;
        b = b->next;
    }
    return a == b;
}

static int
paths_encode(const void *value, struct encoder *out)
{
    for (const struct merge_path *item = *(struct merge_path *const *)value; item; item = item->next)
        encoder_string(out, item->path);
    encoder_u8(out, 0);
    return 0;
}

static int
paths_decode(struct cursor *in, void *value)
{
    struct merge_path **end = value;
    for (const char *path = cursor_string(in); *path; path = cursor_string(in), end = &(*end)->next)
        TRY(merge_paths_prepend(end, path));
    return 0;
}

const struct property_kind kind_merge_paths = {
    .copy = paths_copy, .release = paths_release, .equal = paths_equal, .encode = paths_encode, .decode = paths_decode};

static const char *
expression_of(const void *value)
{
    const struct transform *transform = *(struct transform *const *)value;
    return transform ? transform_text(transform) : NULL;
}

static int
expression_parse(const char *expression, void *out)
{
    *(struct transform **)out = expression ? transform_parse(expression) : NULL;
    return expression && !*(struct transform **)out ? -1 : 0;
}

static int
expression_copy(const void *value, void *out)
{
    return expression_parse(expression_of(value), out);
}

static void
expression_release(void *value)
{
    if (*(struct transform **)value)
        transform_destroy(TAKE(*(struct transform **)value));
}

static bool
expression_equal(const void *a, const void *b)
{
    return texts_equal(expression_of(a), expression_of(b));
}

/* Unlike the other strings, this one is counted and stored with its terminator. */
static int
expression_encode(const void *value, struct encoder *out)
{
    const char *expression = expression_of(value);
    size_t nbytes = expression ? strlen(expression) + 1 : 0;
    encoder_varying(out, nbytes);
    encoder_bytes(out, expression, nbytes);
    return 0;
}

static int
expression_decode(struct cursor *in, void *value)
{
    AUTO_FREE char *expression = NULL;
    TRY(text_decode(in, &expression));
    return expression_parse(expression, value);
}

const struct property_kind kind_transform = {.copy = expression_copy,
                                             .release = expression_release,
                                             .equal = expression_equal,
                                             .encode = expression_encode,
                                             .decode = expression_decode};

static int
io_selection_copy(const void *value, void *out)
{
    const struct space *space = *(struct space *const *)value;
    *(struct space **)out = space ? space_copy(space) : NULL;
    return space && !*(struct space **)out ? -1 : 0;
}

static void
io_selection_release(void *value)
{
    if (*(struct space **)value)
        space_destroy(TAKE(*(struct space **)value));
}

static bool
io_selection_equal(const void *left, const void *right)
{
    const struct space *a = *(struct space *const *)left, *b = *(struct space *const *)right;
    return a && b ? extent_equal(a, b) && selection_equal(a, b) : a == b;
}

const struct property_kind kind_selection = {
    .copy = io_selection_copy, .release = io_selection_release, .equal = io_selection_equal};
