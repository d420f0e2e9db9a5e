#include "trace/recorder_log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "trace/process.h"

static uint8_t *
buffer_of(const struct log *log)
{
    return (uint8_t *)(log->header + 1);
}

static int
create_file(const char *directory, const struct trace_header *model)
{
    static unsigned ncreated;
    for (;;) {
        char path[PATH_MAX];
        int length =
            snprintf(path, sizeof path, "%s/%" PRIu64 "-%08x-%ld-%u" TRACE_SUFFIX, directory,
                     le64toh(model->process_start) / NANOSECONDS, (unsigned)model->host, (long)getpid(), ncreated++);
        errno = ENAMETOOLONG;
        int descriptor = length < PATH_MAX ? open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (descriptor >= 0 || errno != EEXIST) {
            /* Writing the head now means that the mapping never needs space that the disk may lack. */
            static uint8_t zeros[LOG_HEAD_NBYTES - sizeof *model];
            int error = descriptor < 0 ? errno : process_write(descriptor, model, sizeof *model, 0);
            error = error ? error : process_write(descriptor, zeros, sizeof zeros, sizeof *model);
            if (error && descriptor >= 0) {
                close(descriptor);
                unlink(path);
            }
            return error ? -error : descriptor;
        }
    }
}

int
log_open(struct log *log, const char *directory, const struct trace_header *model)
{
    struct trace_header header = *model;
    memcpy(header.magic, TRACE_MAGIC, sizeof header.magic);
    header.version = htole32(TRACE_VERSION);
    header.head_nbytes = htole32(LOG_HEAD_NBYTES);
    header.pid = htole32((uint32_t)getpid());
    header.last_time = htole64(clock_read(CLOCK_REALTIME));
    log->descriptor = create_file(directory, &header);
    if (log->descriptor < 0)
        return -log->descriptor;
    log->header = mmap(NULL, LOG_HEAD_NBYTES, PROT_READ | PROT_WRITE, MAP_SHARED, log->descriptor, 0);
    if (log->header == MAP_FAILED) {
        int error = errno;
        close(log->descriptor);
        return error;
    }
    log->at = buffer_of(log);
    log->end = (uint8_t *)log->header + LOG_HEAD_NBYTES;
    log->bias = 0 - (uintptr_t)log->at;
    log->length = &log->header->log_nbytes;
    /* The faults on the buffer's pages then do not count as the time of some call. */
    memset(log->at, 0, (size_t)(log->end - log->at));
    log_forget_names(log);
    return 0;
}

static void
set_state(struct log *log, enum trace_state state)
{
    __atomic_store_n(&log->header->last_time, htole64(clock_read(CLOCK_REALTIME)), __ATOMIC_RELAXED);
    uint32_t expected = htole32(TRACE_OPEN);
    __atomic_compare_exchange_n(&log->header->state, &expected, htole32(state), false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

void
log_settle(struct log *log)
{
    int saved = errno;
    if (!log->error_number) {
        size_t nbytes = (size_t)(log->at - buffer_of(log));
        uint64_t settled = le64toh(log->header->settled_nbytes);
        log->error_number =
            process_write(log->descriptor, buffer_of(log), nbytes, (int64_t)(LOG_HEAD_NBYTES + settled));
        if (!log->error_number)
            __atomic_store_n(&log->header->settled_nbytes, htole64(settled + nbytes), __ATOMIC_SEQ_CST);
        set_state(log, log->error_number ? TRACE_ABANDONED : TRACE_OPEN);
        log->bias += nbytes;
    }
    log->at = log->error_number ? log->nowhere : buffer_of(log);
    if (log->error_number) {
        log->end = log->nowhere + sizeof log->nowhere;
        log->length = &log->no_length;
    }
    errno = saved;
}

void
log_seal(struct log *log)
{
    set_state(log, TRACE_CLOSED);
}

void
log_close(struct log *log, bool is_inherited)
{
    off_t used_nbytes =
        log->header->settled_nbytes ? 0 : (off_t)(sizeof *log->header + le64toh(log->header->log_nbytes));
    munmap(log->header, LOG_HEAD_NBYTES);
    /* A file that stays longer is as good. */
    if (used_nbytes && !is_inherited && ftruncate(log->descriptor, used_nbytes) < 0)
        errno = 0;
    close(log->descriptor);
}

unsigned
log_define_name(struct log *log, const char *text, size_t length)
{
    uint8_t *at = log_begin(log, RECORD_TYPE_NAME, LOG_MAX_RECORD_NBYTES + length);
    log_commit(log, mempcpy(put_number(put_number(at, log->next_slot), length), text, length));
    return log->next_slot++;
}

void
log_forget_names(struct log *log)
{
    static atomic_uint ngenerations;
    log->generation = ++ngenerations;
    log->next_slot = 1;
    memset(log->names, 0, sizeof log->names);
}
