/* One element as text or as packed bytes. A datatype is taken apart once, so that values cost no library calls. */
#ifndef TOOLS_VALUE_H
#define TOOLS_VALUE_H

#include "lib/text.h"

enum punctuation {
    PUNCTUATION_DDL,    /* h5dump's */
    PUNCTUATION_LIST,   /* h5ls's */
    PUNCTUATION_SIMPLE, /* spaces only */
};

struct style {
    enum punctuation punctuation;
    size_t width; /* of a line */
    /* Stock fills most lines as if they began with one more indent, and shifts some that continue an element. */
    size_t unprinted_columns, continuation_columns;
    const char *real_format; /* for a double; NULL for the punctuation's own */
    bool shows_index, shows_regions, shows_labels, is_one_per_line;
    bool escapes;                         /* control characters, quotes and backslashes in strings */
    bool as_characters;                   /* for one-byte integers */
    bool as_hex;                          /* for everything */
    unsigned packed_offset, packed_nbits; /* show only these bits of integers, unless there are none */
};

enum value_kind {
    VALUE_BYTES,
    VALUE_SIGNED,
    VALUE_UNSIGNED,
    VALUE_REAL,
    VALUE_STRING,
    VALUE_VARIABLE_STRING,
    VALUE_ENUM,
    VALUE_COMPOUND,
    VALUE_ARRAY,
    VALUE_SEQUENCE,
    VALUE_OLD_OBJECT,
    VALUE_OLD_REGION,
    VALUE_REFERENCE
};

struct value_type {
    enum value_kind kind;
    size_t nbytes;
    bool is_padded;    /* a string that does not end at a zero */
    size_t count;      /* of members, or of an array's elements */
    size_t row_length; /* of an array */
    struct value_type *base;
    struct value_member {
        char *name;
        size_t offset;
        struct value_type *type; /* in a compound */
        uint64_t value;          /* in an enumeration, whose members are sorted by it */
    } * members;
};

/* For printing, the type must be a native one. */
struct value_type *value_type_create(hid_t memory_type);
void value_type_destroy(struct value_type *type);

/* Text may hold this where a line may be broken, */
#define VALUE_BREAK '\1'

struct value_writer {
    const struct style *style;
    struct text *text;
    hid_t container;       /* the dataset or attribute, for references */
    size_t hidden_columns; /* and counts as this much longer than it is when lines are filled */
    bool has_ended_array;
};

/* level is that of the element's closing line, if it has several. */
void value_write(struct value_writer *writer, const struct value_type *type, const uint8_t *bytes, unsigned level);
/* Adds the element's own bytes: no padding, and strings and sequences in place. */
void value_pack(struct text *text, const struct value_type *type, const uint8_t *bytes);

/* Adds 'KIND "file/path"' for a reference, and returns the kind of its object. */
H5O_type_t value_reference_title(struct text *text, H5R_ref_t *reference);

#endif
