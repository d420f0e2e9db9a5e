#include "format/superblock.h"

#include "base/checksum.h"
#include "format/object_header.h"

enum {
    MAX_SUPERBLOCK_NBYTES = 28 + 6 * 32 + 24,
    LEAST_USER_BLOCK_NBYTES = 512,
    STATUS_OFFSET = 11,
    CHECKSUM_NBYTES = 4,
    SCRATCH_PAD_NBYTES = 16,
    DRIVER_NAME_NBYTES = 8,
    DRIVER_HEAD_NBYTES = 8 + DRIVER_NAME_NBYTES
};

static const uint8_t SIGNATURE[8] = {0x89, 'H', 'D', 'F', '\r', '\n', 0x1a, '\n'};

static const struct block_kind superblock_kind = {.name = "superblock", .memory_type = H5FD_MEM_SUPER};
static const struct block_kind driver_block_kind = {.name = "driver information block", .memory_type = H5FD_MEM_SUPER};

size_t
superblock_nbytes(const struct container *container)
{
    size_t address_nbytes = container->encoding.address_nbytes;
    if (container->superblock_version >= 2)
        return 12 + 4 * address_nbytes + CHECKSUM_NBYTES;
    return 24 + 4 * container->superblock_version + 5 * address_nbytes + container->encoding.length_nbytes + 8 +
           SCRATCH_PAD_NBYTES;
}

int
superblock_locate(struct store *store, haddr_t *offset)
{
    for (*offset = 0; store_holds(store, H5FD_MEM_SUPER, *offset, sizeof SIGNATURE) && *offset < DRIVER_MAX_ADDRESS / 2;
         *offset = MAX(2 * *offset, LEAST_USER_BLOCK_NBYTES)) {
        uint8_t bytes[sizeof SIGNATURE];
        /* A driver with several address spaces may hold less of this one. */
        if (*offset + sizeof bytes > store_recorded_end(store))
            break;
        TRY(store_peek(store, H5FD_MEM_SUPER, *offset, sizeof bytes, bytes));
        if (memcmp(bytes, SIGNATURE, sizeof bytes) == 0)
            return 1;
    }
    return 0;
}

static int
decode_widths(struct cursor *in, struct encoding *encoding)
{
    uint8_t *widths[] = {&encoding->address_nbytes, &encoding->length_nbytes};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        uint8_t width = *widths[i] = cursor_u8(in);
        if (width < 2 || width > 32 || (width & (width - 1)))
            return FAIL(FILE, BADVALUE, "the superblock gives %s a size of %u bytes", i ? "lengths" : "addresses",
                        width);
    }
    in->address_nbytes = encoding->address_nbytes;
    in->length_nbytes = encoding->length_nbytes;
    return 0;
}

static int
check_node_sizes(const struct container *container)
{
    if (!container->symbol_leaf_k || !container->group_node_k || !container->chunk_node_k)
        return FAIL(FILE, BADRANGE, "the superblock gives a B-tree node no entries");
    return 0;
}

static int
decode_old(struct cursor *in, struct container *container, haddr_t *base)
{
    struct superblock *superblock = container->superblock;
    unsigned part_versions = cursor_u8(in);
    part_versions |= cursor_u8(in);
    cursor_skip(in, 1);
    part_versions |= cursor_u8(in);
    if (part_versions)
        return FAIL(FILE, VERSION, "the superblock names an unknown version of the file's structures");
    TRY(decode_widths(in, &container->encoding));
    cursor_skip(in, 1);
    container->symbol_leaf_k = cursor_u16(in);
    container->group_node_k = cursor_u16(in);
    cursor_skip(in, 4);
    if (container->superblock_version == 1) {
        container->chunk_node_k = cursor_u16(in);
        cursor_skip(in, 2);
    }
    *base = cursor_address(in);
    cursor_address(in);
    superblock->end = cursor_address(in);
    superblock->driver_block = cursor_address(in);
    cursor_length(in);
    container->root = cursor_address(in);
    return check_node_sizes(container);
}

static int
decode_new(struct cursor *in, const uint8_t *start, struct container *container, haddr_t *base)
{
    struct superblock *superblock = container->superblock;
    TRY(decode_widths(in, &container->encoding));
    unsigned status = cursor_u8(in);
    superblock->status = container->superblock_version >= 3 ? status : 0;
    *base = cursor_address(in);
    superblock->extension = cursor_address(in);
    superblock->end = cursor_address(in);
    container->root = cursor_address(in);
    uint32_t checksum = checksum_lookup3(start, (size_t)(in->at - start), 0);
    return cursor_u32(in) == checksum ? 0 : FAIL(FILE, READERROR, "incorrect metadata checksum in the superblock");
}

int
superblock_read(struct container *container)
{
    struct superblock *superblock = container->superblock;
    uint8_t bytes[MAX_SUPERBLOCK_NBYTES];
    TRY(store_peek(container->store, H5FD_MEM_SUPER, superblock->offset, sizeof bytes, bytes));
    struct cursor in = cursor_over(bytes, sizeof bytes, ENCODING_PLAIN);
    cursor_skip(&in, sizeof SIGNATURE);
    container->superblock_version = cursor_u8(&in);
    if (container->superblock_version > 3)
        return FAIL(FILE, VERSION, "the superblock has version %u", container->superblock_version);
    haddr_t base = 0;
    TRY(container->superblock_version < 2 ? decode_old(&in, container, &base)
                                          : decode_new(&in, bytes, container, &base));
    /* The file may have been moved behind a user block or out of one, so only the difference counts. */
    haddr_t limit = store_driver(container->store)->cls->alloc ? HADDR_MAX : DRIVER_MAX_ADDRESS;
    if (superblock->end < base || superblock->end - base > limit - superblock->offset ||
        superblock->end - base < superblock_nbytes(container) || container->root == HADDR_UNDEF)
        return FAIL(FILE, BADVALUE, "the superblock's addresses are impossible");
    superblock->end -= base;
    return 0;
}

static int
driver_decode(struct container *container, const uint8_t *stored_name, const uint8_t *bytes, size_t nbytes)
{
    H5FD_t *file = store_driver(container->store);
    if (container->superblock->forgets_driver)
        return 0;
    char name[DRIVER_NAME_NBYTES + 1] = "";
    memcpy(name, stored_name, DRIVER_NAME_NBYTES);
    const char *needed = !strcmp(name, "NCSAfami") ? "family" : !strcmp(name, "NCSAmult") ? "multi" : NULL;
    if (needed && (!file->cls->name || strcmp(file->cls->name, needed) != 0))
        return FAIL(VFL, BADVALUE, "%s driver should be used", needed);
    if (!file->cls->sb_decode)
        return 0;
    /* The callback is not told the size, so what it may read past the end is made harmless. */
    AUTO_FREE uint8_t *padded = memory_zeroed(nbytes + 1024, 1);
    TRY_POINTER(padded);
    memcpy(padded, bytes, nbytes);
    if (file->cls->sb_decode(file, name, padded) < 0)
        return FAIL(VFL, CANTDECODE, "the file driver cannot use the information that the file has for it");
    container->superblock->driver_nbytes = nbytes;
    return 0;
}

static size_t
driver_nbytes(const struct container *container)
{
    H5FD_t *file = store_driver(container->store);
    return file->cls->sb_size && file->cls->sb_encode ? file->cls->sb_size(file) : 0;
}

/* Writes the driver's name, then its size if that has a width here, then its bytes. */
static int
driver_encode(struct container *container, struct encoder *out, size_t size_width)
{
    H5FD_t *file = store_driver(container->store);
    size_t nbytes = container->superblock->driver_nbytes, needed = driver_nbytes(container);
    char name[DRIVER_NAME_NBYTES + 1] = "";
    AUTO_FREE uint8_t *bytes = memory_zeroed(MAX(nbytes, needed), 1);
    TRY_POINTER(bytes);
    if (needed > nbytes || !needed || file->cls->sb_encode(file, name, bytes) < 0)
        return FAIL(VFL, CANTENCODE, "the file driver cannot store its information");
    encoder_bytes(out, name, DRIVER_NAME_NBYTES);
    encoder_uint(out, size_width, nbytes);
    encoder_bytes(out, bytes, nbytes);
    return encoder_check(out);
}

int
superblock_read_driver_block(struct container *container)
{
    haddr_t addr = container->superblock->driver_block;
    if (addr == HADDR_UNDEF)
        return 0;
    uint8_t head[DRIVER_HEAD_NBYTES];
    TRY(store_peek(container->store, H5FD_MEM_SUPER, addr, sizeof head, head));
    if (head[0] != 0)
        return FAIL(FILE, VERSION, "the driver information block has version %u", head[0]);
    size_t nbytes = load_uint(head + 4, 4);
    const struct block *block;
    TRY_POINTER(block = store_load(container->store, &driver_block_kind, addr, sizeof head + nbytes));
    TRY(driver_decode(container, head + 8, block->bytes + sizeof head, nbytes));
    if (container->superblock->forgets_driver)
        container->superblock->driver_block = HADDR_UNDEF;
    return 0;
}

static int
decode_shared_table(struct container *container, struct cursor *in)
{
    container->shared_table = cursor_address(in);
    container->shared_index_count = cursor_u8(in);
    if (container->shared_index_count > H5O_SHMESG_MAX_NINDEXES)
        return FAIL(SOHM, BADVALUE, "the shared-message table has %u indexes", container->shared_index_count);
    return 0;
}

static int
decode_node_sizes(struct container *container, struct cursor *in)
{
    container->chunk_node_k = cursor_u16(in);
    container->group_node_k = cursor_u16(in);
    container->symbol_leaf_k = cursor_u16(in);
    return check_node_sizes(container);
}

static int
decode_driver_message(struct container *container, struct cursor *in)
{
    const uint8_t *name = cursor_bytes(in, DRIVER_NAME_NBYTES);
    size_t nbytes = cursor_u16(in);
    const uint8_t *bytes = cursor_bytes(in, nbytes);
    TRY(cursor_check(in));
    return driver_decode(container, name, bytes, nbytes);
}

static int
decode_cache_image(struct container *container, struct cursor *in)
{
    container->superblock->cache_image.start = cursor_address(in);
    container->superblock->cache_image.nbytes = cursor_length(in);
    return 0;
}

int
superblock_read_extension(struct container *container)
{
    static const struct {
        enum message_type type;
        const char *name;
        int (*decode)(struct container *container, struct cursor *in);
    } parts[] = {
        {MESSAGE_DRIVER_INFO, "driver info", decode_driver_message},
        {MESSAGE_BTREE_K, "B-tree K values", decode_node_sizes},
        {MESSAGE_SHARED_TABLE, "shared message table", decode_shared_table},
        {MESSAGE_CACHE_IMAGE, "cache image", decode_cache_image},
    };
    if (container->superblock->extension == HADDR_UNDEF)
        return 0;
    struct object_header *header;
    TRY_POINTER(header = object_header_load(container, container->superblock->extension));
    struct message message;
    int found;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TRY(found = object_header_find(header, parts[i].type, &message));
        if (!found)
            continue;
        struct cursor in = message_cursor(header, &message);
        unsigned version = cursor_u8(&in);
        if (version != 0)
            return FAIL(OHDR, VERSION, "the %s message has version %u", parts[i].name, version);
        TRY(parts[i].decode(container, &in));
        TRY(cursor_check(&in));
    }
    TRY(found = object_header_find(header, MESSAGE_FILE_SPACE, &message));
    /* A library that did not know the message has written the file since, so the message no longer holds. */
    if (!found || message.flags & MESSAGE_WAS_UNKNOWN)
        return 0;
    struct cursor in = message_cursor(header, &message);
    return file_space_decode(&in, &container->superblock->space);
}

int
superblock_create(struct container *container)
{
    struct superblock *superblock = container->superblock;
    superblock->driver_nbytes = driver_nbytes(container);
    size_t nbytes = superblock_nbytes(container);
    bool has_block = superblock->driver_nbytes && container->superblock_version < 2;
    size_t block_nbytes = has_block ? DRIVER_HEAD_NBYTES + superblock->driver_nbytes : 0;
    haddr_t addr;
    TRY(store_allocate(container->store, H5FD_MEM_SUPER, nbytes + block_nbytes, &addr));
    if (addr != 0)
        return FAIL(FILE, CANTINIT, "the superblock cannot be placed at the start of the file");
    TRY_POINTER(store_place(container->store, &superblock_kind, 0, nbytes));
    if (has_block)
        TRY_POINTER(store_place(container->store, &driver_block_kind, superblock->driver_block = nbytes, block_nbytes));
    return 0;
}

static int
encode_driver_message(struct container *container, struct encoder *out)
{
    encoder_u8(out, 0);
    return driver_encode(container, out, 2);
}

int
superblock_create_extension(struct container *container)
{
    struct superblock *superblock = container->superblock;
    if (container->superblock_version < 2)
        return 0;
    struct message messages[4];
    size_t count = 0;
    GROWING_ENCODER(table, container->encoding);
    GROWING_ENCODER(sizes, container->encoding);
    GROWING_ENCODER(driver, container->encoding);
    GROWING_ENCODER(space, container->encoding);
    if (container->shared_index_count) {
        encoder_u8(&table, 0);
        encoder_address(&table, container->shared_table);
        encoder_u8(&table, container->shared_index_count);
        messages[count++] = message_from(MESSAGE_SHARED_TABLE, MESSAGE_IS_CONSTANT | MESSAGE_NEVER_SHARE, &table);
    }
    if (container->symbol_leaf_k != DEFAULT_SYMBOL_LEAF_K || container->group_node_k != DEFAULT_GROUP_NODE_K ||
        container->chunk_node_k != DEFAULT_CHUNK_NODE_K) {
        encoder_u8(&sizes, 0);
        encoder_u16(&sizes, container->chunk_node_k);
        encoder_u16(&sizes, container->group_node_k);
        encoder_u16(&sizes, container->symbol_leaf_k);
        messages[count++] = message_from(MESSAGE_BTREE_K, MESSAGE_IS_CONSTANT | MESSAGE_NEVER_SHARE, &sizes);
    }
    if (superblock->driver_nbytes) {
        TRY(encode_driver_message(container, &driver));
        messages[count++] = message_from(MESSAGE_DRIVER_INFO, MESSAGE_NEVER_SHARE, &driver);
    }
    if (!file_space_is_default(&superblock->space))
        messages[count++] = file_space_message(container, &space);
    if (!count)
        return 0;
    const struct object_header *header;
    TRY_POINTER(header = object_header_create(container, NULL, messages, count, 0));
    superblock->extension = header->addr;
    return 0;
}

static int
update_driver_information(struct container *container)
{
    const struct superblock *superblock = container->superblock;
    if (superblock->forgets_driver && superblock->extension != HADDR_UNDEF) {
        struct object_header *header = object_header_load(container, superblock->extension);
        return header ? object_header_remove(header, MESSAGE_DRIVER_INFO) : -1;
    }
    if (!superblock->driver_nbytes || !driver_nbytes(container))
        return 0;
    if (superblock->driver_block == HADDR_UNDEF) {
        GROWING_ENCODER(out, container->encoding);
        struct object_header *header;
        TRY(encode_driver_message(container, &out));
        TRY_POINTER(header = object_header_load(container, superblock->extension));
        struct message message = message_from(MESSAGE_DRIVER_INFO, MESSAGE_NEVER_SHARE, &out);
        return object_header_write(header, &message);
    }
    struct block *block = store_load(container->store, &driver_block_kind, superblock->driver_block,
                                     DRIVER_HEAD_NBYTES + superblock->driver_nbytes);
    TRY(block ? store_modify(container->store, block) : -1);
    struct encoder out = encoder_over(block->bytes, block->nbytes, container->encoding);
    encoder_u32(&out, 0);
    encoder_u32(&out, superblock->driver_nbytes);
    return driver_encode(container, &out, 0);
}

/* The entry repeats where the root's symbol table is, if it has one. */
static int
encode_root_entry(struct container *container, struct encoder *out)
{
    struct object_header *root;
    struct message table;
    int found;
    TRY_POINTER(root = object_header_load(container, container->root));
    TRY(found = object_header_find(root, MESSAGE_SYMBOL_TABLE, &table));
    size_t nbytes = 2 * (size_t)container->encoding.address_nbytes;
    if (!found || nbytes > SCRATCH_PAD_NBYTES || nbytes > table.nbytes)
        nbytes = 0;
    encoder_length(out, 0);
    encoder_address(out, container->root);
    encoder_u64(out, nbytes > 0);
    encoder_bytes(out, nbytes ? table.bytes : NULL, nbytes);
    encoder_zeros(out, SCRATCH_PAD_NBYTES - nbytes);
    return 0;
}

int
superblock_update(struct container *container)
{
    const struct superblock *superblock = container->superblock;
    unsigned version = container->superblock_version;
    TRY(update_driver_information(container));
    struct block *block = store_load(container->store, &superblock_kind, 0, superblock_nbytes(container));
    TRY(block ? store_modify(container->store, block) : -1);
    struct encoder out = encoder_over(block->bytes, block->nbytes, container->encoding);
    encoder_bytes(&out, SIGNATURE, sizeof SIGNATURE);
    encoder_u8(&out, version);
    encoder_zeros(&out, version < 2 ? 4 : 0);
    encoder_u8(&out, container->encoding.address_nbytes);
    encoder_u8(&out, container->encoding.length_nbytes);
    encoder_u8(&out, superblock->status);
    if (version < 2) {
        encoder_u16(&out, container->symbol_leaf_k);
        encoder_u16(&out, container->group_node_k);
        encoder_u32(&out, 0);
        encoder_uint(&out, 4 * version, container->chunk_node_k);
    }
    encoder_address(&out, superblock->offset);
    encoder_address(&out, superblock->extension);
    encoder_address(&out, store_recorded_end(container->store));
    encoder_address(&out, version < 2 ? superblock->driver_block : container->root);
    if (version < 2)
        TRY(encode_root_entry(container, &out));
    else
        block->summed_nbytes = out.nbytes;
    return encoder_check(&out);
}

void
superblock_clear_status(const struct container *container, uint8_t *bytes)
{
    if (container->superblock_version < 3)
        return;
    size_t summed_nbytes = superblock_nbytes(container) - CHECKSUM_NBYTES;
    bytes[STATUS_OFFSET] = 0;
    store_uint(bytes + summed_nbytes, CHECKSUM_NBYTES, checksum_lookup3(bytes, summed_nbytes, 0));
}
