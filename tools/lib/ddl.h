/* Datatypes and dataspaces in h5dump's data description language. */
#ifndef TOOLS_DDL_H
#define TOOLS_DDL_H

#include "lib/output.h"

/* Adds the type to the current line, which is at that level. */
void ddl_type(struct output *out, unsigned level, hid_t type);
/* The DATATYPE and DATASPACE lines of a dataset or attribute. A committed type is given by its path. */
void ddl_type_and_space(struct output *out, unsigned level, hid_t type, hid_t space);

/* Says whether the type is committed without a link and new. From then on it is given as "/#address". */
bool ddl_declare_unnamed(hid_t type);
void ddl_forget_unnamed(void);

/* Adds one member's value, as a number if its size allows. */
void text_enum_value(struct text *text, hid_t type, unsigned member);
/* " little-endian" and the like; "" for a single byte. */
const char *order_words(hid_t type);

#endif
