/*
 * What any object can tell about itself, open or not, and its comment. Asking needs only a location and opens no
 * handle.
 */
#ifndef OBJECT_INFO_H
#define OBJECT_INFO_H

#include "object/object.h"

/* Both clear the fields that are not asked for. */
int info_of(const struct location *at, unsigned fields, H5O_info2_t *out);
int info_native(const struct location *at, unsigned fields, H5O_native_info_t *out);

/* "" if there is none. Valid until the file changes or the store settles. */
const char *comment_get(const struct location *at);
/* NULL or "" removes it. Neither ends the change. */
int comment_set(const struct location *at, const char *comment);

#endif
