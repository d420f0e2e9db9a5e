/* The driver of a file access list, whichever it is. */
#include "api/arguments.h"
#include "api/drivers.h"
#include "driver/catalog.h"

int
list_use_driver(hid_t fapl_id, const H5FD_class_t *class, const void *settings)
{
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    hid_t driver_id = driver_builtin(class);
    return driver_id < 0 ? -1 : fapl_set_driver(fapl, driver_id, settings, NULL);
}

const void *
list_driver_settings(hid_t fapl_id, const H5FD_class_t *class, const void *defaults)
{
    const struct fapl *fapl = plist_own_settings(fapl_id, PLIST_FILE_ACCESS);
    if (!fapl)
        return NULL;
    if (fapl->driver.id != driver_builtin(class))
        return FAIL_NULL(PLIST, BADVALUE, "the list does not use the %s driver", class->name);
    return fapl->driver.info ? fapl->driver.info : defaults;
}

herr_t
H5Pset_driver(hid_t plist_id, hid_t driver_id, const void *driver_info)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", plist_id, driver_id, driver_info);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    TRY_POINTER(driver_class(driver_id));
    API_RETURN(fapl_set_driver(fapl, driver_id, driver_info, NULL));
}

static int
load_driver(hid_t fapl_id, const char *name, H5FD_class_value_t value, const char *config)
{
    TRY_POINTER(plist_own_settings(fapl_id, PLIST_ROOT));
    struct fapl *fapl = plist_own_settings(fapl_id, PLIST_FILE_ACCESS);
    hid_t driver_id = fapl ? driver_load(name, value) : H5I_INVALID_HID;
    return driver_id < 0 ? FAIL(PLIST, CANTSET, "cannot set the driver")
                         : fapl_set_driver(fapl, driver_id, NULL, config);
}

herr_t
H5Pset_driver_by_name(hid_t plist_id, const char *driver_name, const char *driver_config)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*s", plist_id, driver_name, driver_config);
    TRY(argument_name(driver_name, "driver_name"));
    API_RETURN(load_driver(plist_id, driver_name, 0, driver_config));
}

herr_t
H5Pset_driver_by_value(hid_t plist_id, H5FD_class_value_t driver_value, const char *driver_config)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIs*s", plist_id, driver_value, driver_config);
    REQUIRE(driver_value >= 0, BADVALUE, "a driver's value cannot be negative");
    API_RETURN(load_driver(plist_id, NULL, driver_value, driver_config));
}

static const struct fapl *
list_with_driver(hid_t id)
{
    const struct fapl *fapl = plist_own_settings(id, PLIST_FILE_ACCESS);
    return fapl || !plist_find(id, PLIST_ROOT) ? fapl : FAIL_NULL(PLIST, CANTGET, "the list has no driver");
}

hid_t
H5Pget_driver(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", plist_id);
    const struct fapl *fapl = list_with_driver(plist_id);
    TRY_POINTER(fapl);
    API_RETURN(fapl->driver.id);
}

const void *
H5Pget_driver_info(hid_t plist_id)
{
    API_ENTER(NULL);
    H5TRACE1("*x", "i", plist_id);
    const struct fapl *fapl = list_with_driver(plist_id);
    API_RETURN(fapl ? fapl->driver.info : NULL);
}

ssize_t
H5Pget_driver_config_str(hid_t fapl_id, char *config_buf, size_t buf_size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", fapl_id, config_buf, buf_size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    API_RETURN(text_give(fapl->driver.config, config_buf, buf_size));
}
