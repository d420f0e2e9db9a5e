/* The onion driver is not supported. Its calls exist so that programs which name them load. */
#include "api/api.h"

static int
refuse(void)
{
    return FAIL(VFL, UNSUPPORTED, "h5loom has no onion driver");
}

hid_t
H5FD_onion_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN((hid_t)refuse());
}

herr_t
H5FDonion_get_revision_count(const char *filename, hid_t fapl_id, uint64_t *revision_count)
{
    API_ENTER(-1);
    H5TRACE3("e", "*si*UL", filename, fapl_id, revision_count);
    API_RETURN(refuse());
}

herr_t
H5Pget_fapl_onion(hid_t fapl_id, H5FD_onion_fapl_info_t *fa_out)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", fapl_id, fa_out);
    API_RETURN(refuse());
}

herr_t
H5Pset_fapl_onion(hid_t fapl_id, const H5FD_onion_fapl_info_t *fa)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", fapl_id, fa);
    API_RETURN(refuse());
}
