/*
 * Making selections of any kind, and questions about them. Coordinates are without the offset unless it says so. A
 * selection may lie outside its extent; whoever touches memory with one asks selection_is_valid first.
 */
#ifndef SPACE_SELECTION_H
#define SPACE_SELECTION_H

#include "space/space.h"

void selection_set_all(struct space *space);
void selection_set_none(struct space *space);
/* One block; a size of 0 selects nothing. The block must not pass the largest coordinate. */
void selection_set_block(struct space *space, const hsize_t *start, const hsize_t *sizes);
/* As H5Sselect_elements and H5Sselect_hyperslab, checks included. stride and block may be NULL. */
int selection_add_points(struct space *space, H5S_seloper_t operation, size_t count, const hsize_t *coordinates);
int selection_add_hyperslab(struct space *space, H5S_seloper_t operation, const hsize_t *start, const hsize_t *stride,
                            const hsize_t *count, const hsize_t *block);
/* A set operation between selections of one rank, neither of them points. The result replaces the first. */
int selection_combine(struct space *space, H5S_seloper_t operation, const struct space *other);
/* Takes the other's selection and offset; the ranks must agree unless it selects all or nothing. */
int selection_copy(struct space *space, const struct space *other);
/* Adds the distance to every selected coordinate; fails if one would leave the range of coordinates. */
int selection_move(struct space *space, const hssize_t *distance);
/* NULL stands for zeros. */
void selection_set_offset(struct space *space, const hssize_t *offset);
/* Moves the selection by its offset, which becomes zero. */
int selection_apply_offset(struct space *space);

H5S_sel_type selection_type(const struct space *space);
/* Whether they select the same coordinates in the same way; extents and offsets are ignored. */
bool selection_equal(const struct space *a, const struct space *b);
/* Whether one is the other moved, with leading dimensions of one element added or removed. */
bool selection_same_shape(const struct space *a, const struct space *b);
/* The inclusive bounding box; false if nothing is selected. An endless axis gives H5S_UNLIMITED. */
bool selection_box(const struct space *space, hsize_t *low, hsize_t *high);
/* The same with the offset. Fails if nothing is selected or a coordinate falls below zero. */
int selection_bounds(const struct space *space, hsize_t *low, hsize_t *high);
/* Whether any selected element lies in the inclusive box. */
bool selection_meets_block(const struct space *space, const hsize_t *low, const hsize_t *high);

/* Whether the selection, moved by its offset, is finite and lies inside an extent of the same rank. */
bool selection_fits(const struct space *space, const hsize_t *dims);

/*
 * Stock lets a point's coordinate equal its dimension; the point then names the element with the same row-major number,
 * as if the coordinate had carried over. This is true of points that do not fit, but all name elements in that way.
 */
bool selection_needs_carry(const struct space *space);
/* For such a selection: a copy on the heap that names the same elements, and fits. */
struct space *selection_carry(const struct space *space);

/* Whether each selected element is one of the space's own extent. */
static inline bool
selection_is_valid(const struct space *space)
{
    return selection_fits(space, space->dims) || selection_needs_carry(space);
}

/* The coordinates of the element with a row-major number below nelements. */
void extent_coordinates(const struct space *space, hsize_t number, hsize_t *out);

/* The coordinates of the element at a position below nselected. */
void selection_coordinates(const struct space *space, hsize_t position, hsize_t *out);

/* Selected elements, in row-major numbering of the extent: count runs of length elements, step apart. */
struct selection_run {
    hsize_t start, length, count, step;
};

/*
 * The elements from a position below nselected onwards, as far as one strided run can describe them. Trailing
 * dimensions that are selected whole are merged into the run, and the offset is applied. The selection must be valid.
 */
void selection_locate(const struct space *space, hsize_t position, struct selection_run *out);

/* Copy count selected elements, from a position onwards, between an array of the extent's shape and packed memory. */
void selection_gather(const struct space *space, hsize_t position, hsize_t count, size_t element_nbytes,
                      const void *array, void *packed);
void selection_scatter(const struct space *space, hsize_t position, hsize_t count, size_t element_nbytes,
                       const void *packed, void *array);
/* Copies one element to every selected place of the array; NULL stands for zeros. */
void selection_fill(const struct space *space, const void *element, size_t element_nbytes, void *array);

/*
 * source and target select equally many elements, paired by position. Initialises *out with the target's extent and
 * those of its elements whose partners are also selected in window, which has the source's rank. The offsets of source
 * and target are applied, the window's is not, and the result has none. Points stay points, in their order.
 */
int selection_project(const struct space *source, const struct space *target, const struct space *window,
                      struct space *out);
/* Projects the elements at some consecutive positions. */
int selection_slice(const struct space *space, hsize_t first, hsize_t count, struct space *out);

#endif
