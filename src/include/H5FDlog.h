/* The log driver, which reports each request that it serves. */
#ifndef H5FDlog_H
#define H5FDlog_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_LOG               (H5FDperform_init(H5FD_log_init))
#define H5FD_LOG_VALUE         H5_VFD_LOG
#define H5FD_LOG_TRUNCATE      0x00000001
#define H5FD_LOG_META_IO       (H5FD_LOG_TRUNCATE)
#define H5FD_LOG_LOC_READ      0x00000002
#define H5FD_LOG_LOC_WRITE     0x00000004
#define H5FD_LOG_LOC_SEEK      0x00000008
#define H5FD_LOG_LOC_IO        (H5FD_LOG_LOC_READ | H5FD_LOG_LOC_WRITE | H5FD_LOG_LOC_SEEK)
#define H5FD_LOG_FILE_READ     0x00000010
#define H5FD_LOG_FILE_WRITE    0x00000020
#define H5FD_LOG_FILE_IO       (H5FD_LOG_FILE_READ | H5FD_LOG_FILE_WRITE)
#define H5FD_LOG_FLAVOR        0x00000040
#define H5FD_LOG_NUM_READ      0x00000080
#define H5FD_LOG_NUM_WRITE     0x00000100
#define H5FD_LOG_NUM_SEEK      0x00000200
#define H5FD_LOG_NUM_TRUNCATE  0x00000400
#define H5FD_LOG_NUM_IO        (H5FD_LOG_NUM_READ | H5FD_LOG_NUM_WRITE | H5FD_LOG_NUM_SEEK | H5FD_LOG_NUM_TRUNCATE)
#define H5FD_LOG_TIME_OPEN     0x00000800
#define H5FD_LOG_TIME_STAT     0x00001000
#define H5FD_LOG_TIME_READ     0x00002000
#define H5FD_LOG_TIME_WRITE    0x00004000
#define H5FD_LOG_TIME_SEEK     0x00008000
#define H5FD_LOG_TIME_TRUNCATE 0x00010000
#define H5FD_LOG_TIME_CLOSE    0x00020000
#define H5FD_LOG_TIME_IO                                                                                       \
    (H5FD_LOG_TIME_OPEN | H5FD_LOG_TIME_STAT | H5FD_LOG_TIME_READ | H5FD_LOG_TIME_WRITE | H5FD_LOG_TIME_SEEK | \
     H5FD_LOG_TIME_TRUNCATE | H5FD_LOG_TIME_CLOSE)
#define H5FD_LOG_ALLOC 0x00040000
#define H5FD_LOG_FREE  0x00080000
#define H5FD_LOG_ALL                                                                                            \
    (H5FD_LOG_FREE | H5FD_LOG_ALLOC | H5FD_LOG_TIME_IO | H5FD_LOG_NUM_IO | H5FD_LOG_FLAVOR | H5FD_LOG_FILE_IO | \
     H5FD_LOG_LOC_IO | H5FD_LOG_META_IO)

/* Use H5FD_LOG instead. The ID stays the library's. */
H5_DLL hid_t H5FD_log_init(void);

/* Logs what the flags choose to logfile, or to standard error if that is NULL. buf_size has no effect. */
H5_DLL herr_t H5Pset_fapl_log(hid_t fapl_id, const char *logfile, unsigned long long flags, size_t buf_size);

#ifdef __cplusplus
}
#endif

#endif
