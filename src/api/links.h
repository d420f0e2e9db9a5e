/* What the link and object calls share with their older forms. Each pushes its own outer error. */
#ifndef API_LINKS_H
#define API_LINKS_H

#include "api/arguments.h"

/* In these two, either ID may be H5L_SAME_LOC. */
int api_create_hard_link(hid_t object_id, const char *object_name, hid_t link_id, const char *link_name, hid_t lcpl_id,
                         hid_t lapl_id, struct event *event);
int api_relink(bool moves, hid_t source_id, const char *source_name, hid_t target_id, const char *target_name,
               hid_t lcpl_id, hid_t lapl_id);
int api_create_soft_link(const char *target, hid_t id, const char *name, hid_t lcpl_id, hid_t lapl_id,
                         struct event *event);
int api_create_link(const struct place *place, H5VL_link_create_args_t *args, hid_t lcpl_id, struct event *event);
/* place_status is the result of finding the place. */
int api_delete_link(int place_status, const struct place *place, struct event *event);

int api_link_info(const struct place *place, H5L_info2_t *info);
int api_link_value(const struct place *place, void *value, size_t nbytes);
ssize_t api_link_name(const struct place *place, char *name, size_t nbytes);
/* Returns what the callback last returned. */
int api_iterate_links(const struct place *place, H5VL_link_iterate_args_t iteration, struct event *event);

int api_object_info(const struct place *place, H5O_info2_t *info, unsigned fields, struct event *event);
int api_object_native_info(const struct place *place, H5O_native_info_t *info, unsigned fields);
int api_visit_objects(const struct place *place, H5VL_object_visit_args_t visit);
/* This one pushes no outer error. */
hid_t api_open_object(const struct place *place, struct event *event);
int api_set_comment(const struct place *place, const char *comment);
ssize_t api_get_comment(const struct place *place, char *comment, size_t nbytes);

static inline H5G_obj_t
old_object_type(H5O_type_t type)
{
    return type >= H5O_TYPE_GROUP && type <= H5O_TYPE_NAMED_DATATYPE ? (H5G_obj_t)type : H5G_UNKNOWN;
}

/* The native file behind an ID, for the calls that speak of addresses. NULL, with an error, for other connectors. */
struct file *api_native_file(hid_t id);

/* Fails if either is an open ID of something outside files. */
int argument_link_holders(hid_t first, hid_t second);

#endif
