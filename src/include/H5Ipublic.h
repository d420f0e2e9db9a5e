/* Identifiers: their kinds, their reference counts, and kinds defined by a program. */
#ifndef H5Ipublic_H
#define H5Ipublic_H

#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PRIdHID PRId64
#define PRIxHID PRIx64
#define PRIXHID PRIX64

#define PRIoHID         PRIo64
#define H5_SIZEOF_HID_T H5_SIZEOF_INT64_T
#define H5I_INVALID_HID (-1)

typedef enum H5I_type_t {
    H5I_UNINIT = (-2),
    H5I_BADID = (-1),
    H5I_FILE = 1,
    H5I_GROUP,
    H5I_DATATYPE,
    H5I_DATASPACE,
    H5I_DATASET,
    H5I_MAP,
    H5I_ATTR,
    H5I_VFL,
    H5I_VOL,
    H5I_GENPROP_CLS,
    H5I_GENPROP_LST,
    H5I_ERROR_CLASS,
    H5I_ERROR_MSG,
    H5I_ERROR_STACK,
    H5I_SPACE_SEL_ITER,
    H5I_EVENTSET,
    H5I_NTYPES,
} H5I_type_t;

typedef int64_t hid_t;
typedef herr_t (*H5I_free_t)(void *obj, void **request);
typedef int (*H5I_search_func_t)(void *obj, hid_t id, void *key);
typedef herr_t (*H5I_iterate_func_t)(hid_t id, void *udata);

/* Whether an ID is open, and its kind; H5I_BADID if it has none. */
H5_DLL htri_t H5Iis_valid(hid_t id);
H5_DLL H5I_type_t H5Iget_type(hid_t id);

/* Change or read an ID's count of references, and return it. At 0 the ID is closed. */
H5_DLL int H5Iinc_ref(hid_t id);
H5_DLL int H5Idec_ref(hid_t id);
H5_DLL int H5Iget_ref(hid_t id);

/* The path by which an object was opened; empty if it has none. */
H5_DLL ssize_t H5Iget_name(hid_t id, char *name, size_t size);

/* An ID of the file that an object is in. */
H5_DLL hid_t H5Iget_file_id(hid_t id);

/* Calls op for each open ID of a kind. */
H5_DLL herr_t H5Iiterate(H5I_type_t type, H5I_iterate_func_t op, void *op_data);

/* A new kind of ID. free_func gets each object whose ID ends; hash_size is ignored. */
H5_DLL H5I_type_t H5Iregister_type(size_t hash_size, unsigned reserved, H5I_free_t free_func);

/* Whether a program's kind exists, and how many IDs it has. */
H5_DLL htri_t H5Itype_exists(H5I_type_t type);
H5_DLL herr_t H5Inmembers(H5I_type_t type, hsize_t *num_members);

/* Change or read a kind's count of references. At 0 the kind is destroyed. */
H5_DLL int H5Iinc_type_ref(H5I_type_t type);
H5_DLL int H5Idec_type_ref(H5I_type_t type);
H5_DLL int H5Iget_type_ref(H5I_type_t type);

/* End the IDs of a program's kind (without force, only those with one reference), or the kind with them. */
H5_DLL herr_t H5Iclear_type(H5I_type_t type, hbool_t force);
H5_DLL herr_t H5Idestroy_type(H5I_type_t type);

/* Gives an object an ID of a program's kind. */
H5_DLL hid_t H5Iregister(H5I_type_t type, const void *object);

/* The object behind such an ID, or NULL if it is of another kind. The second ends the ID and frees nothing. */
H5_DLL void *H5Iobject_verify(hid_t id, H5I_type_t type);
H5_DLL void *H5Iremove_verify(hid_t id, H5I_type_t type);

/* The first object of such a kind for which func returns a positive value, or NULL. */
H5_DLL void *H5Isearch(H5I_type_t type, H5I_search_func_t func, void *key);

#ifdef __cplusplus
}
#endif

#endif
