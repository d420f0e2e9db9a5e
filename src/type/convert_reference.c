/*
 * Paths between references. In a file a new one starts with its kind, 0 for null, and its flags. The rest of its
 * encoding follows at once for an object of the same file; otherwise its length and a blob ID do.
 */
#include "type/element.h"
#include "type/handle.h"
#include "type/path.h"
#include "type/reference.h"

/* Old references hold an address, which is as wide as the file's, except that an object's is a haddr_t in memory. */
static int
run_old(const struct path *path, struct job *job UNUSED, struct batch batch)
{
    const struct type *from = path->source, *to = path->target;
    BATCH_EACH(batch)
    {
        memset(target, 0, to->nbytes);
        if (from->reference_kind == H5R_DATASET_REGION1) {
            if (MAX(from->nbytes, to->nbytes) > sizeof(hdset_reg_ref_t))
                return FAIL(REFERENCE, BADRANGE, "an old region reference has no room for this file's addresses");
            memcpy(target, source, MIN(from->nbytes, to->nbytes));
            continue;
        }
        haddr_t address;
        if (from->address_nbytes)
            address = load_address(source, from->nbytes);
        else
            memcpy(&address, source, sizeof address);
        if (to->address_nbytes)
            store_address(target, to->nbytes, address);
        else
            memcpy(target, &address, sizeof address);
    }
    return 0;
}

static int
load_old(const struct type *type, const struct type_file *file, const uint8_t *element, struct buffer *blob,
         struct reference *out)
{
    size_t address_nbytes = type->address_nbytes;
    haddr_t address = load_address(element, address_nbytes);
    if (!address || address == HADDR_UNDEF)
        return 0;
    if (type->reference_kind == H5R_DATASET_REGION1) {
        TRY(file->blob_get(file->blobs, element, blob));
        if (blob->nbytes <= address_nbytes || blob->nbytes > UINT32_MAX)
            return FAIL(REFERENCE, CANTDECODE, "a region reference is damaged");
        element = blob->bytes;
        int rank = file->dataset_rank(file->file, load_address(element, address_nbytes));
        TRY(rank);
        out->region_rank = (uint8_t)rank;
        out->region_nbytes = (uint32_t)(blob->nbytes - address_nbytes);
        TRY_POINTER(out->region = memory_duplicate(element + address_nbytes, out->region_nbytes));
    }
    out->kind = out->region ? H5R_DATASET_REGION2 : H5R_OBJECT2;
    out->token_nbytes = (uint8_t)MIN(address_nbytes, sizeof out->token);
    memcpy(&out->token, element, out->token_nbytes);
    return 0;
}

static int
load_new(const struct type *type, const struct type_file *file, const uint8_t *element, struct buffer *blob,
         struct reference *out)
{
    size_t nbytes = type->nbytes;
    if (!element[0])
        return 0;
    if (reference_has_blob(element)) {
        TRY(blob_read(file, element + REFERENCE_BLOB_ID_OFFSET, load_uint(element + REFERENCE_HEADER_NBYTES, 4), blob));
        nbytes = REFERENCE_HEADER_NBYTES + blob->nbytes;
        TRY(buffer_resize(blob, nbytes));
        memmove(blob->bytes + REFERENCE_HEADER_NBYTES, blob->bytes, nbytes - REFERENCE_HEADER_NBYTES);
        element = memcpy(blob->bytes, element, REFERENCE_HEADER_NBYTES);
    }
    struct cursor in = cursor_over(element, nbytes, ENCODING_PLAIN);
    return reference_decode(&in, out);
}

static int
load(const struct type *type, struct job *job, const uint8_t *element, struct reference *out)
{
    if (!type->address_nbytes) {
        struct reference borrowed;
        memcpy(&borrowed, element, sizeof borrowed);
        return reference_is_null(&borrowed) ? 0 : reference_copy(&borrowed, out);
    }
    const struct type_file *file = job_file(job->context->source_file);
    TRY_POINTER(file);
    TRY((type->reference_kind == H5R_OBJECT2 ? load_new : load_old)(type, file, element, &job->blob, out));
    if (reference_is_null(out) || out->file_name)
        return 0;
    hid_t file_id = file->file_id(file->file);
    TRY(file_id);
    int status = reference_set_location(out, file_id);
    return id_release(file_id, ID_LIBRARY) < 0 ? -1 : status;
}

static int
store_in_file(const struct type *type, struct job *job, const struct reference *reference, uint8_t *element)
{
    const struct type_file *file = job_file(job->context->target_file);
    TRY_POINTER(file);
    TRY(job_replace(job, type, element));
    memset(element, 0, type->nbytes);
    if (reference_is_null(reference))
        return blob_set_null(file, element + REFERENCE_BLOB_ID_OFFSET);
    int is_local = reference->location_id > 0 ? file->is_same_file(file->file, reference->location_id) : 0;
    TRY(is_local);
    const char *file_name = is_local ? NULL : reference->file_name;
    AUTO_FREE char *found_name = NULL;
    if (!is_local && !file_name)
        TRY_POINTER(file_name = found_name = type_hooks.file_name(reference->location_id));
    GROWING_ENCODER(out, ENCODING_PLAIN);
    TRY(reference_encode(reference, file_name, &out));
    if (!reference_has_blob(out.bytes)) {
        memcpy(element, out.bytes, MIN(out.nbytes, type->nbytes));
        return 0;
    }
    size_t nbytes = out.nbytes - REFERENCE_HEADER_NBYTES;
    memcpy(element, out.bytes, REFERENCE_HEADER_NBYTES);
    store_uint(element + REFERENCE_HEADER_NBYTES, 4, nbytes);
    return file->blob_put(file->blobs, out.bytes + REFERENCE_HEADER_NBYTES, nbytes, element + REFERENCE_BLOB_ID_OFFSET);
}

static int
run_new(const struct path *path, struct job *job, struct batch batch)
{
    BATCH_EACH(batch)
    {
        H5R_ref_t whole = {0};
        struct reference *reference = reference_of(&whole);
        int status = load(path->source, job, source, reference);
        if (status == 0 && !path->target->address_nbytes) {
            memcpy(target, &whole, sizeof whole);
            continue;
        }
        if (status == 0)
            status = store_in_file(path->target, job, reference, target);
        TRY(reference_clear(reference) | status);
    }
    return 0;
}

int
plan_reference(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    if (target->reference_kind == H5R_OBJECT2) {
        path->run = run_new;
        path->conversion.is_pure = false;
        path->conversion.needs_background = target->address_nbytes != 0;
        return source->reference_kind == H5R_OBJECT2 || source->address_nbytes ? 0 : NO_PATH;
    }
    if (source->reference_kind != target->reference_kind)
        return NO_PATH;
    path->run = run_old;
    return source->nbytes == target->nbytes && htole16(1) == 1 ? plan_identity(path) : 0;
}
