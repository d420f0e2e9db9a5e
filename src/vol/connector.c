#include "vol/connector.h"

#include "base/plugin.h"
#include "plist/fapl.h"
#include "trace/call_trace.h"
#include "vol/drishti.h"
#include "vol/native.h"
#include "vol/pass_through.h"

struct connector *native_connector;

int
connector_lacks(const struct connector *connector, const char *method)
{
    return FAIL(VOL, UNSUPPORTED, "the VOL connector '%s' has no %s method", connector->cls.name, method);
}

struct connector *
connector_from_id(hid_t id)
{
    struct connector *connector = id_object(id, H5I_VOL);
    return connector ? connector : FAIL_NULL(ARGS, BADTYPE, "not a VOL connector ID");
}

static bool
class_matches(const void *info, const void *wanted)
{
    const H5VL_class_t *cls = info;
    const struct connector_key *key = wanted;
    if (cls->version != H5VL_VERSION)
        return false;
    return key->name ? cls->name && strcmp(cls->name, key->name) == 0 : cls->value == key->value;
}

struct connector *
connector_find(struct connector_key key)
{
    VECTOR_EACH (entry, &id_tables[H5I_VOL].entries)
        if (entry->id && !entry->future && class_matches(&((struct connector *)entry->object)->cls, &key))
            return entry->object;
    return NULL;
}

static int
class_check(const H5VL_class_t *cls)
{
    if (!cls)
        return FAIL(ARGS, UNINITIALIZED, "the VOL connector's class cannot be NULL");
    if (cls->version != H5VL_VERSION)
        return FAIL(VOL, CANTREGISTER, "the VOL connector is written for version %u of the interface, not %d",
                    cls->version, H5VL_VERSION);
    if (!cls->name || !*cls->name)
        return FAIL(VOL, CANTREGISTER, "the VOL connector has no name");
    if (cls->info_cls.copy && !cls->info_cls.free)
        return FAIL(VOL, CANTREGISTER, "the VOL connector can copy its info but not free it");
    if (cls->wrap_cls.get_wrap_ctx && !cls->wrap_cls.free_wrap_ctx)
        return FAIL(VOL, CANTREGISTER, "the VOL connector can make a wrap context but not free it");
    return 0;
}

static herr_t
connector_close(void *object, void **request UNUSED)
{
    struct connector *connector = object;
    if (connector->cls.terminate && connector->cls.terminate() < 0)
        return FAIL(VOL, CANTCLOSEOBJ, "the VOL connector '%s' did not end cleanly", connector->cls.name);
    free(connector);
    return 0;
}

static hid_t
connector_share(const struct connector *connector, enum id_holder holder)
{
    return id_retain(connector->id, holder) < 0 ? -1 : connector->id;
}

hid_t
connector_register(const H5VL_class_t *cls, hid_t vipl_id, enum id_holder holder)
{
    TRY(class_check(cls));
    const struct connector *known = connector_find((struct connector_key){.name = cls->name});
    if (known)
        return connector_share(known, holder);
    AUTO_FREE struct connector *connector = memory_allocate(1, sizeof *connector + strlen(cls->name) + 1);
    TRY_POINTER(connector);
    *connector = (struct connector){.cls = *cls, .is_native = cls == &native_class};
    connector->cls.name = memcpy(connector + 1, cls->name, strlen(cls->name) + 1);
    if (cls->initialize && cls->initialize(vipl_id) < 0)
        return FAIL(VOL, CANTINIT, "the VOL connector '%s' cannot start", cls->name);
    TRY(connector->id = id_register(H5I_VOL, connector, holder));
    call_arguments_wanted |= cls->request_cls.wait && cls->request_cls.wait != pass_through_class.request_cls.wait;
    return TAKE(connector)->id;
}

hid_t
connector_load(struct connector_key key, hid_t vipl_id, enum id_holder holder)
{
    const struct connector *known = connector_find(key);
    if (known)
        return connector_share(known, holder);
    const H5VL_class_t *cls = plugin_find(H5PL_TYPE_VOL, class_matches, &key);
    const H5VL_class_t *built_in[] = {&pass_through_class, drishti_class()};
    for (size_t i = 0; i < COUNT_OF(built_in) && !cls; i++)
        cls = class_matches(built_in[i], &key) ? built_in[i] : NULL;
    if (cls)
        return connector_register(cls, vipl_id, holder);
    return key.name ? FAIL(VOL, CANTINIT, "no VOL connector is named '%s'; see HDF5_PLUGIN_PATH", key.name)
                    : FAIL(VOL, CANTINIT, "no VOL connector has the value %d; see HDF5_PLUGIN_PATH", key.value);
}

hid_t
connector_built_in(const H5VL_class_t *cls)
{
    const struct connector *known = connector_find((struct connector_key){.name = cls->name});
    return known ? known->id : connector_register(cls, H5P_LST_VOL_INITIALIZE_ID_g, ID_APPLICATION);
}

int
connector_compare(const H5VL_class_t *a, const H5VL_class_t *b)
{
    int names = a->name && b->name ? strcmp(a->name, b->name) : COMPARE(a->name != NULL, b->name != NULL);
    const int orders[] = {COMPARE(a->value, b->value), names, COMPARE(a->conn_version, b->conn_version),
                          COMPARE(a->version, b->version), COMPARE(a->info_cls.size, b->info_cls.size)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

int
connector_info_copy(const struct connector *connector, const void *info, void **out)
{
    const H5VL_info_class_t *cls = &connector->cls.info_cls;
    *out = NULL;
    if (!info)
        return 0;
    if (!cls->copy && !cls->size)
        return connector_lacks(connector, "info_cls.copy");
    *out = cls->copy ? cls->copy(info) : memory_duplicate(info, cls->size);
    return *out ? 0 : FAIL(VOL, CANTCOPY, "cannot copy the info of the VOL connector '%s'", connector->cls.name);
}

int
connector_info_compare(const struct connector *connector, const void *a, const void *b, int *order)
{
    const H5VL_info_class_t *cls = &connector->cls.info_cls;
    if (!a || !b)
        *order = COMPARE(a != NULL, b != NULL);
    else if (!cls->cmp)
        *order = memcmp(a, b, cls->size);
    else if (cls->cmp(order, a, b) < 0)
        return FAIL(VOL, CANTCOMPARE, "cannot compare the info of the VOL connector '%s'", connector->cls.name);
    return 0;
}

int
connector_info_free(const struct connector *connector, void *info)
{
    if (!connector->cls.info_cls.free)
        free(info);
    else if (info && connector->cls.info_cls.free(info) < 0)
        return FAIL(VOL, CANTRELEASE, "cannot free the info of the VOL connector '%s'", connector->cls.name);
    return 0;
}

int
connector_info_parse(const struct connector *connector, const char *text, void **out)
{
    *out = NULL;
    if (text && connector->cls.info_cls.from_str && connector->cls.info_cls.from_str(text, out) < 0)
        return FAIL(VOL, CANTUNSERIALIZE, "the VOL connector '%s' cannot read \"%s\"", connector->cls.name, text);
    return 0;
}

int
connector_token_compare(const struct connector *connector, void *data, const H5O_token_t *a, const H5O_token_t *b,
                        int *order)
{
    if (!a || !b)
        *order = COMPARE(a != NULL, b != NULL);
    else if (!connector->cls.token_cls.cmp)
        *order = memcmp(a, b, sizeof *a);
    else if (connector->cls.token_cls.cmp(data, a, b, order) < 0)
        return FAIL(OHDR, CANTCOMPARE, "cannot compare the tokens");
    return 0;
}

int
connector_token_format(const struct connector *connector, void *data, H5I_type_t type, const H5O_token_t *token,
                       char **out)
{
    if (!token || !out)
        return FAIL(ARGS, BADVALUE, "neither the token nor the place for its text can be NULL");
    *out = NULL;
    if (connector->cls.token_cls.to_str && connector->cls.token_cls.to_str(data, type, token, out) < 0)
        return FAIL(OHDR, CANTSERIALIZE, "cannot write the token as text");
    return 0;
}

int
connector_token_parse(const struct connector *connector, void *data, H5I_type_t type, const char *text,
                      H5O_token_t *out)
{
    if (!text || !out)
        return FAIL(ARGS, BADVALUE, "neither the text nor the place for its token can be NULL");
    memset(out, 0xff, sizeof *out);
    if (connector->cls.token_cls.from_str && connector->cls.token_cls.from_str(data, type, text, out) < 0)
        return FAIL(OHDR, CANTUNSERIALIZE, "\"%s\" is not a token", text);
    return 0;
}

static int
list_info_copy(hid_t id, const void *info, void **out)
{
    return connector_info_copy(connector_from_id(id), info, out);
}

static int
list_info_free(hid_t id, void *info)
{
    return connector_info_free(connector_from_id(id), info);
}

static bool
list_info_equal(hid_t id, const void *a, const void *b)
{
    int order;
    return connector_info_compare(connector_from_id(id), a, b, &order) >= 0 && order == 0;
}

/* The setting is a connector's name, then optionally its info as text. */
static int
default_from_environment(const char *setting)
{
    static const char blanks[] = " \t\r\n";
    setting += strspn(setting, blanks);
    size_t length = strcspn(setting, blanks);
    if (!length)
        return 0;
    AUTO_FREE char *name = string_duplicate_n(setting, length);
    TRY_POINTER(name);
    const char *text = setting + length + strspn(setting + length, blanks);
    hid_t id = connector_load((struct connector_key){.name = name}, H5P_LST_VOL_INITIALIZE_ID_g, ID_APPLICATION);
    TRY(id);
    const struct connector *connector = connector_from_id(id);
    void *info;
    TRY(connector_info_parse(connector, *text ? text : NULL, &info));
    int status = fapl_set_default_connector(id, info);
    return connector_info_free(connector, info) < 0 ? -1 : status;
}

int
connectors_init(void)
{
    id_type_create(H5I_VOL, connector_close);
    fapl_connector_hooks = (struct info_hooks){list_info_copy, list_info_free, list_info_equal};
    hid_t id = connector_built_in(&native_class);
    TRY(id);
    native_connector = connector_from_id(id);
    id_retain(id, ID_LIBRARY);
    TRY(fapl_set_default_connector(id, NULL));
    const char *setting = getenv(HDF5_VOL_CONNECTOR);
    if (setting && default_from_environment(setting) < 0)
        return FAIL(VOL, CANTINIT, "cannot use HDF5_VOL_CONNECTOR=\"%s\"", setting);
    return 0;
}

void
connectors_shutdown(void)
{
    /* Newest first: a connector that ends may still use those under it. */
    AUTO(id_list) list = {0};
    id_list_init(&list, H5I_VOL, ID_LIBRARY);
    while (list.count) {
        struct connector *connector = id_object(list.ids[--list.count], H5I_VOL);
        if (connector && connector_close(connector, NULL) < 0)
            free(connector);
        id_remove(list.ids[list.count]);
    }
    id_type_destroy(H5I_VOL);
    operations_release();
    native_connector = NULL;
}
