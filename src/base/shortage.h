/*
 * Telling a lack of memory from other failures. Code that passes over what is missing or cannot be understood must not
 * pass over what it merely had no memory for.
 */
#ifndef BASE_SHORTAGE_H
#define BASE_SHORTAGE_H

#include <stdbool.h>
#include <stddef.h>

/* After a failure: whether one of the errors above that depth is a lack of memory. */
bool shortage_since(size_t depth);
/* Drops the errors above that depth, unless one is a lack of memory: then they stay, and it returns -1. */
int error_forgive(size_t depth);

#endif
