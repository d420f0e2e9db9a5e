/* Reads a file image, and changes it if its size is odd. */
#include "damage/checksums.h"
#include "damage/exercise.h"
#include "fuzz/target.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t nbytes, size_t max_nbytes);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t nbytes, size_t max_nbytes, unsigned seed);

/* Changes a short stretch that is in use, in place, since moving bytes would break every address after them. */
size_t
LLVMFuzzerCustomMutator(uint8_t *bytes, size_t nbytes, size_t max_nbytes, unsigned seed)
{
    enum {
        STRETCH_NBYTES = 24
    };
    uint8_t *old = nbytes > STRETCH_NBYTES ? malloc(nbytes) : NULL;
    if (!old)
        return LLVMFuzzerMutate(bytes, nbytes, max_nbytes);
    memcpy(old, bytes, nbytes);
    size_t offset = 0;
    for (int attempt = 0; attempt < 20 && (!attempt || !bytes[offset]); attempt++)
        offset = (size_t)rand_r(&seed) % (nbytes - STRETCH_NBYTES);
    LLVMFuzzerMutate(bytes + offset, STRETCH_NBYTES, STRETCH_NBYTES);
    checksums_repair(old, bytes, nbytes);
    free(old);
    return nbytes;
}

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    bool changes = nbytes % 2;
    hid_t fapl = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(fapl, 4096, false);
    if (nbytes && H5Pset_file_image(fapl, (void *)bytes, nbytes) >= 0)
        exercise_file(H5Fopen("damaged.h5", changes ? H5F_ACC_RDWR : H5F_ACC_RDONLY, fapl), changes);
    H5Pclose(fapl);
}
