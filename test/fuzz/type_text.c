/* Parses the text of a datatype, and prints it again. */
#include <hdf5_hl.h>

#include "fuzz/target.h"

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    char *text = strndup((const char *)bytes, nbytes), printed[512];
    hid_t type = H5LTtext_to_dtype(text, H5LT_DDL);
    if (type >= 0) {
        H5LTdtype_to_text(type, printed, H5LT_DDL, &(size_t){sizeof printed});
        H5Tclose(type);
    }
    free(text);
}
