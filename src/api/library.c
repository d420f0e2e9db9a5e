#include "api/library.h"

#include "api/errors.h"
#include "api/tracing.h"
#include "base/comm.h"
#include "base/plugin.h"
#include "base/spares.h"
#include "base/workers.h"
#include "driver/driver.h"
#include "filter/filter.h"
#include "object/file.h"
#include "object/object.h"
#include "plist/plist.h"
#include "space/space.h"
#include "transfer/transfer.h"
#include "type/type.h"
#include "vol/vol.h"

bool library_is_open, library_is_closing;
atomic_bool library_is_ready;

static bool exit_is_settled;

static VECTOR(struct close_callback {
    H5_atclose_func_t function;
    void *data;
}) close_callbacks;

enum module {
    TYPES,
    SPACES,
    FILTERS,
    PLISTS,
    DRIVERS,
    OBJECTS,
    CONNECTORS,
    EVENT_SETS,
    NMODULES
};

/* In the order of start-up. */
static const struct {
    int (*init)(void);
    void (*shutdown)(void);
} modules[NMODULES] = {
    [TYPES] = {type_module_init, type_module_shutdown},       [SPACES] = {space_module_init, space_module_shutdown},
    [FILTERS] = {filter_module_init, filter_module_shutdown}, [PLISTS] = {plist_module_init, plist_module_shutdown},
    [DRIVERS] = {driver_module_init, driver_module_shutdown}, [OBJECTS] = {object_module_init, object_module_shutdown},
    [CONNECTORS] = {vol_module_init, vol_module_shutdown},    [EVENT_SETS] = {event_sets_init, event_sets_shutdown},
};

/* Lists hold connectors, drivers, types and dataspaces, and so end before them. */
static const enum module shutdown_order[] = {PLISTS, CONNECTORS, OBJECTS, DRIVERS, FILTERS, SPACES, TYPES};

static size_t started_count;

int
library_world_rank(void)
{
    int rank = -1;
#ifdef H5_HAVE_PARALLEL
    if (comm_mpi_is_running())
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
    return rank;
}

#ifdef H5_HAVE_PARALLEL
static int
on_mpi_finalize(MPI_Comm comm UNUSED, int key UNUSED, void *value UNUSED, void *data UNUSED)
{
    struct call call;
    api_enter(&call, __func__, API_NO_START, -1);
    call.result = 0;
    library_close();
    comm_shutdown();
    api_leave(&call);
    return MPI_SUCCESS;
}
#endif

void
library_watch_mpi(void)
{
#ifdef H5_HAVE_PARALLEL
    static bool is_watching;
    int key;
    if (is_watching || library_world_rank() < 0 ||
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_mpi_finalize, &key, NULL) != MPI_SUCCESS)
        return;
    is_watching = MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL) == MPI_SUCCESS;
    MPI_Comm_free_keyval(&key);
#endif
}

/*
 * A rank that exits without MPI_Finalize may be alone in doing so, and would wait for ever to close a file that it
 * shares. A forked child would write its stale view of a file over what its parent has written since.
 */
static bool
is_others_business(const struct shared_file *shared)
{
    return comm_size(store_comm(shared->container.store)) > 1 || (shared->is_inherited && shared->flags & ACCESS_WRITE);
}

/* If some file must stay open, the rest are flushed, and a later exit handler that ends MPI still closes all. */
static void
on_exit_of_process(void)
{
    struct call call;
    api_enter(&call, __func__, API_NO_START, -1);
    call.result = 0;
    exit_is_settled = false;
    bool may_close = true;
    for (const struct shared_file *shared = file_list(); shared; shared = shared->next)
        may_close &= !is_others_business(shared);
    if (may_close)
        library_close();
    for (struct shared_file *shared = may_close ? NULL : file_list(); shared; shared = shared->next)
        if (!is_others_business(shared) && file_flush(shared->handles) < 0)
            call.result = -1;
    api_leave(&call);
}

int
library_skip_exit_handler(void)
{
    if (exit_is_settled)
        return -1;
    exit_is_settled = true;
    return 0;
}

int
library_at_close(H5_atclose_func_t function, void *data)
{
    return VECTOR_PUSH(&close_callbacks, (struct close_callback){function, data});
}

static int
start_modules(void)
{
    TRY(errors_init());
    while (started_count < NMODULES)
        TRY(modules[started_count++].init());
    return 0;
}

int
library_open(void)
{
    /* Plugins call the API while they load. */
    library_is_open = true;
    if (start_modules() < 0) {
        library_close();
        return FAIL(FUNC, CANTINIT, "the library cannot start");
    }
    if (!exit_is_settled)
        exit_is_settled = atexit(on_exit_of_process) == 0;
    library_watch_mpi();
    tracing_init();
    atomic_store(&library_is_ready, true);
    return 0;
}

void
library_close(void)
{
    if (!library_is_open || library_is_closing)
        return;
    library_is_closing = true;
    atomic_store(&library_is_ready, false);
    while (close_callbacks.count) {
        struct close_callback callback = close_callbacks.items[--close_callbacks.count];
        callback.function(callback.data);
    }
    free(TAKE(close_callbacks.items));
    close_callbacks.capacity = 0;

    if (started_count > EVENT_SETS) {
        modules[EVENT_SETS].shutdown();
        /* Nobody is left to see a result, and a file that could not be written must not go unmentioned. */
        error_rewind(0);
        if (vol_close_all() < 0)
            api_report_failure();
        tracing_shutdown();
    }
    user_ids_shutdown();
    transfer_shutdown();
    for (size_t i = 0; i < COUNT_OF(shutdown_order); i++)
        if (shutdown_order[i] < started_count)
            modules[shutdown_order[i]].shutdown();
    started_count = 0;
    errors_shutdown();
    plugin_shutdown();
    workers_shutdown();
    spares_shutdown();
    library_is_open = library_is_closing = false;
}
