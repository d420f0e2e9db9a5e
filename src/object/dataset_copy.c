/*
 * Copying a dataset for H5Ocopy. Values go over as they are stored, without being decompressed, unless they hold blobs
 * or references. Under MPI-IO every rank allocates and the first one writes.
 */
#include "format/object_header.h"
#include "object/copy.h"
#include "object/dataset_chunks.h"
#include "object/dataset_parts.h"
#include "object/virtual.h"
#include "store/raw.h"
#include "transfer/chunk.h"

enum {
    BLOCK_NBYTES = 1 << 20
};

static int
copy_layout(const struct storage *from, struct storage *to)
{
    struct layout *layout = &to->layout;
    *layout = from->layout;
    layout->version = MIN(MAX(layout->version, 3), 4);
    layout->addr = HADDR_UNDEF;
    layout->compact = NULL;
    layout->heap_index = layout->single_filter_mask = layout->single_nbytes = 0;
    if (layout->version > 3 && to->container->encoding.newest < H5F_LIBVER_V110)
        return FAIL(OHDR, BADRANGE, "layout message version out of bounds");
    return layout_fit(layout, &to->space, to->type->nbytes);
}

/* A value that must be translated is zeros until the contents are copied. */
static int
copy_fill(const struct storage *from, struct storage *to)
{
    to->fill = from->fill;
    to->fill.value = NULL;
    to->fill.type = from->fill.value ? type_retain(to->type) : NULL;
    if (!from->fill.value)
        return 0;
    TRY_POINTER(to->fill.value = memory_zeroed(1, to->type->nbytes));
    if (!copy_must_translate(from->type))
        memcpy(to->fill.value, from->fill.value, to->type->nbytes);
    return 0;
}

int
dataset_copy_header(struct copy *copy, const struct location *source_at, struct file *target_file, haddr_t *addr)
{
    AUTO_DATASET struct dataset *source = dataset_read(source_at->file, source_at->addr);
    AUTO_DATASET struct dataset *target = dataset_allocate(target_file);
    TRY_POINTER(source && target);
    const struct storage *from = &source->storage;
    struct storage *to = &target->storage;
    if (from->layout.class == H5D_VIRTUAL)
        TRY(virtual_load(source));
    struct stored_type source_type = dataset_stored_type(source), type;
    TRY(copy_type(copy, source_at->file, &source_type, &type));
    to->type = type.type;
    target->committed_type = type.committed;
    space_init_extent(&to->space, &from->space);
    TRY(copy_layout(from, to));
    TRY(copy_fill(from, to));
    TRY(pipeline_copy(&from->pipeline, &to->pipeline));
    TRY(external_files_copy(&from->external, &to->external));
    const struct object_header *header = object_header_load(from->container, from->header);
    TRY_POINTER(header);
    struct ocpl settings = {0};
    object_header_settings(header, &settings);
    TRY(dataset_write_header(target, &settings, source->virtual ? virtual_mappings_of(source) : NULL, true));
    *addr = to->header;
    return 0;
}

struct copying {
    struct copy *copy;
    struct file *source_file;
    struct storage *from, *to;
    bool translates, writes;
    struct buffer stored, image, translated;
};

static void
copying_release(struct copying *copying)
{
    buffer_release(&copying->stored);
    buffer_release(&copying->image);
    buffer_release(&copying->translated);
}

static int
translate(const struct copying *copying, const void *elements, void *out, size_t count)
{
    memset(out, 0, count * copying->to->type->nbytes);
    return copy_elements(copying->copy, copying->source_file, copying->from->type, elements, copying->to->type, out,
                         count);
}

static int
read_stored(struct copying *copying, haddr_t addr, hsize_t nbytes)
{
    struct store *store = copying->from->container->store;
    if (!store_holds(store, H5FD_MEM_DRAW, addr, nbytes))
        return FAIL(DATASET, BADRANGE, "the dataset's storage passes the end of the file");
    TRY(buffer_resize(&copying->stored, nbytes));
    return copying->writes || copying->translates ? store_read_raw(store, addr, nbytes, copying->stored.bytes) : 0;
}

static int
write_stored(const struct copying *copying, haddr_t addr, const struct buffer *bytes)
{
    return copying->writes ? store_write_raw(copying->to->container->store, addr, bytes->nbytes, bytes->bytes) : 0;
}

/* For contiguous values, and for the chunks of an implicit index, which lie in one range too. */
static int
copy_range(struct copying *copying, hsize_t count)
{
    size_t from_nbytes = copying->from->type->nbytes, to_nbytes = copying->to->type->nbytes;
    struct layout *layout = &copying->to->layout;
    if (count == 0)
        return 0;
    /* Checked first, because a copy within one file would make room for a false size. */
    if (!store_holds(copying->from->container->store, H5FD_MEM_DRAW, copying->from->layout.addr, count * from_nbytes))
        return FAIL(DATASET, BADRANGE, "the dataset's values run past the end of the file");
    TRY(store_allocate(copying->to->container->store, H5FD_MEM_DRAW, count * to_nbytes, &layout->addr));
    layout->is_changed = true;
    for (hsize_t first = 0, step; first < count; first += step) {
        step = MIN(count - first, divide_up(BLOCK_NBYTES, from_nbytes));
        TRY(read_stored(copying, copying->from->layout.addr + first * from_nbytes, step * from_nbytes));
        if (copying->translates) {
            TRY(buffer_resize(&copying->translated, step * to_nbytes));
            TRY(translate(copying, copying->stored.bytes, copying->translated.bytes, step));
        }
        TRY(write_stored(copying, layout->addr + first * to_nbytes,
                         copying->translates ? &copying->translated : &copying->stored));
    }
    return 0;
}

/* Replaces the stored bytes and their filter mask. */
static int
translate_chunk(struct copying *copying, const hsize_t *place, struct chunk_record *record)
{
    const struct filter_options options = {0};
    struct chunk_record found;
    TRY(chunk_find(copying->from, place, &found));
    TRY(pipeline_check_yield(&copying->from->pipeline, found.nbytes, copying->from->layout.nbytes));
    TRY(buffer_resize(&copying->image, copying->from->layout.nbytes));
    TRY(buffer_resize(&copying->translated, copying->to->layout.nbytes));
    TRY(chunk_decode(copying->from, &options, &found, copying->stored.bytes, copying->image.bytes));
    TRY(translate(copying, copying->image.bytes, copying->translated.bytes, chunk_nelements(copying->from)));
    return chunk_encode(copying->to, &options, place, copying->translated.bytes, &copying->stored,
                        &record->filter_mask);
}

static int
copy_chunk(void *data, const hsize_t *place, const struct chunk_record *source)
{
    struct copying *copying = data;
    struct chunk_record record = *source;
    TRY(read_stored(copying, source->addr, source->nbytes));
    if (copying->translates)
        TRY(translate_chunk(copying, place, &record));
    record.nbytes = copying->stored.nbytes;
    TRY(store_allocate_chunk(copying->to->container->store, record.nbytes, copying->to->pipeline.count, &record.addr));
    TRY(chunk_index_insert(copying->to->index, place, &record));
    return write_stored(copying, record.addr, &copying->stored);
}

static int
copy_values(struct copying *copying, struct dataset *target)
{
    struct storage *from = copying->from, *to = copying->to;
    if (from->fill.value && copying->translates) {
        TRY(translate(copying, from->fill.value, to->fill.value, 1));
        TRY(dataset_write_fill(target));
    }
    if (from->layout.class == H5D_COMPACT) {
        to->layout.is_changed = true;
        if (copying->translates)
            return translate(copying, from->layout.compact, to->layout.compact, from->space.nelements);
        memcpy(to->layout.compact, from->layout.compact, to->layout.nbytes);
        return 0;
    }
    TRY(storage_flush(from));
    if (from->layout.addr == HADDR_UNDEF || from->layout.class == H5D_VIRTUAL)
        return 0;
    if (from->layout.class == H5D_CONTIGUOUS)
        return copy_range(copying, from->space.nelements);
    if (from->layout.index_kind == H5D_CHUNK_IDX_NONE)
        return copy_range(copying, chunk_index_implicit_nbytes(from->index) / from->type->nbytes);
    /* The copy's fixed array gets all its space at once. */
    hsize_t index_nbytes = 0;
    if (from->layout.index_kind == H5D_CHUNK_IDX_FARRAY)
        TRY(chunk_index_nbytes(from->index, &index_nbytes));
    if (!store_holds(from->container->store, H5FD_MEM_DRAW, 0, index_nbytes))
        return FAIL(DATASET, BADRANGE, "the dataset's chunk index is larger than its file");
    TRY(dataset_open_index(target));
    return chunk_index_iterate(from->index, copy_chunk, copying);
}

static int
copy_from_open(struct copy *copy, const struct handle *source, const struct location *target_at)
{
    AUTO_DATASET struct dataset *target = dataset_read(target_at->file, target_at->addr);
    TRY_POINTER(target);
    struct storage *from = &dataset_of(source)->storage, *to = &target->storage;
    const struct comm *peers = storage_peers(to);
    AUTO(copying)
    copying = {.copy = copy,
               .source_file = source->at.file,
               .from = from,
               .to = to,
               .translates = copy_must_translate(from->type),
               .writes = comm_rank(peers) == 0};
    /* What other ranks have written to the source must have arrived, and none may write to the copy too early. */
    TRY(comm_barrier(peers));
    int status = copy_values(&copying, target);
    return comm_agree(peers, status | storage_save_layout(to));
}

int
dataset_copy_contents(struct copy *copy, const struct location *source_at, const struct location *target_at)
{
    struct handle *source = handle_open(source_at, &dataset_kind, H5P_DEFAULT);
    TRY_POINTER(source);
    int status = copy_from_open(copy, source, target_at);
    return handle_close(source) < 0 ? -1 : status;
}
