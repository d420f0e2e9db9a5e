/* Loops over packed native numbers, compiled for each instruction set that a processor may turn out to have. */
#ifndef TYPE_KERNELS_H
#define TYPE_KERNELS_H

#include "type/numbers.h"
#include "type/path.h"

/* GCC leaves these loops scalar below -O3, and wherever a comparison might raise a floating-point flag. */
#ifdef __clang__
#define VECTORISED
#else
#define VECTORISED __attribute__((optimize("O3", "no-trapping-math")))
#endif

#ifdef __x86_64__
#define VECTORISED_WIDE    VECTORISED __attribute__((target("avx2,f16c")))
#define HAS_WIDE_VECTORS() __builtin_cpu_supports("avx2")
#else
#define VECTORISED_WIDE    VECTORISED
#define HAS_WIDE_VECTORS() false
#endif

/*
 * Values out of range become the nearest integer, or an infinity. With is_hard the rest is as a C cast has it on
 * x86-64. Without, the results are those of the bitwise conversion, and there is no kernel for some pairs.
 */
number_kernel *kernel_find(enum number source, enum number target, bool is_hard);

#endif
