#include "base/plugin.h"

#include <dirent.h>
#include <dlfcn.h>

/* A file that has been tried. Those that are no plugins are remembered too, so that each is opened once. */
struct library {
    char *path;
    void *handle; /* NULL if it is no plugin */
    H5PL_type_t type;
    const void *info;
    bool was_chosen;
};

static struct {
    bool is_started, is_forbidden;
    unsigned mask;
    VECTOR(char *) directories;
    VECTOR(struct library) libraries;
} plugins;

static void
start(void)
{
    if (plugins.is_started)
        return;
    plugins.is_started = true;
    const char *preload = getenv("HDF5_PLUGIN_PRELOAD"), *list = secure_getenv("HDF5_PLUGIN_PATH");
    plugins.is_forbidden = preload && strcmp(preload, H5PL_NO_PLUGIN) == 0;
    plugins.mask = plugins.is_forbidden ? 0 : H5PL_ALL_PLUGIN;
    /* An empty entry is skipped, where a shell would take it for the current directory. */
    for (const char *rest = list ? list : H5_DEFAULT_PLUGINDIR; *(rest += strspn(rest, ":"));
         rest += strcspn(rest, ":")) {
        AUTO_FREE char *directory = string_duplicate_n(rest, strcspn(rest, ":"));
        if (!directory || plugin_path_insert(plugins.directories.count, directory) < 0) {
            /* The next use tries again. */
            while (plugins.directories.count)
                plugin_path_remove(0);
            plugins.is_started = false;
            return;
        }
    }
}

unsigned
plugin_mask(void)
{
    start();
    return plugins.mask;
}

void
plugin_set_mask(unsigned mask)
{
    start();
    plugins.mask = plugins.is_forbidden ? 0 : mask;
}

size_t
plugin_path_count(void)
{
    start();
    return plugins.directories.count;
}

const char *
plugin_path(size_t index)
{
    return plugins.directories.items[index];
}

int
plugin_path_insert(size_t index, const char *directory)
{
    TRY(VECTOR_RESERVE(&plugins.directories, plugin_path_count() + 1));
    char *copy, **place = plugins.directories.items + index;
    TRY_POINTER(copy = string_duplicate(directory));
    memmove(place + 1, place, (plugins.directories.count++ - index) * sizeof *place);
    *place = copy;
    return 0;
}

void
plugin_path_remove(size_t index)
{
    char **place = plugins.directories.items + index;
    free(*place);
    memmove(place, place + 1, (--plugins.directories.count - index) * sizeof *place);
}

static void
open_library(struct library *library)
{
    void *handle = dlopen(library->path, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        return;
    H5PL_type_t (*get_type)(void) = (H5PL_type_t(*)(void))dlsym(handle, "H5PLget_plugin_type");
    if (get_type && dlsym(handle, "H5PLget_plugin_info")) {
        library->handle = handle;
        library->type = get_type();
    } else {
        dlclose(handle);
    }
}

/* The place of the file in the list of libraries, or -1. A plugin may call the library, which can move that list. */
static ptrdiff_t
library_at(const char *directory, const char *name)
{
    AUTO_FREE char *path = string_format("%s/%s", directory, name);
    TRY_POINTER(path);
    VECTOR_EACH (library, &plugins.libraries)
        if (strcmp(library->path, path) == 0)
            return library - plugins.libraries.items;
    struct library library = {.path = path};
    open_library(&library);
    TRY(VECTOR_PUSH(&plugins.libraries, library));
    path = NULL;
    return (ptrdiff_t)plugins.libraries.count - 1;
}

struct search {
    H5PL_type_t type;
    bool (*matches)(const void *info, const void *key);
    const void *key;
};

static const void *
try_library(size_t index, const struct search *search)
{
    struct library library = plugins.libraries.items[index];
    if (!library.handle || library.type != search->type)
        return NULL;
    const void *info =
        library.info ? library.info : ((const void *(*)(void))dlsym(library.handle, "H5PLget_plugin_info"))();
    plugins.libraries.items[index].info = info;
    if (!info || !search->matches(info, search->key))
        return NULL;
    plugins.libraries.items[index].was_chosen = true;
    return info;
}

static int
is_library_name(const struct dirent *entry)
{
    return entry->d_type != DT_DIR && strncmp(entry->d_name, "lib", 3) == 0 && strstr(entry->d_name, ".so");
}

/* In order of name, so that all ranks choose alike. */
static const void *
try_directory(const char *path, const struct search *search)
{
    AUTO_FREE char *directory = string_duplicate(path);
    AUTO_FREE struct dirent **entries = NULL;
    int count = directory ? scandir(directory, &entries, is_library_name, alphasort) : 0;
    const void *info = NULL;
    for (int i = 0; i < count; i++) {
        ptrdiff_t index = info ? -1 : library_at(directory, entries[i]->d_name);
        if (index >= 0)
            info = try_library((size_t)index, search);
        free(entries[i]);
    }
    return info;
}

const void *
plugin_find(H5PL_type_t type, bool (*matches)(const void *info, const void *key), const void *key)
{
    const struct search search = {type, matches, key};
    const void *info = NULL;
    if (!(plugin_mask() >> type & 1))
        return NULL;
    for (size_t i = 0; !info && i < plugins.libraries.count; i++)
        if (plugins.libraries.items[i].was_chosen)
            info = try_library(i, &search);
    for (size_t i = 0; !info && i < plugins.directories.count; i++)
        info = try_directory(plugins.directories.items[i], &search);
    return info;
}

void
plugin_shutdown(void)
{
    VECTOR_EACH (library, &plugins.libraries) {
        if (library->handle)
            dlclose(library->handle);
        free(library->path);
    }
    VECTOR_EACH (directory, &plugins.directories)
        free(*directory);
    free(plugins.libraries.items);
    free(plugins.directories.items);
    memset(&plugins, 0, sizeof plugins);
}
