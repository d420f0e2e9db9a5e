/* The library gathers its own writes, so a stream's buffer would only add a copy: I/O goes past the stream. */
#include "driver/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "driver/wrapper.h"

struct stream_file {
    struct wrapper wrapper;
    FILE *stream; /* made when it is first asked for */
};

static H5FD_t *
stream_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    return wrapper_open_sec2(sizeof(struct stream_file), name, flags, fapl_id);
}

static herr_t
stream_close(H5FD_t *head)
{
    FILE *stream = ((struct stream_file *)head)->stream;
    int status =
        stream && fclose(stream) != 0 ? FAIL_ERRNO(IO, CLOSEERROR, errno, "unable to close the file's stream") : 0;
    return status | wrapper_close(head);
}

static herr_t
stream_get_handle(H5FD_t *head, hid_t fapl_id UNUSED, void **out)
{
    struct stream_file *file = (struct stream_file *)head;
    *out = &file->stream;
    if (file->stream)
        return 0;
    int descriptor = fcntl(wrapper_descriptor(head), F_DUPFD_CLOEXEC, 0);
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, head->access_flags & ACCESS_WRITE ? "rb+" : "rb");
    if (file->stream)
        return setvbuf(file->stream, NULL, _IONBF, 0);
    int number = errno;
    if (descriptor >= 0)
        close(descriptor);
    return FAIL_ERRNO(IO, CANTOPENFILE, number, "unable to make a stream for the file");
}

const H5FD_class_t stream_class = {
    WRAPPER_CLASS,
    .value = H5_VFD_STDIO,
    .name = "stdio",
    .open = stream_open,
    .close = stream_close,
    .query = wrapper_query_plain,
    .set_eoa = wrapper_set_eoa,
    .get_handle = stream_get_handle,
    .read = wrapper_read,
    .write = wrapper_write,
    .truncate = wrapper_truncate,
};
