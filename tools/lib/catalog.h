/* The names of objects that are known only by identity, as the targets of references and shared datatypes are. */
#ifndef TOOLS_CATALOG_H
#define TOOLS_CATALOG_H

#include "lib/tree.h"

/* The order of the walks, which is by name at first. */
extern struct order catalog_order;

/* Everything in the file that holds the object. Walked once; the file then stays open until catalog_clear. */
const struct tree *catalog_tree(hid_t object);
/* The first path to an object in that order, or NULL if it has none. */
const char *catalog_path(hid_t object);
void catalog_clear(void);

int identity_of(hid_t object, struct identity *out);
/* The object's address as a number, for a file of the native format. */
uint64_t identity_address(const struct identity *identity);

#endif
