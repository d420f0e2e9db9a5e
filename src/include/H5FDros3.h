/* The read-only S3 driver. */
#ifndef H5FDros3_H
#define H5FDros3_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef H5_HAVE_ROS3_VFD
#define H5FD_ROS3                     (H5FDperform_init(H5FD_ros3_init))
#define H5FD_ROS3_VALUE               H5_VFD_ROS3
#define H5FD_CURR_ROS3_FAPL_T_VERSION 1

#define H5FD_ROS3_MAX_REGION_LEN     32
#define H5FD_ROS3_MAX_SECRET_ID_LEN  128
#define H5FD_ROS3_MAX_SECRET_KEY_LEN 128
#define H5FD_ROS3_MAX_SECRET_TOK_LEN 4096

typedef struct H5FD_ros3_fapl_t {
    int32_t version;
    hbool_t authenticate;
    char aws_region[H5FD_ROS3_MAX_REGION_LEN + 1];
    char secret_id[H5FD_ROS3_MAX_SECRET_ID_LEN + 1];
    char secret_key[H5FD_ROS3_MAX_SECRET_KEY_LEN + 1];
} H5FD_ros3_fapl_t;

/* Use H5FD_ROS3 instead. The ID stays the library's. */
H5_DLL hid_t H5FD_ros3_init(void);

/* Makes the file's name a URL. Requests are signed if the settings say to authenticate. */
H5_DLL herr_t H5Pset_fapl_ros3(hid_t fapl_id, const H5FD_ros3_fapl_t *fa);
H5_DLL herr_t H5Pget_fapl_ros3(hid_t fapl_id, H5FD_ros3_fapl_t *fa_out);

/* The session token of temporary credentials. Choose the driver first. */
H5_DLL herr_t H5Pset_fapl_ros3_token(hid_t fapl_id, const char *token);
H5_DLL herr_t H5Pget_fapl_ros3_token(hid_t fapl_id, size_t size, char *token);
#else
#define H5FD_ROS3       (H5I_INVALID_HID)
#define H5FD_ROS3_VALUE H5_VFD_INVALID
#endif

#ifdef __cplusplus
}
#endif

#endif
