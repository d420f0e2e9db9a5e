#include "api/errors.h"

#include "api/library.h"
#include "base/map.h"

static struct error_text library_class = {
    .text = "HDF5", .is_built_in = true, .library = "HDF5", .version = H5_VERS_STR};

static struct {
    hid_t *variable;
    struct error_text message;
} library_messages[] = {
#define ERROR_CODE(kind, variable, words) {&variable, {.text = words, .is_built_in = true, .type = kind}},
#include "base/error_codes.def"
#undef ERROR_CODE
};

/* Closed classes and messages that records may still name, by ID. */
static struct map retired;

static herr_t
text_close(void *object, void **request UNUSED)
{
    struct error_text *text = object;
    if (!text->is_recorded || map_put(&retired, (uint64_t)text->id, text) < 0)
        free(text);
    return 0;
}

static herr_t
stack_close(void *stack, void **request UNUSED)
{
    error_stack_truncate(stack, 0);
    free(stack);
    return 0;
}

int
errors_init(void)
{
    id_type_create(H5I_ERROR_CLASS, text_close);
    id_type_create(H5I_ERROR_MSG, text_close);
    id_type_create(H5I_ERROR_STACK, stack_close);
    if (H5E_ERR_CLS_g < 0)
        TRY(H5E_ERR_CLS_g = id_register(H5I_ERROR_CLASS, &library_class, ID_LIBRARY));
    for (size_t i = 0; i < COUNT_OF(library_messages); i++) {
        library_messages[i].message.class_id = H5E_ERR_CLS_g;
        if (*library_messages[i].variable < 0)
            TRY(*library_messages[i].variable = id_register(H5I_ERROR_MSG, &library_messages[i].message, ID_LIBRARY));
    }
    return 0;
}

static void
texts_discard(H5I_type_t type)
{
    VECTOR_EACH (entry, &id_tables[type].entries)
        if (entry->id && !((struct error_text *)entry->object)->is_built_in)
            free(id_remove(entry->id));
}

void
errors_shutdown(void)
{
    id_type_destroy(H5I_ERROR_STACK);
    texts_discard(H5I_ERROR_MSG);
    texts_discard(H5I_ERROR_CLASS);
    MAP_EACH (slot, &retired)
        free(slot->value);
    map_release(&retired);
}

hid_t
error_text_register(H5I_type_t type, const struct error_text *model)
{
    size_t nbytes = sizeof *model + strlen(model->text) + 1;
    if (model->library)
        nbytes += strlen(model->library) + strlen(model->version) + 2;
    AUTO_FREE struct error_text *text = memory_allocate(1, nbytes);
    TRY_POINTER(text);
    *text = *model;
    char *room = (char *)(text + 1);
    const char **strings[] = {&text->text, &text->library, &text->version};
    for (size_t i = 0; i < COUNT_OF(strings) && *strings[i]; i++) {
        char *end = stpcpy(room, *strings[i]);
        *strings[i] = room;
        room = end + 1;
    }
    TRY(text->id = id_register(type, text, ID_APPLICATION));
    return TAKE(text)->id;
}

struct error_text *
error_text_find(hid_t id, H5I_type_t type)
{
    struct error_text *text = id_object(id, type);
    return text || id_type(id) != type ? text : map_get(&retired, (uint64_t)id);
}

struct error_stack *
error_stack_from_id(hid_t id)
{
    struct error_stack *stack = id == H5E_DEFAULT ? error_stack_current() : id_object(id, H5I_ERROR_STACK);
    if (stack)
        return stack;
    error_rewind(0);
    this_thread.call->error_depth = 0;
    return FAIL_NULL(ARGS, BADTYPE, "not an error stack ID");
}

hid_t
error_stack_register(struct error_stack **out)
{
    TRY_POINTER(*out = memory_zeroed(1, sizeof **out));
    hid_t id = id_register(H5I_ERROR_STACK, *out, ID_APPLICATION);
    if (id < 0)
        free(*out);
    return id;
}

void
error_stack_append_all(struct error_stack *stack, const struct error_stack *other)
{
    for (size_t i = 0, count = other->count; i < count && stack->count < ERROR_STACK_DEPTH; i++)
        error_stack_append(stack, &other->records[i]);
}

int
error_stack_walk(const struct error_stack *stack, H5E_direction_t direction, H5E_walk2_t visit, void *data)
{
    int result = 0;
    for (size_t i = 0, count = stack->count; i < count && stack->count >= count && !result; i++)
        result = visit((unsigned)i, &stack->records[direction == H5E_WALK_UPWARD ? i : count - 1 - i], data);
    return result;
}

static void
print_heading(const struct error_text *class, FILE *stream)
{
    static unsigned thread_count;
    static _Thread_local unsigned thread_number;
    if (!thread_number)
        thread_number = ++thread_count;
    int rank = library_world_rank();
    fprintf(stream, "%s-DIAG: Error detected in %s (%s) %s %u:\n", class->text, class->library, class->version,
            rank < 0 ? "thread" : "MPI-process", rank < 0 ? thread_number : (unsigned)rank);
}

static const char *
message_text(hid_t id)
{
    const struct error_text *message = error_text_find(id, H5I_ERROR_MSG);
    return message ? message->text : "(unknown)";
}

void
error_stack_print(const struct error_stack *stack, FILE *stream)
{
    /* One write, so that the stacks of ranks and threads do not interleave. */
    AUTO_FREE char *bytes = NULL;
    size_t nbytes = 0;
    stream = stream ? stream : stderr;
    FILE *memory = open_memstream(&bytes, &nbytes);
    FILE *out = memory ? memory : stream;
    const char *library = NULL;
    for (size_t i = 0; i < stack->count; i++) {
        const H5E_error2_t *record = &stack->records[stack->count - 1 - i];
        const struct error_text *class = error_text_find(record->cls_id, H5I_ERROR_CLASS);
        class = class ? class : &library_class;
        if (!library || strcmp(library, class->library) != 0)
            print_heading(class, out);
        library = class->library;
        bool has_words = record->desc && *record->desc;
        fprintf(out, "  #%03zu: %s line %u in %s()%s%s\n    major: %s\n    minor: %s\n", i,
                record->file_name ? record->file_name : "", record->line, record->func_name ? record->func_name : "",
                has_words ? ": " : "", has_words ? record->desc : "", message_text(record->maj_num),
                message_text(record->min_num));
    }
    if (memory && fclose(memory) == 0 && bytes)
        fwrite(bytes, 1, nbytes, stream);
}

void
api_report_failure(void)
{
    static _Thread_local bool is_reporting;
    const struct error_stack *stack = this_thread.errors;
    if (!stack || is_reporting)
        return;
    const struct error_reporter *reporter = &stack->reporter;
    is_reporting = true;
    if (!reporter->is_custom)
        error_stack_print(stack, reporter->data);
    else if (reporter->is_version1 && reporter->function1)
        reporter->function1(reporter->data);
    else if (!reporter->is_version1 && reporter->function2)
        reporter->function2(H5E_DEFAULT, reporter->data);
    is_reporting = false;
}
