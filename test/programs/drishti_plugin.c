/* The connector of watcher.h as a plugin that claims the name and the value of the built-in Drishti connector. */
#include <H5PLextern.h>
#include <H5VLdrishti.h>

#include "watcher.h"

H5PL_type_t
H5PLget_plugin_type(void)
{
    return H5PL_TYPE_VOL;
}

const void *
H5PLget_plugin_info(void)
{
    static H5VL_class_t cls;
    cls = watcher_class;
    cls.name = H5VL_DRISHTI_NAME;
    cls.value = H5VL_DRISHTI_VALUE;
    return &cls;
}
