/* Event sets. A connector that finishes its work at once returns no request, and leaves no trace in the set. */
#include <time.h>

#include "api/arguments.h"
#include "api/library.h"
#include "vol/connector.h"

struct operation {
    struct operation *next;
    struct connector *connector;
    void *token;
    H5ES_op_info_t info;
    char arguments[];
};

/* Oldest first. */
struct operation_list {
    struct operation *first, *last;
    size_t count;
};

struct event_set {
    struct operation_list active, failed;
    uint64_t counter;
    bool has_failed;
    H5ES_event_insert_func_t on_insert;
    H5ES_event_complete_func_t on_complete;
    void *insert_data, *complete_data;
};

#define REQUEST_CALL(operation, method, ...) \
    CONNECTOR_CALL((operation)->connector, request_cls.method, (operation)->token, __VA_ARGS__)

static void
list_append(struct operation_list *list, struct operation *operation)
{
    operation->next = NULL;
    *(list->count++ ? &list->last->next : &list->first) = operation;
    list->last = operation;
}

static struct operation *
list_remove(struct operation_list *list, struct operation *operation)
{
    struct operation *before = NULL, **link = &list->first;
    for (; *link != operation; link = &before->next)
        before = *link;
    *link = operation->next;
    if (list->last == operation)
        list->last = before;
    list->count--;
    return operation;
}

static void
operation_destroy(struct operation *operation)
{
    if (operation->token && operation->connector->cls.request_cls.free)
        operation->connector->cls.request_cls.free(operation->token);
    id_release(operation->connector->id, ID_LIBRARY);
    free(operation);
}

static uint64_t
now_in_microseconds(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

static struct event_set *
set_from_id(hid_t id)
{
    struct event_set *set = id_object(id, H5I_EVENTSET);
    return set ? set : FAIL_NULL(ARGS, BADTYPE, "not an event set ID");
}

int
event_set_insert(const struct event *event, struct connector *connector)
{
    struct event_set *set = set_from_id(event->set_id);
    TRY_POINTER(set);
    if (set->has_failed)
        return FAIL(EVENTSET, CANTINSERT, "the event set has failed operations");
    const size_t text_nbytes = strlen(event->arguments.text) + 1;
    struct operation *operation = memory_allocate(1, sizeof *operation + text_nbytes);
    TRY_POINTER(operation);
    *operation =
        (struct operation){NULL,
                           connector,
                           event->token,
                           {event->api_name, operation->arguments, event->app_file, event->app_func, event->app_line,
                            set->counter++, now_in_microseconds(CLOCK_REALTIME), UINT64_MAX, UINT64_MAX}};
    memcpy(operation->arguments, event->arguments.text, text_nbytes);
    id_retain(connector->id, ID_LIBRARY);
    list_append(&set->active, operation);
    if (!set->on_insert || set->on_insert(&operation->info, set->insert_data) >= 0)
        return 0;
    operation->token = NULL;
    operation_destroy(list_remove(&set->active, operation));
    return FAIL(EVENTSET, CALLBACK, "the event set's insertion callback failed");
}

static hid_t
operation_errors(const struct operation *operation)
{
    H5VL_request_specific_args_t args = {H5VL_REQUEST_GET_ERR_STACK, .args.get_err_stack = {H5I_INVALID_HID}};
    TRY(REQUEST_CALL(operation, specific, &args));
    return args.args.get_err_stack.err_stack_id;
}

static int
announce_completion(const struct event_set *set, struct operation *operation, H5ES_status_t status)
{
    H5ES_op_info_t *info = &operation->info;
    hid_t errors = H5I_INVALID_HID;
    if (status == H5ES_STATUS_FAIL) {
        TRY(errors = operation_errors(operation));
    } else if (status == H5ES_STATUS_SUCCEED) {
        H5VL_request_specific_args_t args = {H5VL_REQUEST_GET_EXEC_TIME,
                                             .args.get_exec_time = {&info->op_exec_ts, &info->op_exec_time}};
        TRY(REQUEST_CALL(operation, specific, &args));
    }
    if (set->on_complete(info, status, errors, set->complete_data) < 0)
        return FAIL(EVENTSET, CALLBACK, "the event set's completion callback failed");
    return 0;
}

/* Takes a finished operation off the active list; one that is still running adds to *running_count. */
static int
settle(struct event_set *set, struct operation *operation, H5VL_request_status_t status, size_t *running_count)
{
    if (status == H5VL_REQUEST_STATUS_IN_PROGRESS || status == H5VL_REQUEST_STATUS_CANT_CANCEL) {
        ++*running_count;
        return 0;
    }
    H5ES_status_t outcome = status == H5VL_REQUEST_STATUS_SUCCEED ? H5ES_STATUS_SUCCEED
                            : status == H5VL_REQUEST_STATUS_FAIL  ? H5ES_STATUS_FAIL
                                                                  : H5ES_STATUS_CANCELED;
    list_remove(&set->active, operation);
    int result = set->on_complete ? announce_completion(set, operation, outcome) : 0;
    if (outcome == H5ES_STATUS_FAIL) {
        set->has_failed = true;
        list_append(&set->failed, operation);
    } else {
        operation_destroy(operation);
    }
    return result;
}

/* Waits for, or cancels, each operation in turn, and stops at the first that has failed. */
static int
advance(struct event_set *set, bool cancels, uint64_t timeout, size_t *running_count, hbool_t *has_failed)
{
    *running_count = 0;
    *has_failed = false;
    for (struct operation *operation = set->active.first, *next; operation && !*has_failed; operation = next) {
        next = operation->next;
        uint64_t start = now_in_microseconds(CLOCK_MONOTONIC);
        H5VL_request_status_t status = H5VL_REQUEST_STATUS_SUCCEED;
        TRY(cancels ? REQUEST_CALL(operation, cancel, &status) : REQUEST_CALL(operation, wait, timeout, &status));
        TRY(settle(set, operation, status, running_count));
        *has_failed = status == H5VL_REQUEST_STATUS_FAIL;
        uint64_t spent = (now_in_microseconds(CLOCK_MONOTONIC) - start) * 1000;
        if (timeout != H5ES_WAIT_FOREVER)
            timeout -= MIN(timeout, spent);
    }
    return 0;
}

static void
list_release(struct operation_list *list)
{
    while (list->count)
        operation_destroy(list_remove(list, list->first));
}

static herr_t
set_close(void *object, void **request UNUSED)
{
    struct event_set *set = object;
    size_t running_count;
    hbool_t has_failed = true;
    if (library_is_closing)
        while (has_failed && advance(set, false, H5ES_WAIT_FOREVER, &running_count, &has_failed) >= 0)
            continue;
    else if (set->active.count)
        return FAIL(EVENTSET, CANTCLOSEOBJ, "the event set has unfinished operations; wait for them first");
    list_release(&set->active);
    list_release(&set->failed);
    free(set);
    return 0;
}

int
event_sets_init(void)
{
    id_type_create(H5I_EVENTSET, set_close);
    return 0;
}

void
event_sets_shutdown(void)
{
    id_type_destroy(H5I_EVENTSET);
}

/* Declares set. Every call does nothing, and succeeds, when it is given H5ES_NONE. */
#define SET_OR_RETURN(es_id)                    \
    if (es_id == H5ES_NONE)                     \
        API_RETURN(0);                          \
    struct event_set *set = set_from_id(es_id); \
    TRY_POINTER(set)

hid_t
H5EScreate(void)
{
    API_ENTER(-1);
    H5TRACE0("i", "");
    struct event_set *set = memory_zeroed(1, sizeof *set);
    TRY_POINTER(set);
    hid_t id = id_register(H5I_EVENTSET, set, ID_APPLICATION);
    if (id < 0)
        free(set);
    API_RETURN(id);
}

herr_t
H5ESclose(hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", es_id);
    SET_OR_RETURN(es_id);
    API_RETURN(id_release(es_id, ID_APPLICATION) < 0 ? FAIL(EVENTSET, CANTDEC, "cannot close the event set") : 0);
}

herr_t
H5ESinsert_request(hid_t es_id, hid_t connector_id, void *request)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", es_id, connector_id, request);
    TRY_POINTER(set_from_id(es_id));
    TRY(ARGUMENT_GIVEN(request));
    struct connector *connector = connector_from_id(connector_id);
    TRY_POINTER(connector);
    API_RETURN(event_set_insert(&(struct event){.set_id = es_id, .token = request}, connector));
}

herr_t
H5ESwait(hid_t es_id, uint64_t timeout, size_t *num_in_progress, hbool_t *err_occurred)
{
    API_ENTER(-1);
    H5TRACE4("e", "iUL*z*b", es_id, timeout, num_in_progress, err_occurred);
    SET_OR_RETURN(es_id);
    TRY(ARGUMENT_GIVEN(num_in_progress));
    TRY(ARGUMENT_GIVEN(err_occurred));
    AUTO(pin) pin = pin_id(es_id);
    API_RETURN(OR_FAIL(advance(set, false, timeout, num_in_progress, err_occurred), EVENTSET, CANTWAIT,
                       "cannot wait for the operations"));
}

herr_t
H5EScancel(hid_t es_id, size_t *num_not_canceled, hbool_t *err_occurred)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*z*b", es_id, num_not_canceled, err_occurred);
    SET_OR_RETURN(es_id);
    TRY(ARGUMENT_GIVEN(num_not_canceled));
    TRY(ARGUMENT_GIVEN(err_occurred));
    AUTO(pin) pin = pin_id(es_id);
    API_RETURN(OR_FAIL(advance(set, true, 0, num_not_canceled, err_occurred), EVENTSET, CANTCANCEL,
                       "cannot cancel the operations"));
}

herr_t
H5ESget_count(hid_t es_id, size_t *count)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", es_id, count);
    SET_OR_RETURN(es_id);
    if (count)
        *count = set->active.count;
    API_RETURN(0);
}

herr_t
H5ESget_op_counter(hid_t es_id, uint64_t *counter)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*UL", es_id, counter);
    SET_OR_RETURN(es_id);
    if (counter)
        *counter = set->counter;
    API_RETURN(0);
}

herr_t
H5ESget_requests(hid_t es_id, H5_iter_order_t order, hid_t *connector_ids, void **requests, size_t array_len,
                 size_t *count)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIo*i**xz*z", es_id, order, connector_ids, requests, array_len, count);
    const struct event_set *set = set_from_id(es_id);
    TRY_POINTER(set);
    TRY(argument_order(H5_INDEX_NAME, order));
    size_t age = 0;
    for (const struct operation *operation = set->active.first; operation; operation = operation->next, age++) {
        size_t i = order == H5_ITER_DEC ? set->active.count - 1 - age : age;
        if (i < array_len && connector_ids)
            connector_ids[i] = operation->connector->id;
        if (i < array_len && requests)
            requests[i] = operation->token;
    }
    if (count)
        *count = set->active.count;
    API_RETURN(0);
}

herr_t
H5ESget_err_status(hid_t es_id, hbool_t *err_occurred)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", es_id, err_occurred);
    SET_OR_RETURN(es_id);
    if (err_occurred)
        *err_occurred = set->has_failed;
    API_RETURN(0);
}

herr_t
H5ESget_err_count(hid_t es_id, size_t *num_errs)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", es_id, num_errs);
    SET_OR_RETURN(es_id);
    if (num_errs)
        *num_errs = set->failed.count;
    API_RETURN(0);
}

static char *
text_copy(const char *text)
{
    return string_duplicate(text ? text : "");
}

herr_t
H5ESget_err_info(hid_t es_id, size_t num_err_info, H5ES_err_info_t err_info[], size_t *err_cleared)
{
    API_ENTER(-1);
    H5TRACE4("e", "iz*#*z", es_id, num_err_info, err_info, err_cleared);
    SET_OR_RETURN(es_id);
    if (!num_err_info)
        return FAIL(ARGS, BADVALUE, "the err_info array is empty");
    TRY(ARGUMENT_GIVEN(err_info));
    TRY(ARGUMENT_GIVEN(err_cleared));
    for (*err_cleared = 0; *err_cleared < num_err_info && set->failed.count; ++*err_cleared) {
        const H5ES_op_info_t *info = &set->failed.first->info;
        hid_t errors = OR_FAIL(operation_errors(set->failed.first), EVENTSET, CANTGET, "cannot get the errors");
        TRY(errors);
        err_info[*err_cleared] = (H5ES_err_info_t){text_copy(info->api_name),
                                                   text_copy(info->api_args),
                                                   text_copy(info->app_file_name),
                                                   text_copy(info->app_func_name),
                                                   info->app_line_num,
                                                   info->op_ins_count,
                                                   info->op_ins_ts,
                                                   info->op_exec_ts,
                                                   info->op_exec_time,
                                                   errors};
        operation_destroy(list_remove(&set->failed, set->failed.first));
    }
    API_RETURN(0);
}

herr_t
H5ESfree_err_info(size_t num_err_info, H5ES_err_info_t err_info[])
{
    API_ENTER(-1);
    H5TRACE2("e", "z*#", num_err_info, err_info);
    TRY(num_err_info ? ARGUMENT_GIVEN(err_info) : 0);
    if (num_err_info > PTRDIFF_MAX / sizeof *err_info)
        return FAIL(ARGS, OVERFLOW, "no array can have %zu entries", num_err_info);
    int status = 0;
    for (size_t i = 0; i < num_err_info; i++) {
        free(TAKE(err_info[i].api_name));
        free(TAKE(err_info[i].api_args));
        free(TAKE(err_info[i].app_file_name));
        free(TAKE(err_info[i].app_func_name));
        if (id_release(err_info[i].err_stack_id, ID_APPLICATION) < 0)
            status = FAIL(EVENTSET, CANTDEC, "cannot close the error stack of entry %zu", i);
    }
    API_RETURN(status);
}

herr_t
H5ESregister_insert_func(hid_t es_id, H5ES_event_insert_func_t func, void *ctx)
{
    API_ENTER(-1);
    H5TRACE3("e", "iEI*x", es_id, func, ctx);
    SET_OR_RETURN(es_id);
    TRY(ARGUMENT_GIVEN(func));
    set->on_insert = func;
    set->insert_data = ctx;
    API_RETURN(0);
}

herr_t
H5ESregister_complete_func(hid_t es_id, H5ES_event_complete_func_t func, void *ctx)
{
    API_ENTER(-1);
    H5TRACE3("e", "iEC*x", es_id, func, ctx);
    SET_OR_RETURN(es_id);
    TRY(ARGUMENT_GIVEN(func));
    set->on_complete = func;
    set->complete_data = ctx;
    API_RETURN(0);
}
