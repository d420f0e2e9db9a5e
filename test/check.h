/* What every test program shares: cmocka, assertions on HDF5 results, and seeded random numbers. */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <hdf5.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Defines a test. Each program runs in an empty directory of its own, so tests use plain file names. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Asserts that an HDF5 call succeeds, and yields its result. */
#define OK(call) check_ok((int64_t)(call), #call, __FILE__, __LINE__)

/* Asserts that an HDF5 call fails, without printing its errors. */
#define FAILS(call)                                                                        \
    do {                                                                                   \
        int64_t failed_result_;                                                            \
        H5E_BEGIN_TRY failed_result_ = (int64_t)(call);                                    \
        H5E_END_TRY _assert_true(failed_result_ < 0, "fails: " #call, __FILE__, __LINE__); \
    } while (0)

/* As FAILS, and some description on the error stack must contain the text. */
#define FAILS_WITH(call, text)                                                                     \
    do {                                                                                           \
        FAILS(call);                                                                               \
        _assert_true(check_error_mentions(text), "the error mentions " #text, __FILE__, __LINE__); \
    } while (0)

static inline int64_t
check_ok(int64_t result, const char *call, const char *file, int line)
{
    _assert_true(result >= 0, call, file, line);
    return result;
}

static inline herr_t
check_error_record(unsigned number __attribute__((unused)), const H5E_error2_t *record, void *wanted)
{
    const char **text = wanted;
    if (*text && record->desc && strstr(record->desc, *text))
        *text = NULL;
    return 0;
}

static inline bool
check_error_mentions(const char *text)
{
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, check_error_record, &text);
    return !text;
}

/* SplitMix64: any seed will do. */
static inline uint64_t
random_next(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline uint64_t
random_below(uint64_t *seed, uint64_t bound)
{
    return random_next(seed) % bound;
}

#endif
