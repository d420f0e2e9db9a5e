/*
 * Datatypes as values. They know nothing about files.
 *
 * A type is shared by reference count and never changes while it is shared; a change through an ID copies it first.
 * Types with variable-length parts or references have two forms, in memory and in a file, which differ in size.
 * Every type that a program can see is in the memory form. All of this needs the library lock, except reading fields.
 */
#ifndef TYPE_TYPE_H
#define TYPE_TYPE_H

#include "base/encoder.h"
#include "base/id.h"

enum {
    TYPE_MAX_DEPTH = 64,            /* types within types */
    LARGEST_NUMBER_NBYTES = 1 << 14 /* as far as the format's fields for offset and precision reach */
};

/* Where the value lies in an integer, float, time, fixed string, bitfield or reference. Positions count bits. */
struct type_bits {
    size_t precision, offset;
    H5T_order_t order;
    H5T_pad_t low_pad, high_pad;
};

struct float_layout {
    size_t sign_position, exponent_position, exponent_nbits, mantissa_position, mantissa_nbits;
    uint64_t bias;
    H5T_norm_t norm;
    H5T_pad_t inner_pad;
};

struct type_member {
    char *name;
    size_t offset;     /* compounds only */
    struct type *type; /* compounds only */
};

struct type {
    size_t references;
    H5T_class_t class; /* a variable-length string is H5T_VLEN with is_string */
    size_t nbytes;
    bool has_blobs;         /* in the file form, some part of an element keeps its value in the global heap */
    bool has_forms;         /* some part is variable-length or a reference of any kind */
    uint8_t address_nbytes; /* of the file, in the file form; otherwise 0 */
    uint8_t version;        /* of the message it was decoded from, or 0 */
    uint8_t depth;

    struct type_bits bits;
    bool is_signed;               /* H5T_INTEGER */
    bool is_string;               /* H5T_VLEN */
    H5T_cset_t cset;              /* strings of both kinds */
    H5T_str_t string_pad;         /* strings of both kinds */
    H5R_type_t reference_kind;    /* H5R_OBJECT1, H5R_DATASET_REGION1, or H5R_OBJECT2 for H5T_STD_REF */
    struct float_layout floating; /* H5T_FLOAT */
    char *tag;                    /* H5T_OPAQUE; never NULL there */
    struct type *base;            /* H5T_ENUM, H5T_VLEN, H5T_ARRAY */
    unsigned rank;                /* H5T_ARRAY */
    hsize_t *dims;
    size_t nelements;
    VECTOR(struct type_member) members; /* H5T_COMPOUND and H5T_ENUM, in the program's order */
    struct buffer values;               /* H5T_ENUM: nbytes for each member */

    /* Worked out on demand, by type_equal and by the searches for members. */
    uint64_t hash, identity;
    struct member_index *index;
};

void type_destroy(struct type *type);

static inline struct type *
type_retain(const struct type *type)
{
    ((struct type *)type)->references++;
    return (struct type *)type;
}

/* Accepts NULL. */
static inline void
type_drop(struct type *type)
{
    if (type && --type->references == 0)
        type_destroy(type);
}

static inline void
type_drop_indirect(struct type **type)
{
    type_drop(*type);
}

/* AUTO_TYPE struct type *type = ...; drops the reference at scope exit. */
#define AUTO_TYPE __attribute__((cleanup(type_drop_indirect)))

/* Members may stand in any order. The two forms of a type are not equal. */
bool type_equal(const struct type *a, const struct type *b);
/* As H5Tequal, to which the character set and padding of a variable-length string do not matter. */
bool type_equivalent(const struct type *a, const struct type *b);

uint64_t type_compute_hash(const struct type *type);

/* The same for equivalent types. */
static inline uint64_t
type_hash(const struct type *type)
{
    return LIKELY(type->hash) ? type->hash : type_compute_hash(type);
}

/* Whether the type, or one inside it, has that class. A variable-length string counts as H5T_VLEN. */
bool type_contains(const struct type *type, H5T_class_t class);
/* The type under any enumerations, sequences and arrays. */
const struct type *type_innermost(const struct type *type);
/* As H5Tget_order: H5T_ORDER_MIXED for a compound whose members disagree. */
H5T_order_t type_order(const struct type *type);
/* Fails, with the cause, for a type that no dataset, attribute or named datatype may have, as an empty compound. */
int type_check_storable(const struct type *type);

/* New references; the same type where the forms do not differ. */
struct type *type_in_file(const struct type *type, struct encoding encoding);
struct type *type_in_memory(const struct type *type);

/* The datatype message, in the version that the encoder's bounds ask for. The decoder returns the form in the file. */
int type_encode(const struct type *type, struct encoder *out);
struct type *type_decode(struct cursor *in);

/*
 * The bytes of H5Tencode and of a connector's H5VL_DATATYPE_GET_BINARY. Either form may be given; the memory form is
 * returned. Where the length is not known, the cursor may end at SIZE_MAX / 4.
 */
int type_serialize(const struct type *type, struct encoder *out);
struct type *type_deserialize(struct cursor *in);

/* Borrowed. NULL, with an error pushed, unless the ID is a datatype. Predefined types: type_from_id(H5T_..._g). */
const struct type *type_from_id(hid_t id);

int type_module_init(void);
void type_module_shutdown(void);

#endif
