#include "driver/driver.h"

#include "base/call.h"
#include "base/id.h"
#include "driver/catalog.h"
#include "driver/foreign_mpi.h"
#include "driver/mpio.h"
#include "driver/sec2.h"
#include "plist/fapl.h"

static herr_t
class_close(void *object, void **request UNUSED)
{
    H5FD_class_t *class = object;
    herr_t status = class->terminate ? class->terminate() : 0;
    free(class);
    return status < 0 ? FAIL(VFL, CANTCLOSEOBJ, "the file driver did not terminate cleanly") : 0;
}

static bool
info_equal(hid_t driver_id, const void *a, const void *b)
{
    const H5FD_class_t *class = id_object(driver_id, H5I_VFL);
    return class && memcmp(a, b, class->fapl_size) == 0;
}

int
driver_module_init(void)
{
#ifdef H5_HAVE_PARALLEL
    const char *setting = getenv("HDF5_MPI_OPT_TYPES");
    H5FD_mpi_opt_types_g = !setting || strcmp(setting, "0") != 0;
#endif
    id_type_create(H5I_VFL, class_close);
    fapl_driver_hooks = (struct info_hooks){driver_info_copy, driver_info_free, info_equal};
    return driver_choose_default();
}

void
driver_module_shutdown(void)
{
    id_type_destroy(H5I_VFL);
}

static int
class_check(const H5FD_class_t *class)
{
    if (!class)
        return FAIL(ARGS, UNINITIALIZED, "null class pointer is disallowed");
    if (class->version != H5FD_CLASS_VERSION)
        return FAIL(ARGS, VERSION, "the file driver's class has version %u", class->version);
    if (!class->open || !class->close || !class->get_eoa || !class->set_eoa || !class->get_eof || !class->read ||
        !class->write)
        return FAIL(ARGS, UNINITIALIZED, "a file driver needs open, close, get_eoa, set_eoa, get_eof, read and write");
    for (int type = 0; type < H5FD_MEM_NTYPES; type++)
        if (class->fl_map[type] < H5FD_MEM_NOLIST || class->fl_map[type] >= H5FD_MEM_NTYPES)
            return FAIL(ARGS, BADRANGE, "invalid free-list mapping");
    return 0;
}

hid_t
driver_register(const H5FD_class_t *class, bool is_applications)
{
    TRY(class_check(class));
    H5FD_class_t *copy;
    TRY_POINTER(copy = memory_duplicate(class, sizeof *class));
    hid_t id = id_register(H5I_VFL, copy, is_applications ? ID_APPLICATION : ID_LIBRARY);
    if (id < 0)
        free(copy);
    return id;
}

/* The oldest registered class that matches. */
static hid_t
class_find(bool (*matches)(const H5FD_class_t *class, const void *key), const void *key)
{
    hid_t found = H5I_INVALID_HID;
    VECTOR_EACH (entry, &id_tables[H5I_VFL].entries)
        if (entry->id && (found < 0 || entry->id < found) && matches(entry->object, key))
            found = entry->id;
    return found;
}

static bool
is_same_class(const H5FD_class_t *class, const void *key)
{
    const H5FD_class_t *wanted = key;
    return class->open == wanted->open && class->name == wanted->name && class->value == wanted->value;
}

static bool
has_name(const H5FD_class_t *class, const void *name)
{
    return class->name && strcmp(class->name, name) == 0;
}

static bool
has_value(const H5FD_class_t *class, const void *value)
{
    return class->value == *(const H5FD_class_value_t *)value;
}

hid_t
driver_builtin(const H5FD_class_t *class)
{
    hid_t id = class_find(is_same_class, class);
    return id >= 0 ? id : driver_register(class, false);
}

hid_t
driver_find_name(const char *name)
{
    return class_find(has_name, name);
}

hid_t
driver_find_value(H5FD_class_value_t value)
{
    return class_find(has_value, &value);
}

const H5FD_class_t *
driver_class(hid_t driver_id)
{
    const H5FD_class_t *class = id_object(driver_id, H5I_VFL);
    return class ? class : FAIL_NULL(ARGS, BADTYPE, "not a file driver ID");
}

int
driver_info_copy(hid_t driver_id, const void *info, void **out)
{
    const H5FD_class_t *class;
    TRY_POINTER(class = driver_class(driver_id));
    *out = NULL;
    if (!info)
        return 0;
    if (!class->fapl_copy && !class->fapl_size)
        return FAIL(VFL, UNSUPPORTED, "the file driver has no way to copy its settings");
    *out = class->fapl_copy ? class->fapl_copy(info) : memory_duplicate(info, class->fapl_size);
    return *out ? 0 : FAIL(VFL, CANTCOPY, "cannot copy the file driver's settings");
}

int
driver_info_free(hid_t driver_id, void *info)
{
    const H5FD_class_t *class;
    if (!info)
        return 0;
    TRY_POINTER(class = driver_class(driver_id));
    if (class->fapl_free)
        return class->fapl_free(info) < 0 ? FAIL(VFL, CANTFREE, "cannot free the file driver's settings") : 0;
    free(info);
    return 0;
}

/* Our own drivers describe their failures, and the innermost description is the one that clients show. */
static int
checked(herr_t status, size_t depth, hid_t minor, const char *request)
{
    if (LIKELY(status >= 0))
        return 0;
    if (error_depth() <= depth)
        error_push(__FILE__, __func__, __LINE__, H5E_VFL_g, minor, 0, "driver %s request failed", request);
    return -1;
}

#define DISPATCH(minor, request, call)                     \
    __extension__({                                        \
        size_t depth_ = error_depth();                     \
        checked(call, depth_, H5E_##minor##_g, (request)); \
    })

H5FD_t *
driver_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address)
{
    static unsigned long last_number;
    TRY_OR_NULL(plist_resolve(&fapl_id, PLIST_FILE_ACCESS));
    const struct fapl *fapl = fapl_from_id(fapl_id);
    hid_t driver_id = fapl->driver.id;
    const H5FD_class_t *class = driver_class(driver_id);
    if (!class)
        return NULL;
    unsigned long features = 0;
    if (fapl->image.bytes &&
        (!class->query || class->query(NULL, &features) < 0 || !(features & H5FD_FEAT_ALLOW_FILE_IMAGE)))
        return FAIL_NULL(VFL, BADVALUE, "a file image is set, but the driver does not support images");
    if (max_address == HADDR_UNDEF)
        max_address = class->maxaddr;
    H5FD_t *file;
    TRY_OR_NULL(DISPATCH(CANTOPENFILE, "open", (file = class->open(name, flags, fapl_id, max_address)) ? 0 : -1));
    id_retain(driver_id, ID_LIBRARY);
    *file = (H5FD_t){.driver_id = driver_id,
                     .cls = class,
                     .fileno = ++last_number,
                     .access_flags = flags,
                     .maxaddr = max_address,
                     .threshold = fapl->alignment_threshold,
                     .alignment = fapl->alignment};
    if ((class->query && DISPATCH(CANTINIT, "query", class->query(file, &file->feature_flags)) < 0) ||
        (driver_extras(file) == &foreign_mpi_extras && foreign_mpi_attach(file) < 0)) {
        driver_close(file);
        return NULL;
    }
    return file;
}

int
driver_close(H5FD_t *file)
{
    hid_t driver_id = file->driver_id;
    const unsigned long number = file->fileno;
    int status = DISPATCH(CANTCLOSEFILE, "close", file->cls->close(file));
    foreign_mpi_detach(number);
    return id_release(driver_id, ID_LIBRARY) < 0 ? -1 : status;
}

int
driver_delete(const char *name, hid_t fapl_id)
{
    const H5FD_class_t *class;
    TRY(plist_resolve(&fapl_id, PLIST_FILE_ACCESS));
    TRY_POINTER(class = driver_class(fapl_from_id(fapl_id)->driver.id));
    if (!class->del)
        return FAIL(VFL, UNSUPPORTED, "the file driver cannot delete files");
    return DISPATCH(CANTDELETEFILE, "delete", class->del(name, fapl_id));
}

int
driver_compare(const H5FD_t *a, const H5FD_t *b)
{
    uintptr_t class_a = a ? (uintptr_t)a->cls : 0, class_b = b ? (uintptr_t)b->cls : 0;
    if (class_a != class_b || !a || !class_a)
        return COMPARE(class_a, class_b);
    return a->cls->cmp ? a->cls->cmp(a, b) : COMPARE((uintptr_t)a, (uintptr_t)b);
}

haddr_t
driver_get_eoa(const H5FD_t *file, H5FD_mem_t type)
{
    haddr_t addr = file->cls->get_eoa(file, type);
    if (addr == HADDR_UNDEF)
        (void)FAIL(VFL, CANTGET, "driver get_eoa request failed");
    return addr;
}

haddr_t
driver_get_eof(const H5FD_t *file, H5FD_mem_t type)
{
    haddr_t addr = file->cls->get_eof(file, type);
    if (addr == HADDR_UNDEF)
        (void)FAIL(VFL, CANTGET, "driver get_eof request failed");
    return addr;
}

int
driver_set_eoa(H5FD_t *file, H5FD_mem_t type, haddr_t addr)
{
    return DISPATCH(CANTSET, "set_eoa", file->cls->set_eoa(file, type, addr));
}

int
driver_get_handle(H5FD_t *file, hid_t fapl_id, void **out)
{
    if (!file->cls->get_handle)
        return FAIL(VFL, UNSUPPORTED, "the file driver has no handle to give");
    return DISPATCH(CANTGET, "get_handle", file->cls->get_handle(file, fapl_id, out));
}

static hid_t
current_dxpl(void)
{
    hid_t id = this_thread.call ? this_thread.call->dxpl_id : H5P_DEFAULT;
    return id == H5P_DEFAULT ? H5P_LST_DATASET_XFER_ID_g : id;
}

int
driver_read(H5FD_t *file, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out)
{
    return DISPATCH(READERROR, "read", file->cls->read(file, type, current_dxpl(), addr, nbytes, out));
}

int
driver_write(H5FD_t *file, H5FD_mem_t type, haddr_t addr, size_t nbytes, const void *bytes)
{
    return DISPATCH(WRITEERROR, "write", file->cls->write(file, type, current_dxpl(), addr, nbytes, bytes));
}

int
driver_flush(H5FD_t *file, bool closing)
{
    return file->cls->flush ? DISPATCH(CANTFLUSH, "flush", file->cls->flush(file, current_dxpl(), closing)) : 0;
}

int
driver_truncate(H5FD_t *file, bool closing)
{
    return file->cls->truncate ? DISPATCH(CANTUPDATE, "truncate", file->cls->truncate(file, current_dxpl(), closing))
                               : 0;
}

int
driver_lock(H5FD_t *file, bool exclusive)
{
    return file->cls->lock ? DISPATCH(CANTLOCKFILE, "lock", file->cls->lock(file, exclusive)) : 0;
}

int
driver_unlock(H5FD_t *file)
{
    return file->cls->unlock ? DISPATCH(CANTUNLOCKFILE, "unlock", file->cls->unlock(file)) : 0;
}

int
driver_control(H5FD_t *file, uint64_t operation, uint64_t flags, const void *input, void **output)
{
    if (file->cls->ctl)
        return DISPATCH(FCNTL, "ctl", file->cls->ctl(file, operation, flags, input, output));
    return flags & H5FD_CTL_FAIL_IF_UNKNOWN_FLAG ? FAIL(VFL, FCNTL, "the file driver takes no ctl requests") : 0;
}

const struct driver_extras *
driver_class_extras(const H5FD_class_t *class)
{
#ifdef H5_HAVE_PARALLEL
    if (is_same_class(class, &mpio_class))
        return &mpio_extras;
#endif
    return is_same_class(class, &sec2_class) ? &sec2_extras : NULL;
}

const struct driver_extras *
driver_extras(const H5FD_t *file)
{
    const struct driver_extras *own = driver_class_extras(file->cls);
    return own || !(file->feature_flags & H5FD_FEAT_HAS_MPI) ? own : &foreign_mpi_extras;
}

struct comm *
driver_comm(H5FD_t *file)
{
    const struct driver_extras *extras = driver_extras(file);
    return extras && extras->comm ? extras->comm(file) : NULL;
}
