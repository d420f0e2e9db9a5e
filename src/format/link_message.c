/* Format specification IV.A.2.g. */
#include "format/link_message.h"

enum {
    NAME_WIDTH_MASK = 0x03,
    HAS_ORDER = 0x04,
    HAS_TYPE = 0x08,
    HAS_CSET = 0x10,
    KNOWN_FLAGS = 0x1f
};

int
link_message_decode(struct container *container, const struct message *message, struct link *out)
{
    struct cursor in = cursor_over(message->bytes, message->nbytes, container->encoding);
    unsigned version = cursor_u8(&in);
    unsigned flags = cursor_u8(&in);
    if (version != 1)
        return FAIL(OHDR, VERSION, "link message has version %u", version);
    *out = (struct link){.has_order = flags & HAS_ORDER, .addr = HADDR_UNDEF};
    out->type = flags & HAS_TYPE ? cursor_u8(&in) : H5L_TYPE_HARD;
    out->order = out->has_order ? (int64_t)cursor_u64(&in) : 0;
    out->cset = flags & HAS_CSET ? cursor_u8(&in) : H5T_CSET_ASCII;
    out->name_length = cursor_uint(&in, 1u << (flags & NAME_WIDTH_MASK));
    out->name = (const char *)cursor_bytes(&in, out->name_length);
    if (out->type == H5L_TYPE_HARD) {
        out->addr = cursor_address(&in);
    } else {
        out->value_nbytes = cursor_u16(&in);
        out->value = cursor_bytes(&in, out->value_nbytes);
    }
    TRY(cursor_check(&in));
    out->name_length = strnlen(out->name, out->name_length);
    if (flags & ~KNOWN_FLAGS || out->cset > H5T_CSET_UTF8 || !out->name_length ||
        (out->type > H5L_TYPE_SOFT && out->type < H5L_TYPE_UD_MIN))
        return FAIL(OHDR, BADVALUE, "link message has bad flags, or a bad type, name or character set");
    return 0;
}

int
link_message_name(struct container *container, const struct message *message, const char **name, size_t *length)
{
    struct link link;
    TRY(link_message_decode(container, message, &link));
    *name = link.name;
    *length = link.name_length;
    return 0;
}

int
link_message_check(const struct link *link)
{
    if (link->type != H5L_TYPE_HARD && link->value_nbytes > UINT16_MAX)
        return FAIL(LINK, BADRANGE, "a link's value of %zu bytes is longer than 65535", link->value_nbytes);
    return 0;
}

int
link_message_encode(const struct link *link, struct encoder *out)
{
    unsigned width_code =
        (link->name_length > UINT8_MAX) + (link->name_length > UINT16_MAX) + ((uint64_t)link->name_length > UINT32_MAX);
    unsigned flags = width_code | (link->has_order ? HAS_ORDER : 0) | (link->type != H5L_TYPE_HARD ? HAS_TYPE : 0) |
                     (link->cset != H5T_CSET_ASCII ? HAS_CSET : 0);
    encoder_u8(out, 1);
    encoder_u8(out, flags);
    if (flags & HAS_TYPE)
        encoder_u8(out, link->type);
    if (flags & HAS_ORDER)
        encoder_u64(out, link->order);
    if (flags & HAS_CSET)
        encoder_u8(out, link->cset);
    encoder_uint(out, 1u << width_code, link->name_length);
    encoder_bytes(out, link->name, link->name_length);
    if (link->type == H5L_TYPE_HARD) {
        encoder_address(out, link->addr);
    } else {
        encoder_u16(out, link->value_nbytes);
        encoder_bytes(out, link->value, link->value_nbytes);
    }
    return encoder_check(out);
}
