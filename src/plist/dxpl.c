#include "plist/dxpl.h"

struct conversion_context
dxpl_conversion_context(const struct dxpl *dxpl, hid_t dxpl_id)
{
    return (struct conversion_context){
        .on_exception = dxpl->exception_callback.function,
        .exception_data = dxpl->exception_callback.data,
        .allocate = dxpl->allocate,
        .allocate_data = dxpl->allocate_data,
        .free = dxpl->free,
        .free_data = dxpl->free_data,
        .dxpl_id = dxpl_id == H5P_DEFAULT ? H5P_LST_DATASET_XFER_ID_g : dxpl_id,
    };
}

struct filter_options
dxpl_filter_options(const struct dxpl *dxpl)
{
    return (struct filter_options){
        .skip_checksums = dxpl->checksums == H5Z_DISABLE_EDC,
        .on_failure = dxpl->filter_callback.function,
        .failure_data = dxpl->filter_callback.data,
    };
}
