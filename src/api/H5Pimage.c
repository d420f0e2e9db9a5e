/* File access lists: the initial image of a file in memory. */
#include "api/properties.h"
#include "plist/file_image.h"

herr_t
H5Pset_file_image(hid_t fapl_id, void *buf_ptr, size_t buf_len)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*xz", fapl_id, buf_ptr, buf_len);
    REQUIRE(!buf_ptr == !buf_len, BADVALUE, "inconsistent buf_ptr and buf_len");
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    struct file_image *image = &fapl->image;
    image->nbytes = 0;
    TRY(image_free(&image->callbacks, H5FD_FILE_IMAGE_OP_PROPERTY_LIST_SET, TAKE(image->bytes)));
    if (buf_ptr)
        TRY_POINTER(image->bytes =
                        image_duplicate(&image->callbacks, H5FD_FILE_IMAGE_OP_PROPERTY_LIST_SET, buf_ptr, buf_len));
    image->nbytes = buf_len;
    API_RETURN(0);
}

herr_t
H5Pget_file_image(hid_t fapl_id, void **buf_ptr_ptr, size_t *buf_len_ptr)
{
    API_ENTER(-1);
    H5TRACE3("e", "i**x*z", fapl_id, buf_ptr_ptr, buf_len_ptr);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    const struct file_image *image = &fapl->image;
    GIVE(buf_len_ptr, image->nbytes);
    GIVE(buf_ptr_ptr, NULL);
    if (buf_ptr_ptr && image->bytes)
        TRY_POINTER(*buf_ptr_ptr = image_duplicate(&image->callbacks, H5FD_FILE_IMAGE_OP_PROPERTY_LIST_GET,
                                                   image->bytes, image->nbytes));
    API_RETURN(0);
}

herr_t
H5Pset_file_image_callbacks(hid_t fapl_id, H5FD_file_image_callbacks_t *callbacks_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*DI", fapl_id, callbacks_ptr);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    if (fapl->image.bytes)
        return FAIL(PLIST, SETDISALLOWED, "the callbacks cannot change once an image is set");
    REQUIRE(callbacks_ptr, BADVALUE, "callbacks_ptr cannot be NULL");
    H5FD_file_image_callbacks_t old = fapl->image.callbacks;
    TRY(image_callbacks_copy(callbacks_ptr, &fapl->image.callbacks));
    API_RETURN(image_callbacks_release(&old));
}

herr_t
H5Pget_file_image_callbacks(hid_t fapl_id, H5FD_file_image_callbacks_t *callbacks_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*DI", fapl_id, callbacks_ptr);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    REQUIRE(callbacks_ptr, BADVALUE, "callbacks_ptr cannot be NULL");
    API_RETURN(image_callbacks_copy(&fapl->image.callbacks, callbacks_ptr));
}
