/*
 * The pass-through connector, which forwards every call to the connector under it.
 *
 * Another connector can copy pass_through_class, replace the methods that it wants to watch, and forward by calling
 * the original ones. Its info must then start with an H5VL_pass_through_info_t.
 */
#ifndef VOL_PASS_THROUGH_H
#define VOL_PASS_THROUGH_H

#include "hdf5.h"

/* Every object, request and wrap context of the connector. */
struct pass_through_object {
    void *under;
    hid_t under_id;
    /* For a connector built on this one. NULL in a new object; passed to note_free when the object ends. */
    void *note;
    void (*note_free)(void *note);
};

extern const H5VL_class_t pass_through_class;

#endif
