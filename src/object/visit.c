#include "object/visit.h"

#include "object/file.h"
#include "object/group.h"
#include "object/info.h"
#include "object/lifetime.h"
#include "object/link.h"
#include "object/mount.h"

static struct map *
map_of_file(const struct object_map *map, const struct file *file)
{
    VECTOR_EACH (entry, &map->files) {
        if (entry->number == file->shared->number)
            return &entry->map;
    }
    return NULL;
}

void *
object_map_get(const struct object_map *map, const struct location *at)
{
    const struct map *addresses = map_of_file(map, at->file);
    return addresses ? map_get(addresses, at->addr) : NULL;
}

int
object_map_put(struct object_map *map, const struct location *at, void *value)
{
    if (!map_of_file(map, at->file))
        TRY(VECTOR_PUSH(&map->files, (struct file_map){.number = at->file->shared->number}));
    return map_put(map_of_file(map, at->file), at->addr, value);
}

void
object_map_release(struct object_map *map)
{
    VECTOR_EACH (entry, &map->files) {
        map_release(&entry->map);
    }
    free(map->files.items);
}

static int
list_link(void *data, const struct link *link)
{
    struct link_list *list = data;
    struct link kept = *link;
    TRY_POINTER(kept.name = arena_string(&list->texts, link->name, link->name_length));
    if (link->type != H5L_TYPE_HARD) {
        char *value;
        TRY(ARENA_ARRAY(&list->texts, link->value_nbytes + 1, &value));
        kept.value = link->value_nbytes ? memcpy(value, link->value, link->value_nbytes) : value;
    }
    return VECTOR_PUSH(&list->links, kept);
}

int
link_list_init(struct link_list *list, const struct location *group, H5_index_t index, H5_iter_order_t order)
{
    struct container *container = file_container(group->file);
    TRY(group_usable_index(container, group->addr, &index));
    return link_store_iterate(container, group->addr, index, order, NULL, list_link, list);
}

void
link_list_release(struct link_list *list)
{
    free(list->links.items);
    arena_release(&list->texts);
}

struct level {
    struct handle *group;
    struct link_list list;
    size_t next, path_length;
    uint64_t removal_count; /* the file's, when the list was made */
};

struct tour {
    H5_index_t index;
    H5_iter_order_t order;
    int (*visit)(void *data, const struct visited *visited);
    void *data;
    VECTOR(struct level) levels;
    struct object_map seen; /* groups, and other objects that have several links */
    struct buffer path;
};

static int
enter(struct tour *tour, const struct location *group, size_t path_length)
{
    TRY(VECTOR_RESERVE(&tour->levels, tour->levels.count + 1));
    struct level *level = &tour->levels.items[tour->levels.count];
    *level = (struct level){.path_length = path_length, .removal_count = group->file->shared->objects.removal_count};
    TRY_POINTER(level->group = handle_open(&(struct location){.file = group->file, .addr = group->addr}, &group_kind,
                                           H5P_DEFAULT));
    tour->levels.count++;
    return link_list_init(&level->list, group, tour->index, tour->order);
}

static int
leave(struct tour *tour)
{
    struct level *level = &tour->levels.items[--tour->levels.count];
    link_list_release(&level->list);
    return handle_close(level->group);
}

static void
tour_release(struct tour *tour)
{
    while (tour->levels.count)
        (void)leave(tour);
    free(tour->levels.items);
    object_map_release(&tour->seen);
    buffer_release(&tour->path);
}

/* 1 if the listed link is still in its group, else 0. */
static int
is_current(const struct level *level, const struct link *link)
{
    struct shared_file *shared = level->group->object->shared;
    if (LIKELY(shared->objects.removal_count == level->removal_count))
        return 1;
    struct link now;
    int found = link_store_lookup(&shared->container, level->group->at.addr, link->name, link->name_length, &now);
    return found <= 0 ? found : now.type == link->type && (now.type != H5L_TYPE_HARD || now.addr == link->addr);
}

/* Notes an object that is met for the first time, and returns 1 if it is a group, else 0. */
static int
meet(struct tour *tour, const struct location *at)
{
    const struct object_kind *kind;
    unsigned link_count;
    TRY_POINTER(kind = object_kind_at(at->file, at->addr));
    TRY(lifetime_links(at->file->shared, at->addr, &link_count));
    if (kind == &group_kind || link_count > 1)
        TRY(object_map_put(&tour->seen, at, tour));
    return kind == &group_kind;
}

static int
step(struct tour *tour, const struct level *level, const struct link *link)
{
    size_t path_length = level->path_length + link->name_length + 1;
    TRY(buffer_resize(&tour->path, path_length));
    memcpy(tour->path.bytes + level->path_length, link->name, link->name_length + 1);
    struct visited visited = {.path = (const char *)tour->path.bytes, .link = link, .group = &level->group->at};
    if (link->type != H5L_TYPE_HARD)
        return tour->visit(tour->data, &visited);

    struct location found = {.file = visited.group->file, .addr = link->addr};
    for (struct file *child; (child = mount_at(found.file, found.addr));)
        found = (struct location){.file = child, .addr = file_container(child)->root};
    AUTO(location) target = {.file = file_retain(found.file), .addr = found.addr};
    visited.target = &target;
    visited.is_first = !object_map_get(&tour->seen, &target);
    int is_group = 0;
    if (visited.is_first)
        TRY(is_group = meet(tour, &target));
    int result = tour->visit(tour->data, &visited);
    store_settle(file_container(target.file)->store);
    if (result || !is_group)
        return result;
    int is_there = is_current(level, link);
    if (is_there <= 0)
        return is_there;
    tour->path.bytes[path_length - 1] = '/';
    return enter(tour, &target, path_length);
}

int
visit_tree(const struct location *start, H5_index_t index, H5_iter_order_t order,
           int (*visit)(void *data, const struct visited *visited), void *data)
{
    AUTO(tour) tour = {.index = index, .order = order, .visit = visit, .data = data};
    TRY(object_map_put(&tour.seen, start, &tour));
    TRY(enter(&tour, start, 0));
    while (tour.levels.count) {
        struct level *level = &tour.levels.items[tour.levels.count - 1];
        if (level->next == level->list.links.count) {
            TRY(leave(&tour));
            continue;
        }
        const struct link *link = &level->list.links.items[level->next++];
        int result = is_current(level, link);
        if (result > 0)
            result = step(&tour, level, link);
        if (result)
            return result;
    }
    return 0;
}

struct showing {
    hid_t start_id;
    const void *args;
};

static int
show_link(void *data, const struct visited *visited)
{
    const struct showing *showing = data;
    const H5VL_link_iterate_args_t *args = showing->args;
    H5L_info2_t info;
    TRY(link_info(visited->group->file, visited->link, &info));
    return args->op(showing->start_id, visited->path, &info, args->op_data);
}

int
visit_links(const struct location *start, const H5VL_link_iterate_args_t *args)
{
    AUTO(loan) loan = {0};
    TRY(loan_init(&loan, start, &group_kind));
    return visit_tree(start, args->idx_type, args->order, show_link, &(struct showing){loan.id, args});
}

static int
show_object(void *data, const struct visited *visited)
{
    if (!visited->is_first)
        return 0;
    const struct showing *showing = data;
    const H5VL_object_visit_args_t *args = showing->args;
    H5O_info2_t info;
    TRY(info_of(visited->target, args->fields, &info));
    return args->op(showing->start_id, visited->path, &info, args->op_data);
}

int
visit_objects(const struct location *start, const H5VL_object_visit_args_t *args)
{
    AUTO(loan) loan = {0};
    TRY(loan_init(&loan, start, NULL));
    struct showing showing = {loan.id, args};
    int result = show_object(&showing, &(struct visited){.path = ".", .target = start, .is_first = true});
    if (result || loan.handle->object->kind != &group_kind)
        return result;
    return visit_tree(start, args->idx_type, args->order, show_object, &showing);
}
