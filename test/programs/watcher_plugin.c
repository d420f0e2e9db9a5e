/* The connector of watcher.h as a plugin. */
#include <H5PLextern.h>

#include "watcher.h"

H5PL_type_t
H5PLget_plugin_type(void)
{
    return H5PL_TYPE_VOL;
}

const void *
H5PLget_plugin_info(void)
{
    return &watcher_class;
}
