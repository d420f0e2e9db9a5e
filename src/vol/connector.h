/*
 * The registry of connectors, their settings in access lists, and the optional operations that they add. A name is
 * registered once: registering it again adds a reference to the same ID.
 */
#ifndef VOL_CONNECTOR_H
#define VOL_CONNECTOR_H

#include "vol/vol.h"

/* A connector by name or, if that is NULL, by value. */
struct connector_key {
    const char *name;
    H5VL_class_value_t value;
};

/* NULL, with no error, if it is not registered. */
struct connector *connector_find(struct connector_key key);

/* Each returns the connector's ID with a new reference, whether or not it was registered before. */
hid_t connector_register(const H5VL_class_t *cls, hid_t vipl_id, enum id_holder holder);
/* Looks among the plugins, then among the built-in connectors. */
hid_t connector_load(struct connector_key key, hid_t vipl_id, enum id_holder holder);

/* The ID of a built-in connector, which is registered if it is not yet. The caller gets no reference. */
hid_t connector_built_in(const H5VL_class_t *cls);

/* Registers the native connector, and makes the default what HDF5_VOL_CONNECTOR names. */
int connectors_init(void);
void connectors_shutdown(void);

int connector_compare(const H5VL_class_t *a, const H5VL_class_t *b);

/* NULL info is valid everywhere and means none. */
int connector_info_copy(const struct connector *connector, const void *info, void **out);
int connector_info_compare(const struct connector *connector, const void *a, const void *b, int *order);
int connector_info_free(const struct connector *connector, void *info);
int connector_info_parse(const struct connector *connector, const char *text, void **out);

/* A connector need not have these methods. A NULL token sorts first. */
int connector_token_compare(const struct connector *connector, void *data, const H5O_token_t *a, const H5O_token_t *b,
                            int *order);
int connector_token_format(const struct connector *connector, void *data, H5I_type_t type, const H5O_token_t *token,
                           char **out);
int connector_token_parse(const struct connector *connector, void *data, H5I_type_t type, const char *text,
                          H5O_token_t *out);

/* Pushes the error for a method that the connector lacks. */
int connector_lacks(const struct connector *connector, const char *method) __attribute__((cold));

/* Calls a method that needs no wrap context, or fails for the lack of it. */
#define CONNECTOR_CALL(connector, method, ...)  \
    ((connector)->cls.method                    \
         ? (connector)->cls.method(__VA_ARGS__) \
         : (connector_lacks(connector, #method), VOL_FAILURE((connector)->cls.method(__VA_ARGS__))))

/* Optional operations that connectors name at run time. */
int operation_register(H5VL_subclass_t subclass, const char *name, int *value);
int operation_find(H5VL_subclass_t subclass, const char *name, int *value);
int operation_unregister(H5VL_subclass_t subclass, const char *name);
void operations_release(void);

#endif
