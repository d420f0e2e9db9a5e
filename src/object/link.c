#include "object/link.h"
#include "trace/recorder.h"

#include "object/file.h"
#include "object/lifetime.h"
#include "object/link_class.h"
#include "object/name.h"
#include "object/token.h"

enum arrival {
    ARRIVES_NEW,
    ARRIVES_COPIED,
    ARRIVES_MOVED
};

/* Tells the class of a user-defined link that one has been put at the site. */
static int
announce(const struct site *site, const struct link *link, enum arrival arrival)
{
    const H5L_class_t *class = link_class_find(link->type);
    H5L_create_func_t on_create = class && arrival == ARRIVES_NEW ? class->create_func : NULL;
    H5L_move_func_t on_transfer = NULL;
    if (class && arrival != ARRIVES_NEW)
        on_transfer = arrival == ARRIVES_MOVED ? class->move_func : class->copy_func;
    if (!on_create && !on_transfer)
        return 0;
    AUTO(loan) loan = {0};
    TRY(loan_init(&loan, &site->group, &group_kind));
    herr_t status = on_create ? on_create(site->names, loan.id, link->value, link->value_nbytes, site->lcpl_id)
                              : on_transfer(site->names, loan.id, link->value, link->value_nbytes);
    return status < 0 ? FAIL(LINK, CALLBACK, "the callback of the link's class failed") : 0;
}

/* A hard link's target is in the owner file. */
static int
insert(struct site *site, const struct link *link, const struct file *owner, enum arrival arrival)
{
    struct shared_file *shared = site->group.file->shared;
    if (link->type == H5L_TYPE_HARD) {
        if (owner->shared != shared)
            return FAIL(LINK, BADVALUE, "interfile hard links are not allowed");
        TRY(lifetime_adjust(shared, link->addr, +1));
    } else if (link->type != H5L_TYPE_SOFT && !link_class_find(link->type)) {
        return FAIL(LINK, NOTREGISTERED, "link class has not been registered with library");
    }
    TRY(site_link(site, *link));
    if (announce(site, link, arrival) == 0)
        return 0;
    shared->objects.removal_count++;
    if (link_store_remove(&shared->container, site->group.addr, site->names, strlen(site->names)) < 0)
        store_poison(shared->container.store);
    return -1;
}

static int
find_place(const struct link_place *place, struct site *site)
{
    if (!place->path)
        return FAIL(ARGS, BADVALUE, "no name given");
    return site_find(place->from, place->path, place->lcpl_id, place->lapl_id, site);
}

static int
create(const struct link_place *place, const struct link *link, const struct file *owner, enum arrival arrival)
{
    AUTO(site) site = {0};
    TRY(find_place(place, &site));
    return lifetime_end_change(site.group.file, insert(&site, link, owner, arrival));
}

int
link_create_hard(const struct link_place *place, const struct location *target)
{
    struct shared_file *shared = target->file->shared;
    AUTO(site) site = {0};
    TRY(find_place(place, &site));
    bool is_anonymous = lifetime_is_unlinked(shared, target->addr);
    int status = insert(&site, &(struct link){.type = H5L_TYPE_HARD, .addr = target->addr}, target->file, ARRIVES_NEW);
    const struct object *object = map_get(&shared->objects.open, target->addr);
    /* Naming the handles now saves H5Iget_name a search of the file. */
    for (struct handle *handle = object && is_anonymous ? object->handles : NULL; handle; handle = handle->next) {
        if (status == 0 && !handle->at.path && handle->at.file == site.group.file) {
            status = name_join(site.group.path, site.names, site.names + strlen(site.names), &handle->at.path);
            handle->at.shown = site.group.shown;
            handle->mark = (struct name_mark){0};
            RECORD(
                recorder_naming(&(struct recorded_object){handle->at.file->name, handle->at.path, target->addr, {0}}));
        }
    }
    return lifetime_end_change(site.group.file, status);
}

int
link_create_soft(const struct link_place *place, const char *target)
{
    if (!target || !*target)
        return FAIL(ARGS, BADVALUE, "no link target given");
    AUTO_FREE char *value = string_duplicate(target);
    TRY_POINTER(value);
    size_t length = 0;
    for (const char *at = target; *at; at++)
        if (*at != '/' || at == target || at[-1] != '/')
            value[length++] = *at;
    if (length > 1 && value[length - 1] == '/')
        length--;
    return create(place, &(struct link){.type = H5L_TYPE_SOFT, .value = value, .value_nbytes = length}, NULL,
                  ARRIVES_NEW);
}

int
link_create_user(const struct link_place *place, H5L_type_t type, const void *value, size_t nbytes)
{
    if (type < H5L_TYPE_UD_MIN || type > H5L_TYPE_MAX)
        return FAIL(ARGS, BADVALUE, "invalid link class");
    if (nbytes && !value)
        return FAIL(ARGS, BADVALUE, "the link's data is NULL, but its size is not 0");
    return create(place, &(struct link){.type = type, .value = value, .value_nbytes = nbytes}, NULL, ARRIVES_NEW);
}

int
link_copy(const struct entry *entry, const struct link_place *place)
{
    return create(place, &entry->link, entry->group.file, ARRIVES_COPIED);
}

static int
remove_entry(const struct entry *entry)
{
    struct shared_file *shared = entry->group.file->shared;
    shared->objects.removal_count++;
    int found = link_store_remove(&shared->container, entry->group.addr, entry->link.name, entry->link.name_length);
    return found ? MIN(found, 0) : FAIL(SYM, NOTFOUND, "link '%s' doesn't exist", entry->link.name);
}

/* Moving a group's only link into the group would cut it, and all that is in it, off from the file. */
static int
check_not_into_itself(const struct entry *entry, const struct site *site)
{
    const struct link *link = &entry->link;
    if (link->type != H5L_TYPE_HARD || site->group.file->shared != entry->group.file->shared)
        return 0;
    AUTO_FREE char *path = NULL;
    TRY(name_join(entry->group.path, link->name, link->name + link->name_length, &path));
    if (site->group.addr != link->addr && !(path && site->group.path && name_is_within(site->group.path, path)))
        return 0;
    unsigned count;
    TRY(lifetime_links(entry->group.file->shared, link->addr, &count));
    return count > 1 ? 0 : FAIL(LINK, CANTMOVE, "the group '%s' cannot be moved into itself", link->name);
}

static int
move(const struct entry *entry, struct site *site)
{
    const struct link *link = &entry->link;
    struct shared_file *shared = entry->group.file->shared;
    TRY(store_check_writable(shared->container.store));
    TRY(check_not_into_itself(entry, site));
    TRY(insert(site, link, entry->group.file, ARRIVES_MOVED));
    if (remove_entry(entry) < 0 || (link->type == H5L_TYPE_HARD && lifetime_adjust(shared, link->addr, -1) < 0)) {
        store_poison(shared->container.store);
        return -1;
    }
    AUTO_FREE char *path = NULL;
    TRY(name_join(site->group.path, site->names, site->names + strlen(site->names), &path));
    return names_follow_link(&entry->group, link, path);
}

int
link_move(const struct entry *entry, const struct link_place *place)
{
    AUTO(site) site = {0};
    TRY(find_place(place, &site));
    int status = lifetime_end_change(site.group.file, move(entry, &site));
    return entry->group.file->shared == site.group.file->shared ? status
                                                                : lifetime_end_change(entry->group.file, status);
}

int
link_let_go(struct file *file, const struct link *link)
{
    if (link->type == H5L_TYPE_HARD)
        return lifetime_adjust(file->shared, link->addr, -1);
    if (link->type == H5L_TYPE_SOFT)
        return 0;
    const H5L_class_t *class = link_class_find(link->type);
    if (!class)
        return FAIL(LINK, NOTREGISTERED, "link class not registered");
    if (!class->del_func)
        return 0;
    hid_t file_id;
    TRY(file_id = object_hooks.file_id(file));
    int status = class->del_func(link->name, file_id, link->value, link->value_nbytes);
    TRY(id_release(file_id, ID_LIBRARY));
    return status < 0 ? FAIL(LINK, CALLBACK, "link deletion callback returned failure") : 0;
}

static int
delete_entry(const struct entry *entry)
{
    struct file *file = entry->group.file;
    const struct link *link = &entry->link;
    if (link->type != H5L_TYPE_HARD)
        TRY(link_let_go(file, link));
    TRY(remove_entry(entry));
    size_t depth = error_depth();
    /* A link to a header that cannot be read can still be deleted. */
    if (link->type == H5L_TYPE_HARD && link_let_go(file, link) < 0)
        TRY(lifetime_forgive(file, depth));
    return names_follow_link(&entry->group, link, NULL);
}

int
link_delete(const struct entry *entry)
{
    TRY(store_check_writable(file_container(entry->group.file)->store));
    return lifetime_end_change(entry->group.file, delete_entry(entry));
}

/* The size of a user-defined link's value as its class tells it, or -1. */
static ssize_t
query(const struct link *link, void *out, size_t nbytes)
{
    const H5L_class_t *class = link_class_find(link->type);
    if (!class || !class->query_func) {
        if (out && nbytes)
            *(char *)out = '\0';
        return 0;
    }
    ssize_t size = class->query_func(link->name, link->value, link->value_nbytes, out, nbytes);
    return size < 0 ? FAIL(LINK, CALLBACK, "query callback returned failure") : size;
}

int
link_info(const struct file *file, const struct link *link, H5L_info2_t *out)
{
    *out =
        (H5L_info2_t){.type = link->type, .corder_valid = link->has_order, .corder = link->order, .cset = link->cset};
    if (link->type == H5L_TYPE_HARD) {
        out->u.token = token_from_address(file_container(file)->encoding, link->addr);
        return 0;
    }
    ssize_t nbytes = link->type == H5L_TYPE_SOFT ? (ssize_t)link->value_nbytes + 1 : query(link, NULL, 0);
    TRY(nbytes);
    out->u.val_size = (size_t)nbytes;
    return 0;
}

int
link_value(const struct link *link, void *out, size_t nbytes)
{
    if (link->type == H5L_TYPE_HARD)
        return FAIL(LINK, BADTYPE, "object is not a symbolic or user-defined link");
    if (link->type != H5L_TYPE_SOFT)
        return query(link, out, nbytes) < 0 ? -1 : 0;
    if (out && nbytes) {
        size_t length = MIN(link->value_nbytes, nbytes - 1);
        memcpy(out, link->value, length);
        ((char *)out)[length] = '\0';
    }
    return 0;
}

struct iteration {
    const H5VL_link_iterate_args_t *args;
    struct loan loan;
};

static int
show_link(void *data, const struct link *link)
{
    const struct iteration *iteration = data;
    H5L_info2_t info;
    TRY(link_info(iteration->loan.handle->at.file, link, &info));
    return iteration->args->op(iteration->loan.id, link->name, &info, iteration->args->op_data);
}

int
link_iterate(const struct location *group, const H5VL_link_iterate_args_t *args)
{
    struct iteration iteration = {.args = args};
    int result = loan_init(&iteration.loan, group, &group_kind);
    if (result == 0)
        result = link_store_iterate(file_container(group->file), group->addr, args->idx_type, args->order, args->idx_p,
                                    show_link, &iteration);
    loan_release(&iteration.loan);
    return result;
}
