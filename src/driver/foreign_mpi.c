#include "driver/foreign_mpi.h"

/* A driver's file has no room for anything of ours. */
static struct attachment {
    struct attachment *next;
    unsigned long file_number;
    struct comm *comm;
} * attachments;

static struct attachment **
attachment_of(unsigned long file_number)
{
    struct attachment **link = &attachments;
    while (*link && (*link)->file_number != file_number)
        link = &(*link)->next;
    return link;
}

static struct comm *
ask_for_comm(H5FD_t *file UNUSED)
{
#ifdef H5_HAVE_PARALLEL
    MPI_Comm mpi = MPI_COMM_NULL;
    const uint64_t flags = H5FD_CTL_FAIL_IF_UNKNOWN_FLAG | H5FD_CTL_ROUTE_TO_TERMINAL_VFD_FLAG;
    if (driver_control(file, H5FD_CTL_GET_MPI_COMMUNICATOR_OPCODE, flags, NULL, &(void *){&mpi}) == 0 &&
        mpi != MPI_COMM_NULL)
        return comm_create(mpi);
#endif
    return FAIL_NULL(VFL, CANTGET, "the file driver says that it uses MPI, but gives no communicator");
}

int
foreign_mpi_attach(H5FD_t *file)
{
    AUTO_FREE struct attachment *attachment = memory_allocate(1, sizeof *attachment);
    TRY_POINTER(attachment);
    *attachment = (struct attachment){attachments, file->fileno, ask_for_comm(file)};
    TRY_POINTER(attachment->comm);
    attachments = TAKE(attachment);
    return 0;
}

void
foreign_mpi_detach(unsigned long file_number)
{
    struct attachment **link = attachment_of(file_number);
    AUTO_FREE struct attachment *attachment = *link;
    if (attachment) {
        *link = attachment->next;
        comm_destroy(attachment->comm);
    }
}

static struct comm *
get_comm(H5FD_t *file)
{
    const struct attachment *attachment = *attachment_of(file->fileno);
    return attachment ? attachment->comm : NULL;
}

static int
transfer(H5FD_t *file, bool is_write, haddr_t base, const struct extent *extents, size_t count)
{
    const hid_t independent = H5P_LST_DATASET_XFER_ID_g;
    for (const struct extent *extent = extents; count--; extent++) {
        const haddr_t addr = base + extent->addr;
        if (addr + extent->nbytes > driver_get_eoa(file, H5FD_MEM_DEFAULT))
            TRY(driver_set_eoa(file, H5FD_MEM_DEFAULT, addr + extent->nbytes));
        if (is_write && file->cls->write(file, H5FD_MEM_DEFAULT, independent, addr, extent->nbytes, extent->memory) < 0)
            return FAIL(VFL, WRITEERROR, "driver write request failed");
        if (!is_write && file->cls->read(file, H5FD_MEM_DEFAULT, independent, addr, extent->nbytes, extent->memory) < 0)
            return FAIL(VFL, READERROR, "driver read request failed");
    }
    return 0;
}

static int
read_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective UNUSED)
{
    return transfer(file, false, base, extents, count);
}

static int
write_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective UNUSED)
{
    return transfer(file, true, base, extents, count);
}

static int
get_size(H5FD_t *file, haddr_t *out)
{
    *out = driver_get_eof(file, H5FD_MEM_DEFAULT);
    return *out == HADDR_UNDEF ? -1 : 0;
}

static int
set_size(H5FD_t *file, haddr_t size)
{
    TRY(comm_agree(get_comm(file), driver_set_eoa(file, H5FD_MEM_DEFAULT, size)));
    return driver_truncate(file, false);
}

static int
sync_file(H5FD_t *file)
{
    return driver_flush(file, false);
}

const struct driver_extras foreign_mpi_extras = {
    .read = read_extents,
    .write = write_extents,
    .get_size = get_size,
    .set_size = set_size,
    .sync = sync_file,
    .comm = get_comm,
};
