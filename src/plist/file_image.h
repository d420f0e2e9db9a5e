/* The memory of a file image, which a program may manage itself through callbacks. Each failure pushes an error. */
#ifndef PLIST_FILE_IMAGE_H
#define PLIST_FILE_IMAGE_H

#include "plist/fapl.h"

/* A copy of the bytes, or with NULL for them memory that is not initialised. */
void *image_duplicate(const H5FD_file_image_callbacks_t *callbacks, H5FD_file_image_op_t operation, const void *bytes,
                      size_t nbytes);
void *image_resize(const H5FD_file_image_callbacks_t *callbacks, void *bytes, size_t nbytes);
/* Accepts NULL. */
int image_free(const H5FD_file_image_callbacks_t *callbacks, H5FD_file_image_op_t operation, void *bytes);

/* These copy and free the program's data that goes with the callbacks. */
int image_callbacks_copy(const H5FD_file_image_callbacks_t *callbacks, H5FD_file_image_callbacks_t *out);
int image_callbacks_release(H5FD_file_image_callbacks_t *callbacks);

#endif
