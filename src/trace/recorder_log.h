/*
 * The file into which one thread records.
 *
 * Records go into a buffer that is mapped from the file's head, so they survive the process without a system call.
 * A full buffer is appended to the file with an ordinary write, which can fail harmlessly where a page fault cannot.
 */
#ifndef TRACE_RECORDER_LOG_H
#define TRACE_RECORDER_LOG_H

#include <endian.h>

#include "trace/clock.h"
#include "trace/trace_format.h"

enum {
    LOG_HEAD_NBYTES = 64 << 10,
    LOG_MAX_RECORD_NBYTES = 512 /* but for a name's text */
};

/* Each kind of name has slots of its own, so that those of one record cannot displace each other. */
enum name_kind {
    NAME_FILE,
    NAME_OBJECT,
    NAME_OTHER,
    NAME_NKINDS
};

struct log {
    struct trace_header *header;
    uint8_t *at, *end; /* in the buffer */
    uint64_t bias;     /* the log's length, less the address "at" */
    uint64_t previous_time;
    struct clock clock;
    int descriptor, error_number;
    struct recent_name {
        unsigned slot;
        char text[124];
    } recent[NAME_NKINDS];
    uint64_t name_hashes[TRACE_NSLOTS];
    uint8_t nowhere[LOG_MAX_RECORD_NBYTES + TRACE_MAX_NAME_LENGTH];
};

/* The log must be zeroed. The model gives the header's fields about the process. Returns 0 or an error number. */
int log_open(struct log *log, const char *directory, const struct trace_header *model);
/* Marks the file as complete. Another thread may call this while the owner still writes. */
void log_seal(struct log *log);
/* Also gives back the unused part of the buffer, unless the file is shared with a parent process. */
void log_close(struct log *log, bool is_inherited);

/* Empties the buffer. After a failure, which sets error_number, further records go nowhere. */
void log_settle(struct log *log);
unsigned log_define_name(struct log *log, enum name_kind kind, const char *text);

/* The slot that holds the text until the next name of its kind. Call it before log_begin. */
static inline unsigned
log_name(struct log *log, enum name_kind kind, const char *text)
{
    if (!text)
        return 0;
    return strcmp(text, log->recent[kind].text) == 0 ? log->recent[kind].slot : log_define_name(log, kind, text);
}

static inline uint8_t *
put_number(uint8_t *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at = (uint8_t)number;
    return at + 1;
}

static inline uint8_t *
put_time(struct log *log, uint8_t *at, uint64_t time)
{
    uint64_t step = time - log->previous_time;
    log->previous_time = time;
    return put_number(at, step << 1 ^ (0 - (step >> 63)));
}

/* Starts a record, and returns the place for its fields. */
static inline uint8_t *
log_begin(struct log *log, enum trace_record type, size_t max_nbytes)
{
    if (UNLIKELY((size_t)(log->end - log->at) < max_nbytes))
        log_settle(log);
    *log->at = (uint8_t)type;
    return log->at + 1;
}

/* A record counts only once the length covers it, so a process that is killed leaves whole ones. */
static inline void
log_commit(struct log *log, uint8_t *end)
{
    log->at = end;
    if (LIKELY(!log->error_number))
        __atomic_store_n(&log->header->log_nbytes, htole64(log->bias + (uintptr_t)end), __ATOMIC_RELEASE);
}

#endif
