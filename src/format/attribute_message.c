/*
 * Format specification IV.A.2.m. Version 1 pads the name and both parts to multiples of 8.
 *
 *     version, flags, sizes of the name, the datatype and the dataspace (2 each), character set (version 3),
 *     name, datatype, dataspace, values
 */
#include "format/attribute_message.h"

#include "space/space.h"

enum {
    TYPE_IS_SHARED = 1,
    SPACE_IS_SHARED = 2,
    TYPE_HEAD_NBYTES = 8
};

static size_t
padded(unsigned version, size_t nbytes)
{
    return version == 1 ? (nbytes + 7) / 8 * 8 : nbytes;
}

/* The parts stay as they are stored, and the values take the rest of the message. */
static int
split(struct container *container, const struct message *plain, struct stored_attribute *out)
{
    struct cursor in = cursor_over(plain->bytes, plain->nbytes, container->encoding);
    unsigned version = cursor_u8(&in);
    unsigned flags = cursor_u8(&in);
    if (version < 1 || version > 3)
        return FAIL(ATTR, VERSION, "attribute message has version %u", version);
    flags = version == 1 ? 0 : flags;
    size_t name_nbytes = cursor_u16(&in);
    out->type = (struct message){.type = MESSAGE_DATATYPE, .flags = flags & TYPE_IS_SHARED ? MESSAGE_IS_SHARED : 0};
    out->space = (struct message){.type = MESSAGE_DATASPACE, .flags = flags & SPACE_IS_SHARED ? MESSAGE_IS_SHARED : 0};
    out->type.nbytes = cursor_u16(&in);
    out->space.nbytes = cursor_u16(&in);
    out->cset = version == 3 ? cursor_u8(&in) : H5T_CSET_ASCII;
    out->name = (const char *)cursor_bytes(&in, padded(version, name_nbytes));
    out->type.bytes = cursor_bytes(&in, padded(version, out->type.nbytes));
    out->space.bytes = cursor_bytes(&in, padded(version, out->space.nbytes));
    out->values = in.at;
    out->values_nbytes = cursor_left(&in);
    TRY(cursor_check(&in));
    if (strnlen(out->name, name_nbytes) + 1 != name_nbytes || flags > (TYPE_IS_SHARED | SPACE_IS_SHARED))
        return FAIL(ATTR, BADVALUE, "attribute message has unknown flags, or a name of another length than it states");
    return 0;
}

int
attribute_message_name(struct container *container, const struct message *stored, const char **name, size_t *length)
{
    struct message resolved;
    if (UNLIKELY(stored->flags & MESSAGE_IS_SHARED)) {
        resolved = *stored;
        TRY(shared_message_resolve(container, &resolved));
        stored = &resolved;
    }
    struct cursor in = cursor_over(stored->bytes, stored->nbytes, container->encoding);
    const uint8_t *head = cursor_bytes(&in, 8);
    size_t nbytes = head ? head[2] | head[3] << 8 : 0;
    cursor_skip(&in, head && head[0] == 3);
    *name = (const char *)cursor_bytes(&in, nbytes);
    *length = nbytes - 1;
    return nbytes && *name ? 0 : FAIL(ATTR, OVERFLOW, "an attribute message ends before its name");
}

int
attribute_message_decode(struct container *container, const struct message *stored, struct stored_attribute *out)
{
    struct message plain = {
        .type = stored->type, .flags = stored->flags, .bytes = stored->bytes, .nbytes = stored->nbytes};
    size_t nbytes;
    TRY(shared_message_resolve(container, &plain));
    TRY(split(container, &plain, out));
    out->has_order = false;
    out->order = stored->order;
    TRY(shared_message_resolve(container, &out->type));
    TRY(shared_message_resolve(container, &out->space));
    struct cursor in = cursor_over(out->space.bytes, out->space.nbytes, container->encoding);
    struct space space;
    TRY(extent_decode(&in, &space));
    hsize_t nelements = space.nelements;
    space_release(&space);
    if (out->type.nbytes < TYPE_HEAD_NBYTES ||
        multiply_overflows(nelements, load_uint(out->type.bytes + 4, 4), &nbytes) || nbytes > out->values_nbytes)
        return FAIL(ATTR, OVERFLOW, "the values of the attribute \"%s\" run past the end of its message", out->name);
    out->values_nbytes = nbytes;
    return 0;
}

static unsigned
choose_version(const struct container *container, H5T_cset_t cset, bool has_shared_part)
{
    if (cset != H5T_CSET_ASCII || container->encoding.oldest >= H5F_LIBVER_V18)
        return 3;
    return has_shared_part ? 2 : 1;
}

static size_t
part_bound(const struct container *container, const struct message *part)
{
    if (part->committed)
        return 2 + container->encoding.address_nbytes;
    return container->shared_index_count ? MAX(part->nbytes, 2 + SHARED_ID_NBYTES) : part->nbytes;
}

int
attribute_message_measure(struct container *container, const struct stored_attribute *attribute, size_t *nbytes)
{
    unsigned version = choose_version(container, attribute->cset, attribute->type.committed);
    size_t sizes[] = {strlen(attribute->name) + 1, part_bound(container, &attribute->type),
                      part_bound(container, &attribute->space)};
    *nbytes = version == 3 ? 9 : 8;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i] > UINT16_MAX)
            return FAIL(ATTR, BADRANGE, "an attribute's %s of %zu bytes is longer than 65535", i ? "datatype" : "name",
                        sizes[i]);
        *nbytes += padded(version, sizes[i]);
    }
    if (add_overflows(*nbytes, attribute->values_nbytes, nbytes) ||
        nbytes_to_hold(*nbytes) > container->encoding.length_nbytes)
        return FAIL(ATTR, BADRANGE, "an attribute of %zu bytes is too large for this file", attribute->values_nbytes);
    return 0;
}

int
attribute_message_encode(struct container *container, const struct stored_attribute *attribute, struct encoder *out)
{
    struct message type = {.type = MESSAGE_DATATYPE,
                           .bytes = attribute->type.bytes,
                           .nbytes = attribute->type.nbytes,
                           .committed = attribute->type.committed};
    struct message space = {
        .type = MESSAGE_DATASPACE, .bytes = attribute->space.bytes, .nbytes = attribute->space.nbytes};
    uint8_t references[2][SHARED_REFERENCE_MAX_NBYTES];
    TRY(shared_message_take(container, &space, references[0]));
    TRY(shared_message_take(container, &type, references[1]));
    unsigned flags =
        (type.flags & MESSAGE_IS_SHARED ? TYPE_IS_SHARED : 0) | (space.flags & MESSAGE_IS_SHARED ? SPACE_IS_SHARED : 0);
    unsigned version = choose_version(container, attribute->cset, flags);
    size_t name_nbytes = strlen(attribute->name) + 1;
    const size_t name_at = version == 3 ? 9 : 8, type_at = name_at + padded(version, name_nbytes);
    const size_t space_at = type_at + padded(version, type.nbytes),
                 values_at = space_at + padded(version, space.nbytes);
    uint8_t *bytes = encoder_claim(out, values_at + attribute->values_nbytes);
    if (!bytes)
        return encoder_check(out);
    memset(bytes, 0, values_at + (attribute->values ? 0 : attribute->values_nbytes));
    bytes[0] = (uint8_t)version;
    bytes[1] = (uint8_t)flags;
    store_uint(bytes + 2, 2, name_nbytes);
    store_uint(bytes + 4, 2, type.nbytes);
    store_uint(bytes + 6, 2, space.nbytes);
    if (version == 3)
        bytes[8] = (uint8_t)attribute->cset;
    memcpy(bytes + name_at, attribute->name, name_nbytes);
    memcpy(bytes + type_at, type.bytes, type.nbytes);
    memcpy(bytes + space_at, space.bytes, space.nbytes);
    if (attribute->values)
        memcpy(bytes + values_at, attribute->values, attribute->values_nbytes);
    return 0;
}

/* Whether a stored datatype can have variable-length parts; the class is in the low bits of its first byte. */
static bool
may_have_blobs(const struct message *type)
{
    unsigned class = type->nbytes ? type->bytes[0] & 0x0f : 0;
    return type->flags & MESSAGE_IS_SHARED || (class >= H5T_COMPOUND && class != H5T_ENUM);
}

int
attribute_message_release(struct container *container, const struct message *plain, enum attribute_values values)
{
    struct stored_attribute parts;
    TRY(split(container, plain, &parts));
    if (values == VALUES_DISCARD && header_hooks.discard_values && may_have_blobs(&parts.type)) {
        struct stored_attribute attribute;
        TRY(attribute_message_decode(container, plain, &attribute));
        TRY(header_hooks.discard_values(container, &attribute));
    }
    TRY(shared_message_release(container, &parts.space, values));
    return shared_message_release(container, &parts.type, values);
}
