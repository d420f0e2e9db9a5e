/*
 * The error stack, one for each thread.
 *
 * A function that fails describes the failure where it is found, with FAIL, and returns -1 or NULL. Its callers pass
 * that up with TRY and push again only to add a fact. The last record pushed is the outermost, whose codes are
 * interface: h5py chooses its exception class from them.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "hdf5.h"

enum {
    ERROR_STACK_DEPTH = 32
};

/* Records, innermost first. The stack owns each description; file and function names only where owns_names is set. */
struct error_stack {
    size_t count;
    H5E_error2_t records[ERROR_STACK_DEPTH];
    bool owns_names[ERROR_STACK_DEPTH];
    unsigned pause_count;
    /* What reports a failed call. is_custom is false until a program chooses, and the default then prints. */
    struct error_reporter {
        bool is_custom, is_version1;
        H5E_auto1_t function1;
        H5E_auto2_t function2;
        void *data;
    } reporter;
};

#define FAIL(major, minor, ...) \
    (error_push(__FILE__, __func__, __LINE__, H5E_##major##_g, H5E_##minor##_g, 0, __VA_ARGS__), -1)
#define FAIL_NULL(major, minor, ...) ((void)FAIL(major, minor, __VA_ARGS__), NULL)
/* As FAIL, and appends the error number in the form that h5py reads. */
#define FAIL_ERRNO(major, minor, number, ...) \
    (error_push(__FILE__, __func__, __LINE__, H5E_##major##_g, H5E_##minor##_g, number, __VA_ARGS__), -1)

#define TRY(call)                            \
    do {                                     \
        if (__builtin_expect((call) < 0, 0)) \
            return -1;                       \
    } while (0)
/* TRY for functions that return a pointer. */
#define TRY_OR_NULL(call)                    \
    do {                                     \
        if (__builtin_expect((call) < 0, 0)) \
            return NULL;                     \
    } while (0)
/* TRY for a call that returns a pointer: TRY_POINTER(copy = string_duplicate(name)). */
#define TRY_POINTER(call)                 \
    do {                                  \
        if (__builtin_expect(!(call), 0)) \
            return -1;                    \
    } while (0)

void error_push(const char *file, const char *function, unsigned line, hid_t major, hid_t minor, int error_number,
                const char *format, ...) __attribute__((cold, format(printf, 7, 8)));

/* This thread's stack; NULL only if there is no memory for it. */
struct error_stack *error_stack_current(void);

/* For an attempt that may fail harmlessly: note the depth first, and rewind to it afterwards. */
size_t error_depth(void);
void error_rewind(size_t depth);

/* Adds a copy of the record, unless the stack is paused. A full stack keeps its innermost records and the newest. */
void error_stack_append(struct error_stack *stack, const H5E_error2_t *record);
void error_stack_truncate(struct error_stack *stack, size_t count);

#endif
