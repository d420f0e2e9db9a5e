/* Single transfers just under, at and above 2 GiB and 4 GiB, checked to the last byte. Run it on 2 ranks. */
#include <sys/mman.h>
#include <unistd.h>

#include "parallel.h"

enum {
    MARK_STEP = 1 << 20,
    TAIL = 4096
};

static uint8_t
byte_at(size_t i, size_t nbytes)
{
    return i % MARK_STEP < 2 || i + TAIL >= nbytes ? (uint8_t)(1 + (i / MARK_STEP + i) % 251) : 0;
}

/* Most of the buffer is never touched, and so takes no memory until it is read into. */
static uint8_t *
marked_buffer(size_t nbytes)
{
    uint8_t *bytes = mmap(NULL, nbytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(bytes != MAP_FAILED);
    for (size_t i = 0; i + 1 < nbytes; i += MARK_STEP) {
        bytes[i] = byte_at(i, nbytes);
        bytes[i + 1] = byte_at(i + 1, nbytes);
    }
    for (size_t i = nbytes - TAIL; i < nbytes; i++)
        bytes[i] = byte_at(i, nbytes);
    return bytes;
}

/* The first rank writes it all, after the one byte that the others write; the last rank reads it. */
static void
check_size(size_t nbytes, uint8_t *read_back, bool is_collective)
{
    const hsize_t total = nbytes + 1, zero = 0, one = 1, count = nbytes;
    hid_t file = parallel_create("huge.h5"), space = OK(H5Screate_simple(1, &total, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "bytes", H5T_NATIVE_UINT8, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t dxpl = is_collective ? collective_transfer() : OK(H5Pcreate(H5P_DATASET_XFER));
    uint8_t *written = marked_buffer(nbytes);
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, rank ? &zero : &one, NULL, rank ? &one : &count, NULL));
    OK(H5Dwrite(dataset, H5T_NATIVE_UINT8, H5S_BLOCK, space, dxpl, written));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    const bool reads = rank == nranks - 1;
    if (reads)
        memset(read_back, 0xff, nbytes + 1);
    OK(reads ? H5Sselect_hyperslab(space, H5S_SELECT_SET, &one, NULL, &count, NULL) : H5Sselect_none(space));
    OK(H5Dread(dataset, H5T_NATIVE_UINT8, H5S_BLOCK, space, dxpl, read_back));
    assert_true(!reads || (memcmp(read_back, written, nbytes) == 0 && read_back[nbytes] == 0xff));
    munmap(written, nbytes + 1);
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Pclose(dxpl));
    OK(H5Fclose(file));
    if (rank == 0)
        unlink("huge.h5");
}

TEST(transfers_around_2_and_4_gib)
{
    uint8_t *read_back = marked_buffer(((size_t)4 << 30) + 1);
    for (size_t gib = 2; gib <= 4; gib += 2)
        for (size_t nbytes = (gib << 30) - 1; nbytes <= (gib << 30) + 1; nbytes++)
            check_size(nbytes, read_back, nbytes != (size_t)2 << 30);
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(transfers_around_2_and_4_gib)};
PARALLEL_MAIN(tests)
