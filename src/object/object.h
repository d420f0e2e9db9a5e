/*
 * Open groups, datasets and committed datatypes.
 *
 * 1. A location is a header's address, the file handle through which it was reached, and the path that led there.
 * 2. An object is what all who have one header open share. Its kind embeds it, first, in a larger struct.
 * 3. A handle is one opening of an object. It keeps its file open, and its path follows moves, unlinks and mounts.
 * 4. A header's stored link count is never 0. An object without links is marked here instead, and is deleted when its
 *    last handle closes; under MPI-IO at the next flush or close of the file after all ranks have closed it.
 */
#ifndef OBJECT_OBJECT_H
#define OBJECT_OBJECT_H

#include "base/id.h"
#include "base/map.h"
#include "format/container.h"
#include "trace/name_mark.h"
#include "type/conversion.h"

struct copy;
struct file;
struct shared_file;

struct location {
    struct file *file;
    haddr_t addr;
    char *path;   /* from the root of the topmost file; NULL if it is not known */
    size_t shown; /* where the part that the program knows starts; the rest was added by a later mount */
};

struct object {
    const struct object_kind *kind;
    struct shared_file *shared;
    haddr_t addr;
    struct handle *handles;
    bool is_corked;
};

struct handle {
    struct location at;
    struct object *object;
    unsigned hidden_count; /* mounts that cover the path */
    struct name_mark mark;
    struct handle *next, *previous;
};

struct object_kind {
    H5O_type_t type;
    H5I_type_t id_type;
    /* Builds the object for its first handle. struct object is filled in afterwards. access_id may be H5P_DEFAULT. */
    struct object *(*load)(const struct location *at, hid_t access_id);
    /* Frees memory and writes nothing. */
    void (*destroy)(struct object *object);
    /* The rest are optional. flush hands cached changes to the store, also before the last handle closes. */
    int (*flush)(struct object *object);
    /* Reads the header again, after the store has dropped its clean blocks. */
    int (*refresh)(struct handle *handle);
    /*
     * For a header that nobody has open: frees what its own messages point to, such as values and indexes. The header,
     * its attributes, its shared messages and the link to its committed datatype are not the kind's business.
     */
    int (*erase)(struct file *file, haddr_t addr);
    /* The sizes of the index and heap that H5Oget_native_info reports. */
    int (*measure)(const struct location *at, H5_ih_info_t *out);
    /*
     * H5Ocopy, with the helpers of object/copy.h. copy_header makes a header with a link count of 1 and no attributes
     * or comment in the target file; copy_contents fills it later, when references to it can be translated.
     */
    int (*copy_header)(struct copy *copy, const struct location *source, struct file *target, haddr_t *addr);
    int (*copy_contents)(struct copy *copy, const struct location *source, const struct location *target);
};

extern const struct object_kind group_kind, dataset_kind, datatype_kind;

/* What this module keeps in every shared file, as its member "objects". */
struct file_objects {
    struct map open;                 /* address -> struct object */
    struct map attributes;           /* address -> the first of its open attributes */
    struct map unlinked;             /* the addresses of objects without links */
    VECTOR(haddr_t) doomed;          /* those of them that the end of this change deletes, unless they are open */
    uint64_t removal_count;          /* of links, so that a visit can tell whether its lists are stale */
    struct external_cache *external; /* files that external links have opened; NULL until there is one */
    struct type_cache *types;        /* recently decoded datatypes; NULL until there is one */
    struct found_names *names;       /* what the last search for a path found; NULL until there is one */
    struct map padded;               /* kept by object/padding.h */
    struct type_file type_file;
};

/* The file layer calls these: after opening; before each flush or closing commit, on all ranks; before freeing. */
int file_objects_init(struct shared_file *shared);
int file_objects_flush(struct file *file);
void file_objects_release(struct shared_file *shared);

struct shared_file *shared_file_of(struct container *container);

/* The kind of the header at an address, open or not. */
const struct object_kind *object_kind_at(struct file *file, haddr_t addr);
/* Deletes a new header that nothing links to or has open, with what its kind's erase frees. */
int object_discard(struct file *file, haddr_t addr);

int location_copy(const struct location *location, struct location *out);
/* Drops the reference to the file and the path. Accepts a zeroed location, so AUTO(location) works. */
void location_release(struct location *location);

/* Opens what is at the location, which is left as it is. A kind that is not NULL must be the object's. */
struct handle *handle_open(const struct location *at, const struct object_kind *kind, hid_t access_id);
/* The same, and empties the location if it succeeds. */
struct handle *handle_take(struct location *at, const struct object_kind *kind, hid_t access_id);
/* The first handle of a new object. Takes the object and the location over, on failure too. */
struct handle *handle_adopt(struct location *at, struct object *object);
/* The handle is gone afterwards, on failure too. */
int handle_close(struct handle *handle);
/* H5Oflush and H5Orefresh, for any kind. id is for the file's flush callback. */
int handle_flush(struct handle *handle, hid_t id);
int handle_refresh(struct handle *handle);

/* An ID that foreign code is shown. The object stays open until the release, even if that code closes the ID. */
struct loan {
    hid_t id;
    struct handle *handle;
};

int loan_init(struct loan *loan, const struct location *at, const struct object_kind *kind);
void loan_release(struct loan *loan);

/* How this layer meets IDs, whose objects may be wrapped by connectors. The native connector fills it in. */
struct object_hooks {
    /* An application ID for a handle. Takes it over, on failure too. */
    hid_t (*register_handle)(struct handle *handle);
    /* The file's ID, which may be new, with one more library reference. */
    hid_t (*file_id)(struct file *file);
    /* The borrowed location of a file, object or attribute ID of the native connector. */
    int (*locate)(hid_t id, struct location *out);
    /* The handle of a committed datatype of the native connector; otherwise NULL, and no error. */
    struct handle *(*committed_handle)(hid_t type_id);
};

extern struct object_hooks object_hooks;

int object_module_init(void);
void object_module_shutdown(void);

#endif
