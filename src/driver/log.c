#include "driver/log.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

#include "driver/sec2.h"
#include "driver/wrapper.h"

enum operation {
    READ,
    WRITE,
    SEEK,
    TRUNCATE,
    NOPERATIONS
};

static const struct operation_row {
    const char *name, *done, *counted;
    unsigned long long each_flag, count_flag, time_flag, map_flag;
} operations[NOPERATIONS] = {
    {"read", "Read", "read from", H5FD_LOG_LOC_READ, H5FD_LOG_NUM_READ, H5FD_LOG_TIME_READ, H5FD_LOG_FILE_READ},
    {"write", "Written", "written to", H5FD_LOG_LOC_WRITE, H5FD_LOG_NUM_WRITE, H5FD_LOG_TIME_WRITE,
     H5FD_LOG_FILE_WRITE},
    {"seek", NULL, NULL, H5FD_LOG_LOC_SEEK, H5FD_LOG_NUM_SEEK, H5FD_LOG_TIME_SEEK, 0},
    {"truncate", NULL, NULL, H5FD_LOG_TRUNCATE, H5FD_LOG_NUM_TRUNCATE, H5FD_LOG_TIME_TRUNCATE, 0},
};

static const char *const flavors[H5FD_MEM_NTYPES] = {"H5FD_MEM_DEFAULT", "H5FD_MEM_SUPER", "H5FD_MEM_BTREE",
                                                     "H5FD_MEM_DRAW",    "H5FD_MEM_GHEAP", "H5FD_MEM_LHEAP",
                                                     "H5FD_MEM_OHDR"};

struct log_file {
    struct wrapper wrapper;
    struct log_settings *settings;
    FILE *out;
    unsigned long long counts[NOPERATIONS];
    double seconds[NOPERATIONS];
    /* A byte for each of the file's, as far as the file has been touched. */
    struct buffer touches[WRITE + 1], types;
};

static double
now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool
wants(const struct log_file *file, unsigned long long flag)
{
    return file->settings->flags & flag;
}

static herr_t
log_free_settings(void *info)
{
    if (info)
        free(((struct log_settings *)info)->file_name);
    free(info);
    return 0;
}

static void *
log_copy_settings(const void *info)
{
    const struct log_settings *settings = info;
    AUTO_FREE struct log_settings *copy = memory_duplicate(settings, sizeof *settings);
    if (copy && settings->file_name)
        copy->file_name = string_duplicate(settings->file_name);
    return copy && (copy->file_name || !settings->file_name) ? TAKE(copy) : NULL;
}

static void *
log_get_settings(H5FD_t *head)
{
    return log_copy_settings(((struct log_file *)head)->settings);
}

static void
print_range(const struct log_file *file, haddr_t addr, hsize_t nbytes)
{
    fprintf(file->out, "%10" PRIuHADDR "-%10" PRIuHADDR " (%10" PRIuHSIZE " bytes) ", addr, addr + nbytes - 1, nbytes);
}

static void
print_event(const struct log_file *file, H5FD_mem_t type, haddr_t addr, hsize_t nbytes, const char *what)
{
    print_range(file, addr, nbytes);
    fprintf(file->out, "(%s) %s", flavors[(unsigned)type < H5FD_MEM_NTYPES ? type : H5FD_MEM_DEFAULT], what);
}

/* Prints each run of equal bytes; without a verb they are flavors. */
static void
print_map(const struct log_file *file, const struct buffer *map, haddr_t eoa, const char *title, const char *verb)
{
    fprintf(file->out, "Dumping %s information:\n", title);
    for (haddr_t start = 0, end; start < eoa; start = end) {
        unsigned value = start < map->nbytes ? map->bytes[start] : 0;
        for (end = start; end < MIN(eoa, map->nbytes) && map->bytes[end] == value;)
            end++;
        if (end >= map->nbytes && !value)
            end = eoa;
        fputs("\tAddr ", file->out);
        print_range(file, start, end - start);
        if (verb)
            fprintf(file->out, "%s %3u times\n", verb, value);
        else
            fprintf(file->out, "flavor is %s\n", flavors[value]);
    }
}

static void
print_summary(const struct log_file *file, haddr_t eoa)
{
    for (int i = 0; i < NOPERATIONS; i++)
        if (wants(file, operations[i].count_flag))
            fprintf(file->out, "Total number of %s operations: %llu\n", operations[i].name, file->counts[i]);
    for (int i = 0; i < NOPERATIONS; i++)
        if (wants(file, operations[i].time_flag))
            fprintf(file->out, "Total time in %s operations: %f s\n", operations[i].name, file->seconds[i]);
    if (wants(file, H5FD_LOG_FILE_WRITE))
        print_map(file, &file->touches[WRITE], eoa, "write I/O", operations[WRITE].counted);
    if (wants(file, H5FD_LOG_FILE_READ))
        print_map(file, &file->touches[READ], eoa, "read I/O", operations[READ].counted);
    if (wants(file, H5FD_LOG_FLAVOR))
        print_map(file, &file->types, eoa, "I/O flavor", NULL);
}

static herr_t
log_close(H5FD_t *head)
{
    struct log_file *file = (struct log_file *)head;
    haddr_t eoa = wrapper_get_eoa(head, H5FD_MEM_DEFAULT);
    double start = now();
    int status = driver_close(wrapped(head));
    if (file->out) {
        if (wants(file, H5FD_LOG_TIME_CLOSE))
            fprintf(file->out, "Close took: (%f s)\n", now() - start);
        print_summary(file, eoa);
        if (file->out != stderr && fclose(file->out) != 0)
            status = FAIL_ERRNO(IO, CLOSEERROR, errno, "unable to write the log file '%s'", file->settings->file_name);
    }
    buffer_release(&file->touches[READ]);
    buffer_release(&file->touches[WRITE]);
    buffer_release(&file->types);
    log_free_settings(file->settings);
    free(file);
    return status;
}

static int
start_log(struct log_file *file, const struct log_settings *settings, double start)
{
    double opened = now();
    TRY_POINTER(file->settings = log_copy_settings(settings ? settings : &(struct log_settings){0}));
    const char *name = file->settings->flags ? file->settings->file_name : NULL;
    file->out = name ? fopen(name, "we") : stderr;
    if (!file->out)
        return FAIL_ERRNO(FILE, CANTOPENFILE, errno, "unable to open the log file '%s'", name);
    if (wants(file, H5FD_LOG_TIME_OPEN))
        fprintf(file->out, "Open took: (%f s)\n", opened - start);
    if (wants(file, H5FD_LOG_TIME_STAT)) {
        struct stat status;
        start = now();
        fstat(wrapper_descriptor(&file->wrapper.head), &status);
        fprintf(file->out, "Stat took: (%f s)\n", now() - start);
    }
    return 0;
}

static H5FD_t *
log_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    double start = now();
    struct log_file *file = wrapper_open_sec2(sizeof *file, name, flags, fapl_id);
    if (!file)
        return NULL;
    if (start_log(file, driver_settings(fapl_id), start) >= 0)
        return &file->wrapper.head;
    log_close(&file->wrapper.head);
    return NULL;
}

static herr_t
log_query(const H5FD_t *head UNUSED, unsigned long *flags)
{
    return driver_query(&sec2_class, NULL, flags);
}

static herr_t
log_set_eoa(H5FD_t *head, H5FD_mem_t type, haddr_t addr)
{
    const struct log_file *file = (const struct log_file *)head;
    haddr_t old = wrapper_get_eoa(head, type);
    if (addr > old && wants(file, H5FD_LOG_ALLOC))
        print_event(file, type, old, addr - old, "Allocated\n");
    if (addr < old && wants(file, H5FD_LOG_FREE))
        print_event(file, type, addr, old - addr, "Freed\n");
    return wrapper_set_eoa(head, type, addr);
}

static uint8_t *
map_range(struct buffer *map, haddr_t addr, size_t nbytes)
{
    size_t nknown = map->nbytes;
    if (addr + nbytes > nknown) {
        TRY_OR_NULL(buffer_resize(map, addr + nbytes));
        memset(map->bytes + nknown, 0, map->nbytes - nknown);
    }
    return map->bytes + addr;
}

/* Counts the operation and ends its line, if it has one. */
static void
finish(struct log_file *file, enum operation operation, double start, double seconds)
{
    file->counts[operation]++;
    file->seconds[operation] += seconds;
    if (!wants(file, operations[operation].each_flag))
        return;
    if (wants(file, operations[operation].time_flag))
        fprintf(file->out, " (%fs @ %f)", seconds, start);
    fputc('\n', file->out);
}

static int
record(struct log_file *file, enum operation operation, H5FD_mem_t type, haddr_t addr, size_t nbytes, double start)
{
    double seconds = now() - start;
    if (wants(file, operations[operation].each_flag))
        print_event(file, type, addr, nbytes, operations[operation].done);
    finish(file, operation, start, seconds);
    haddr_t eof = wrapper_get_eof(&file->wrapper.head, type);
    nbytes = addr < eof ? MIN(nbytes, eof - addr) : 0;
    uint8_t *bytes;
    if (nbytes && wants(file, operations[operation].map_flag)) {
        TRY_POINTER(bytes = map_range(&file->touches[operation], addr, nbytes));
        for (size_t i = 0; i < nbytes; i++)
            bytes[i] += bytes[i] < UINT8_MAX;
    }
    if (nbytes && wants(file, H5FD_LOG_FLAVOR) && (unsigned)type < H5FD_MEM_NTYPES) {
        TRY_POINTER(bytes = map_range(&file->types, addr, nbytes));
        memset(bytes, type, nbytes);
    }
    return 0;
}

static herr_t
log_read(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes, void *out)
{
    double start = now();
    TRY(wrapper_read(head, type, dxpl_id, addr, nbytes, out));
    return record((struct log_file *)head, READ, type, addr, nbytes, start);
}

static herr_t
log_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes, const void *bytes)
{
    double start = now();
    TRY(wrapper_write(head, type, dxpl_id, addr, nbytes, bytes));
    return record((struct log_file *)head, WRITE, type, addr, nbytes, start);
}

static herr_t
log_truncate(H5FD_t *head, hid_t dxpl_id, hbool_t closing)
{
    struct log_file *file = (struct log_file *)head;
    haddr_t eoa = wrapper_get_eoa(head, H5FD_MEM_DEFAULT);
    if (eoa == wrapper_get_eof(head, H5FD_MEM_DEFAULT))
        return 0;
    double start = now();
    TRY(wrapper_truncate(head, dxpl_id, closing));
    double seconds = now() - start;
    if (wants(file, H5FD_LOG_TRUNCATE))
        fprintf(file->out, "Truncate: To %10" PRIuHADDR, eoa);
    finish(file, TRUNCATE, start, seconds);
    return 0;
}

const H5FD_class_t log_class = {
    WRAPPER_CLASS,
    .value = H5_VFD_LOG,
    .name = "log",
    .fapl_size = sizeof(struct log_settings),
    .fapl_get = log_get_settings,
    .fapl_copy = log_copy_settings,
    .fapl_free = log_free_settings,
    .open = log_open,
    .close = log_close,
    .query = log_query,
    .set_eoa = log_set_eoa,
    .get_handle = wrapper_get_handle,
    .read = log_read,
    .write = log_write,
    .truncate = log_truncate,
};
