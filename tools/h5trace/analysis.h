/* What one pass over a run adds up: totals by file, dataset, phase and rank, and the signs of slow patterns. */
#ifndef H5TRACE_ANALYSIS_H
#define H5TRACE_ANALYSIS_H

#include "h5trace/events.h"

enum {
    SMALL_NBYTES = 16 << 10,
    LARGE_NBYTES = 1 << 20,
    FILE_BLOCK_NBYTES = 4096,
    NSIZE_CLASSES = 65 /* class k holds the sizes below 2^k that are in no lower one */
};

struct amount {
    uint64_t count, nbytes, time;
};

static inline void
amount_add(struct amount *sum, struct amount more)
{
    *sum = (struct amount){sum->count + more.count, sum->nbytes + more.nbytes, sum->time + more.time};
}

/* What is added up for each dataset, to be judged by findings.c. */
enum sign {
    SIGN_REQUESTS, /* for raw data */
    SIGN_READS,    /* those of them that read */
    SIGN_SMALL_REQUESTS,
    SIGN_SMALL_CALLS,
    SIGN_BACKWARD, /* requests that start before the dataset's previous one */
    SIGN_MISALIGNED,
    SIGN_READ_AGAIN,    /* requests for bytes that the rank has read before */
    SIGN_DECODED_AGAIN, /* the same, where only a part of each filtered chunk was wanted */
    SIGN_CUT,           /* transfers that touch several chunks for a small part of each */
    SIGN_LOST,          /* collective requests that ran independently */
    SIGN_INDEPENDENT,   /* independent requests under MPI-IO */
    SIGN_COUNT
};

/* A file, a dataset, a phase or a rank. Ranks work side by side, so the time that counts is the slowest one's. */
struct tally {
    uint32_t file, name; /* name is the rank's number for a rank */
    uint64_t ncalls, nread, nwritten, ncollective;
    uint64_t time;
    uint32_t nranks;    /* that have made calls */
    uint32_t rank;      /* the one being read */
    uint64_t rank_time; /* its time so far */
    union {
        struct dataset_signs {
            struct amount *signs; /* NULL while all are zero */
            uint64_t previous_offset, loop, touched_nbytes;
            unsigned causes;
            uint32_t nindependent_ranks, independent_rank;
            bool writes_independently;
        } dataset;
        struct rank_times {
            uint64_t waiting, working; /* in collective calls, and in transfers but not waiting */
            bool has_ended;
            struct last_call {
                bool is_known, is_unfinished;
                enum trace_operation operation;
                uint32_t file, object;
                uint64_t start;
            } last;
        } process;
    };
};

struct tallies {
    LIST(struct tally) list;
    struct index index;
};

/* The parts of the time in HDF5, after the stages. */
enum {
    PART_PLANNING = STAGE_COUNT,
    PART_IO,
    PART_METADATA,
    PART_COUNT
};

struct loops {
    struct amount calls;
    uint64_t longest;
    uint32_t file, first, last; /* of the longest */
};

struct analysis {
    const struct run *run;
    uint64_t span, ncalls, nouter_calls, nfailed;
    uint64_t nread, nwritten, ncollective; /* bytes of datasets and attributes */
    uint64_t time;                         /* of the slowest rank in HDF5 */
    uint64_t part_times[PART_COUNT];       /* of all ranks */
    struct tallies files, datasets, phases, ranks;
    struct amount requests[2][2];           /* by whether they are metadata, and whether they write */
    uint64_t size_counts[2][NSIZE_CLASSES]; /* by whether they are metadata */
    struct amount large_requests, openings, flushes;
    struct loops loops[2]; /* by whether they write */
};

/* Sorts the tallies by time, but the ranks by number. */
int analysis_init(struct analysis *analysis, struct run *run);
void analysis_release(struct analysis *analysis);

#endif
