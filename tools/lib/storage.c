#include "lib/storage.h"

bool
filter_get(hid_t creation, unsigned index, struct filter *out)
{
    if ((int)index >= H5Pget_nfilters(creation))
        return false;
    *out = (struct filter){.nvalues = COUNT_OF(out->values)};
    out->id =
        H5Pget_filter2(creation, index, &out->flags, &out->nvalues, out->values, sizeof out->name - 1, out->name, NULL);
    out->nvalues = MIN(out->nvalues, COUNT_OF(out->values));
    return out->id >= 0;
}

struct external_file
external_file(hid_t creation, unsigned index)
{
    struct external_file file = {0};
    H5Pget_external(creation, index, sizeof file.name - 1, file.name, &file.offset, &file.nbytes);
    return file;
}

char *
mapping_name(ssize_t (*get)(hid_t, size_t, char *, size_t), hid_t creation, size_t index)
{
    ssize_t length = get(creation, index, NULL, 0);
    char *name = tool_allocate((size_t)MAX(length, 0) + 1, 1);
    if (length > 0)
        get(creation, index, name, (size_t)length + 1);
    return name;
}

hsize_t
logical_nbytes(hid_t dataset)
{
    AUTO_ID hid_t type = H5Dget_type(dataset), space = H5Dget_space(dataset);
    hssize_t nelements = H5Sget_simple_extent_npoints(space);
    return (hsize_t)MAX(nelements, 0) * H5Tget_size(type);
}
