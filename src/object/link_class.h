/* The registry of user-defined link classes. External links are in it from the start, and can be replaced. */
#ifndef OBJECT_LINK_CLASS_H
#define OBJECT_LINK_CLASS_H

#include "base/base.h"

/* Leaves external links as the only class. */
void link_class_reset(void);
/* Checks the class and keeps a copy, in place of any with the same number. */
int link_class_register(const H5L_class_t *class);
int link_class_unregister(H5L_type_t type);
/* NULL, and no error, if there is none. Only the built-in class lacks trav_func: the walker follows its links. */
const H5L_class_t *link_class_find(H5L_type_t type);

/* Checks the value of an external link and points into it. Each result is optional. */
int external_link_unpack(const void *value, size_t nbytes, unsigned *flags, const char **file_name, const char **path);

#endif
