/*
 * The two functions that a plugin exports: which kind it is, and its H5Z_class2_t, H5VL_class_t or H5FD_class_t, which
 * must live as long as the plugin is loaded.
 */
#ifndef H5PLextern_H
#define H5PLextern_H

#include "hdf5.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5PLUGIN_DLL H5_DLL

H5PLUGIN_DLL const void *H5PLget_plugin_info(void);
H5PLUGIN_DLL H5PL_type_t H5PLget_plugin_type(void);

#ifdef __cplusplus
}
#endif

#endif
