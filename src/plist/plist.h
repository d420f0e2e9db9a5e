/*
 * Property lists. A list is a small head and one plain struct of settings, which the library reads directly.
 *
 * The struct of an inheriting class starts with its parent's, so a list can be read as that of any ancestor. A
 * settings struct owns what it points to. What X_from_id returns is borrowed: it lasts while the ID does.
 */
#ifndef PLIST_PLIST_H
#define PLIST_PLIST_H

#include "base/id.h"

/* The library's classes, numbered as encoded lists number them. */
enum plist_kind {
    PLIST_USER,
    PLIST_ROOT,
    PLIST_OBJECT_CREATE,
    PLIST_FILE_CREATE,
    PLIST_FILE_ACCESS,
    PLIST_DATASET_CREATE,
    PLIST_DATASET_ACCESS,
    PLIST_DATASET_XFER,
    PLIST_FILE_MOUNT,
    PLIST_GROUP_CREATE,
    PLIST_GROUP_ACCESS,
    PLIST_DATATYPE_CREATE,
    PLIST_DATATYPE_ACCESS,
    PLIST_STRING_CREATE,
    PLIST_ATTRIBUTE_CREATE,
    PLIST_OBJECT_COPY,
    PLIST_LINK_CREATE,
    PLIST_LINK_ACCESS,
    PLIST_ATTRIBUTE_ACCESS,
    PLIST_VOL_INITIALIZE,
    PLIST_MAP_CREATE,
    PLIST_MAP_ACCESS,
    PLIST_REFERENCE_ACCESS,
    PLIST_NKINDS
};

struct user_properties {
    struct user_property *items;
    size_t count, capacity;
};

struct plist {
    uint32_t lineage; /* a bit for each of the library's classes that the list belongs to */
    bool is_complete; /* its class's create or copy callbacks have all run */
    hid_t id;
    struct plist_class *class;
    uint64_t removed; /* a bit for each of the library's properties that H5Premove has hidden */
    struct user_properties user_properties;
    max_align_t settings[];
};

/* What H5P_DEFAULT stands for, by kind. */
extern struct plist *plist_defaults[PLIST_NKINDS];

/* The list, if the ID is one of this class or a derived one. Otherwise NULL, and no error is pushed. */
static inline struct plist *
plist_find(hid_t id, enum plist_kind kind)
{
    struct plist *list = id_object(id, H5I_GENPROP_LST);
    return list && list->lineage >> kind & 1 ? list : NULL;
}

/* Pushes ARGS, BADTYPE, "not a ... property list", and returns NULL. */
void *plist_refuse(enum plist_kind kind) __attribute__((cold));

/* The settings of a list, for the H5P calls, which do not take H5P_DEFAULT. NULL, with an error pushed. */
static inline void *
plist_own_settings(hid_t id, enum plist_kind kind)
{
    struct plist *list = plist_find(id, kind);
    return LIKELY(list) ? list->settings : plist_refuse(kind);
}

/* As above, and H5P_DEFAULT gives the default list's. */
static inline void *
plist_settings(hid_t id, enum plist_kind kind)
{
    return id == H5P_DEFAULT ? plist_defaults[kind]->settings : plist_own_settings(id, kind);
}

/* Checks an argument and replaces H5P_DEFAULT by the default list's ID, as connectors and drivers expect. */
static inline int
plist_resolve(hid_t *id, enum plist_kind kind)
{
    if (*id == H5P_DEFAULT)
        *id = plist_defaults[kind]->id;
    else
        TRY_POINTER(plist_own_settings(*id, kind));
    return 0;
}

/* Each of these three makes a list and returns its ID, which id_release closes. */
hid_t plist_create(enum plist_kind kind, enum id_holder holder);
hid_t plist_copy(hid_t id, enum id_holder holder);
/*
 * Takes a deep copy, so the struct may borrow everything:
 *     struct dcpl dcpl = *dcpl_from_id(H5P_DEFAULT);
 *     dcpl.fill = dataset->fill;
 *     return plist_from_settings(PLIST_DATASET_CREATE, &dcpl, ID_APPLICATION);
 */
hid_t plist_from_settings(enum plist_kind kind, const void *settings, enum id_holder holder);

/* Releases the library's reference to a list, if it is still open, and stores H5P_DEFAULT. */
void plist_drop(hid_t *id);
/* AUTO_PLIST hid_t id = plist_copy(original, ID_LIBRARY); drops it at scope exit. */
#define AUTO_PLIST __attribute__((cleanup(plist_drop)))

/* As H5Pequal. IDs that are no lists, such as H5P_DEFAULT, equal only each other. */
bool plist_ids_equal(hid_t a, hid_t b);

/* For keeping settings without an ID. After a failed copy there is nothing to release. */
int plist_settings_copy(enum plist_kind kind, const void *settings, void *out);
void plist_settings_release(enum plist_kind kind, void *settings);

/* Start it before driver and vol. Stop it after the files are closed and before those two, whose IDs lists hold. */
int plist_module_init(void);
void plist_module_shutdown(void);

/* Defines "const struct name *name_from_id(hid_t)", which is plist_settings with a type. */
#define PLIST_ACCESSOR(name, kind)                            \
    static inline const struct name *name##_from_id(hid_t id) \
    {                                                         \
        return plist_settings(id, kind);                      \
    }

#endif
