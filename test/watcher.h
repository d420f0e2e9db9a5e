/*
 * A connector on the public API, stacked on the native one, that knows files and groups. It counts what it sees, and
 * answers an _async call with a request whose outcome the test decides.
 */
#ifndef TEST_WATCHER_H
#define TEST_WATCHER_H

#include <stdio.h>
#include <stdlib.h>

#include <hdf5.h>

enum {
    WATCHER_VALUE = 400
};

static struct {
    int started, objects, contexts, requests, opened_files, operation;
    hid_t native, lists[4];
    void *state;
    H5VL_request_status_t outcome;
} watcher;

#define IGNORED __attribute__((unused))

static void *
watcher_wrap(void *under, H5I_type_t type IGNORED, void *context IGNORED)
{
    void **object = under ? malloc(sizeof *object) : NULL;
    if (object)
        *object = under;
    watcher.objects += object != NULL;
    return object;
}

static void *
watcher_under(const void *object)
{
    return *(void *const *)object;
}

static void *
watcher_unwrap(void *object)
{
    void *under = watcher_under(object);
    watcher.objects--;
    free(object);
    return under;
}

static herr_t
watcher_context(const void *object IGNORED, void **context)
{
    *context = &watcher;
    return ++watcher.contexts;
}

static herr_t
watcher_free_context(void *context IGNORED)
{
    return --watcher.contexts;
}

static herr_t
watcher_start(hid_t vipl IGNORED)
{
    watcher.native = H5VL_NATIVE;
    return ++watcher.started;
}

static herr_t
watcher_end(void)
{
    return --watcher.started;
}

static herr_t
watcher_parse(const char *text, void **info IGNORED)
{
    return printf("watcher: %s\n", text);
}

static void *
watcher_file_create(const char *name, unsigned flags, hid_t fcpl, hid_t fapl, hid_t dxpl, void **request IGNORED)
{
    hid_t lower = H5Pcopy(fapl);
    H5Pset_vol(lower, watcher.native, NULL);
    void *file = H5VLfile_create(name, flags, fcpl, lower, dxpl, NULL);
    H5Pclose(lower);
    return watcher_wrap(file, H5I_FILE, NULL);
}

static herr_t
watcher_file_optional(void *file, H5VL_optional_args_t *args, hid_t dxpl, void **request IGNORED)
{
    watcher.opened_files += args->op_type == H5VL_NATIVE_FILE_POST_OPEN;
    return H5VLfile_optional(watcher_under(file), watcher.native, args, dxpl, NULL);
}

static herr_t
watcher_file_close(void *file, hid_t dxpl, void **request IGNORED)
{
    return H5VLfile_close(watcher_unwrap(file), watcher.native, dxpl, NULL);
}

static void
watcher_request(void **request)
{
    if (request) {
        *request = &watcher;
        watcher.requests++;
    }
}

static void *
watcher_group_create(void *object, const H5VL_loc_params_t *where, const char *name, hid_t lcpl, hid_t gcpl, hid_t gapl,
                     hid_t dxpl, void **request)
{
    const hid_t lists[] = {lcpl, gcpl, gapl, dxpl};
    for (size_t i = 0; i < 4; i++)
        watcher.lists[i] = lists[i];
    watcher_request(request);
    return watcher_wrap(
        H5VLgroup_create(watcher_under(object), where, watcher.native, name, lcpl, gcpl, gapl, dxpl, NULL), H5I_GROUP,
        NULL);
}

/* Its one optional operation saves the library's state, as a connector does before it defers work. */
static herr_t
watcher_group_optional(void *group IGNORED, H5VL_optional_args_t *args, hid_t dxpl IGNORED, void **request)
{
    watcher_request(request);
    return args->op_type == watcher.operation ? H5VLretrieve_lib_state(&watcher.state) : -1;
}

static herr_t
watcher_group_close(void *group, hid_t dxpl, void **request)
{
    watcher_request(request);
    return H5VLgroup_close(watcher_unwrap(group), watcher.native, dxpl, NULL);
}

static herr_t
watcher_link_specific(void *object, const H5VL_loc_params_t *where, H5VL_link_specific_args_t *args, hid_t dxpl,
                      void **request IGNORED)
{
    return H5VLlink_specific(watcher_under(object), where, watcher.native, args, dxpl, NULL);
}

static herr_t
watcher_class_of(void *object, H5VL_get_conn_lvl_t level, const H5VL_class_t **cls)
{
    return H5VLintrospect_get_conn_cls(watcher_under(object), watcher.native, level, cls);
}

static herr_t
watcher_query(void *object, H5VL_subclass_t subclass, int operation, uint64_t *flags)
{
    return H5VLintrospect_opt_query(watcher_under(object), watcher.native, subclass, operation, flags);
}

static herr_t
watcher_wait(void *request IGNORED, uint64_t timeout IGNORED, H5VL_request_status_t *status)
{
    *status = watcher.outcome;
    return 0;
}

static herr_t
watcher_cancel(void *request IGNORED, H5VL_request_status_t *status)
{
    *status = H5VL_REQUEST_STATUS_CANCELED;
    return 0;
}

static herr_t
watcher_describe_request(void *request IGNORED, H5VL_request_specific_args_t *args)
{
    if (args->op_type == H5VL_REQUEST_GET_ERR_STACK)
        args->args.get_err_stack.err_stack_id = H5Ecreate_stack();
    else
        *args->args.get_exec_time.exec_ts = *args->args.get_exec_time.exec_time = 5;
    return 0;
}

static herr_t
watcher_free_request(void *request IGNORED)
{
    return --watcher.requests;
}

static const H5VL_class_t watcher_class = {
    .version = H5VL_VERSION,
    .value = WATCHER_VALUE,
    .name = "watcher",
    .initialize = watcher_start,
    .terminate = watcher_end,
    .info_cls = {.from_str = watcher_parse},
    .wrap_cls = {watcher_under, watcher_context, watcher_wrap, watcher_unwrap, watcher_free_context},
    .file_cls = {.create = watcher_file_create, .optional = watcher_file_optional, .close = watcher_file_close},
    .group_cls = {.create = watcher_group_create, .optional = watcher_group_optional, .close = watcher_group_close},
    .link_cls = {.specific = watcher_link_specific},
    .introspect_cls = {.get_conn_cls = watcher_class_of, .opt_query = watcher_query},
    .request_cls = {.wait = watcher_wait,
                    .cancel = watcher_cancel,
                    .specific = watcher_describe_request,
                    .free = watcher_free_request},
};

#endif
