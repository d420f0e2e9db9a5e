/* One call of one function, from the start of the library to its end. spoil.c runs it; valid.pl writes the call. */
#ifndef TEST_CALLS_TRIAL_H
#define TEST_CALLS_TRIAL_H

#include <hdf5.h>
#include <stdint.h>

enum {
    NEVER_SUCCEEDS = 1,
    GIVES_MEMORY = 2, /* which the trial does not free */
    IS_PIECEMEAL = 4, /* it may fail with part of its work in the file */
    IS_UNSTEADY = 8,  /* its results differ from call to call */
    STARTS_LIBRARY = 16
};

struct function {
    const char *name;
    void (*call)(void);
    unsigned traits;
};

/* Ends with zeros. */
extern const struct function functions[];

extern struct trial {
    uint64_t seed;
    unsigned picked;
    bool is_latest; /* the file's format */
} trial;

/* Sets trial.picked, and returns it. */
unsigned pick(unsigned nchoices);

enum spoiling {
    SPOIL_NOTHING,
    SPOIL_NUMBER,
    SPOIL_SIZES,
    SPOIL_POINTER,
    SPOIL_ID
};

void spoil(const char *name, void *argument, size_t nbytes, enum spoiling spoiling);

enum result_kind {
    RESULT_STATUS,
    RESULT_SIZE,
    RESULT_ID,
    RESULT_POINTER
};

void begin_call(void);
void end_call(enum result_kind kind, int64_t result);

#endif
