/* h5dump prints a file in the data description language. What its parts share. */
#ifndef H5DUMP_DUMP_H
#define H5DUMP_DUMP_H

#include "lib/access.h"
#include "lib/data.h"
#include "lib/tree.h"

/* One of -a, -d, -g, -l, -t and -N. */
struct request {
    int letter;
    const char *path;
    const char *subset[4]; /* start, stride, count and block as given; NULL if not */
};

struct bit_range {
    unsigned offset, nbits;
};

struct options {
    struct access access;
    struct style style;
    struct order order;
    LIST(struct request) requests;
    LIST(struct bit_range) packed;
    const char *data_path, *ddl_path; /* NULL for standard output, "" for none */
    enum binary_form binary;
    bool lists_contents, lists_attributes, shows_superblock, shows_properties, shows_ids;
    bool hides_data, hides_attribute_data, hides_attributes;
    H5D_vds_view_t view;
    uint64_t gap;
};

/* Returns -1 to go on with the files from optind, or else the exit code. */
int options_parse(struct options *options, int argc, char **argv);

struct dump {
    const struct options *options;
    struct output *out, *data_out, *attribute_out; /* the last two are for values, and may be the first */
    hid_t file, dataset_access;
    unsigned long file_number;
    struct seen shown;
    LIST(hid_t) unnamed; /* the committed types of datasets that have no link */
    unsigned external_depth;
    bool has_failed;
};

/* Reports an error, with the library's cause if it has one, and makes the tool fail in the end. */
#define DUMP_FAIL(dump, ...) ((dump)->has_failed = true, (void)tool_library_error(__VA_ARGS__))

/* Each prints one block. title is the name to show, and name is where to find it from the location. */
void dump_object(struct dump *dump, unsigned level, hid_t location, const char *name, const char *title);
void dump_dataset(struct dump *dump, unsigned level, hid_t dataset, const char *title, const struct subset *subset);
void dump_datatype(struct dump *dump, unsigned level, hid_t type, const char *title);
void dump_attribute(struct dump *dump, unsigned level, hid_t object, const char *name);
void dump_symbolic_link(struct dump *dump, unsigned level, hid_t location, const struct link *link, bool follows);

void dump_properties(struct dump *dump, unsigned level, hid_t dataset);
void dump_superblock(struct dump *dump);
void dump_contents(struct dump *dump);
void dump_request(struct dump *dump, const struct request *request);

/* "#address", to be freed. */
char *unnamed_title(hid_t type);

#endif
