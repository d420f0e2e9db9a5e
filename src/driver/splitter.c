#include "driver/splitter.h"

#include <errno.h>
#include <stdio.h>

#include "driver/wrapper.h"

const H5FD_splitter_vfd_config_t splitter_defaults = {.magic = H5FD_SPLITTER_MAGIC,
                                                      .version = H5FD_CURR_SPLITTER_VFD_CONFIG_VERSION};

struct splitter_file {
    struct wrapper primary;
    H5FD_splitter_vfd_config_t *settings;
    H5FD_t *mirror; /* NULL if it failed to open and that is ignored */
    FILE *log;
};

static herr_t
splitter_free_settings(void *info)
{
    H5FD_splitter_vfd_config_t *settings = info;
    if (settings) {
        plist_drop(&settings->rw_fapl_id);
        plist_drop(&settings->wo_fapl_id);
    }
    free(settings);
    return 0;
}

static int
check_channels(const H5FD_splitter_vfd_config_t *settings)
{
    const H5FD_class_t *primary = driver_class(fapl_from_id(settings->rw_fapl_id)->driver.id);
    const H5FD_class_t *mirror = driver_class(fapl_from_id(settings->wo_fapl_id)->driver.id);
    unsigned long features;
    TRY_POINTER(primary && mirror);
    TRY(driver_query(mirror, NULL, &features));
    if (!(features & H5FD_FEAT_DEFAULT_VFD_COMPATIBLE))
        return FAIL(VFL, BADVALUE, "driver '%s' cannot write the splitter's copy", mirror->name);
    if (primary->alloc)
        return FAIL(VFL, BADVALUE, "driver '%s' has several address spaces, which one copy cannot hold", primary->name);
    return 0;
}

static void *
splitter_copy_settings(const void *info)
{
    const H5FD_splitter_vfd_config_t *settings = info;
    H5FD_splitter_vfd_config_t *copy = memory_zeroed(1, sizeof *copy);
    if (!copy)
        return NULL;
    copy->magic = splitter_defaults.magic;
    copy->version = splitter_defaults.version;
    copy->ignore_wo_errs = settings->ignore_wo_errs;
    memcpy(copy->wo_path, settings->wo_path, strnlen(settings->wo_path, H5FD_SPLITTER_PATH_MAX));
    memcpy(copy->log_file_path, settings->log_file_path, strnlen(settings->log_file_path, H5FD_SPLITTER_PATH_MAX));
    copy->rw_fapl_id = member_list_copy(settings->rw_fapl_id, ID_LIBRARY);
    copy->wo_fapl_id = member_list_copy(settings->wo_fapl_id, ID_LIBRARY);
    if (copy->rw_fapl_id < 0 || copy->wo_fapl_id < 0 || check_channels(copy) < 0)
        splitter_free_settings(TAKE(copy));
    return copy;
}

static void *
splitter_get_settings(H5FD_t *head)
{
    return splitter_copy_settings(((struct splitter_file *)head)->settings);
}

/* Logs a failure of the copy, and forgets it if the settings say so. */
static int
mirror_outcome(const struct splitter_file *file, size_t depth, int status, const char *verb)
{
    if (status >= 0)
        return 0;
    if (file->log)
        fprintf(file->log, "splitter: unable to %s the write-only file\n", verb);
    if (!file->settings->ignore_wo_errs)
        return FAIL(VFL, WRITEERROR, "unable to %s the splitter's write-only file", verb);
    error_rewind(depth);
    return 0;
}

/* The body of a callback that does one thing to both files. */
#define ON_BOTH(verb, function, ...)                                       \
    const struct splitter_file *file = (const struct splitter_file *)head; \
    TRY(function(file->primary.inner, ##__VA_ARGS__));                     \
    size_t depth = error_depth();                                          \
    return file->mirror ? mirror_outcome(file, depth, function(file->mirror, ##__VA_ARGS__), verb) : 0

static herr_t
splitter_close(H5FD_t *head)
{
    struct splitter_file *file = (struct splitter_file *)head;
    int status = file->primary.inner ? driver_close(file->primary.inner) : 0;
    size_t depth = error_depth();
    if (file->mirror)
        status |= mirror_outcome(file, depth, driver_close(file->mirror), "close");
    if (file->log)
        fclose(file->log);
    splitter_free_settings(file->settings);
    free(file);
    return status;
}

static char *
mirror_name(const H5FD_splitter_vfd_config_t *settings, const char *name)
{
    return *settings->wo_path ? string_duplicate(settings->wo_path) : name_insert_before_extension(name, "_wo");
}

/* Ranks that share the main file share its copy: if that has a serial driver, the first rank makes it for all. */
static int
open_mirror(struct splitter_file *file, const char *name, unsigned flags)
{
    const hid_t fapl_id = file->settings->wo_fapl_id;
    struct comm *comm = driver_comm(file->primary.inner);
    unsigned long features;
    TRY(driver_query(driver_class(fapl_from_id(fapl_id)->driver.id), NULL, &features));
    const bool is_first = comm_rank(comm) == 0 || features & H5FD_FEAT_HAS_MPI;
    if (is_first)
        file->mirror = driver_open(name, flags, fapl_id, HADDR_UNDEF);
    TRY(comm_agree(comm, is_first && !file->mirror ? -1 : 0));
    if (!is_first)
        file->mirror = driver_open(name, flags & ACCESS_WRITE, fapl_id, HADDR_UNDEF);
    return comm_agree(comm, file->mirror ? 0 : -1);
}

static int
open_both(struct splitter_file *file, const char *name, unsigned flags, hid_t fapl_id)
{
    const H5FD_splitter_vfd_config_t *settings = driver_settings(fapl_id);
    TRY_POINTER(settings = file->settings = splitter_copy_settings(settings ? settings : &splitter_defaults));
    AUTO_FREE char *copy_name = mirror_name(settings, name);
    TRY_POINTER(copy_name);
    if (*settings->log_file_path) {
        file->log = fopen(settings->log_file_path, "we");
        if (!file->log)
            return FAIL_ERRNO(VFL, CANTOPENFILE, errno, "unable to open the log file '%s'", settings->log_file_path);
    }
    TRY_POINTER(file->primary.inner = driver_open(name, flags, settings->rw_fapl_id, HADDR_UNDEF));
    size_t depth = error_depth();
    int status = open_mirror(file, copy_name, flags);
    if (status < 0 && file->mirror)
        driver_close(TAKE(file->mirror));
    return mirror_outcome(file, depth, status, "open");
}

static H5FD_t *
splitter_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    struct splitter_file *file = memory_zeroed(1, sizeof *file);
    if (!file)
        return NULL;
    if (open_both(file, name, flags, fapl_id) >= 0)
        return &file->primary.head;
    splitter_close(&file->primary.head);
    return NULL;
}

static hsize_t
splitter_info_nbytes(H5FD_t *head)
{
    H5FD_t *primary = wrapped(head);
    return primary->cls->sb_size ? primary->cls->sb_size(primary) : 0;
}

static herr_t
splitter_info_encode(H5FD_t *head, char *name, unsigned char *out)
{
    H5FD_t *primary = wrapped(head);
    return primary->cls->sb_encode ? primary->cls->sb_encode(primary, name, out) : 0;
}

static herr_t
splitter_info_decode(H5FD_t *head, const char *name, const unsigned char *in)
{
    H5FD_t *primary = wrapped(head);
    return primary->cls->sb_decode ? primary->cls->sb_decode(primary, name, in) : 0;
}

static herr_t
splitter_query(const H5FD_t *head, unsigned long *flags)
{
    *flags = head ? wrapped(head)->feature_flags : 0;
    return 0;
}

static herr_t
splitter_set_eoa(H5FD_t *head, H5FD_mem_t type, haddr_t addr)
{
    ON_BOTH("extend", driver_set_eoa, type, addr);
}

static herr_t
splitter_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    ON_BOTH("write", driver_write, type, addr, nbytes, bytes);
}

static herr_t
splitter_flush(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    ON_BOTH("flush", driver_flush, closing);
}

static herr_t
splitter_truncate(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    ON_BOTH("truncate", driver_truncate, closing);
}

static herr_t
splitter_lock(H5FD_t *head, hbool_t exclusive)
{
    ON_BOTH("lock", driver_lock, exclusive);
}

static herr_t
splitter_unlock(H5FD_t *head)
{
    ON_BOTH("unlock", driver_unlock);
}

static herr_t
splitter_control(H5FD_t *head, uint64_t operation, uint64_t flags, const void *input, void **output)
{
    if (flags & H5FD_CTL_ROUTE_TO_TERMINAL_VFD_FLAG)
        return driver_control(wrapped(head), operation, flags, input, output);
    return flags & H5FD_CTL_FAIL_IF_UNKNOWN_FLAG ? FAIL(VFL, FCNTL, "the splitter has no operation %" PRIu64, operation)
                                                 : 0;
}

static herr_t
splitter_delete(const char *name, hid_t fapl_id)
{
    const H5FD_splitter_vfd_config_t *given = driver_settings(fapl_id);
    H5FD_splitter_vfd_config_t *settings = splitter_copy_settings(given ? given : &splitter_defaults);
    TRY_POINTER(settings);
    AUTO_FREE char *copy_name = mirror_name(settings, name);
    bool is_done = copy_name && driver_delete(name, settings->rw_fapl_id) >= 0 &&
                   driver_delete(copy_name, settings->wo_fapl_id) >= 0;
    splitter_free_settings(settings);
    return is_done ? 0 : -1;
}

const H5FD_class_t splitter_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_SPLITTER,
    .name = "splitter",
    .maxaddr = DRIVER_MAX_ADDRESS,
    .fc_degree = H5F_CLOSE_WEAK,
    .sb_size = splitter_info_nbytes,
    .sb_encode = splitter_info_encode,
    .sb_decode = splitter_info_decode,
    .fapl_size = sizeof(H5FD_splitter_vfd_config_t),
    .fapl_get = splitter_get_settings,
    .fapl_copy = splitter_copy_settings,
    .fapl_free = splitter_free_settings,
    .open = splitter_open,
    .close = splitter_close,
    .cmp = wrapper_compare,
    .query = splitter_query,
    .get_eoa = wrapper_get_eoa,
    .set_eoa = splitter_set_eoa,
    .get_eof = wrapper_get_eof,
    .get_handle = wrapper_get_handle,
    .read = wrapper_read,
    .write = splitter_write,
    .flush = splitter_flush,
    .truncate = splitter_truncate,
    .lock = splitter_lock,
    .unlock = splitter_unlock,
    .del = splitter_delete,
    .ctl = splitter_control,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};
