/* References: the opaque ones of 1.12, then the older ones, which mean something only together with a file. */
#include "api/links.h"
#include "driver/driver.h"
#include "object/reference.h"
#include "space/codec.h"
#include "type/reference.h"

static int
look_up(hid_t id, const char *name, hid_t lapl_id, H5O_token_t *token)
{
    struct place place;
    TRY(place_by_name(id, name, lapl_id, false, &place));
    H5VL_object_specific_args_t args = {H5VL_OBJECT_LOOKUP, .args.lookup = {token}};
    return VOL_DO(REFERENCE, CANTGET, "cannot find the object", place.object, object_cls.specific, &place.params, &args,
                  VOL_DXPL, NULL);
}

static int
keep_region(struct reference *reference, const struct space *space)
{
    GROWING_ENCODER(out, ENCODING_PLAIN);
    TRY(selection_encode(space, &out));
    TRY(encoder_check(&out));
    if (out.nbytes > UINT32_MAX)
        return FAIL(REFERENCE, BADSIZE, "the region needs more than 4 GiB");
    TRY_POINTER(reference->region = memory_duplicate(out.bytes, out.nbytes));
    reference->region_nbytes = (uint32_t)out.nbytes;
    reference->region_rank = (uint8_t)space->rank;
    return 0;
}

/* A region reference has a space, and an attribute reference an attribute's name. */
static int
create_reference(hid_t id, const char *name, const struct space *space, const char *attribute_name, hid_t oapl_id,
                 H5R_ref_t *ref_ptr)
{
    TRY(ARGUMENT_GIVEN(ref_ptr));
    struct reference made = {.kind = space ? H5R_DATASET_REGION2 : attribute_name ? H5R_ATTR : H5R_OBJECT2};
    TRY(look_up(id, name, oapl_id, &made.token));
    AUTO(pin) file = {vol_file_id(vol_object_peek(id), id_type(id), ID_LIBRARY)};
    TRY(file.id);
    H5VL_file_cont_info_t container = {.version = H5VL_CONTAINER_INFO_VERSION};
    H5VL_file_get_args_t args = {H5VL_FILE_GET_CONT_INFO, .args.get_cont_info = {&container}};
    const struct vol_object *object = vol_object_peek(file.id);
    TRY(VOL_CALL(object, file_cls.get, &args, VOL_DXPL, NULL));
    made.token_nbytes = (uint8_t)MIN(container.token_size, sizeof made.token);
    if ((space && keep_region(&made, space) < 0) ||
        (attribute_name && !(made.attribute_name = string_duplicate(attribute_name))) ||
        reference_set_location(&made, file.id) < 0) {
        reference_clear(&made);
        return FAIL(REFERENCE, CANTCREATE, "cannot create the reference");
    }
    *ref_ptr = (H5R_ref_t){0};
    *reference_of(ref_ptr) = made;
    return 0;
}

herr_t
H5Rcreate_object(hid_t loc_id, const char *name, hid_t oapl_id, H5R_ref_t *ref_ptr)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*si*Rr", loc_id, name, oapl_id, ref_ptr);
    API_RETURN(create_reference(loc_id, name, NULL, NULL, oapl_id, ref_ptr));
}

herr_t
H5Rcreate_region(hid_t loc_id, const char *name, hid_t space_id, hid_t oapl_id, H5R_ref_t *ref_ptr)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*sii*Rr", loc_id, name, space_id, oapl_id, ref_ptr);
    const struct space *space = space_from_id(space_id);
    TRY_POINTER(space);
    API_RETURN(create_reference(loc_id, name, space, NULL, oapl_id, ref_ptr));
}

herr_t
H5Rcreate_attr(hid_t loc_id, const char *name, const char *attr_name, hid_t oapl_id, H5R_ref_t *ref_ptr)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*si*Rr", loc_id, name, attr_name, oapl_id, ref_ptr);
    TRY(argument_name(attr_name, "attr_name"));
    if (strlen(attr_name) > UINT16_MAX)
        return FAIL(REFERENCE, BADSIZE, "the attribute's name is too long");
    API_RETURN(create_reference(loc_id, name, NULL, attr_name, oapl_id, ref_ptr));
}

herr_t
H5Rdestroy(H5R_ref_t *ref_ptr)
{
    API_ENTER(-1);
    H5TRACE1("e", "*Rr", ref_ptr);
    TRY(ARGUMENT_GIVEN(ref_ptr));
    API_RETURN(OR_FAIL(reference_clear(reference_of(ref_ptr)), REFERENCE, CANTFREE, "cannot destroy the reference"));
}

H5R_type_t
H5Rget_type(const H5R_ref_t *ref_ptr)
{
    API_ENTER(H5R_BADTYPE);
    H5TRACE1("Rt", "*Rr", ref_ptr);
    TRY(ARGUMENT_GIVEN(ref_ptr));
    H5R_type_t kind = (H5R_type_t)reference_of(ref_ptr)->kind;
    API_RETURN(kind > H5R_BADTYPE && kind < H5R_MAXTYPE ? kind : FAIL(REFERENCE, BADVALUE, "not a reference"));
}

htri_t
H5Requal(const H5R_ref_t *ref1_ptr, const H5R_ref_t *ref2_ptr)
{
    API_ENTER(-1);
    H5TRACE2("t", "*Rr*Rr", ref1_ptr, ref2_ptr);
    TRY(ARGUMENT_GIVEN(ref1_ptr));
    TRY(ARGUMENT_GIVEN(ref2_ptr));
    API_RETURN((htri_t)reference_equal(reference_of(ref1_ptr), reference_of(ref2_ptr)));
}

herr_t
H5Rcopy(const H5R_ref_t *src_ref_ptr, H5R_ref_t *dst_ref_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "*Rr*Rr", src_ref_ptr, dst_ref_ptr);
    TRY(ARGUMENT_GIVEN(src_ref_ptr));
    TRY(ARGUMENT_GIVEN(dst_ref_ptr));
    API_RETURN(OR_FAIL(reference_copy(reference_of(src_ref_ptr), reference_of(dst_ref_ptr)), REFERENCE, CANTCOPY,
                       "cannot copy the reference"));
}

/* kind is H5R_BADTYPE where any will do. */
static struct reference *
reference_argument(const H5R_ref_t *ref_ptr, H5R_type_t kind)
{
    TRY_OR_NULL(ARGUMENT_GIVEN(ref_ptr));
    struct reference *reference = reference_of(ref_ptr);
    if (reference->kind < H5R_OBJECT2 || reference->kind > H5R_ATTR)
        return FAIL_NULL(ARGS, BADVALUE, "the reference is null, or not a reference");
    if (kind != H5R_BADTYPE && reference->kind != kind)
        return FAIL_NULL(ARGS, BADVALUE, "not a reference to %s", kind == H5R_ATTR ? "an attribute" : "a region");
    return reference;
}

/* Opens the file of an external reference, which keeps it. One that may only be read is opened for that. */
static int
open_external_file(struct reference *reference, hid_t rapl_id)
{
    size_t depth = error_depth();
    bool was_collective = this_thread.call->collective_metadata;
    AUTO(owned_id) file = {api_open_file(reference->file_name, ACCESS_WRITE, rapl_id, NULL)};
    if (file.id < 0) {
        error_rewind(depth);
        file.id = api_open_file(reference->file_name, 0, rapl_id, NULL);
    }
    this_thread.call->collective_metadata = was_collective;
    if (file.id < 0)
        return FAIL(REFERENCE, CANTOPENFILE, "cannot open the referenced file");
    return reference_set_location(reference, file.id);
}

static int
place_of_reference(H5R_ref_t *ref_ptr, H5R_type_t kind, hid_t rapl_id, struct place *place)
{
    struct reference *reference = reference_argument(ref_ptr, kind);
    TRY_POINTER(reference);
    if (rapl_id < 0)
        return FAIL(ARGS, BADTYPE, "not a property list");
    if (reference->location_id <= 0)
        TRY(open_external_file(reference, rapl_id));
    return place_by_token(reference->location_id, &reference->token, place);
}

static hid_t
open_at(const struct place *place, hid_t oapl_id, struct event *event)
{
    TRY(ARGUMENT_ACCESS_LIST(&oapl_id, LINK_ACCESS, false));
    return OR_FAIL(api_open_object(place, event), REFERENCE, CANTOPENOBJ, "cannot open the referenced object");
}

static hid_t
open_object(H5R_ref_t *ref_ptr, H5R_type_t kind, hid_t rapl_id, hid_t oapl_id, struct event *event)
{
    struct place place;
    if (place_of_reference(ref_ptr, kind, rapl_id, &place) < 0)
        return FAIL(REFERENCE, CANTOPENOBJ, "cannot follow the reference");
    return open_at(&place, oapl_id, event);
}

hid_t
H5Ropen_object(H5R_ref_t *ref_ptr, hid_t rapl_id, hid_t oapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "*Rrii", ref_ptr, rapl_id, oapl_id);
    API_RETURN(open_object(ref_ptr, H5R_BADTYPE, rapl_id, oapl_id, NULL));
}

hid_t
H5Ropen_object_async(const char *app_file, const char *app_func, unsigned app_line, H5R_ref_t *ref_ptr, hid_t rapl_id,
                     hid_t oapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIu*Rriii", app_file, app_func, app_line, ref_ptr, rapl_id, oapl_id, es_id);
    API_RETURN(open_object(ref_ptr, H5R_BADTYPE, rapl_id, oapl_id, EVENT(es_id)));
}

static hid_t
open_region(H5R_ref_t *ref_ptr, hid_t rapl_id, hid_t oapl_id, struct event *event)
{
    AUTO(owned_id) dataset_id = {open_object(ref_ptr, H5R_DATASET_REGION2, rapl_id, oapl_id, event)};
    const struct vol_object *dataset = dataset_id.id < 0 ? NULL : vol_object_from_id(dataset_id.id, H5I_DATASET);
    TRY_POINTER(dataset);
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_SPACE, .args.get_space = {H5I_INVALID_HID}};
    TRY(VOL_CALL(dataset, dataset_cls.get, &args, VOL_DXPL, NULL));
    AUTO(owned_id) space_id = {args.args.get_space.space_id};
    struct space *space = space_from_id(space_id.id);
    TRY_POINTER(space);
    struct cursor in = cursor_over(reference_of(ref_ptr)->region, reference_of(ref_ptr)->region_nbytes, ENCODING_PLAIN);
    if (selection_decode(&in, space) < 0)
        return FAIL(REFERENCE, CANTOPENOBJ, "the region does not fit its dataset");
    TRY(id_retain(space_id.id, ID_APPLICATION));
    return space_id.id;
}

hid_t
H5Ropen_region(H5R_ref_t *ref_ptr, hid_t rapl_id, hid_t oapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "*Rrii", ref_ptr, rapl_id, oapl_id);
    API_RETURN(open_region(ref_ptr, rapl_id, oapl_id, NULL));
}

hid_t
H5Ropen_region_async(const char *app_file, const char *app_func, unsigned app_line, H5R_ref_t *ref_ptr, hid_t rapl_id,
                     hid_t oapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIu*Rriii", app_file, app_func, app_line, ref_ptr, rapl_id, oapl_id, es_id);
    API_RETURN(open_region(ref_ptr, rapl_id, oapl_id, EVENT(es_id)));
}

static hid_t
open_attribute(H5R_ref_t *ref_ptr, hid_t rapl_id, hid_t aapl_id, struct event *event)
{
    struct place place;
    AUTO(owned_id) owner = {open_object(ref_ptr, H5R_ATTR, rapl_id, H5P_DEFAULT, NULL)};
    if (owner.id < 0)
        return FAIL(REFERENCE, OPENERROR, "cannot open the attribute's object");
    TRY(place_self(owner.id, &place));
    return OR_FAIL(api_open_attribute(&place, reference_of(ref_ptr)->attribute_name, aapl_id, event), REFERENCE,
                   CANTOPENOBJ, "cannot open the referenced attribute");
}

hid_t
H5Ropen_attr(H5R_ref_t *ref_ptr, hid_t rapl_id, hid_t aapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "*Rrii", ref_ptr, rapl_id, aapl_id);
    API_RETURN(open_attribute(ref_ptr, rapl_id, aapl_id, NULL));
}

hid_t
H5Ropen_attr_async(const char *app_file, const char *app_func, unsigned app_line, H5R_ref_t *ref_ptr, hid_t rapl_id,
                   hid_t aapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIu*Rriii", app_file, app_func, app_line, ref_ptr, rapl_id, aapl_id, es_id);
    API_RETURN(open_attribute(ref_ptr, rapl_id, aapl_id, EVENT(es_id)));
}

static int
describe_target(const struct place *place, H5VL_object_get_args_t *args)
{
    return VOL_DO(REFERENCE, CANTGET, "cannot describe the referenced object", place->object, object_cls.get,
                  &place->params, args, VOL_DXPL, NULL);
}

static int
type_at(const struct place *place, H5O_type_t *obj_type)
{
    H5O_type_t unwanted;
    H5VL_object_get_args_t args = {H5VL_OBJECT_GET_TYPE, .args.get_type = {obj_type ? obj_type : &unwanted}};
    return describe_target(place, &args);
}

static ssize_t
name_at(const struct place *place, char *name, size_t size)
{
    size_t length = 0;
    TRY(describe_target(place,
                        &(H5VL_object_get_args_t){H5VL_OBJECT_GET_NAME, .args.get_name = {size, name, &length}}));
    return (ssize_t)length;
}

herr_t
H5Rget_obj_type3(H5R_ref_t *ref_ptr, hid_t rapl_id, H5O_type_t *obj_type)
{
    API_ENTER(-1);
    H5TRACE3("e", "*Rri*Ot", ref_ptr, rapl_id, obj_type);
    struct place place;
    TRY(ARGUMENT_GIVEN(ref_ptr));
    TRY(OR_FAIL(place_of_reference(ref_ptr, H5R_BADTYPE, rapl_id, &place), REFERENCE, CANTGET,
                "cannot follow the reference"));
    API_RETURN(type_at(&place, obj_type));
}

ssize_t
H5Rget_obj_name(H5R_ref_t *ref_ptr, hid_t rapl_id, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE4("Zs", "*Rrixz", ref_ptr, rapl_id, name, size);
    struct place place;
    TRY(ARGUMENT_GIVEN(ref_ptr));
    TRY(OR_FAIL(place_of_reference(ref_ptr, H5R_BADTYPE, rapl_id, &place), REFERENCE, CANTGET,
                "cannot follow the reference"));
    API_RETURN(name_at(&place, name, size));
}

ssize_t
H5Rget_file_name(const H5R_ref_t *ref_ptr, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "*Rrxz", ref_ptr, name, size);
    const struct reference *reference = reference_argument(ref_ptr, H5R_BADTYPE);
    if (!reference)
        return ref_ptr ? FAIL(ARGS, BADTYPE, "the reference has no file") : -1;
    AUTO_FREE char *known = reference->location_id > 0 ? vol_file_name(reference->location_id) : NULL;
    const char *text = reference->location_id > 0 ? known : reference->file_name;
    API_RETURN(text ? (ssize_t)string_copy_out(text, name, size) : FAIL(REFERENCE, CANTGET, "the file has no name"));
}

ssize_t
H5Rget_attr_name(const H5R_ref_t *ref_ptr, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "*Rrxz", ref_ptr, name, size);
    const struct reference *reference = reference_argument(ref_ptr, H5R_ATTR);
    TRY_POINTER(reference);
    API_RETURN((ssize_t)string_copy_out(reference->attribute_name, name, size));
}

static struct file *
file_of_old_reference(hid_t id, H5R_type_t type, const void *ref)
{
    TRY_OR_NULL(ARGUMENT_GIVEN(ref));
    if (type != H5R_OBJECT1 && type != H5R_DATASET_REGION1)
        return FAIL_NULL(ARGS, BADVALUE, "%d is neither H5R_OBJECT nor H5R_DATASET_REGION", (int)type);
    return api_native_file(id);
}

herr_t
H5Rcreate(void *ref, hid_t loc_id, const char *name, H5R_type_t ref_type, hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*xi*sRti", ref, loc_id, name, ref_type, space_id);
    struct file *file = file_of_old_reference(loc_id, ref_type, ref);
    TRY_POINTER(file);
    H5O_token_t token;
    TRY(look_up(loc_id, name, H5P_DEFAULT, &token));
    const struct space *space = NULL;
    if (ref_type == H5R_DATASET_REGION1) {
        TRY_POINTER(space = space_from_id(space_id));
        call_.collective_metadata = true;
    }
    API_RETURN(
        OR_FAIL(old_reference_create(file, &token, space, ref), REFERENCE, CANTENCODE, "cannot create the reference"));
}

/* The place points to the token. */
static int
place_of_old_reference(hid_t id, H5R_type_t type, const void *ref, H5O_token_t *token, struct place *place)
{
    struct file *file = file_of_old_reference(id, type, ref);
    TRY_POINTER(file);
    if (old_reference_token(file, type, ref, token) < 0)
        return FAIL(REFERENCE, CANTOPENOBJ, "cannot follow the reference");
    return place_by_token(id, token, place);
}

static hid_t
dereference(hid_t id, hid_t oapl_id, H5R_type_t type, const void *ref)
{
    H5O_token_t token;
    struct place place;
    TRY(place_of_old_reference(id, type, ref, &token, &place));
    return open_at(&place, oapl_id, NULL);
}

hid_t
H5Rdereference2(hid_t obj_id, hid_t oapl_id, H5R_type_t ref_type, const void *ref)
{
    API_ENTER(-1);
    H5TRACE4("i", "iiRt*x", obj_id, oapl_id, ref_type, ref);
    API_RETURN(dereference(obj_id, oapl_id, ref_type, ref));
}

hid_t
H5Rdereference1(hid_t obj_id, H5R_type_t ref_type, const void *ref)
{
    API_ENTER(-1);
    H5TRACE3("i", "iRt*x", obj_id, ref_type, ref);
    API_RETURN(dereference(obj_id, H5P_DEFAULT, ref_type, ref));
}

hid_t
H5Rget_region(hid_t dataset, H5R_type_t ref_type, const void *ref)
{
    API_ENTER(-1);
    H5TRACE3("i", "iRt*x", dataset, ref_type, ref);
    struct file *file = file_of_old_reference(dataset, ref_type, ref);
    TRY_POINTER(file);
    if (ref_type != H5R_DATASET_REGION1)
        return FAIL(ARGS, BADVALUE, "not a reference to a region");
    API_RETURN(OR_FAIL(space_register(old_reference_region(file, ref), ID_APPLICATION), REFERENCE, CANTGET,
                       "cannot read the region"));
}

herr_t
H5Rget_obj_type2(hid_t id, H5R_type_t ref_type, const void *ref, H5O_type_t *obj_type)
{
    API_ENTER(-1);
    H5TRACE4("e", "iRt*x*Ot", id, ref_type, ref, obj_type);
    H5O_token_t token;
    struct place place;
    TRY_POINTER(file_of_old_reference(id, ref_type, ref));
    TRY(OR_FAIL(place_of_old_reference(id, ref_type, ref, &token, &place), REFERENCE, CANTGET, "cannot get the type"));
    API_RETURN(type_at(&place, obj_type));
}

H5G_obj_t
H5Rget_obj_type1(hid_t id, H5R_type_t ref_type, const void *ref)
{
    API_ENTER(H5G_UNKNOWN);
    H5TRACE3("Go", "iRt*x", id, ref_type, ref);
    H5O_token_t token;
    H5O_type_t type;
    struct place place;
    TRY_POINTER(file_of_old_reference(id, ref_type, ref));
    TRY(OR_FAIL(place_of_old_reference(id, ref_type, ref, &token, &place), REFERENCE, CANTGET, "cannot get the type"));
    TRY(type_at(&place, &type));
    API_RETURN(old_object_type(type));
}

ssize_t
H5Rget_name(hid_t loc_id, H5R_type_t ref_type, const void *ref, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE5("Zs", "iRt*xxz", loc_id, ref_type, ref, name, size);
    H5O_token_t token;
    struct place place;
    TRY_POINTER(file_of_old_reference(loc_id, ref_type, ref));
    if (ref_type == H5R_OBJECT1 && !load_uint(ref, sizeof(hobj_ref_t)))
        API_RETURN((ssize_t)string_copy_out("", name, size));
    TRY(place_of_old_reference(loc_id, ref_type, ref, &token, &place));
    API_RETURN(name_at(&place, name, size));
}
