/*
 * The call trace that HDF5_DEBUG=trace turns on: a line for each public call, with its arguments and its result.
 * bin/trace writes the H5TRACE lines. While tracing is off, each costs one predictable branch.
 */
#ifndef TRACE_CALL_TRACE_H
#define TRACE_CALL_TRACE_H

#include "base/call.h"

extern bool call_trace_on;

/* names is the arguments' names, separated by commas; their values follow. Sets call->traced if it printed. */
void call_trace_enter(struct call *call, const char *function, const char *result_code, const char *argument_codes,
                      const char *names, ...) __attribute__((cold));
/* Ends a call that the call trace or the recorder has marked as traced. */
void call_trace_return(const struct call *call);

/* The arguments of the last call that can start a request, as the trace prints them, for its event set. */
struct call_arguments {
    char text[1024];
};

extern struct call_arguments call_arguments;
/* Set once there is a connector that can leave work unfinished. */
extern bool call_arguments_wanted;

void call_arguments_keep(const char *argument_codes, const char *names, ...) __attribute__((cold));

/* Such calls start with the caller's file, function and line. The compiler decides this. */
#define CALL_CAN_START_REQUEST(codes) (__builtin_strncmp(codes, "*s*sIu", 6) == 0)

/* Reads HDF5_DEBUG. */
void call_trace_init(void);
void call_trace_shutdown(void);

#define H5TRACE0(result, codes)                                    \
    do {                                                           \
        if (UNLIKELY(call_trace_on))                               \
            call_trace_enter(&call_, __func__, result, codes, ""); \
    } while (0)
#define H5TRACE1(result, codes, ...)                                                      \
    do {                                                                                  \
        if (UNLIKELY(call_trace_on))                                                      \
            call_trace_enter(&call_, __func__, result, codes, #__VA_ARGS__, __VA_ARGS__); \
        if (CALL_CAN_START_REQUEST(codes) && call_arguments_wanted)                       \
            call_arguments_keep(codes, #__VA_ARGS__, __VA_ARGS__);                        \
    } while (0)
#define H5TRACE2  H5TRACE1
#define H5TRACE3  H5TRACE1
#define H5TRACE4  H5TRACE1
#define H5TRACE5  H5TRACE1
#define H5TRACE6  H5TRACE1
#define H5TRACE7  H5TRACE1
#define H5TRACE8  H5TRACE1
#define H5TRACE9  H5TRACE1
#define H5TRACE10 H5TRACE1
#define H5TRACE11 H5TRACE1
#define H5TRACE12 H5TRACE1
#define H5TRACE13 H5TRACE1
#define H5TRACE14 H5TRACE1

#endif
