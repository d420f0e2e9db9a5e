/*
 * Property list classes, and the properties that programs add to classes and lists.
 *
 * A list copies its classes' user properties when it is made. A class that has lists or subclasses never changes: a
 * change through an ID puts a copy behind that ID first.
 */
#ifndef PLIST_CLASS_H
#define PLIST_CLASS_H

#include "plist/plist.h"

struct property_callbacks {
    H5P_prp_create_func_t create;
    H5P_prp_set_func_t set;
    H5P_prp_get_func_t get;
    H5P_prp_delete_func_t remove;
    H5P_prp_copy_func_t copy;
    H5P_prp_compare_func_t compare;
    H5P_prp_close_func_t close;
};

struct user_property {
    char *name;
    size_t nbytes;
    void *value;
    struct property_callbacks callbacks;
    bool is_own; /* the list has set or made the value, rather than inherited it */
    /* One of the library's properties, copied to a class that lacks it, keeps its ways. The value is in our form. */
    const struct property *origin;
};

/* The origin's description for a value that stands alone. */
struct property user_property_described(const struct user_property *property);

/* NULL, with no error, if it is not there. Valid until the next change. */
struct user_property *user_properties_find(const struct user_properties *properties, const char *name);
/* Adds a copy, whose name must be new. These run no callback but compare. */
struct user_property *user_properties_add(struct user_properties *properties, const struct user_property *property);
void user_properties_remove(struct user_properties *properties, struct user_property *property);
bool user_properties_equal(const struct user_properties *a, const struct user_properties *b);
void user_properties_release(struct user_properties *properties);

struct class_callbacks {
    H5P_cls_create_func_t create;
    void *create_data;
    H5P_cls_copy_func_t copy;
    void *copy_data;
    H5P_cls_close_func_t close;
    void *close_data;
};

struct plist_class {
    size_t nids, ndependents; /* the second counts lists and subclasses */
    bool is_users;
    enum plist_kind kind; /* of a program's class, that of the nearest of the library's above it */
    uint32_t lineage;
    uint64_t removed; /* as in struct plist */
    char *name;
    struct plist_class *parent;
    struct class_callbacks callbacks;
    struct user_properties user_properties;
};

/* NULL, with an error pushed, unless the ID is a class. */
struct plist_class *class_from_id(hid_t id);
/* The same, for a change. */
struct plist_class *class_to_change(hid_t id);

/* Each returns a new ID. Without a parent the class stands alone. */
hid_t class_create(struct plist_class *parent, const char *name, const struct class_callbacks *callbacks);
hid_t class_copy(const struct plist_class *class);
hid_t class_register(struct plist_class *class);

bool class_equal(const struct plist_class *a, const struct plist_class *b);
bool class_descends_from(const struct plist_class *class, const struct plist_class *ancestor);
void class_drop_dependent(struct plist_class *class);

/* Creates the library's classes. */
int classes_init(void);

/* Lists, as far as they deal with classes. */
hid_t plist_create_in(struct plist_class *class, enum id_holder holder);
bool plist_equal(const struct plist *a, const struct plist *b);

#endif
