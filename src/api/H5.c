/* Calls that concern the library as a whole. */
#include <stdio.h>

#include "api/arguments.h"
#include "api/library.h"

/* Every predefined ID in a program calls this, so an open library answers without the lock. */
herr_t
H5open(void)
{
    if (LIKELY(atomic_load_explicit(&library_is_ready, memory_order_acquire)))
        return 0;
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("e", "");
    API_RETURN(0);
}

herr_t
H5close(void)
{
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE0("e", "");
    if (call_.outer && !library_is_closing)
        return FAIL(LIB, CANTRELEASE, "the library cannot be closed from one of its own callbacks");
    library_close();
    error_rewind(0);
    if (this_thread.errors)
        this_thread.errors->reporter = (struct error_reporter){0};
    API_RETURN(0);
}

herr_t
H5atclose(H5_atclose_func_t func, void *ctx)
{
    API_ENTER(-1);
    H5TRACE2("e", "Hc*x", func, ctx);
    TRY(ARGUMENT_GIVEN(func));
    API_RETURN(library_at_close(func, ctx));
}

herr_t
H5dont_atexit(void)
{
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE0("e", "");
    API_RETURN(library_skip_exit_handler());
}

herr_t
H5is_library_terminating(hbool_t *is_terminating)
{
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE1("e", "*b", is_terminating);
    TRY_POINTER(is_terminating);
    *is_terminating = library_is_closing;
    API_RETURN(0);
}

herr_t
H5is_library_threadsafe(hbool_t *is_ts)
{
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE1("e", "*b", is_ts);
    TRY_POINTER(is_ts);
    *is_ts = true;
    API_RETURN(0);
}

static void
give_version(const unsigned version[3], unsigned *major, unsigned *minor, unsigned *release)
{
    unsigned *parts[] = {major, minor, release};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            *parts[i] = version[i];
}

herr_t
H5get_libversion(unsigned *majnum, unsigned *minnum, unsigned *relnum)
{
    API_ENTER(-1);
    H5TRACE3("e", "*Iu*Iu*Iu", majnum, minnum, relnum);
    give_version((unsigned[]){H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE}, majnum, minnum, relnum);
    API_RETURN(0);
}

herr_t
H5LOOMget_version(unsigned *major, unsigned *minor, unsigned *release)
{
    API_ENTER(-1);
    H5TRACE3("e", "*Iu*Iu*Iu", major, minor, release);
    unsigned version[3];
    char *text = H5LOOM_VERSION;
    for (size_t i = 0; i < COUNT_OF(version); i++)
        version[i] = (unsigned)strtoul(text + (*text == '.'), &text, 10);
    give_version(version, major, minor, release);
    API_RETURN(0);
}

/* Every H5F_ACC_ constant in a program calls this. All releases of one series share their binary interface. */
herr_t
H5check_version(unsigned majnum, unsigned minnum, unsigned relnum)
{
    if (LIKELY(majnum == H5_VERS_MAJOR && minnum == H5_VERS_MINOR))
        return 0;
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE3("e", "IuIuIu", majnum, minnum, relnum);
    static bool has_warned;
    const char *setting = getenv("HDF5_DISABLE_VERSION_CHECK");
    unsigned long leniency = setting ? strtoul(setting, NULL, 0) : 0;
    if (leniency < 2 && !has_warned)
        fprintf(stderr,
                "h5loom: this program was built with the headers of HDF5 %u.%u.%u, but the library has the interface "
                "of %s.\nTheir structures differ, which can damage data. Rebuild the program, or set "
                "HDF5_DISABLE_VERSION_CHECK=1 to run it anyway.\n",
                majnum, minnum, relnum, H5_VERS_STR);
    has_warned = true;
    if (!leniency)
        abort();
    API_RETURN(0);
}

void *
H5allocate_memory(size_t size, hbool_t clear)
{
    API_ENTER_AS(API_NO_START, NULL);
    H5TRACE2("*x", "zb", size, clear);
    API_RETURN(!size ? NULL : clear ? calloc(1, size) : malloc(size));
}

void *
H5resize_memory(void *mem, size_t size)
{
    API_ENTER_AS(API_NO_START, NULL);
    H5TRACE2("*x", "*xz", mem, size);
    if (size)
        API_RETURN(realloc(mem, size));
    free(mem);
    API_RETURN(NULL);
}

herr_t
H5free_memory(void *mem)
{
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE1("e", "*x", mem);
    free(mem);
    API_RETURN(0);
}

/* Memory goes straight back to the C library, so there are no free lists to collect, limit or measure. */
herr_t
H5garbage_collect(void)
{
    API_ENTER(-1);
    H5TRACE0("e", "");
    API_RETURN(0);
}

herr_t
H5set_free_list_limits(int reg_global_lim, int reg_list_lim, int arr_global_lim, int arr_list_lim, int blk_global_lim,
                       int blk_list_lim)
{
    API_ENTER(-1);
    H5TRACE6("e", "IsIsIsIsIsIs", reg_global_lim, reg_list_lim, arr_global_lim, arr_list_lim, blk_global_lim,
             blk_list_lim);
    API_RETURN(0);
}

herr_t
H5get_free_list_sizes(size_t *reg_size, size_t *arr_size, size_t *blk_size, size_t *fac_size)
{
    API_ENTER(-1);
    H5TRACE4("e", "*z*z*z*z", reg_size, arr_size, blk_size, fac_size);
    size_t *sizes[] = {reg_size, arr_size, blk_size, fac_size};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i])
            *sizes[i] = 0;
    API_RETURN(0);
}
