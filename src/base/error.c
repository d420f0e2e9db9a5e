#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/call.h"

hid_t H5E_ERR_CLS_g = H5I_INVALID_HID;
#define ERROR_CODE(kind, variable, text) hid_t variable = H5I_INVALID_HID;
#include "base/error_codes.def"
#undef ERROR_CODE

static pthread_key_t stack_key;
static pthread_once_t stack_key_once = PTHREAD_ONCE_INIT;

static void
stack_destroy(void *stack)
{
    error_stack_truncate(stack, 0);
    free(stack);
    this_thread.errors = NULL;
}

static void
stack_key_create(void)
{
    pthread_key_create(&stack_key, stack_destroy);
}

struct error_stack *
error_stack_current(void)
{
    if (!this_thread.errors) {
        pthread_once(&stack_key_once, stack_key_create);
        this_thread.errors = calloc(1, sizeof *this_thread.errors);
        pthread_setspecific(stack_key, this_thread.errors);
    }
    return this_thread.errors;
}

void
error_stack_truncate(struct error_stack *stack, size_t count)
{
    while (stack->count > count) {
        const H5E_error2_t *record = &stack->records[--stack->count];
        free((void *)record->desc);
        if (stack->owns_names[stack->count]) {
            free((void *)record->file_name);
            free((void *)record->func_name);
        }
    }
}

static void
stack_adopt(struct error_stack *stack, const H5E_error2_t *record, bool owns_names)
{
    error_stack_truncate(stack, ERROR_STACK_DEPTH - 1);
    stack->owns_names[stack->count] = owns_names;
    stack->records[stack->count++] = *record;
}

static const char *
text_copy(const char *text)
{
    return text ? strdup(text) : NULL;
}

void
error_stack_append(struct error_stack *stack, const H5E_error2_t *record)
{
    if (stack->pause_count)
        return;
    H5E_error2_t copy = *record;
    copy.desc = text_copy(record->desc);
    copy.file_name = text_copy(record->file_name);
    copy.func_name = text_copy(record->func_name);
    stack_adopt(stack, &copy, true);
}

void
error_push(const char *file, const char *function, unsigned line, hid_t major, hid_t minor, int error_number,
           const char *format, ...)
{
    struct error_stack *stack = error_stack_current();
    if (!stack || stack->pause_count)
        return;
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    char *longer;
    if (text && error_number &&
        asprintf(&longer, "%s, errno = %d, error message = '%s'", text, error_number, strerror(error_number)) >= 0) {
        free(text);
        text = longer;
    }
    const char *slash = strrchr(file, '/');
    stack_adopt(stack, &(H5E_error2_t){H5E_ERR_CLS_g, major, minor, line, function, slash ? slash + 1 : file, text},
                false);
}

size_t
error_depth(void)
{
    return this_thread.errors ? this_thread.errors->count : 0;
}

void
error_rewind(size_t depth)
{
    if (this_thread.errors)
        error_stack_truncate(this_thread.errors, depth);
}
