#include "object/mount.h"

#include "object/file.h"
#include "object/name.h"
#include "object/path.h"

struct mount {
    struct handle *point; /* open, but not counted among the references to its file */
    struct file *child;
};

struct mount_table {
    VECTOR(struct mount) list;
};

/* Of all files, so that walking a path costs nothing extra while there are none. */
static size_t mount_count;

static struct mount *
find_mount(const struct file *file, haddr_t addr)
{
    for (const struct file *owner = file->shared->handles; owner; owner = owner->next) {
        if (!owner->mounts)
            continue;
        VECTOR_EACH (mount, &owner->mounts->list) {
            if (mount->point->at.addr == addr)
                return mount;
        }
    }
    return NULL;
}

struct file *
mount_at(const struct file *file, haddr_t addr)
{
    const struct mount *mount = mount_count ? find_mount(file, addr) : NULL;
    return mount ? mount->child : NULL;
}

struct file *
mount_top(struct file *file)
{
    while (file->parent)
        file = file->parent;
    return file;
}

bool
mount_is_below(const struct file *file, const struct file *ancestor)
{
    while (file && file != ancestor)
        file = file->parent;
    return file != NULL;
}

/* Whether a walk that starts in the file can reach the shared file through mounts. */
static bool
reaches(const struct file *file, const struct shared_file *wanted)
{
    if (file->shared == wanted)
        return true;
    for (const struct file *owner = file->shared->handles; owner; owner = owner->next)
        for (size_t i = 0; owner->mounts && i < owner->mounts->list.count; i++)
            if (reaches(owner->mounts->list.items[i].child, wanted))
                return true;
    return false;
}

static int
check_mount(const struct location *from, const struct location *point, const struct file *child)
{
    if (child->parent)
        return FAIL(FILE, MOUNT, "file is already mounted");
    if (mount_top(point->file)->shared != mount_top(from->file)->shared)
        return FAIL(FILE, MOUNT, "mount path cannot contain links to external files");
    if (mount_at(point->file, point->addr))
        return FAIL(FILE, MOUNT, "mount point is already in use");
    if (reaches(child, point->file->shared))
        return FAIL(FILE, MOUNT, "mount would introduce a cycle");
    if (child->shared->close_degree != point->file->shared->close_degree)
        return FAIL(FILE, MOUNT, "mounted file has different file close degree than parent");
    return 0;
}

static void
drop_empty_table(struct file *file)
{
    if (file->mounts && !file->mounts->list.count) {
        free(file->mounts->list.items);
        free(TAKE(file->mounts));
    }
}

int
mount_file(const struct location *from, const char *path, struct file *child)
{
    AUTO(location) point = {0};
    TRY(path_find(from, path, H5P_DEFAULT, &point));
    TRY(check_mount(from, &point, child));
    struct file *parent = point.file;
    if (!parent->mounts)
        TRY_POINTER(parent->mounts = memory_zeroed(1, sizeof *parent->mounts));
    struct mount_table *table = parent->mounts;
    struct handle *handle =
        VECTOR_RESERVE(&table->list, table->list.count + 1) < 0 ? NULL : handle_open(&point, &group_kind, H5P_DEFAULT);
    if (!handle) {
        drop_empty_table(parent);
        return -1;
    }
    table->list.items[table->list.count++] = (struct mount){handle, child};
    parent->references--;
    child->parent = parent;
    mount_count++;
    return names_follow_mount(&point, child);
}

/* Either file may close as a result. */
static int
detach(struct file *child)
{
    struct file *parent = file_retain(file_retain(child)->parent);
    struct mount_table *table = parent->mounts;
    struct mount *mount = table->list.items;
    while (mount->child != child)
        mount++;
    struct handle *point = mount->point;
    names_follow_unmount(&point->at, child);
    *mount = table->list.items[--table->list.count];
    drop_empty_table(parent);
    child->parent = NULL;
    mount_count--;
    int status = file_drop(child);
    return handle_close(point) < 0 ? -1 : status;
}

int
mount_remove(const struct location *from, const char *path)
{
    AUTO(location) at = {0};
    TRY(path_find(from, path, H5P_DEFAULT, &at));
    struct file *child = mount_at(at.file, at.addr);
    if (at.file->parent && at.addr == file_container(at.file)->root && !child)
        child = at.file;
    return child ? detach(child) : FAIL(FILE, MOUNT, "not a mount point");
}

static bool
is_in_use(const struct file *file)
{
    for (size_t i = 0; file->mounts && i < file->mounts->list.count; i++)
        if (is_in_use(file->mounts->list.items[i].child))
            return true;
    return file->is_held || file->references;
}

int
mount_try_close(struct file *file)
{
    struct file *top = mount_top(file);
    if (is_in_use(top))
        return 0;
    int status = 0;
    file_retain(top);
    while (top->mounts)
        if (detach(top->mounts->list.items[top->mounts->list.count - 1].child) < 0)
            status = -1;
    return file_drop(top) < 0 ? -1 : status;
}

static int
flush_below(struct file *file)
{
    int status = 0;
    for (size_t i = 0; file->mounts && i < file->mounts->list.count; i++)
        if (flush_below(file->mounts->list.items[i].child) < 0)
            status = -1;
    return file_flush(file) < 0 ? -1 : status;
}

int
mount_flush_all(struct file *file)
{
    return flush_below(mount_top(file));
}
