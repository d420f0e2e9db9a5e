#include "plist/file_image.h"

#include "plist/property.h"

void *
image_duplicate(const H5FD_file_image_callbacks_t *callbacks, H5FD_file_image_op_t operation, const void *bytes,
                size_t nbytes)
{
    void *copy = callbacks->image_malloc ? callbacks->image_malloc(nbytes, operation, callbacks->udata)
                                         : memory_allocate(1, nbytes);
    if (!copy)
        return FAIL_NULL(RESOURCE, CANTALLOC, "cannot allocate a file image of %zu bytes", nbytes);
    if (!bytes)
        return copy;
    if (!callbacks->image_memcpy)
        return memcpy(copy, bytes, nbytes);
    if (callbacks->image_memcpy(copy, bytes, nbytes, operation, callbacks->udata) == copy)
        return copy;
    image_free(callbacks, operation, copy);
    return FAIL_NULL(RESOURCE, CANTCOPY, "the image_memcpy callback failed");
}

void *
image_resize(const H5FD_file_image_callbacks_t *callbacks, void *bytes, size_t nbytes)
{
    void *resized = callbacks->image_realloc
                        ? callbacks->image_realloc(bytes, nbytes, H5FD_FILE_IMAGE_OP_FILE_RESIZE, callbacks->udata)
                        : memory_resize(bytes, 1, nbytes);
    return resized ? resized : FAIL_NULL(FILE, CANTALLOC, "cannot resize the file image to %zu bytes", nbytes);
}

int
image_free(const H5FD_file_image_callbacks_t *callbacks, H5FD_file_image_op_t operation, void *bytes)
{
    if (!callbacks->image_free)
        free(bytes);
    else if (bytes && callbacks->image_free(bytes, operation, callbacks->udata) < 0)
        return FAIL(RESOURCE, CANTFREE, "the image_free callback failed");
    return 0;
}

int
image_callbacks_copy(const H5FD_file_image_callbacks_t *callbacks, H5FD_file_image_callbacks_t *out)
{
    void *data = NULL;
    if (callbacks->udata) {
        if (!callbacks->udata_copy || !callbacks->udata_free)
            return FAIL(PLIST, SETDISALLOWED, "file image callbacks with udata need udata_copy and udata_free");
        data = callbacks->udata_copy(callbacks->udata);
        if (!data)
            return FAIL(PLIST, CANTCOPY, "the udata_copy callback failed");
    }
    *out = *callbacks;
    out->udata = data;
    return 0;
}

int
image_callbacks_release(H5FD_file_image_callbacks_t *callbacks)
{
    void *data = TAKE(callbacks->udata);
    return data && callbacks->udata_free(data) < 0 ? FAIL(RESOURCE, CANTFREE, "the udata_free callback failed") : 0;
}

static void
file_image_release(void *value)
{
    struct file_image *image = value;
    image_free(&image->callbacks, H5FD_FILE_IMAGE_OP_PROPERTY_LIST_CLOSE, TAKE(image->bytes));
    image_callbacks_release(&image->callbacks);
}

static int
file_image_copy(const void *value, void *out)
{
    const struct file_image *image = value;
    struct file_image *copy = out;
    *copy = (struct file_image){.nbytes = image->nbytes};
    TRY(image_callbacks_copy(&image->callbacks, &copy->callbacks));
    if (image->bytes)
        copy->bytes =
            image_duplicate(&copy->callbacks, H5FD_FILE_IMAGE_OP_PROPERTY_LIST_COPY, image->bytes, image->nbytes);
    if (copy->bytes || !image->bytes)
        return 0;
    file_image_release(copy);
    return -1;
}

static bool
file_image_equal(const void *left, const void *right)
{
    const struct file_image *a = left, *b = right;
    return a->nbytes == b->nbytes && memcmp(&a->callbacks, &b->callbacks, sizeof a->callbacks) == 0 &&
           (a->bytes == b->bytes || memcmp(a->bytes, b->bytes, a->nbytes) == 0);
}

const struct property_kind kind_file_image = {
    .copy = file_image_copy, .release = file_image_release, .equal = file_image_equal};
