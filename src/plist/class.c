#include "plist/class.h"

#include "plist/property.h"

static void
class_collect(struct plist_class *class)
{
    while (class && !class->nids && !class->ndependents) {
        struct plist_class *parent = class->parent;
        user_properties_release(&class->user_properties);
        free(class->name);
        free(class);
        class = parent;
        if (class)
            class->ndependents--;
    }
}

void
class_drop_dependent(struct plist_class *class)
{
    class->ndependents--;
    class_collect(class);
}

static herr_t
class_close(void *object, void **request UNUSED)
{
    struct plist_class *class = object;
    class->nids--;
    class_collect(class);
    return 0;
}

/* Nothing refers to the result yet. */
static struct plist_class *
class_duplicate(const struct plist_class *model)
{
    struct plist_class *class = memory_duplicate(model, sizeof *model);
    if (!class)
        return NULL;
    class->nids = class->ndependents = 0;
    class->user_properties = (struct user_properties){0};
    if (class->parent)
        class->parent->ndependents++;
    bool is_whole = (class->name = string_duplicate(model->name)) != NULL;
    VECTOR_EACH (property, &model->user_properties)
        is_whole = is_whole && user_properties_add(&class->user_properties, property);
    if (is_whole)
        return class;
    class_collect(class);
    return NULL;
}

static hid_t
class_register_for(struct plist_class *class, enum id_holder holder)
{
    TRY_POINTER(class);
    hid_t id = id_register(H5I_GENPROP_CLS, class, holder);
    if (id < 0)
        class_collect(class);
    else
        class->nids++;
    return id;
}

hid_t
class_register(struct plist_class *class)
{
    return class_register_for(class, ID_APPLICATION);
}

hid_t
class_copy(const struct plist_class *class)
{
    return class_register(class_duplicate(class));
}

hid_t
class_create(struct plist_class *parent, const char *name, const struct class_callbacks *callbacks)
{
    return class_copy(&(struct plist_class){
        .is_users = true,
        .kind = parent ? parent->kind : PLIST_ROOT,
        .lineage = parent ? parent->lineage : 1u << PLIST_ROOT,
        .removed = parent ? parent->removed : 0,
        .name = (char *)name,
        .parent = parent,
        .callbacks = *callbacks,
    });
}

struct plist_class *
class_from_id(hid_t id)
{
    struct plist_class *class = id_object(id, H5I_GENPROP_CLS);
    return class ? class : FAIL_NULL(ARGS, BADTYPE, "not a property list class");
}

struct plist_class *
class_to_change(hid_t id)
{
    struct plist_class *class = class_from_id(id);
    if (!class || !class->ndependents)
        return class;
    struct plist_class *copy = class_duplicate(class);
    if (copy) {
        class->nids--;
        copy->nids++;
        id_entry(id)->object = copy;
    }
    return copy;
}

bool
class_equal(const struct plist_class *a, const struct plist_class *b)
{
    return a == b || (a->is_users == b->is_users && a->kind == b->kind && a->removed == b->removed &&
                      strcmp(a->name, b->name) == 0 && memcmp(&a->callbacks, &b->callbacks, sizeof a->callbacks) == 0 &&
                      user_properties_equal(&a->user_properties, &b->user_properties));
}

bool
class_descends_from(const struct plist_class *class, const struct plist_class *ancestor)
{
    if (!ancestor->is_users)
        return class->lineage >> ancestor->kind & 1;
    while (class && !class_equal(class, ancestor))
        class = class->parent;
    return class != NULL;
}

static void
property_table_init(enum plist_kind kind)
{
    const struct class_description *description = &class_descriptions[kind];
    struct property_table *table = &property_tables[kind];
    *table = property_tables[description->parent];
    table->ninherited = table->count;
    for (size_t i = 0; i < description->nproperties; i++) {
        const struct property *property = &description->properties[i];
        table->all[table->count++] = property;
        if (property->kind->release)
            table->owning[table->nowning++] = property;
    }
}

static int
library_class_init(enum plist_kind kind)
{
    const struct class_description *description = &class_descriptions[kind];
    if (id_entry(*description->class_id))
        return 0;
    struct plist_class model = {.kind = kind, .lineage = 1u << kind, .name = (char *)description->name};
    if (kind != PLIST_ROOT) {
        TRY(library_class_init(description->parent));
        model.parent = class_from_id(*class_descriptions[description->parent].class_id);
        model.lineage |= model.parent->lineage;
    }
    property_table_init(kind);
    TRY(*description->class_id = class_register_for(class_duplicate(&model), ID_LIBRARY));
    return 0;
}

int
classes_init(void)
{
    id_type_create(H5I_GENPROP_CLS, class_close);
    for (enum plist_kind kind = PLIST_ROOT; kind < PLIST_NKINDS; kind++)
        TRY(library_class_init(kind));
    return 0;
}
