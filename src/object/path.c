#include "object/path.h"

#include "base/call.h"
#include "object/external.h"
#include "object/file.h"
#include "object/link_class.h"
#include "object/mount.h"
#include "object/name.h"
#include "plist/lapl.h"
#include "plist/lcpl.h"

enum {
    /* Links within the targets of links. It bounds the stack, whatever limit the access list sets. */
    MAX_NESTING = 256
};

struct walk {
    hid_t lapl_id;
    size_t link_count; /* soft and user-defined links followed so far */
    unsigned nesting;
    const char *stop; /* after a walk that did not arrive: the component that is missing or dangles */
    bool dangles;
};

static int walk_path(struct walk *walk, const struct location *from, const char *path, const char *end,
                     struct location *out);

struct location
path_root(struct file *file)
{
    static char root_path[] = "/";
    file = mount_top(file);
    return (struct location){file, file_container(file)->root, root_path, 0};
}

static void
move_to(struct location *at, struct file *file, haddr_t addr)
{
    at->addr = addr;
    if (file != at->file) {
        struct file *left = at->file;
        at->file = file_retain(file);
        (void)file_drop(left);
    }
}

static void
cross_mounts(struct location *at)
{
    for (struct file *child; (child = mount_at(at->file, at->addr));)
        move_to(at, child, file_container(child)->root);
}

static int
follow_external(struct walk *walk, const struct location *group, const char *value, size_t nbytes, struct location *out)
{
    AUTO(location) opened = {0};
    const char *path;
    TRY(external_link_open(group, value, nbytes, walk->lapl_id, &opened.file, &path));
    if (!opened.file)
        return 0;
    struct location root = path_root(opened.file);
    return walk_path(walk, &root, path, path + strlen(path), out);
}

static hid_t
call_traverse(const H5L_class_t *class, const char *name, hid_t group_id, const void *value, size_t nbytes,
              hid_t lapl_id)
{
    if (class->version == H5L_LINK_CLASS_T_VERS_0)
        return ((H5L_traverse_0_func_t)(void (*)(void)) class->trav_func)(name, group_id, value, nbytes, lapl_id);
    hid_t dxpl_id = this_thread.call ? this_thread.call->dxpl_id : H5P_DEFAULT;
    TRY(plist_resolve(&dxpl_id, PLIST_DATASET_XFER));
    return class->trav_func(name, group_id, value, nbytes, lapl_id, dxpl_id);
}

static int
follow_user_link(struct walk *walk, const H5L_class_t *class, const struct location *group, const struct link *link,
                 struct location *out)
{
    AUTO_FREE char *name = string_duplicate_n(link->name, link->name_length);
    AUTO(loan) loan = {0};
    TRY_POINTER(name);
    TRY(loan_init(&loan, group, &group_kind));
    /* The callback's own walks get what is left of the limit, so that a cycle of such links ends. */
    hid_t lapl_id = walk->lapl_id;
    TRY(plist_resolve(&lapl_id, PLIST_LINK_ACCESS));
    TRY(lapl_id = plist_copy(lapl_id, ID_APPLICATION));
    struct lapl *lapl = plist_own_settings(lapl_id, PLIST_LINK_ACCESS);
    lapl->max_links = MIN(lapl->max_links - walk->link_count, MAX_NESTING);
    hid_t target_id = call_traverse(class, name, loan.id, link->value, link->value_nbytes, lapl_id);
    (void)id_release(lapl_id, ID_APPLICATION);
    if (target_id < 0) {
        (void)FAIL(SYM, BADID, "traversal callback returned invalid ID");
        return 0;
    }
    struct location target;
    TRY(object_hooks.locate(target_id, &target));
    int status = location_copy(&target, out);
    return id_release(target_id, ID_APPLICATION) < 0 || status < 0 ? -1 : 1;
}

/* For any link but a hard one. Returns 1, or 0 if it dangles; errors then say why, where there is more to say. */
static int
follow_link(struct walk *walk, const struct location *group, const struct link *stored, struct location *out)
{
    const struct lapl *lapl;
    TRY_POINTER(lapl = lapl_from_id(walk->lapl_id));
    if (++walk->link_count > lapl->max_links || walk->nesting >= MAX_NESTING)
        return FAIL(LINK, NLINKS, "too many links");
    AUTO_FREE char *value = memory_zeroed(stored->value_nbytes + 1, 1);
    TRY_POINTER(value);
    if (stored->value_nbytes)
        memcpy(value, stored->value, stored->value_nbytes);
    struct link link = *stored;
    link.value = value;

    const H5L_class_t *class = link_class_find(link.type);
    int found;
    walk->nesting++;
    if (link.type == H5L_TYPE_SOFT)
        found = walk_path(walk, group, value, value + strlen(value), out);
    else if (!class)
        found = FAIL(LINK, NOTREGISTERED, "unable to find link class %d", (int)link.type);
    else if (!class->trav_func)
        found = follow_external(walk, group, value, link.value_nbytes, out);
    else
        found = follow_user_link(walk, class, group, &link, out);
    walk->nesting--;
    return found;
}

/* Adds the components that have been walked to the location's path. */
static int
extend_path(struct location *at, const char *base, const char *path, const char *end)
{
    char *joined;
    TRY(name_join(base, path, end, &joined));
    free(at->path);
    at->path = joined;
    return 0;
}

/* Moves a group's location along one of its links, which is not a hard one. The result is follow_link's. */
static int
step_indirectly(struct walk *walk, struct location *at, const struct link *link)
{
    AUTO(location) target = {0};
    int found = follow_link(walk, at, link, &target);
    if (found <= 0)
        return found;
    move_to(at, target.file, target.addr);
    /* A soft link lends the object its own name. Beyond other links, the name is the one it has there. */
    if (link->type == H5L_TYPE_SOFT)
        return extend_path(at, at->path, link->name, link->name + link->name_length) < 0 ? -1 : 1;
    free(at->path);
    at->path = TAKE(target.path);
    at->shown = target.shown;
    return 1;
}

/* Returns 1 if it arrives. With 0, *out is the last group that exists. The caller releases *out in any case. */
static int
walk_path(struct walk *walk, const struct location *from, const char *path, const char *end, struct location *out)
{
    struct location start = path < end && *path == '/' ? path_root(from->file) : *from;
    *out = (struct location){file_retain(start.file), start.addr, NULL, start.shown};
    /* The path is built only when it is needed: it is base plus the components from unnamed on. */
    const char *base = start.path, *unnamed = path;
    int found = 1;
    for (size_t length; (length = name_next(&path, end)); path += length) {
        struct link link;
        TRY(found = link_store_lookup(file_container(out->file), out->addr, path, length, &link));
        if (!found) {
            walk->dangles = false;
            break;
        }
        if (LIKELY(link.type == H5L_TYPE_HARD)) {
            out->addr = link.addr;
        } else {
            TRY(extend_path(out, base, unnamed, path));
            TRY(found = step_indirectly(walk, out, &link));
            base = out->path;
            unnamed = found ? path + length : path;
            if (!found) {
                walk->dangles = true;
                break;
            }
        }
        cross_mounts(out);
    }
    walk->stop = path;
    TRY(extend_path(out, base, unnamed, path));
    return found;
}

/* The last component of a path, or NULL if it has none. */
static const char *
last_component(const char *path, const char *end, size_t *length)
{
    const char *last = NULL;
    for (size_t next; (next = name_next(&path, end)); path += next) {
        last = path;
        *length = next;
    }
    return last;
}

/* end is that of the whole path, of which the walk may have been given only the start. */
static int
report_missing(const struct walk *walk, const char *end)
{
    const char *name = walk->stop;
    size_t length = name_next(&name, end);
    const char *rest = name + length;
    if (walk->dangles)
        return FAIL(SYM, NOTFOUND, "component not found: the link '%.*s' leads nowhere", (int)length, name);
    if (name_next(&rest, end))
        return FAIL(SYM, NOTFOUND, "component not found: '%.*s' doesn't exist", (int)length, name);
    return FAIL(SYM, NOTFOUND, "object '%.*s' doesn't exist", (int)length, name);
}

static int
check_path(const char *path)
{
    return path && *path ? 0 : FAIL(ARGS, BADVALUE, "no name given");
}

int
path_find(const struct location *from, const char *path, hid_t lapl_id, struct location *out)
{
    TRY(check_path(path));
    const char *end = path + strlen(path);
    struct walk walk = {.lapl_id = lapl_id};
    int found = walk_path(&walk, from, path, end, out);
    if (found > 0)
        return 0;
    location_release(out);
    return found < 0 ? -1 : report_missing(&walk, end);
}

int
path_exists(const struct location *from, const char *path, hid_t lapl_id)
{
    TRY(check_path(path));
    AUTO(location) at = {0};
    size_t depth = error_depth();
    struct walk walk = {.lapl_id = lapl_id};
    const char *end = path + strlen(path);
    size_t length;
    int found = walk_path(&walk, from, path, end, &at);
    if (found)
        return found;
    if (walk.stop != last_component(path, end, &length))
        return report_missing(&walk, end);
    error_rewind(depth);
    return 0;
}

struct handle *
path_open(const struct location *from, const char *path, const struct object_kind *kind, hid_t access_id)
{
    AUTO(location) at = {0};
    TRY_OR_NULL(path_find(from, path, access_id, &at));
    return handle_take(&at, kind, access_id);
}

static int
entry_keep(struct entry *entry)
{
    struct link *link = &entry->link;
    TRY(buffer_resize(&entry->kept, link->name_length + link->value_nbytes + 2));
    char *name = (char *)entry->kept.bytes, *value = name + link->name_length + 1;
    memcpy(name, link->name, link->name_length);
    name[link->name_length] = '\0';
    if (link->value_nbytes)
        memcpy(value, link->value, link->value_nbytes);
    value[link->value_nbytes] = '\0';
    link->name = name;
    link->value = value;
    return 0;
}

int
entry_probe(const struct location *from, const char *path, hid_t lapl_id, struct entry *out)
{
    TRY(check_path(path));
    const char *end = path + strlen(path);
    size_t length = 0;
    const char *name = last_component(path, end, &length);
    struct walk walk = {.lapl_id = lapl_id};
    int found;
    TRY(found = walk_path(&walk, from, path, name ? name : end, &out->group));
    if (!found)
        return report_missing(&walk, end);
    if (!name)
        return ENTRY_SELF;
    TRY(found = link_store_lookup(file_container(out->group.file), out->group.addr, name, length, &out->link));
    if (!found)
        return ENTRY_MISSING;
    return entry_keep(out) < 0 ? -1 : ENTRY_FOUND;
}

int
entry_find(const struct location *from, const char *path, hid_t lapl_id, struct entry *out)
{
    int status;
    TRY(status = entry_probe(from, path, lapl_id, out));
    if (status == ENTRY_SELF)
        return FAIL(SYM, NOTFOUND, "'%s' names a group and not a link", path);
    return status == ENTRY_FOUND ? 0 : FAIL(SYM, NOTFOUND, "name doesn't exist: '%s'", path);
}

int
entry_at(const struct location *from, const H5VL_loc_by_idx_t *where, struct entry *out)
{
    TRY(path_find(from, where->name, where->lapl_id, &out->group));
    return link_store_at(file_container(out->group.file), out->group.addr, where->idx_type, where->order, where->n,
                         &out->kept, &out->link);
}

void
entry_release(struct entry *entry)
{
    if (entry->group.file)
        store_settle(file_container(entry->group.file)->store);
    location_release(&entry->group);
    buffer_release(&entry->kept);
}

/* Finds the deepest group of a path that exists, and returns the rest of the path. */
static const char *
find_free_name(const struct location *from, const char *path, bool makes_groups, hid_t lapl_id, struct location *group)
{
    const char *end = path + strlen(path);
    size_t length = 0;
    const char *name = last_component(path, end, &length);
    struct walk walk = {.lapl_id = lapl_id};
    int found;
    TRY_OR_NULL(found = walk_path(&walk, from, path, name ? name : end, group));
    if (!found && (walk.dangles || !makes_groups)) {
        (void)report_missing(&walk, end);
        return NULL;
    }
    if (!found)
        return walk.stop;
    struct link link;
    if (name)
        TRY_OR_NULL(found = link_store_lookup(file_container(group->file), group->addr, name, length, &link));
    return found ? FAIL_NULL(LINK, EXISTS, "name already exists") : name;
}

int
site_find(const struct location *from, const char *path, hid_t lcpl_id, hid_t lapl_id, struct site *out)
{
    out->lcpl_id = lcpl_id;
    if (path) {
        const struct lcpl *lcpl;
        TRY(check_path(path));
        TRY_POINTER(lcpl = lcpl_from_id(lcpl_id));
        TRY_POINTER(path = find_free_name(from, path, lcpl->create_parents, lapl_id, &out->group));
        const size_t length = strcspn(path, "/");
        if (!path[length] && length < sizeof out->short_name)
            out->names = memcpy(out->short_name, path, length + 1);
        else
            TRY(name_join("", path, path + strlen(path), &out->names));
    } else {
        out->group = (struct location){.file = file_retain(from->file), .addr = from->addr};
    }
    return store_check_writable(file_container(out->group.file)->store);
}
