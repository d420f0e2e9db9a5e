#include "driver/wrapper.h"

void *
wrapper_open_sec2(size_t nbytes, const char *name, unsigned flags, hid_t fapl_id)
{
    AUTO_PLIST hid_t inner_fapl_id = sec2_list_like(fapl_from_id(fapl_id), ID_LIBRARY);
    AUTO_FREE struct wrapper *wrapper = inner_fapl_id < 0 ? NULL : memory_zeroed(1, nbytes);
    if (!wrapper)
        return NULL;
    wrapper->inner = driver_open(name, flags, inner_fapl_id, HADDR_UNDEF);
    return wrapper->inner ? TAKE(wrapper) : NULL;
}

int
wrapper_descriptor(const H5FD_t *head)
{
    void *handle = NULL;
    TRY(driver_get_handle(wrapped(head), H5P_DEFAULT, &handle));
    return *(int *)handle;
}

herr_t
wrapper_close(H5FD_t *head)
{
    int status = driver_close(wrapped(head));
    free(head);
    return status;
}

int
wrapper_compare(const H5FD_t *a, const H5FD_t *b)
{
    return driver_compare(wrapped(a), wrapped(b));
}

haddr_t
wrapper_get_eoa(const H5FD_t *head, H5FD_mem_t type)
{
    return driver_get_eoa(wrapped(head), type);
}

herr_t
wrapper_set_eoa(H5FD_t *head, H5FD_mem_t type, haddr_t addr)
{
    return driver_set_eoa(wrapped(head), type, addr);
}

haddr_t
wrapper_get_eof(const H5FD_t *head, H5FD_mem_t type)
{
    return driver_get_eof(wrapped(head), type);
}

herr_t
wrapper_get_handle(H5FD_t *head, hid_t fapl_id, void **out)
{
    return driver_get_handle(wrapped(head), fapl_id, out);
}

herr_t
wrapper_read(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    return driver_read(wrapped(head), type, addr, nbytes, out);
}

herr_t
wrapper_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    return driver_write(wrapped(head), type, addr, nbytes, bytes);
}

herr_t
wrapper_truncate(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    return driver_truncate(wrapped(head), closing);
}

herr_t
wrapper_lock(H5FD_t *head, hbool_t exclusive)
{
    return driver_lock(wrapped(head), exclusive);
}

herr_t
wrapper_unlock(H5FD_t *head)
{
    return driver_unlock(wrapped(head));
}

herr_t
wrapper_query_plain(const H5FD_t *head UNUSED, unsigned long *flags)
{
    *flags = FEATURES_PLAIN | H5FD_FEAT_DEFAULT_VFD_COMPATIBLE;
    return 0;
}
