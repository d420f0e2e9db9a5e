/*
 * One run of h5repack. Objects are made in the order of a walk. Values that hold references are written in a second
 * pass, when everything that they can point to exists.
 */
#ifndef H5REPACK_REPACK_H
#define H5REPACK_REPACK_H

#include "h5repack/options.h"

struct repack {
    const struct options *options;
    hid_t input, output;
    struct tree tree;
    struct seen committed; /* input datatypes, each with the ID of its copy as text */
    LIST(hid_t) committed_copies;
    struct identity *named; /* what each of the named requests is about */
    bool is_second_pass;
    const char *path;  /* of the object in hand */
    double seconds[2]; /* spent in reading and in writing its values */
};

/* objects.c. Each function here reports its failure. */
int repack_objects(struct repack *repack);
/* The type to store in the output, which is committed if the given one is. */
hid_t repack_type(struct repack *repack, hid_t type);
/* The line that -v prints for an object. */
void repack_announce(const struct repack *repack, const char *kind, const char *name, bool is_timed);
double repack_clock(void);

/* file.c. */
hid_t repack_create_file(const struct repack *repack, const char *name);
int repack_write_user_block(const struct repack *repack, const char *name);
int repack_set_group_settings(const struct options *options, hid_t list);

/* datasets.c and values.c. The first returns the new dataset, without its values if they hold references. */
hid_t repack_dataset(struct repack *repack, const struct node *node, hid_t dataset, bool needs_new_header);
int repack_values(struct repack *repack, hid_t source, hid_t target);

/* attributes.c. */
struct attribute_survey {
    bool has_references;
    bool has_large; /* too large for the oldest kind of object header */
};

int repack_survey_attributes(hid_t object, struct attribute_survey *out);
int repack_attributes(struct repack *repack, hid_t source, hid_t target);

/* references.c. Makes the references in elements that were read from the input point into the output. */
int repack_references(struct repack *repack, hid_t type, void *elements, size_t count);

static inline bool
type_has_references(hid_t type)
{
    return H5Tdetect_class(type, H5T_REFERENCE) > 0;
}

#endif
