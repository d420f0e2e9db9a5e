/* Decodes a property list and uses it. H5Pdecode is told no size, so this calls the decoder behind it. */
#include "fuzz/target.h"
#include "plist/codec.h"

static herr_t
read_property(hid_t list, const char *name, void *data UNUSED)
{
    size_t nbytes;
    return H5Pget_size(list, name, &nbytes);
}

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    struct cursor in = cursor_over(bytes, nbytes, ENCODING_PLAIN);
    hid_t list = plist_decode(&in, PLIST_ROOT, ID_APPLICATION);
    if (list < 0)
        return;
    char encoded[4096];
    hid_t copy = H5Pcopy(list);
    H5Pequal(list, copy);
    H5Piterate(copy, NULL, read_property, NULL);
    H5Pencode2(copy, encoded, &(size_t){sizeof encoded}, H5P_DEFAULT);
    H5Pclose(copy);
    H5Pclose(list);
}
