/*
 * Inside a conversion: a path is the way from one type to another, worked out once and then only read.
 *
 * Each kind of conversion has a planner, which fills in a path that has its two types. It returns 0 when it has, 1 if
 * there is no such way, or -1.
 */
#ifndef TYPE_PATH_H
#define TYPE_PATH_H

#include "type/conversion.h"

enum {
    NO_PATH = 1,
    /* How much of each side is worked on at a time, so that several passes over it stay in the first cache. */
    BATCH_NBYTES = 8192
};

/* Elements a fixed distance apart on either side, which do not overlap. */
struct batch {
    const uint8_t *source;
    uint8_t *target;
    size_t source_stride, target_stride, count;
};

/* One call of conversion_run. */
struct job {
    const struct conversion_context *context;
    /* Overwritten elements, each after its type's address. Their blobs go only once everything else has worked. */
    struct buffer replaced;
    struct buffer blob; /* scratch for whoever does not convert further while using it */
};

/* The two sides may be one if the sizes are equal. */
typedef void number_kernel(const uint8_t *source, uint8_t *target, size_t count, bool is_hard);

/* One member of a compound, or with no path a run of bytes to copy. */
struct step {
    size_t source_offset, target_offset, nbytes;
    struct path *path;
};

struct path {
    struct conversion conversion;
    size_t references;
    struct type *source, *target;
    int (*run)(const struct path *path, struct job *job, struct batch batch);

    struct path *inner; /* between base types */
    VECTOR(struct step) steps;
    uint32_t *partners; /* the target's member for each of a source enumeration's */
    struct enum_table *table;
    number_kernel *kernel;
    bool is_hard; /* follows C's rules for numbers, or was registered for these very types */
    struct foreign_path *foreign;
};

static inline const struct path *
path_of(const struct conversion *conversion)
{
    return (const struct path *)conversion;
}

/* As conversion_find, and returns NO_PATH without pushing an error. */
int conversion_path_find(const struct type *source, const struct type *target, struct path **out);
void path_drop(struct path *path);
/* Empties the cache, for when the choice of converters changes. */
void path_forget_all(void);
/* Makes the needs of an inner path the path's own. */
void path_inherit(struct path *path, const struct path *inner);

static inline int
path_run(const struct path *path, struct job *job, struct batch batch)
{
    return path->run(path, job, batch);
}

/* Runs over packed elements. */
static inline int
path_run_packed(const struct path *path, struct job *job, const void *source, void *target, size_t count)
{
    return path_run(path, job, (struct batch){source, target, path->source->nbytes, path->target->nbytes, count});
}

/* The batch without its first elements, and with at most limit. */
static inline struct batch
batch_slice(struct batch batch, size_t first, size_t limit)
{
    return (struct batch){batch.source + first * batch.source_stride, batch.target + first * batch.target_stride,
                          batch.source_stride, batch.target_stride, MIN(batch.count - first, limit)};
}

/* Loops with "source" and "target" at each element in turn. */
#define BATCH_EACH(batch)                                                       \
    for (uint8_t *source = (uint8_t *)(batch).source, *target = (batch).target, \
                 *end_ = target + (batch).count * (batch).target_stride;        \
         target != end_; source += (batch).source_stride, target += (batch).target_stride)

/* Copies nbytes of each element, as they are or in reverse. */
void batch_copy(struct batch batch, size_t nbytes);
void batch_reverse(struct batch batch, size_t nbytes);

/* Makes the path a plain copy. */
int plan_identity(struct path *path);
int plan_number(struct path *path);
int plan_string(struct path *path);
int plan_enum(struct path *path);
int plan_array(struct path *path);
int plan_compound(struct path *path);
int plan_sequence(struct path *path);
int plan_reference(struct path *path);

/* Asks the program what to do about an element: 1 if it has dealt with it, 0 if not, or -1 to give up. */
int job_raise(struct job *job, const struct path *path, H5T_conv_except_t exception, const uint8_t *source,
              uint8_t *target);
/* Notes that a variable-length value or reference in the target file is about to be overwritten. */
int job_replace(struct job *job, const struct type *type, const uint8_t *element);
/* The file of a side whose type is in the file form; NULL, with an error pushed, if the context has none. */
const struct type_file *job_file(const struct type_file *file);

#endif
