/*
 *     head      "MDCI", 1 version, 1 flags, L size of the image, 4 number of entries
 *     entry     1 type, 1 flags, 1 ring, 1 age, 2 children, 2 dirty children, 2 parents, 4 rank in the LRU list,
 *               O address, L size, O for each parent, the block
 *     4 checksum
 */
#include "format/cache_image.h"

#include "format/superblock.h"

static const struct block_kind image_kind = {.name = "cache image", .memory_type = H5FD_MEM_SUPER};

static int
entry_decode(struct container *container, struct cursor *in, struct extent *out)
{
    cursor_skip(in, 8);
    unsigned nparents = cursor_u16(in);
    cursor_skip(in, 4);
    out->addr = cursor_address(in);
    out->nbytes = cursor_length(in);
    cursor_skip(in, (uint64_t)nparents * in->address_nbytes);
    out->memory = (void *)cursor_bytes(in, out->nbytes);
    TRY(cursor_check(in));
    if (!out->addr || !store_holds(container->store, H5FD_MEM_SUPER, out->addr, out->nbytes))
        return FAIL(CACHE, BADRANGE, "the cache image holds a block that lies outside the file");
    return 0;
}

int
cache_image_unpack(struct container *container)
{
    struct superblock *superblock = container->superblock;
    struct range image = superblock->cache_image;
    if (!image.nbytes || image.start == HADDR_UNDEF)
        return 0;
    struct block *block;
    TRY_POINTER(block = store_load(container->store, &image_kind, image.start, image.nbytes));
    TRY(store_verify(container->store, block, block->nbytes - 4));
    struct cursor in = cursor_over(block->bytes, block->nbytes, container->encoding);
    if (!cursor_signature(&in, "MDCI"))
        return FAIL(CACHE, BADVALUE, "the cache image has a wrong signature");
    unsigned version = cursor_u8(&in);
    if (version != 0)
        return FAIL(CACHE, VERSION, "the cache image has version %u", version);
    cursor_skip(&in, 1);
    cursor_length(&in);
    AUTO_FREE VECTOR(struct extent) entries = {0};
    for (uint32_t count = cursor_u32(&in); count; count--) {
        struct extent entry;
        TRY(entry_decode(container, &in, &entry));
        TRY(VECTOR_PUSH(&entries, entry));
    }
    TRY(store_overlay(container->store, entries.items, entries.count));
    if (!store_is_writable(container->store)) {
        store_forget(container->store, image.start);
        return 0;
    }
    struct object_header *header;
    TRY_POINTER(header = object_header_load(container, superblock->extension));
    TRY(object_header_remove(header, MESSAGE_CACHE_IMAGE));
    superblock->cache_image = (struct range){HADDR_UNDEF, 0};
    return store_delete(container->store, block);
}
