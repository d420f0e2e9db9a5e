/* ph5mdsettest: a feature test and a performance test of multi-dataset I/O. It builds against stock HDF5 1.14 too. */
#ifndef TESTPAR_MDSET_H
#define TESTPAR_MDSET_H

#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>

enum transfer_mode {
    MODE_COLLECTIVE,
    MODE_INDIVIDUAL,
    MODE_INDEPENDENT,
    NMODES
};

struct options {
    bool writes, reads, loops, is_verbose, deletes_files;
    bool has_mode;
    enum transfer_mode mode;
    const char *file_name;
    size_t ndatasets, nelements, chunk_length;
};

/* The arguments of one multi-dataset call on int values. */
struct call {
    size_t count;
    hid_t *datasets, *types, *memory_spaces, *file_spaces;
    void **buffers;
};

extern int rank, nranks;

/* Yields the result of a call that must not fail; if it has, the job ends. */
#define MUST(call) must((call), #call, __LINE__)
int64_t must(int64_t result, const char *text, int line);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);
/* Under HDF5_PARAPREFIX if that is set and the name is relative. The caller frees it. */
char *path_for(const char *name);
hid_t file_for(const char *path, bool creates, bool is_writable);
hid_t transfer_list(enum transfer_mode mode);
const char *mode_name(enum transfer_mode mode);

void call_init(struct call *call, size_t count);
/* One multi-dataset call, or a loop of single ones. */
void call_run(const struct call *call, bool is_write, bool loops, hid_t dxpl);
/* Frees the arrays alone. */
void call_release(struct call *call);

/* Both return this rank's number of wrong values. */
size_t feature_test(const struct options *options);
size_t performance_test(const struct options *options);

#endif
