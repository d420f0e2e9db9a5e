#include "object/name.h"

#include "base/shortage.h"
#include "object/file.h"
#include "object/lifetime.h"
#include "object/mount.h"
#include "object/name_search.h"

size_t
name_next(const char **at, const char *end)
{
    for (const char *start = *at; start < end;) {
        const char *slash = memchr(start, '/', (size_t)(end - start));
        size_t length = (size_t)((slash ? slash : end) - start);
        if (length > 1 || (length == 1 && *start != '.')) {
            *at = start;
            return length;
        }
        start = slash ? slash + 1 : end;
    }
    *at = end;
    return 0;
}

int
name_join(const char *base, const char *path, const char *end, char **out)
{
    *out = NULL;
    if (!base)
        return 0;
    size_t used = strlen(base);
    char *joined;
    TRY_POINTER(joined = memory_allocate(used + (size_t)(end - path) + 2, 1));
    memcpy(joined, base, used + 1);
    for (size_t length; (length = name_next(&path, end)); path += length) {
        if (used && joined[used - 1] != '/')
            joined[used++] = '/';
        memcpy(joined + used, path, length);
        used += length;
    }
    joined[used] = '\0';
    *out = joined;
    return 0;
}

/* The length of a prefix, which for the root does not count its slash. */
static size_t
prefix_length(const char *prefix)
{
    size_t length = strlen(prefix);
    return length && prefix[length - 1] == '/' ? length - 1 : length;
}

bool
name_is_within(const char *path, const char *prefix)
{
    size_t length = prefix_length(prefix);
    return strncmp(path, prefix, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static bool
is_strictly_below(const char *path, const char *prefix)
{
    size_t length = prefix_length(prefix);
    return name_is_within(path, prefix) && path[length] && path[length + 1];
}

struct edit {
    const char *from, *to;
    struct file *child;
    int (*apply)(const struct edit *edit, struct handle *handle);
};

static int
edit_object(const struct edit *edit, const struct object *object, const struct shared_file *top)
{
    for (struct handle *handle = object->handles; handle; handle = handle->next) {
        handle->mark = (struct name_mark){0};
        if (handle->at.path && mount_top(handle->at.file)->shared == top)
            TRY(edit->apply(edit, handle));
    }
    return 0;
}

/* Applies the edit to every handle whose path starts at the same root as the file's. */
static int
edit_all(const struct edit *edit, struct file *file)
{
    const struct shared_file *top = mount_top(file)->shared;
    for (struct shared_file *shared = file_list(); shared; shared = shared->next) {
        bool is_reached = false;
        for (struct file *other = shared->handles; other && !is_reached; other = other->next)
            is_reached = mount_top(other)->shared == top;
        if (!is_reached)
            continue;
        MAP_EACH (slot, &shared->objects.open) {
            TRY(edit_object(edit, slot->value, top));
        }
    }
    return 0;
}

static void
forget_path(struct handle *handle)
{
    free(handle->at.path);
    handle->at.path = NULL;
    handle->at.shown = 0;
}

static int
apply_move(const struct edit *edit, struct handle *handle)
{
    struct location *at = &handle->at;
    if (handle->hidden_count || !name_is_within(at->path, edit->from))
        return 0;
    size_t old_length = prefix_length(edit->from), shown = 0;
    char *path = edit->to ? string_format("%s%s", edit->to, at->path + old_length) : NULL;
    if (path && at->shown >= old_length)
        shown = at->shown - old_length + strlen(edit->to);
    else if (path && strncmp(path, at->path, at->shown + 1) == 0)
        shown = at->shown;
    forget_path(handle);
    at->path = path;
    at->shown = shown;
    return path || !edit->to ? 0 : -1;
}

/* Whether a path can lead through the link to anything but its target. */
static bool
leads_further(struct file *file, const struct link *link)
{
    if (link->type != H5L_TYPE_HARD || mount_at(file, link->addr))
        return true;
    size_t depth = error_depth();
    H5G_info_t info;
    bool has_links = object_kind_at(file, link->addr) == &group_kind &&
                     (link_store_info(file_container(file), link->addr, &info) < 0 || info.nlinks > 0);
    has_links |= error_depth() > depth && shortage_since(depth);
    error_rewind(depth);
    return has_links;
}

int
names_follow_link(const struct location *group, const struct link *link, const char *new_path)
{
    name_search_invalidate();
    struct shared_file *shared = group->file->shared;
    const struct object *target = link->type == H5L_TYPE_HARD ? map_get(&shared->objects.open, link->addr) : NULL;
    if (target && lifetime_is_unlinked(shared, link->addr))
        for (struct handle *handle = target->handles; handle; handle = handle->next)
            forget_path(handle);
    AUTO_FREE char *old_path = NULL;
    TRY(name_join(group->path, link->name, link->name + link->name_length, &old_path));
    if (!old_path)
        return 0;
    struct edit edit = {.from = old_path, .to = new_path, .apply = apply_move};
    if (leads_further(group->file, link))
        return edit_all(&edit, group->file);
    return target ? edit_object(&edit, target, mount_top(group->file)->shared) : 0;
}

static int
apply_mount(const struct edit *edit, struct handle *handle)
{
    struct location *at = &handle->at;
    if (!mount_is_below(at->file, edit->child)) {
        handle->hidden_count += edit->from && is_strictly_below(at->path, edit->from);
        return 0;
    }
    if (!edit->from)
        return 0;
    size_t length = prefix_length(edit->from);
    char *path;
    TRY_POINTER(path = string_format("%.*s%s", (int)length, edit->from, at->path));
    free(at->path);
    at->path = path;
    at->shown += length;
    return 0;
}

int
names_follow_mount(const struct location *point, struct file *child)
{
    name_search_invalidate();
    return edit_all(&(struct edit){.from = point->path, .child = child, .apply = apply_mount}, child);
}

static int
apply_unmount(const struct edit *edit, struct handle *handle)
{
    struct location *at = &handle->at;
    if (!mount_is_below(at->file, edit->child)) {
        if (handle->hidden_count && edit->from && is_strictly_below(at->path, edit->from))
            handle->hidden_count--;
        return 0;
    }
    if (!edit->from || !is_strictly_below(at->path, edit->from)) {
        forget_path(handle);
        return 0;
    }
    size_t length = prefix_length(edit->from);
    memmove(at->path, at->path + length, strlen(at->path + length) + 1);
    at->shown -= MIN(at->shown, length);
    return 0;
}

void
names_follow_unmount(const struct location *point, struct file *child)
{
    name_search_invalidate();
    (void)edit_all(&(struct edit){.from = point->path, .child = child, .apply = apply_unmount}, child);
}

char *
name_of(const struct location *at)
{
    if (at->path)
        return string_duplicate(at->path + at->shown);
    return lifetime_is_unlinked(at->file->shared, at->addr) ? string_duplicate("") : name_search(at);
}
