/*
 * A file's strategy for its space, and the managers in which it may keep free space from one opening to the next.
 *
 * The managers are read when the file is opened. The first commit that changes the file drops them, and closing writes
 * new ones. So they are never wrong: a killed writer loses only the knowledge of what is free.
 */
#ifndef FORMAT_FILE_SPACE_H
#define FORMAT_FILE_SPACE_H

#include "format/object_header.h"
#include "store/control.h"

struct file_space {
    H5F_fspace_strategy_t strategy;
    bool persists;
    hsize_t threshold, page_nbytes;
    unsigned page_end_threshold;
    struct space_manager {
        haddr_t header;
        struct range header_space, list_space; /* known once it is loaded */
    } managers[STORE_NPOOLS];
    enum {
        MANAGERS_STORED,
        MANAGERS_LOADED,
        MANAGERS_DROPPED,
        MANAGERS_SAVED
    } state;
};

/* Without managers. */
struct file_space file_space_of(H5F_fspace_strategy_t strategy, bool persists, hsize_t threshold, hsize_t page_nbytes);
struct file_space file_space_default(void);
bool file_space_is_default(const struct file_space *space);

/* The File Space Info message. */
int file_space_decode(struct cursor *in, struct file_space *out);
struct message file_space_message(const struct container *container, struct encoder *out);

/* Each does nothing unless the file keeps managers and they are in the state before. */
void file_space_load(struct container *container); /* a manager that cannot be read is left out, and its space lost */
int file_space_drop(struct container *container);
/* Right after a commit. */
int file_space_save(struct container *container);

/* Free ranges of one type, or of all for H5FD_MEM_DEFAULT: fills in the first ones, and counts them all. */
int file_space_list(struct container *container, H5FD_mem_t type, H5F_sect_info_t *out, size_t capacity, size_t *count);
int file_space_measure(struct container *container, hsize_t *free_nbytes, hsize_t *managers_nbytes);

#endif
