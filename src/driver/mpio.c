#include "driver/mpio.h"

#ifdef H5_HAVE_PARALLEL

#include <errno.h>

#include "base/node.h"
#include "driver/mpio_file.h"
#include "plist/dxpl.h"
#include "plist/fapl.h"

hbool_t H5FD_mpi_opt_types_g = true;

static struct mpio *
mpio_of(const H5FD_t *file)
{
    return (struct mpio *)file;
}

static int
errno_of(int result)
{
    int class = MPI_ERR_OTHER;
    MPI_Error_class(result, &class);
    const int known[][2] = {{MPI_ERR_NO_SUCH_FILE, ENOENT},
                            {MPI_ERR_FILE_EXISTS, EEXIST},
                            {MPI_ERR_ACCESS, EACCES},
                            {MPI_ERR_NO_SPACE, ENOSPC},
                            {MPI_ERR_QUOTA, EDQUOT},
                            {MPI_ERR_READ_ONLY, EROFS},
                            {MPI_ERR_IO, EIO}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i][0] == class)
            return known[i][1];
    return 0;
}

int
mpio_check(int result, const char *name, const char *what)
{
    if (LIKELY(result == MPI_SUCCESS))
        return 0;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    MPI_Error_string(result, text, &length);
    return FAIL_ERRNO(INTERNAL, MPI, errno_of(result), "%s failed: name = '%s', %s", what, name, text);
}

static struct comm *
comm_from_list(const struct fapl *fapl)
{
    if (!comm_mpi_is_running())
        return FAIL_NULL(VFL, UNINITIALIZED, "the MPI-IO driver works only between MPI_Init and MPI_Finalize");
    return comm_create(fapl->mpi_comm == MPI_COMM_NULL ? MPI_COMM_WORLD : fapl->mpi_comm);
}

static void
mpio_destroy(struct mpio *file)
{
    if (file->hints != MPI_INFO_NULL)
        MPI_Info_free(&file->hints);
    reservation_close(&file->reservation);
    comm_destroy(file->comm);
    free(file->name);
    free(file);
}

int
mpio_get_size(H5FD_t *public, haddr_t *out)
{
    struct mpio *file = mpio_of(public);
    MPI_Offset size;
    TRY(mpio_check(MPI_File_get_size(file->handle, &size), file->name, "MPI_File_get_size"));
    *out = file->least_size = (haddr_t)size;
    return 0;
}

static int
mpio_set_size(H5FD_t *public, haddr_t size)
{
    struct mpio *file = mpio_of(public);
    file->least_size = file->common_size = 0;
    return mpio_check(MPI_File_set_size(file->handle, (MPI_Offset)size), file->name, "MPI_File_set_size");
}

static herr_t
mpio_close(H5FD_t *public)
{
    struct mpio *file = mpio_of(public);
    int status = mpio_check(MPI_File_close(&file->handle), file->name, "MPI_File_close");
    mpio_destroy(file);
    return status;
}

static H5FD_t *
mpio_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    struct comm *comm = fapl ? comm_from_list(fapl) : NULL;
    if (!comm)
        return NULL;
    AUTO_FREE char *copy = string_duplicate(name);
    struct mpio *file = copy ? memory_zeroed(1, sizeof *file) : NULL;
    if (comm_agree(comm, file ? 0 : -1) < 0 || !file) {
        comm_destroy(comm);
        free(file);
        return NULL;
    }
    file->comm = comm;
    file->name = TAKE(copy);
    int mode = (flags & ACCESS_WRITE ? MPI_MODE_RDWR : MPI_MODE_RDONLY) |
               (flags & ACCESS_CREATE ? MPI_MODE_CREATE : 0) | (flags & ACCESS_EXCLUSIVE ? MPI_MODE_EXCL : 0);
    file->hints = MPI_INFO_NULL;
    file->reservation = reservation_on(-1);
    if ((fapl->mpi_info != MPI_INFO_NULL &&
         mpio_check(MPI_Info_dup(fapl->mpi_info, &file->hints), name, "MPI_Info_dup") < 0) ||
        mpio_check(MPI_File_open(file->comm->mpi, name, mode, file->hints, &file->handle), name, "MPI_File_open") < 0) {
        mpio_destroy(file);
        return NULL;
    }
    MPI_File_set_errhandler(file->handle, MPI_ERRORS_RETURN);
    if (flags & ACCESS_WRITE && node_of(file->comm)->is_whole)
        file->reservation = reservation_open(name);
    if (flags & ACCESS_TRUNCATE && comm_agree(file->comm, mpio_set_size(&file->public, 0)) < 0) {
        mpio_close(&file->public);
        return NULL;
    }
    return &file->public;
}

static void
mpio_abstain(hid_t fapl_id)
{
    struct comm *comm = comm_from_list(fapl_from_id(fapl_id));
    if (comm)
        comm_agree(comm, -1);
    comm_destroy(comm);
}

static int
mpio_read_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective)
{
    return mpio_move(mpio_of(file), false, base, extents, count, collective);
}

static int
mpio_write_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective)
{
    reservation_add_extents(&mpio_of(file)->reservation, base, extents, count);
    return mpio_move(mpio_of(file), true, base, extents, count, collective);
}

static bool
asks_for_collective(H5FD_mem_t type, hid_t dxpl_id)
{
    const struct dxpl *dxpl = type == H5FD_MEM_DRAW ? dxpl_from_id(dxpl_id) : NULL;
    return dxpl && dxpl->transfer_mode == H5FD_MPIO_COLLECTIVE && dxpl->collective_mode == H5FD_MPIO_COLLECTIVE_IO;
}

static herr_t
mpio_read(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes, void *out)
{
    return mpio_read_extents(file, 0, &(struct extent){addr, nbytes, out}, 1, asks_for_collective(type, dxpl_id));
}

static herr_t
mpio_write(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes, const void *bytes)
{
    return mpio_write_extents(file, 0, &(struct extent){addr, nbytes, (void *)bytes}, 1,
                              asks_for_collective(type, dxpl_id));
}

static herr_t
mpio_query(const H5FD_t *file UNUSED, unsigned long *features)
{
    if (features)
        *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA | H5FD_FEAT_HAS_MPI |
                    H5FD_FEAT_DEFAULT_VFD_COMPATIBLE;
    return 0;
}

static haddr_t
mpio_get_eoa(const H5FD_t *file, H5FD_mem_t type UNUSED)
{
    return mpio_of(file)->eoa;
}

static herr_t
mpio_set_eoa(H5FD_t *file, H5FD_mem_t type UNUSED, haddr_t addr)
{
    mpio_of(file)->eoa = addr;
    return 0;
}

static haddr_t
mpio_get_eof(const H5FD_t *file, H5FD_mem_t type UNUSED)
{
    haddr_t size;
    return mpio_get_size((H5FD_t *)file, &size) < 0 ? HADDR_UNDEF : size;
}

static herr_t
mpio_get_handle(H5FD_t *file, hid_t fapl_id UNUSED, void **out)
{
    *out = &mpio_of(file)->handle;
    return 0;
}

static int
mpio_sync(H5FD_t *file)
{
    return mpio_check(MPI_File_sync(mpio_of(file)->handle), mpio_of(file)->name, "MPI_File_sync");
}

static herr_t
mpio_flush(H5FD_t *file, hid_t dxpl_id UNUSED, hbool_t closing)
{
    return closing ? 0 : mpio_sync(file);
}

static herr_t
mpio_truncate(H5FD_t *public, hid_t dxpl_id UNUSED, hbool_t closing UNUSED)
{
    struct mpio *file = mpio_of(public);
    TRY(comm_barrier(file->comm));
    return comm_agree(file->comm, mpio_set_size(public, file->eoa));
}

static herr_t
mpio_delete(const char *name, hid_t fapl_id)
{
    const struct fapl *fapl;
    struct comm *comm;
    TRY_POINTER(fapl = fapl_from_id(fapl_id));
    TRY_POINTER(comm = comm_from_list(fapl));
    int status = comm_barrier(comm);
    if (status == 0 && comm->rank == 0)
        status = mpio_check(MPI_File_delete(name, fapl->mpi_info), name, "MPI_File_delete");
    status = comm_agree(comm, status);
    comm_destroy(comm);
    return status;
}

static herr_t
mpio_control(H5FD_t *public, uint64_t operation, uint64_t flags, const void *input UNUSED, void **output)
{
    const struct mpio *file = mpio_of(public);
    void *out = output ? *output : NULL;
    if (out && operation == H5FD_CTL_GET_MPI_COMMUNICATOR_OPCODE)
        *(MPI_Comm *)out = file->comm->mpi;
    else if (out && operation == H5FD_CTL_GET_MPI_INFO_OPCODE)
        *(MPI_Info *)out = file->hints;
    else if (out && operation == H5FD_CTL_GET_MPI_RANK_OPCODE)
        *(int *)out = file->comm->rank;
    else if (out && operation == H5FD_CTL_GET_MPI_SIZE_OPCODE)
        *(int *)out = file->comm->size;
    else if (out && operation == H5FD_CTL_GET_MPI_FILE_SYNC_OPCODE)
        *(hbool_t *)out = false;
    else if (flags & H5FD_CTL_FAIL_IF_UNKNOWN_FLAG)
        return FAIL(VFL, FCNTL, "the MPI-IO driver does not know ctl request %" PRIu64, operation);
    return 0;
}

const H5FD_class_t mpio_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_MPIO,
    .name = "mpio",
    .maxaddr = DRIVER_MAX_ADDRESS,
    .fc_degree = H5F_CLOSE_SEMI,
    .open = mpio_open,
    .close = mpio_close,
    .query = mpio_query,
    .get_eoa = mpio_get_eoa,
    .set_eoa = mpio_set_eoa,
    .get_eof = mpio_get_eof,
    .get_handle = mpio_get_handle,
    .read = mpio_read,
    .write = mpio_write,
    .flush = mpio_flush,
    .truncate = mpio_truncate,
    .del = mpio_delete,
    .ctl = mpio_control,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};

static struct comm *
mpio_comm(H5FD_t *file)
{
    return mpio_of(file)->comm;
}

const struct driver_extras mpio_extras = {
    .read = mpio_read_extents,
    .write = mpio_write_extents,
    .get_size = mpio_get_size,
    .set_size = mpio_set_size,
    .sync = mpio_sync,
    .comm = mpio_comm,
    .abstain = mpio_abstain,
};

int
mpio_set_atomicity(H5FD_t *public, bool is_atomic)
{
    struct mpio *file = mpio_of(public);
    TRY(mpio_check(MPI_File_set_atomicity(file->handle, is_atomic), file->name, "MPI_File_set_atomicity"));
    file->is_atomic = is_atomic;
    return 0;
}

bool
mpio_is_atomic(const H5FD_t *file)
{
    return mpio_of(file)->is_atomic;
}

int
mpio_get_hints(H5FD_t *public, MPI_Info *out)
{
    struct mpio *file = mpio_of(public);
    TRY(mpio_check(MPI_File_get_info(file->handle, out), file->name, "MPI_File_get_info"));
    int nkeys = 0;
    if (file->hints != MPI_INFO_NULL)
        MPI_Info_get_nkeys(file->hints, &nkeys);
    for (int i = 0; i < nkeys; i++) {
        char key[MPI_MAX_INFO_KEY + 1], value[MPI_MAX_INFO_VAL + 1];
        int is_there = 0;
        MPI_Info_get_nthkey(file->hints, i, key);
        MPI_Info_get(*out, key, MPI_MAX_INFO_VAL, value, &is_there);
        if (!is_there && MPI_Info_get(file->hints, key, MPI_MAX_INFO_VAL, value, &is_there) == MPI_SUCCESS)
            MPI_Info_set(*out, key, value);
    }
    return 0;
}

#endif
