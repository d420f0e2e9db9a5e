#include "object/group.h"

#include "object/copy.h"
#include "object/file.h"
#include "object/lifetime.h"
#include "object/link.h"
#include "object/mount.h"

static struct object *
group_load(const struct location *at UNUSED, hid_t access_id UNUSED)
{
    return memory_allocate(1, sizeof(struct object));
}

static void
group_destroy(struct object *group)
{
    free(group);
}

static int
let_go(void *file, const struct link *link)
{
    /* A link that cannot be understood must not keep its neighbours' targets alive. */
    size_t depth = error_depth();
    return link_let_go(file, link) < 0 ? lifetime_forgive(file, depth) : 0;
}

static int
group_erase(struct file *file, haddr_t addr)
{
    TRY(link_store_iterate(file_container(file), addr, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, let_go, file));
    return link_store_delete(file_container(file), addr);
}

static int
group_measure(const struct location *at, H5_ih_info_t *out)
{
    return link_store_nbytes(file_container(at->file), at->addr, out);
}

static int
group_copy_header(struct copy *copy UNUSED, const struct location *source, struct file *target, haddr_t *addr)
{
    struct gcpl settings;
    TRY(group_settings(file_container(source->file), source->addr, &settings));
    int status = link_store_create(file_container(target), &settings, addr);
    pipeline_release(&settings.object.pipeline);
    return status;
}

const struct object_kind group_kind = {
    .type = H5O_TYPE_GROUP,
    .id_type = H5I_GROUP,
    .load = group_load,
    .destroy = group_destroy,
    .erase = group_erase,
    .measure = group_measure,
    .copy_header = group_copy_header,
    .copy_contents = copy_links,
};

struct handle *
group_create(const struct location *from, const char *path, hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id)
{
    const struct gcpl *gcpl = gcpl_from_id(gcpl_id);
    AUTO(site) site = {0};
    if (!gcpl || site_find(from, path, lcpl_id, gapl_id, &site) < 0)
        return NULL;
    AUTO_FREE struct object *group = memory_allocate(1, sizeof *group);
    if (!group)
        return NULL;
    group->kind = &group_kind;
    TRY_OR_NULL(link_store_create(file_container(site.group.file), gcpl, &group->addr));
    return site_finish(&site, TAKE(group));
}

int
group_create_root(struct container *container, hid_t fcpl_id, haddr_t *addr)
{
    const struct gcpl *gcpl = gcpl_from_id(fcpl_id);
    return gcpl ? link_store_create(container, gcpl, addr) : -1;
}

int
group_settings(struct container *container, haddr_t addr, struct gcpl *out)
{
    *out = *gcpl_from_id(H5P_DEFAULT);
    out->object.pipeline = (struct pipeline){0};
    const struct object_header *header;
    TRY_POINTER(header = object_header_load(container, addr));
    object_header_settings(header, &out->object);
    if (link_store_settings(container, addr, out) == 0)
        return 0;
    pipeline_release(&out->object.pipeline);
    return -1;
}

int
group_describe(struct container *container, haddr_t addr, hid_t list_id)
{
    struct gcpl *list, settings;
    TRY_POINTER(list = plist_own_settings(list_id, PLIST_GROUP_CREATE));
    TRY(group_settings(container, addr, &settings));
    pipeline_release(&list->object.pipeline);
    *list = settings;
    return 0;
}

int
group_usable_index(struct container *container, haddr_t addr, H5_index_t *index)
{
    if (*index == H5_INDEX_NAME)
        return 0;
    struct gcpl settings;
    TRY(group_settings(container, addr, &settings));
    pipeline_release(&settings.object.pipeline);
    if (!(settings.link_order & H5P_CRT_ORDER_TRACKED))
        *index = H5_INDEX_NAME;
    return 0;
}

int
group_info(const struct location *group, H5G_info_t *out)
{
    TRY(link_store_info(file_container(group->file), group->addr, out));
    out->mounted = mount_at(group->file, group->addr) != NULL;
    return 0;
}
