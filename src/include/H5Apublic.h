/*
 * Attributes: small named values attached to a group, a dataset or a committed datatype, and always transferred whole.
 * The _by_name and _by_idx calls reach that object by the path obj_name.
 */
#ifndef H5Apublic_H
#define H5Apublic_H

#include "H5Ipublic.h"
#include "H5Opublic.h"
#include "H5Tpublic.h"
#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    hbool_t corder_valid;
    H5O_msg_crt_idx_t corder;
    H5T_cset_t cset;
    hsize_t data_size;
} H5A_info_t;

typedef herr_t (*H5A_operator2_t)(hid_t location_id, const char *attr_name, const H5A_info_t *ainfo, void *op_data);

/* Attaches a new attribute, whose values are zeros until it is written. Collective. */
H5_DLL hid_t H5Acreate2(hid_t loc_id, const char *attr_name, hid_t type_id, hid_t space_id, hid_t acpl_id,
                        hid_t aapl_id);
H5_DLL hid_t H5Acreate_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t type_id, hid_t space_id,
                               hid_t acpl_id, hid_t aapl_id, hid_t lapl_id);
H5_DLL hid_t H5Acreate_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                             const char *attr_name, hid_t type_id, hid_t space_id, hid_t acpl_id, hid_t aapl_id,
                             hid_t es_id);
H5_DLL hid_t H5Acreate_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                                     const char *obj_name, const char *attr_name, hid_t type_id, hid_t space_id,
                                     hid_t acpl_id, hid_t aapl_id, hid_t lapl_id, hid_t es_id);

/* Opens an attribute. */
H5_DLL hid_t H5Aopen(hid_t obj_id, const char *attr_name, hid_t aapl_id);
H5_DLL hid_t H5Aopen_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t aapl_id, hid_t lapl_id);
H5_DLL hid_t H5Aopen_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                            hid_t aapl_id, hid_t lapl_id);
H5_DLL hid_t H5Aopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t obj_id,
                           const char *attr_name, hid_t aapl_id, hid_t es_id);
H5_DLL hid_t H5Aopen_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                                   const char *obj_name, const char *attr_name, hid_t aapl_id, hid_t lapl_id,
                                   hid_t es_id);
H5_DLL hid_t H5Aopen_by_idx_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                                  const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                                  hid_t aapl_id, hid_t lapl_id, hid_t es_id);

/* Ends the ID. */
H5_DLL herr_t H5Aclose(hid_t attr_id);
H5_DLL herr_t H5Aclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id, hid_t es_id);

/* Replaces all values with those in buf, which have the given type. Collective. */
H5_DLL herr_t H5Awrite(hid_t attr_id, hid_t type_id, const void *buf);
H5_DLL herr_t H5Awrite_async(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id,
                             hid_t type_id, const void *buf, hid_t es_id);

/* Reads all values as the given type. The caller frees variable-length parts with H5Treclaim. */
H5_DLL herr_t H5Aread(hid_t attr_id, hid_t type_id, void *buf);
H5_DLL herr_t H5Aread_async(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id,
                            hid_t dtype_id, void *buf, hid_t es_id);

/* Whether the object has an attribute of that name. */
H5_DLL htri_t H5Aexists(hid_t obj_id, const char *attr_name);
H5_DLL htri_t H5Aexists_by_name(hid_t obj_id, const char *obj_name, const char *attr_name, hid_t lapl_id);
H5_DLL herr_t H5Aexists_async(const char *app_file, const char *app_func, unsigned app_line, hid_t obj_id,
                              const char *attr_name, hbool_t *exists, hid_t es_id);
H5_DLL herr_t H5Aexists_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                                      const char *obj_name, const char *attr_name, hbool_t *exists, hid_t lapl_id,
                                      hid_t es_id);

/* Gives an attribute a name that is still free. Collective. */
H5_DLL herr_t H5Arename(hid_t loc_id, const char *old_name, const char *new_name);
H5_DLL herr_t H5Arename_by_name(hid_t loc_id, const char *obj_name, const char *old_attr_name,
                                const char *new_attr_name, hid_t lapl_id);
H5_DLL herr_t H5Arename_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                              const char *old_name, const char *new_name, hid_t es_id);
H5_DLL herr_t H5Arename_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                                      const char *obj_name, const char *old_attr_name, const char *new_attr_name,
                                      hid_t lapl_id, hid_t es_id);

/* Removes an attribute, and with it the variable-length values that it holds. Collective. */
H5_DLL herr_t H5Adelete(hid_t loc_id, const char *attr_name);
H5_DLL herr_t H5Adelete_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t lapl_id);
H5_DLL herr_t H5Adelete_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order,
                               hsize_t n, hid_t lapl_id);

/* A copy of what the attribute was created with. */
H5_DLL hid_t H5Aget_space(hid_t attr_id);
H5_DLL hid_t H5Aget_type(hid_t attr_id);
H5_DLL hid_t H5Aget_create_plist(hid_t attr_id);

/* The attribute's name. Mind that the two calls order the buffer and its size differently. */
H5_DLL ssize_t H5Aget_name(hid_t attr_id, size_t buf_size, char *buf);
H5_DLL ssize_t H5Aget_name_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order,
                                  hsize_t n, char *name, size_t size, hid_t lapl_id);

/* Its place in creation order, the encoding of its name and the size of its values. */
H5_DLL herr_t H5Aget_info(hid_t attr_id, H5A_info_t *ainfo);
H5_DLL herr_t H5Aget_info_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, H5A_info_t *ainfo,
                                  hid_t lapl_id);
H5_DLL herr_t H5Aget_info_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order,
                                 hsize_t n, H5A_info_t *ainfo, hid_t lapl_id);

/* The bytes that its values take in the file; 0 on failure. */
H5_DLL hsize_t H5Aget_storage_size(hid_t attr_id);

/* Calls op for each attribute of an object. */
H5_DLL herr_t H5Aiterate2(hid_t loc_id, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx, H5A_operator2_t op,
                          void *op_data);
H5_DLL herr_t H5Aiterate_by_name(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order,
                                 hsize_t *idx, H5A_operator2_t op, void *op_data, hid_t lapl_id);

#ifndef H5LOOM_BUILDING
#define H5Aclose_async(...)          H5Aclose_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Acreate_async(...)         H5Acreate_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Acreate_by_name_async(...) H5Acreate_by_name_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Aexists_async(...)         H5Aexists_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Aexists_by_name_async(...) H5Aexists_by_name_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Aopen_async(...)           H5Aopen_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Aopen_by_idx_async(...)    H5Aopen_by_idx_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Aopen_by_name_async(...)   H5Aopen_by_name_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Aread_async(...)           H5Aread_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Arename_async(...)         H5Arename_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Arename_by_name_async(...) H5Arename_by_name_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Awrite_async(...)          H5Awrite_async(H5LOOM_HERE, __VA_ARGS__)

#define H5Aclose_async_wrap          H5_NO_EXPAND(H5Aclose_async)
#define H5Acreate_async_wrap         H5_NO_EXPAND(H5Acreate_async)
#define H5Acreate_by_name_async_wrap H5_NO_EXPAND(H5Acreate_by_name_async)
#define H5Aexists_async_wrap         H5_NO_EXPAND(H5Aexists_async)
#define H5Aexists_by_name_async_wrap H5_NO_EXPAND(H5Aexists_by_name_async)
#define H5Aopen_async_wrap           H5_NO_EXPAND(H5Aopen_async)
#define H5Aopen_by_idx_async_wrap    H5_NO_EXPAND(H5Aopen_by_idx_async)
#define H5Aopen_by_name_async_wrap   H5_NO_EXPAND(H5Aopen_by_name_async)
#define H5Aread_async_wrap           H5_NO_EXPAND(H5Aread_async)
#define H5Arename_async_wrap         H5_NO_EXPAND(H5Arename_async)
#define H5Arename_by_name_async_wrap H5_NO_EXPAND(H5Arename_by_name_async)
#define H5Awrite_async_wrap          H5_NO_EXPAND(H5Awrite_async)
#endif

/* Older forms, which H5_NO_DEPRECATED_SYMBOLS hides. */
#ifndef H5_NO_DEPRECATED_SYMBOLS
typedef herr_t (*H5A_operator1_t)(hid_t location_id, const char *attr_name, void *operator_data);

/* H5Acreate2 without an access list. */
H5_DLL hid_t H5Acreate1(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t acpl_id);

/* H5Aopen, and opening by position. */
H5_DLL hid_t H5Aopen_name(hid_t loc_id, const char *name);
H5_DLL hid_t H5Aopen_idx(hid_t loc_id, unsigned idx);

/* How many attributes the object has. */
H5_DLL int H5Aget_num_attrs(hid_t loc_id);

/* H5Aiterate2 with names only, and no choice of order. */
H5_DLL herr_t H5Aiterate1(hid_t loc_id, unsigned *idx, H5A_operator1_t op, void *op_data);
#endif

#ifdef __cplusplus
}
#endif

#endif
