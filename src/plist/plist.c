/* The life of a list: creating, copying, comparing and closing it. */
#include "plist/class.h"
#include "plist/fapl.h"
#include "plist/property.h"

struct plist *plist_defaults[PLIST_NKINDS];

void *
plist_refuse(enum plist_kind kind)
{
    if (kind == PLIST_ROOT)
        return FAIL_NULL(ARGS, BADTYPE, "not a property list");
    return FAIL_NULL(ARGS, BADTYPE, "not a property list of class '%s'", class_descriptions[kind].name);
}

static void
release_owning(const struct property_table *table, size_t count, void *settings)
{
    for (size_t i = 0; i < count; i++)
        table->owning[i]->kind->release((char *)settings + table->owning[i]->offset);
}

int
plist_settings_copy(enum plist_kind kind, const void *settings, void *out)
{
    const struct property_table *table = &property_tables[kind];
    memcpy(out, settings, class_descriptions[kind].nbytes);
    for (size_t i = 0; i < table->nowning; i++) {
        const struct property *property = table->owning[i];
        if (property->kind->copy((const char *)settings + property->offset, (char *)out + property->offset) < 0) {
            release_owning(table, i, out);
            return FAIL(PLIST, CANTCOPY, "cannot copy property '%s'", property->name);
        }
    }
    return 0;
}

void
plist_settings_release(enum plist_kind kind, void *settings)
{
    release_owning(&property_tables[kind], property_tables[kind].nowning, settings);
}

/* What a close callback returns is ignored: the list goes in any case. */
static herr_t
plist_close(void *object, void **request UNUSED)
{
    struct plist *list = object;
    if (list->is_complete)
        for (const struct plist_class *class = list->class; class && class->is_users; class = class->parent)
            if (class->callbacks.close)
                class->callbacks.close(list->id, class->callbacks.close_data);
    AUTO(user_properties) properties = list->user_properties;
    list->user_properties = (struct user_properties){0};
    VECTOR_EACH (property, &properties)
        if (property->callbacks.close)
            property->callbacks.close(property->name, property->nbytes, property->value);
    plist_settings_release(list->class->kind, list->settings);
    class_drop_dependent(list->class);
    free(list);
    return 0;
}

static struct plist *
plist_start(struct plist_class *class, const void *settings, enum id_holder holder)
{
    struct plist *list = memory_allocate(1, sizeof *list + class_descriptions[class->kind].nbytes);
    if (!list)
        return NULL;
    *list = (struct plist){.lineage = class->lineage, .class = class, .removed = class->removed};
    if (plist_settings_copy(class->kind, settings, list->settings) < 0) {
        free(list);
        return NULL;
    }
    class->ndependents++;
    list->id = id_register(H5I_GENPROP_LST, list, holder);
    if (list->id >= 0)
        return list;
    plist_close(list, NULL);
    return NULL;
}

/* Keeps the list if status says that its properties and callbacks have all succeeded. */
static hid_t
plist_finish(struct plist *list, int status, enum id_holder holder)
{
    list->is_complete = status >= 0;
    if (list->is_complete)
        return list->id;
    id_release(list->id, holder);
    return -1;
}

static int
adopt_property(struct plist *list, const struct user_property *model, H5P_prp_cb1_t callback)
{
    struct user_property *property = user_properties_add(&list->user_properties, model);
    TRY_POINTER(property);
    property->is_own |= callback != NULL;
    if (!callback || callback(property->name, property->nbytes, property->value) >= 0)
        return 0;
    user_properties_remove(&list->user_properties, property);
    return FAIL(PLIST, CANTINIT, "a callback of property '%s' failed", model->name);
}

static int
run_creation(struct plist *list)
{
    for (const struct plist_class *class = list->class; class; class = class->parent)
        VECTOR_EACH (property, &class->user_properties)
            if (!user_properties_find(&list->user_properties, property->name)) {
                int shadowed = property_find(class->kind, 0, property->name);
                list->removed |= shadowed < 0 ? 0 : (uint64_t)1 << shadowed;
                TRY(adopt_property(list, property, property->callbacks.create));
            }
    for (const struct plist_class *class = list->class; class && class->is_users; class = class->parent)
        if (class->callbacks.create && class->callbacks.create(list->id, class->callbacks.create_data) < 0)
            return FAIL(PLIST, CANTINIT, "the create callback of class '%s' failed", class->name);
    return 0;
}

static int
run_copying(struct plist *list, const struct plist *original)
{
    list->removed = original->removed;
    for (size_t i = 0; i < original->user_properties.count; i++) {
        const struct user_property *property = &original->user_properties.items[i];
        TRY(adopt_property(list, property, property->callbacks.copy));
    }
    for (const struct plist_class *class = list->class; class && class->is_users; class = class->parent)
        if (class->callbacks.copy && class->callbacks.copy(list->id, original->id, class->callbacks.copy_data) < 0)
            return FAIL(PLIST, CANTINIT, "the copy callback of class '%s' failed", class->name);
    return 0;
}

static hid_t
plist_create_with(struct plist_class *class, const void *settings, enum id_holder holder)
{
    TRY_POINTER(class);
    struct plist *list = plist_start(class, settings, holder);
    return list ? plist_finish(list, run_creation(list), holder) : -1;
}

hid_t
plist_create_in(struct plist_class *class, enum id_holder holder)
{
    return plist_create_with(class, class_descriptions[class->kind].initial, holder);
}

hid_t
plist_from_settings(enum plist_kind kind, const void *settings, enum id_holder holder)
{
    return plist_create_with(class_from_id(*class_descriptions[kind].class_id), settings, holder);
}

hid_t
plist_create(enum plist_kind kind, enum id_holder holder)
{
    return plist_from_settings(kind, class_descriptions[kind].initial, holder);
}

hid_t
plist_copy(hid_t id, enum id_holder holder)
{
    TRY_POINTER(plist_own_settings(id, PLIST_ROOT));
    const struct plist *original = plist_find(id, PLIST_ROOT);
    struct plist *list = plist_start(original->class, original->settings, holder);
    return list ? plist_finish(list, run_copying(list, original), holder) : -1;
}

void
plist_drop(hid_t *id)
{
    if (id_entry(*id))
        id_release(*id, ID_LIBRARY);
    *id = H5P_DEFAULT;
}

bool
plist_equal(const struct plist *a, const struct plist *b)
{
    if (!class_equal(a->class, b->class) || a->removed != b->removed)
        return false;
    const struct property_table *table = &property_tables[a->class->kind];
    for (size_t i = 0; i < table->count; i++)
        if (!(a->removed >> i & 1) && !property_equal(table->all[i], a->settings, b->settings))
            return false;
    return user_properties_equal(&a->user_properties, &b->user_properties);
}

bool
plist_ids_equal(hid_t a, hid_t b)
{
    const struct plist *left = plist_find(a, PLIST_ROOT), *right = plist_find(b, PLIST_ROOT);
    return left && right ? plist_equal(left, right) : left == right;
}

int
plist_module_init(void)
{
    TRY(classes_init());
    id_type_create(H5I_GENPROP_LST, plist_close);
    for (enum plist_kind kind = PLIST_ROOT; kind < PLIST_NKINDS; kind++) {
        hid_t id = plist_create(kind, ID_LIBRARY);
        TRY(id);
        plist_defaults[kind] = plist_find(id, kind);
        if (class_descriptions[kind].default_id)
            *class_descriptions[kind].default_id = id;
    }
    return 0;
}

void
plist_module_shutdown(void)
{
    /* The default driver's info may hold lists, and the other lists' callbacks may use the default ones. */
    kind_driver.release(&fapl_initial.driver);
    kind_connector.release(&fapl_initial.connector);
    AUTO(id_list) open = {0};
    if (id_list_init(&open, H5I_GENPROP_LST, ID_APPLICATION) >= 0)
        for (size_t i = 0; i < open.count; i++)
            while (id_entry(open.ids[i]) && id_entry(open.ids[i])->application_count)
                id_release(open.ids[i], ID_APPLICATION);
    id_type_destroy(H5I_GENPROP_LST);
    id_type_destroy(H5I_GENPROP_CLS);
    for (enum plist_kind kind = PLIST_ROOT; kind < PLIST_NKINDS; kind++) {
        plist_defaults[kind] = NULL;
        *class_descriptions[kind].class_id = H5I_INVALID_HID;
        if (class_descriptions[kind].default_id)
            *class_descriptions[kind].default_id = H5I_INVALID_HID;
    }
}
