/*
 * The descriptions of the library's own classes and properties, which every generic operation on a list walks. One row
 * is all that a property needs to be copied, compared, freed, encoded and reached by name.
 */
#ifndef PLIST_PROPERTY_H
#define PLIST_PROPERTY_H

#include "base/encoder.h"
#include "plist/plist.h"

/* How a value is handled. Without functions it is plain bytes, encoded as one or more numbers. */
struct property_kind {
    bool is_encoded;
    uint8_t announced_nbytes; /* if not 0, the encoding starts with this size of each of the value's numbers */
    uint8_t encoded_nbytes;   /* of each number; 0 for a length byte and then as many bytes as it needs */
    /* After a failed copy there is nothing to release. What is released can be released again. */
    int (*copy)(const void *value, void *out);
    void (*release)(void *value);
    bool (*equal)(const void *a, const void *b);
    int (*encode)(const void *value, struct encoder *out);
    /* Gets a released value, and leaves it fit for release on failure too. */
    int (*decode)(struct cursor *in, void *value);
    /* For H5Pget and H5Pset, where programs know the value in another form than ours. */
    int (*export)(const void *value, void *out);
    void (*import)(const void *in, void *value);
};

struct property {
    const char *name;
    const struct property_kind *kind;
    uint16_t offset, nbytes;
    uint16_t public_nbytes; /* what H5Pget_size says, if that is more than nbytes */
    uint64_t least, most;   /* of each number, unless most is 0 */
};

extern const struct property_kind kind_private, kind_byte, kind_int, kind_unsigned, kind_size, kind_wide, kind_string;
extern const struct property_kind kind_cache_size, kind_group, kind_fapl_id, kind_append_flush, kind_merge_paths;
extern const struct property_kind kind_transform, kind_selection;
extern const struct property_kind kind_pipeline, kind_layout, kind_fill, kind_allocation_state, kind_external_files;
extern const struct property_kind kind_driver, kind_connector, kind_file_image, kind_cache_config, kind_cache_image;
extern const struct property_kind kind_mpi_comm, kind_mpi_info;

/* These take the settings struct that holds the property. */
bool property_equal(const struct property *property, const void *a, const void *b);
int property_encode(const struct property *property, const void *settings, struct encoder *out);
int property_decode(const struct property *property, struct cursor *in, void *settings);
/* Both copy deeply, as H5Pget and H5Pset do. */
int property_get(const struct property *property, const void *settings, void *out);
int property_set(const struct property *property, void *settings, const void *in);
/* As property_set, with a value in our own form. */
int property_replace(const struct property *property, void *settings, const void *replacement);

static inline size_t
property_public_nbytes(const struct property *property)
{
    return MAX(property->nbytes, property->public_nbytes);
}

/* Either may be NULL. */
bool texts_equal(const char *a, const char *b);

/* A length byte, then the number in that many bytes. */
void encoder_varying(struct encoder *out, uint64_t value);
uint64_t cursor_varying(struct cursor *in);
/* Steps over a byte that announces the size of a C type, which must be ours. */
int cursor_expect_size(struct cursor *in, unsigned nbytes);
int encoded_list_is_damaged(const char *what);

/* The members of a struct that is encoded and compared one by one. A list of them ends with a zero size. */
struct field {
    uint16_t offset, nbytes;
    uint16_t encoded_nbytes; /* 0 for varying. A member of more than 8 bytes is text. */
};

#define FIELD(type, member, encoded_nbytes)                               \
    {                                                                     \
        offsetof(type, member), sizeof((type *)0)->member, encoded_nbytes \
    }

bool fields_equal(const struct field *fields, const void *a, const void *b);
void fields_encode(const struct field *fields, const void *value, struct encoder *out);
void fields_decode(const struct field *fields, struct cursor *in, void *value);

struct class_description {
    const char *name;
    enum plist_kind parent;
    hid_t *class_id, *default_id; /* the public variables; the second may be NULL */
    const struct property *properties;
    size_t nproperties;
    const void *initial; /* a new list's settings */
    size_t nbytes;
};

extern const struct class_description class_descriptions[PLIST_NKINDS];
/* The one initial value that changes: it holds the default driver and connector. */
extern struct fapl fapl_initial;

enum {
    MAX_PROPERTIES = 64, /* the bits of struct plist's removed */
    MAX_OWNING_PROPERTIES = 8
};

/* A class's properties after those of its ancestors, so that a property has one index in all classes. */
struct property_table {
    size_t count, ninherited, nowning;
    const struct property *all[MAX_PROPERTIES];
    const struct property *owning[MAX_OWNING_PROPERTIES]; /* those that need more than memcpy */
};

extern struct property_table property_tables[PLIST_NKINDS];

/* The index in the table, or -1 if there is no such property or its bit is set in hidden. */
int property_find(enum plist_kind kind, uint64_t hidden, const char *name);

#endif
