/*
 * What the H5P calls share. The macros return from the entry point with an error pushed, so a setter checks first and
 * then assigns.
 */
#ifndef API_PROPERTIES_H
#define API_PROPERTIES_H

#include "api/api.h"
#include "plist/plist.h"

/* Declares "struct name *name" as the settings of a list, or returns -1: SETTINGS(dcpl, plist_id, DATASET_CREATE); */
#define SETTINGS(name, id, kind)                              \
    struct name *name = plist_own_settings(id, PLIST_##kind); \
    TRY_POINTER(name)

/* Returns -1 with an error unless an argument is as it must be. */
#define REQUIRE(condition, minor, ...)             \
    do {                                           \
        if (!(condition))                          \
            return FAIL(ARGS, minor, __VA_ARGS__); \
    } while (0)

/* Some calls tell H5P_DEFAULT from other IDs that are no list of theirs. */
#define REQUIRE_OWN_LIST(id, major)                                               \
    do {                                                                          \
        if ((id) == H5P_DEFAULT)                                                  \
            return FAIL(major, BADVALUE, "the default list cannot be used here"); \
    } while (0)

/* Stores a result, if the caller wants it. */
#define GIVE(pointer, value) ((pointer) ? (void)(*(pointer) = (value)) : (void)0)

/* The text may be NULL. */
static inline int
text_replace(char **place, const char *text)
{
    char *copy = NULL;
    if (text)
        TRY_POINTER(copy = string_duplicate(text));
    free(*place);
    *place = copy;
    return 0;
}

/* Copies out as much as fits and returns the whole length, which is 0 for NULL. */
static inline ssize_t
text_give(const char *text, char *out, size_t out_nbytes)
{
    return (ssize_t)string_copy_out(text ? text : "", out, out_nbytes);
}

#endif
