/* What the calls that random.pl writes need from random.c. Each argument is drawn anew for each call. */
#ifndef TEST_CALLS_RANDOM_H
#define TEST_CALLS_RANDOM_H

#include <hdf5.h>

struct function {
    const char *name;
    void (*call)(void);
};

/* Ends with zeros. */
extern const struct function functions[];

typedef void any_callback(void);

hid_t some_id(const char *function, const char *parameter);
void *some_ids(const char *function, const char *parameter);
const char *some_text(const char *parameter);
/* NULL, or words that all have that value. */
void *some_memory(const char *parameter, hsize_t word);
any_callback *some_callback(const char *parameter);
int some_number(const char *parameter, bool may_be_wild);

#endif
