#include "driver/mpio.h"

#ifdef H5_HAVE_PARALLEL

#include <errno.h>

#include "base/node.h"
#include "driver/reservation.h"
#include "plist/dxpl.h"
#include "plist/fapl.h"

enum {
    MAX_REQUEST_NBYTES = 1 << 30,
    MAX_ROUND_EXTENTS = 1 << 20,
    /* Smaller neighbours are copied together, since MPI-IO locks and reads the file to write from scattered memory. */
    MAX_STAGED_NBYTES = 256 << 10,
    STAGE_NBYTES = 1 << 20
};

hbool_t H5FD_mpi_opt_types_g = true;

struct mpio {
    H5FD_t public;
    MPI_File handle;
    MPI_Info hints;
    struct comm *comm;
    char *name;
    struct reservation reservation;
    haddr_t eoa;
    haddr_t least_size, common_size; /* what the file has reached, as far as this rank knows and as all do */
    bool is_atomic;
};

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

static int
check(int result, const char *name, const char *what)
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
    int initialized = 0, finalized = 0;
    MPI_Initialized(&initialized);
    MPI_Finalized(&finalized);
    if (!initialized || finalized)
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

static int
mpio_get_size(H5FD_t *public, haddr_t *out)
{
    struct mpio *file = mpio_of(public);
    MPI_Offset size;
    TRY(check(MPI_File_get_size(file->handle, &size), file->name, "MPI_File_get_size"));
    *out = file->least_size = (haddr_t)size;
    return 0;
}

static int
mpio_set_size(H5FD_t *public, haddr_t size)
{
    struct mpio *file = mpio_of(public);
    file->least_size = file->common_size = 0;
    return check(MPI_File_set_size(file->handle, (MPI_Offset)size), file->name, "MPI_File_set_size");
}

static herr_t
mpio_close(H5FD_t *public)
{
    struct mpio *file = mpio_of(public);
    int status = check(MPI_File_close(&file->handle), file->name, "MPI_File_close");
    mpio_destroy(file);
    return status;
}

static H5FD_t *
mpio_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    struct mpio *file = fapl ? memory_zeroed(1, sizeof *file) : NULL;
    if (!file)
        return NULL;
    int mode = (flags & ACCESS_WRITE ? MPI_MODE_RDWR : MPI_MODE_RDONLY) |
               (flags & ACCESS_CREATE ? MPI_MODE_CREATE : 0) | (flags & ACCESS_EXCLUSIVE ? MPI_MODE_EXCL : 0);
    file->hints = MPI_INFO_NULL;
    file->reservation = reservation_on(-1);
    if (!(file->name = string_duplicate(name)) || !(file->comm = comm_from_list(fapl)) ||
        (fapl->mpi_info != MPI_INFO_NULL &&
         check(MPI_Info_dup(fapl->mpi_info, &file->hints), name, "MPI_Info_dup") < 0) ||
        check(MPI_File_open(file->comm->mpi, name, mode, file->hints, &file->handle), name, "MPI_File_open") < 0) {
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

/* Independent, in the view of the whole file. */
static int
transfer_range(struct mpio *file, bool is_write, haddr_t addr, size_t nbytes, uint8_t *memory)
{
    while (nbytes) {
        int wanted = (int)MIN(nbytes, MAX_REQUEST_NBYTES), done = 0;
        MPI_Status status;
        TRY(check(is_write ? MPI_File_write_at(file->handle, (MPI_Offset)addr, memory, wanted, MPI_BYTE, &status)
                           : MPI_File_read_at(file->handle, (MPI_Offset)addr, memory, wanted, MPI_BYTE, &status),
                  file->name, is_write ? "file write" : "file read"));
        MPI_Get_count(&status, MPI_BYTE, &done);
        if (done < 0 || done > wanted || (is_write && !done))
            return FAIL_ERRNO(IO, WRITEERROR, EIO, "MPI-IO moved %d of %d bytes: name = '%s', offset = %" PRIuHADDR,
                              done, wanted, file->name, addr);
        if (!done) {
            memset(memory, 0, nbytes);
            break;
        }
        addr += (haddr_t)done;
        memory += done;
        nbytes -= (size_t)done;
    }
    return 0;
}

static int
transfer_staged(struct mpio *file, bool is_write, haddr_t base, const struct extent *extents, size_t count,
                struct buffer *stage)
{
    haddr_t start = extents->addr;
    TRY(buffer_resize(stage, extents[count - 1].addr + extents[count - 1].nbytes - start));
    for (size_t i = 0; is_write && i < count; i++)
        memcpy(stage->bytes + (extents[i].addr - start), extents[i].memory, extents[i].nbytes);
    TRY(transfer_range(file, is_write, base + start, stage->nbytes, stage->bytes));
    for (size_t i = 0; !is_write && i < count; i++)
        memcpy(extents[i].memory, stage->bytes + (extents[i].addr - start), extents[i].nbytes);
    return 0;
}

static int
transfer_alone(struct mpio *file, bool is_write, haddr_t base, const struct extent *extents, size_t count)
{
    AUTO(buffer) stage = {0};
    for (size_t first = 0, end; first < count; first = end) {
        size_t nbytes = extents[first].nbytes;
        bool is_scattered = false;
        for (end = first + 1; end < count && extents[end].addr == extents[first].addr + nbytes; end++) {
            bool scatters = is_scattered || extents[end].memory != (uint8_t *)extents[first].memory + nbytes;
            if (scatters && (extents[end].nbytes > MAX_STAGED_NBYTES || nbytes > STAGE_NBYTES - MAX_STAGED_NBYTES))
                break;
            is_scattered = scatters;
            nbytes += extents[end].nbytes;
        }
        TRY(is_scattered ? transfer_staged(file, is_write, base, extents + first, end - first, &stage)
                         : transfer_range(file, is_write, base + extents[first].addr, nbytes, extents[first].memory));
    }
    return 0;
}

/* One side of a collective request, as the arguments of MPI_Type_create_hindexed. */
struct runs {
    VECTOR(MPI_Aint) starts;
    VECTOR(int) lengths;
    MPI_Datatype type;
};

static void
runs_release(struct runs *runs)
{
    free(runs->starts.items);
    free(runs->lengths.items);
    if (runs->type != MPI_BYTE)
        MPI_Type_free(&runs->type);
}

static MPI_Aint
runs_end(const struct runs *runs)
{
    return runs->starts.items[runs->starts.count - 1] + runs->lengths.items[runs->starts.count - 1];
}

static int
runs_add(struct runs *runs, MPI_Aint start, int length)
{
    size_t count = runs->starts.count;
    if (count && runs_end(runs) == start) {
        runs->lengths.items[count - 1] += length;
        return 0;
    }
    TRY(VECTOR_PUSH(&runs->starts, start));
    return VECTOR_PUSH(&runs->lengths, length);
}

/* A single run needs no type. */
static int
runs_commit(struct runs *runs)
{
    if (runs->starts.count < 2)
        return 0;
    MPI_Datatype type;
    TRY(comm_check(
        MPI_Type_create_hindexed((int)runs->starts.count, runs->lengths.items, runs->starts.items, MPI_BYTE, &type),
        "cannot describe a transfer"));
    runs->type = type;
    return comm_check(MPI_Type_commit(&runs->type), "cannot describe a transfer");
}

/* What is left of a list of extents, of which only the part before the limit is transferred. */
struct remainder {
    const struct extent *next, *end;
    size_t done_nbytes;
    haddr_t base, limit;
};

static int
round_describe(struct remainder *left, struct runs *in_file, struct runs *in_memory, uint8_t **origin, int *nbytes)
{
    for (size_t taken = 0; left->next < left->end && *nbytes < MAX_REQUEST_NBYTES && taken < MAX_ROUND_EXTENTS;
         taken++) {
        haddr_t addr = left->base + left->next->addr + left->done_nbytes;
        uint8_t *memory = (uint8_t *)left->next->memory + left->done_nbytes;
        size_t length = left->next->nbytes - left->done_nbytes;
        if (addr >= left->limit) {
            memset(memory, 0, length);
        } else if (length) {
            length = MIN(MIN(length, left->limit - addr), (size_t)(MAX_REQUEST_NBYTES - *nbytes));
            if (!*nbytes)
                *origin = memory;
            TRY(runs_add(in_file, (MPI_Aint)addr, (int)length));
            TRY(runs_add(in_memory, (MPI_Aint)((intptr_t)memory - (intptr_t)*origin), (int)length));
            *nbytes += (int)length;
        }
        left->done_nbytes += length;
        if (left->done_nbytes == left->next->nbytes) {
            left->next++;
            left->done_nbytes = 0;
        }
    }
    TRY(runs_commit(in_file));
    return runs_commit(in_memory);
}

static int
set_view(struct mpio *file, MPI_Datatype type)
{
    return check(MPI_File_set_view(file->handle, 0, MPI_BYTE, type, "native", file->hints), file->name,
                 "MPI_File_set_view");
}

/* What the ranks find the greatest of before a round. */
enum {
    ROUND_END,
    ROUND_NEEDS_VIEW,
    ROUND_HAS_MORE,
    ROUND_NVALUES
};

/*
 * A collective write reads the holes between its pieces and writes them back, and where the file had ended it writes
 * garbage. So the rank with the last byte writes that first.
 */
static int
lengthen(struct mpio *file, haddr_t end, const struct runs *in_file, const struct runs *in_memory, uint8_t *origin)
{
    if (end <= file->common_size)
        return 0;
    file->common_size = end;
    int status = 0;
    if (in_file && (haddr_t)runs_end(in_file) == end)
        status = transfer_range(file, true, end - 1, 1, origin + runs_end(in_memory) - 1);
    return comm_barrier(file->comm) < 0 ? -1 : status;
}

/* A rank that has failed goes on taking part, with nothing. */
static int
transfer_round(struct mpio *file, bool is_write, struct remainder *left, int status, bool *has_more)
{
    AUTO(runs) in_file = {.type = MPI_BYTE};
    AUTO(runs) in_memory = {.type = MPI_BYTE};
    uint8_t nothing = 0, *origin = &nothing;
    int nbytes = 0;
    if (status < 0 || (status = round_describe(left, &in_file, &in_memory, &origin, &nbytes)) < 0) {
        left->next = left->end;
        nbytes = 0;
    }
    bool has_view = nbytes && in_file.type != MPI_BYTE, is_scattered = nbytes && in_memory.type != MPI_BYTE;
    uint64_t round[ROUND_NVALUES] = {nbytes ? (uint64_t)runs_end(&in_file) : 0, has_view, left->next < left->end};
    *has_more = false;
    TRY(comm_reduce(file->comm, COMM_MAX, round, ROUND_NVALUES));
    *has_more = round[ROUND_HAS_MORE];
    if (!round[ROUND_END])
        return status;
    if (is_write && lengthen(file, round[ROUND_END], nbytes ? &in_file : NULL, &in_memory, origin) < 0)
        status = -1;
    if (round[ROUND_NEEDS_VIEW] && set_view(file, has_view ? in_file.type : MPI_BYTE) < 0) {
        status = -1;
        nbytes = 0;
        is_scattered = false;
    }
    MPI_Offset offset = nbytes && !has_view ? in_file.starts.items[0] : 0;
    MPI_Datatype type = is_scattered ? in_memory.type : MPI_BYTE;
    int count = is_scattered ? 1 : nbytes, done = 0;
    MPI_Status outcome;
    if (check(is_write ? MPI_File_write_at_all(file->handle, offset, origin, count, type, &outcome)
                       : MPI_File_read_at_all(file->handle, offset, origin, count, type, &outcome),
              file->name, is_write ? "collective file write" : "collective file read") < 0)
        status = -1;
    else if (nbytes && (MPI_Get_elements(&outcome, type, &done) != MPI_SUCCESS || done != nbytes))
        status = FAIL_ERRNO(IO, WRITEERROR, EIO, "MPI-IO moved %d of %d bytes: name = '%s'", done, nbytes, file->name);
    if (round[ROUND_NEEDS_VIEW] && set_view(file, MPI_BYTE) < 0)
        status = -1;
    return status;
}

static int
transfer_together(struct mpio *file, bool is_write, haddr_t base, const struct extent *extents, size_t count)
{
    struct remainder left = {extents, count ? extents + count : extents, 0, base, HADDR_UNDEF};
    int status = 0;
    /* A collective read does not say reliably where the file ended, so it is never asked to go past the end. */
    if (!is_write && count && base + extents[count - 1].addr + extents[count - 1].nbytes > file->least_size)
        status = mpio_get_size(&file->public, &left.limit);
    for (bool has_more = true; has_more;)
        status = transfer_round(file, is_write, &left, status, &has_more);
    return status;
}

static int
mpio_read_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective)
{
    return (collective ? transfer_together : transfer_alone)(mpio_of(file), false, base, extents, count);
}

static int
mpio_write_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective)
{
    reservation_add_extents(&mpio_of(file)->reservation, base, extents, count);
    return (collective ? transfer_together : transfer_alone)(mpio_of(file), true, base, extents, count);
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
    return check(MPI_File_sync(mpio_of(file)->handle), mpio_of(file)->name, "MPI_File_sync");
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
        status = check(MPI_File_delete(name, fapl->mpi_info), name, "MPI_File_delete");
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
};

int
mpio_set_atomicity(H5FD_t *public, bool is_atomic)
{
    struct mpio *file = mpio_of(public);
    TRY(check(MPI_File_set_atomicity(file->handle, is_atomic), file->name, "MPI_File_set_atomicity"));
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
    TRY(check(MPI_File_get_info(file->handle, out), file->name, "MPI_File_get_info"));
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
