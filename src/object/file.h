/*
 * Open files.
 *
 * A shared file is one file on storage, however often it is open. A handle is one H5Fcreate, H5Fopen or H5Freopen of
 * it. A handle lives while it is held (by its ID, or by whoever opened it) or referenced (by the objects and
 * attributes opened through it), and the shared file is committed and closed with its last handle.
 */
#ifndef OBJECT_FILE_H
#define OBJECT_FILE_H

#include "object/object.h"
#include "plist/fapl.h"

struct shared_file {
    struct container container;
    struct shared_file *next;
    struct file *handles;
    unsigned flags;       /* ACCESS_WRITE, ACCESS_SWMR_WRITE and ACCESS_SWMR_READ of driver/driver.h */
    unsigned long number; /* what H5Fget_fileno and H5Oget_info report */
    H5F_close_degree_t close_degree;
    struct fapl *fapl; /* a copy of the settings that the file was first opened with */
    bool minimizes_dataset_headers;
    bool has_twin;         /* it has also been open for writing as another shared file, which MPI-IO allows */
    bool is_inherited;     /* it was open in the parent when this process was forked */
    uint64_t mark_at_fork; /* the store's */
    struct file_objects objects;
};

struct file {
    struct shared_file *shared;
    struct file *next; /* of the same shared file */
    char *name;        /* as it was given */
    char *directory;   /* absolute, ending in a slash: where relative external and virtual names start */
    unsigned flags;    /* as in the shared file, but what this handle asked for */
    bool is_held, was_closed;
    size_t references;
    /* Kept by object/mount.h; both NULL unless the handle is part of a hierarchy of mounts. */
    struct file *parent;
    struct mount_table *mounts;
};

/* Each returns a held handle, or NULL. Collective under MPI-IO. The lists may be H5P_DEFAULT. */
struct file *file_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id);
struct file *file_open(const char *name, unsigned flags, hid_t fapl_id);
struct file *file_reopen(struct file *file);

/* Ends the hold, whatever the close degree. The handle must not be used afterwards, even on failure. */
int file_close(struct file *file);

/* Holds a handle again, for a new ID of a file that only its open objects have kept alive. */
static inline void
file_hold(struct file *file)
{
    file->is_held = true;
}

/* Closes the handle if it is neither held nor referenced; in a hierarchy of mounts, mount_try_close decides. */
int file_try_close(struct file *file);

static inline struct file *
file_retain(struct file *file)
{
    file->references++;
    return file;
}

/* May close the file, and so may fail. */
static inline int
file_drop(struct file *file)
{
    return --file->references || file->is_held ? 0 : file_try_close(file);
}

static inline struct container *
file_container(const struct file *file)
{
    return &file->shared->container;
}

/* Writes back what open objects cache, and commits. Does nothing to a read-only file. Collective under MPI-IO. */
int file_flush(struct file *file);

/* New lists that describe the open file. The first is what files reached through this one inherit. */
hid_t file_access_list(struct file *file, enum id_holder holder);
hid_t file_creation_list(struct file *file, enum id_holder holder);

/* 1 if the file is an HDF5 file, 0 if it is something else, -1 if it cannot be read. */
int file_is_accessible(const char *name, hid_t fapl_id);
int file_delete(const char *name, hid_t fapl_id);
int file_start_swmr_write(struct file *file);
bool file_has_page_buffer(const struct file *file);

/* The first of all open shared files. */
struct shared_file *file_list(void);

#endif
