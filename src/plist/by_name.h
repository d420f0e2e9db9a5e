/*
 * Properties by name, the library's and a program's alike. An ID is a list's, or where it says so a class's too. Values
 * are copied deeply both ways, and a program's callbacks run where stock runs them.
 */
#ifndef PLIST_BY_NAME_H
#define PLIST_BY_NAME_H

#include "plist/class.h"

int named_register(hid_t class_id, const struct user_property *property);
int named_unregister(hid_t class_id, const char *name);

int named_insert(hid_t id, const struct user_property *property);
int named_remove(hid_t id, const char *name);
int named_get(hid_t id, const char *name, void *out);
int named_set(hid_t id, const char *name, const void *value);

/* Lists or classes. A class counts and visits only what it adds to its parent. */
int named_exists(hid_t id, const char *name);
int named_size(hid_t id, const char *name, size_t *out);
int named_count(hid_t id, size_t *out);
int named_copy(hid_t target_id, hid_t source_id, const char *name);
/* Leaves *index at the property for which visit returned something other than 0, and returns that. */
int named_iterate(hid_t id, int *index, H5P_iterate_t visit, void *data);

#endif
