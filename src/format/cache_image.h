/*
 * A cache image: copies of metadata blocks that stock HDF5 can store in one piece at close, and that are newer than
 * what lies at the blocks' own addresses. h5loom reads images and never makes one.
 */
#ifndef FORMAT_CACHE_IMAGE_H
#define FORMAT_CACHE_IMAGE_H

#include "format/container.h"

/* Puts the blocks in their places. A writable file loses its image with the next commit. */
int cache_image_unpack(struct container *container);

#endif
