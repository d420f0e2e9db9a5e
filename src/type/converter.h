/*
 * A program's own converters. For two types that are not simply equal the order is: hard converters, the compiler's
 * conversions between native numbers, soft converters from the newest to the oldest, and the library's own.
 */
#ifndef TYPE_CONVERTER_H
#define TYPE_CONVERTER_H

#include "type/conversion.h"

struct path;

int converter_register(bool is_hard, const char *name, const struct type *source, const struct type *target,
                       H5T_conv_t function);
/* Removes what matches all of the arguments; NULL, an empty name and H5T_PERS_DONTCARE match anything. */
void converter_unregister(H5T_pers_t kind, const char *name, const struct type *source, const struct type *target,
                          H5T_conv_t function);
void converters_shutdown(void);

/* The program's function behind a conversion and its data, or NULL if the library does the work. */
H5T_conv_t conversion_foreign_function(const struct conversion *conversion, H5T_cdata_t **data);
/* As H5Tcompiler_conv. */
bool conversion_is_hard(const struct conversion *conversion);
/* The context of the conversion whose converter is running on this thread, or NULL. */
const struct conversion_context *converter_context(void);

/* The rest is for paths. */

/* Whether both are native numbers, and the program has not removed the conversions between those. */
bool converter_is_compiled(const struct type *source, const struct type *target);
/* A planner, which may also exchange the path for an equal one whose converter is already set up. */
int plan_foreign(struct path **path);
int foreign_run_in_place(const struct path *path, const struct conversion_context *context, void *elements,
                         void *background, size_t count);

/* IDs of a path's types, for the length of a callback. */
struct lent_types {
    hid_t source, target;
};

int lent_types_init(struct lent_types *ids, const struct path *path);
void lent_types_release(struct lent_types *ids);

#endif
