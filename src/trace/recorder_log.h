/*
 * The file into which one thread records.
 *
 * Records go into a buffer that is mapped from the file's head, so they survive the process without a system call.
 * A full buffer is appended to the file with an ordinary write, which can fail harmlessly where a page fault cannot.
 */
#ifndef TRACE_RECORDER_LOG_H
#define TRACE_RECORDER_LOG_H

#include "base/cursor.h"
#include "trace/clock.h"
#include "trace/trace_format.h"

enum {
    LOG_HEAD_NBYTES = 64 << 10,
    LOG_MAX_RECORD_NBYTES = 512 /* but for a name's text */
};

/* Each kind of name has slots of its own, so that those of one record cannot displace each other. */
enum name_kind {
    NAME_FILE,
    NAME_OTHER,
    NAME_OBJECT,
    NAME_NKINDS
};

struct log {
    struct trace_header *header;
    uint8_t *at, *end; /* in the buffer */
    uint64_t bias;     /* the log's length, less the address "at" */
    uint64_t previous_time;
    struct clock clock;
    int descriptor, error_number;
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
void log_define_name(struct log *log, unsigned slot, const char *text, size_t length);

static inline uint64_t
hash_step(uint64_t hash, uint64_t word)
{
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9e3779b97f4a7c15u;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The last piece overlaps the one before it, which spares a loop over single bytes. */
static inline uint64_t
hash_text(const uint8_t *text, size_t length)
{
    uint64_t hash = (length + 1) * 0xa0761d6478bd642fu;
    if (length < 4)
        return hash_step(hash, load_uint(text, length));
    if (length < 8)
        return hash_step(hash, load_uint(text, 4) << 32 | load_uint(text + length - 4, 4));
    for (size_t i = 0; i + 8 < length; i += 8)
        hash = hash_step(hash, load_uint(text + i, 8));
    return hash_step(hash, load_uint(text + length - 8, 8));
}

/* The slot that holds the text until the next name of its kind. Call it before log_begin. */
static inline __attribute__((always_inline)) unsigned
log_name(struct log *log, enum name_kind kind, const char *text)
{
    static const unsigned first_slots[] = {
        [NAME_FILE] = 1, [NAME_OTHER] = 128, [NAME_OBJECT] = 1024, [NAME_NKINDS] = TRACE_NSLOTS};
    if (!text || !*text)
        return 0;
    size_t length = strlen(text);
    uint64_t hash = hash_text((const uint8_t *)text, length);
    unsigned slot = first_slots[kind] + (unsigned)((hash >> 32) * (first_slots[kind + 1] - first_slots[kind]) >> 32);
    if (UNLIKELY(log->name_hashes[slot] != hash)) {
        log->name_hashes[slot] = hash;
        log_define_name(log, slot, text, MIN(length, TRACE_MAX_NAME_LENGTH));
    }
    return slot;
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
