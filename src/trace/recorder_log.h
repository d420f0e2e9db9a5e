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
#include "trace/name_mark.h"
#include "trace/trace_format.h"

enum {
    LOG_HEAD_NBYTES = 64 << 10,
    LOG_MAX_RECORD_NBYTES = 512, /* but for a name's text */
    LOG_MAX_RECORD_NNAMES = 4
};

struct log {
    struct trace_header *header;
    uint8_t *at, *end; /* in the buffer */
    uint64_t bias;     /* the log's length, less the address "at" */
    uint64_t *length;  /* the header's, until writing fails */
    uint64_t previous_time;
    struct clock clock;
    int descriptor, error_number;
    /* Slots are handed out in order. When they run out all are forgotten, and no log has had the new generation. */
    uint32_t generation, next_slot;
    char previous_path[TRACE_MAX_NAME_LENGTH + 1];
    uint64_t names[TRACE_NSLOTS]; /* by the low bits of a name's hash: its other bits, and the slot in their place */
    uint64_t no_length;
    uint8_t nowhere[LOG_MAX_RECORD_NBYTES + TRACE_MAX_NAME_LENGTH];
};

/* The log must be zeroed. The model gives the header's fields about the process. Returns 0 or an error number. */
int log_open(struct log *log, const char *directory, const struct trace_header *model);
/* Marks the file as complete. Another thread may call this while the owner still writes. */
void log_seal(struct log *log);
/* Also gives back the unused part of the buffer, unless the file is shared with a parent process. */
void log_close(struct log *log, bool is_inherited);

/* Empties the buffer. After a failure, which sets error_number, further records go nowhere. */
__attribute__((cold)) void log_settle(struct log *log);
unsigned log_define_name(struct log *log, const char *text, size_t length);
void log_forget_names(struct log *log);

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

/* Comes before the names of one record, so that they cannot displace each other. */
static inline void
log_prepare_names(struct log *log)
{
    if (UNLIKELY(log->next_slot > TRACE_NSLOTS - LOG_MAX_RECORD_NNAMES))
        log_forget_names(log);
}

/* The slot that holds the text for the rest of the generation. Call it before log_begin. */
static inline unsigned
log_text(struct log *log, const char *text, size_t length)
{
    if (!length)
        return 0;
    const uint64_t hash = hash_text((const uint8_t *)text, length), tag = hash - hash % TRACE_NSLOTS;
    uint64_t *entry = &log->names[hash % TRACE_NSLOTS];
    if (UNLIKELY((*entry ^ tag) >= TRACE_NSLOTS))
        *entry = tag | log_define_name(log, text, MIN(length, TRACE_MAX_NAME_LENGTH));
    return (unsigned)(*entry % TRACE_NSLOTS);
}

static inline unsigned
log_name(struct log *log, const char *text)
{
    return text ? log_text(log, text, strlen(text)) : 0;
}

static inline uint8_t *
put_number(uint8_t *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at = (uint8_t)number;
    return at + 1;
}

/* For numbers that are often on either side of 128: it spends a byte to spare a branch that is hard to predict. */
static inline uint8_t *
put_pair(uint8_t *at, uint64_t number)
{
    if (UNLIKELY(number >= 1 << 14))
        return put_number(at, number);
    const uint16_t pair = htole16((uint16_t)(number >> 7 << 8 | 0x80 | (number & 0x7f)));
    return mempcpy(at, &pair, sizeof pair);
}

static inline uint8_t *
put_step(uint8_t *at, uint64_t *previous, uint64_t number)
{
    const uint64_t step = number - *previous;
    *previous = number;
    return put_pair(at, step << 1 ^ (0 - (step >> 63)));
}

static inline uint8_t *
put_time(struct log *log, uint8_t *at, uint64_t time)
{
    return put_step(at, &log->previous_time, time);
}

/* How many bytes the path shares with the previous one, and then the rest and a zero. */
static inline uint8_t *
put_path(struct log *log, uint8_t *at, const char *path)
{
    char *previous = log->previous_path;
    size_t length = 0;
    while (previous[length] && previous[length] == path[length])
        length++;
    for (at = put_number(at, length); length < TRACE_MAX_NAME_LENGTH && path[length]; length++)
        *at++ = (uint8_t)(previous[length] = path[length]);
    previous[length] = '\0';
    *at = 0;
    return at + 1;
}

/* Starts a record, and returns the place for its fields. */
static inline uint8_t *
log_begin(struct log *log, enum trace_record type, size_t max_nbytes)
{
    if (UNLIKELY((size_t)(log->end - log->at) < max_nbytes))
        log_settle(log);
    uint8_t *at = log->at;
    *at = (uint8_t)type;
    return at + 1;
}

/* The same for a record whose first field is the present time. */
static inline uint8_t *
log_begin_timed(struct log *log, enum trace_record type, size_t max_nbytes)
{
    const uint64_t now = clock_now(&log->clock);
    return put_time(log, log_begin(log, type, max_nbytes), now);
}

/* A record counts only once the length covers it, so a process that is killed leaves whole ones. */
static inline void
log_commit(struct log *log, uint8_t *end)
{
    log->at = end;
    __atomic_store_n(log->length, htole64(log->bias + (uintptr_t)end), __ATOMIC_RELEASE);
}

#endif
