/* A line of progress on standard error, if that is a terminal, once work has gone on for a second. */
#ifndef TOOLS_PROGRESS_H
#define TOOLS_PROGRESS_H

#include <stdint.h>

/* Cheap enough to call for every slab or object. */
void progress_show(const char *what, uint64_t done, uint64_t total);
/* Removes the line. tool_error and tool_finish do so; a tool must before it prints to the same terminal. */
void progress_clear(void);

#endif
