/*
 * Which files a collective call runs on. The ranks may list different datasets, or none, yet every rank of a file
 * visits it if any of them names it, and all visit their files in the same order, so that they cannot deadlock.
 */
#ifndef TRANSFER_NAMED_FILES_H
#define TRANSFER_NAMED_FILES_H

#include "transfer/transfer.h"

struct file_visitor {
    /* Collective on the file. status is this rank's so far, or 0 once the ranks have agreed on it. */
    int (*visit)(void *data, struct container *container, int status);
    void *data;
};

/* status says whether this rank's entries passed their checks. */
int named_files_visit(const struct transfer_request *request, struct file_visitor visitor, int status);

#endif
