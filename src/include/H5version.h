/*
 * Which version of a call its plain name stands for.
 *
 * H5_USE_16_API, H5_USE_18_API, H5_USE_110_API or H5_USE_112_API gives every name the meaning it had in that release.
 * NAME_vers, if defined before this header, overrides the choice for one name.
 */
#ifndef H5version_H
#define H5version_H

#if defined(H5_USE_16_API)
#define H5LOOM_API_RELEASE 16
#elif defined(H5_USE_18_API)
#define H5LOOM_API_RELEASE 18
#elif defined(H5_USE_110_API)
#define H5LOOM_API_RELEASE 110
#elif defined(H5_USE_112_API)
#define H5LOOM_API_RELEASE 112
#else
#define H5LOOM_API_RELEASE 114
#endif

#if defined(H5_NO_DEPRECATED_SYMBOLS) && H5LOOM_API_RELEASE < 114
#error "An older API needs the calls that H5_NO_DEPRECATED_SYMBOLS hides"
#endif

#define H5LOOM_JOIN(stem, version, suffix)      stem##version##suffix
#define H5LOOM_VERSIONED(stem, version, suffix) H5LOOM_JOIN(stem, version, suffix)

#if H5LOOM_API_RELEASE == 16
#define H5LOOM_V2_EXCEPT_16 1
#else
#define H5LOOM_V2_EXCEPT_16 2
#endif

#ifndef H5Acreate_vers
#define H5Acreate_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Acreate H5LOOM_VERSIONED(H5Acreate, H5Acreate_vers, )

#ifndef H5Aiterate_vers
#define H5Aiterate_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Aiterate H5LOOM_VERSIONED(H5Aiterate, H5Aiterate_vers, )

#ifndef H5Dcreate_vers
#define H5Dcreate_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Dcreate H5LOOM_VERSIONED(H5Dcreate, H5Dcreate_vers, )

#ifndef H5Dopen_vers
#define H5Dopen_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Dopen H5LOOM_VERSIONED(H5Dopen, H5Dopen_vers, )

#ifndef H5E_auto_t_vers
#define H5E_auto_t_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5E_auto_t H5LOOM_VERSIONED(H5E_auto, H5E_auto_t_vers, _t)

#ifndef H5Eclear_vers
#define H5Eclear_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Eclear H5LOOM_VERSIONED(H5Eclear, H5Eclear_vers, )

#ifndef H5Eget_auto_vers
#define H5Eget_auto_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Eget_auto H5LOOM_VERSIONED(H5Eget_auto, H5Eget_auto_vers, )

#ifndef H5Eprint_vers
#define H5Eprint_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Eprint H5LOOM_VERSIONED(H5Eprint, H5Eprint_vers, )

#ifndef H5Epush_vers
#define H5Epush_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Epush H5LOOM_VERSIONED(H5Epush, H5Epush_vers, )

#ifndef H5Eset_auto_vers
#define H5Eset_auto_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Eset_auto H5LOOM_VERSIONED(H5Eset_auto, H5Eset_auto_vers, )

#ifndef H5Ewalk_vers
#define H5Ewalk_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Ewalk H5LOOM_VERSIONED(H5Ewalk, H5Ewalk_vers, )

#ifndef H5Gcreate_vers
#define H5Gcreate_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Gcreate H5LOOM_VERSIONED(H5Gcreate, H5Gcreate_vers, )

#ifndef H5Gopen_vers
#define H5Gopen_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Gopen H5LOOM_VERSIONED(H5Gopen, H5Gopen_vers, )

#ifndef H5Pget_filter_vers
#define H5Pget_filter_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Pget_filter H5LOOM_VERSIONED(H5Pget_filter, H5Pget_filter_vers, )

#ifndef H5Pget_filter_by_id_vers
#define H5Pget_filter_by_id_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Pget_filter_by_id H5LOOM_VERSIONED(H5Pget_filter_by_id, H5Pget_filter_by_id_vers, )

#ifndef H5Pinsert_vers
#define H5Pinsert_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Pinsert H5LOOM_VERSIONED(H5Pinsert, H5Pinsert_vers, )

#ifndef H5Pregister_vers
#define H5Pregister_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Pregister H5LOOM_VERSIONED(H5Pregister, H5Pregister_vers, )

#ifndef H5Rget_obj_type_vers
#define H5Rget_obj_type_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Rget_obj_type H5LOOM_VERSIONED(H5Rget_obj_type, H5Rget_obj_type_vers, )

#ifndef H5Tarray_create_vers
#define H5Tarray_create_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Tarray_create H5LOOM_VERSIONED(H5Tarray_create, H5Tarray_create_vers, )

#ifndef H5Tcommit_vers
#define H5Tcommit_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Tcommit H5LOOM_VERSIONED(H5Tcommit, H5Tcommit_vers, )

#ifndef H5Tget_array_dims_vers
#define H5Tget_array_dims_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Tget_array_dims H5LOOM_VERSIONED(H5Tget_array_dims, H5Tget_array_dims_vers, )

#ifndef H5Topen_vers
#define H5Topen_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Topen H5LOOM_VERSIONED(H5Topen, H5Topen_vers, )

#ifndef H5Z_class_t_vers
#define H5Z_class_t_vers H5LOOM_V2_EXCEPT_16
#endif
#define H5Z_class_t H5LOOM_VERSIONED(H5Z_class, H5Z_class_t_vers, _t)

#if H5LOOM_API_RELEASE == 18
#define H5LOOM_V2_EXCEPT_18 1
#else
#define H5LOOM_V2_EXCEPT_18 2
#endif

#ifndef H5Fget_info_vers
#define H5Fget_info_vers H5LOOM_V2_EXCEPT_18
#endif
#define H5Fget_info H5LOOM_VERSIONED(H5Fget_info, H5Fget_info_vers, )

#if H5LOOM_API_RELEASE == 18 || H5LOOM_API_RELEASE == 110
#define H5LOOM_V2_EXCEPT_18_110 1
#else
#define H5LOOM_V2_EXCEPT_18_110 2
#endif

#ifndef H5Lget_info_vers
#define H5Lget_info_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Lget_info H5LOOM_VERSIONED(H5Lget_info, H5Lget_info_vers, )

#ifndef H5Lget_info_by_idx_vers
#define H5Lget_info_by_idx_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Lget_info_by_idx H5LOOM_VERSIONED(H5Lget_info_by_idx, H5Lget_info_by_idx_vers, )

#ifndef H5Literate_vers
#define H5Literate_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Literate H5LOOM_VERSIONED(H5Literate, H5Literate_vers, )

#ifndef H5Literate_by_name_vers
#define H5Literate_by_name_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Literate_by_name H5LOOM_VERSIONED(H5Literate_by_name, H5Literate_by_name_vers, )

#ifndef H5Lvisit_vers
#define H5Lvisit_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Lvisit H5LOOM_VERSIONED(H5Lvisit, H5Lvisit_vers, )

#ifndef H5Lvisit_by_name_vers
#define H5Lvisit_by_name_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Lvisit_by_name H5LOOM_VERSIONED(H5Lvisit_by_name, H5Lvisit_by_name_vers, )

#ifndef H5O_info_t_vers
#define H5O_info_t_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5O_info_t H5LOOM_VERSIONED(H5O_info, H5O_info_t_vers, _t)

#ifndef H5O_iterate_t_vers
#define H5O_iterate_t_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5O_iterate_t H5LOOM_VERSIONED(H5O_iterate, H5O_iterate_t_vers, _t)

#ifndef H5Sencode_vers
#define H5Sencode_vers H5LOOM_V2_EXCEPT_18_110
#endif
#define H5Sencode H5LOOM_VERSIONED(H5Sencode, H5Sencode_vers, )

#if H5LOOM_API_RELEASE == 18 || H5LOOM_API_RELEASE == 110
#define H5LOOM_V3_EXCEPT_18_110 1
#else
#define H5LOOM_V3_EXCEPT_18_110 3
#endif

#ifndef H5Oget_info_vers
#define H5Oget_info_vers H5LOOM_V3_EXCEPT_18_110
#endif
#define H5Oget_info H5LOOM_VERSIONED(H5Oget_info, H5Oget_info_vers, )

#ifndef H5Oget_info_by_idx_vers
#define H5Oget_info_by_idx_vers H5LOOM_V3_EXCEPT_18_110
#endif
#define H5Oget_info_by_idx H5LOOM_VERSIONED(H5Oget_info_by_idx, H5Oget_info_by_idx_vers, )

#ifndef H5Oget_info_by_name_vers
#define H5Oget_info_by_name_vers H5LOOM_V3_EXCEPT_18_110
#endif
#define H5Oget_info_by_name H5LOOM_VERSIONED(H5Oget_info_by_name, H5Oget_info_by_name_vers, )

#ifndef H5Ovisit_vers
#define H5Ovisit_vers H5LOOM_V3_EXCEPT_18_110
#endif
#define H5Ovisit H5LOOM_VERSIONED(H5Ovisit, H5Ovisit_vers, )

#ifndef H5Ovisit_by_name_vers
#define H5Ovisit_by_name_vers H5LOOM_V3_EXCEPT_18_110
#endif
#define H5Ovisit_by_name H5LOOM_VERSIONED(H5Ovisit_by_name, H5Ovisit_by_name_vers, )

#if H5LOOM_API_RELEASE == 110
#define H5LOOM_V2_EXCEPT_110 1
#else
#define H5LOOM_V2_EXCEPT_110 2
#endif

#ifndef H5Pencode_vers
#define H5Pencode_vers H5LOOM_V2_EXCEPT_110
#endif
#define H5Pencode H5LOOM_VERSIONED(H5Pencode, H5Pencode_vers, )

#if H5LOOM_API_RELEASE == 16 || H5LOOM_API_RELEASE == 18
#define H5LOOM_V2_EXCEPT_16_18 1
#else
#define H5LOOM_V2_EXCEPT_16_18 2
#endif

#ifndef H5Rdereference_vers
#define H5Rdereference_vers H5LOOM_V2_EXCEPT_16_18
#endif
#define H5Rdereference H5LOOM_VERSIONED(H5Rdereference, H5Rdereference_vers, )

/* Types that follow the version of the call that takes them. */
#define H5A_operator_t H5LOOM_VERSIONED(H5A_operator, H5Aiterate_vers, _t)
#define H5E_error_t    H5LOOM_VERSIONED(H5E_error, H5Ewalk_vers, _t)
#define H5E_walk_t     H5LOOM_VERSIONED(H5E_walk, H5Ewalk_vers, _t)
#define H5F_info_t     H5LOOM_VERSIONED(H5F_info, H5Fget_info_vers, _t)
#define H5L_info_t     H5LOOM_VERSIONED(H5L_info, H5Lget_info_vers, _t)
#define H5L_iterate_t  H5LOOM_VERSIONED(H5L_iterate, H5Literate_vers, _t)

#endif
