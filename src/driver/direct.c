#include "driver/direct.h"

#ifdef H5_HAVE_DIRECT
#include <errno.h>
#include <fcntl.h>

#include "driver/wrapper.h"

const struct direct_settings direct_defaults = {MBOUNDARY_DEF, FBSIZE_DEF, CBSIZE_DEF};

struct direct_file {
    struct wrapper wrapper;
    struct direct_settings settings;
    struct buffer staging; /* larger than needed, by the alignment */
};

static herr_t
direct_close(H5FD_t *head)
{
    buffer_release(&((struct direct_file *)head)->staging);
    return wrapper_close(head);
}

static H5FD_t *
direct_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    const struct direct_settings *settings = driver_settings(fapl_id);
    struct direct_file *file = wrapper_open_sec2(sizeof *file, name, flags, fapl_id);
    if (!file)
        return NULL;
    H5FD_t *head = &file->wrapper.head;
    file->settings = settings ? *settings : direct_defaults;
    if (fcntl(wrapper_descriptor(head), F_SETFL, O_DIRECT) == 0)
        return head;
    (void)FAIL_ERRNO(FILE, CANTOPENFILE, errno, "the file system refuses direct I/O: name = '%s'", name);
    direct_close(head);
    return NULL;
}

static void *
direct_get_settings(H5FD_t *head)
{
    return memory_duplicate(&((struct direct_file *)head)->settings, sizeof(struct direct_settings));
}

static uint8_t *
aligned_staging(struct direct_file *file, size_t nbytes)
{
    size_t alignment = file->settings.memory_alignment, capacity;
    if (add_overflows(nbytes, alignment, &capacity))
        return FAIL_NULL(RESOURCE, CANTALLOC, "the direct driver's alignment is too large");
    TRY_OR_NULL(buffer_reserve(&file->staging, capacity));
    return file->staging.bytes + (alignment - (uintptr_t)file->staging.bytes % alignment) % alignment;
}

/* A block that is written in part is read first. */
static int
write_staged(struct direct_file *file, H5FD_mem_t type, haddr_t start, size_t span, uint8_t *staging, size_t lead,
             size_t nbytes, const uint8_t *bytes)
{
    H5FD_t *inner = file->wrapper.inner;
    size_t block = file->settings.block_nbytes, last = span - block;
    if (lead)
        TRY(driver_read(inner, type, start, block, staging));
    if (lead + nbytes < span && (last || !lead))
        TRY(driver_read(inner, type, start + last, block, staging + last));
    memcpy(staging + lead, bytes, nbytes);
    return driver_write(inner, type, start, span, staging);
}

static int
direct_transfer(struct direct_file *file, H5FD_mem_t type, haddr_t addr, size_t nbytes, uint8_t *memory, bool is_write)
{
    H5FD_t *inner = file->wrapper.inner;
    size_t block = file->settings.block_nbytes;
    for (size_t piece; nbytes; addr += piece, memory += piece, nbytes -= piece) {
        size_t lead = addr % block;
        if (!lead && nbytes >= block && (uintptr_t)memory % file->settings.memory_alignment == 0) {
            piece = nbytes - nbytes % block;
            TRY(is_write ? driver_write(inner, type, addr, piece, memory)
                         : driver_read(inner, type, addr, piece, memory));
            continue;
        }
        piece = MIN(nbytes, file->settings.buffer_nbytes - lead);
        size_t span = round_up(lead + piece, block);
        uint8_t *staging = aligned_staging(file, span);
        TRY_POINTER(staging);
        TRY(is_write ? write_staged(file, type, addr - lead, span, staging, lead, piece, memory)
                     : driver_read(inner, type, addr - lead, span, staging));
        if (!is_write)
            memcpy(memory, staging + lead, piece);
    }
    return 0;
}

static herr_t
direct_read(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    return direct_transfer((struct direct_file *)head, type, addr, nbytes, out, false);
}

static herr_t
direct_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    return direct_transfer((struct direct_file *)head, type, addr, nbytes, (uint8_t *)bytes, true);
}

const H5FD_class_t direct_class = {
    WRAPPER_CLASS,
    .value = H5_VFD_DIRECT,
    .name = "direct",
    .fapl_size = sizeof(struct direct_settings),
    .fapl_get = direct_get_settings,
    .open = direct_open,
    .close = direct_close,
    .query = wrapper_query_plain,
    .set_eoa = wrapper_set_eoa,
    .get_handle = wrapper_get_handle,
    .read = direct_read,
    .write = direct_write,
    .truncate = wrapper_truncate,
};
#endif
