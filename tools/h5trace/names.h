/* Users' names: numbered once, and written so that they stay text wherever they go. */
#ifndef H5TRACE_NAMES_H
#define H5TRACE_NAMES_H

#include "lib/text.h"

/* A table from 64-bit keys to numbers that are not 0. Zero-initialise it. */
struct index {
    struct index_slot {
        uint64_t key;
        uint32_t value;
    } * slots;
    size_t count, capacity;
};

/* Where the key's number is kept; 0 there means that the key is new, and the caller must then set it. */
uint32_t *index_at(struct index *index, uint64_t key);
void index_release(struct index *index);

/* 0 is the empty name. Bytes that are not UTF-8 are kept as \xNN, so every name's text is valid. */
uint32_t name_number(const char *bytes, size_t length);
/* The name that the library gives to what a path leads to from a group. */
uint32_t name_below(uint32_t group, const char *path, size_t length);
const char *name_text(uint32_t name);
void names_release(void);

/* A quoted string that is also safe inside an HTML script element. */
void text_json(struct text *out, const char *string);
/* A field that a spreadsheet does not take for a formula. */
void text_csv(struct text *out, const char *string);
/* One line that cannot command a terminal. */
void text_plain(struct text *out, const char *string);

#endif
