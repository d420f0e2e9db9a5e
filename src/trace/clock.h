/*
 * CLOCK_MONOTONIC in nanoseconds, for a third of the usual price.
 *
 * Where the kernel itself trusts the processor's cycle counter, a clock extrapolates from that for up to a few
 * milliseconds after each true reading. A clock belongs to one thread, and never runs backwards.
 */
#ifndef TRACE_CLOCK_H
#define TRACE_CLOCK_H

#include <time.h>

#include "base/base.h"

#define NANOSECONDS ((uint64_t)1000000000)

/* Zero-initialise it. */
struct clock {
    uint64_t base_cycles, base_time, valid_ncycles;
    uint64_t rate; /* nanoseconds in 2^32 cycles */
    uint64_t latest;
    uint64_t first_cycles, first_time;
};

static inline uint64_t
clock_read(clockid_t id)
{
    struct timespec now;
    clock_gettime(id, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

static inline uint64_t
clock_cycles(void)
{
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return 0;
#endif
}

__attribute__((cold)) uint64_t clock_set(struct clock *clock);

static inline uint64_t
clock_now(struct clock *clock)
{
    uint64_t ncycles = clock->valid_ncycles ? clock_cycles() - clock->base_cycles : 0;
    uint64_t now =
        LIKELY(ncycles < clock->valid_ncycles) ? clock->base_time + (ncycles * clock->rate >> 32) : clock_set(clock);
    return clock->latest = MAX(now, clock->latest);
}

#endif
