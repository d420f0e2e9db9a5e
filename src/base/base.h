/* What nearly every source file needs: the public types, errors, memory and checked arithmetic. */
#ifndef BASE_BASE_H
#define BASE_BASE_H

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"
#include "hdf5.h"

#endif
