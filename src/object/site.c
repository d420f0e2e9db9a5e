/* Putting a new link, and the groups above it, in the place that site_find has found. */
#include "object/file.h"
#include "object/group.h"
#include "object/lifetime.h"
#include "object/name.h"
#include "object/path.h"
#include "plist/lcpl.h"

/* A group on the way keeps its links as its parent does, and its times and attributes as the object that it is for. */
static int
make_group(const struct site *site, const struct link *below, haddr_t *addr)
{
    struct container *container = file_container(site->group.file);
    struct gcpl settings;
    TRY(group_settings(container, site->group.addr, &settings));
    const struct object_header *header =
        object_header_load(container, below->type == H5L_TYPE_HARD ? below->addr : site->group.addr);
    if (header)
        object_header_settings(header, &settings.object);
    int status = header ? link_store_create(container, &settings, addr) : -1;
    pipeline_release(&settings.object.pipeline);
    return status;
}

static int
abandon(struct shared_file *shared, const struct link *link)
{
    if (link->type == H5L_TYPE_HARD && store_is_writable(shared->container.store) &&
        lifetime_adjust(shared, link->addr, -1) < 0)
        store_poison(shared->container.store);
    return -1;
}

/* Builds from the bottom up, so that nothing is reachable until the last insertion. */
static int
insert_chain(const struct site *site, struct link link, haddr_t *holder)
{
    struct shared_file *shared = site->group.file->shared;
    *holder = HADDR_UNDEF;
    for (const char *end = site->names + strlen(site->names);;) {
        link.name = end;
        while (link.name > site->names && link.name[-1] != '/')
            link.name--;
        link.name_length = (size_t)(end - link.name);
        bool is_top = link.name == site->names;
        haddr_t group = site->group.addr;
        if (!is_top && make_group(site, &link, &group) < 0)
            return abandon(shared, &link);
        struct link above = {.type = H5L_TYPE_HARD, .cset = link.cset, .addr = group};
        if (link_store_insert(&shared->container, group, &link) < 0) {
            if (!is_top)
                (void)abandon(shared, &above);
            return abandon(shared, &link);
        }
        if (*holder == HADDR_UNDEF)
            *holder = group;
        if (is_top)
            return 0;
        end = link.name - 1;
        link = above;
    }
}

int
site_link(struct site *site, struct link link)
{
    const struct lcpl *lcpl = lcpl_from_id(site->lcpl_id);
    const char *slash = strrchr(site->names, '/');
    AUTO_FREE char *group_path = NULL;
    if (!lcpl || (slash && name_join(site->group.path, site->names, slash, &group_path) < 0))
        return abandon(site->group.file->shared, &link);
    link.cset = lcpl->name.encoding;
    link.has_order = false;
    haddr_t holder;
    TRY(insert_chain(site, link, &holder));
    if (slash) {
        free(site->group.path);
        site->group.path = TAKE(group_path);
        site->group.addr = holder;
        memmove(site->names, slash + 1, strlen(slash));
    }
    return 0;
}

static int
link_new_handle(struct site *site, struct handle *handle)
{
    if (!site->names)
        return lifetime_mark_unlinked(site->group.file->shared, handle->at.addr);
    TRY(site_link(site, (struct link){.type = H5L_TYPE_HARD, .addr = handle->at.addr}));
    return name_join(site->group.path, site->names, site->names + strlen(site->names), &handle->at.path);
}

struct handle *
site_finish(struct site *site, struct object *object)
{
    struct file *file = site->group.file;
    haddr_t addr = object->addr;
    struct handle *handle = handle_adopt(&(struct location){file_retain(file), addr, NULL, site->group.shown}, object);
    if (handle && link_new_handle(site, handle) < 0) {
        (void)handle_close(handle);
        handle = NULL;
    } else if (!handle) {
        (void)lifetime_mark_unlinked(file->shared, addr);
    }
    if (lifetime_end_change(file, handle ? 0 : -1) < 0 && handle) {
        (void)handle_close(handle);
        return NULL;
    }
    return handle;
}

void
site_release(struct site *site)
{
    location_release(&site->group);
    if (site->names != site->short_name)
        free(site->names);
}
