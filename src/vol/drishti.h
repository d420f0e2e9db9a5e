/*
 * The Drishti connector: the pass-through connector, with a line of text for each dataset or attribute transfer. A
 * call's lines are written before it returns, so the log is complete after an abort.
 */
#ifndef VOL_DRISHTI_H
#define VOL_DRISHTI_H

#include "H5VLdrishti.h"
#include "hdf5.h"

const H5VL_class_t *drishti_class(void);

#endif
