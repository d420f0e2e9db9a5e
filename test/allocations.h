/* Stands in for the allocator, so that a test can make the calling thread's allocations fail. Include it once. */
#ifndef TEST_ALLOCATIONS_H
#define TEST_ALLOCATIONS_H

#include <errno.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ALLOCATION_NBYTES = 1 << 28
};

static _Thread_local struct allocations {
    long count, failing; /* the number of the one that fails, from 1; 0 for none */
    bool keeps_failing;
    uintptr_t callers_from, callers_to; /* if not 0, only code in that range is affected */
} allocations;

#define UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))

static inline UNSANITIZED bool
allocation_fails(size_t count, size_t size, const void *caller)
{
    if (allocations.callers_to &&
        ((uintptr_t)caller < allocations.callers_from || (uintptr_t)caller >= allocations.callers_to))
        return false;
    allocations.count++;
    bool is_due =
        allocations.keeps_failing ? allocations.count >= allocations.failing : allocations.count == allocations.failing;
    if (!(allocations.failing && is_due) && (!size || count <= MAX_ALLOCATION_NBYTES / size))
        return false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(misc-definitions-in-headers) */

/* A sanitizer's allocator if there is one, or else the C library's. */
#define REAL(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)
#define STAND_IN(name, parameters, arguments, count, size)                                               \
    void *__libc_##name parameters;                                                                      \
    __attribute__((weak)) void *__interceptor_##name parameters;                                         \
    UNSANITIZED void *name parameters                                                                    \
    {                                                                                                    \
        return allocation_fails(count, size, __builtin_return_address(0)) ? NULL : REAL(name) arguments; \
    }
STAND_IN(malloc, (size_t nbytes), (nbytes), nbytes, 1)
STAND_IN(calloc, (size_t count, size_t size), (count, size), count, size)
STAND_IN(realloc, (void *memory, size_t nbytes), (memory, nbytes), nbytes, 1)

/* A sanitizer's own copies would not come through malloc. */
static inline char *
copy_text(const char *text, size_t length, const void *caller)
{
    char *copy = allocation_fails(length + 1, 1, caller) ? NULL : REAL(calloc)(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *
strndup(const char *text, size_t max_length)
{
    return copy_text(text, strnlen(text, max_length), __builtin_return_address(0));
}

char *
strdup(const char *text)
{
    return copy_text(text, strlen(text), __builtin_return_address(0));
}

/* NOLINTEND(misc-definitions-in-headers) */

static inline int
allocations_find_library(struct dl_phdr_info *object, size_t size __attribute__((unused)), void *data)
{
    struct allocations *plan = data;
    for (int i = 0; strstr(object->dlpi_name, "libhdf5.") && i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type == PT_LOAD && object->dlpi_phdr[i].p_flags & PF_X) {
            plan->callers_from = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
            plan->callers_to = plan->callers_from + object->dlpi_phdr[i].p_memsz;
        }
    }
    return 0;
}

/* Spares those of other libraries, unless ours is linked statically. */
static inline struct allocations
allocations_of_library(void)
{
    struct allocations plan = {0};
    dl_iterate_phdr(allocations_find_library, &plan);
    return plan;
}

/* Ends the failures, and says whether there was one. */
static inline bool
allocations_restore(void)
{
    bool has_failed = allocations.failing && allocations.count >= allocations.failing;
    allocations = (struct allocations){0};
    return has_failed;
}

#endif
