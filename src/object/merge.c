#include "object/merge.h"

#include "base/shortage.h"
#include "object/attribute.h"
#include "object/file.h"
#include "object/path.h"

void
merge_release(struct merge *merge)
{
    VECTOR_EACH (candidate, &merge->candidates) {
        type_drop(candidate->type);
        location_release(&candidate->model);
    }
    free(merge->candidates.items);
    object_map_release(&merge->known);
}

static struct type *
memory_type_at(const struct location *at)
{
    AUTO(stored_type) stored = {0};
    TRY_OR_NULL(stored_type_read(at->file, at->addr, &stored));
    return type_in_memory(stored.type);
}

int
merge_offer(struct merge *merge, const struct location *source, haddr_t addr)
{
    struct type *type;
    TRY(VECTOR_RESERVE(&merge->candidates, merge->candidates.count + 1));
    TRY_POINTER(type = memory_type_at(source));
    merge->candidates.items[merge->candidates.count++] =
        (struct candidate){{.file = file_retain(source->file), .addr = source->addr}, type, addr};
    return 0;
}

static int
consider(struct merge *merge, haddr_t committed)
{
    struct location at = {.file = merge->target, .addr = committed};
    if (!committed || object_map_get(&merge->known, &at))
        return 0;
    TRY(object_map_put(&merge->known, &at, merge));
    return merge_offer(merge, &at, committed);
}

struct inspection {
    struct merge *merge;
    const struct location *object;
};

static int
inspect_attribute(void *data, const char *name, const H5A_info_t *info UNUSED)
{
    const struct inspection *inspection = data;
    struct stored_attribute stored;
    TRY(attribute_find(inspection->object, name, &stored));
    return consider(inspection->merge, stored.type.committed);
}

/* Considers the object if it is a committed datatype, and those that it and its attributes use. */
static int
inspect(struct merge *merge, const struct location *object)
{
    if (object->file->shared != merge->target->shared)
        return 0;
    struct container *container = file_container(object->file);
    const struct object_kind *kind;
    TRY_POINTER(kind = object_kind_at(object->file, object->addr));
    if (kind == &datatype_kind) {
        TRY(consider(merge, object->addr));
    } else if (kind == &dataset_kind) {
        struct object_header *header;
        struct message message = {0};
        TRY_POINTER(header = object_header_load(container, object->addr));
        TRY(object_header_find(header, MESSAGE_DATATYPE, &message));
        TRY(consider(merge, message.committed));
    }
    return attribute_store_iterate(container, object->addr, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, inspect_attribute,
                                   &(struct inspection){merge, object});
}

static int
inspect_visited(void *merge, const struct visited *visited)
{
    return visited->is_first ? inspect(merge, visited->target) : 0;
}

/* A path that leads nowhere is ignored. */
static int
search_below(struct merge *merge, const char *path)
{
    struct location root = {.file = merge->target, .addr = file_container(merge->target)->root};
    AUTO(location) start = {0};
    size_t depth = error_depth();
    if (path_find(&root, path, H5P_DEFAULT, &start) < 0)
        return error_forgive(depth);
    TRY(inspect(merge, &start));
    if (object_kind_at(start.file, start.addr) != &group_kind)
        return 0;
    return visit_tree(&start, H5_INDEX_NAME, H5_ITER_NATIVE, inspect_visited, merge);
}

struct comparison {
    const struct location *a, *b;
};

/* 1 if they differ. Values that lie in a heap count as equal only if their IDs are. */
static int
compare_attribute(void *data, const char *name, const H5A_info_t *info)
{
    const struct comparison *comparison = data;
    int found = attribute_store_find(file_container(comparison->b->file), comparison->b->addr, name, NULL);
    if (found <= 0)
        return found < 0 ? -1 : 1;
    AUTO(attribute_value) a;
    TRY(attribute_value_init(&a, comparison->a, name));
    AUTO(attribute_value) b;
    TRY(attribute_value_init(&b, comparison->b, name));
    return !type_equal(a.type.type, b.type.type) || !extent_equal(&a.space, &b.space) ||
           memcmp(a.elements, b.elements, info->data_size) != 0;
}

/* 1 if they differ. */
static int
compare_attributes(const struct location *a, const struct location *b)
{
    hsize_t a_count, b_count;
    TRY(attribute_store_count(file_container(a->file), a->addr, &a_count));
    TRY(attribute_store_count(file_container(b->file), b->addr, &b_count));
    if (a_count != b_count)
        return 1;
    return attribute_store_iterate(file_container(a->file), a->addr, H5_INDEX_NAME, H5_ITER_NATIVE, NULL,
                                   compare_attribute, &(struct comparison){a, b});
}

static int
match(const struct merge *merge, const struct location *source, haddr_t *out)
{
    AUTO_TYPE struct type *type = memory_type_at(source);
    TRY_POINTER(type);
    VECTOR_EACH (candidate, &merge->candidates) {
        int differs = type_equal(type, candidate->type) ? compare_attributes(source, &candidate->model) : 1;
        TRY(differs);
        if (!differs) {
            *out = candidate->addr;
            break;
        }
    }
    return 0;
}

int
merge_find(struct merge *merge, const struct location *source, haddr_t *out)
{
    *out = source->file->shared == merge->target->shared ? source->addr : HADDR_UNDEF;
    if (*out != HADDR_UNDEF)
        return 0;
    const struct ocpypl *options;
    TRY_POINTER(options = ocpypl_from_id(merge->options_id));
    for (const struct merge_path *hint = options->merge_paths; hint && !merge->has_searched_paths; hint = hint->next)
        TRY(search_below(merge, hint->path));
    merge->has_searched_paths = true;
    TRY(match(merge, source, out));
    if (*out != HADDR_UNDEF || merge->has_searched_file)
        return 0;
    if (options->merge_paths && options->merge_callback.function) {
        H5O_mcdt_search_ret_t answer = options->merge_callback.function(options->merge_callback.data);
        if (answer == H5O_MCDT_SEARCH_STOP)
            return 0;
        if (answer != H5O_MCDT_SEARCH_CONT)
            return FAIL(OHDR, CALLBACK, "the callback for merging committed datatypes failed");
    }
    merge->has_searched_file = true;
    TRY(search_below(merge, "."));
    return match(merge, source, out);
}
