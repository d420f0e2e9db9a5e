/* Creating, opening and closing the model's file. */
#ifndef TEST_MODEL_FILE_H
#define TEST_MODEL_FILE_H

#include "model/state.h"

static const char *const group_names[NGROUPS] = {"plain", "indexed", "tracked", "filtered", "mixed"};

static inline hid_t
access_list(const struct model *model)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(fapl, model->settings.oldest, H5F_LIBVER_LATEST));
    return fapl;
}

static inline hid_t
creation_list(const struct settings *settings)
{
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    OK(H5Pset_sizes(fcpl, settings->address_nbytes, settings->length_nbytes));
    OK(H5Pset_file_space_strategy(fcpl, settings->strategy, settings->persists, 1));
    if (settings->has_narrow_nodes) {
        OK(H5Pset_sym_k(fcpl, 2, 1));
        OK(H5Pset_istore_k(fcpl, 2));
    }
    if (settings->sharing == 1) {
        OK(H5Pset_shared_mesg_nindexes(fcpl, 1));
        OK(H5Pset_shared_mesg_index(fcpl, 0, H5O_SHMESG_ALL_FLAG, 0));
    } else if (settings->sharing == 2) {
        OK(H5Pset_shared_mesg_nindexes(fcpl, 3));
        OK(H5Pset_shared_mesg_index(fcpl, 0, H5O_SHMESG_SDSPACE_FLAG | H5O_SHMESG_FILL_FLAG, 10));
        OK(H5Pset_shared_mesg_index(fcpl, 1, H5O_SHMESG_DTYPE_FLAG | H5O_SHMESG_PLINE_FLAG, 0));
        OK(H5Pset_shared_mesg_index(fcpl, 2, H5O_SHMESG_ATTR_FLAG, 60));
        OK(H5Pset_shared_mesg_phase_change(fcpl, 6, 4));
    }
    return fcpl;
}

static inline hid_t
group_creation_list(const struct settings *settings, int group)
{
    hid_t gcpl = OK(H5Pcreate(H5P_GROUP_CREATE));
    if (group == GROUP_INDEXED || group == GROUP_TRACKED) {
        unsigned flags = H5P_CRT_ORDER_TRACKED | (group == GROUP_INDEXED ? H5P_CRT_ORDER_INDEXED : 0);
        OK(H5Pset_link_creation_order(gcpl, flags));
        OK(H5Pset_attr_creation_order(gcpl, flags));
    }
    if (group == GROUP_TRACKED) {
        OK(H5Pset_link_phase_change(gcpl, 40, 25));
        OK(H5Pset_attr_phase_change(gcpl, 40, 25));
    }
    if (group == GROUP_FILTERED && settings->has_filtered_group)
        OK(H5Pset_deflate(gcpl, 1));
    return gcpl;
}

static inline void
file_create(const struct model *model, const char *path)
{
    hid_t fcpl = creation_list(&model->settings), fapl = access_list(model);
    hid_t file = OK(H5Fcreate(path, H5F_ACC_TRUNC, fcpl, fapl)), type = OK(H5Tcopy(H5T_STD_U32BE));
    OK(H5Tcommit2(file, "type", type, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    for (int i = 0; i < NGROUPS; i++) {
        hid_t gcpl = group_creation_list(&model->settings, i);
        OK(H5Gclose(OK(H5Gcreate2(file, group_names[i], H5P_DEFAULT, gcpl, H5P_DEFAULT))));
        OK(H5Pclose(gcpl));
    }
    OK(H5Tclose(type));
    OK(H5Fclose(file));
    OK(H5Pclose(fapl));
    OK(H5Pclose(fcpl));
}

static inline void
file_open(struct model *model, const char *path, unsigned flags)
{
    hid_t fapl = access_list(model);
    model->file = OK(H5Fopen(path, flags, fapl));
    OK(H5Pclose(fapl));
    for (int i = 0; i < NGROUPS; i++)
        model->group_ids[i] = OK(H5Gopen2(model->file, group_names[i], H5P_DEFAULT));
    model->committed = OK(H5Topen2(model->file, "type", H5P_DEFAULT));
    model->string = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(model->string, H5T_VARIABLE));
}

static inline void
file_close(struct model *model)
{
    for (int i = 0; i < NGROUPS; i++)
        OK(H5Gclose(model->group_ids[i]));
    OK(H5Tclose(model->committed));
    OK(H5Tclose(model->string));
    OK(H5Fclose(model->file));
    model->file = 0;
}

#endif
