#include "h5diff/form.h"

#include "h5diff/comparable.h"
#include "lib/slab.h"

static enum form_kind
kind_of(const struct form *form)
{
    bool is_wide = MAX(form->nbytes[0], form->nbytes[1]) > sizeof(uint64_t);
    switch (H5Tget_class(form->types[0])) {
    case H5T_INTEGER:
        return is_wide ? FORM_BYTES : FORM_INTEGER;
    case H5T_FLOAT:
        return FORM_FLOAT;
    case H5T_ENUM:
        return FORM_ENUM;
    case H5T_STRING:
        return H5Tis_variable_str(form->types[0]) > 0 ? FORM_STRING_POINTER : FORM_STRING;
    case H5T_COMPOUND:
        return FORM_COMPOUND;
    case H5T_ARRAY:
        return FORM_ARRAY;
    case H5T_VLEN:
        return FORM_SEQUENCE;
    case H5T_REFERENCE:
        return H5Tequal(form->types[0], H5T_STD_REF) > 0 && H5Tequal(form->types[1], H5T_STD_REF) > 0
                   ? FORM_REFERENCE
                   : FORM_OLD_REFERENCE;
    default:
        return FORM_BYTES;
    }
}

/* Takes the types over. */
static void
describe(struct form *form, hid_t first, hid_t second)
{
    *form = (struct form){.types = {first, second}, .nbytes = {H5Tget_size(first), H5Tget_size(second)}};
    form->kind = kind_of(form);
    for (int i = 0; i < 2 && form->kind == FORM_INTEGER; i++)
        form->is_signed[i] = H5Tget_sign(form->types[i]) == H5T_SGN_2;
    form->is_terminated =
        form->kind == FORM_STRING && (H5Tget_strpad(first) == H5T_STR_NULLTERM || form->nbytes[0] != form->nbytes[1]);
    form->is_flat = H5Tequal(first, second) > 0 && !elements_need_reclaiming(first);
    form->has_references = form->kind == FORM_REFERENCE;
    if (form->kind == FORM_ARRAY || form->kind == FORM_SEQUENCE) {
        form->parts = tool_allocate(form->nparts = 1, sizeof *form->parts);
        describe(form->parts, H5Tget_super(first), H5Tget_super(second));
    } else if (form->kind == FORM_COMPOUND) {
        bool by_name = compounds_match_by_name(first, second);
        form->parts = tool_allocate(form->nparts = (size_t)H5Tget_nmembers(first), sizeof *form->parts);
        for (unsigned i = 0; i < form->nparts; i++) {
            unsigned partner = compound_partner(first, second, i, by_name);
            describe(&form->parts[i], H5Tget_member_type(first, i), H5Tget_member_type(second, partner));
            form->parts[i].offsets[0] = H5Tget_member_offset(first, i);
            form->parts[i].offsets[1] = H5Tget_member_offset(second, partner);
        }
    }
    for (size_t i = 0; i < form->nparts; i++)
        form->has_references |= form->parts[i].has_references;
}

/* Integers that no native type holds are compared as the bytes of their little-endian form. */
static hid_t
memory_type_for(hid_t stored)
{
    H5T_class_t class = H5Tget_class(stored);
    if (class == H5T_REFERENCE)
        return H5Tcopy(H5T_STD_REF);
    if ((class != H5T_INTEGER && class != H5T_BITFIELD) || H5Tget_precision(stored) <= 64)
        return H5Tget_native_type(stored, H5T_DIR_DEFAULT);
    hid_t wide = H5Tcopy(stored);
    H5Tset_order(wide, H5T_ORDER_LE);
    return wide;
}

int
form_init(struct form *form, const hid_t stored[2])
{
    hid_t types[] = {memory_type_for(stored[0]), memory_type_for(stored[1])};
    *form = (struct form){.types = {types[0], types[1]}};
    if (types[0] < 0 || types[1] < 0)
        return -1;
    /* The library widens the narrower side faster than comparing across widths would be. */
    H5T_class_t class = H5Tget_class(types[0]);
    int wider = H5Tget_size(types[1]) > H5Tget_size(types[0]);
    if (H5Tget_size(types[0]) != H5Tget_size(types[1]) &&
        (class == H5T_FLOAT || class == H5T_BITFIELD || class == H5T_STRING ||
         (class == H5T_INTEGER && H5Tget_sign(types[0]) == H5Tget_sign(types[1]))) &&
        (class != H5T_STRING || H5Tget_cset(types[0]) == H5Tget_cset(types[1]))) {
        H5Tclose(types[!wider]);
        types[!wider] = H5Tcopy(types[wider]);
    }
    describe(form, types[0], types[1]);
    return 0;
}

void
form_release(struct form *form)
{
    for (size_t i = 0; i < form->nparts; i++)
        form_release(&form->parts[i]);
    free(form->parts);
    tool_close_indirect(&form->types[0]);
    tool_close_indirect(&form->types[1]);
}

void
form_reclaim(const struct form *form, int side, void *elements, size_t count)
{
    if (form->is_flat || !elements_need_reclaiming(form->types[side]))
        return;
    elements_reclaim(form->types[side], elements, count);
    memset(elements, 0, count * form->nbytes[side]);
}
