/* The properties of numbers, strings and opaque types. A derived type answers for the type it is made of. */
#include "api/datatype.h"
#include "type/build.h"

/* Sets of classes, as the public class numbers' bits. */
enum {
    INTEGERS = 1 << H5T_INTEGER,
    FLOATS = 1 << H5T_FLOAT,
    STRINGS = 1 << H5T_STRING,
    OPAQUES = 1 << H5T_OPAQUE,
    WITH_BITS = INTEGERS | FLOATS | STRINGS | 1 << H5T_TIME | 1 << H5T_BITFIELD
};

static const struct type *
find_inside(const struct type *type, unsigned classes)
{
    while (type->base && !(type->is_string && classes == STRINGS))
        type = type->base;
    if (classes >> datatype_public_class(type) & 1)
        return type;
    const hid_t minor = classes == FLOATS ? H5E_BADTYPE_g : classes & STRINGS ? H5E_UNSUPPORTED_g : H5E_CANTINIT_g;
    error_push(__FILE__, __func__, __LINE__, H5E_DATATYPE_g, minor, 0, "operation not defined for datatype class");
    return NULL;
}

static const struct type *
inspect(hid_t id, unsigned classes)
{
    DATATYPE(type, id, NULL);
    return find_inside(type, classes);
}

/* Starts a draft, and returns the type in it to change. */
static struct type *
revise(struct draft *draft, hid_t id, unsigned classes)
{
    if (draft_init(draft, id) < 0 || !find_inside(draft->type, classes))
        return NULL;
    return type_own_inside(&draft->type, classes == STRINGS);
}

#define GET(id, classes, field, failure_value)      \
    const struct type *type = inspect(id, classes); \
    API_RETURN(type ? type->field : failure_value)

#define REVISE(id, classes)                          \
    AUTO(draft) draft = {0};                         \
    struct type *type = revise(&draft, id, classes); \
    TRY_POINTER(type)

static int
check_choice(int value, int count, const char *what)
{
    return value < 0 || value >= count ? FAIL(ARGS, BADVALUE, "%d is not a valid %s", value, what) : 0;
}

H5T_order_t
H5Tget_order(hid_t type_id)
{
    API_ENTER(H5T_ORDER_ERROR);
    H5TRACE1("To", "i", type_id);
    DATATYPE(type, type_id, H5T_ORDER_ERROR);
    API_RETURN(type_order(type));
}

herr_t
H5Tset_order(hid_t type_id, H5T_order_t order)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTo", type_id, order);
    AUTO(draft) draft = {0};
    TRY(draft_init(&draft, type_id));
    TRY(check_choice(order, order == H5T_ORDER_NONE ? H5T_ORDER_NONE + 1 : H5T_ORDER_MIXED, "byte order"));
    if (type_set_order(&draft.type, order) < 0)
        return FAIL(DATATYPE, UNSUPPORTED, "can't set the byte order");
    API_RETURN(draft_keep(&draft));
}

size_t
H5Tget_precision(hid_t type_id)
{
    API_ENTER(0);
    H5TRACE1("z", "i", type_id);
    GET(type_id, WITH_BITS, bits.precision, 0);
}

herr_t
H5Tset_precision(hid_t type_id, size_t prec)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", type_id, prec);
    AUTO(draft) draft = {0};
    TRY(draft_init(&draft, type_id));
    if (!prec)
        return FAIL(ARGS, BADVALUE, "precision must be positive");
    if (type_set_precision(&draft.type, prec) < 0)
        return FAIL(DATATYPE, CANTSET, "unable to set precision");
    API_RETURN(draft_keep(&draft));
}

int
H5Tget_offset(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", type_id);
    const struct type *type = inspect(type_id, WITH_BITS);
    API_RETURN(type ? (int)type->bits.offset : -1);
}

herr_t
H5Tset_offset(hid_t type_id, size_t offset)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", type_id, offset);
    AUTO(draft) draft = {0};
    TRY(draft_init(&draft, type_id));
    if (type_set_offset(&draft.type, offset) < 0)
        return FAIL(DATATYPE, CANTINIT, "unable to set offset");
    API_RETURN(draft_keep(&draft));
}

#define GIVE(pointer, value) (pointer ? (void)(*(pointer) = (value)) : (void)0)

herr_t
H5Tget_pad(hid_t type_id, H5T_pad_t *lsb, H5T_pad_t *msb)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Tp*Tp", type_id, lsb, msb);
    const struct type *type = inspect(type_id, WITH_BITS);
    TRY_POINTER(type);
    GIVE(lsb, type->bits.low_pad);
    GIVE(msb, type->bits.high_pad);
    API_RETURN(0);
}

herr_t
H5Tset_pad(hid_t type_id, H5T_pad_t lsb, H5T_pad_t msb)
{
    API_ENTER(-1);
    H5TRACE3("e", "iTpTp", type_id, lsb, msb);
    REVISE(type_id, WITH_BITS);
    TRY(check_choice(lsb, H5T_NPAD, "padding"));
    TRY(check_choice(msb, H5T_NPAD, "padding"));
    type->bits.low_pad = lsb;
    type->bits.high_pad = msb;
    API_RETURN(draft_keep(&draft));
}

H5T_sign_t
H5Tget_sign(hid_t type_id)
{
    API_ENTER(H5T_SGN_ERROR);
    H5TRACE1("Ts", "i", type_id);
    const struct type *type = inspect(type_id, INTEGERS);
    API_RETURN(!type ? H5T_SGN_ERROR : type->is_signed ? H5T_SGN_2 : H5T_SGN_NONE);
}

herr_t
H5Tset_sign(hid_t type_id, H5T_sign_t sign)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTs", type_id, sign);
    REVISE(type_id, INTEGERS);
    TRY(check_choice(sign, H5T_NSGN, "sign"));
    type->is_signed = sign == H5T_SGN_2;
    API_RETURN(draft_keep(&draft));
}

herr_t
H5Tget_fields(hid_t type_id, size_t *spos, size_t *epos, size_t *esize, size_t *mpos, size_t *msize)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*z*z*z*z*z", type_id, spos, epos, esize, mpos, msize);
    const struct type *type = inspect(type_id, FLOATS);
    TRY_POINTER(type);
    GIVE(spos, type->floating.sign_position);
    GIVE(epos, type->floating.exponent_position);
    GIVE(esize, type->floating.exponent_nbits);
    GIVE(mpos, type->floating.mantissa_position);
    GIVE(msize, type->floating.mantissa_nbits);
    API_RETURN(0);
}

static bool
overlap(size_t a, size_t a_nbits, size_t b, size_t b_nbits)
{
    return a < b + b_nbits && b < a + a_nbits;
}

herr_t
H5Tset_fields(hid_t type_id, size_t spos, size_t epos, size_t esize, size_t mpos, size_t msize)
{
    API_ENTER(-1);
    H5TRACE6("e", "izzzzz", type_id, spos, epos, esize, mpos, msize);
    REVISE(type_id, FLOATS);
    struct float_layout *layout = &type->floating;
    *layout = (struct float_layout){spos, epos, esize, mpos, msize, layout->bias, layout->norm, layout->inner_pad};
    if (!esize || !msize || !float_layout_fits(layout, type->bits.offset + type->bits.precision))
        return FAIL(ARGS, BADVALUE, "the sign, exponent and mantissa must lie within the precision");
    if (overlap(spos, 1, epos, esize) || overlap(spos, 1, mpos, msize) || overlap(epos, esize, mpos, msize))
        return FAIL(ARGS, BADVALUE, "the sign, exponent and mantissa overlap");
    API_RETURN(draft_keep(&draft));
}

size_t
H5Tget_ebias(hid_t type_id)
{
    API_ENTER(0);
    H5TRACE1("z", "i", type_id);
    GET(type_id, FLOATS, floating.bias, 0);
}

herr_t
H5Tset_ebias(hid_t type_id, size_t ebias)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", type_id, ebias);
    REVISE(type_id, FLOATS);
    type->floating.bias = ebias;
    API_RETURN(draft_keep(&draft));
}

H5T_norm_t
H5Tget_norm(hid_t type_id)
{
    API_ENTER(H5T_NORM_ERROR);
    H5TRACE1("Tn", "i", type_id);
    GET(type_id, FLOATS, floating.norm, H5T_NORM_ERROR);
}

herr_t
H5Tset_norm(hid_t type_id, H5T_norm_t norm)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTn", type_id, norm);
    REVISE(type_id, FLOATS);
    TRY(check_choice(norm, H5T_NORM_NONE + 1, "normalization"));
    type->floating.norm = norm;
    API_RETURN(draft_keep(&draft));
}

H5T_pad_t
H5Tget_inpad(hid_t type_id)
{
    API_ENTER(H5T_PAD_ERROR);
    H5TRACE1("Tp", "i", type_id);
    GET(type_id, FLOATS, floating.inner_pad, H5T_PAD_ERROR);
}

herr_t
H5Tset_inpad(hid_t type_id, H5T_pad_t pad)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTp", type_id, pad);
    REVISE(type_id, FLOATS);
    TRY(check_choice(pad, H5T_NPAD, "padding"));
    type->floating.inner_pad = pad;
    API_RETURN(draft_keep(&draft));
}

H5T_cset_t
H5Tget_cset(hid_t type_id)
{
    API_ENTER(H5T_CSET_ERROR);
    H5TRACE1("Tc", "i", type_id);
    GET(type_id, STRINGS, cset, H5T_CSET_ERROR);
}

herr_t
H5Tset_cset(hid_t type_id, H5T_cset_t cset)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTc", type_id, cset);
    REVISE(type_id, STRINGS);
    TRY(check_choice(cset, H5T_NCSET, "character set"));
    type->cset = cset;
    API_RETURN(draft_keep(&draft));
}

H5T_str_t
H5Tget_strpad(hid_t type_id)
{
    API_ENTER(H5T_STR_ERROR);
    H5TRACE1("Tz", "i", type_id);
    GET(type_id, STRINGS, string_pad, H5T_STR_ERROR);
}

herr_t
H5Tset_strpad(hid_t type_id, H5T_str_t strpad)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTz", type_id, strpad);
    REVISE(type_id, STRINGS);
    TRY(check_choice(strpad, H5T_NSTR, "string padding"));
    type->string_pad = strpad;
    API_RETURN(draft_keep(&draft));
}

char *
H5Tget_tag(hid_t type)
{
    API_ENTER(NULL);
    H5TRACE1("*s", "i", type);
    const struct type *opaque = inspect(type, OPAQUES);
    API_RETURN(opaque ? string_duplicate(opaque->tag) : NULL);
}

static int
set_tag(hid_t id, const char *tag)
{
    REVISE(id, OPAQUES);
    if (!tag || strlen(tag) >= H5T_OPAQUE_TAG_MAX)
        return FAIL(ARGS, BADVALUE, "a tag is a string of fewer than %d bytes", H5T_OPAQUE_TAG_MAX);
    free(type->tag);
    TRY_POINTER(type->tag = string_duplicate(tag));
    return draft_keep(&draft);
}

herr_t
H5Tset_tag(hid_t type, const char *tag)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", type, tag);
    API_RETURN(set_tag(type, tag));
}
