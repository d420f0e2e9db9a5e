#include "object/file.h"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/shortage.h"
#include "driver/mpio.h"
#include "driver/posix.h"
#include "format/superblock.h"
#include "object/group.h"
#include "object/mount.h"
#include "object/padding.h"
#include "plist/fcpl.h"
#include "transfer/transfer.h"

enum {
    ACCESS_SWMR = ACCESS_SWMR_WRITE | ACCESS_SWMR_READ,
    ACCESS_MAKES_NEW = ACCESS_CREATE | ACCESS_TRUNCATE | ACCESS_EXCLUSIVE
};

static struct shared_file *open_files;

struct shared_file *
file_list(void)
{
    return open_files;
}

static void
note_inherited_files(void)
{
    for (struct shared_file *shared = open_files; shared; shared = shared->next) {
        shared->is_inherited = true;
        shared->mark_at_fork = store_mark(shared->container.store);
    }
}

__attribute__((constructor)) static void
watch_forks(void)
{
    pthread_atfork(NULL, NULL, note_inherited_files);
}

static H5FD_t *
driver_of(const struct shared_file *shared)
{
    return store_driver(shared->container.store);
}

static struct shared_file *
shared_find(const H5FD_t *driver)
{
    struct shared_file *shared = open_files;
    while (shared && driver_compare(driver_of(shared), driver) != 0)
        shared = shared->next;
    return shared;
}

static char *
directory_of(const char *name)
{
    const char *slash = strrchr(name, '/');
    int length = slash ? (int)(slash - name) + 1 : 0;
    if (name[0] == '/')
        return string_duplicate_n(name, (size_t)length);
    AUTO_FREE char *current = getcwd(NULL, 0);
    return string_format("%s/%.*s", !current ? "." : strcmp(current, "/") != 0 ? current : "", length, name);
}

static void
handle_destroy(struct file *file)
{
    free(file->name);
    free(file->directory);
    free(file);
}

/* Takes over the directory. */
static struct file *
handle_create(const char *name, char *directory, unsigned flags)
{
    struct file *file = directory ? memory_zeroed(1, sizeof *file) : NULL;
    if (!file) {
        free(directory);
        return NULL;
    }
    *file = (struct file){.name = string_duplicate(name),
                          .directory = directory,
                          .flags = flags & ~(unsigned)ACCESS_MAKES_NEW,
                          .is_held = true};
    if (file->name)
        return file;
    handle_destroy(file);
    return NULL;
}

static struct file *
handle_attach(struct file *file, struct shared_file *shared)
{
    file->shared = shared;
    file->next = shared->handles;
    return shared->handles = file;
}

static H5F_close_degree_t
close_degree_for(const struct fapl *fapl, const H5FD_t *driver)
{
    return fapl->close_degree == H5F_CLOSE_DEFAULT ? driver->cls->fc_degree : fapl->close_degree;
}

static int
check_second_opening(const struct shared_file *shared, unsigned flags, hid_t fapl_id)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    struct locking locking = locking_from_list(fapl_id);
    if (flags & ACCESS_TRUNCATE)
        return FAIL(FILE, CANTOPENFILE, "unable to truncate a file which is already open");
    if (flags & ACCESS_EXCLUSIVE)
        return FAIL(FILE, CANTOPENFILE, "file exists");
    if (flags & ACCESS_WRITE && !(shared->flags & ACCESS_WRITE))
        return FAIL(FILE, CANTOPENFILE, "file is already open for read-only");
    if (flags & ACCESS_SWMR_WRITE && !(shared->flags & ACCESS_SWMR_WRITE))
        return FAIL(FILE, CANTOPENFILE, "SWMR write access flag not the same for file that is already open");
    if (flags & ACCESS_SWMR_READ && !(shared->flags & (ACCESS_SWMR | ACCESS_WRITE)))
        return FAIL(FILE, CANTOPENFILE, "SWMR read access flag not the same for file that is already open");
    if (locking.is_used != shared->fapl->use_locks)
        return FAIL(FILE, CANTINIT, "file locking flag values don't match");
    if (locking.is_used && locking.ignores_disabled != shared->fapl->ignore_disabled_locks)
        return FAIL(FILE, CANTINIT, "file locking 'ignore disabled locks' flag values don't match");
    if (close_degree_for(fapl, driver_of(shared)) != shared->close_degree)
        return FAIL(FILE, CANTINIT, "file close degree doesn't match");
    if (fapl->evict_on_close != shared->fapl->evict_on_close)
        return FAIL(FILE, BADVALUE, "file evict-on-close value doesn't match");
    return 0;
}

/* Leaves out what is costly to copy and is not needed again: the image, and the MPI objects, which the driver has. */
static int
keep_settings(struct shared_file *shared, hid_t fapl_id)
{
    struct fapl settings = *fapl_from_id(fapl_id);
    struct locking locking = locking_from_list(fapl_id);
    settings.image = (struct file_image){0};
#ifdef H5_HAVE_PARALLEL
    settings.mpi_comm = MPI_COMM_NULL;
    settings.mpi_info = MPI_INFO_NULL;
#endif
    settings.use_locks = locking.is_used;
    settings.ignore_disabled_locks = locking.ignores_disabled;
    settings.clear_status_flags = settings.skip_eof_check = settings.drop_free_space = false;
    AUTO_FREE struct fapl *copy = memory_allocate(1, sizeof *copy);
    TRY(copy ? plist_settings_copy(PLIST_FILE_ACCESS, &settings, copy) : -1);
    shared->fapl = TAKE(copy);
    return 0;
}

static int
shared_destroy(struct shared_file *shared)
{
    int status = container_close(&shared->container);
    if (shared->fapl)
        plist_settings_release(PLIST_FILE_ACCESS, shared->fapl);
    free(shared->fapl);
    free(shared);
    return status;
}

static int
shared_start_swmr(struct shared_file *shared)
{
    TRY(container_start_swmr(&shared->container, shared->fapl->use_locks));
    shared->flags |= ACCESS_SWMR_WRITE;
    return shared->fapl->use_locks ? driver_unlock(driver_of(shared)) : 0;
}

static int
shared_read_or_make(struct shared_file *shared, unsigned flags, hid_t fcpl_id, hid_t fapl_id)
{
    struct container *container = &shared->container;
    const struct fapl *fapl = fapl_from_id(fapl_id);
    if (flags & ACCESS_CREATE) {
        TRY(container_create(container, fcpl_from_id(fcpl_id), fapl, flags));
        TRY(group_create_root(container, fcpl_id, &container->root));
    } else {
        TRY(container_open(container, fapl, flags));
    }
    TRY(keep_settings(shared, fapl_id));
    return file_objects_init(shared);
}

static int
write_back_unasked(void *shared)
{
    struct file *file = ((struct shared_file *)shared)->handles;
    return comm_size(store_comm(file_container(file)->store)) > 1 ? padding_agree(file) : file_objects_flush(file);
}

static int
shared_start(struct shared_file *shared, unsigned flags, hid_t fcpl_id, hid_t fapl_id)
{
    int status = shared_read_or_make(shared, flags, fcpl_id, fapl_id);
    TRY(container_finish_opening(&shared->container, flags, status));
    if (flags & ACCESS_SWMR_WRITE)
        TRY(shared_start_swmr(shared));
    if (flags & ACCESS_SWMR_READ && shared->fapl->use_locks)
        TRY(driver_unlock(driver_of(shared)));
    store_set_write_back(shared->container.store, write_back_unasked, shared);
    return comm_agree(store_comm(shared->container.store), transfer_file_open(&shared->container));
}

static int
prepare_driver(H5FD_t *driver, unsigned flags, hid_t fapl_id)
{
    if (flags & ACCESS_SWMR && !(driver->feature_flags & H5FD_FEAT_SUPPORTS_SWMR_IO))
        return FAIL(FILE, BADVALUE, "must use a SWMR-compatible VFD when SWMR is specified");
    return locking_from_list(fapl_id).is_used && !driver_comm(driver) ? driver_lock(driver, flags & ACCESS_WRITE) : 0;
}

/* Takes over the driver's file. */
static struct shared_file *
shared_open(H5FD_t *driver, const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    AUTO_FREE struct shared_file *unused =
        prepare_driver(driver, flags, fapl_id) < 0 ? NULL : memory_zeroed(1, sizeof *unused);
    if (comm_agree(driver_comm(driver), unused ? 0 : -1) < 0 || !unused) {
        driver_close(driver);
        return NULL;
    }
    if (!(unused->container.store = store_open(driver, name, flags, fapl)))
        return NULL;
    struct shared_file *shared = TAKE(unused);
    /* As in stock, an empty file that is opened for writing becomes a new one: programs pass temporary files. */
    if (flags & ACCESS_WRITE && !(flags & ACCESS_CREATE) && store_file_size(shared->container.store) == 0)
        flags |= ACCESS_CREATE;
    shared->flags = flags & (ACCESS_WRITE | ACCESS_SWMR);
    shared->number = driver->fileno;
    shared->close_degree = close_degree_for(fapl, driver);
    if (shared_start(shared, flags, fcpl_id, fapl_id) < 0) {
        file_objects_release(shared);
        transfer_file_close(&shared->container);
        shared_destroy(shared);
        return NULL;
    }
    shared->next = open_files;
    return open_files = shared;
}

/*
 * Opens the driver's file, unless the file is open already, which must be found out before it is truncated. sec2 and
 * mpio leave that to the store, so that a file that another process has locked is not truncated either.
 * The trial opening of a driver that stands on MPI-IO is collective, so it cannot depend on what one rank has open.
 */
static int
find_or_open(const char *name, unsigned flags, hid_t fapl_id, H5FD_t **driver, struct shared_file **shared)
{
    const H5FD_class_t *class;
    TRY_POINTER(class = driver_class(fapl_from_id(fapl_id)->driver.id));
    if (driver_class_extras(class)) {
        flags &= ~(unsigned)ACCESS_TRUNCATE;
    } else if (flags & ACCESS_MAKES_NEW && class->cmp && (open_files || comm_mpi_is_running())) {
        size_t depth = error_depth();
        H5FD_t *trial = driver_open(name, flags & ~(unsigned)ACCESS_MAKES_NEW, fapl_id, HADDR_UNDEF);
        if (trial) {
            *shared = shared_find(trial);
            driver_close(trial);
        } else if (shortage_since(depth)) {
            return -1;
        }
        error_rewind(depth);
        if (*shared)
            return 0;
    }
    TRY_POINTER(*driver = driver_open(name, flags, fapl_id, HADDR_UNDEF));
    *shared = shared_find(*driver);
    return *shared ? driver_close(*driver) : 0;
}

static const char *
last_part(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static bool
is_same_place(const struct file *a, const struct file *b)
{
    struct stat a_status, b_status;
    return strcmp(last_part(a->name), last_part(b->name)) == 0 &&
           (strcmp(a->directory, b->directory) == 0 ||
            (stat(a->directory, &a_status) == 0 && stat(b->directory, &b_status) == 0 &&
             a_status.st_dev == b_status.st_dev && a_status.st_ino == b_status.st_ino));
}

static struct file *
note_twins(struct file *file)
{
    struct shared_file *own = file->shared;
    for (struct shared_file *other = open_files; other; other = other->next)
        if (other != own && own->flags & other->flags & ACCESS_WRITE &&
            (store_comm(own->container.store) || store_comm(other->container.store)) &&
            is_same_place(file, other->handles))
            own->has_twin = other->has_twin = true;
    return file;
}

static struct file *
file_open_or_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id)
{
    if (!name)
        return FAIL_NULL(ARGS, BADVALUE, "invalid file name");
    TRY_OR_NULL(plist_resolve(&fapl_id, PLIST_FILE_ACCESS));
    struct file *file = handle_create(name, directory_of(name), flags);
    H5FD_t *driver = NULL;
    struct shared_file *shared = NULL;
    if (file && find_or_open(name, flags, fapl_id, &driver, &shared) == 0 &&
        (shared ? check_second_opening(shared, flags, fapl_id) == 0
                : (shared = shared_open(driver, name, flags, fcpl_id, fapl_id)) != NULL))
        return note_twins(handle_attach(file, shared));
    const H5FD_class_t *class = file ? NULL : driver_class(fapl_from_id(fapl_id)->driver.id);
    const struct driver_extras *extras = class ? driver_class_extras(class) : NULL;
    if (file)
        handle_destroy(file);
    else if (extras && extras->abstain)
        extras->abstain(fapl_id);
    return NULL;
}

struct file *
file_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id)
{
    TRY_OR_NULL(plist_resolve(&fcpl_id, PLIST_FILE_CREATE));
    TRY_OR_NULL(plist_resolve(&fapl_id, PLIST_FILE_ACCESS));
    TRY_OR_NULL(container_check_settings(fcpl_from_id(fcpl_id), fapl_from_id(fapl_id), flags));
    flags |= ACCESS_WRITE | ACCESS_CREATE | (flags & ACCESS_TRUNCATE ? 0 : ACCESS_EXCLUSIVE);
    return file_open_or_create(name, flags, fcpl_id, fapl_id);
}

struct file *
file_open(const char *name, unsigned flags, hid_t fapl_id)
{
    return file_open_or_create(name, flags & (ACCESS_WRITE | ACCESS_SWMR), H5P_DEFAULT, fapl_id);
}

struct file *
file_reopen(struct file *file)
{
    struct file *twin = handle_create(file->name, string_duplicate(file->directory), file->flags);
    return twin ? handle_attach(twin, file->shared) : NULL;
}

static int
write_back(struct file *file)
{
    if (!(file->shared->flags & ACCESS_WRITE) || store_is_abandoned(file_container(file)->store))
        return 0;
    int status = transfer_file_flush(file_container(file));
    status |= padding_agree(file);
    return file_objects_flush(file) < 0 ? -1 : status;
}

int
file_flush(struct file *file)
{
    return container_flush(file_container(file), write_back(file));
}

/*
 * The last commit cuts the file at its end address, which a twin or the parent of a forked child may have passed.
 * No other call sums one value, so a rank that closes while its peers are elsewhere is found out here.
 */
static bool
may_have_grown(const struct shared_file *shared)
{
    const struct store *store = shared->container.store;
    uint64_t answer = shared->has_twin || (shared->is_inherited && shared->mark_at_fork == store_mark(store));
    return shared->flags & ACCESS_WRITE && (comm_reduce(store_comm(store), COMM_SUM, &answer, 1) < 0 || answer);
}

static int
shared_close(struct file *last)
{
    struct shared_file *shared = last->shared, **link = &open_files;
    /* Deleting unlinked objects opens them through the handle, which must not set off another close. */
    last->references++;
    int status =
        may_have_grown(shared) ? file_flush(last) : container_commit_last(&shared->container, write_back(last));
    while (*link != shared)
        link = &(*link)->next;
    *link = shared->next;
    file_objects_release(shared);
    transfer_file_close(&shared->container);
    return shared_destroy(shared) < 0 ? -1 : status;
}

int
file_try_close(struct file *file)
{
    if (file->is_held || file->references)
        return 0;
    if (file->parent || file->mounts)
        return mount_try_close(file);
    int status = 0;
    if (file->shared->handles == file && !file->next) {
        status = shared_close(file);
    } else {
        struct file **link = &file->shared->handles;
        while (*link != file)
            link = &(*link)->next;
        *link = file->next;
    }
    handle_destroy(file);
    return status;
}

int
file_close(struct file *file)
{
    file->is_held = false;
    return file_try_close(file);
}

int
file_start_swmr_write(struct file *file)
{
    struct shared_file *shared = file->shared;
    TRY(store_check_writable(shared->container.store));
    if (shared->container.superblock_version < 3)
        return FAIL(FILE, BADVALUE, "file superblock version - should be at least 3");
    if (shared->container.encoding.oldest < H5F_LIBVER_V110)
        return FAIL(FILE, BADVALUE, "file format version does not support SWMR - needs to be 1.10 or greater");
    if (shared->flags & ACCESS_SWMR_WRITE)
        return FAIL(FILE, BADVALUE, "file already in SWMR writing mode");
    if (!(driver_of(shared)->feature_flags & H5FD_FEAT_SUPPORTS_SWMR_IO))
        return FAIL(FILE, BADVALUE, "must use a SWMR-compatible VFD when SWMR is specified");
    TRY(write_back(file));
    TRY(shared_start_swmr(shared));
    for (struct file *handle = shared->handles; handle; handle = handle->next)
        handle->flags |= ACCESS_SWMR_WRITE;
    return 0;
}

int
file_is_accessible(const char *name, hid_t fapl_id)
{
    H5FD_t *driver = NULL;
    struct shared_file *shared = NULL;
    TRY(plist_resolve(&fapl_id, PLIST_FILE_ACCESS));
    TRY(find_or_open(name, 0, fapl_id, &driver, &shared));
    if (shared)
        return 1;
    struct store *store;
    TRY_POINTER(store = store_open(driver, name, 0, fapl_from_id(fapl_id)));
    haddr_t offset;
    int found = superblock_locate(store, &offset);
    return store_close(store) < 0 ? -1 : found;
}

int
file_delete(const char *name, hid_t fapl_id)
{
    int is_accessible;
    TRY(is_accessible = file_is_accessible(name, fapl_id));
    return is_accessible ? driver_delete(name, fapl_id) : FAIL(FILE, NOTHDF5, "not an HDF5 file");
}

/* A whole number of pages, at least one; none unless the file has pages. */
static size_t
page_buffer_nbytes(const struct shared_file *shared)
{
    const struct file_space *space = &shared->container.superblock->space;
    size_t nbytes = shared->fapl->page_buffer_nbytes;
    if (!nbytes || space->strategy != H5F_FSPACE_STRATEGY_PAGE)
        return 0;
    return MAX(nbytes / space->page_nbytes, 1) * space->page_nbytes;
}

bool
file_has_page_buffer(const struct file *file)
{
    return page_buffer_nbytes(file->shared) > 0;
}

hid_t
file_access_list(struct file *file, enum id_holder holder)
{
    const struct shared_file *shared = file->shared;
    H5FD_t *driver = driver_of(shared);
    struct fapl settings = *shared->fapl;
    settings.close_degree = shared->close_degree;
    settings.oldest_format = shared->container.encoding.oldest;
    settings.newest_format = shared->container.encoding.newest;
    settings.page_buffer_nbytes = page_buffer_nbytes(shared);
    settings.read_attempts = store_read_attempts(shared->fapl, shared->flags);
#ifdef H5_HAVE_PARALLEL
    if (driver_extras(driver) == &mpio_extras) {
        settings.mpi_comm = store_comm(shared->container.store)->mpi;
        TRY(mpio_get_hints(driver, &settings.mpi_info));
    }
#endif
    void *info = driver->cls->fapl_get ? driver->cls->fapl_get(driver) : NULL;
    if (info)
        settings.driver.info = info;
    hid_t id = plist_from_settings(PLIST_FILE_ACCESS, &settings, holder);
    driver_info_free(driver->driver_id, info);
#ifdef H5_HAVE_PARALLEL
    if (settings.mpi_info != MPI_INFO_NULL)
        MPI_Info_free(&settings.mpi_info);
#endif
    return id;
}

hid_t
file_creation_list(struct file *file, enum id_holder holder)
{
    struct container *container = file_container(file);
    struct fcpl settings = *fcpl_from_id(H5P_DEFAULT);
    hid_t id;
    TRY(container_settings(container, &settings));
    TRY(id = plist_from_settings(PLIST_FILE_CREATE, &settings, holder));
    if (group_describe(container, container->root, id) == 0)
        return id;
    id_release(id, holder);
    return -1;
}
