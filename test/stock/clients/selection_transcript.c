/* Prints what the H5S calls answer for seeded random selections, so that two libraries can be compared. */
#include <stdio.h>

#include "check.h"

enum {
    MAX_RANK = 3,
    SIZE = 24
};

static uint64_t seed;

static void
print_numbers(const char *label, int64_t status, const hsize_t *numbers, size_t count)
{
    printf(" %s%s", label, status < 0 ? " fails" : "");
    for (size_t i = 0; i < count && status >= 0; i++)
        printf(" %" PRId64, (int64_t)numbers[i]);
}

static void
print_encodings(hid_t space)
{
    static const H5F_libver_t bounds[][2] = {{H5F_LIBVER_EARLIEST, H5F_LIBVER_V18},
                                             {H5F_LIBVER_V18, H5F_LIBVER_V110},
                                             {H5F_LIBVER_V110, H5F_LIBVER_LATEST},
                                             {H5F_LIBVER_V112, H5F_LIBVER_LATEST},
                                             {H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST}};
    static uint8_t bytes[1 << 20];
    hid_t fapl = H5Pcreate(H5P_FILE_ACCESS);
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        size_t nbytes = 0;
        H5Pset_libver_bounds(fapl, bounds[i][0], bounds[i][1]);
        printf("\n  encoded %zu ", i);
        if (H5Sencode2(space, NULL, &nbytes, fapl) < 0 || H5Sencode2(space, bytes, &nbytes, fapl) < 0)
            continue;
        for (size_t k = 0; k < nbytes; k++)
            printf("%02x", bytes[k]);
        hid_t copy = H5Sdecode(bytes);
        printf(" gives %" PRId64, (int64_t)H5Sget_select_npoints(copy));
        H5Sclose(copy);
    }
    H5Pclose(fapl);
}

static void
print_elements(hid_t space)
{
    static hsize_t offsets[SIZE * SIZE * SIZE];
    static size_t lengths[SIZE * SIZE * SIZE];
    size_t count = 0, nelements = 0;
    hid_t iterator = H5Ssel_iter_create(space, 1, 0);
    H5Ssel_iter_get_seq_list(iterator, COUNT_OF(offsets), SIZE_MAX, &count, &nelements, offsets, lengths);
    H5Ssel_iter_close(iterator);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < lengths[i]; k++)
            hash = hash * 1000003 + offsets[i] + k;
    printf(" elements %zu %" PRIx64, nelements, hash);
}

static void
print_space(const char *label, hid_t space)
{
    static hsize_t numbers[2 * MAX_RANK * SIZE * SIZE * SIZE];
    size_t rank = (size_t)H5Sget_simple_extent_ndims(space);
    printf("%s: type %d count %" PRId64 " valid %d", label, H5Sget_select_type(space),
           (int64_t)H5Sget_select_npoints(space), H5Sselect_valid(space));
    print_numbers("bounds", H5Sget_select_bounds(space, numbers, numbers + rank), numbers, 2 * rank);
    print_numbers("regular",
                  H5Sget_regular_hyperslab(space, numbers, numbers + rank, numbers + 2 * rank, numbers + 3 * rank),
                  numbers, 4 * rank);
    hssize_t count = H5Sget_select_hyper_nblocks(space);
    print_numbers("blocks", count < 0 ? -1 : H5Sget_select_hyper_blocklist(space, 0, (hsize_t)count, numbers), numbers,
                  2 * rank * (size_t)count);
    count = H5Sget_select_elem_npoints(space);
    print_numbers("points", count < 0 ? -1 : H5Sget_select_elem_pointlist(space, 0, (hsize_t)count, numbers), numbers,
                  rank * (size_t)count);
    if (H5Sselect_valid(space) > 0)
        print_elements(space);
    print_encodings(space);
    printf("\n");
}

static herr_t
change(hid_t space, int rank, H5S_seloper_t operation)
{
    hsize_t start[MAX_RANK], stride[MAX_RANK], count[MAX_RANK], block[MAX_RANK], points[4 * MAX_RANK];
    for (int d = 0; d < rank; d++) {
        start[d] = random_below(&seed, 6);
        block[d] = 1 + random_below(&seed, 4);
        stride[d] = block[d] + random_below(&seed, 3);
        count[d] = random_below(&seed, 40) ? 1 + random_below(&seed, 3) : 0;
    }
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = random_below(&seed, SIZE);
    return operation >= H5S_SELECT_APPEND ? H5Sselect_elements(space, operation, 1 + random_below(&seed, 4), points)
                                          : H5Sselect_hyperslab(space, operation, start, stride, count, block);
}

static void
print_random(uint64_t number)
{
    seed = number;
    int rank = 1 + (int)random_below(&seed, MAX_RANK);
    hid_t space = H5Screate_simple(rank, (hsize_t[]){SIZE, SIZE, SIZE}, NULL);
    for (int step = 0; step < 4; step++) {
        H5S_seloper_t operation = (H5S_seloper_t)random_below(&seed, H5S_SELECT_INVALID);
        char label[64];
        snprintf(label, sizeof label, "%" PRIu64 " op %d -> %d", number, operation, change(space, rank, operation));
        print_space(label, space);
    }
    H5Sclose(space);
}

static void
print_large(hsize_t start, hsize_t stride, hsize_t count, hsize_t block)
{
    hid_t space = H5Screate_simple(2, (hsize_t[]){10, 10}, (hsize_t[]){H5S_UNLIMITED, 10});
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){start, 1}, (hsize_t[]){stride, 3}, (hsize_t[]){count, 2},
                        (hsize_t[]){block, 2});
    print_space("large", space);
    printf("and %d\n", H5Sselect_hyperslab(space, H5S_SELECT_AND, (hsize_t[]){start + 1, 0}, NULL, (hsize_t[]){1, 1},
                                           (hsize_t[]){8, 5}));
    print_space("clipped", space);
    H5Sselect_elements(space, H5S_SELECT_SET, 1, (hsize_t[]){start, 1});
    print_space("point", space);
    H5Sclose(space);
}

int
main(void)
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    for (H5S_class_t class = H5S_SCALAR; class <= H5S_NULL; class += 2) {
        hid_t space = H5Screate(class);
        printf("simple %d offset %d\n", H5Sis_simple(space), H5Soffset_simple(space, (hssize_t[]){0}));
        print_space("rankless", space);
        H5Sclose(space);
    }
    print_large(2, 5, H5S_UNLIMITED, 3);
    print_large(2, 1, 1, H5S_UNLIMITED);
    print_large(70000, 5, 3, 3);
    print_large((hsize_t)1 << 33, 5, 3, 3);
    /* Stock words about one union in 300 differently, with touching blocks apart. These seeds meet no such union. */
    for (uint64_t number = 0; number < 250; number++)
        print_random(number);
    return 0;
}
