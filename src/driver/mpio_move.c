/* Lists of extents as MPI-IO requests, independent or collective, in rounds that its int counts can hold. */
#include "driver/mpio_file.h"

#ifdef H5_HAVE_PARALLEL

#include <errno.h>

enum {
    MAX_REQUEST_NBYTES = 1 << 30,
    MAX_ROUND_EXTENTS = 1 << 20,
    /* Smaller neighbours are copied together, since MPI-IO locks and reads the file to write from scattered memory. */
    MAX_STAGED_NBYTES = 256 << 10,
    STAGE_NBYTES = 1 << 20
};

/* Independent, in the view of the whole file. */
static int
transfer_range(struct mpio *file, bool is_write, haddr_t addr, size_t nbytes, uint8_t *memory)
{
    while (nbytes) {
        int wanted = (int)MIN(nbytes, MAX_REQUEST_NBYTES), done = 0;
        MPI_Status status;
        TRY(mpio_check(is_write ? MPI_File_write_at(file->handle, (MPI_Offset)addr, memory, wanted, MPI_BYTE, &status)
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
    return mpio_check(MPI_File_set_view(file->handle, 0, MPI_BYTE, type, "native", file->hints), file->name,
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
    if (mpio_check(is_write ? MPI_File_write_at_all(file->handle, offset, origin, count, type, &outcome)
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

int
mpio_move(struct mpio *file, bool is_write, haddr_t base, const struct extent *extents, size_t count, bool collective)
{
    return (collective ? transfer_together : transfer_alone)(file, is_write, base, extents, count);
}

#endif
