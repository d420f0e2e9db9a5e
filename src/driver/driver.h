/*
 * File drivers: their registry, and dispatch through H5FD_class_t.
 *
 * Addresses here are the driver's own, counted from the start of the file; the store adds the base address. Each
 * dispatch pushes an error when the driver fails, and does the obvious when an optional callback is missing.
 * The object of an H5I_VFL ID is a private copy of the class.
 */
#ifndef DRIVER_DRIVER_H
#define DRIVER_DRIVER_H

#include "base/comm.h"
#include "driver/extent.h"

/* The H5F_ACC_* values, whose public macros call into the library. */
enum {
    ACCESS_WRITE = 0x01,
    ACCESS_TRUNCATE = 0x02,
    ACCESS_EXCLUSIVE = 0x04,
    ACCESS_CREATE = 0x10,
    ACCESS_SWMR_WRITE = 0x20,
    ACCESS_SWMR_READ = 0x40
};

#define DRIVER_MAX_ADDRESS ((haddr_t)INT64_MAX)

int driver_module_init(void);
void driver_module_shutdown(void);

/* Checks and copies the class. */
hid_t driver_register(const H5FD_class_t *class, bool is_applications);
/* The ID of one of our own classes, which is registered on first use. Borrowed. */
hid_t driver_builtin(const H5FD_class_t *class);
/* Borrowed; H5I_INVALID_HID, and no error, if no such driver is registered. */
hid_t driver_find_name(const char *name);
hid_t driver_find_value(H5FD_class_value_t value);
/* NULL, with an error pushed, unless the ID is a driver's. */
const H5FD_class_t *driver_class(hid_t driver_id);

/* A driver's settings in an access list. NULL copies to NULL. */
int driver_info_copy(hid_t driver_id, const void *info, void **out);
int driver_info_free(hid_t driver_id, void *info);

/* Opens with the access list's driver. A max_address of HADDR_UNDEF means the driver's own limit. */
H5FD_t *driver_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address);
/* The file is gone even if this fails. */
int driver_close(H5FD_t *file);
int driver_delete(const char *name, hid_t fapl_id);
/* 0 if both are the same file. Accepts NULL. */
int driver_compare(const H5FD_t *a, const H5FD_t *b);

/* HADDR_UNDEF on failure. */
haddr_t driver_get_eoa(const H5FD_t *file, H5FD_mem_t type);
haddr_t driver_get_eof(const H5FD_t *file, H5FD_mem_t type);
int driver_set_eoa(H5FD_t *file, H5FD_mem_t type, haddr_t addr);
int driver_get_handle(H5FD_t *file, hid_t fapl_id, void **out);

/* These pass the transfer list of the current call, and leave checking against the end address to the caller. */
int driver_read(H5FD_t *file, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out);
int driver_write(H5FD_t *file, H5FD_mem_t type, haddr_t addr, size_t nbytes, const void *bytes);
int driver_flush(H5FD_t *file, bool closing);
int driver_truncate(H5FD_t *file, bool closing);
int driver_lock(H5FD_t *file, bool exclusive);
int driver_unlock(H5FD_t *file);
int driver_control(H5FD_t *file, uint64_t operation, uint64_t flags, const void *input, void **output);

/*
 * What sec2 and mpio can do beyond H5FD_class_t. These calls know no end address and no transfer list, are independent
 * unless they say otherwise, and read zeros past the end of the file. Extents ascend, and base is added to each.
 */
struct driver_extras {
    int (*read)(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective);
    int (*write)(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective);
    /* Announces a range that will be written in parts. Only a serial driver has it. */
    void (*reserve)(H5FD_t *file, haddr_t addr, size_t nbytes);
    /* Asks the file system. */
    int (*get_size)(H5FD_t *file, haddr_t *out);
    /* Both collective. sync waits for the storage device. */
    int (*set_size)(H5FD_t *file, haddr_t size);
    int (*sync)(H5FD_t *file);
    /* NULL for a serial driver, whose read and write may then be called from any thread without the library lock. */
    struct comm *(*comm)(H5FD_t *file);
    /* NULL there too. For a rank that has failed before it could open a file: makes the others' opening fail. */
    void (*abstain)(hid_t fapl_id);
};

/* NULL for any other driver. */
const struct driver_extras *driver_class_extras(const H5FD_class_t *class);

/* The same, but every file that ranks share has them. */
const struct driver_extras *driver_extras(const H5FD_t *file);
/* NULL unless ranks share the file. */
struct comm *driver_comm(H5FD_t *file);

#endif
