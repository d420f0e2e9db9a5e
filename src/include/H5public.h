/* Basic types, the library's version, and calls that concern the library as a whole. */
#ifndef H5public_H
#define H5public_H

#include "H5api_adpt.h"
#include "H5pubconf.h"
#include "H5version.h"

#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#ifdef H5_HAVE_PARALLEL
/* C++ programs get MPI's C interface only. */
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX 1
#endif
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#include <mpi.h>
#endif

/* Predefined IDs are variables that hold a value once the library has started. */
#ifdef H5LOOM_BUILDING
#define H5OPEN
#else
#define H5OPEN H5open(),
#endif

/* Hands an _async call the place from which it was made. */
#define H5LOOM_HERE __FILE__, __func__, __LINE__

#ifdef __cplusplus
extern "C" {
#endif

#define H5_NO_EXPAND(x)    (x)
#define H5_VERS_MAJOR      1
#define H5_VERS_MINOR      14
#define H5_VERS_RELEASE    6
#define H5_VERS_SUBRELEASE ""
#define H5_VERS_STR        "1.14.6"
#define H5_VERS_INFO       "HDF5 library version: 1.14.6"

#define H5check()                                    H5check_version(H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE)
#define H5LOOM_RELEASE_NUMBER(major, minor, release) (1000000 * (major) + 1000 * (minor) + (release))
#define H5LOOM_THIS_RELEASE                          H5LOOM_RELEASE_NUMBER(H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE)
#define H5_VERSION_GE(major, minor, release)         (H5LOOM_THIS_RELEASE >= H5LOOM_RELEASE_NUMBER(major, minor, release))
#define H5_VERSION_LE(major, minor, release)         (H5LOOM_THIS_RELEASE <= H5LOOM_RELEASE_NUMBER(major, minor, release))

#define HDF5_DRIVER        "HDF5_DRIVER"
#define HDF5_DRIVER_CONFIG "HDF5_DRIVER_CONFIG"
#define HDF5_VOL_CONNECTOR "HDF5_VOL_CONNECTOR"

#define HDF5_PLUGIN_PATH      "HDF5_PLUGIN_PATH"
#define HDF5_PLUGIN_PRELOAD   "HDF5_PLUGIN_PRELOAD"
#define HDF5_USE_FILE_LOCKING "HDF5_USE_FILE_LOCKING"

#define HDF5_NOCLEANUP "HDF5_NOCLEANUP"
#define PRIdHSIZE      PRId64
#define PRIiHSIZE      PRIi64

#define PRIoHSIZE PRIo64
#define PRIuHSIZE PRIu64
#define PRIxHSIZE PRIx64

#define PRIXHSIZE          PRIX64
#define H5_SIZEOF_HSIZE_T  8
#define H5_SIZEOF_HSSIZE_T 8

#define HSIZE_UNDEF UINT64_MAX
#define PRIdHADDR   PRId64
#define PRIoHADDR   PRIo64

#define PRIuHADDR PRIu64
#define PRIxHADDR PRIx64
#define PRIXHADDR PRIX64

#define H5_SIZEOF_HADDR_T   8
#define HADDR_UNDEF         UINT64_MAX
#define H5_PRINTF_HADDR_FMT "%" PRIuHADDR

#define HADDR_MAX     (HADDR_UNDEF - 1)
#define H5_ITER_ERROR (-1)
#define H5_ITER_CONT  (0)
#define H5_ITER_STOP  (1)

#define H5O_MAX_TOKEN_SIZE (16)

typedef int herr_t;
typedef bool hbool_t;
typedef int htri_t;
typedef uint64_t hsize_t;
typedef int64_t hssize_t;
typedef uint64_t haddr_t;

typedef enum {
    H5_ITER_UNKNOWN = -1,
    H5_ITER_INC,
    H5_ITER_DEC,
    H5_ITER_NATIVE,
    H5_ITER_N,
} H5_iter_order_t;

typedef enum H5_index_t {
    H5_INDEX_UNKNOWN = -1,
    H5_INDEX_NAME,
    H5_INDEX_CRT_ORDER,
    H5_INDEX_N,
} H5_index_t;

typedef struct H5_ih_info_t {
    hsize_t index_size;
    hsize_t heap_size;
} H5_ih_info_t;

typedef struct H5O_token_t {
    uint8_t __data[H5O_MAX_TOKEN_SIZE];
} H5O_token_t;

typedef void (*H5_atclose_func_t)(void *ctx);

/* Starts the library. Any call does that by itself. */
H5_DLL herr_t H5open(void);

/* Closes every ID and file and frees all memory. The next call starts the library again. */
H5_DLL herr_t H5close(void);

/* Keeps the library from closing itself at exit. It must be the program's first call. */
H5_DLL herr_t H5dont_atexit(void);

/* Has func called when the library closes, the last registered first. */
H5_DLL herr_t H5atclose(H5_atclose_func_t func, void *ctx);

/* Whether the library is in the middle of closing. */
H5_DLL herr_t H5is_library_terminating(hbool_t *is_terminating);

/* Always answers true. */
H5_DLL herr_t H5is_library_threadsafe(hbool_t *is_ts);

/* The version of the interface, 1.14.6. H5LOOMget_version has that of h5loom. */
H5_DLL herr_t H5get_libversion(unsigned *majnum, unsigned *minnum, unsigned *relnum);

/* Ends a program that was compiled for another HDF5 series, unless HDF5_DISABLE_VERSION_CHECK is set. */
H5_DLL herr_t H5check_version(unsigned majnum, unsigned minnum, unsigned relnum);

/* The library's allocator, for memory that changes hands with it: filters' buffers, and strings that it returns. */
H5_DLL void *H5allocate_memory(size_t size, hbool_t clear);
H5_DLL void *H5resize_memory(void *mem, size_t size);
H5_DLL herr_t H5free_memory(void *mem);

/* These tune free lists, of which h5loom has none. They succeed, and the sizes are 0. */
H5_DLL herr_t H5garbage_collect(void);
H5_DLL herr_t H5set_free_list_limits(int reg_global_lim, int reg_list_lim, int arr_global_lim, int arr_list_lim,
                                     int blk_global_lim, int blk_list_lim);
H5_DLL herr_t H5get_free_list_sizes(size_t *reg_size, size_t *arr_size, size_t *blk_size, size_t *fac_size);

#ifdef H5_HAVE_PARALLEL
#define HSIZE_AS_MPI_TYPE MPI_UINT64_T
#define HADDR_AS_MPI_TYPE MPI_UINT64_T
#endif

#ifdef __cplusplus
}
#endif

#endif
