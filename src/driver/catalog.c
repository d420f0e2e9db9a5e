#include "driver/catalog.h"

#include "base/plugin.h"
#include "driver/core.h"
#include "driver/direct.h"
#include "driver/family.h"
#include "driver/log.h"
#include "driver/mpio.h"
#include "driver/multi.h"
#include "driver/ros3.h"
#include "driver/sec2.h"
#include "driver/splitter.h"
#include "driver/stream.h"
#include "plist/fapl.h"

static const H5FD_class_t *const own_classes[] = {
    &sec2_class,   &core_class, &log_class, &family_class, &multi_class, &stream_class, &splitter_class,
#ifdef H5_HAVE_DIRECT
    &direct_class,
#endif
#ifdef H5_HAVE_PARALLEL
    &mpio_class,
#endif
#ifdef H5_HAVE_ROS3_VFD
    &ros3_class,
#endif
};

struct driver_key {
    const char *name;
    H5FD_class_value_t value;
};

static bool
class_matches(const void *info, const void *wanted)
{
    const H5FD_class_t *class = info;
    const struct driver_key *key = wanted;
    return key->name ? class->name && strcmp(class->name, key->name) == 0 : class->value == key->value;
}

hid_t
driver_load(const char *name, H5FD_class_value_t value)
{
    const struct driver_key key = {name, value};
    hid_t id = name ? driver_find_name(name) : driver_find_value(value);
    if (id >= 0)
        return id;
    for (size_t i = 0; i < COUNT_OF(own_classes); i++)
        if (class_matches(own_classes[i], &key))
            return driver_builtin(own_classes[i]);
    const H5FD_class_t *class = plugin_find(H5PL_TYPE_VFD, class_matches, &key);
    if (class)
        return driver_register(class, false);
    if (name)
        return FAIL(VFL, NOTFOUND, "there is no driver named '%s', built in or among the plugins", name);
    return FAIL(VFL, NOTFOUND, "there is no driver with the value %d, built in or among the plugins", value);
}

int
driver_choose_default(void)
{
    const char *name = getenv("HDF5_DRIVER"), *config = getenv("HDF5_DRIVER_CONFIG");
    if (!name || !*name || strcmp(name, "nomatch") == 0) {
        name = sec2_class.name;
        config = NULL;
    }
    /* Two names stand for a driver with particular settings. */
    const struct multi_settings split = multi_split_settings("%s.meta", H5P_DEFAULT, "%s.raw", H5P_DEFAULT);
    const struct core_settings paged = {core_defaults.increment, 4096, true, true};
    const void *info = NULL;
    if (strcmp(name, "split") == 0) {
        name = multi_class.name;
        info = &split;
    } else if (strcmp(name, "core_paged") == 0) {
        name = core_class.name;
        info = &paged;
    }
    hid_t id = driver_load(name, 0);
    return id < 0 ? FAIL(VFL, CANTINIT, "HDF5_DRIVER names no usable driver")
                  : fapl_set_default_driver(id, info, config);
}
