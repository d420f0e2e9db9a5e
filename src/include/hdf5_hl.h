/*
 * The high-level library, libhdf5_hl: common sequences of the calls of hdf5.h, whose conventions hold here too.
 * Whatever creates or changes an object or attribute is collective.
 */
#ifndef HDF5_HL_H
#define HDF5_HL_H

#include "hdf5.h"

#include "H5DOpublic.h"
#include "H5DSpublic.h"
#include "H5IMpublic.h"
#include "H5LDpublic.h"
#include "H5LTpublic.h"
#include "H5PTpublic.h"
#include "H5TBpublic.h"

#endif
