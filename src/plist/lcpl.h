/* Link and attribute creation lists, and their parent, which says how a name is encoded. */
#ifndef PLIST_LCPL_H
#define PLIST_LCPL_H

#include "plist/plist.h"

struct strcpl {
    H5T_cset_t encoding;
};

struct acpl {
    struct strcpl name;
};

struct lcpl {
    struct strcpl name;
    unsigned create_parents;
};

PLIST_ACCESSOR(strcpl, PLIST_STRING_CREATE)
PLIST_ACCESSOR(lcpl, PLIST_LINK_CREATE)

#endif
