/* The slow patterns that a run shows, each with its evidence and the change to make. docs/tracing.md has the rules. */
#ifndef H5TRACE_FINDINGS_H
#define H5TRACE_FINDINGS_H

#include "h5trace/analysis.h"

struct finding {
    const char *kind; /* for scripts */
    const char *title, *change;
    char *evidence;
    uint64_t lost_time; /* an estimate, for one rank */
};

struct findings {
    LIST(struct finding) list; /* the costliest first */
};

void findings_init(struct findings *findings, const struct analysis *analysis, bool wants_all);
void findings_release(struct findings *findings);

#endif
