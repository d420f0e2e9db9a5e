/* The new file's settings and its user block. */
#include <errno.h>
#include <sys/stat.h>

#include "h5repack/repack.h"

enum {
    USUAL_USER_BLOCK_NBYTES = 1024,
    USUAL_MAX_COMPACT = 8,
    USUAL_MIN_DENSE = 6
};

static hsize_t
input_user_block_nbytes(const struct repack *repack)
{
    AUTO_ID hid_t creation = H5Fget_create_plist(repack->input);
    hsize_t nbytes = 0;
    H5Pget_userblock(creation, &nbytes);
    return nbytes;
}

static int
set_user_block(const struct repack *repack, hid_t fcpl)
{
    const struct options *options = repack->options;
    hsize_t nbytes = input_user_block_nbytes(repack);
    if (options->user_block) {
        struct stat status;
        if (stat(options->user_block, &status) != 0)
            return tool_error("cannot open %s: %s", options->user_block, strerror(errno));
        for (nbytes = USUAL_USER_BLOCK_NBYTES; nbytes < (hsize_t)status.st_size;)
            nbytes *= 2;
        nbytes = options_number(options, NUMBER_USER_BLOCK, nbytes);
        if (nbytes < (hsize_t)status.st_size)
            return tool_error("%s does not fit a user block of %" PRIuHSIZE " bytes", options->user_block, nbytes);
    }
    return H5Pset_userblock(fcpl, nbytes) < 0 ? tool_library_error("cannot have that user block") : 0;
}

int
repack_set_group_settings(const struct options *options, hid_t list)
{
    if (options->numbers[NUMBER_MAX_COMPACT] == NOT_GIVEN && options->numbers[NUMBER_MIN_DENSE] == NOT_GIVEN)
        return 0;
    uint64_t most = options_number(options, NUMBER_MAX_COMPACT,
                                   MAX(USUAL_MAX_COMPACT, options_number(options, NUMBER_MIN_DENSE, 0)));
    uint64_t least = options_number(options, NUMBER_MIN_DENSE, MIN(USUAL_MIN_DENSE, most));
    return H5Pset_link_phase_change(list, (unsigned)most, (unsigned)least) < 0
               ? tool_library_error("-c and -d disagree")
               : 0;
}

/* Where an option is silent, space is managed and creation order tracked as in the input. */
static int
inherit_settings(const struct repack *repack, hid_t root, hid_t fcpl)
{
    const struct options *options = repack->options;
    AUTO_ID hid_t old = H5Fget_create_plist(repack->input), group = H5Gget_create_plist(root);
    H5F_fspace_strategy_t strategy;
    bool persists;
    hsize_t threshold, page;
    unsigned link_order, attribute_order;
    if (H5Pget_file_space_strategy(old, &strategy, &persists, &threshold) < 0 ||
        H5Pget_file_space_page_size(old, &page) < 0 || H5Pget_link_creation_order(group, &link_order) < 0 ||
        H5Pget_attr_creation_order(group, &attribute_order) < 0 ||
        H5Pset_file_space_strategy(fcpl, (H5F_fspace_strategy_t)options_number(options, NUMBER_STRATEGY, strategy),
                                   options_number(options, NUMBER_PERSISTS, persists),
                                   options_number(options, NUMBER_FREE_THRESHOLD, threshold)) < 0 ||
        H5Pset_file_space_page_size(fcpl, options_number(options, NUMBER_PAGE, page)) < 0 ||
        H5Pset_link_creation_order(fcpl, link_order) < 0 || H5Pset_attr_creation_order(fcpl, attribute_order) < 0)
        return tool_library_error("cannot manage the file's space in that way");
    return 0;
}

static void
set_sharing(const struct options *options, hid_t fcpl)
{
    unsigned count = 0;
    for (const struct shared_kind *kind = options->shared; kind < options->shared + NSHARED_KINDS; kind++) {
        if (kind->flag) {
            H5Pset_shared_mesg_nindexes(fcpl, count + 1);
            H5Pset_shared_mesg_index(fcpl, count++, kind->flag, kind->least_nbytes);
        }
    }
}

hid_t
repack_create_file(const struct repack *repack, const char *name)
{
    const struct options *options = repack->options;
    AUTO_ID hid_t fapl = access_create_list(&options->target), fcpl = H5Pcreate(H5P_FILE_CREATE);
    AUTO_ID hid_t root = H5Gopen2(repack->input, "/", H5P_DEFAULT);
    struct attribute_survey survey;
    if (fapl < 0 || repack_survey_attributes(root, &survey) < 0 || set_user_block(repack, fcpl) < 0 ||
        inherit_settings(repack, root, fcpl) < 0 || repack_set_group_settings(options, fcpl) < 0)
        return H5I_INVALID_HID;
    set_sharing(options, fcpl);
    uint64_t low = MAX(options_number(options, NUMBER_LOW, H5F_LIBVER_EARLIEST), survey.has_large);
    hsize_t block_nbytes;
    hid_t file = H5I_INVALID_HID;
    if (H5Pset_libver_bounds(fapl, (H5F_libver_t)low,
                             (H5F_libver_t)options_number(options, NUMBER_HIGH, H5F_LIBVER_LATEST)) < 0 ||
        H5Pset_alignment(fapl, options_number(options, NUMBER_ALIGNMENT_THRESHOLD, 1),
                         options_number(options, NUMBER_ALIGNMENT, 1)) < 0 ||
        H5Pget_meta_block_size(fapl, &block_nbytes) < 0 ||
        H5Pset_meta_block_size(fapl, options_number(options, NUMBER_METADATA_BLOCK, block_nbytes)) < 0 ||
        (file = H5Fcreate(name, H5F_ACC_TRUNC, fcpl, fapl)) < 0)
        tool_library_error("cannot create %s", options->output);
    return file;
}

static bool
copy_bytes(FILE *from, FILE *to, hsize_t most_nbytes)
{
    char block[1 << 16];
    for (size_t nbytes; (nbytes = fread(block, 1, MIN(sizeof block, most_nbytes), from)); most_nbytes -= nbytes)
        if (fwrite(block, 1, nbytes, to) != nbytes)
            return false;
    return !ferror(from);
}

int
repack_write_user_block(const struct repack *repack, const char *name)
{
    const struct options *options = repack->options;
    hsize_t nbytes =
        options->user_block ? options_number(options, NUMBER_USER_BLOCK, HSIZE_UNDEF) : input_user_block_nbytes(repack);
    if (nbytes == 0)
        return 0;
    FILE *from = fopen(options->user_block ? options->user_block : options->input, "rb");
    FILE *to = from ? fopen(name, "r+b") : NULL;
    bool is_copied = to && copy_bytes(from, to, nbytes);
    if (to)
        is_copied &= fclose(to) == 0;
    int status = is_copied ? 0 : tool_error("cannot copy the user block: %s", strerror(errno));
    if (from)
        fclose(from);
    return status;
}
