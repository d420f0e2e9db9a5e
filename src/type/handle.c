#include "type/handle.h"

#include "type/build.h"
#include "type/converter.h"
#include "type/numbers.h"

struct type_hooks type_hooks;

struct type_handle *
type_handle_from_id(hid_t id)
{
    struct type_handle *handle = id_object(id, H5I_DATATYPE);
    return LIKELY(handle) ? handle : FAIL_NULL(ARGS, BADTYPE, "not a datatype");
}

const struct type *
type_from_id(hid_t id)
{
    const struct type_handle *handle = type_handle_from_id(id);
    return LIKELY(handle) ? handle->type : NULL;
}

static herr_t
handle_close(void *object, void **request)
{
    struct type_handle *handle = object;
    if (handle->committed)
        TRY(type_hooks.close_committed(handle->committed, request));
    type_drop(handle->type);
    free(handle->foreign_file);
    free(handle);
    return 0;
}

/* Takes over the reference to the type, which is NULL after a failure to make it. */
static hid_t
handle_register(struct type_handle model, enum id_holder holder)
{
    TRY_POINTER(model.type);
    struct type_handle *handle = memory_duplicate(&model, sizeof model);
    hid_t id = handle ? id_register(H5I_DATATYPE, handle, holder) : H5I_INVALID_HID;
    if (id < 0) {
        type_drop(model.type);
        free(handle);
    }
    return id;
}

hid_t
type_register(const struct type *type, enum type_state state, enum id_holder holder)
{
    return handle_register((struct type_handle){type_in_memory(type), .state = state}, holder);
}

hid_t
type_register_committed(const struct type *type, void *committed, enum id_holder holder)
{
    return handle_register((struct type_handle){type_in_memory(type), TYPE_READ_ONLY, .committed = committed}, holder);
}

hid_t
type_register_stored(const struct type *type, struct encoding encoding, unsigned long file_number,
                     enum id_holder holder)
{
    return handle_register(
        (struct type_handle){type_in_file(type, encoding), TYPE_READ_ONLY, .file_number = file_number}, holder);
}

hid_t
type_lend(const struct type *type)
{
    return handle_register((struct type_handle){type_retain(type), .state = TYPE_READ_ONLY}, ID_LIBRARY);
}

int
type_module_init(void)
{
    id_type_create(H5I_DATATYPE, handle_close);
    return predefined_init();
}

void
type_module_shutdown(void)
{
    converters_shutdown();
    id_type_destroy(H5I_DATATYPE);
    predefined_shutdown();
    type_forget_decoded();
}
