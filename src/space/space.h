/*
 * Dataspaces: an extent and a selection in it. They know nothing about files.
 *
 * A selection has an order, in which transfers pair its elements with those of another: row-major, except that points
 * keep the order in which they were given. An element's number in that order is its position.
 */
#ifndef SPACE_SPACE_H
#define SPACE_SPACE_H

#include "base/encoder.h"
#include "base/id.h"

enum selection_kind {
    SELECTION_NONE,
    SELECTION_ALL,
    SELECTION_POINTS,
    SELECTION_REGULAR,
    SELECTION_SPANS
};

/*
 * One dimension of a regular hyperslab. Blocks never touch: touching ones are merged, and count 1 has stride 1.
 * In an unlimited selection, the count or the block of one axis is H5S_UNLIMITED.
 */
struct axis {
    hsize_t start, stride, count, block;
};

/*
 * One dimension of an irregular hyperslab: ascending, disjoint intervals, at least one. Intervals that touch differ in
 * what lies below them. Lists are immutable and shared.
 */
struct span_list {
    size_t references, count;
    hsize_t nelements;
    struct span {
        hsize_t low, high;      /* inclusive */
        hsize_t nbefore;        /* elements in the earlier spans of this list */
        struct span_list *down; /* what each coordinate of the interval selects; NULL in the last dimension */
    } spans[];
};

/* Stands for the number of elements in an extent that has more. Only chunks or virtual mappings can hold such a one. */
#define SPACE_VAST (H5S_UNLIMITED - 1)

/* A selection of no elements is SELECTION_NONE, or SELECTION_ALL of an empty extent. Arrays hold rank entries. */
struct space {
    H5S_class_t class;
    unsigned rank;
    enum selection_kind kind;
    bool has_offset;   /* offset[] is added to every selected coordinate; never with SELECTION_ALL */
    bool is_unlimited; /* the selection is regular and endless; nselected is then H5S_UNLIMITED */
    hsize_t nelements; /* of the extent */
    hsize_t nselected;
    hsize_t *points;         /* SELECTION_POINTS: rank coordinates for each */
    struct span_list *spans; /* SELECTION_SPANS */
    /* Private. */
    size_t points_before, points_after; /* room around the points */
    struct deferred *deferred;          /* set operations not yet carried out */
    uint32_t merged_axes;               /* with given_strides, how the program spelled a regular hyperslab */
    bool was_offset;                    /* offset[] is not all zeros */
    /* Public again. */
    hsize_t dims[H5S_MAX_RANK];
    union {
        struct axis axes[H5S_MAX_RANK]; /* SELECTION_REGULAR */
        struct point_range {
            hsize_t low, high;
        } point_ranges[H5S_MAX_RANK]; /* SELECTION_POINTS: their bounding box */
    };
    hsize_t max_dims[H5S_MAX_RANK];
    hssize_t offset[H5S_MAX_RANK];
    hsize_t given_strides[H5S_MAX_RANK];
};

/*
 * Sets up a space in the caller's memory with everything selected. max_dims may be NULL; rank 0 is a scalar. The *_init
 * functions leave the space fit for release on failure too, as is one whose fields before dims[] are zero.
 */
int space_init(struct space *space, unsigned rank, const hsize_t *dims, const hsize_t *max_dims);
void space_init_null(struct space *space);
/* The other's extent with everything selected. */
void space_init_extent(struct space *space, const struct space *other);
/* The other's extent, selection and offset. */
int space_init_copy(struct space *space, const struct space *other);
void space_release(struct space *space);

/* Declares a null space that is released at scope exit, without the cost of clearing its arrays. */
#define LOCAL_SPACE(name) \
    AUTO(space) name;     \
    space_init_null(&name)

/* These are on the heap, and end with space_destroy, which accepts NULL. space_create gives a null space. */
struct space *space_create(void);
struct space *space_copy(const struct space *space);
struct space *space_copy_extent(const struct space *space);
void space_destroy(struct space *space);

/* Changes the current dimensions and keeps rank, maxima and selection. The caller checks the maxima. */
int space_resize(struct space *space, const hsize_t *dims);
/* Gives the space the other's extent. Points and hyperslabs of another rank give way to selecting everything. */
void space_set_extent(struct space *space, const struct space *other);
bool extent_equal(const struct space *a, const struct space *b);
/* False for a simple space that has not been given dimensions yet. */
static inline bool
space_has_extent(const struct space *space)
{
    return space->class != H5S_SIMPLE || space->rank;
}

/* One of a space's numbers of elements as the API returns it. SPACE_VAST is an error. */
static inline hssize_t
space_public_count(hsize_t count)
{
    return count == SPACE_VAST ? FAIL(DATASPACE, OVERFLOW, "the dataspace has more elements than 64 bits can count")
                               : (hssize_t)count;
}

/* Whether some maximum exceeds its dimension. */
bool extent_can_grow(const struct space *space);

/* NULL, with an error pushed, unless the ID is a dataspace. Always use this, never id_object: it settles the space. */
struct space *space_from_id(hid_t id);
/* For calls that neither look at the selection nor copy it, or that go on to selection_add_hyperslab. */
struct space *space_from_id_unsettled(hid_t id);
/* Takes the space over, on failure too. Accepts NULL, and fails. */
hid_t space_register(struct space *space, enum id_holder holder);

/* The dataspace message, in the oldest version allowed. The decoder initialises *out, with everything selected. */
int extent_encode(const struct space *space, struct encoder *out);
int extent_decode(struct cursor *in, struct space *out);

int space_module_init(void);
void space_module_shutdown(void);

#endif
