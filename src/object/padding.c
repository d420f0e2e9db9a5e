#include "object/padding.h"

#include "base/checksum.h"
#include "format/global_heap.h"
#include "object/attribute.h"
#include "object/file.h"
#include "type/element.h"

/* An attribute whose padding is not all zeros on this rank. */
struct note {
    haddr_t addr;
    size_t nbytes, name_nbytes;
    char bytes[]; /* the name, then the values */
};

static size_t
note_nbytes(const struct note *note)
{
    return sizeof *note + note->name_nbytes + note->nbytes;
}

static uint64_t
key_for(haddr_t addr, const char *name)
{
    return addr << 32 ^ addr >> 32 ^ checksum_lookup3(name, strlen(name), 0);
}

static bool
has_padding(const struct type *type)
{
    if (type->class == H5T_INTEGER || type->class == H5T_FLOAT)
        return type->bits.precision < 8 * type->nbytes && type->bits.order == H5T_ORDER_LE;
    if (type->class == H5T_STRING)
        return type->string_pad != H5T_STR_SPACEPAD;
    return type->class == H5T_ARRAY ? has_padding(type->base) : type->class == H5T_COMPOUND;
}

static void
copy_without_padding(const struct type *type, const char *in, char *out, size_t nbytes)
{
    if (!has_padding(type)) {
        memcpy(out, in, nbytes);
    } else if (type->class == H5T_ARRAY) {
        copy_without_padding(type->base, in, out, nbytes);
    } else {
        for (size_t at = 0; at < nbytes; at += type->nbytes) {
            if (type->class == H5T_STRING)
                memcpy(out + at, in + at, strnlen(in + at, type->nbytes));
            else if (type->class != H5T_COMPOUND)
                memcpy(out + at, in + at, divide_up(type->bits.offset + type->bits.precision, 8));
            VECTOR_EACH (member, &type->members)
                copy_without_padding(member->type, in + at + member->offset, out + at + member->offset,
                                     member->type->nbytes);
        }
    }
}

static char *
with_zero_padding(const struct type *type, const void *values, size_t nbytes)
{
    char *clean = memory_zeroed(nbytes, 1);
    if (clean)
        copy_without_padding(type, values, clean, nbytes);
    return clean;
}

int
padding_clear(const struct type *type, void *value)
{
    AUTO_FREE char *clean = with_zero_padding(type, value, type->nbytes);
    TRY_POINTER(clean);
    memcpy(value, clean, type->nbytes);
    return 0;
}

static int
clear_in_sequence(void *data, const struct type *part, uint8_t *element)
{
    struct shared_file *shared = data;
    if (part->class != H5T_VLEN || part->is_string || !(has_padding(part->base) || part->base->has_blobs))
        return 0;
    AUTO(buffer) items = {0};
    size_t count;
    TRY(sequence_read(part, &shared->objects.type_file, element, &items, &count));
    if (!count)
        return 0;
    AUTO_FREE char *clean = with_zero_padding(part->base, items.bytes, items.nbytes);
    TRY_POINTER(clean);
    TRY(global_heap_overwrite(&shared->container, element + 4, clean));
    return padding_clear_in_sequences(shared, part->base, clean, count);
}

int
padding_clear_in_sequences(struct shared_file *shared, const struct type *type, void *values, size_t count)
{
    if (comm_size(store_comm(shared->container.store)) == 1)
        return 0;
    return type_visit_parts(type, values, count, clear_in_sequence, shared);
}

void
padding_forget(const struct location *object, const char *name)
{
    free(map_remove(&object->file->shared->objects.padded, key_for(object->addr, name)));
}

static int
add_note(const struct location *object, const char *name, const void *values, size_t nbytes)
{
    size_t name_nbytes = strlen(name) + 1;
    AUTO_FREE struct note *note = memory_allocate(1, sizeof *note + name_nbytes + nbytes);
    TRY_POINTER(note);
    *note = (struct note){object->addr, nbytes, name_nbytes};
    memcpy(mempcpy(note->bytes, name, name_nbytes), values, nbytes);
    padding_forget(object, name);
    TRY(map_put(&object->file->shared->objects.padded, key_for(object->addr, name), note));
    (void)TAKE(note);
    return 0;
}

int
padding_note(const struct location *object, const char *name, const struct type *type, const void *values,
             size_t nbytes)
{
    if (comm_size(store_comm(file_container(object->file)->store)) == 1 || !nbytes || !has_padding(type))
        return 0;
    AUTO_FREE char *clean = with_zero_padding(type, values, nbytes);
    TRY_POINTER(clean);
    if (memcmp(clean, values, nbytes) != 0)
        return add_note(object, name, values, nbytes);
    padding_forget(object, name);
    return 0;
}

int
padding_note_rename(const struct location *object, const char *name, const char *new_name)
{
    AUTO_FREE struct note *note = map_remove(&object->file->shared->objects.padded, key_for(object->addr, name));
    return note ? add_note(object, new_name, note->bytes + note->name_nbytes, note->nbytes) : 0;
}

/* The note stays in the table until the next commit, but names nothing. */
void
padding_forget_object(struct shared_file *shared, haddr_t addr)
{
    MAP_EACH (slot, &shared->objects.padded) {
        struct note *note = slot->value;
        if (note->addr == addr)
            note->addr = HADDR_UNDEF;
    }
}

void
padding_forget_all(struct shared_file *shared)
{
    MAP_EACH (slot, &shared->objects.padded)
        free(slot->value);
    map_release(&shared->objects.padded);
}

/* Every rank rewrites the attribute, the sender too, so that all make the same change. */
static int
adopt_values(const struct location *object, const char *name, const void *values, size_t nbytes)
{
    struct container *container = file_container(object->file);
    int found = attribute_store_find(container, object->addr, name, NULL);
    if (found <= 0)
        return found;
    AUTO(attribute_value) own;
    TRY(attribute_value_init(&own, object, name));
    const struct type *type = own.type.type;
    if (own.space.nelements * type->nbytes != nbytes)
        return 0;
    AUTO_FREE char *ours = with_zero_padding(type, own.elements, nbytes);
    AUTO_FREE char *theirs = with_zero_padding(type, values, nbytes);
    TRY_POINTER(ours && theirs);
    return memcmp(ours, theirs, nbytes) ? 0
                                        : attribute_store_write(container, object->addr, name, NULL, values, nbytes);
}

static int
adopt_notes(struct file *file, const struct buffer *notes)
{
    int status = 0;
    struct note note;
    for (size_t at = 0; at < notes->nbytes; at += note_nbytes(&note)) {
        memcpy(&note, notes->bytes + at, sizeof note);
        if (note.addr == HADDR_UNDEF)
            continue;
        const char *name = (const char *)notes->bytes + at + sizeof note;
        const struct location object = {.file = file, .addr = note.addr};
        padding_forget(&object, name);
        if (status == 0)
            status = adopt_values(&object, name, name + note.name_nbytes, note.nbytes);
    }
    return status;
}

static int
share_notes(struct file *file, const struct comm *comm, int sender)
{
    AUTO(buffer) notes = {0};
    int status = 0;
    if (comm->rank == sender) {
        MAP_EACH (slot, &file->shared->objects.padded)
            status |= buffer_append(&notes, slot->value, note_nbytes(slot->value));
        padding_forget_all(file->shared);
    }
    uint64_t nbytes = notes.nbytes;
    TRY(comm_reduce(comm, COMM_MAX, &nbytes, 1));
    TRY(comm_agree(comm, status | buffer_resize(&notes, nbytes)));
    TRY(comm_broadcast(comm, sender, notes.bytes, nbytes));
    return comm_agree(comm, adopt_notes(file, &notes));
}

/* The first rank that has notes usually settles those of all the others. */
int
padding_agree(struct file *file)
{
    const struct comm *comm = store_comm(file_container(file)->store);
    while (comm_size(comm) > 1) {
        bool has_notes = false;
        MAP_EACH (slot, &file->shared->objects.padded)
            has_notes |= ((const struct note *)slot->value)->addr != HADDR_UNDEF;
        uint64_t sender = (uint64_t)(has_notes ? comm->rank : comm->size);
        TRY(comm_reduce(comm, COMM_MIN, &sender, 1));
        if (sender == (uint64_t)comm->size)
            break;
        TRY(share_notes(file, comm, (int)sender));
    }
    padding_forget_all(file->shared);
    return 0;
}
