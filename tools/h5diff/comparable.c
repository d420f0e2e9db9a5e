#include "h5diff/comparable.h"

int
shape_of(hid_t space, struct shape *out)
{
    out->rank = H5Sget_simple_extent_dims(space, out->dims, out->max_dims);
    hssize_t nelements = out->rank < 0 ? -1 : H5Sget_simple_extent_npoints(space);
    out->nelements = (hsize_t)MAX(nelements, 0);
    return nelements < 0 ? -1 : 0;
}

void
shape_say(struct diff *diff, int rank, const hsize_t *dims)
{
    for (int d = 0; d < rank; d++)
        diff_say(diff, "%c%" PRIuHSIZE, d ? 'x' : '[', dims[d]);
    diff_say(diff, rank ? "]" : "H5S_SCALAR");
}

bool
comparable_deny(struct diff *diff)
{
    diff->findings |= FOUND_INCOMPARABLE;
    return diff->options->is_verbose || diff->options->lists_incomparable;
}

static const char *
class_name(H5T_class_t class)
{
    static const char *const names[] = {"H5T_INTEGER",  "H5T_FLOAT",  "H5T_TIME",     "H5T_STRING",
                                        "H5T_BITFIELD", "H5T_OPAQUE", "H5T_COMPOUND", "H5T_REFERENCE",
                                        "H5T_ENUM",     "H5T_VLEN",   "H5T_ARRAY"};
    return (size_t) class < COUNT_OF(names) ? names[class] : "Invalid class";
}

static void
say_number_type(struct diff *diff, hid_t type, const char *name)
{
    const hid_t standards[] = {H5T_STD_I8BE,   H5T_STD_I8LE,   H5T_STD_I16BE,  H5T_STD_I16LE,  H5T_STD_I32BE,
                               H5T_STD_I32LE,  H5T_STD_I64BE,  H5T_STD_I64LE,  H5T_STD_U8BE,   H5T_STD_U8LE,
                               H5T_STD_U16BE,  H5T_STD_U16LE,  H5T_STD_U32BE,  H5T_STD_U32LE,  H5T_STD_U64BE,
                               H5T_STD_U64LE,  H5T_IEEE_F16BE, H5T_IEEE_F16LE, H5T_IEEE_F32BE, H5T_IEEE_F32LE,
                               H5T_IEEE_F64BE, H5T_IEEE_F64LE};
    bool is_float = H5Tget_class(type) == H5T_FLOAT, is_standard = false;
    for (size_t i = 0; i < COUNT_OF(standards); i++)
        is_standard |= H5Tequal(type, standards[i]) > 0;
    diff_say(diff, "<%s> has file datatype ", name);
    if (is_standard)
        diff_say(diff, "H5T_%s%zu%s\n",
                 is_float                         ? "IEEE_F"
                 : H5Tget_sign(type) == H5T_SGN_2 ? "STD_I"
                                                  : "STD_U",
                 8 * H5Tget_size(type), H5Tget_order(type) == H5T_ORDER_BE ? "BE" : "LE");
    else if (H5Tequal(type, H5T_NATIVE_LDOUBLE) > 0)
        diff_say(diff, "H5T_NATIVE_LDOUBLE\n");
    else
        diff_say(diff, "undefined %s\n", is_float ? "float" : "integer");
}

static bool
check_shapes(struct diff *diff, const struct shape shapes[2], struct names names)
{
    size_t nbytes = (size_t)shapes[0].rank * sizeof(hsize_t);
    bool are_equal = shapes[0].rank == shapes[1].rank && memcmp(shapes[0].dims, shapes[1].dims, nbytes) == 0 &&
                     shapes[0].nelements == shapes[1].nelements;
    for (int i = 0; !are_equal && i < 2 && comparable_deny(diff); i++) {
        diff_say(diff, "%s <%s> has rank %d, dimensions ", i ? "and" : "Not comparable:", names.of[i], shapes[i].rank);
        shape_say(diff, shapes[i].rank, shapes[i].dims);
        diff_say(diff, ", max dimensions ");
        shape_say(diff, shapes[i].rank, shapes[i].max_dims);
        diff_say(diff, "\n");
    }
    if (!are_equal || !diff->options->is_verbose || memcmp(shapes[0].max_dims, shapes[1].max_dims, nbytes) == 0)
        return are_equal;
    diff_say(diff, "Warning: different maximum dimensions\n");
    for (int i = 0; i < 2; i++) {
        diff_say(diff, "<%s> has max dimensions ", names.of[i]);
        shape_say(diff, shapes[i].rank, shapes[i].max_dims);
        diff_say(diff, "\n");
    }
    return true;
}

unsigned
compound_partner(hid_t first, hid_t second, unsigned member, bool by_name)
{
    if (!by_name)
        return member;
    char *name = H5Tget_member_name(first, member);
    int partner = H5Tget_member_index(second, name);
    H5free_memory(name);
    return (unsigned)partner;
}

bool
compounds_match_by_name(hid_t first, hid_t second)
{
    for (int i = H5Tget_nmembers(first); i-- > 0;)
        if ((int)compound_partner(first, second, (unsigned)i, true) < 0)
            return false;
    return true;
}

/* Inside arrays and sequences there are no shapes to check and no warnings. */
static bool check_types(struct diff *diff, const hid_t types[2], const struct shape *shapes, struct names names,
                        bool is_inner);

static bool
check_members(struct diff *diff, const hid_t types[2], const struct shape *shapes, struct names names)
{
    int counts[] = {H5Tget_nmembers(types[0]), H5Tget_nmembers(types[1])};
    if (counts[0] != counts[1]) {
        if (comparable_deny(diff))
            diff_say(diff, "Not comparable: <%s> has %d members <%s> has %d members \n", names.of[0], counts[0],
                     names.of[1], counts[1]);
        return false;
    }
    bool by_name = compounds_match_by_name(types[0], types[1]);
    for (unsigned i = 0; i < (unsigned)counts[0]; i++) {
        AUTO_ID hid_t first = H5Tget_member_type(types[0], i);
        AUTO_ID hid_t second = H5Tget_member_type(types[1], compound_partner(types[0], types[1], i, by_name));
        if (!check_types(diff, (hid_t[]){first, second}, shapes, names, true))
            return false;
    }
    return true;
}

static bool
check_types(struct diff *diff, const hid_t types[2], const struct shape *shapes, struct names names, bool is_inner)
{
    H5T_class_t class = H5Tget_class(types[0]), other = H5Tget_class(types[1]);
    if (class != other) {
        const char *verb = is_inner ? "has a" : "is of";
        if (comparable_deny(diff))
            diff_say(diff, "Not comparable: <%s> %s class %s and <%s> %s class %s\n", names.of[0], verb,
                     class_name(class), names.of[1], verb, class_name(other));
        return false;
    }
    if (class == H5T_TIME) {
        if (shapes && comparable_deny(diff))
            diff_say(diff, "Not comparable: <%s> and <%s> are of class H5T_TIME\n", names.of[0], names.of[1]);
        diff_fail(diff, "cannot compare the time values of <%s>", names.of[0]);
        return false;
    }
    if (shapes && diff->options->is_verbose && H5Tequal(types[0], types[1]) == 0) {
        diff_say(diff, "Warning: different storage datatype\n");
        for (int i = 0; i < 2 && (class == H5T_INTEGER || class == H5T_FLOAT); i++)
            say_number_type(diff, types[i], names.of[i]);
    }
    if (shapes && !check_shapes(diff, shapes, names))
        return false;
    if (class == H5T_STRING && H5Tis_variable_str(types[0]) != H5Tis_variable_str(types[1])) {
        if (comparable_deny(diff))
            diff_say(diff, "Not comparable: <%s> or <%s> is of mixed string type\n", names.of[0], names.of[1]);
        return false;
    }
    if (class == H5T_COMPOUND)
        return check_members(diff, types, shapes, names);
    if (class != H5T_ARRAY && class != H5T_VLEN)
        return true;
    AUTO_ID hid_t first = H5Tget_super(types[0]);
    AUTO_ID hid_t second = H5Tget_super(types[1]);
    return check_types(diff, (hid_t[]){first, second}, NULL, names, true);
}

bool
comparable_check(struct diff *diff, const hid_t types[2], const struct shape shapes[2], struct names names)
{
    return check_types(diff, types, shapes, names, false);
}
