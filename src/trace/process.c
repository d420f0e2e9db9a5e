#include "trace/process.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/checksum.h"
#include "base/comm.h"
#include "trace/clock.h"

static struct process_place
place_from_environment(void)
{
    static const char *const names[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                           {"PMI_RANK", "PMI_SIZE"},
                                           {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *rank_text = getenv(names[i][0]), *size_text = getenv(names[i][1]);
        long rank = rank_text ? strtol(rank_text, NULL, 10) : -1, size = size_text ? strtol(size_text, NULL, 10) : 0;
        if (rank >= 0 && rank < size && size <= INT_MAX)
            return (struct process_place){(int)rank, (int)size, true};
    }
    return (struct process_place){0, 1, false};
}

struct process_place
process_place(void)
{
    static struct process_place place;
    if (!place.nranks)
        place = place_from_environment();
#ifdef H5_HAVE_PARALLEL
    static bool mpi_has_answered;
    if (!mpi_has_answered && comm_mpi_is_running()) {
        MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
        MPI_Comm_size(MPI_COMM_WORLD, &place.nranks);
        mpi_has_answered = place.is_in_job = true;
    }
#endif
    return place;
}

static void
read_line(const char *path, char *line, int line_nbytes)
{
    FILE *file = fopen(path, "re");
    if (!file || !fgets(line, line_nbytes, file))
        *line = '\0';
    if (file)
        fclose(file);
}

static uint64_t
hash_more(uint64_t hash, const char *text)
{
    return (uint64_t)checksum_lookup3(text, strlen(text), (uint32_t)(hash >> 32) + 1) << 32 |
           checksum_lookup3(text, strlen(text), (uint32_t)hash);
}

uint64_t
process_host(void)
{
    char boot[64], name[HOST_NAME_MAX + 1] = "";
    read_line("/proc/sys/kernel/random/boot_id", boot, sizeof boot);
    gethostname(name, sizeof name - 1);
    return hash_more(hash_more(0, boot), name);
}

uint64_t
process_job(void)
{
    static const char *const names[] = {"PMIX_NAMESPACE", "PMI_KVSNAME", "SLURM_JOB_ID", "SLURM_STEP_ID", "PALS_APID"};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        hash = value ? hash_more(hash, value) : hash;
    }
    return hash;
}

uint64_t
process_start_time(void)
{
    enum {
        START_FIELD = 20 /* counted from the end of the program's name */
    };
    char line[1024];
    read_line("/proc/self/stat", line, sizeof line);
    const char *field = strrchr(line, ')');
    for (int i = 0; field && i < START_FIELD; i++)
        field = strchr(field + 1, ' ');
    uint64_t now = clock_read(CLOCK_REALTIME), uptime = clock_read(CLOCK_BOOTTIME);
    uint64_t start = field ? strtoull(field, NULL, 10) * (NANOSECONDS / (uint64_t)sysconf(_SC_CLK_TCK)) : uptime;
    return now - (uptime - MIN(start, uptime));
}

int
process_write(int descriptor, const void *bytes, size_t nbytes, int64_t offset)
{
    struct rlimit limit;
    if (offset >= 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 && (uint64_t)offset + nbytes > limit.rlim_cur)
        return EFBIG;
    for (size_t done = 0; done < nbytes;) {
        const char *rest = (const char *)bytes + done;
        ssize_t count = offset < 0 ? write(descriptor, rest, nbytes - done)
                                   : pwrite(descriptor, rest, nbytes - done, offset + (int64_t)done);
        if (count <= 0 && (!count || errno != EINTR))
            return count ? errno : EIO;
        done += (size_t)MAX(count, 0);
    }
    return 0;
}
