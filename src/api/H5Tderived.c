/* Compounds, enumerations, arrays and sequences. */
#include "api/datatype.h"
#include "type/build.h"
#include "type/members.h"

enum {
    COMPOUNDS = 1 << H5T_COMPOUND,
    ENUMS = 1 << H5T_ENUM,
    ARRAYS = 1 << H5T_ARRAY
};

static const struct type *
of_class(hid_t id, unsigned classes)
{
    DATATYPE(type, id, NULL);
    if (classes >> type->class & 1)
        return type;
    return FAIL_NULL(ARGS, BADTYPE, "not %s datatype",
                     classes == ARRAYS      ? "an array"
                     : classes == ENUMS     ? "an enumeration"
                     : classes == COMPOUNDS ? "a compound"
                                            : "a compound or enumeration");
}

/* The type, if it is of one of these classes and has that member. */
static const struct type *
with_member(hid_t id, unsigned classes, unsigned member)
{
    const struct type *type = of_class(id, classes);
    if (type && member >= type->members.count)
        return FAIL_NULL(ARGS, BADVALUE, "invalid member number %u", member);
    return type;
}

static int
check_name(const char *name)
{
    return name && *name ? 0 : FAIL(ARGS, BADVALUE, "no member name");
}

static int
check_value(const void *value)
{
    return value ? 0 : FAIL(ARGS, BADVALUE, "no value buffer");
}

int
H5Tget_nmembers(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", type_id);
    const struct type *type = of_class(type_id, COMPOUNDS | ENUMS);
    API_RETURN(type ? (int)type->members.count : -1);
}

char *
H5Tget_member_name(hid_t type_id, unsigned membno)
{
    API_ENTER(NULL);
    H5TRACE2("*s", "iIu", type_id, membno);
    const struct type *type = with_member(type_id, COMPOUNDS | ENUMS, membno);
    API_RETURN(type ? string_duplicate(type->members.items[membno].name) : NULL);
}

int
H5Tget_member_index(hid_t type_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("Is", "i*s", type_id, name);
    const struct type *type = of_class(type_id, COMPOUNDS | ENUMS);
    TRY_POINTER(type);
    if (!name)
        return check_name(name);
    TRY(type_index_members(type));
    API_RETURN(type_find_name(type, name));
}

size_t
H5Tget_member_offset(hid_t type_id, unsigned membno)
{
    API_ENTER(0);
    H5TRACE2("z", "iIu", type_id, membno);
    const struct type *type = with_member(type_id, COMPOUNDS, membno);
    API_RETURN(type ? type->members.items[membno].offset : 0);
}

H5T_class_t
H5Tget_member_class(hid_t type_id, unsigned membno)
{
    API_ENTER(H5T_NO_CLASS);
    H5TRACE2("Tt", "iIu", type_id, membno);
    const struct type *type = with_member(type_id, COMPOUNDS, membno);
    API_RETURN(type ? datatype_public_class(type->members.items[membno].type) : H5T_NO_CLASS);
}

hid_t
H5Tget_member_type(hid_t type_id, unsigned membno)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE2("i", "iIu", type_id, membno);
    const struct type *type = with_member(type_id, COMPOUNDS, membno);
    TRY_POINTER(type);
    API_RETURN(type_register(type->members.items[membno].type, TYPE_TRANSIENT, ID_APPLICATION));
}

herr_t
H5Tinsert(hid_t parent_id, const char *name, size_t offset, hid_t member_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*szi", parent_id, name, offset, member_id);
    if (parent_id == member_id)
        return FAIL(ARGS, BADVALUE, "can't insert compound datatype within itself");
    TRY_POINTER(of_class(parent_id, COMPOUNDS));
    struct type_handle *handle = datatype_changeable(parent_id);
    if (!handle)
        return FAIL(ARGS, BADVALUE, "the compound datatype can't take more members");
    TRY(check_name(name));
    DATATYPE(given, member_id, -1);
    AUTO_TYPE struct type *member = type_in_memory(given);
    TRY_POINTER(member);
    API_RETURN(type_insert_member(&handle->type, name, offset, member));
}

herr_t
H5Tpack(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", type_id);
    DATATYPE(type, type_id, -1);
    if (!type_contains(type, H5T_COMPOUND))
        return FAIL(ARGS, BADTYPE, "not a compound datatype");
    AUTO_TYPE struct type *packed = type_retain(type);
    TRY(type_pack(&packed));
    if (packed == type)
        API_RETURN(0);
    AUTO(draft) draft = {datatype_changeable(type_id), TAKE(packed)};
    TRY_POINTER(draft.handle);
    API_RETURN(draft_keep(&draft));
}

hid_t
H5Tenum_create(hid_t base_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "i", base_id);
    DATATYPE(base, base_id, H5I_INVALID_HID);
    if (base->class != H5T_INTEGER)
        return FAIL(ARGS, BADTYPE, "not an integer datatype");
    API_RETURN(datatype_hand_out(type_create_enum(base)));
}

herr_t
H5Tenum_insert(hid_t type, const char *name, const void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*x", type, name, value);
    TRY_POINTER(of_class(type, ENUMS));
    struct type_handle *handle = datatype_changeable(type);
    TRY_POINTER(handle);
    TRY(check_name(name));
    TRY(check_value(value));
    API_RETURN(type_insert_value(&handle->type, name, value));
}

herr_t
H5Tget_member_value(hid_t type_id, unsigned membno, void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIu*x", type_id, membno, value);
    DATATYPE(given, type_id, -1);
    if (given->class != H5T_ENUM)
        return FAIL(DATATYPE, CANTINIT, "only an enumeration's members have values");
    const struct type *type = with_member(type_id, ENUMS, membno);
    TRY_POINTER(type);
    TRY(check_value(value));
    memcpy(value, type_member_value(type, membno), type->nbytes);
    API_RETURN(0);
}

herr_t
H5Tenum_nameof(hid_t type, const void *value, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*xxz", type, value, name, size);
    const struct type *enumeration = of_class(type, ENUMS);
    TRY_POINTER(enumeration);
    TRY(check_value(value));
    if (!name)
        return FAIL(ARGS, BADVALUE, "no name buffer");
    TRY(type_index_members(enumeration));
    int member = type_find_value(enumeration, value);
    size_t length = string_copy_out(member < 0 ? "" : enumeration->members.items[member].name, name, size);
    if (member < 0)
        return FAIL(DATATYPE, CANTINIT, "the value is not defined in the enumeration type");
    if (length >= size)
        return FAIL(DATATYPE, CANTINIT, "name has been truncated");
    API_RETURN(0);
}

herr_t
H5Tenum_valueof(hid_t type, const char *name, void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*x", type, name, value);
    const struct type *enumeration = of_class(type, ENUMS);
    TRY_POINTER(enumeration);
    TRY(check_name(name));
    TRY(check_value(value));
    TRY(type_index_members(enumeration));
    int member = type_find_name(enumeration, name);
    if (member < 0)
        return FAIL(DATATYPE, CANTINIT, "'%s' doesn't exist in the enumeration type", name);
    memcpy(value, type_member_value(enumeration, (size_t)member), enumeration->nbytes);
    API_RETURN(0);
}

hid_t
H5Tvlen_create(hid_t base_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "i", base_id);
    DATATYPE(given, base_id, H5I_INVALID_HID);
    AUTO_TYPE struct type *base = type_reform(given, 0);
    TRY_POINTER(base);
    API_RETURN(datatype_hand_out(type_create_sequence(base)));
}

static hid_t
array_create(hid_t base_id, unsigned rank, const hsize_t *dims)
{
    if (rank < 1 || rank > H5S_MAX_RANK)
        return FAIL(ARGS, BADVALUE, "invalid dimensionality");
    if (!dims)
        return FAIL(ARGS, BADVALUE, "no dimensions specified");
    DATATYPE(given, base_id, H5I_INVALID_HID);
    AUTO_TYPE struct type *base = type_in_memory(given);
    TRY_POINTER(base);
    return datatype_hand_out(type_create_array(base, rank, dims));
}

hid_t
H5Tarray_create2(hid_t base_id, unsigned ndims, const hsize_t dim[])
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE3("i", "iIu*h", base_id, ndims, dim);
    API_RETURN(array_create(base_id, ndims, dim));
}

hid_t
H5Tarray_create1(hid_t base_id, int ndims, const hsize_t dim[], const int perm[])
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE4("i", "iIs*h*Is", base_id, ndims, dim, perm);
    (void)perm;
    API_RETURN(array_create(base_id, (unsigned)ndims, dim));
}

static int
array_shape(hid_t id, hsize_t *dims)
{
    const struct type *type = of_class(id, ARRAYS);
    TRY_POINTER(type);
    if (dims)
        memcpy(dims, type->dims, type->rank * sizeof *dims);
    return (int)type->rank;
}

int
H5Tget_array_ndims(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", type_id);
    API_RETURN(array_shape(type_id, NULL));
}

int
H5Tget_array_dims2(hid_t type_id, hsize_t dims[])
{
    API_ENTER(-1);
    H5TRACE2("Is", "i*h", type_id, dims);
    API_RETURN(array_shape(type_id, dims));
}

int
H5Tget_array_dims1(hid_t type_id, hsize_t dims[], int perm[])
{
    API_ENTER(-1);
    H5TRACE3("Is", "i*h*Is", type_id, dims, perm);
    (void)perm;
    API_RETURN(array_shape(type_id, dims));
}
