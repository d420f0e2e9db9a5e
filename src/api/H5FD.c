/* The driver interface: registering drivers, and calling one directly. */
#include "api/arguments.h"
#include "api/properties.h"
#include "driver/member.h"
#include "driver/request.h"

hid_t
H5FDperform_init(H5FD_init_t op)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE1("i", "x", op);
    REQUIRE(op, BADVALUE, "op cannot be NULL");
    API_RETURN(op());
}

hid_t
H5FDregister(const H5FD_class_t *cls)
{
    API_ENTER(-1);
    H5TRACE1("i", "*FC", cls);
    API_RETURN(driver_register(cls, true));
}

herr_t
H5FDunregister(hid_t driver_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", driver_id);
    TRY_POINTER(driver_class(driver_id));
    TRY(id_release(driver_id, ID_APPLICATION));
    API_RETURN(0);
}

htri_t
H5FDis_driver_registered_by_name(const char *driver_name)
{
    API_ENTER(-1);
    H5TRACE1("t", "*s", driver_name);
    REQUIRE(driver_name, BADVALUE, "driver_name cannot be NULL");
    API_RETURN(driver_find_name(driver_name) >= 0);
}

htri_t
H5FDis_driver_registered_by_value(H5FD_class_value_t driver_value)
{
    API_ENTER(-1);
    H5TRACE1("t", "Is", driver_value);
    API_RETURN(driver_find_value(driver_value) >= 0);
}

herr_t
H5FDdriver_query(hid_t driver_id, unsigned long *flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Ul", driver_id, flags);
    const H5FD_class_t *class = driver_class(driver_id);
    TRY_POINTER(class);
    REQUIRE(flags, BADVALUE, "flags cannot be NULL");
    API_RETURN(driver_query(class, NULL, flags));
}

H5FD_t *
H5FDopen(const char *name, unsigned flags, hid_t fapl_id, haddr_t maxaddr)
{
    API_ENTER(NULL);
    H5TRACE4("*#", "*sIuia", name, flags, fapl_id, maxaddr);
    TRY_OR_NULL(argument_name(name, "name"));
    if (!maxaddr)
        return FAIL_NULL(ARGS, BADVALUE, "the largest address cannot be 0");
    H5FD_t *file = driver_open(name, flags, fapl_id, maxaddr);
    API_RETURN(file ? file : (H5FD_t *)FAIL_NULL(VFL, CANTINIT, "unable to open file"));
}

herr_t
H5FDdelete(const char *name, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "*si", name, fapl_id);
    TRY(argument_name(name, "name"));
    API_RETURN(driver_delete(name, fapl_id));
}

static int
check_file(const H5FD_t *file)
{
    REQUIRE(file && file->cls, BADVALUE, "the file and its class cannot be NULL");
    return 0;
}

static int
check_typed(const H5FD_t *file, H5FD_mem_t type)
{
    REQUIRE((unsigned)type < H5FD_MEM_NTYPES, BADVALUE, "invalid memory type %d", (int)type);
    return check_file(file);
}

/* Makes the transfer list the call's, from where the driver gets it. */
static int
begin(const H5FD_t *file, hid_t *dxpl_id)
{
    TRY(check_file(file));
    TRY(plist_resolve(dxpl_id, PLIST_DATASET_XFER));
    this_thread.call->dxpl_id = *dxpl_id;
    return 0;
}

herr_t
H5FDclose(H5FD_t *file)
{
    API_ENTER(-1);
    H5TRACE1("e", "*#", file);
    TRY(check_file(file));
    API_RETURN(driver_close(file));
}

int
H5FDcmp(const H5FD_t *f1, const H5FD_t *f2)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE2("Is", "*#*#", f1, f2);
    API_RETURN(driver_compare(f1, f2));
}

herr_t
H5FDquery(const H5FD_t *f, unsigned long *flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "*#*Ul", f, flags);
    TRY(check_file(f));
    REQUIRE(flags, BADVALUE, "flags cannot be NULL");
    API_RETURN(driver_query(f->cls, f, flags));
}

static haddr_t
allocate(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, hsize_t nbytes)
{
    if (file->cls->alloc)
        return file->cls->alloc(file, type, dxpl_id, nbytes);
    haddr_t eoa = driver_get_eoa(file, type), end;
    bool is_aligned = !file->paged_aggr && file->alignment > 1 && nbytes >= file->threshold;
    haddr_t addr = is_aligned ? round_up(eoa, file->alignment) : eoa;
    if (addr < eoa || add_overflows(addr, nbytes, &end) || end > file->maxaddr || driver_set_eoa(file, type, end) < 0)
        return HADDR_UNDEF;
    return addr;
}

haddr_t
H5FDalloc(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, hsize_t size)
{
    API_ENTER(HADDR_UNDEF);
    H5TRACE4("a", "*#Mtih", file, type, dxpl_id, size);
    if (check_typed(file, type) < 0 || begin(file, &dxpl_id) < 0)
        return HADDR_UNDEF;
    haddr_t addr = size ? allocate(file, type, dxpl_id, size) : HADDR_UNDEF;
    if (addr == HADDR_UNDEF)
        (void)FAIL(VFL, CANTINIT, "unable to allocate %" PRIuHSIZE " bytes in the file", size);
    API_RETURN(addr);
}

herr_t
H5FDfree(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, hsize_t size)
{
    API_ENTER(-1);
    H5TRACE5("e", "*#Mtiah", file, type, dxpl_id, addr, size);
    TRY(check_typed(file, type));
    TRY(begin(file, &dxpl_id));
    REQUIRE(addr <= file->maxaddr && size <= file->maxaddr - addr, BADVALUE, "invalid file free space region to free");
    if (file->cls->free)
        API_RETURN(file->cls->free(file, type, dxpl_id, addr, size) < 0
                       ? FAIL(VFL, CANTFREE, "driver free request failed")
                       : 0);
    API_RETURN(driver_get_eoa(file, type) == addr + size ? driver_set_eoa(file, type, addr) : 0);
}

haddr_t
H5FDget_eoa(H5FD_t *file, H5FD_mem_t type)
{
    API_ENTER(HADDR_UNDEF);
    H5TRACE2("a", "*#Mt", file, type);
    API_RETURN(check_typed(file, type) < 0 ? HADDR_UNDEF : driver_get_eoa(file, type));
}

herr_t
H5FDset_eoa(H5FD_t *file, H5FD_mem_t type, haddr_t eoa)
{
    API_ENTER(-1);
    H5TRACE3("e", "*#Mta", file, type, eoa);
    TRY(check_typed(file, type));
    REQUIRE(eoa <= file->maxaddr && eoa != HADDR_UNDEF, BADVALUE, "invalid end-of-address value");
    API_RETURN(driver_set_eoa(file, type, eoa));
}

haddr_t
H5FDget_eof(H5FD_t *file, H5FD_mem_t type)
{
    API_ENTER(HADDR_UNDEF);
    H5TRACE2("a", "*#Mt", file, type);
    API_RETURN(check_typed(file, type) < 0 ? HADDR_UNDEF : driver_get_eof(file, type));
}

herr_t
H5FDget_vfd_handle(H5FD_t *file, hid_t fapl, void **file_handle)
{
    API_ENTER(-1);
    H5TRACE3("e", "*#i**x", file, fapl, file_handle);
    TRY(check_file(file));
    REQUIRE(file_handle, BADVALUE, "file_handle cannot be NULL");
    *file_handle = NULL;
    TRY(plist_resolve(&fapl, PLIST_FILE_ACCESS));
    API_RETURN(driver_get_handle(file, fapl, file_handle));
}

herr_t
H5FDflush(H5FD_t *file, hid_t dxpl_id, hbool_t closing)
{
    API_ENTER(-1);
    H5TRACE3("e", "*#ib", file, dxpl_id, closing);
    TRY(begin(file, &dxpl_id));
    API_RETURN(driver_flush(file, closing));
}

herr_t
H5FDtruncate(H5FD_t *file, hid_t dxpl_id, hbool_t closing)
{
    API_ENTER(-1);
    H5TRACE3("e", "*#ib", file, dxpl_id, closing);
    TRY(begin(file, &dxpl_id));
    API_RETURN(driver_truncate(file, closing));
}

herr_t
H5FDlock(H5FD_t *file, hbool_t rw)
{
    API_ENTER(-1);
    H5TRACE2("e", "*#b", file, rw);
    TRY(check_file(file));
    API_RETURN(driver_lock(file, rw));
}

herr_t
H5FDunlock(H5FD_t *file)
{
    API_ENTER(-1);
    H5TRACE1("e", "*#", file);
    TRY(check_file(file));
    API_RETURN(driver_unlock(file));
}

herr_t
H5FDctl(H5FD_t *file, uint64_t op_code, uint64_t flags, const void *input, void **output)
{
    API_ENTER(-1);
    H5TRACE5("e", "*#ULUL*x**x", file, op_code, flags, input, output);
    TRY(check_file(file));
    API_RETURN(driver_control(file, op_code, flags, input, output));
}

herr_t
H5FDread(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t size, void *buf)
{
    API_ENTER(-1);
    H5TRACE6("e", "*#Mtiaz*x", file, type, dxpl_id, addr, size, buf);
    TRY(begin(file, &dxpl_id));
    API_RETURN(request_scalar(file, &(struct vector_request){false, 1, &type, &addr, &size, &buf}));
}

herr_t
H5FDread_vector(H5FD_t *file, hid_t dxpl_id, uint32_t count, H5FD_mem_t types[], haddr_t addrs[], size_t sizes[],
                void *bufs[])
{
    API_ENTER(-1);
    H5TRACE7("e", "*#iIu*Mt*a*z**x", file, dxpl_id, count, types, addrs, sizes, bufs);
    TRY(begin(file, &dxpl_id));
    API_RETURN(request_vector(file, dxpl_id, &(struct vector_request){false, count, types, addrs, sizes, bufs},
                              REQUEST_VECTOR));
}

herr_t
H5FDread_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, uint32_t count, hid_t mem_spaces[],
                   hid_t file_spaces[], haddr_t offsets[], size_t element_sizes[], void *bufs[])
{
    API_ENTER(-1);
    H5TRACE9("e", "*#MtiIu*i*i*a*z**x", file, type, dxpl_id, count, mem_spaces, file_spaces, offsets, element_sizes,
             bufs);
    TRY(begin(file, &dxpl_id));
    const struct selection_request request = {false,       type,    count,         mem_spaces,
                                              file_spaces, offsets, element_sizes, bufs};
    API_RETURN(request_selection(file, dxpl_id, &request, REQUEST_SELECTION));
}

herr_t
H5FDread_vector_from_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, uint32_t count, hid_t mem_spaces[],
                               hid_t file_spaces[], haddr_t offsets[], size_t element_sizes[], void *bufs[])
{
    API_ENTER(-1);
    H5TRACE9("e", "*#MtiIu*i*i*a*z**x", file, type, dxpl_id, count, mem_spaces, file_spaces, offsets, element_sizes,
             bufs);
    TRY(begin(file, &dxpl_id));
    const struct selection_request request = {false,       type,    count,         mem_spaces,
                                              file_spaces, offsets, element_sizes, bufs};
    API_RETURN(request_selection(file, dxpl_id, &request, REQUEST_VECTOR));
}

herr_t
H5FDread_from_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, uint32_t count, hid_t mem_space_ids[],
                        hid_t file_space_ids[], haddr_t offsets[], size_t element_sizes[], void *bufs[])
{
    API_ENTER(-1);
    H5TRACE9("e", "*#MtiIu*i*i*a*z**x", file, type, dxpl_id, count, mem_space_ids, file_space_ids, offsets,
             element_sizes, bufs);
    TRY(begin(file, &dxpl_id));
    const struct selection_request request = {false,          type,    count,         mem_space_ids,
                                              file_space_ids, offsets, element_sizes, bufs};
    API_RETURN(request_selection(file, dxpl_id, &request, REQUEST_SCALAR));
}

herr_t
H5FDwrite(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t size, const void *buf)
{
    API_ENTER(-1);
    H5TRACE6("e", "*#Mtiaz*x", file, type, dxpl_id, addr, size, buf);
    TRY(begin(file, &dxpl_id));
    API_RETURN(request_scalar(file, &(struct vector_request){true, 1, &type, &addr, &size, (void **)&buf}));
}

herr_t
H5FDwrite_vector(H5FD_t *file, hid_t dxpl_id, uint32_t count, H5FD_mem_t types[], haddr_t addrs[], size_t sizes[],
                 const void *bufs[])
{
    API_ENTER(-1);
    H5TRACE7("e", "*#iIu*Mt*a*z**x", file, dxpl_id, count, types, addrs, sizes, bufs);
    TRY(begin(file, &dxpl_id));
    API_RETURN(request_vector(file, dxpl_id, &(struct vector_request){true, count, types, addrs, sizes, (void **)bufs},
                              REQUEST_VECTOR));
}

herr_t
H5FDwrite_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, uint32_t count, hid_t mem_spaces[],
                    hid_t file_spaces[], haddr_t offsets[], size_t element_sizes[], const void *bufs[])
{
    API_ENTER(-1);
    H5TRACE9("e", "*#MtiIu*i*i*a*z**x", file, type, dxpl_id, count, mem_spaces, file_spaces, offsets, element_sizes,
             bufs);
    TRY(begin(file, &dxpl_id));
    const struct selection_request request = {true,        type,    count,         mem_spaces,
                                              file_spaces, offsets, element_sizes, (void **)bufs};
    API_RETURN(request_selection(file, dxpl_id, &request, REQUEST_SELECTION));
}

herr_t
H5FDwrite_vector_from_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, uint32_t count, hid_t mem_spaces[],
                                hid_t file_spaces[], haddr_t offsets[], size_t element_sizes[], const void *bufs[])
{
    API_ENTER(-1);
    H5TRACE9("e", "*#MtiIu*i*i*a*z**x", file, type, dxpl_id, count, mem_spaces, file_spaces, offsets, element_sizes,
             bufs);
    TRY(begin(file, &dxpl_id));
    const struct selection_request request = {true,        type,    count,         mem_spaces,
                                              file_spaces, offsets, element_sizes, (void **)bufs};
    API_RETURN(request_selection(file, dxpl_id, &request, REQUEST_VECTOR));
}

herr_t
H5FDwrite_from_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, uint32_t count, hid_t mem_space_ids[],
                         hid_t file_space_ids[], haddr_t offsets[], size_t element_sizes[], const void *bufs[])
{
    API_ENTER(-1);
    H5TRACE9("e", "*#MtiIu*i*i*a*z**x", file, type, dxpl_id, count, mem_space_ids, file_space_ids, offsets,
             element_sizes, bufs);
    TRY(begin(file, &dxpl_id));
    const struct selection_request request = {true,           type,    count,         mem_space_ids,
                                              file_space_ids, offsets, element_sizes, (void **)bufs};
    API_RETURN(request_selection(file, dxpl_id, &request, REQUEST_SCALAR));
}
