/* Where plugins are looked for, and which kinds may be loaded. */
#ifndef H5PLpublic_H
#define H5PLpublic_H

#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5PL_NO_PLUGIN     "::"
#define H5PL_FILTER_PLUGIN 0x0001
#define H5PL_VOL_PLUGIN    0x0002

#define H5PL_VFD_PLUGIN 0x0004
#define H5PL_ALL_PLUGIN 0xFFFF

typedef enum H5PL_type_t {
    H5PL_TYPE_ERROR = -1,
    H5PL_TYPE_FILTER = 0,
    H5PL_TYPE_VOL = 1,
    H5PL_TYPE_VFD = 2,
    H5PL_TYPE_NONE = 3,
} H5PL_type_t;

/* Edit the list of directories, which starts as HDF5_PLUGIN_PATH and is searched in order. */
H5_DLL herr_t H5PLappend(const char *search_path);
H5_DLL herr_t H5PLprepend(const char *search_path);
H5_DLL herr_t H5PLinsert(const char *search_path, unsigned int index);
H5_DLL herr_t H5PLreplace(const char *search_path, unsigned int index);
H5_DLL herr_t H5PLremove(unsigned int index);

/* The list's length, and one of its directories. */
H5_DLL herr_t H5PLsize(unsigned int *num_paths);
H5_DLL ssize_t H5PLget(unsigned int index, char *path_buf, size_t buf_size);

/* A bit for each kind of plugin that may be loaded. HDF5_PLUGIN_PRELOAD=:: forbids all, whatever is set here. */
H5_DLL herr_t H5PLset_loading_state(unsigned int plugin_control_mask);
H5_DLL herr_t H5PLget_loading_state(unsigned int *plugin_control_mask);

#ifdef __cplusplus
}
#endif

#endif
