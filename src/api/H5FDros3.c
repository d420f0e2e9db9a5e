/* The settings of the read-only S3 driver. */
#include "api/drivers.h"
#include "driver/ros3.h"

#ifdef H5_HAVE_ROS3_VFD

static const struct ros3_settings anonymous = {.access.version = H5FD_CURR_ROS3_FAPL_T_VERSION};

hid_t
H5FD_ros3_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&ros3_class));
}

/* Leaves the rest of a zeroed array zero, because lists compare these bytes. */
#define COPY_TEXT(target, source) memcpy(target, source, strnlen(source, sizeof(target) - 1))

static int
use_ros3(hid_t fapl_id, const H5FD_ros3_fapl_t *access, const char *token)
{
    struct ros3_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.access.version = access->version;
    settings.access.authenticate = access->authenticate;
    COPY_TEXT(settings.access.aws_region, access->aws_region);
    COPY_TEXT(settings.access.secret_id, access->secret_id);
    COPY_TEXT(settings.access.secret_key, access->secret_key);
    COPY_TEXT(settings.token, token);
    return list_use_driver(fapl_id, &ros3_class, &settings);
}

herr_t
H5Pset_fapl_ros3(hid_t fapl_id, const H5FD_ros3_fapl_t *fa)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", fapl_id, fa);
    REQUIRE(fa && fa->version == H5FD_CURR_ROS3_FAPL_T_VERSION, BADVALUE,
            "fa must point to a configuration whose version is set");
    REQUIRE(!fa->authenticate || (*fa->aws_region && *fa->secret_id), BADVALUE,
            "authentication needs a region and a key's ID");
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    const struct ros3_settings *old = fapl->driver.id == driver_builtin(&ros3_class) ? fapl->driver.info : NULL;
    API_RETURN(use_ros3(fapl_id, fa, old ? old->token : ""));
}

herr_t
H5Pget_fapl_ros3(hid_t fapl_id, H5FD_ros3_fapl_t *fa_out)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", fapl_id, fa_out);
    REQUIRE(fa_out, BADVALUE, "fa_out cannot be NULL");
    const struct ros3_settings *settings = list_driver_settings(fapl_id, &ros3_class, &anonymous);
    TRY_POINTER(settings);
    *fa_out = settings->access;
    API_RETURN(0);
}

herr_t
H5Pset_fapl_ros3_token(hid_t fapl_id, const char *token)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", fapl_id, token);
    REQUIRE_OWN_LIST(fapl_id, PLIST);
    REQUIRE(token && strlen(token) <= H5FD_ROS3_MAX_SECRET_TOK_LEN && !strpbrk(token, "\r\n"), BADVALUE,
            "a token is one line of at most %d characters", H5FD_ROS3_MAX_SECRET_TOK_LEN);
    const struct ros3_settings *settings = list_driver_settings(fapl_id, &ros3_class, &anonymous);
    TRY_POINTER(settings);
    API_RETURN(use_ros3(fapl_id, &settings->access, token));
}

herr_t
H5Pget_fapl_ros3_token(hid_t fapl_id, size_t size, char *token)
{
    API_ENTER(-1);
    H5TRACE3("e", "izx", fapl_id, size, token);
    REQUIRE(size && token, BADVALUE, "the token needs a buffer");
    const struct ros3_settings *settings = list_driver_settings(fapl_id, &ros3_class, &anonymous);
    TRY_POINTER(settings);
    string_copy_out(settings->token, token, size);
    API_RETURN(0);
}

#endif
