#include "object/info.h"

#include "format/attribute_store.h"
#include "object/file.h"
#include "object/lifetime.h"
#include "object/token.h"

int
info_of(const struct location *at, unsigned fields, H5O_info2_t *out)
{
    struct container *container = file_container(at->file);
    const struct object_kind *kind;
    TRY_POINTER(kind = object_kind_at(at->file, at->addr));
    *out = (H5O_info2_t){.type = H5O_TYPE_UNKNOWN};
    memset(&out->token, 0xff, sizeof out->token);
    if (fields & H5O_INFO_BASIC) {
        out->fileno = at->file->shared->number;
        out->token = token_from_address(container->encoding, at->addr);
        out->type = kind->type;
        TRY(lifetime_links(at->file->shared, at->addr, &out->rc));
    }
    if (fields & H5O_INFO_TIME) {
        struct object_header *header;
        TRY_POINTER(header = object_header_load(container, at->addr));
        TRY(object_header_times(header, out));
    }
    return fields & H5O_INFO_NUM_ATTRS ? attribute_store_count(container, at->addr, &out->num_attrs) : 0;
}

int
info_native(const struct location *at, unsigned fields, H5O_native_info_t *out)
{
    struct container *container = file_container(at->file);
    const struct object_kind *kind;
    TRY_POINTER(kind = object_kind_at(at->file, at->addr));
    memset(out, 0, sizeof *out);
    if (fields & H5O_NATIVE_INFO_HDR) {
        struct object_header *header;
        TRY_POINTER(header = object_header_load(container, at->addr));
        TRY(object_header_info(header, &out->hdr));
    }
    if (!(fields & H5O_NATIVE_INFO_META_SIZE))
        return 0;
    if (kind->measure)
        TRY(kind->measure(at, &out->meta_size.obj));
    return attribute_store_nbytes(container, at->addr, &out->meta_size.attr);
}

const char *
comment_get(const struct location *at)
{
    struct object_header *header = object_header_load(file_container(at->file), at->addr);
    struct message message;
    int found = header ? object_header_find(header, MESSAGE_COMMENT, &message) : -1;
    if (found <= 0)
        return found < 0 ? NULL : "";
    struct cursor in = message_cursor(header, &message);
    const char *comment = cursor_string(&in);
    return cursor_check(&in) < 0 ? NULL : comment;
}

int
comment_set(const struct location *at, const char *comment)
{
    struct container *container = file_container(at->file);
    struct object_header *header;
    TRY(store_check_writable(container->store));
    TRY_POINTER(header = object_header_load(container, at->addr));
    if (comment && *comment)
        TRY(object_header_write(header, &(struct message){.type = MESSAGE_COMMENT,
                                                          .bytes = (const uint8_t *)comment,
                                                          .nbytes = strlen(comment) + 1}));
    else
        TRY(object_header_remove(header, MESSAGE_COMMENT));
    return object_header_touch(header);
}
