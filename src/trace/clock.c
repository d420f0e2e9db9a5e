#include "trace/clock.h"

#include <pthread.h>
#include <stdio.h>

enum {
    MAX_READING_NCYCLES = 2000, /* a longer reading was interrupted, and pairs the two clocks badly */
    MAX_VALID_NCYCLES = 1 << 23
};

static bool counter_is_steady;

static void
ask_kernel(void)
{
    char source[8] = "";
    FILE *file = fopen("/sys/devices/system/clocksource/clocksource0/current_clocksource", "re");
    if (!file)
        return;
    counter_is_steady = clock_cycles() && fgets(source, sizeof source, file) && strcmp(source, "tsc\n") == 0;
    fclose(file);
}

uint64_t
clock_set(struct clock *clock)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_kernel);
    if (!counter_is_steady)
        return clock_read(CLOCK_MONOTONIC);
    uint64_t before = clock_cycles(), now = clock_read(CLOCK_MONOTONIC), cycles = clock_cycles();
    clock->valid_ncycles = 0;
    if (cycles - before > MAX_READING_NCYCLES)
        return now;
    /* The rate is taken anew now and then, so that a suspended machine does not spoil it for good. */
    if (!clock->first_time || cycles <= clock->first_cycles || now - clock->first_time > NANOSECONDS) {
        clock->first_cycles = cycles;
        clock->first_time = now;
        return now;
    }
    /* Extrapolating no further than the rate was measured over keeps the error to that of one reading. */
    clock->rate = ((now - clock->first_time) << 32) / (cycles - clock->first_cycles);
    clock->valid_ncycles = MIN(cycles - clock->first_cycles, MAX_VALID_NCYCLES);
    clock->base_cycles = cycles;
    return clock->base_time = now;
}
