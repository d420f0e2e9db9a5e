/* The memory and file forms of types that hold variable-length values or references. */
#include "type/build.h"

static size_t
part_nbytes(const struct type *type, size_t address_nbytes)
{
    size_t blob_id_nbytes = address_nbytes + 4;
    if (type->class == H5T_VLEN)
        return address_nbytes ? 4 + blob_id_nbytes : type->is_string ? sizeof(char *) : sizeof(hvl_t);
    switch (type->reference_kind) {
    case H5R_OBJECT1:
        return address_nbytes ? address_nbytes : sizeof(hobj_ref_t);
    case H5R_DATASET_REGION1:
        return address_nbytes ? blob_id_nbytes : sizeof(hdset_reg_ref_t);
    default:
        return address_nbytes ? 2 + 4 + blob_id_nbytes : sizeof(H5R_ref_t);
    }
}

static int
reform_in_place(struct type **place, uint8_t address_nbytes)
{
    struct type *reformed = type_reform(*place, address_nbytes);
    TRY_POINTER(reformed);
    type_drop(*place);
    *place = reformed;
    return 0;
}

/* Each member moves by as much as those before it have grown, so the gaps keep their sizes. */
static int
reform_members(struct type *type, uint8_t address_nbytes)
{
    type_sort_members(type);
    size_t old_end = 0, end = 0;
    VECTOR_EACH (member, &type->members) {
        size_t gap = member->offset - old_end;
        old_end = member->offset + member->type->nbytes;
        TRY(reform_in_place(&member->type, address_nbytes));
        member->offset = end + gap;
        if (add_overflows(member->offset, member->type->nbytes, &end) || end > PTRDIFF_MAX / 2)
            return FAIL(DATATYPE, OVERFLOW, "the size of a compound datatype overflows");
    }
    type->nbytes = end + (type->nbytes - old_end);
    return 0;
}

struct type *
type_reform(const struct type *type, uint8_t address_nbytes)
{
    if (!type->has_forms)
        return type_retain(type);
    AUTO_TYPE struct type *form = type_clone(type);
    if (!form)
        return NULL;
    form->address_nbytes = address_nbytes;
    if (form->base)
        TRY_OR_NULL(reform_in_place(&form->base, address_nbytes));
    if (form->class == H5T_COMPOUND)
        TRY_OR_NULL(reform_members(form, address_nbytes));
    else if (form->class != H5T_ARRAY)
        form->nbytes = part_nbytes(form, address_nbytes);
    if (form->class == H5T_REFERENCE)
        form->bits.precision = 8 * form->nbytes;
    TRY_OR_NULL(type_settle(form));
    return TAKE(form);
}

struct type *
type_in_file(const struct type *type, struct encoding encoding)
{
    return type->address_nbytes == encoding.address_nbytes ? type_retain(type)
                                                           : type_reform(type, encoding.address_nbytes);
}

struct type *
type_in_memory(const struct type *type)
{
    return type->address_nbytes ? type_reform(type, 0) : type_retain(type);
}
