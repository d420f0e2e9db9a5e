/*
 * Data transforms: arithmetic on each element, written as an expression such as "2*x + 1". The text is parsed once,
 * with bounded nesting, and applying the result does not change it.
 */
#ifndef TYPE_TRANSFORM_H
#define TYPE_TRANSFORM_H

#include "type/type.h"

struct transform;

struct transform *transform_parse(const char *expression);
const char *transform_text(const struct transform *transform);
/* Accepts NULL. */
void transform_destroy(struct transform *transform);

/* In place, on packed elements of a native integer or floating-point type; any other type is an error. */
int transform_apply(const struct transform *transform, const struct type *type, void *elements, size_t count);

#endif
