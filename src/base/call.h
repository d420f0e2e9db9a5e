/*
 * The library lock and the context of the public call that a thread is in.
 *
 * One recursive lock guards all library state. Calls nest, because callbacks and connectors call the public API, and
 * each has a context of its own. A forked child finds the lock free.
 */
#ifndef BASE_CALL_H
#define BASE_CALL_H

#include "base/base.h"

struct call {
    struct call *outer;
    hid_t dxpl_id, lapl_id;   /* H5P_DEFAULT until the entry point says otherwise */
    void *wrap_context;       /* set and read by vol/ alone */
    bool collective_metadata; /* an access list of this call promises that every rank makes it */
    /* For the entry macros. */
    const char *function;
    bool traced;
    int64_t result, failure;
    size_t error_depth;
};

struct thread {
    struct call *call; /* NULL outside the library and in workers */
    struct error_stack *errors;
    unsigned lock_depth;
};

extern _Thread_local struct thread this_thread __attribute__((tls_model("initial-exec")));

/* How often the lock has been taken. */
extern _Atomic unsigned lock_count;

void lock_take(void);
void lock_drop(void);

static inline void
library_lock(void)
{
    if (this_thread.lock_depth++ == 0)
        lock_take();
}

static inline void
library_unlock(void)
{
    if (--this_thread.lock_depth == 0)
        lock_drop();
}

/* Takes the lock only if no other thread holds it. */
bool library_try_lock(void);

/*
 * Lets other threads in during long work on private data, if this is an outermost call. Pass the result to
 * library_resume. No block pointer survives the pause.
 */
bool library_pause(void);
void library_resume(bool paused);

#endif
