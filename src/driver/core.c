#include "driver/core.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "driver/member.h"
#include "driver/posix.h"
#include "plist/file_image.h"

enum {
    FALLBACK_INCREMENT = 8192,
    MIN_HUGE_NBYTES = 8 << 20,
    /* Changes are always tracked, since writing the same bytes again shows only in the time. */
    MIN_PAGE_NBYTES = 512,
    UNTRACKED_PAGE_NBYTES = 64 << 10
};

const struct core_settings core_defaults = {.increment = 1 << 20, .page_nbytes = 512 << 10, .has_backing_store = true};

struct core_file {
    H5FD_t head;
    struct core_settings settings;
    H5FD_file_image_callbacks_t callbacks;
    char *name;
    uint8_t *bytes;
    size_t eof, capacity;
    haddr_t eoa;
    bool is_on_disk, is_saved; /* the second: changes go to the disk */
    struct posix_file disk;
    size_t page_nbytes;
    struct buffer changed; /* a byte for each page */
};

static int
mark_changed(struct core_file *file, size_t start, size_t end)
{
    if (!file->is_saved || start == end)
        return 0;
    size_t first = start / file->page_nbytes, npages = divide_up(end, file->page_nbytes), nknown = file->changed.nbytes;
    if (npages > nknown) {
        TRY(buffer_resize(&file->changed, npages));
        memset(file->changed.bytes + nknown, 0, npages - nknown);
    }
    memset(file->changed.bytes + first, 1, npages - first);
    return 0;
}

/*
 * Filling a large file is mostly page faults, which huge pages spare. The advice covers the whole allocation, since
 * realloc cannot move a mapping that has been split.
 */
static void
prefer_huge_pages(const struct core_file *file)
{
    if (file->capacity < MIN_HUGE_NBYTES || file->callbacks.image_malloc || file->callbacks.image_realloc)
        return;
    size_t lead = (uintptr_t)file->bytes % (size_t)getpagesize();
    madvise(file->bytes - lead, lead + malloc_usable_size(file->bytes), MADV_HUGEPAGE);
}

/* The new bytes are zero, except those from start to end, which the caller fills. */
static int
grow(struct core_file *file, haddr_t start, haddr_t end)
{
    if (end <= file->eof)
        return 0;
    size_t eof;
    if (multiply_overflows(divide_up(end, file->settings.increment), file->settings.increment, &eof))
        return FAIL(IO, OVERFLOW, "a file of %" PRIuHADDR " bytes does not fit in memory", end);
    if (eof > file->capacity) {
        /* A program that manages the memory gets the sizes that it asked for. */
        size_t capacity = file->callbacks.image_realloc ? eof : MAX(eof, file->capacity + file->capacity / 2);
        uint8_t *bytes = image_resize(&file->callbacks, file->bytes, capacity);
        TRY_POINTER(bytes);
        file->bytes = bytes;
        file->capacity = capacity;
        prefer_huge_pages(file);
    }
    if (start > file->eof)
        memset(file->bytes + file->eof, 0, start - file->eof);
    memset(file->bytes + end, 0, eof - end);
    file->eof = eof;
    return 0;
}

static herr_t
core_flush(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing UNUSED)
{
    struct core_file *file = (struct core_file *)head;
    const uint8_t *changed = file->changed.bytes;
    /* From the end, so that the superblock comes last. */
    for (size_t end = file->changed.nbytes, first; end; end = first) {
        for (first = end - 1; first && changed[first - 1] == changed[end - 1];)
            first--;
        size_t start = first * file->page_nbytes,
               stop = end > file->eof / file->page_nbytes ? file->eof : end * file->page_nbytes;
        if (changed[first] && start < stop)
            TRY(posix_write(&file->disk, start, stop - start, file->bytes + start));
    }
    file->changed.nbytes = 0;
    return 0;
}

static herr_t
core_close(H5FD_t *head)
{
    struct core_file *file = (struct core_file *)head;
    int status = core_flush(head, H5P_DEFAULT, true);
    if (file->is_on_disk)
        status |= posix_close(&file->disk);
    status |= image_free(&file->callbacks, H5FD_FILE_IMAGE_OP_FILE_CLOSE, file->bytes);
    status |= image_callbacks_release(&file->callbacks);
    buffer_release(&file->changed);
    free(file->name);
    free(file);
    return status;
}

static int
load(struct core_file *file, unsigned flags, hid_t fapl_id)
{
    const struct file_image *image = &fapl_from_id(fapl_id)->image;
    bool is_new = flags & ACCESS_CREATE, uses_image = image->bytes && !is_new;
    TRY(image_callbacks_copy(&image->callbacks, &file->callbacks));
    if (uses_image && access(file->name, F_OK) == 0)
        return FAIL(FILE, FILEEXISTS, "file '%s' already exists, so an image cannot have its name", file->name);
    if (file->settings.has_backing_store || !(is_new || uses_image)) {
        TRY(posix_open(&file->disk, file->name, uses_image ? flags | ACCESS_CREATE : flags, 0, fapl_id));
        file->is_on_disk = true;
        file->is_saved = file->settings.has_backing_store && flags & ACCESS_WRITE;
    }
    size_t nbytes = uses_image ? image->nbytes : file->is_on_disk ? file->disk.eof : 0;
    if (!nbytes)
        return 0;
    TRY_POINTER(file->bytes = image_duplicate(&file->callbacks, H5FD_FILE_IMAGE_OP_FILE_OPEN,
                                              uses_image ? image->bytes : NULL, nbytes));
    file->eof = file->capacity = nbytes;
    prefer_huge_pages(file);
    return uses_image ? mark_changed(file, 0, nbytes) : posix_read(&file->disk, 0, nbytes, file->bytes);
}

static H5FD_t *
core_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    const struct core_settings *settings = driver_settings(fapl_id);
    struct core_file *file = memory_zeroed(1, sizeof *file);
    if (!file)
        return NULL;
    file->settings = settings ? *settings : core_defaults;
    if (!file->settings.increment)
        file->settings.increment = FALLBACK_INCREMENT;
    file->page_nbytes =
        file->settings.tracks_writes ? MAX(file->settings.page_nbytes, MIN_PAGE_NBYTES) : UNTRACKED_PAGE_NBYTES;
    file->name = string_duplicate(name);
    if (file->name && load(file, flags, fapl_id) >= 0)
        return &file->head;
    core_close(&file->head);
    return NULL;
}

static void *
core_get_settings(H5FD_t *head)
{
    return memory_duplicate(&((struct core_file *)head)->settings, sizeof(struct core_settings));
}

static int
core_compare(const H5FD_t *left, const H5FD_t *right)
{
    const struct core_file *a = (const struct core_file *)left, *b = (const struct core_file *)right;
    return a->is_on_disk && b->is_on_disk ? posix_compare(&a->disk, &b->disk) : strcmp(a->name, b->name);
}

static herr_t
core_query(const H5FD_t *head, unsigned long *flags)
{
    const struct core_file *file = (const struct core_file *)head;
    *flags = FEATURES_PLAIN | H5FD_FEAT_ALLOW_FILE_IMAGE | H5FD_FEAT_CAN_USE_FILE_IMAGE_CALLBACKS;
    if (file && file->is_on_disk && file->settings.has_backing_store)
        *flags |= H5FD_FEAT_POSIX_COMPAT_HANDLE | H5FD_FEAT_DEFAULT_VFD_COMPATIBLE;
    return 0;
}

static haddr_t
core_get_eoa(const H5FD_t *head, H5FD_mem_t type UNUSED)
{
    return ((const struct core_file *)head)->eoa;
}

static herr_t
core_set_eoa(H5FD_t *head, H5FD_mem_t type UNUSED, haddr_t addr)
{
    ((struct core_file *)head)->eoa = addr;
    return 0;
}

static haddr_t
core_get_eof(const H5FD_t *head, H5FD_mem_t type UNUSED)
{
    return ((const struct core_file *)head)->eof;
}

static herr_t
core_get_handle(H5FD_t *head, hid_t fapl_id, void **out)
{
    struct core_file *file = (struct core_file *)head;
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    if (fapl->want_posix_fd && !file->is_on_disk)
        return FAIL(VFL, CANTGET, "file '%s' has no descriptor", file->name);
    *out = fapl->want_posix_fd ? (void *)&file->disk.descriptor : (void *)&file->bytes;
    return 0;
}

static herr_t
core_read(H5FD_t *head, H5FD_mem_t type UNUSED, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    const struct core_file *file = (const struct core_file *)head;
    size_t npresent = addr < file->eof ? MIN(nbytes, file->eof - addr) : 0;
    if (npresent)
        memcpy(out, file->bytes + addr, npresent);
    memset((uint8_t *)out + npresent, 0, nbytes - npresent);
    return 0;
}

static herr_t
core_write(H5FD_t *head, H5FD_mem_t type UNUSED, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    struct core_file *file = (struct core_file *)head;
    haddr_t end;
    if (add_overflows(addr, nbytes, &end))
        return FAIL(IO, OVERFLOW, "file address overflowed");
    TRY(grow(file, addr, end));
    if (nbytes)
        memcpy(file->bytes + addr, bytes, nbytes);
    return mark_changed(file, addr, end);
}

/* The memory never shrinks, because it may be the program's. */
static herr_t
core_truncate(H5FD_t *head, hid_t dxpl_id, hbool_t closing)
{
    struct core_file *file = (struct core_file *)head;
    if (!closing)
        TRY(grow(file, file->eoa, file->eoa));
    if (!file->is_saved)
        return 0;
    if (closing)
        file->eof = MIN(file->eof, file->eoa);
    TRY(core_flush(head, dxpl_id, closing));
    haddr_t size = closing ? file->eoa : file->eof;
    return size == file->disk.eof ? 0 : posix_set_size(&file->disk, size);
}

static herr_t
core_lock(H5FD_t *head, hbool_t exclusive)
{
    struct core_file *file = (struct core_file *)head;
    return file->is_on_disk ? posix_lock(&file->disk, exclusive) : 0;
}

static herr_t
core_unlock(H5FD_t *head)
{
    struct core_file *file = (struct core_file *)head;
    return file->is_on_disk ? posix_unlock(&file->disk) : 0;
}

static herr_t
core_delete(const char *name, hid_t fapl_id)
{
    const struct core_settings *settings = driver_settings(fapl_id);
    return !settings || settings->has_backing_store ? posix_delete(name, fapl_id) : 0;
}

const H5FD_class_t core_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_CORE,
    .name = "core",
    .maxaddr = SIZE_MAX - 1,
    .fc_degree = H5F_CLOSE_WEAK,
    .fapl_size = sizeof(struct core_settings),
    .fapl_get = core_get_settings,
    .open = core_open,
    .close = core_close,
    .cmp = core_compare,
    .query = core_query,
    .get_eoa = core_get_eoa,
    .set_eoa = core_set_eoa,
    .get_eof = core_get_eof,
    .get_handle = core_get_handle,
    .read = core_read,
    .write = core_write,
    .flush = core_flush,
    .truncate = core_truncate,
    .lock = core_lock,
    .unlock = core_unlock,
    .del = core_delete,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};
