/* What every fuzz target shares. */
#ifndef TEST_FUZZ_TARGET_H
#define TEST_FUZZ_TARGET_H

#include <hdf5.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Each target defines this. */
static void fuzz(const uint8_t *bytes, size_t nbytes);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes);

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes) /* NOLINT(misc-definitions-in-headers) */
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    H5PLset_loading_state(0);
    fuzz(bytes, nbytes);
    H5Eclear2(H5E_DEFAULT);
    return 0;
}

#endif
