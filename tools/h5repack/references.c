/* Pointing references at the copies of their targets. One whose target has no name in the input dangles. */
#include "h5repack/repack.h"

enum {
    DANGLING_ADDRESS = 1 /* inside the superblock's signature, where no object can ever be */
};

static const char *
path_of(const struct repack *repack, hid_t object, bool *is_elsewhere)
{
    H5O_info2_t info;
    if (object < 0 || H5Oget_info3(object, &info, H5O_INFO_BASIC) < 0)
        return NULL;
    *is_elsewhere = info.fileno != repack->tree.nodes.items[0].identity.file_number;
    return seen_find(&repack->tree.seen, &(struct identity){info.fileno, info.token});
}

static int
conclude(const struct repack *repack, int status, bool is_region, const char *target)
{
    if (status < 0)
        return tool_library_error("cannot make the reference from <%s> to <%s>", repack->path, target);
    if (repack->options->verbosity)
        printf("object <%s> %s reference created to <%s>\n", repack->path, is_region ? "region" : "object", target);
    return 0;
}

static int
translate_old(const struct repack *repack, H5R_type_t kind, uint8_t *bytes, size_t nbytes)
{
    bool is_region = kind == H5R_DATASET_REGION1, is_elsewhere;
    AUTO_ID hid_t object = H5Rdereference2(repack->input, H5P_DEFAULT, kind, bytes);
    const char *path = path_of(repack, object, &is_elsewhere);
    AUTO_ID hid_t region = path && is_region ? H5Rget_region(repack->input, kind, bytes) : H5I_INVALID_HID;
    memset(bytes, 0, nbytes);
    /* No call makes an old region reference that dangles, so that one stays null. */
    if (!path && !is_region)
        memcpy(bytes, &(hobj_ref_t){DANGLING_ADDRESS}, sizeof(hobj_ref_t));
    return path ? conclude(repack, H5Rcreate(bytes, repack->output, path, kind, region), is_region, path) : 0;
}

/* The same kind of reference, to the object at the path in the output. */
static int
make_like(const struct repack *repack, H5R_ref_t *old, const char *path, bool dangles, H5R_ref_t *out)
{
    H5R_type_t kind = H5Rget_type(old);
    if (kind == H5R_ATTR) {
        size_t nbytes = (size_t)MAX(H5Rget_attr_name(old, NULL, 0), 0) + 1;
        AUTO_FREE char *attribute = tool_allocate(nbytes, 1);
        H5Rget_attr_name(old, attribute, nbytes);
        return H5Rcreate_attr(repack->output, path, attribute, H5P_DEFAULT, out);
    }
    if (kind != H5R_DATASET_REGION1 && kind != H5R_DATASET_REGION2)
        return H5Rcreate_object(repack->output, path, H5P_DEFAULT, out);
    AUTO_ID hid_t region =
        dangles ? H5Screate_simple(1, (hsize_t[]){1}, NULL) : H5Ropen_region(old, H5P_DEFAULT, H5P_DEFAULT);
    return H5Rcreate_region(repack->output, path, region, H5P_DEFAULT, out);
}

/* No call makes one, but a reference starts with its object's token. */
static int
make_dangling(const struct repack *repack, H5R_ref_t *old, H5R_ref_t *out)
{
    H5O_token_t token;
    if (make_like(repack, old, "/", true, out) < 0 ||
        H5VLnative_addr_to_token(repack->output, DANGLING_ADDRESS, &token) < 0)
        return tool_library_error("cannot keep a dangling reference of <%s>", repack->path);
    memcpy(out, &token, sizeof token);
    return 0;
}

/* A reference into another file stays as it is. */
static int
translate_new(const struct repack *repack, uint8_t *bytes)
{
    H5R_ref_t old, new = {0};
    memcpy(&old, bytes, sizeof old);
    AUTO_ID hid_t object = H5Ropen_object(&old, H5P_DEFAULT, H5P_DEFAULT);
    ssize_t name_length = H5Rget_file_name(&old, NULL, 0);
    AUTO_FREE char *name = tool_allocate((size_t)MAX(name_length, 0) + 1, 1);
    H5Rget_file_name(&old, name, (size_t)MAX(name_length, 0) + 1);
    bool is_elsewhere = strcmp(name, repack->options->input) != 0;
    const char *path = path_of(repack, object, &is_elsewhere);
    if (is_elsewhere)
        return 0;
    bool is_region = H5Rget_type(&old) == H5R_DATASET_REGION1 || H5Rget_type(&old) == H5R_DATASET_REGION2;
    int status = path ? conclude(repack, make_like(repack, &old, path, false, &new), is_region, path)
                      : make_dangling(repack, &old, &new);
    H5Rdestroy(&old);
    memcpy(bytes, &new, sizeof new);
    return status;
}

static int
translate_references(const struct repack *repack, hid_t type, uint8_t *first, size_t count, size_t stride)
{
    static const uint8_t null[sizeof(H5R_ref_t)];
    size_t nbytes = H5Tget_size(type);
    H5R_type_t kind = H5Tequal(type, H5T_STD_REF) > 0           ? H5R_OBJECT2
                      : H5Tequal(type, H5T_STD_REF_DSETREG) > 0 ? H5R_DATASET_REGION1
                                                                : H5R_OBJECT1;
    int status = 0;
    for (uint8_t *bytes = first; status == 0 && count-- > 0; bytes += stride)
        if (memcmp(bytes, null, MIN(nbytes, sizeof null)) != 0)
            status = kind == H5R_OBJECT2 ? translate_new(repack, bytes) : translate_old(repack, kind, bytes, nbytes);
    return status;
}

/* For count values of the type, stride bytes apart. */
static int
translate(const struct repack *repack, hid_t type, uint8_t *first, size_t count, size_t stride)
{
    H5T_class_t class = H5Tget_class(type);
    int status = 0;
    if (!count || !type_has_references(type))
        return 0;
    if (class == H5T_REFERENCE)
        return translate_references(repack, type, first, count, stride);
    if (class == H5T_COMPOUND) {
        for (unsigned i = 0; status == 0 && i < (unsigned)H5Tget_nmembers(type); i++) {
            AUTO_ID hid_t member = H5Tget_member_type(type, i);
            status = translate(repack, member, first + H5Tget_member_offset(type, i), count, stride);
        }
        return status;
    }
    AUTO_ID hid_t base = H5Tget_super(type);
    size_t base_nbytes = H5Tget_size(base);
    for (size_t i = 0; status == 0 && i < count; i++) {
        hvl_t row = {H5Tget_size(type) / base_nbytes, first + i * stride};
        if (class == H5T_VLEN)
            memcpy(&row, first + i * stride, sizeof row);
        status = translate(repack, base, row.p, row.len, base_nbytes);
    }
    return status;
}

int
repack_references(struct repack *repack, hid_t type, void *elements, size_t count)
{
    return translate(repack, type, elements, count, H5Tget_size(type));
}
