#include "plist/by_name.h"

#include "plist/property.h"

/* What a name means in a list or a class. At most one of the two properties is set. */
struct found {
    struct plist *list;
    struct plist_class *class;
    struct user_property *user;
    const struct property *builtin;
    uint64_t bit;
};

static int
find_holder(hid_t id, struct found *out)
{
    *out = (struct found){.list = plist_find(id, PLIST_ROOT)};
    out->class = out->list ? out->list->class : id_object(id, H5I_GENPROP_CLS);
    return out->class ? 0 : FAIL(ARGS, BADTYPE, "not a property list or class");
}

static int
check_name(const char *name)
{
    return name && *name ? 0 : FAIL(ARGS, BADVALUE, "a property needs a name");
}

/* 1 if the property exists, 0 if not. */
static int
look_up(hid_t id, const char *name, struct found *out)
{
    TRY(find_holder(id, out));
    TRY(check_name(name));
    if (out->list)
        out->user = user_properties_find(&out->list->user_properties, name);
    for (struct plist_class *class = out->class; class && !out->list && !out->user; class = class->parent)
        out->user = user_properties_find(&class->user_properties, name);
    if (out->user)
        return 1;
    int index = property_find(out->class->kind, out->list ? out->list->removed : out->class->removed, name);
    if (index < 0)
        return 0;
    out->builtin = property_tables[out->class->kind].all[index];
    out->bit = (uint64_t)1 << index;
    return 1;
}

static int
find(hid_t id, const char *name, struct found *out)
{
    int exists = look_up(id, name, out);
    return exists ? exists : FAIL(PLIST, NOTFOUND, "property '%s' doesn't exist", name);
}

static int
find_in_list(hid_t id, const char *name, struct found *out)
{
    TRY_POINTER(plist_own_settings(id, PLIST_ROOT));
    return find(id, name, out);
}

/* The bits of the library's properties that a list has, or that a class adds. */
static uint64_t
own_bits(const struct plist *list, const struct plist_class *class)
{
    const struct property_table *table = &property_tables[class->kind];
    uint64_t all = ((uint64_t)1 << table->count) - 1;
    if (list)
        return all & ~list->removed;
    return class->is_users ? 0 : all >> table->ninherited << table->ninherited & ~class->removed;
}

static int
check_new(const struct user_property *property, bool exists)
{
    if (property->nbytes && !property->value)
        return FAIL(ARGS, BADVALUE, "a property that has a size needs a value");
    return exists ? FAIL(PLIST, EXISTS, "property '%s' already exists", property->name) : 0;
}

int
named_register(hid_t class_id, const struct user_property *property)
{
    struct plist_class *class = class_from_id(class_id);
    struct found found;
    TRY_POINTER(class);
    TRY(look_up(class_id, property->name, &found));
    TRY(check_new(property, (found.bit & own_bits(NULL, class)) ||
                                user_properties_find(&class->user_properties, property->name)));
    TRY_POINTER(class = class_to_change(class_id));
    TRY_POINTER(user_properties_add(&class->user_properties, property));
    return 0;
}

int
named_unregister(hid_t class_id, const char *name)
{
    struct plist_class *class = class_to_change(class_id);
    struct found found;
    TRY_POINTER(class);
    TRY(find(class_id, name, &found));
    struct user_property *own = user_properties_find(&class->user_properties, name);
    if (own)
        user_properties_remove(&class->user_properties, own);
    else if (found.bit & own_bits(NULL, class))
        class->removed |= found.bit;
    else
        return FAIL(PLIST, NOTFOUND, "property '%s' belongs to a parent class", name);
    return 0;
}

int
named_insert(hid_t id, const struct user_property *property)
{
    struct found found;
    TRY_POINTER(plist_own_settings(id, PLIST_ROOT));
    int exists = look_up(id, property->name, &found);
    TRY(exists);
    TRY(check_new(property, exists));
    struct user_property *added = user_properties_add(&found.list->user_properties, property);
    TRY_POINTER(added);
    added->is_own = true;
    return 0;
}

static int
run_callback(H5P_prp_cb2_t callback, hid_t id, const char *name, size_t nbytes, void *value)
{
    return callback && callback(id, name, nbytes, value) < 0
               ? FAIL(PLIST, CALLBACK, "a callback of property '%s' failed", name)
               : 0;
}

/* A callback may have changed the list, so the property is found anew after each. */
static struct user_property *
find_again(hid_t id, const char *name, size_t nbytes)
{
    struct found found;
    if (find_in_list(id, name, &found) < 0)
        return NULL;
    return found.user && found.user->nbytes == nbytes
               ? found.user
               : FAIL_NULL(PLIST, NOTFOUND, "a callback replaced property '%s'", name);
}

int
named_remove(hid_t id, const char *name)
{
    struct found found;
    TRY(find_in_list(id, name, &found));
    if (found.builtin) {
        found.list->removed |= found.bit;
        return 0;
    }
    size_t nbytes = found.user->nbytes;
    TRY(run_callback(found.user->callbacks.remove, id, name, nbytes, found.user->value));
    TRY_POINTER(found.user = find_again(id, name, nbytes));
    user_properties_remove(&found.list->user_properties, found.user);
    return 0;
}

static int
find_value(hid_t id, const char *name, struct found *out)
{
    TRY(find_in_list(id, name, out));

    return out->user && !out->user->nbytes ? FAIL(PLIST, BADVALUE, "property '%s' has zero size", name) : 0;
}

int
named_get(hid_t id, const char *name, void *out)
{
    struct found found;
    TRY(find_value(id, name, &found));
    if (found.builtin)
        return property_get(found.builtin, found.list->settings, out);
    if (found.user->origin) {
        const struct property description = user_property_described(found.user);
        return property_get(&description, found.user->value, out);
    }
    size_t nbytes = found.user->nbytes;
    AUTO_FREE void *value = memory_duplicate(found.user->value, nbytes);
    TRY_POINTER(value);
    TRY(run_callback(found.user->callbacks.get, id, name, nbytes, value));
    memcpy(out, value, nbytes);
    return 0;
}

int
named_set(hid_t id, const char *name, const void *value)
{
    struct found found;
    TRY(find_value(id, name, &found));
    if (found.builtin)
        return property_set(found.builtin, found.list->settings, value);
    if (found.user->origin) {
        const struct property description = user_property_described(found.user);
        return property_set(&description, found.user->value, value);
    }
    struct user_property *property = found.user;
    size_t nbytes = property->nbytes;
    AUTO_FREE void *copy = memory_duplicate(value, nbytes);
    TRY_POINTER(copy);
    TRY(run_callback(property->callbacks.set, id, name, nbytes, copy));
    TRY_POINTER(property = find_again(id, name, nbytes));
    if (property->is_own)
        TRY(run_callback(property->callbacks.remove, id, name, nbytes, property->value));
    TRY_POINTER(property = find_again(id, name, nbytes));
    memcpy(property->value, copy, nbytes);
    property->is_own = true;
    return 0;
}

int
named_exists(hid_t id, const char *name)
{
    struct found found;
    return look_up(id, name, &found);
}

int
named_size(hid_t id, const char *name, size_t *out)
{
    struct found found;
    TRY(find(id, name, &found));
    const struct property *builtin = found.user ? found.user->origin : found.builtin;
    *out = builtin ? property_public_nbytes(builtin) : found.user->nbytes;
    return 0;
}

static const struct user_properties *
own_user_properties(const struct found *holder)
{
    return holder->list ? &holder->list->user_properties : &holder->class->user_properties;
}

int
named_count(hid_t id, size_t *out)
{
    struct found holder;
    TRY(find_holder(id, &holder));
    *out = own_user_properties(&holder)->count + (size_t)__builtin_popcountll(own_bits(holder.list, holder.class));
    return 0;
}

/* One of the library's properties in the shape of a program's. It borrows the value. */
static struct user_property
builtin_as_user(const struct found *found)
{
    const struct property *property = found->builtin;
    const void *settings = found->list ? found->list->settings : class_descriptions[found->class->kind].initial;
    return (struct user_property){(char *)property->name, property->nbytes, (char *)settings + property->offset,
                                  .is_own = true, .origin = property};
}

/* Returns 1 if the target's class has a place of its own for the property, and 0 if not. */
static int
copy_builtin(hid_t target_id, const struct found *target, const struct user_property *source)
{
    const struct property_table *table = &property_tables[target->class->kind];
    int index = property_find(target->class->kind, 0, source->name);
    if (!source->origin || target->user || index < 0 || table->all[index]->kind != source->origin->kind)
        return 0;
    struct plist_class *class = target->list ? target->class : class_to_change(target_id);
    TRY_POINTER(class);
    if (target->list)
        TRY(property_replace(table->all[index], target->list->settings, source->value));
    *(target->list ? &target->list->removed : &class->removed) &= ~((uint64_t)1 << index);
    return 1;
}

int
named_copy(hid_t target_id, hid_t source_id, const char *name)
{
    struct found source, target;
    TRY(find(source_id, name, &source));
    int exists = look_up(target_id, name, &target);
    TRY(exists);
    if (!source.list != !target.list)
        return FAIL(ARGS, BADTYPE, "a property cannot be copied between a list and a class");
    const struct user_property model = source.builtin ? builtin_as_user(&source) : *source.user;
    int is_done = copy_builtin(target_id, &target, &model);
    if (is_done)
        return MIN(is_done, 0);
    AUTO(user_properties) held = {0};
    struct user_property *copy = user_properties_add(&held, &model);
    TRY_POINTER(copy);
    if (!target.list) {
        if (user_properties_find(&target.class->user_properties, name))
            TRY(named_unregister(target_id, name));
        return named_register(target_id, copy);
    }
    H5P_prp_cb1_t callback = exists ? copy->callbacks.copy : copy->callbacks.create;
    if (callback && callback(name, copy->nbytes, copy->value) < 0)
        return FAIL(PLIST, CANTCOPY, "a callback of property '%s' failed", name);
    if (exists)
        TRY(named_remove(target_id, name));
    return named_insert(target_id, copy);
}

/* Lays the names end to end: a list's own values, its inherited ones, then the library's from the class upwards. */
static int
collect_names(const struct found *holder, struct buffer *names)
{
    for (int is_own = 1; is_own >= 0; is_own--)
        VECTOR_EACH (property, own_user_properties(holder))
            if (property->is_own == is_own)
                TRY(buffer_append(names, property->name, strlen(property->name) + 1));
    uint64_t bits = own_bits(holder->list, holder->class);
    for (enum plist_kind kind = holder->class->kind; kind; kind = class_descriptions[kind].parent) {
        const struct property_table *table = &property_tables[kind];
        for (size_t i = table->ninherited; i < table->count; i++)
            if (bits >> i & 1)
                TRY(buffer_append(names, table->all[i]->name, strlen(table->all[i]->name) + 1));
    }
    return 0;
}

int
named_iterate(hid_t id, int *index, H5P_iterate_t visit, void *data)
{
    struct found holder;
    AUTO(buffer) names = {0};
    TRY(find_holder(id, &holder));
    TRY(collect_names(&holder, &names));
    int first = *index, position = 0, result = 0;
    for (size_t at = 0; at < names.nbytes; position++) {
        const char *name = (const char *)names.bytes + at;
        at += strlen(name) + 1;
        result = position < first ? 0 : visit(id, name, data);
        if (result)
            break;
    }
    *index = position;
    return result < 0 ? ((void)FAIL(PLIST, BADITER, "the iteration callback failed"), result) : result;
}
