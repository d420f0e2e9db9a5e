/* Starting and stopping the recorder. All of this needs the library lock. */
#ifndef TRACE_RECORDER_CONTROL_H
#define TRACE_RECORDER_CONTROL_H

#include "trace/recorder.h"

struct recorded_subject {
    struct recorded_object object;
    const char *attribute; /* may be NULL */
};

/* Where the object behind an ID keeps its mark, if it has one, and its file's name. */
struct kept_mark {
    struct name_mark *mark;
    const char *file_name;
};

/* What only higher layers know about an ID. */
struct recorder_hooks {
    struct kept_mark (*find_mark)(hid_t id);
    /* Gives its names, and may change the operation. Returns false if the call is not worth recording. */
    bool (*describe)(hid_t id, enum trace_operation *operation, struct recorded_subject *out);
};

extern struct recorder_hooks recorder_hooks;

/* The current call closes a dataset and has only memory to free. Returns false if the mark no longer holds. */
bool recorder_release(struct name_mark mark);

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
