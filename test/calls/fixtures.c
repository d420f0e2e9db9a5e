#include "calls/fixtures.h"

#include <H5VLpassthru.h>
#include <fcntl.h>
#include <hdf5_hl.h>
#include <unistd.h>

#include "damage/seeds.h"

enum {
    BUFFER_NBYTES = 8448,
    IMAGE_NBYTES = 1 << 17
};

static struct image {
    uint8_t bytes[IMAGE_NBYTES];
    size_t nbytes;
} images[2];

static struct {
    hid_t ids[64], file, packets;
    size_t nids;
    void *buffers[32], *outputs[16];
    size_t nbuffers, noutputs;
    H5R_ref_t *references[4];
    size_t nreferences;
    H5FD_t *driver_files[2];
    char **strings;
    unsigned kind;
    bool has_file, passes_through;
} made;

static void
image_read(struct image *image)
{
    int descriptor = open(FILE_NAME, O_RDONLY);
    image->nbytes = (size_t)read(descriptor, image->bytes, sizeof image->bytes);
    close(descriptor);
}

void
fixtures_init(void)
{
    for (int i = 0; i < 2; i++) {
        contents_write(i);
        image_read(&images[i]);
    }
}

void
fixtures_begin(bool may_pass_through)
{
    memset(&made, 0, sizeof made);
    made.kind = pick(4);
    made.passes_through = pick(4) == 0 && may_pass_through;
}

hid_t
own(hid_t id)
{
    assert_true(made.nids < COUNT_OF(made.ids));
    return made.ids[made.nids++] = id;
}

hid_t
closed_id(void)
{
    hid_t id = H5Screate(H5S_SCALAR);
    H5Sclose(id);
    return id;
}

void *
scratch(void)
{
    assert_true(made.nbuffers < COUNT_OF(made.buffers));
    return made.buffers[made.nbuffers++] = calloc(1, BUFFER_NBYTES);
}

void *
output(void)
{
    return made.outputs[made.noutputs++] = scratch();
}

void *
copy_of(const void *bytes, size_t nbytes)
{
    return memcpy(scratch(), bytes, nbytes);
}

uint64_t
fixtures_hash_output(void)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < made.noutputs; i++)
        hash = hash_bytes(hash, made.outputs[i], 128);
    for (size_t i = 0; made.strings && i < NELEMENTS; i++)
        hash = made.strings[i] ? hash_bytes(hash, made.strings[i], strlen(made.strings[i]) + 1) : hash + 1;
    return hash;
}

void *
file_image(void)
{
    return images[trial.is_latest].bytes;
}

size_t
file_image_nbytes(void)
{
    return images[trial.is_latest].nbytes;
}

/* Emptying a file first would make some file systems write it to the device. */
const char *
file_name(void)
{
    if (!made.has_file) {
        int descriptor = OK(open(FILE_NAME, O_WRONLY | O_CREAT, 0600));
        assert_int_equal(write(descriptor, file_image(), file_image_nbytes()), file_image_nbytes());
        OK(ftruncate(descriptor, (off_t)file_image_nbytes()) | close(descriptor));
    }
    made.has_file = true;
    return FILE_NAME;
}

bool
fixtures_have_file(void)
{
    return made.has_file;
}

bool
fixtures_file_is_untouched(void)
{
    static struct image now;
    image_read(&now);
    return now.nbytes == file_image_nbytes() && memcmp(now.bytes, file_image(), now.nbytes) == 0;
}

hid_t
file(void)
{
    if (made.file)
        return made.file;
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    if (made.passes_through)
        OK(H5Pset_vol(fapl, H5VL_PASSTHRU, &(H5VL_pass_through_info_t){H5VL_NATIVE, NULL}));
    made.file = own(OK(H5Fopen(file_name(), H5F_ACC_RDWR, fapl)));
    OK(H5Pclose(fapl));
    return made.file;
}

static hid_t
file_in_memory(const char *name, hid_t fcpl)
{
    hid_t fapl = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(fapl, 4096, false);
    hid_t made_file = H5Fcreate(name, H5F_ACC_TRUNC, fcpl, fapl);
    H5Pclose(fapl);
    return made_file;
}

hid_t
other_file(void)
{
    return own(OK(file_in_memory("other.h5", H5P_DEFAULT)));
}

hid_t
object(const char *name)
{
    return own(OK(H5Oopen(file(), name, H5P_DEFAULT)));
}

static bool
has_strings(void)
{
    return made.kind == 3;
}

const char *
dataset_name(void)
{
    return (const char *[]){"dataset", "plain", "virtual", "strings"}[made.kind];
}

const char *
attribute_name(void)
{
    return has_strings() ? "strings" : "attribute";
}

hid_t
attribute(void)
{
    return own(OK(H5Aopen_by_name(file(), pick(2) ? "." : "group", attribute_name(), H5P_DEFAULT, H5P_DEFAULT)));
}

hid_t
element_type(void)
{
    return has_strings() ? own(seed_type(4)) : made.kind == 1 ? H5T_NATIVE_INT : H5T_NATIVE_LONG;
}

void *
values(void)
{
    return has_strings() ? LIST(const char *, "five", "six", "seven", "") : LIST(long, 5, 6, 7, 8);
}

void *
room_for_values(void)
{
    return has_strings() ? made.strings = scratch() : output();
}

hid_t
packets(void)
{
    return made.packets = OK(H5PTopen(file(), has_strings() ? "strings" : "dataset"));
}

H5O_token_t *
token(void)
{
    H5L_info2_t info;
    OK(H5Lget_info2(file(), "dataset", &info, H5P_DEFAULT));
    return copy_of(&info.u.token, sizeof info.u.token);
}

haddr_t
address(void)
{
    haddr_t addr;
    return *(haddr_t *)memcpy(&addr, token(), sizeof addr);
}

H5R_ref_t *
reference(void)
{
    H5R_ref_t *kept = made.references[made.nreferences++] = scratch();
    unsigned kind = pick(3);
    OK(kind == 0   ? H5Rcreate_object(file(), "dataset", H5P_DEFAULT, kept)
       : kind == 1 ? H5Rcreate_region(file(), "dataset", hyperslab(), H5P_DEFAULT, kept)
                   : H5Rcreate_attr(file(), "group", "attribute", H5P_DEFAULT, kept));
    return kept;
}

/* The region is stored in a file of its own, so that the trial's stays as it was. */
void *
old_reference(H5R_type_t kind)
{
    void *bytes = scratch();
    made.file = other_file();
    OK(H5LTmake_dataset_int(made.file, "dataset", 1, (hsize_t[]){NELEMENTS}, scratch()));
    OK(H5Rcreate(bytes, made.file, "dataset", kind, hyperslab()));
    return bytes;
}

H5FD_t *
driver_file(bool is_owned)
{
    H5FD_t *opened = H5FDopen("driver.bin", H5F_ACC_RDWR | H5F_ACC_CREAT, H5P_DEFAULT, HADDR_UNDEF);
    OK(H5FDset_eoa(opened, H5FD_MEM_DEFAULT, 1024) | H5FDwrite(opened, H5FD_MEM_DRAW, H5P_DEFAULT, 0, 1024, scratch()));
    if (is_owned)
        made.driver_files[made.driver_files[0] != NULL] = opened;
    return opened;
}

hid_t
some_type(void)
{
    unsigned kind = pick(NSEED_TYPES + 1);
    return own(kind < NSEED_TYPES ? seed_type(kind) : OK(H5Tarray_create2(H5T_NATIVE_INT, 2, (hsize_t[]){2, 3})));
}

hid_t
some_space(void)
{
    return own(seed_space(pick(NSEED_SPACES)));
}

hid_t
simple_space(void)
{
    return own(OK(H5Screate_simple(1, (hsize_t[]){NELEMENTS}, NULL)));
}

hid_t
hyperslab(void)
{
    hid_t space = simple_space();
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0}, NULL, (hsize_t[]){1}, NULL));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_OR, (hsize_t[]){2}, NULL, (hsize_t[]){2}, NULL));
    return space;
}

hid_t
list(hid_t class)
{
    return own(OK(H5Pcreate(class)));
}

static hid_t
some_class(void)
{
    const hid_t classes[] = {H5P_FILE_CREATE, H5P_FILE_ACCESS,    H5P_GROUP_CREATE,   H5P_LINK_CREATE,
                             H5P_OBJECT_COPY, H5P_DATASET_CREATE, H5P_DATASET_ACCESS, H5P_DATASET_XFER};
    return classes[pick(COUNT_OF(classes))];
}

hid_t
some_list(void)
{
    return list(some_class());
}

static void
set_creation(hid_t dcpl)
{
    unsigned kind = pick(3);
    OK(H5Pset_fill_value(dcpl, element_type(), values()));
    if (kind == 0)
        OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){3}) | H5Pset_deflate(dcpl, 1));
    else if (kind == 1)
        OK(H5Pset_virtual(dcpl, hyperslab(), ".", dataset_name(), hyperslab()));
    else
        OK(H5Pset_external(dcpl, "values.bin", 0, 1000));
}

hid_t
set_list(hid_t class)
{
    hid_t id = list(class);
    if (class == H5P_FILE_CREATE)
        OK(H5Pset_shared_mesg_nindexes(id, 1) | H5Pset_shared_mesg_index(id, 0, H5O_SHMESG_ALL_FLAG, 1) |
           H5Pset_file_space_strategy(id, pick(2), true, 1));
    else if (class == H5P_FILE_ACCESS)
        OK(H5Pset_mdc_log_options(id, false, "log", false) |
           (pick(2) ? H5Pset_fapl_core(id, 4096, false) : H5Pset_fapl_stdio(id)));
    else if (class == H5P_GROUP_CREATE)
        OK(H5Pset_link_creation_order(id, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED) | H5Pset_deflate(id, 1));
    else if (class == H5P_OBJECT_COPY)
        OK(H5Pset_copy_object(id, H5O_COPY_MERGE_COMMITTED_DTYPE_FLAG | H5O_COPY_EXPAND_SOFT_LINK_FLAG) |
           H5Padd_merge_committed_dtype_path(id, "/type"));
    else if (class == H5P_DATASET_CREATE)
        set_creation(id);
    else if (class == H5P_DATASET_ACCESS)
        OK(H5Pset_efile_prefix(id, ".") | H5Pset_virtual_prefix(id, ".") | H5Pset_elink_prefix(id, "./") |
           H5Pset_elink_fapl(id, list(H5P_FILE_ACCESS)));
    else if (class == H5P_DATASET_XFER)
        OK(has_strings() ? 0 : H5Pset_data_transform(id, "2*x+1"));
    return id;
}

hid_t
some_set_list(void)
{
    return set_list(some_class());
}

hid_t
own_class(void)
{
    hid_t class = own(OK(H5Pcreate_class(H5P_ROOT, "class", NULL, NULL, NULL, NULL, NULL, NULL)));
    OK(H5Pregister2(class, "property", sizeof(int), &(int){1}, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    return class;
}

hid_t
error_class(void)
{
    return own(OK(H5Eregister_class("errors", "test", "1")));
}

hid_t
error_stack(void)
{
    hid_t stack = own(OK(H5Ecreate_stack()));
    OK(H5Epush2(stack, "file", "function", 1, H5E_ERR_CLS, H5E_ARGS, H5E_BADVALUE, "text"));
    return stack;
}

H5I_type_t
id_type(void)
{
    return OK(H5Iregister_type(64, 0, NULL));
}

void *
encoded(hid_t id)
{
    void *bytes = scratch();
    size_t nbytes = BUFFER_NBYTES;
    H5I_type_t type = H5Iget_type(id);
    OK(type == H5I_DATATYPE    ? H5Tencode(id, bytes, &nbytes)
       : type == H5I_DATASPACE ? H5Sencode2(id, bytes, &nbytes, H5P_DEFAULT)
                               : H5Pencode2(id, bytes, &nbytes, H5P_DEFAULT));
    return bytes;
}

intptr_t
return_zero(void)
{
    return 0;
}

/* No function that is called here has arguments that matter, so any pointer will do. */
#define NOTHING ((void *)return_zero)

const H5FD_class_t *
driver_class(void)
{
    static const H5FD_class_t class = {H5FD_CLASS_VERSION,
                                       300,
                                       "test",
                                       1 << 30,
                                       .open = NOTHING,
                                       .close = NOTHING,
                                       .get_eoa = NOTHING,
                                       .set_eoa = NOTHING,
                                       .get_eof = NOTHING,
                                       .read = NOTHING,
                                       .write = NOTHING};
    return &class;
}

const H5VL_class_t *
connector_class(void)
{
    static const H5VL_class_t class = {.version = H5VL_VERSION,
                                       .value = 300,
                                       .name = "test",
                                       .request_cls = {NOTHING, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING},
                                       .datatype_cls.optional = NOTHING,
                                       .link_cls.optional = NOTHING,
                                       .blob_cls.optional = NOTHING,
                                       .optional = NOTHING};
    return &class;
}

const H5L_class_t *
link_class(void)
{
    static const H5L_class_t class = {.version = H5L_LINK_CLASS_T_VERS, .id = 70, .trav_func = NOTHING};
    return &class;
}

const H5Z_class2_t *
filter_class(void)
{
    static const H5Z_class2_t class = {H5Z_CLASS_T_VERS, 300, 1, 1, "test", NULL, NULL, NOTHING};
    return &class;
}

H5VL_loc_params_t *
place(H5I_type_t type, const char *name)
{
    return LIST(
        H5VL_loc_params_t,
        {type, name ? H5VL_OBJECT_BY_NAME : H5VL_OBJECT_BY_SELF, {.loc_by_name = {name, H5P_LINK_ACCESS_DEFAULT}}});
}

herr_t
scatter_values(const void **bytes, size_t *nbytes, void *data __attribute__((unused)))
{
    static const int value = 1;
    *bytes = &value;
    *nbytes = sizeof value;
    return 0;
}

static hid_t
if_of_class(hid_t id, hid_t class)
{
    return H5Iget_type(id) == H5I_GENPROP_LST && H5Pisa_class(id, class) > 0 ? id : H5P_DEFAULT;
}

/* Stores values with that list, type or dataspace. */
static void
use(hid_t id)
{
    H5I_type_t kind = H5Iget_type(id);
    hid_t fapl = if_of_class(id, H5P_FILE_ACCESS), dxpl = if_of_class(id, H5P_DATASET_XFER);
    unlink("used.h5");
    hid_t used = fapl ? H5Fcreate("used.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl)
                      : file_in_memory("used.h5", if_of_class(id, H5P_FILE_CREATE));
    hid_t group = H5Gcreate2(used, "group", if_of_class(id, H5P_LINK_CREATE), if_of_class(id, H5P_GROUP_CREATE), 0);
    hid_t space = kind == H5I_DATASPACE ? H5Scopy(id) : H5Screate_simple(1, (hsize_t[]){NELEMENTS}, NULL);
    hid_t type = kind == H5I_DATATYPE ? id : H5T_NATIVE_SHORT, dcpl = if_of_class(id, H5P_DATASET_CREATE);
    if (kind == H5I_GENPROP_LST && !dcpl)
        H5Pset_chunk(dcpl = list(H5P_DATASET_CREATE), 1, (hsize_t[]){3});
    hid_t dataset = H5Dcreate2(group, "data", type, space, H5P_DEFAULT, dcpl, if_of_class(id, H5P_DATASET_ACCESS));
    if ((hsize_t)H5Sget_select_npoints(space) <= BUFFER_NBYTES / sizeof(int)) {
        H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, dxpl, scratch());
        H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, dxpl, scratch());
    }
    H5Dclose(dataset);
    H5Sclose(space);
    H5Gclose(group);
    H5Fclose(used);
}

void
fixtures_use(void)
{
    for (size_t i = 0, count = made.nids; i < count; i++) {
        H5I_type_t kind = H5Iis_valid(made.ids[i]) > 0 ? H5Iget_type(made.ids[i]) : H5I_BADID;
        if ((i == 0 || i == count - 1) && (kind == H5I_GENPROP_LST || kind == H5I_DATASPACE || kind == H5I_DATATYPE))
            use(made.ids[i]);
    }
}

bool
fixtures_close(void)
{
    bool has_failed = false;
    for (size_t i = 0; made.strings && i < NELEMENTS; i++)
        H5free_memory(made.strings[i]);
    while (made.nreferences)
        H5Rdestroy(made.references[--made.nreferences]);
    for (size_t i = 0; i < COUNT_OF(made.driver_files) && made.driver_files[i]; i++)
        H5FDclose(made.driver_files[i]);
    if (made.packets)
        H5PTclose(made.packets);
    for (hid_t *id = made.ids + made.nids; id-- > made.ids;)
        has_failed |= H5Iis_valid(*id) > 0 && H5Idec_ref(*id) < 0;
    while (made.nbuffers)
        free(made.buffers[--made.nbuffers]);
    return !has_failed;
}
