/* The two passes over the input's objects and links. */
#include <time.h>

#include "h5repack/repack.h"
#include "lib/progress.h"

double
repack_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void
repack_announce(const struct repack *repack, const char *kind, const char *name, bool is_timed)
{
    if (!repack->options->verbosity)
        return;
    int width = *kind == ' ' ? 28 : 27;
    progress_clear();
    if (repack->options->verbosity == 1)
        printf(" %-*s %s\n", width, kind, name);
    else if (is_timed)
        printf(" %-*s %e/%e   %s\n", width + 1, kind, repack->seconds[0], repack->seconds[1], name);
    else
        printf(" %-56s %s\n", kind, name);
}

static hid_t
plain_type(const struct repack *repack, hid_t type)
{
    hid_t native = repack->options->uses_native_types ? H5Tget_native_type(type, H5T_DIR_DEFAULT) : H5I_INVALID_HID;
    return native >= 0 ? native : H5Tcopy(type);
}

/* A committed type is committed without a name where it is first used, and linked when the walk reaches it. */
hid_t
repack_type(struct repack *repack, hid_t type)
{
    H5O_info2_t info;
    if (H5Tcommitted(type) <= 0 || H5Oget_info3(type, &info, H5O_INFO_BASIC) < 0) {
        hid_t plain = plain_type(repack, type);
        return plain < 0 ? tool_library_error("cannot read a datatype of <%s>", repack->path) : plain;
    }
    const struct identity identity = {info.fileno, info.token};
    const char *known = seen_find(&repack->committed, &identity);
    hid_t copy = known ? strtoll(known, NULL, 10) : plain_type(repack, type);
    if (!known) {
        AUTO_ID hid_t creation = H5Tget_create_plist(type);
        LIST_PUSH(&repack->committed_copies, copy);
        if (H5Tcommit_anon(repack->output, copy, creation, H5P_DEFAULT) < 0)
            return tool_library_error("cannot commit the datatype of <%s>", repack->path);
        AUTO_FREE char *text = tool_format("%" PRId64, copy);
        seen_add(&repack->committed, &identity, text);
    }
    H5Iinc_ref(copy);
    return copy;
}

static hid_t
make_group(const struct repack *repack, const struct node *node, hid_t source)
{
    repack_announce(repack, "group", node->path, false);
    if (node == repack->tree.nodes.items)
        return H5Gopen2(repack->output, "/", H5P_DEFAULT);
    AUTO_ID hid_t creation = H5Gget_create_plist(source);
    if (repack_set_group_settings(repack->options, creation) < 0)
        return H5I_INVALID_HID;
    hid_t group = H5Gcreate2(repack->output, node->path, H5P_DEFAULT, creation, H5P_DEFAULT);
    return group < 0 ? tool_library_error("cannot create <%s>", node->path) : group;
}

static hid_t
make_datatype(struct repack *repack, const struct node *node, hid_t source)
{
    repack_announce(repack, "type", node->path, false);
    AUTO_ID hid_t type = repack_type(repack, source);
    if (type >= 0 && H5Olink(type, repack->output, node->path, H5P_DEFAULT, H5P_DEFAULT) < 0)
        return tool_library_error("cannot create <%s>", node->path);
    return type < 0 ? type : H5Topen2(repack->output, node->path, H5P_DEFAULT);
}

static int
copy_comment(const struct repack *repack, hid_t source, hid_t target)
{
    ssize_t length = H5Oget_comment(source, NULL, 0);
    if (length <= 0)
        return 0;
    AUTO_FREE char *comment = tool_allocate((size_t)length + 1, 1);
    if (H5Oget_comment(source, comment, (size_t)length + 1) < 0 || H5Oset_comment(target, comment) < 0)
        return tool_library_error("cannot copy the comment of <%s>", repack->path);
    return 0;
}

static bool
holds_references(const struct node *node, hid_t object)
{
    AUTO_ID hid_t type = node->kind == NODE_DATASET ? H5Dget_type(object) : H5I_INVALID_HID;
    return type >= 0 && type_has_references(type);
}

enum remainder {
    REMAINDER_VALUES = 1,
    REMAINDER_ATTRIBUTES = 2
};

/* Notes what is left for the second pass. Attributes wait together, which keeps their order. */
static int
make_object(struct repack *repack, const struct node *node, uint8_t *remainder)
{
    AUTO_ID hid_t source = H5Oopen_by_token(repack->input, node->identity.token);
    struct attribute_survey survey;
    if (source < 0)
        return tool_library_error("cannot open <%s>", node->path);
    if (repack_survey_attributes(source, &survey) < 0)
        return -1;
    const H5F_libver_t high = (H5F_libver_t)options_number(repack->options, NUMBER_HIGH, H5F_LIBVER_LATEST);
    bool raises_bound =
        survey.has_large && options_number(repack->options, NUMBER_LOW, H5F_LIBVER_EARLIEST) == H5F_LIBVER_EARLIEST;
    if (raises_bound)
        H5Fset_libver_bounds(repack->output, H5F_LIBVER_V18, high);
    AUTO_ID hid_t target = node->kind == NODE_GROUP      ? make_group(repack, node, source)
                           : node->kind == NODE_DATATYPE ? make_datatype(repack, node, source)
                                                         : repack_dataset(repack, node, source, survey.has_large);
    if (raises_bound)
        H5Fset_libver_bounds(repack->output, H5F_LIBVER_EARLIEST, high);
    if (target < 0 || copy_comment(repack, source, target) < 0)
        return -1;
    *remainder =
        (holds_references(node, source) ? REMAINDER_VALUES : 0) | (survey.has_references ? REMAINDER_ATTRIBUTES : 0);
    return survey.has_references ? 0 : repack_attributes(repack, source, target);
}

static int
finish_object(struct repack *repack, const struct node *node, uint8_t remainder)
{
    AUTO_ID hid_t source = H5Oopen_by_token(repack->input, node->identity.token);
    AUTO_ID hid_t target = H5Oopen(repack->output, node->path, H5P_DEFAULT);
    if (remainder & REMAINDER_VALUES && repack_values(repack, source, target) < 0)
        return -1;
    return remainder & REMAINDER_ATTRIBUTES ? repack_attributes(repack, source, target) : 0;
}

static hid_t
lead_nowhere(const char *name, hid_t group, const void *value, size_t nbytes, hid_t lapl, hid_t dxpl)
{
    (void)name, (void)group, (void)value, (void)nbytes, (void)lapl, (void)dxpl;
    return H5I_INVALID_HID;
}

static int
make_link(const struct repack *repack, const struct node *node)
{
    const struct options *options = repack->options;
    const char *path = node->path;
    if (node->first_path) {
        if (H5Lcreate_hard(repack->output, node->first_path, repack->output, path, H5P_DEFAULT, H5P_DEFAULT) < 0)
            return tool_library_error("cannot link <%s>", path);
        return 0;
    }
    repack_announce(repack, "link", path, false);
    /* A program's own kind of link can be copied once any class stands for it. */
    if (node->kind == NODE_USER_LINK && H5Lis_registered(node->link_type) == 0)
        H5Lregister(&(H5L_class_t){.version = H5L_LINK_CLASS_T_VERS, .id = node->link_type, .trav_func = lead_nowhere});
    bool is_external = node->kind == NODE_EXTERNAL_LINK;
    if (is_external && options->merges && H5Oexists_by_name(repack->input, path, H5P_DEFAULT) > 0) {
        AUTO_ID hid_t list = H5Pcreate(H5P_OBJECT_COPY);
        if (H5Pset_copy_object(list, H5O_COPY_EXPAND_EXT_LINK_FLAG | H5O_COPY_EXPAND_REFERENCE_FLAG) < 0 ||
            H5Ocopy(repack->input, path, repack->output, path, list, H5P_DEFAULT) < 0)
            return tool_library_error("cannot merge <%s>", path);
    } else if (is_external && options->prunes) {
        progress_clear();
        printf("Pruned %s.\n", path);
    } else if (H5Lcopy(repack->input, path, repack->output, path, H5P_DEFAULT, H5P_DEFAULT) < 0) {
        return tool_library_error("cannot copy the link <%s>", path);
    }
    return 0;
}

static int
first_pass(struct repack *repack, const struct node *node, uint8_t *remainder)
{
    repack->seconds[0] = repack->seconds[1] = 0;
    if (node->kind == NODE_UNREADABLE)
        return tool_error("cannot read the header of <%s>", node->path);
    return node->first_path || node->kind > NODE_DATATYPE ? make_link(repack, node)
                                                          : make_object(repack, node, remainder);
}

int
repack_objects(struct repack *repack)
{
    const size_t count = repack->tree.nodes.count;
    AUTO_FREE uint8_t *remainders = tool_allocate(count, 1);
    int status = 0;
    for (size_t step = 0; status == 0 && step < 2 * count; step++) {
        const struct node *node = &repack->tree.nodes.items[step % count];
        repack->path = node->path;
        repack->is_second_pass = step >= count;
        if (!repack->is_second_pass)
            status = first_pass(repack, node, &remainders[step]);
        else if (remainders[step - count])
            status = finish_object(repack, node, remainders[step - count]);
        progress_show("repacking", MIN(step, count), count);
    }
    for (size_t i = 0; i < repack->committed_copies.count; i++)
        H5Tclose(repack->committed_copies.items[i]);
    free(repack->committed_copies.items);
    seen_release(&repack->committed);
    return status;
}
