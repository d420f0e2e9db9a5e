/* Types of the map interface, which only outside connectors implement. */
#ifndef H5Mpublic_H
#define H5Mpublic_H

#include "H5Ipublic.h"
#include "H5VLconnector.h"
#include "H5VLpublic.h"
#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5VL_MAP_CREATE   1
#define H5VL_MAP_OPEN     2
#define H5VL_MAP_GET_VAL  3
#define H5VL_MAP_EXISTS   4
#define H5VL_MAP_PUT      5
#define H5VL_MAP_GET      6
#define H5VL_MAP_SPECIFIC 7
#define H5VL_MAP_OPTIONAL 8
#define H5VL_MAP_CLOSE    9

typedef enum H5VL_map_get_t {
    H5VL_MAP_GET_MAPL,
    H5VL_MAP_GET_MCPL,
    H5VL_MAP_GET_KEY_TYPE,
    H5VL_MAP_GET_VAL_TYPE,
    H5VL_MAP_GET_COUNT,
} H5VL_map_get_t;

typedef enum H5VL_map_specific_t {
    H5VL_MAP_ITER,
    H5VL_MAP_DELETE,
} H5VL_map_specific_t;

typedef herr_t (*H5M_iterate_t)(hid_t map_id, const void *key, void *op_data);

typedef union H5VL_map_args_t {
    struct {
        H5VL_loc_params_t loc_params;
        const char *name;
        hid_t lcpl_id;
        hid_t key_type_id;
        hid_t val_type_id;
        hid_t mcpl_id;
        hid_t mapl_id;
        void *map;
    } create;
    struct {
        H5VL_loc_params_t loc_params;
        const char *name;
        hid_t mapl_id;
        void *map;
    } open;
    struct {
        hid_t key_mem_type_id;
        const void *key;
        hid_t value_mem_type_id;
        void *value;
    } get_val;
    struct {
        hid_t key_mem_type_id;
        const void *key;
        hbool_t exists;
    } exists;
    struct {
        hid_t key_mem_type_id;
        const void *key;
        hid_t value_mem_type_id;
        const void *value;
    } put;
    struct {
        H5VL_map_get_t get_type;
        union {
            struct {
                hid_t mapl_id;
            } get_mapl;
            struct {
                hid_t mcpl_id;
            } get_mcpl;
            struct {
                hid_t type_id;
            } get_key_type;
            struct {
                hid_t type_id;
            } get_val_type;
            struct {
                hsize_t count;
            } get_count;
        } args;
    } get;
    struct {
        H5VL_map_specific_t specific_type;
        union {
            struct {
                H5VL_loc_params_t loc_params;
                hsize_t idx;
                hid_t key_mem_type_id;
                H5M_iterate_t op;
                void *op_data;
            } iterate;
            struct {
                H5VL_loc_params_t loc_params;
                hid_t key_mem_type_id;
                const void *key;
            } del;
        } args;
    } specific;
} H5VL_map_args_t;

#ifdef __cplusplus
}
#endif

#endif
