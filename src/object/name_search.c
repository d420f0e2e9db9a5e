#include "object/name_search.h"

#include "object/file.h"
#include "object/path.h"
#include "object/visit.h"

struct found_name {
    const struct found_name *parent; /* NULL for the root */
    size_t length;
    char text[];
};

struct found_names {
    uint64_t generation;
    struct object_map by_object;
    struct arena arena;
};

static uint64_t generation;

void
name_search_invalidate(void)
{
    generation++;
}

void
found_names_destroy(struct found_names *names)
{
    if (names) {
        object_map_release(&names->by_object);
        arena_release(&names->arena);
    }
    free(names);
}

static int
note_name(struct found_names *names, const struct location *at, const struct found_name *parent, const char *text,
          size_t length)
{
    struct found_name *name;
    TRY_POINTER(name = arena_allocate(&names->arena, 1, sizeof *name + length));
    name->parent = parent;
    name->length = length;
    memcpy(name->text, text, length);
    return object_map_put(&names->by_object, at, name);
}

static int
note_link(void *data, const struct visited *visited)
{
    struct found_names *names = data;
    if (!visited->is_first)
        return 0;
    return note_name(names, visited->target, object_map_get(&names->by_object, visited->group), visited->link->name,
                     visited->link->name_length);
}

/* What was found before a failure is kept. */
static int
search(const struct location *root, struct found_names **names)
{
    found_names_destroy(*names);
    TRY_POINTER(*names = memory_zeroed(1, sizeof **names));
    (*names)->generation = generation;
    TRY(note_name(*names, root, NULL, "", 0));
    return visit_tree(root, H5_INDEX_NAME, H5_ITER_NATIVE, note_link, *names);
}

static char *
spell(const struct found_name *last)
{
    size_t length = 0;
    for (const struct found_name *name = last; name->parent; name = name->parent)
        length += name->length + 1;
    char *path = length ? memory_zeroed(length + 1, 1) : string_duplicate("/");
    for (const struct found_name *name = last; path && name->parent; name = name->parent) {
        length -= name->length + 1;
        path[length] = '/';
        memcpy(path + length + 1, name->text, name->length);
    }
    return path;
}

static const struct found_name *
look_up(const struct found_names *names, const struct location *at)
{
    return names && names->generation == generation ? object_map_get(&names->by_object, at) : NULL;
}

char *
name_search(const struct location *at)
{
    struct location root = path_root(at->file);
    struct found_names **names = &root.file->shared->objects.names;
    const struct found_name *name = look_up(*names, at);
    if (!name) {
        size_t depth = error_depth();
        int status = search(&root, names);
        if (!(name = look_up(*names, at)))
            return status < 0 ? NULL : string_duplicate("");
        error_rewind(depth);
    }
    return spell(name);
}
