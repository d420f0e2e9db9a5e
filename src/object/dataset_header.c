/* Writing a dataset's description into its header. */
#include "format/dataset_messages.h"
#include "format/object_header.h"
#include "format/virtual_block.h"
#include "object/dataset_parts.h"

enum {
    USUAL_HEADER_NBYTES = 256,
    MAX_MESSAGES = 7
};

/* Messages that are encoded one after another. Until the list is finished, each holds its end in place of its size. */
struct message_list {
    struct encoder *out;
    struct message items[MAX_MESSAGES + 1];
    size_t count;
};

static int
end_message(struct message_list *list, enum message_type type, unsigned flags, int encoding_status)
{
    list->items[list->count++] = (struct message){.type = type, .flags = flags, .nbytes = list->out->nbytes};
    return encoding_status;
}

static void
finish_list(struct message_list *list)
{
    size_t start = 0;
    for (struct message *message = list->items; message < list->items + list->count; message++) {
        message->bytes = list->out->bytes + start;
        message->nbytes -= start;
        start += message->nbytes;
    }
}

static int
add_fill(struct message_list *list, const struct fill *fill)
{
    TRY(end_message(list, MESSAGE_FILL, MESSAGE_IS_CONSTANT, fill_encode(fill, list->out)));
    if (fill->value && list->out->encoding.oldest < H5F_LIBVER_V18)
        TRY(end_message(list, MESSAGE_OLD_FILL, MESSAGE_IS_CONSTANT, fill_encode_old(fill, list->out)));
    return 0;
}

static int
write_header(struct dataset *dataset, const struct ocpl *settings, const struct virtual_mappings *mappings,
             bool is_minimal)
{
    struct storage *storage = &dataset->storage;
    struct container *container = storage->container;
    GROWING_ENCODER(out, container->encoding);
    struct message_list list;
    list.out = &out;
    list.count = 0;
    bool is_committed = dataset->committed_type != HADDR_UNDEF;
    TRY(end_message(&list, MESSAGE_DATASPACE, 0, extent_encode(&storage->space, &out)));
    TRY(end_message(&list, MESSAGE_DATATYPE, MESSAGE_IS_CONSTANT,
                    is_committed ? 0 : type_encode_for(container, storage->type, &out)));
    list.items[list.count - 1].committed = is_committed ? dataset->committed_type : 0;
    TRY(add_fill(&list, &storage->fill));
    if (storage->pipeline.count)
        TRY(end_message(&list, MESSAGE_PIPELINE, MESSAGE_IS_CONSTANT, pipeline_encode(&storage->pipeline, &out)));
    if (storage->external.count)
        TRY(end_message(&list, MESSAGE_EXTERNAL_FILES, MESSAGE_IS_CONSTANT,
                        external_files_encode(container, &storage->external, &out, &dataset->name_heap)));
    if (storage->layout.class == H5D_VIRTUAL)
        TRY(virtual_block_write(container, mappings, &storage->layout));
    TRY(end_message(&list, MESSAGE_LAYOUT, 0, layout_encode(&storage->layout, &out)));
    finish_list(&list);
    list.items[list.count++] = object_header_time_message();
    size_t least_nbytes = is_minimal ? 0 : USUAL_HEADER_NBYTES + (storage->layout.compact ? storage->layout.nbytes : 0);
    const struct object_header *header =
        object_header_create(container, settings, list.items, list.count, least_nbytes);
    TRY_POINTER(header);
    dataset->object.addr = storage->header = header->addr;
    return 0;
}

int
dataset_write_header(struct dataset *dataset, const struct ocpl *settings, const struct virtual_mappings *mappings,
                     bool is_minimal)
{
    if (write_header(dataset, settings, mappings, is_minimal) == 0)
        return 0;
    dataset_delete_descriptions(dataset);
    return -1;
}

int
dataset_write_fill(struct dataset *dataset)
{
    struct storage *storage = &dataset->storage;
    GROWING_ENCODER(out, storage->container->encoding);
    struct message_list list = {.out = &out};
    TRY(add_fill(&list, &storage->fill));
    finish_list(&list);
    struct object_header *header = object_header_load(storage->container, storage->header);
    TRY_POINTER(header);
    for (size_t i = 0; i < list.count; i++)
        TRY(object_header_write(header, &list.items[i]));
    return 0;
}
