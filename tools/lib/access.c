#include "lib/access.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static char cause[512];

static int
set_connector(hid_t list, const char *const *settings)
{
    const char *name = settings[ACCESS_VOL_NAME], *value = settings[ACCESS_VOL_VALUE];
    uint64_t number = 0;
    if (!name && !value)
        return 0;
    if (!name && tool_parse_number("the connector's value", value, &number) < 0)
        return -1;
    if (name ? strcmp(name, H5VL_PASSTHRU_NAME) == 0 : number == H5VL_PASSTHRU_VALUE)
        (void)H5VL_PASSTHRU;
    AUTO_ID hid_t connector = name ? H5VLregister_connector_by_name(name, H5P_DEFAULT)
                                   : H5VLregister_connector_by_value((H5VL_class_value_t)number, H5P_DEFAULT);
    void *info = NULL;
    if (connector < 0 ||
        (settings[ACCESS_VOL_INFO] && H5VLconnector_str_to_info(settings[ACCESS_VOL_INFO], connector, &info) < 0) ||
        H5Pset_vol(list, connector, info) < 0)
        return tool_library_error("cannot use the connector \"%s\"", name ? name : value);
    return info ? H5VLfree_connector_info(connector, info) : 0;
}

#ifdef H5_HAVE_ROS3_VFD
/* The credentials are "(region,id,key)", with a session token as a fourth part if there is one. */
static int
set_s3(hid_t list, const char *credentials)
{
    H5FD_ros3_fapl_t s3 = {.version = H5FD_CURR_ROS3_FAPL_T_VERSION};
    AUTO_FREE char *copy = tool_format("%s", credentials ? credentials : "(,,)");
    size_t length = strlen(copy);
    char *rest = copy + 1, *parts[4] = {NULL};
    if (length >= 2 && copy[0] == '(' && copy[length - 1] == ')') {
        copy[length - 1] = '\0';
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            parts[i] = strsep(&rest, ",");
    }
    if (!parts[2] || rest || strlen(parts[0]) >= sizeof s3.aws_region || strlen(parts[1]) >= sizeof s3.secret_id ||
        strlen(parts[2]) >= sizeof s3.secret_key)
        return tool_error("S3 credentials have the form (region,id,key)");
    snprintf(s3.aws_region, sizeof s3.aws_region, "%s", parts[0]);
    snprintf(s3.secret_id, sizeof s3.secret_id, "%s", parts[1]);
    snprintf(s3.secret_key, sizeof s3.secret_key, "%s", parts[2]);
    s3.authenticate = *parts[0] || *parts[1] || *parts[2];
    return H5Pset_fapl_ros3(list, &s3) < 0 || (parts[3] && H5Pset_fapl_ros3_token(list, parts[3]) < 0) ? -1 : 0;
}
#endif

static int
set_named_driver(hid_t list, const char *name, const char *const *settings)
{
    if (strcmp(name, "sec2") == 0)
        return H5Pset_fapl_sec2(list);
    if (strcmp(name, "stdio") == 0)
        return H5Pset_fapl_stdio(list);
    if (strcmp(name, "core") == 0)
        return H5Pset_fapl_core(list, 1 << 20, true);
    if (strcmp(name, "family") == 0)
        return H5Pset_fapl_family(list, 0, H5P_DEFAULT);
    if (strcmp(name, "split") == 0)
        return H5Pset_fapl_split(list, "-m.h5", H5P_DEFAULT, "-r.h5", H5P_DEFAULT);
    if (strcmp(name, "multi") == 0)
        return H5Pset_fapl_multi(list, NULL, NULL, NULL, NULL, true);
#ifdef H5_HAVE_ROS3_VFD
    if (strcmp(name, "ros3") == 0)
        return set_s3(list, settings[ACCESS_S3_CREDENTIALS]);
#endif
    return H5Pset_driver_by_name(list, name, settings[ACCESS_VFD_INFO]);
}

static int
set_driver(hid_t list, const char *const *settings)
{
    const char *name = settings[ACCESS_VFD_NAME], *value = settings[ACCESS_VFD_VALUE];
    uint64_t number = 0;
    if (!name && !value)
        return 0;
    if (!name && tool_parse_number("the driver's value", value, &number) < 0)
        return -1;
    if ((name ? set_named_driver(list, name, settings)
              : H5Pset_driver_by_value(list, (H5FD_class_value_t)number, settings[ACCESS_VFD_INFO])) < 0)
        return tool_library_error("cannot use the file driver \"%s\"", name ? name : value);
    return 0;
}

static int
set_page_buffer(hid_t list, const char *text)
{
    uint64_t nbytes = 0;
    if (text && tool_parse_number("--page-buffer-size", text, &nbytes) < 0)
        return -1;
    return nbytes ? H5Pset_page_buffer_size(list, nbytes, 0, 0) : 0;
}

hid_t
access_create_list(const struct access *access)
{
    hid_t list = H5Pcreate(H5P_FILE_ACCESS);
    if (list < 0 || !access)
        return list;
    if (set_connector(list, access->settings) >= 0 && set_driver(list, access->settings) >= 0 &&
        set_page_buffer(list, access->settings[ACCESS_PAGE_BUFFER]) >= 0)
        return list;
    H5Pclose(list);
    return H5I_INVALID_HID;
}

/* The library knows best, except about what the system can say in plainer words. */
static void
note_cause(const char *path, unsigned flags, bool is_plain_file)
{
    const char *why = tool_cause();
    struct stat status;
    if (is_plain_file && (stat(path, &status) < 0 || access(path, flags & H5F_ACC_RDWR ? R_OK | W_OK : R_OK) < 0))
        why = strerror(errno);
    else if (is_plain_file && S_ISDIR(status.st_mode))
        why = strerror(EISDIR);
    else if (strstr(why, "file signature not found"))
        why = "not an HDF5 file";
    snprintf(cause, sizeof cause, "%s", *why ? why : "the library gives no reason");
}

static bool
exists_with(const char *path, const char *ending)
{
    AUTO_FREE char *name = tool_format("%s%s", path, ending);
    return access(name, F_OK) == 0;
}

hid_t
access_try_open(const struct access *access, const char *path, unsigned flags)
{
    struct access chosen = access ? *access : (struct access){0};
    const char **driver = &chosen.settings[ACCESS_VFD_NAME];
    bool is_plain = !*driver && !chosen.settings[ACCESS_VFD_VALUE] && !chosen.settings[ACCESS_VOL_NAME] &&
                    !chosen.settings[ACCESS_VOL_VALUE];
    if (is_plain && !exists_with(path, "")) {
        *driver = exists_with(path, "-m.h5")   ? "split"
                  : exists_with(path, "-s.h5") ? "multi"
                  : strchr(path, '%')          ? "family"
                                               : NULL;
        is_plain = !*driver;
    }
    cause[0] = '\0';
    AUTO_ID hid_t list = access_create_list(&chosen);
    hid_t file = list < 0 ? list : H5Fopen(path, flags, list);
    if (file < 0 && list >= 0)
        note_cause(path, flags, is_plain);
    return file;
}

const char *
access_cause(void)
{
    return cause;
}

hid_t
access_open(const struct access *access, const char *path, unsigned flags)
{
    hid_t file = access_try_open(access, path, flags);
    if (file < 0 && *cause)
        tool_error("unable to open file \"%s\": %s", path, cause);
    return file;
}
