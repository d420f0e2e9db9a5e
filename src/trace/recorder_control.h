/* Starting and stopping the recorder. All of this needs the library lock. */
#ifndef TRACE_RECORDER_CONTROL_H
#define TRACE_RECORDER_CONTROL_H

#include "trace/recorder.h"

struct recorded_subject {
    struct recorded_object object;
    struct name_mark *mark; /* where the object keeps its own; may be NULL */
    const char *attribute;  /* may be NULL */
};

/* Names what an ID stands for, and may change the operation. Returns false if the call is not worth recording. */
extern bool (*recorder_describe)(hid_t id, enum trace_operation *operation, struct recorded_subject *out);

/* Creates the directory if need be. Returns 0 or an error number. */
int recorder_start(const char *directory);
void recorder_stop(void);
/* Warns that the directory cannot be written, once for each start, and records no more. Needs no lock. */
void recorder_give_up(const char *directory, int error_number);

/* NULL ends the phase. */
int recorder_set_phase(const char *name);

/* Does nothing unless the call is the innermost one that this thread is recording. */
void recorder_return(const struct call *call);

#endif
