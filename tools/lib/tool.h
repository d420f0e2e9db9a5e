/*
 * What every tool needs: start-up, messages, memory and option values. Include as "lib/tool.h".
 * Tools use the public API alone. They end with a message when memory runs out, so allocation cannot fail.
 */
#ifndef TOOLS_TOOL_H
#define TOOLS_TOOL_H

#include <getopt.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hdf5.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Names the program, silences the library's error reports, and sets the exit code for running out of memory. */
void tool_start(const char *name, int failure_code);
/* Flushes standard output, and returns the code or, after a message, the failure code if output was lost. */
int tool_finish(int code);
/* --enable-error-stack. */
void tool_show_error_stacks(void);
void tool_print_version(void);

/* Both print "NAME error: text" as one line on standard error and return -1. The second adds tool_cause. */
int tool_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
int tool_library_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Why the last library call failed; "" if none did. Ask before the next call; AUTO_ID keeps the answer. */
const char *tool_cause(void);

/* getopt_long, whose '?' means that the mistake has been reported in one line. */
int tool_next_option(int argc, char **argv, const char *letters, const struct option *options);
/* The level of -v: optarg, or a digit as the next word if two operands still follow it. NULL if there is none. */
const char *tool_verbosity_argument(int argc, char **argv);
/* A whole number that is not negative. Otherwise reports the mistake, naming the option, and returns -1. */
int tool_parse_number(const char *option, const char *text, uint64_t *out);

void *tool_allocate(size_t count, size_t size); /* zeroed */
void *tool_resize(void *memory, size_t count, size_t size);
char *tool_copy(const char *text);
char *tool_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A native unsigned integer of up to 8 bytes, at any alignment. */
static inline uint64_t
load_unsigned(const uint8_t *bytes, size_t nbytes)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } number;
    switch (nbytes) {
    case 1:
        return *bytes;
    case 2:
        memcpy(&number, bytes, 2);
        return number.u16;
    case 4:
        memcpy(&number, bytes, 4);
        return number.u32;
    default:
        number.u64 = 0;
        memcpy(&number, bytes, MIN(nbytes, 8));
        return number.u64;
    }
}

/* A growable array; zero-initialise it and free its items. */
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
#define LIST_PUSH(list, ...)                                                                                 \
    do {                                                                                                     \
        if ((list)->count == (list)->capacity)                                                               \
            (list)->items =                                                                                  \
                tool_resize((list)->items, (list)->capacity = 2 * (list)->count + 8, sizeof *(list)->items); \
        (list)->items[(list)->count] = (__VA_ARGS__);                                                        \
        (list)->count++;                                                                                     \
    } while (0)

/* At scope exit AUTO_ID closes an ID of any kind, unless it is not positive, and AUTO_FREE frees a pointer. */
#define AUTO_ID   __attribute__((cleanup(tool_close_indirect)))
#define AUTO_FREE __attribute__((cleanup(tool_free_indirect)))
/* AUTO(text) line = {0}; runs text_release at scope exit. */
#define AUTO(name) __attribute__((cleanup(name##_release))) struct name

void tool_close_indirect(const hid_t *id);
void tool_free_indirect(void *pointer_to_pointer);

#endif
