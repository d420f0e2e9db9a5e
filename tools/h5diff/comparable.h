/* Whether two datasets or attributes have types and shapes that can be compared, and if not, why. */
#ifndef H5DIFF_COMPARABLE_H
#define H5DIFF_COMPARABLE_H

#include "h5diff/diff.h"

struct shape {
    int rank;
    hsize_t dims[H5S_MAX_RANK], max_dims[H5S_MAX_RANK];
    hsize_t nelements;
};

int shape_of(hid_t space, struct shape *out);
/* "[2x3]", or "H5S_SCALAR". */
void shape_say(struct diff *diff, int rank, const hsize_t *dims);

/* Notes that the two cannot be compared. Returns whether the reason is to be said. */
bool comparable_deny(struct diff *diff);
/* Gives the warnings and reasons that the mode asks for. */
bool comparable_check(struct diff *diff, const hid_t types[2], const struct shape shapes[2], struct names names);

/* The member of the second compound that goes with one of the first: by name if all names match, else by number. */
bool compounds_match_by_name(hid_t first, hid_t second);
unsigned compound_partner(hid_t first, hid_t second, unsigned member, bool by_name);

#endif
