#include "filter/builtin.h"
#include "filter/filter.h"

/* Such elements are heap addresses, not values, so filters are not told about them and can only be optional. */
static bool
is_opaque_to_filters(const struct filter_target *target)
{
    return target->type->class == H5T_VLEN || !target->rank;
}

int
filter_target_nelements(const struct filter_target *target, unsigned *out)
{
    *out = 1;
    for (unsigned d = 0; d < target->rank; d++)
        if (multiply_overflows(*out, target->chunk_dims[d], out))
            return FAIL(PLINE, BADVALUE, "the chunk has too many elements for the filter");
    return 0;
}

bool
pipeline_needs_ids(const struct pipeline *pipeline, const struct filter_target *target)
{
    for (size_t i = 0; i < pipeline->count && !is_opaque_to_filters(target); i++) {
        const H5Z_class2_t *class = filter_foreign(pipeline->steps[i].id);
        if (class && (class->can_apply || class->set_local))
            return true;
    }
    return false;
}

int
pipeline_consult(const struct pipeline *pipeline, hid_t dcpl_id, hid_t type_id, hid_t space_id)
{
    AUTO(pipeline) copy = {0};
    TRY(pipeline_copy(pipeline, &copy));
    for (size_t i = 0; i < copy.count; i++) {
        const struct filter_step *step = &copy.steps[i];
        const H5Z_class2_t *class = filter_foreign(step->id);
        htri_t applies = class && class->can_apply ? class->can_apply(dcpl_id, type_id, space_id) : 1;
        if (applies < 0)
            return FAIL(PLINE, CANAPPLY, "the can_apply callback of filter %d failed", step->id);
        if (!applies && !(step->flags & H5Z_FLAG_OPTIONAL))
            return FAIL(PLINE, CANAPPLY, "filter %d does not suit this dataset", step->id);
    }
    for (size_t i = 0; i < copy.count; i++) {
        const H5Z_class2_t *class = filter_foreign(copy.steps[i].id);
        if (class && class->set_local && class->set_local(dcpl_id, type_id, space_id) < 0)
            return FAIL(PLINE, SETLOCAL, "the set_local callback of filter %d failed", copy.steps[i].id);
    }
    return 0;
}

int
pipeline_check_writable(const struct pipeline *pipeline)
{
    for (size_t i = 0; i < pipeline->count; i++) {
        const struct filter_step *step = &pipeline->steps[i];
        if (!filter_is_available(step->id)) {
            if (!(step->flags & H5Z_FLAG_OPTIONAL))
                return FAIL(PLINE, NOTFOUND, "required filter %d is not registered, and no plugin has it", step->id);
        } else if (!(filter_config(step->id) & H5Z_FILTER_CONFIG_ENCODE_ENABLED)) {
            return FAIL(PLINE, NOENCODER, "filter %d is present, but its encoding is disabled", step->id);
        }
    }
    return 0;
}

int
pipeline_prepare(struct pipeline *pipeline, const struct filter_target *target)
{
    TRY(pipeline_check_writable(pipeline));
    for (size_t i = 0; i < pipeline->count; i++) {
        struct filter_step *step = &pipeline->steps[i];
        const struct builtin_filter *builtin = filter_builtin(step->id);
        if (is_opaque_to_filters(target)) {
            if (!(step->flags & H5Z_FLAG_OPTIONAL))
                return FAIL(PLINE, CANTFILTER, "the dataset is not suitable for filters, and filter %d is mandatory",
                            step->id);
        } else if (builtin && builtin->prepare && builtin->prepare(step, target) < 0) {
            return FAIL(PLINE, SETLOCAL, "the %s filter does not suit this dataset", builtin->name);
        }
        if (!step->name && filter_name(step->id))
            TRY_POINTER(step->name = string_duplicate(filter_name(step->id)));
    }
    return 0;
}
