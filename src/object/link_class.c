#include "object/link_class.h"

/* By number, from H5L_TYPE_UD_MIN. A free slot has the number 0. */
static H5L_class_t classes[H5L_TYPE_MAX - H5L_TYPE_UD_MIN + 1];

static H5L_class_t *
slot_of(H5L_type_t type)
{
    return type >= H5L_TYPE_UD_MIN && type <= H5L_TYPE_MAX ? &classes[type - H5L_TYPE_UD_MIN] : NULL;
}

int
external_link_unpack(const void *value, size_t nbytes, unsigned *flags, const char **file_name, const char **path)
{
    /* One byte of version and flags, then the file's name and the object's path, both terminated. */
    const char *text = value;
    if (!value || nbytes <= 2 || nbytes > UINT32_MAX)
        return FAIL(ARGS, BADVALUE, "not a valid external link buffer");
    unsigned head = *(const uint8_t *)value;
    if (head >> 4 != H5L_EXT_VERSION)
        return FAIL(LINK, CANTDECODE, "bad version number %u for external link", head >> 4);
    if (head & 0x0f & ~(unsigned)H5L_EXT_FLAGS_ALL)
        return FAIL(LINK, CANTDECODE, "bad flags for external link");
    if (text[nbytes - 1] != '\0')
        return FAIL(ARGS, BADVALUE, "the external link's value is not terminated");
    size_t path_offset = strlen(text + 1) + 2;
    if (path_offset >= nbytes)
        return FAIL(ARGS, BADVALUE, "the external link's value holds no object path");
    if (flags)
        *flags = head & 0x0f;
    if (file_name)
        *file_name = text + 1;
    if (path)
        *path = text + path_offset;
    return 0;
}

static ssize_t
query_external(const char *name UNUSED, const void *value, size_t nbytes, void *out, size_t out_nbytes)
{
    if (out && nbytes)
        memcpy(out, value, MIN(nbytes, out_nbytes));
    return (ssize_t)nbytes;
}

void
link_class_reset(void)
{
    memset(classes, 0, sizeof classes);
    *slot_of(H5L_TYPE_EXTERNAL) = (H5L_class_t){
        .version = H5L_LINK_CLASS_T_VERS, .id = H5L_TYPE_EXTERNAL, .comment = "external", .query_func = query_external};
}

int
link_class_register(const H5L_class_t *class)
{
    if (!class)
        return FAIL(ARGS, BADVALUE, "invalid link class");
    if (class->version < 0 || class->version > H5L_LINK_CLASS_T_VERS)
        return FAIL(ARGS, BADVALUE, "invalid H5L_class_t version number");
    H5L_class_t *slot = slot_of(class->id);
    if (!slot)
        return FAIL(ARGS, BADVALUE, "invalid link identification number");
    if (!class->trav_func)
        return FAIL(ARGS, BADVALUE, "no traversal function specified");
    *slot = *class;
    return 0;
}

int
link_class_unregister(H5L_type_t type)
{
    if (!link_class_find(type))
        return FAIL(LINK, NOTREGISTERED, "link class is not registered");
    *slot_of(type) = (H5L_class_t){0};
    return 0;
}

const H5L_class_t *
link_class_find(H5L_type_t type)
{
    const H5L_class_t *class = slot_of(type);
    return class && class->id == type ? class : NULL;
}
