/* A call's lines are written before it returns, in one piece, so that the file is whole however the process ends. */
#include "vol/drishti.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "object/file.h"
#include "trace/clock.h"
#include "trace/drishti_line.h"
#include "trace/process.h"
#include "vol/native.h"
#include "vol/pass_through.h"
#include "vol/vol.h"

/* What is worth asking once for each object. */
struct note {
    int rank;
    bool is_native;
    haddr_t offset;
};

/* Under the library lock. */
static struct {
    int descriptor;
    bool is_open, was_created, has_failed;
    int64_t nbytes;
    uint64_t epoch;
    struct clock clock;
} output;

static void
give_up(int error_number)
{
    fprintf(stderr, "h5loom: warning: cannot write the Drishti log: %s; going on without it\n", strerror(error_number));
    output.has_failed = true;
}

/* Not before the first file, since MPI may start after the connector does. */
static void
open_output(void)
{
    if (output.is_open || output.has_failed)
        return;
    char path[NAME_MAX + 32];
    snprintf(path, sizeof path, "%.200s.%d.drishti", program_invocation_short_name, process_place().rank);
    output.descriptor =
        open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (output.was_created ? 0 : O_TRUNC), 0666);
    output.is_open = output.was_created = output.descriptor >= 0;
    output.epoch = clock_read(CLOCK_REALTIME) - clock_read(CLOCK_MONOTONIC);
    if (!output.is_open)
        give_up(errno);
}

static herr_t
terminate(void)
{
    if (output.is_open)
        close(output.descriptor);
    output.is_open = false;
    return 0;
}

static uint64_t
now(void)
{
    open_output();
    return output.epoch + clock_now(&output.clock);
}

static struct note *
note_of(struct pass_through_object *object, H5I_type_t type)
{
    if (object->note)
        return object->note;
    struct note *note = memory_allocate(1, sizeof *note);
    if (!note)
        return NULL;
    const struct vol_object under = {object->under, connector_from_id(object->under_id)};
    *note = (struct note){process_place().rank, vol_object_is_native(&under), HADDR_UNDEF};
    const struct comm *comm =
        note->is_native ? store_comm(file_container(native_file_of(vol_object_terminal(&under), type))->store) : NULL;
    if (comm)
        note->rank = comm->rank;
    object->note_free = free;
    return object->note = note;
}

/* Storage may be allocated by any write, so the question is repeated until it has an answer. */
static void
find_offset(const struct pass_through_object *dataset, struct note *note)
{
    if (!note->is_native || note->offset != HADDR_UNDEF)
        return;
    const struct vol_object under = {dataset->under, connector_from_id(dataset->under_id)};
    H5VL_native_dataset_optional_args_t question = {.get_offset = {&note->offset}};
    size_t depth = error_depth();
    native_dataset_optional(vol_object_terminal(&under),
                            &(H5VL_optional_args_t){H5VL_NATIVE_DATASET_GET_OFFSET, &question}, VOL_DXPL, NULL);
    error_rewind(depth);
}

static void
emit(const char *lines, const char *end)
{
    int error = output.has_failed ? 0 : process_write(output.descriptor, lines, (size_t)(end - lines), output.nbytes);
    output.nbytes += end - lines;
    if (error)
        give_up(error);
}

/* Passes the status of a transfer on, after logging it if it succeeded. */
static herr_t
logged(herr_t status, uint64_t start, size_t count, void *objects[], H5I_type_t type, bool is_write)
{
    uint64_t end = now();
    char lines[64 * DRISHTI_LINE_NBYTES], *at = lines;
    for (size_t i = 0; i < count && status >= 0 && !output.has_failed; i++) {
        struct note *note = note_of(objects[i], type);
        if (!note)
            break;
        if (type == H5I_DATASET)
            find_offset(objects[i], note);
        at = drishti_line(at, (unsigned)note->rank, is_write, type == H5I_ATTR, start, end, note->offset);
        if (i + 1 == count || at + DRISHTI_LINE_NBYTES > lines + sizeof lines) {
            emit(lines, at);
            at = lines;
        }
    }
    return status;
}

static herr_t
dataset_read(size_t count, void *datasets[], hid_t memory_types[], hid_t memory_spaces[], hid_t file_spaces[],
             hid_t dxpl_id, void *buffers[], void **request)
{
    uint64_t start = now();
    herr_t status = pass_through_class.dataset_cls.read(count, datasets, memory_types, memory_spaces, file_spaces,
                                                        dxpl_id, buffers, request);
    return logged(status, start, count, datasets, H5I_DATASET, false);
}

static herr_t
dataset_write(size_t count, void *datasets[], hid_t memory_types[], hid_t memory_spaces[], hid_t file_spaces[],
              hid_t dxpl_id, const void *buffers[], void **request)
{
    uint64_t start = now();
    herr_t status = pass_through_class.dataset_cls.write(count, datasets, memory_types, memory_spaces, file_spaces,
                                                         dxpl_id, buffers, request);
    return logged(status, start, count, datasets, H5I_DATASET, true);
}

static herr_t
attribute_read(void *attribute, hid_t type_id, void *buffer, hid_t dxpl_id, void **request)
{
    uint64_t start = now();
    herr_t status = pass_through_class.attr_cls.read(attribute, type_id, buffer, dxpl_id, request);
    return logged(status, start, 1, &attribute, H5I_ATTR, false);
}

static herr_t
attribute_write(void *attribute, hid_t type_id, const void *buffer, hid_t dxpl_id, void **request)
{
    uint64_t start = now();
    herr_t status = pass_through_class.attr_cls.write(attribute, type_id, buffer, dxpl_id, request);
    return logged(status, start, 1, &attribute, H5I_ATTR, true);
}

static void *
create_file(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id, hid_t dxpl_id, void **request)
{
    open_output();
    return pass_through_class.file_cls.create(name, flags, fcpl_id, fapl_id, dxpl_id, request);
}

static void *
open_file(const char *name, unsigned flags, hid_t fapl_id, hid_t dxpl_id, void **request)
{
    open_output();
    return pass_through_class.file_cls.open(name, flags, fapl_id, dxpl_id, request);
}

static herr_t
get_class(void *object, H5VL_get_conn_lvl_t level, const H5VL_class_t **out)
{
    *out = drishti_class();
    return level == H5VL_GET_CONN_LVL_CURR ? 0 : pass_through_class.introspect_cls.get_conn_cls(object, level, out);
}

const H5VL_class_t *
drishti_class(void)
{
    static H5VL_class_t class;
    if (!class.name) {
        class = pass_through_class;
        class.name = H5VL_DRISHTI_NAME;
        class.value = H5VL_DRISHTI_VALUE;
        class.conn_version = H5VL_DRISHTI_VERSION;
        class.terminate = terminate;
        class.dataset_cls.read = dataset_read;
        class.dataset_cls.write = dataset_write;
        class.attr_cls.read = attribute_read;
        class.attr_cls.write = attribute_write;
        class.file_cls.create = create_file;
        class.file_cls.open = open_file;
        class.introspect_cls.get_conn_cls = get_class;
    }
    return &class;
}
