/*
 * Error classes, messages and stacks as programs see them, and the printed form of a stack.
 *
 * The library's own class and messages last as long as the process, so that a failure to start can be printed. A
 * program's stay readable after they are closed, if a record has ever named them.
 */
#ifndef API_ERRORS_H
#define API_ERRORS_H

#include <stdio.h>

#include "api/api.h"

/* The object of an error class ID and of a message ID. */
struct error_text {
    hid_t id;
    const char *text; /* a class's name, or the message */
    bool is_built_in, is_recorded;
    const char *library, *version; /* classes */
    hid_t class_id;                /* messages */
    H5E_type_t type;
};

int errors_init(void);
void errors_shutdown(void);

/* Copies the model and its strings, and returns an ID that the application holds. */
hid_t error_text_register(H5I_type_t type, const struct error_text *model);
/* NULL, with no error pushed, if there is none. */
struct error_text *error_text_find(hid_t id, H5I_type_t type);

/* H5E_DEFAULT is this thread's. NULL, with an error pushed. */
struct error_stack *error_stack_from_id(hid_t id);
/* An ID, which the application holds, for a new and empty stack. */
hid_t error_stack_register(struct error_stack **out);
void error_stack_append_all(struct error_stack *stack, const struct error_stack *other);

/*
 * Shows the stack's own records, whose text h5py keeps after the walk. Stops if the visitor clears the stack, or at the
 * first result that is not 0, and returns it.
 */
int error_stack_walk(const struct error_stack *stack, H5E_direction_t direction, H5E_walk2_t visit, void *data);
/* A NULL stream is stderr. */
void error_stack_print(const struct error_stack *stack, FILE *stream);

#endif
