/* Property lists and classes in general, and properties by name. */
#include "api/arguments.h"
#include "api/properties.h"
#include "plist/by_name.h"
#include "plist/class.h"
#include "plist/codec.h"
#include "plist/fapl.h"

hid_t
H5Pcreate(hid_t cls_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", cls_id);
    struct plist_class *class = class_from_id(cls_id);
    TRY_POINTER(class);
    API_RETURN(plist_create_in(class, ID_APPLICATION));
}

hid_t
H5Pcopy(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", plist_id);
    if (plist_id == H5P_DEFAULT)
        API_RETURN((hid_t)H5P_DEFAULT);
    const struct plist_class *class = id_object(plist_id, H5I_GENPROP_CLS);
    UNUSED AUTO(pin) pin = pin_id(plist_id);
    API_RETURN(class ? class_copy(class) : plist_copy(plist_id, ID_APPLICATION));
}

herr_t
H5Pclose(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", plist_id);
    if (plist_id == H5P_DEFAULT)
        API_RETURN(0);
    TRY_POINTER(plist_own_settings(plist_id, PLIST_ROOT));
    /* Closing one of the default lists is harmless, as closing H5P_DEFAULT is. */
    const struct plist *list = plist_find(plist_id, PLIST_ROOT);
    if (list != plist_defaults[list->class->kind])
        TRY(id_release(plist_id, ID_APPLICATION));
    API_RETURN(0);
}

htri_t
H5Pequal(hid_t id1, hid_t id2)
{
    API_ENTER(-1);
    H5TRACE2("t", "ii", id1, id2);
    const struct plist *a = plist_find(id1, PLIST_ROOT), *b = plist_find(id2, PLIST_ROOT);
    if (a && b)
        API_RETURN((htri_t)plist_equal(a, b));
    const struct plist_class *first = id_object(id1, H5I_GENPROP_CLS), *second = id_object(id2, H5I_GENPROP_CLS);
    REQUIRE(first && second, BADTYPE, "not two property lists or two classes");
    API_RETURN((htri_t)class_equal(first, second));
}

hid_t
H5Pcreate_class(hid_t parent, const char *name, H5P_cls_create_func_t create, void *create_data,
                H5P_cls_copy_func_t copy, void *copy_data, H5P_cls_close_func_t close, void *close_data)
{
    API_ENTER(-1);
    H5TRACE8("i", "i*sPc*xPo*xPl*x", parent, name, create, create_data, copy, copy_data, close, close_data);
    struct plist_class *parent_class = NULL;
    if (parent != H5P_DEFAULT)
        TRY_POINTER(parent_class = class_from_id(parent));
    TRY(argument_name(name, "name"));
    REQUIRE((create || !create_data) && (copy || !copy_data) && (close || !close_data), BADVALUE,
            "data is given for a callback that is not");
    API_RETURN(class_create(parent_class, name,
                            &(struct class_callbacks){create, create_data, copy, copy_data, close, close_data}));
}

herr_t
H5Pclose_class(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", plist_id);
    TRY_POINTER(class_from_id(plist_id));
    TRY(id_release(plist_id, ID_APPLICATION));
    API_RETURN(0);
}

hid_t
H5Pget_class(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", plist_id);
    TRY_POINTER(plist_own_settings(plist_id, PLIST_ROOT));
    API_RETURN(class_register(plist_find(plist_id, PLIST_ROOT)->class));
}

char *
H5Pget_class_name(hid_t pclass_id)
{
    API_ENTER(NULL);
    H5TRACE1("*s", "i", pclass_id);
    const struct plist_class *class = class_from_id(pclass_id);
    API_RETURN(class ? string_duplicate(class->name) : NULL);
}

hid_t
H5Pget_class_parent(hid_t pclass_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", pclass_id);
    const struct plist_class *class = class_from_id(pclass_id);
    TRY_POINTER(class);
    API_RETURN(class->parent ? class_register(class->parent)
                             : FAIL(PLIST, NOTFOUND, "class '%s' has no parent", class->name));
}

htri_t
H5Pisa_class(hid_t plist_id, hid_t pclass_id)
{
    API_ENTER(-1);
    H5TRACE2("t", "ii", plist_id, pclass_id);
    TRY_POINTER(plist_own_settings(plist_id, PLIST_ROOT));
    const struct plist_class *class = class_from_id(pclass_id);
    TRY_POINTER(class);
    API_RETURN((htri_t)class_descends_from(plist_find(plist_id, PLIST_ROOT)->class, class));
}

herr_t
H5Pregister2(hid_t cls_id, const char *name, size_t size, void *def_value, H5P_prp_create_func_t create,
             H5P_prp_set_func_t set, H5P_prp_get_func_t get, H5P_prp_delete_func_t prp_del, H5P_prp_copy_func_t copy,
             H5P_prp_compare_func_t compare, H5P_prp_close_func_t close)
{
    API_ENTER(-1);
    H5TRACE11("e", "i*sz*xPCPSPGPDPOPMPL", cls_id, name, size, def_value, create, set, get, prp_del, copy, compare,
              close);
    API_RETURN(named_register(
        cls_id, &(struct user_property){
                    (char *)name, size, def_value, {create, set, get, prp_del, copy, compare, close}, false, NULL}));
}

herr_t
H5Pregister1(hid_t cls_id, const char *name, size_t size, void *def_value, H5P_prp_create_func_t prp_create,
             H5P_prp_set_func_t prp_set, H5P_prp_get_func_t prp_get, H5P_prp_delete_func_t prp_del,
             H5P_prp_copy_func_t prp_copy, H5P_prp_close_func_t prp_close)
{
    API_ENTER(-1);
    H5TRACE10("e", "i*sz*xPCPSPGPDPOPL", cls_id, name, size, def_value, prp_create, prp_set, prp_get, prp_del, prp_copy,
              prp_close);
    API_RETURN(named_register(
        cls_id, &(struct user_property){(char *)name,
                                        size,
                                        def_value,
                                        {prp_create, prp_set, prp_get, prp_del, prp_copy, NULL, prp_close},
                                        false,
                                        NULL}));
}

herr_t
H5Punregister(hid_t pclass_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", pclass_id, name);
    API_RETURN(named_unregister(pclass_id, name));
}

herr_t
H5Pinsert2(hid_t plist_id, const char *name, size_t size, void *value, H5P_prp_set_func_t set, H5P_prp_get_func_t get,
           H5P_prp_delete_func_t prp_del, H5P_prp_copy_func_t copy, H5P_prp_compare_func_t compare,
           H5P_prp_close_func_t close)
{
    API_ENTER(-1);
    H5TRACE10("e", "i*sz*xPSPGPDPOPMPL", plist_id, name, size, value, set, get, prp_del, copy, compare, close);
    API_RETURN(named_insert(
        plist_id, &(struct user_property){
                      (char *)name, size, value, {NULL, set, get, prp_del, copy, compare, close}, true, NULL}));
}

herr_t
H5Pinsert1(hid_t plist_id, const char *name, size_t size, void *value, H5P_prp_set_func_t prp_set,
           H5P_prp_get_func_t prp_get, H5P_prp_delete_func_t prp_delete, H5P_prp_copy_func_t prp_copy,
           H5P_prp_close_func_t prp_close)
{
    API_ENTER(-1);
    H5TRACE9("e", "i*sz*xPSPGPDPOPL", plist_id, name, size, value, prp_set, prp_get, prp_delete, prp_copy, prp_close);
    API_RETURN(named_insert(
        plist_id,
        &(struct user_property){
            (char *)name, size, value, {NULL, prp_set, prp_get, prp_delete, prp_copy, NULL, prp_close}, true, NULL}));
}

herr_t
H5Premove(hid_t plist_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", plist_id, name);
    API_RETURN(named_remove(plist_id, name));
}

herr_t
H5Pget(hid_t plist_id, const char *name, void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*x", plist_id, name, value);
    REQUIRE(value, BADVALUE, "value cannot be NULL");
    API_RETURN(named_get(plist_id, name, value));
}

herr_t
H5Pset(hid_t plist_id, const char *name, const void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*x", plist_id, name, value);
    REQUIRE(value, BADVALUE, "value cannot be NULL");
    API_RETURN(named_set(plist_id, name, value));
}

htri_t
H5Pexist(hid_t plist_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("t", "i*s", plist_id, name);
    API_RETURN(named_exists(plist_id, name));
}

herr_t
H5Pget_size(hid_t id, const char *name, size_t *size)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*z", id, name, size);
    REQUIRE(size, BADVALUE, "size cannot be NULL");
    API_RETURN(named_size(id, name, size));
}

herr_t
H5Pget_nprops(hid_t id, size_t *nprops)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", id, nprops);
    REQUIRE(nprops, BADVALUE, "nprops cannot be NULL");
    API_RETURN(named_count(id, nprops));
}

herr_t
H5Pcopy_prop(hid_t dst_id, hid_t src_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*s", dst_id, src_id, name);
    REQUIRE_OWN_LIST(dst_id, ARGS);
    API_RETURN(named_copy(dst_id, src_id, name));
}

int
H5Piterate(hid_t id, int *idx, H5P_iterate_t iter_func, void *iter_data)
{
    API_ENTER(-1);
    H5TRACE4("Is", "i*IsPi*x", id, idx, iter_func, iter_data);
    REQUIRE(iter_func, BADVALUE, "iter_func cannot be NULL");
    int first = 0;
    API_RETURN(named_iterate(id, idx ? idx : &first, iter_func, iter_data));
}

/* A buffer that is too small is left alone, and learns the size. */
static int
encode(hid_t plist_id, void *buffer, size_t *nbytes, hid_t fapl_id)
{
    TRY_POINTER(plist_own_settings(plist_id, PLIST_ROOT));
    REQUIRE(nbytes, BADVALUE, "nalloc cannot be NULL");
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    GROWING_ENCODER(out, ((struct encoding){8, 8, fapl->oldest_format, fapl->newest_format}));
    TRY(plist_encode(plist_find(plist_id, PLIST_ROOT), &out));
    if (buffer && out.nbytes <= *nbytes)
        memcpy(buffer, out.bytes, out.nbytes);
    *nbytes = out.nbytes;
    return 0;
}

herr_t
H5Pencode2(hid_t plist_id, void *buf, size_t *nalloc, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*x*zi", plist_id, buf, nalloc, fapl_id);
    API_RETURN(encode(plist_id, buf, nalloc, fapl_id));
}

herr_t
H5Pencode1(hid_t plist_id, void *buf, size_t *nalloc)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*x*z", plist_id, buf, nalloc);
    API_RETURN(encode(plist_id, buf, nalloc, H5P_DEFAULT));
}

hid_t
H5Pdecode(const void *buf)
{
    API_ENTER(-1);
    H5TRACE1("i", "*x", buf);
    REQUIRE(buf, BADVALUE, "buf cannot be NULL");
    /* The call is not told where the buffer ends. */
    struct cursor in = cursor_over(buf, MIN(SIZE_MAX / 4, UINTPTR_MAX - (uintptr_t)buf), ENCODING_PLAIN);
    API_RETURN(plist_decode(&in, PLIST_ROOT, ID_APPLICATION));
}
