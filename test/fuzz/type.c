/* Decodes a datatype and uses it. H5Tdecode is told no size, so this calls the decoder behind it. */
#include "fuzz/target.h"
#include "type/handle.h"

static void
convert(hid_t from, hid_t to, const uint8_t *bytes, size_t nbytes)
{
    static uint8_t element[4096], background[4096];
    if (H5Tget_size(from) > sizeof element || H5Tget_size(to) > sizeof element)
        return;
    memset(element, 0, sizeof element);
    memcpy(element, bytes, MIN(nbytes, sizeof element));
    H5Tconvert(from, to, 1, element, background, H5P_DEFAULT);
}

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    struct cursor in = cursor_over(bytes, nbytes, ENCODING_PLAIN);
    struct type *decoded = type_deserialize(&in);
    if (!decoded)
        return;
    hid_t type = type_register(decoded, TYPE_TRANSIENT, ID_APPLICATION);
    hid_t native = H5Tget_native_type(type, H5T_DIR_ASCEND), copy = H5Tcopy(type);
    char text[256];
    H5Tencode(type, text, &(size_t){sizeof text});
    /* Values with pointers in them cannot be made up. */
    if (!decoded->has_blobs && H5Tdetect_class(type, H5T_REFERENCE) == 0) {
        convert(type, native, in.at, cursor_left(&in));
        convert(native, type, in.at, cursor_left(&in));
        convert(type, H5T_NATIVE_DOUBLE, in.at, cursor_left(&in));
    }
    H5Tpack(copy);
    H5Tequal(copy, type);
    H5Tclose(copy);
    H5Tclose(native);
    H5Tclose(type);
    type_drop(decoded);
}
