/* Error classes, messages and stacks. A call that looks at this thread's stack leaves it as it is. */
#include "api/arguments.h"
#include "api/errors.h"

/* What the H5Eget_auto calls give until a program chooses a reporter. */
#define DEFAULT_REPORTER1 ((H5E_auto1_t)(void (*)(void))H5Eprint1)
#define DEFAULT_REPORTER2 ((H5E_auto2_t)(void (*)(void))H5Eprint2)

static struct error_text *
text_from_id(hid_t id, H5I_type_t type)
{
    struct error_text *text = error_text_find(id, type);
    return text ? text : FAIL_NULL(ARGS, BADTYPE, "not an error %s ID", type == H5I_ERROR_MSG ? "message" : "class");
}

static int
text_close(hid_t id, H5I_type_t type)
{
    const struct error_text *text = text_from_id(id, type);
    TRY_POINTER(text);
    if (text->is_built_in && !id_entry(id)->application_count)
        return FAIL(ERROR, CANTDEC, "the library's own error class and messages cannot be closed");
    return id_release(id, ID_APPLICATION) < 0 ? FAIL(ERROR, CANTDEC, "cannot close the error class or message") : 0;
}

hid_t
H5Eregister_class(const char *cls_name, const char *lib_name, const char *version)
{
    API_ENTER(-1);
    H5TRACE3("i", "*s*s*s", cls_name, lib_name, version);
    TRY(ARGUMENT_GIVEN(cls_name));
    TRY(ARGUMENT_GIVEN(lib_name));
    TRY(ARGUMENT_GIVEN(version));
    API_RETURN(error_text_register(H5I_ERROR_CLASS,
                                   &(struct error_text){.text = cls_name, .library = lib_name, .version = version}));
}

herr_t
H5Eunregister_class(hid_t class_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", class_id);
    TRY(text_close(class_id, H5I_ERROR_CLASS));
    if (!id_entry(class_id))
        VECTOR_EACH (entry, &id_tables[H5I_ERROR_MSG].entries)
            while (entry->id && ((struct error_text *)entry->object)->class_id == class_id)
                TRY(id_release(entry->id, ID_APPLICATION));
    API_RETURN(0);
}

ssize_t
H5Eget_class_name(hid_t class_id, char *name, size_t size)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE3("Zs", "ixz", class_id, name, size);
    const struct error_text *class = text_from_id(class_id, H5I_ERROR_CLASS);
    TRY_POINTER(class);
    API_RETURN((ssize_t)string_copy_out(class->text, name, size));
}

hid_t
H5Ecreate_msg(hid_t cls, H5E_type_t msg_type, const char *msg)
{
    API_ENTER(-1);
    H5TRACE3("i", "iEt*s", cls, msg_type, msg);
    if (msg_type != H5E_MAJOR && msg_type != H5E_MINOR)
        return FAIL(ARGS, BADVALUE, "%d is not a type of error message", (int)msg_type);
    TRY(ARGUMENT_GIVEN(msg));
    if (!id_object(cls, H5I_ERROR_CLASS))
        return FAIL(ARGS, BADTYPE, "not an error class ID");
    API_RETURN(
        error_text_register(H5I_ERROR_MSG, &(struct error_text){.text = msg, .class_id = cls, .type = msg_type}));
}

herr_t
H5Eclose_msg(hid_t err_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", err_id);
    API_RETURN(text_close(err_id, H5I_ERROR_MSG));
}

ssize_t
H5Eget_msg(hid_t msg_id, H5E_type_t *type, char *msg, size_t size)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE4("Zs", "i*Etxz", msg_id, type, msg, size);
    const struct error_text *message = text_from_id(msg_id, H5I_ERROR_MSG);
    TRY_POINTER(message);
    if (type)
        *type = message->type;
    API_RETURN((ssize_t)string_copy_out(message->text, msg, size));
}

static char *
message_copy(hid_t id, H5E_type_t type)
{
    const struct error_text *message = text_from_id(id, H5I_ERROR_MSG);
    if (message && message->type != type)
        return FAIL_NULL(ERROR, CANTGET, "not a %s error message", type == H5E_MAJOR ? "major" : "minor");
    return message ? string_duplicate(message->text) : NULL;
}

char *
H5Eget_major(H5E_major_t maj)
{
    API_ENTER_AS(API_KEEP_ERRORS, NULL);
    H5TRACE1("*s", "i", maj);
    API_RETURN(message_copy(maj, H5E_MAJOR));
}

char *
H5Eget_minor(H5E_minor_t min)
{
    API_ENTER_AS(API_KEEP_ERRORS, NULL);
    H5TRACE1("*s", "i", min);
    API_RETURN(message_copy(min, H5E_MINOR));
}

hid_t
H5Ecreate_stack(void)
{
    API_ENTER(-1);
    H5TRACE0("i", "");
    struct error_stack *stack;
    API_RETURN(error_stack_register(&stack));
}

hid_t
H5Eget_current_stack(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    struct error_stack *current = error_stack_from_id(H5E_DEFAULT), *stack;
    TRY_POINTER(current);
    hid_t id = error_stack_register(&stack);
    TRY(id);
    *stack = *current;
    stack->pause_count = 0;
    current->count = 0;
    API_RETURN(id);
}

static struct error_stack *
saved_stack_from_id(hid_t id)
{
    return error_stack_from_id(id == H5E_DEFAULT ? H5I_INVALID_HID : id);
}

static int
stack_close(hid_t id)
{
    return saved_stack_from_id(id) && id_release(id, ID_APPLICATION) >= 0 ? 0 : -1;
}

herr_t
H5Eset_current_stack(hid_t err_stack_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", err_stack_id);
    if (err_stack_id == H5E_DEFAULT)
        API_RETURN(0);
    struct error_stack *stack = error_stack_from_id(err_stack_id), *current = error_stack_from_id(H5E_DEFAULT);
    TRY_POINTER(stack && current);
    error_stack_append_all(current, stack);
    API_RETURN(stack_close(err_stack_id));
}

herr_t
H5Eclose_stack(hid_t stack_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", stack_id);
    API_RETURN(stack_id == H5E_DEFAULT ? 0 : stack_close(stack_id));
}

herr_t
H5Eappend_stack(hid_t dst_stack_id, hid_t src_stack_id, hbool_t close_source_stack)
{
    API_ENTER(-1);
    H5TRACE3("e", "iib", dst_stack_id, src_stack_id, close_source_stack);
    struct error_stack *target = saved_stack_from_id(dst_stack_id), *source = saved_stack_from_id(src_stack_id);
    TRY_POINTER(target && source);
    error_stack_append_all(target, source);
    API_RETURN(close_source_stack ? stack_close(src_stack_id) : 0);
}

ssize_t
H5Eget_num(hid_t error_stack_id)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE1("Zs", "i", error_stack_id);
    const struct error_stack *stack = error_stack_from_id(error_stack_id);
    API_RETURN(stack ? (ssize_t)stack->count : -1);
}

static int
stack_pop(hid_t id, size_t count)
{
    struct error_stack *stack = error_stack_from_id(id);
    TRY_POINTER(stack);
    error_stack_truncate(stack, stack->count - MIN(count, stack->count));
    return 0;
}

herr_t
H5Epop(hid_t err_stack, size_t count)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("e", "iz", err_stack, count);
    API_RETURN(stack_pop(err_stack, count));
}

herr_t
H5Eclear2(hid_t err_stack)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE1("e", "i", err_stack);
    API_RETURN(stack_pop(err_stack, SIZE_MAX));
}

herr_t
H5Eclear1(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("e", "");
    API_RETURN(stack_pop(H5E_DEFAULT, SIZE_MAX));
}

static int
stack_push(hid_t id, const H5E_error2_t *record)
{
    struct error_stack *stack = error_stack_from_id(id);
    TRY_POINTER(stack);
    struct error_text *texts[] = {error_text_find(record->cls_id, H5I_ERROR_CLASS),
                                  error_text_find(record->maj_num, H5I_ERROR_MSG),
                                  error_text_find(record->min_num, H5I_ERROR_MSG)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!texts[i])
            return FAIL(ERROR, CANTSET, "an error record needs a class, a major message and a minor message");
        texts[i]->is_recorded = true;
    }
    error_stack_append(stack, record);
    return 0;
}

herr_t
H5Epush2(hid_t err_stack, const char *file, const char *func, unsigned line, hid_t cls_id, hid_t maj_id, hid_t min_id,
         const char *msg, ...)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE8("e", "i*s*sIuiii*s", err_stack, file, func, line, cls_id, maj_id, min_id, msg);
    AUTO_FREE char *text = NULL;
    va_list arguments;
    va_start(arguments, msg);
    if (msg && vasprintf(&text, msg, arguments) < 0)
        text = NULL;
    va_end(arguments);
    API_RETURN(stack_push(err_stack, &(H5E_error2_t){cls_id, maj_id, min_id, line, func, file, text}));
}

herr_t
H5Epush1(const char *file, const char *func, unsigned line, H5E_major_t maj, H5E_minor_t min, const char *str)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE6("e", "*s*sIuii*s", file, func, line, maj, min, str);
    API_RETURN(stack_push(H5E_DEFAULT, &(H5E_error2_t){H5E_ERR_CLS_g, maj, min, line, func, file, str}));
}

static int
stack_print(hid_t id, FILE *stream)
{
    const struct error_stack *stack = error_stack_from_id(id);
    TRY_POINTER(stack);
    error_stack_print(stack, stream);
    return 0;
}

herr_t
H5Eprint2(hid_t err_stack, FILE *stream)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("e", "i*#", err_stack, stream);
    API_RETURN(stack_print(err_stack, stream));
}

herr_t
H5Eprint1(FILE *stream)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE1("e", "*#", stream);
    API_RETURN(stack_print(H5E_DEFAULT, stream));
}

static int
stack_walk(hid_t id, H5E_direction_t direction, H5E_walk2_t visit, void *data)
{
    const struct error_stack *stack = error_stack_from_id(id);
    TRY_POINTER(stack);
    AUTO(pin) pin = pin_id(id);
    direction = direction == H5E_WALK_DOWNWARD ? direction : H5E_WALK_UPWARD;
    return visit ? OR_FAIL(error_stack_walk(stack, direction, visit, data), ERROR, CANTLIST, "the callback failed") : 0;
}

herr_t
H5Ewalk2(hid_t err_stack, H5E_direction_t direction, H5E_walk2_t func, void *client_data)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE4("e", "iEdx*x", err_stack, direction, func, client_data);
    API_RETURN(stack_walk(err_stack, direction, func, client_data));
}

struct old_walk {
    H5E_walk1_t visit;
    void *data;
};

static herr_t
visit_as_version1(unsigned number, const H5E_error2_t *record, void *data)
{
    const struct old_walk *walk = data;
    H5E_error1_t old = {record->maj_num,   record->min_num, record->func_name,
                        record->file_name, record->line,    record->desc};
    return walk->visit((int)number, &old, walk->data);
}

herr_t
H5Ewalk1(H5E_direction_t direction, H5E_walk1_t func, void *client_data)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE3("e", "Edx*x", direction, func, client_data);
    struct old_walk walk = {func, client_data};
    API_RETURN(stack_walk(H5E_DEFAULT, direction, func ? visit_as_version1 : NULL, &walk));
}

static int
reporter_set(hid_t id, struct error_reporter reporter)
{
    struct error_stack *stack = error_stack_from_id(id);
    TRY_POINTER(stack);
    stack->reporter = reporter;
    return 0;
}

herr_t
H5Eset_auto2(hid_t estack_id, H5E_auto2_t func, void *client_data)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE3("e", "iEA*x", estack_id, func, client_data);
    API_RETURN(reporter_set(
        estack_id,
        (struct error_reporter){.is_custom = func != DEFAULT_REPORTER2, .function2 = func, .data = client_data}));
}

herr_t
H5Eset_auto1(H5E_auto1_t func, void *client_data)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("e", "Ea*x", func, client_data);
    API_RETURN(reporter_set(H5E_DEFAULT, (struct error_reporter){.is_custom = func != DEFAULT_REPORTER1,
                                                                 .is_version1 = true,
                                                                 .function1 = func,
                                                                 .data = client_data}));
}

static const struct error_reporter *
reporter_get(hid_t id, bool is_version1, void **data)
{
    const struct error_stack *stack = error_stack_from_id(id);
    if (!stack)
        return NULL;
    if (stack->reporter.is_custom && stack->reporter.is_version1 != is_version1)
        return FAIL_NULL(ERROR, CANTGET, "the reporter was set with H5Eset_auto%d", is_version1 ? 2 : 1);
    if (data)
        *data = stack->reporter.data;
    return &stack->reporter;
}

herr_t
H5Eget_auto2(hid_t estack_id, H5E_auto2_t *func, void **client_data)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE3("e", "i*EA**x", estack_id, func, client_data);
    const struct error_reporter *reporter = reporter_get(estack_id, false, client_data);
    TRY_POINTER(reporter);
    if (func)
        *func = reporter->is_custom ? reporter->function2 : DEFAULT_REPORTER2;
    API_RETURN(0);
}

herr_t
H5Eget_auto1(H5E_auto1_t *func, void **client_data)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("e", "*Ea**x", func, client_data);
    const struct error_reporter *reporter = reporter_get(H5E_DEFAULT, true, client_data);
    TRY_POINTER(reporter);
    if (func)
        *func = reporter->is_custom ? reporter->function1 : DEFAULT_REPORTER1;
    API_RETURN(0);
}

herr_t
H5Eauto_is_v2(hid_t err_stack, unsigned *is_stack)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("e", "i*Iu", err_stack, is_stack);
    const struct error_stack *stack = error_stack_from_id(err_stack);
    TRY_POINTER(stack);
    if (is_stack)
        *is_stack = !stack->reporter.is_version1;
    API_RETURN(0);
}

herr_t
H5Epause_stack(hid_t stack_id)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE1("e", "i", stack_id);
    struct error_stack *stack = error_stack_from_id(stack_id);
    TRY_POINTER(stack);
    stack->pause_count++;
    API_RETURN(0);
}

herr_t
H5Eresume_stack(hid_t stack_id)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE1("e", "i", stack_id);
    struct error_stack *stack = error_stack_from_id(stack_id);
    TRY_POINTER(stack);
    if (!stack->pause_count)
        return FAIL(ERROR, BADRANGE, "the stack is not paused");
    stack->pause_count--;
    API_RETURN(0);
}

herr_t
H5Eis_paused(hid_t stack_id, hbool_t *is_paused)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("e", "i*b", stack_id, is_paused);
    const struct error_stack *stack = error_stack_from_id(stack_id);
    TRY_POINTER(stack);
    TRY(ARGUMENT_GIVEN(is_paused));
    *is_paused = stack->pause_count > 0;
    API_RETURN(0);
}
