/* The driver and the connector of a file access list. */
#include "plist/fapl.h"

#include "plist/property.h"

struct info_hooks fapl_driver_hooks, fapl_connector_hooks;

/* The ID is 0 until the default is set. */
static int
hold(const struct info_hooks *hooks, hid_t id, const void *info, void **out)
{
    *out = NULL;
    if (!id)
        return 0;
    TRY(id_retain(id, ID_LIBRARY));
    if (!info || hooks->copy(id, info, out) >= 0)
        return 0;
    id_release(id, ID_LIBRARY);
    return -1;
}

static void
let_go(const struct info_hooks *hooks, hid_t *place, void **info_place)
{
    hid_t id = *place;
    void *info = TAKE(*info_place);
    *place = 0;
    if (!id_entry(id))
        return;
    if (info)
        hooks->free(id, info);
    id_release(id, ID_LIBRARY);
}

static bool
infos_equal(const struct info_hooks *hooks, hid_t id, const void *a, const void *b)
{
    return a && b ? hooks->equal(id, a, b) : a == b;
}

static int
driver_setting_copy(const void *value, void *out)
{
    const struct driver_setting *setting = value;
    AUTO_FREE char *config = NULL;
    void *info;
    TRY(kind_string.copy(&setting->config, &config));
    TRY(hold(&fapl_driver_hooks, setting->id, setting->info, &info));
    *(struct driver_setting *)out = (struct driver_setting){setting->id, info, TAKE(config)};
    return 0;
}

static void
driver_setting_release(void *value)
{
    struct driver_setting *setting = value;
    let_go(&fapl_driver_hooks, &setting->id, &setting->info);
    free(TAKE(setting->config));
}

static bool
driver_setting_equal(const void *left, const void *right)
{
    const struct driver_setting *a = left, *b = right;
    return a->id == b->id && texts_equal(a->config, b->config) &&
           infos_equal(&fapl_driver_hooks, a->id, a->info, b->info);
}

const struct property_kind kind_driver = {
    .copy = driver_setting_copy, .release = driver_setting_release, .equal = driver_setting_equal};

static int
connector_setting_copy(const void *value, void *out)
{
    const struct connector_setting *setting = value;
    struct connector_setting *copy = out;
    copy->id = setting->id;
    return hold(&fapl_connector_hooks, setting->id, setting->info, &copy->info);
}

static void
connector_setting_release(void *value)
{
    struct connector_setting *setting = value;
    let_go(&fapl_connector_hooks, &setting->id, &setting->info);
}

static bool
connector_setting_equal(const void *left, const void *right)
{
    const struct connector_setting *a = left, *b = right;
    return a->id == b->id && infos_equal(&fapl_connector_hooks, a->id, a->info, b->info);
}

const struct property_kind kind_connector = {
    .copy = connector_setting_copy, .release = connector_setting_release, .equal = connector_setting_equal};

int
fapl_set_driver(struct fapl *fapl, hid_t driver_id, const void *info, const char *config)
{
    struct driver_setting copy;
    TRY(driver_setting_copy(&(struct driver_setting){driver_id, (void *)info, (char *)config}, &copy));
    driver_setting_release(&fapl->driver);
    fapl->driver = copy;
    return 0;
}

int
fapl_set_connector(struct fapl *fapl, hid_t connector_id, const void *info)
{
    struct connector_setting copy;
    TRY(connector_setting_copy(&(struct connector_setting){connector_id, (void *)info}, &copy));
    connector_setting_release(&fapl->connector);
    fapl->connector = copy;
    return 0;
}

int
fapl_set_default_driver(hid_t driver_id, const void *info, const char *config)
{
    TRY(fapl_set_driver(&fapl_initial, driver_id, info, config));
    TRY(fapl_set_driver(plist_settings(H5P_DEFAULT, PLIST_REFERENCE_ACCESS), driver_id, info, config));
    return fapl_set_driver(plist_settings(H5P_DEFAULT, PLIST_FILE_ACCESS), driver_id, info, config);
}

int
fapl_set_default_connector(hid_t connector_id, const void *info)
{
    TRY(fapl_set_connector(&fapl_initial, connector_id, info));
    TRY(fapl_set_connector(plist_settings(H5P_DEFAULT, PLIST_REFERENCE_ACCESS), connector_id, info));
    return fapl_set_connector(plist_settings(H5P_DEFAULT, PLIST_FILE_ACCESS), connector_id, info);
}
