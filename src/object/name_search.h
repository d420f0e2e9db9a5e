/*
 * Finding a path to an object that was opened without one, as through a reference. One walk of the file notes a path
 * to every object, so that naming all of a file's references takes linear time.
 */
#ifndef OBJECT_NAME_SEARCH_H
#define OBJECT_NAME_SEARCH_H

#include "object/object.h"

/* To be freed; "" if nothing leads to the object. */
char *name_search(const struct location *at);
/* Call when a path of any file may have stopped being true. */
void name_search_invalidate(void);
/* Accepts NULL. */
void found_names_destroy(struct found_names *names);

#endif
