/* Stands in for the allocator, so that a test can make the calling thread's allocations fail. Include it once. */
#ifndef TEST_ALLOCATIONS_H
#define TEST_ALLOCATIONS_H

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ALLOCATION_NBYTES = 1 << 28
};

static _Thread_local struct allocations {
    long count, failing; /* the number of the one that fails, from 1; 0 for none */
    bool keeps_failing;
    int pauses;
} allocations;

#define UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))

static inline UNSANITIZED bool
allocation_fails(size_t count, size_t size)
{
    if (allocations.pauses)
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
#define STAND_IN(name, parameters, arguments, count, size)                             \
    void *__libc_##name parameters;                                                    \
    __attribute__((weak)) void *__interceptor_##name parameters;                       \
    UNSANITIZED void *name parameters                                                  \
    {                                                                                  \
        if (allocation_fails(count, size))                                             \
            return NULL;                                                               \
        return (__interceptor_##name ? __interceptor_##name : __libc_##name)arguments; \
    }
STAND_IN(malloc, (size_t nbytes), (nbytes), nbytes, 1)
STAND_IN(calloc, (size_t count, size_t size), (count, size), count, size)
STAND_IN(realloc, (void *memory, size_t nbytes), (memory, nbytes), nbytes, 1)

/* A sanitizer's own copies would not come through malloc. */
char *
strndup(const char *text, size_t max_length)
{
    size_t length = strnlen(text, max_length);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *
strdup(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

/* NOLINTEND(misc-definitions-in-headers) */

/* Ends the failures, and says whether there was one. */
static inline bool
allocations_restore(void)
{
    bool has_failed = allocations.failing && allocations.count >= allocations.failing;
    allocations = (struct allocations){0};
    return has_failed;
}

#endif
