/* What the parts of the high-level library share. Like them, it uses the public API alone. */
#ifndef HL_SUPPORT_H
#define HL_SUPPORT_H

#include <stdlib.h>
#include <string.h>

#include "hdf5.h"
#include "hdf5_hl.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Each releases a variable at scope exit: AUTO_ID hid_t space = ...; Closing an ID leaves the error stack as it is. */
#define AUTO_ID   __attribute__((cleanup(hl_close_indirect)))
#define AUTO_FREE __attribute__((cleanup(hl_free_indirect)))

void hl_close_indirect(const hid_t *id);

static inline void
hl_free_indirect(void *pointer_to_pointer)
{
    void *memory;
    memcpy(&memory, pointer_to_pointer, sizeof memory);
    free(memory);
}

/* Moves an ID out of an AUTO_ID variable. */
static inline hid_t
hl_take(hid_t *id)
{
    hid_t taken = *id;
    *id = H5I_INVALID_HID;
    return taken;
}

#define TRY(call)       \
    do {                \
        if ((call) < 0) \
            return -1;  \
    } while (0)

/* Leaves the cause on the error stack and yields -1. h5py raises a RuntimeError for these codes, as for no record. */
#define FAIL(...) \
    (H5Epush2(H5E_DEFAULT, __FILE__, __func__, __LINE__, H5E_ERR_CLS, H5E_ARGS, H5E_CANTOPERATE, __VA_ARGS__), -1)

#define REQUIRE(condition, ...)       \
    do {                              \
        if (!(condition))             \
            return FAIL(__VA_ARGS__); \
    } while (0)

/* Gives the pointer zeroed memory for count items of a size, or returns. */
#define ALLOCATE(pointer, count, size) REQUIRE((pointer) = calloc((count) ? (count) : 1, size), "out of memory")

/* A type for the text and its terminator. */
hid_t hl_string_type(const char *text);

/* Writes an attribute in place of any of that name, which stays if that fails. A NULL count makes a scalar. */
int hl_set_attribute(hid_t object, const char *name, hid_t type, const hsize_t *count, const void *values);
int hl_set_text(hid_t object, const char *name, const char *text);

/* Reads a whole attribute into memory that the caller frees. One that does not exist has no elements. */
hssize_t hl_get_attribute(hid_t object, const char *name, hid_t type, void *pointer_to_values);
/* Reads a string of either kind, to be freed. *text is NULL if there is no such attribute, or it is no single string.
 */
int hl_get_text(hid_t object, const char *name, char **text);

/* Frees the variable-length parts of count values. */
int hl_reclaim(hid_t type, hsize_t count, void *values);

/* Returns the rank. dims may be NULL. */
int hl_dataset_dims(hid_t dataset, hsize_t *dims);
/* Creates a dataset, writes it unless values is NULL, and returns its ID. */
hid_t hl_make_dataset(hid_t location, const char *name, int rank, const hsize_t *dims, hid_t type, const void *values);

/* A dataset of records has one unlimited dimension. A NULL name makes it without a link. */
hid_t hl_make_records(hid_t location, const char *name, hid_t type, hsize_t count, hid_t dcpl);
hssize_t hl_count_records(hid_t dataset);
int hl_read_records(hid_t dataset, hid_t type, hsize_t start, hsize_t count, void *values);
int hl_write_records(hid_t dataset, hid_t type, hsize_t start, hsize_t count, const void *values);
/* Leaves the dataset at its old size, which the caller knows, if the write fails. */
int hl_append_records(hid_t dataset, hid_t type, hsize_t old_count, hsize_t count, const void *values);

/* Whether the call that has just failed did so for that reason, and so must not be passed over. */
bool hl_has_lacked_memory(void);

/* Between these two, calls that clean up after a failure leave its errors on the stack. */
hid_t hl_save_errors(void);
void hl_restore_errors(hid_t saved);

#endif
