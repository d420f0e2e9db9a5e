/*
 * The frame of every public function: enter, trace, check, call down.
 *
 * API_ENTER takes the lock, starts the library if need be, clears the error stack and opens the call context; scope
 * exit undoes it all and reports a failure. API_RETURN hands the result to the trace. TRY and "return FAIL(...)" work
 * too, where the failure value is -1, since a call counts as failed until API_RETURN says otherwise.
 */
#ifndef API_API_H
#define API_API_H

#include "api/outer_codes.h"
#include "base/call.h"
#include "base/id.h"
#include "trace/call_trace.h"

enum api_entry {
    API_FRESH,       /* an ordinary call */
    API_KEEP_ERRORS, /* a call that looks at the error stack, or may run between a failure and that look */
    API_INNER,       /* a connector or driver calling down: keeps the errors and the outer call's context */
    API_NO_START,    /* keeps the errors, and works before the library starts and after it ends */
};

#define API_ENTER_AS(entry, failure_value)                                                    \
    __attribute__((cleanup(api_leave))) struct call call_;                                    \
    if (UNLIKELY(api_enter(&call_, __func__, entry, (int64_t)(intptr_t)(failure_value)) < 0)) \
    return (failure_value)

#define API_ENTER(failure_value) API_ENTER_AS(API_FRESH, failure_value)

#define API_RETURN(value)                          \
    do {                                           \
        __auto_type result_ = (value);             \
        call_.result = (int64_t)(intptr_t)result_; \
        return result_;                            \
    } while (0)

extern bool library_is_open;

int library_open(void);
/* Runs the program's error reporter, or prints the stack. */
void api_report_failure(void);

static inline int
api_enter(struct call *call, const char *function, enum api_entry entry, int64_t failure)
{
    library_lock();
    struct call *outer = this_thread.call;
    *call = entry == API_INNER && outer ? *outer : (struct call){0};
    call->outer = outer;
    call->function = function;
    call->traced = false;
    call->result = call->failure = failure;
    this_thread.call = call;
    if (UNLIKELY(this_thread.errors && this_thread.errors->count)) {
        if (entry == API_FRESH)
            error_rewind(0);
        call->error_depth = error_depth();
    }
    return LIKELY(library_is_open) || entry == API_NO_START ? 0 : library_open();
}

static inline void
api_leave(struct call *call)
{
    if (UNLIKELY(call->traced))
        call_trace_return(call);
    if (UNLIKELY(call->result < 0 || call->result == call->failure) && error_depth() > call->error_depth) {
        outer_codes_push(call);
        api_report_failure();
    }
    this_thread.call = call->outer;
    library_unlock();
}

#endif
