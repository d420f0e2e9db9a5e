/* Opening a file that is held in memory. */
#include <stdatomic.h>

#include "hl/support.h"

enum {
    SMALLEST_INCREMENT = 64 * 1024
};

/* The caller's buffer, which the access lists and the driver all use in place of copies. */
struct shared_image {
    void *bytes;
    atomic_uint references;
    bool is_ours; /* to resize, and to free with the last reference */
};

static void *
image_allocate(size_t nbytes, H5FD_file_image_op_t operation, void *data)
{
    (void)nbytes;
    return operation == H5FD_FILE_IMAGE_OP_PROPERTY_LIST_GET ? NULL : ((struct shared_image *)data)->bytes;
}

static void *
image_copy(void *target, const void *source, size_t nbytes, H5FD_file_image_op_t operation, void *data)
{
    (void)source, (void)nbytes, (void)operation, (void)data;
    return target;
}

static void *
image_resize(void *bytes, size_t nbytes, H5FD_file_image_op_t operation, void *data)
{
    (void)operation;
    struct shared_image *image = data;
    void *moved = image->is_ours && bytes == image->bytes ? realloc(bytes, nbytes ? nbytes : 1) : NULL;
    if (moved)
        image->bytes = moved;
    return moved;
}

static herr_t
image_free(void *bytes, H5FD_file_image_op_t operation, void *data)
{
    (void)bytes, (void)operation, (void)data;
    return 0;
}

static void *
image_retain(void *data)
{
    ((struct shared_image *)data)->references++;
    return data;
}

static herr_t
image_drop(void *data)
{
    struct shared_image *image = data;
    if (--image->references)
        return 0;
    if (image->is_ours)
        free(image->bytes);
    free(image);
    return 0;
}

static hid_t
open_image(void *bytes, size_t nbytes, unsigned flags, struct shared_image *shared)
{
    static atomic_ulong image_count;
    AUTO_ID hid_t fapl = H5Pcreate(H5P_FILE_ACCESS);
    TRY(H5Pset_fapl_core(fapl, nbytes / 10 > SMALLEST_INCREMENT ? nbytes / 10 : SMALLEST_INCREMENT, false));
    H5FD_file_image_callbacks_t callbacks = {image_allocate, image_copy, image_resize, image_free,
                                             image_retain,   image_drop, shared};
    if (shared)
        TRY(H5Pset_file_image_callbacks(fapl, &callbacks));
    TRY(H5Pset_file_image(fapl, bytes, nbytes));
    char name[40];
    snprintf(name, sizeof name, "file_image_%lu", image_count++);
    return H5Fopen(name, flags & H5LT_FILE_IMAGE_OPEN_RW ? H5F_ACC_RDWR : H5F_ACC_RDONLY, fapl);
}

hid_t
H5LTopen_file_image(void *buf_ptr, size_t buf_size, unsigned flags)
{
    REQUIRE(buf_ptr && buf_size, "the image is empty");
    REQUIRE(!(flags & ~(unsigned)H5LT_FILE_IMAGE_ALL), "unknown flags: %#x", flags);
    if (!(flags & H5LT_FILE_IMAGE_DONT_COPY))
        return open_image(buf_ptr, buf_size, flags, NULL);
    struct shared_image *image;
    ALLOCATE(image, 1, sizeof *image);
    image->bytes = buf_ptr;
    image->references = 1;
    hid_t file = open_image(buf_ptr, buf_size, flags, image);
    image->is_ours = file >= 0 && !(flags & H5LT_FILE_IMAGE_DONT_RELEASE);
    image_drop(image);
    return file;
}
