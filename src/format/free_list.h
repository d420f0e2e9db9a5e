/*
 * The stored form of a free-space manager (format specification III.H): a header and a list of sections.
 * Checksums are the caller's: each is the last 4 bytes of its structure, which these functions leave alone.
 */
#ifndef FORMAT_FREE_LIST_H
#define FORMAT_FREE_LIST_H

#include "base/encoder.h"

enum free_list_client {
    FREE_LIST_OF_HEAP,
    FREE_LIST_OF_FILE
};

struct free_list {
    enum free_list_client client;
    hsize_t total_nbytes;
    hsize_t section_count; /* of those that are stored; a header is written as having no others */
    unsigned class_count;
    unsigned address_bits;
    hsize_t max_section_nbytes;
    haddr_t sections_addr;
    /* Readers expect the two to be equal when written; a list may end with zeros before its checksum. */
    hsize_t sections_nbytes, sections_allocated;
};

struct free_section {
    uint64_t start, nbytes;
    uint8_t type;
};

size_t free_list_header_nbytes(struct encoding encoding);
int free_list_decode(struct cursor *in, enum free_list_client client, struct free_list *out);
int free_list_encode(const struct free_list *list, struct encoder *out);

/* Visits the sections of a whole list until visit fails. The data that a heap's row sections carry is skipped. */
int free_list_sections_decode(const struct free_list *list, haddr_t header, struct cursor *in,
                              int (*visit)(void *data, const struct free_section *section), void *data);
/* A size, with the checksum, in which any section_count sections without data fit. */
size_t free_list_sections_bound(const struct free_list *list, struct encoding encoding);
/* Sorts section_count sections by size, and encodes them. */
int free_list_sections_encode(const struct free_list *list, haddr_t header, struct free_section *sections,
                              struct encoder *out);

#endif
