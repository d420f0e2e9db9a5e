/*
 * Opening files, with the options that choose a driver or a connector. A failure comes with its cause in words, so that
 * every tool reports it in one line.
 */
#ifndef TOOLS_ACCESS_H
#define TOOLS_ACCESS_H

#include "lib/tool.h"

enum access_setting {
    ACCESS_VOL_VALUE,
    ACCESS_VOL_NAME,
    ACCESS_VOL_INFO,
    ACCESS_VFD_VALUE,
    ACCESS_VFD_NAME,
    ACCESS_VFD_INFO,
    ACCESS_PAGE_BUFFER,
    ACCESS_S3_CREDENTIALS,
    ACCESS_NSETTINGS
};

/* The options' texts; zero-initialise it for the defaults. */
struct access {
    const char *settings[ACCESS_NSETTINGS];
};

/* Rows for getopt_long whose codes are first + the setting: ACCESS_OPTIONS("", "-1", 1000), ("src-", "", 1100). */
#define ACCESS_OPTIONS(prefix, suffix, first)                                             \
    {prefix "vol-value" suffix, required_argument, NULL, (first) + ACCESS_VOL_VALUE},     \
        {prefix "vol-name" suffix, required_argument, NULL, (first) + ACCESS_VOL_NAME},   \
        {prefix "vol-info" suffix, required_argument, NULL, (first) + ACCESS_VOL_INFO},   \
        {prefix "vfd-value" suffix, required_argument, NULL, (first) + ACCESS_VFD_VALUE}, \
        {prefix "vfd-name" suffix, required_argument, NULL, (first) + ACCESS_VFD_NAME},   \
    {                                                                                     \
        prefix "vfd-info" suffix, required_argument, NULL, (first) + ACCESS_VFD_INFO      \
    }

/* Keeps optarg if the option's code is one of those, and says whether it was. */
static inline bool
access_take_option(struct access *access, int first, int code)
{
    if (code < first || code >= first + ACCESS_NSETTINGS)
        return false;
    access->settings[code - first] = optarg;
    return true;
}

/* A new file access list. Reports a mistake and returns -1. access may be NULL here and below. */
hid_t access_create_list(const struct access *access);

/* Unless a driver was chosen, tries the family, split and multi drivers too. See access_cause. */
hid_t access_try_open(const struct access *access, const char *path, unsigned flags);
/* Why that failed, such as "No such file or directory" or "not an HDF5 file"; "" if a wrong option has been reported.
 */
const char *access_cause(void);
/* As access_try_open, and reports a failure in one line with the file's name and the cause. */
hid_t access_open(const struct access *access, const char *path, unsigned flags);

#endif
