/* How two comparable types lie in memory, worked out once so that comparing elements asks the library nothing. */
#ifndef H5DIFF_FORM_H
#define H5DIFF_FORM_H

#include "lib/tool.h"

enum form_kind {
    FORM_INTEGER,
    FORM_FLOAT,
    FORM_ENUM,
    FORM_BYTES,
    FORM_STRING,
    FORM_STRING_POINTER,
    FORM_COMPOUND,
    FORM_ARRAY,
    FORM_SEQUENCE,
    FORM_REFERENCE,
    FORM_OLD_REFERENCE /* inside another type */
};

struct form {
    enum form_kind kind;
    hid_t types[2];
    size_t nbytes[2], offsets[2]; /* the offsets are within a compound */
    bool is_signed[2];
    bool is_terminated; /* a fixed string ends at its first null */
    bool is_flat;       /* elements with the same bytes are the same */
    bool has_references;
    size_t nparts;
    struct form *parts; /* the members, or the one base */
};

/* Chooses the memory types for two stored types. */
int form_init(struct form *form, const hid_t stored[2]);
void form_release(struct form *form);

/* Frees what elements of one side point to. */
void form_reclaim(const struct form *form, int side, void *elements, size_t count);

#endif
