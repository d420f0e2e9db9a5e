#include "object/external.h"

#include <sys/stat.h>

#include "base/shortage.h"
#include "driver/driver.h"
#include "object/file.h"
#include "object/link_class.h"
#include "object/name.h"
#include "object/path.h"
#include "plist/lapl.h"

/* Least recently used first. No file is kept that leads back here, so reference counts alone close them all. */
struct external_cache {
    VECTOR(struct cached_file {
        struct file *file;
        unsigned flags;
    }) files;
    uint64_t search_number; /* of the last search for a cycle that came by */
};

int
external_cache_clear(struct shared_file *shared)
{
    struct external_cache *cache = TAKE(shared->objects.external);
    if (!cache)
        return 0;
    int status = 0;
    VECTOR_EACH (cached, &cache->files) {
        if (file_drop(cached->file) < 0)
            status = -1;
    }
    free(cache->files.items);
    free(cache);
    return status;
}

static struct cached_file
cache_remove(struct external_cache *cache, size_t position)
{
    struct cached_file *items = cache->files.items, removed = items[position];
    memmove(items + position, items + position + 1, (--cache->files.count - position) * sizeof *items);
    return removed;
}

static struct file *
cache_find(struct external_cache *cache, const char *name, unsigned flags)
{
    for (size_t i = cache ? cache->files.count : 0; i-- > 0;) {
        if (cache->files.items[i].flags == flags && strcmp(cache->files.items[i].file->name, name) == 0) {
            struct cached_file found = cache_remove(cache, i);
            cache->files.items[cache->files.count++] = found;
            return file_retain(found.file);
        }
    }
    return NULL;
}

static bool
leads_to(const struct shared_file *from, const struct shared_file *wanted, uint64_t search_number)
{
    struct external_cache *cache = from->objects.external;
    if (from == wanted || !cache || cache->search_number == search_number)
        return from == wanted;
    cache->search_number = search_number;
    VECTOR_EACH (cached, &cache->files) {
        if (leads_to(cached->file->shared, wanted, search_number))
            return true;
    }
    return false;
}

static int
cache_add(struct shared_file *shared, struct file *file, unsigned flags)
{
    static uint64_t search_count;
    unsigned limit = shared->fapl->external_file_cache_size;
    if (!limit || leads_to(file->shared, shared, ++search_count))
        return 0;
    if (!shared->objects.external)
        TRY_POINTER(shared->objects.external = memory_zeroed(1, sizeof(struct external_cache)));
    struct external_cache *cache = shared->objects.external;
    for (size_t i = 0; i < cache->files.count && cache->files.count >= limit; i++)
        if (cache->files.items[i].file->references == 1)
            TRY(file_drop(cache_remove(cache, i).file));
    if (cache->files.count < limit) {
        TRY(VECTOR_PUSH(&cache->files, (struct cached_file){file, flags}));
        file_retain(file);
    }
    return 0;
}

struct attempt {
    struct file *parent;
    const struct external_search *search;
    struct file *file;
    char *obstacle; /* why the first file that is there could not be opened */
};

static void
note_obstacle(struct attempt *attempt, const char *path, size_t depth)
{
    struct stat status;
    if (!attempt->obstacle && error_depth() > depth && !shortage_since(depth) && stat(path, &status) == 0)
        attempt->obstacle = string_format("%s", error_stack_current()->records[depth].desc);
}

/* Each of the try functions does nothing once a file is open. An empty directory leaves the name as it is. */
static int
try_in(struct attempt *attempt, const char *directory, size_t length, const char *name)
{
    if (attempt->file)
        return 0;
    const char *separator = length && directory[length - 1] != '/' ? "/" : "";
    AUTO_FREE char *path = string_format("%.*s%s%s", (int)length, directory, separator, name);
    TRY_POINTER(path);
    struct shared_file *shared = attempt->parent->shared;
    const struct external_search *search = attempt->search;
    if ((attempt->file = cache_find(shared->objects.external, path, search->flags)))
        return 0;
    size_t depth = error_depth();
    struct file *file = file_open(path, search->flags, search->fapl_id);
    if (!file) {
        note_obstacle(attempt, path, depth);
        return error_forgive(depth);
    }
    attempt->file = file_retain(file);
    file->was_closed = true;
    TRY(file_close(file));
    return cache_add(shared, file, search->flags);
}

static int
try_listed(struct attempt *attempt, const char *list, const char *name)
{
    while (list && *list) {
        size_t length = strcspn(list, ":");
        if (length)
            TRY(try_in(attempt, list, length, name));
        list += length + (list[length] != '\0');
    }
    return 0;
}

/* The parent may have been opened through a symbolic link. */
static int
try_beside_real_parent(struct attempt *attempt, const char *name)
{
    if (attempt->file)
        return 0;
    const char *parent_name = attempt->parent->name, *slash = strrchr(parent_name, '/');
    AUTO_FREE char *parent_path = string_format("%s%s", attempt->parent->directory, slash ? slash + 1 : parent_name);
    TRY_POINTER(parent_path);
    AUTO_FREE char *real = realpath(parent_path, NULL);
    return real ? try_in(attempt, real, (size_t)(strrchr(real, '/') - real) + 1, name) : 0;
}

static int
try_everywhere(struct attempt *attempt, const char *name)
{
    const char *prefix = attempt->search->prefix, *directory = attempt->parent->directory;
    if (*name == '/') {
        TRY(try_in(attempt, "", 0, name));
        name = strrchr(name, '/') + 1;
    }
    TRY(try_listed(attempt, getenv(attempt->search->variable), name));
    if (prefix && *prefix)
        TRY(try_in(attempt, prefix, strlen(prefix), name));
    TRY(try_in(attempt, directory, strlen(directory), name));
    TRY(try_in(attempt, "", 0, name));
    return try_beside_real_parent(attempt, name);
}

int
external_open(struct file *parent, const char *name, const struct external_search *search, struct file **out,
              char **obstacle)
{
    struct attempt attempt = {.parent = parent, .search = search};
    int status = try_everywhere(&attempt, name);
    if (status < 0 && attempt.file)
        (void)file_drop(TAKE(attempt.file));
    *out = attempt.file;
    *obstacle = attempt.obstacle;
    return status;
}

/* Lets the access list's callback change the flags and the file access list. */
static int
consult_callback(const struct location *group, const char *file_name, const char *path,
                 struct external_link_callback callback, struct external_search *search)
{
    if (!callback.function)
        return 0;
    AUTO_FREE char *group_name = name_of(group);
    TRY_POINTER(group_name);
    if (callback.function(group->file->name, group_name, file_name, path, &search->flags, search->fapl_id,
                          callback.data) < 0)
        return FAIL(LINK, CALLBACK, "traversal operator failed");
    if (search->flags & (H5F_ACC_TRUNC | H5F_ACC_EXCL))
        return FAIL(ARGS, BADVALUE, "invalid file open flags");
    return 0;
}

static int
open_link_file(const struct location *group, const char *file_name, const char *path, hid_t lapl_id,
               struct external_search *search, struct file **out)
{
    const struct lapl *lapl;
    struct fapl *fapl;
    TRY(consult_callback(group, file_name, path, lapl_from_id(lapl_id)->external_callback, search));
    TRY_POINTER(lapl = lapl_from_id(lapl_id));
    TRY_POINTER(fapl = plist_own_settings(search->fapl_id, PLIST_FILE_ACCESS));
    /* The file has no ID, and must stay open for as long as its objects do. */
    fapl->close_degree = H5F_CLOSE_WEAK;
    search->prefix = lapl->external_prefix;
    AUTO_FREE char *obstacle = NULL;
    TRY(external_open(group->file, file_name, search, out, &obstacle));
    if (!*out)
        (void)FAIL(LINK, CANTOPENFILE, "can't open file '%s' of an external link%s%s", file_name, obstacle ? ": " : "",
                   obstacle ? obstacle : "");
    return 0;
}

int
external_link_open(const struct location *group, const void *value, size_t nbytes, hid_t lapl_id, struct file **file,
                   const char **path)
{
    const char *file_name;
    const struct lapl *lapl;
    TRY(external_link_unpack(value, nbytes, NULL, &file_name, path));
    TRY_POINTER(lapl = lapl_from_id(lapl_id));
    struct external_search search = {.variable = "HDF5_EXT_PREFIX", .flags = lapl->external_flags};
    if (search.flags == H5F_ACC_DEFAULT)
        search.flags = group->file->shared->flags & (ACCESS_WRITE | ACCESS_SWMR_WRITE | ACCESS_SWMR_READ);
    TRY(search.fapl_id = lapl->external_fapl_id == H5P_DEFAULT ? file_access_list(group->file, ID_APPLICATION)
                                                               : plist_copy(lapl->external_fapl_id, ID_APPLICATION));
    int status = open_link_file(group, file_name, *path, lapl_id, &search, file);
    (void)id_release(search.fapl_id, ID_APPLICATION);
    return status;
}
