/*
 * Shared libraries that supply filters, drivers and connectors.
 *
 * They are looked for in a list of directories, which starts as HDF5_PLUGIN_PATH or else the configured default. The
 * current directory is searched only if it is named. HDF5_PLUGIN_PRELOAD="::" turns loading off for good.
 */
#ifndef BASE_PLUGIN_H
#define BASE_PLUGIN_H

#include "base/base.h"

/*
 * The first plugin of the type whose H5PLget_plugin_info result is accepted by matches; that result stays valid until
 * plugin_shutdown. NULL, with no error pushed, if there is none or if the type may not be loaded.
 */
const void *plugin_find(H5PL_type_t type, bool (*matches)(const void *info, const void *key), const void *key);

/* Which types may be loaded, as H5PL_*_PLUGIN bits. */
unsigned plugin_mask(void);
void plugin_set_mask(unsigned mask);

size_t plugin_path_count(void);
/* The index must be below the count; for insertion it may equal it. */
const char *plugin_path(size_t index);
int plugin_path_insert(size_t index, const char *directory);
void plugin_path_remove(size_t index);

/* Last of all at library shutdown, when no class from a plugin is in use. The module starts by itself. */
void plugin_shutdown(void);

#endif
