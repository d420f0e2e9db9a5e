/* Which plugins may be loaded, and from where. */
#include "api/api.h"
#include "base/plugin.h"

herr_t
H5PLset_loading_state(unsigned plugin_control_mask)
{
    API_ENTER(-1);
    H5TRACE1("e", "Iu", plugin_control_mask);
    plugin_set_mask(plugin_control_mask);
    API_RETURN(0);
}

herr_t
H5PLget_loading_state(unsigned *plugin_control_mask /*out*/)
{
    API_ENTER(-1);
    H5TRACE1("e", "x", plugin_control_mask);
    if (!plugin_control_mask)
        API_RETURN(FAIL(ARGS, BADVALUE, "no place is given for the mask"));
    *plugin_control_mask = plugin_mask();
    API_RETURN(0);
}

static int
check_index(unsigned index)
{
    return index < plugin_path_count()
               ? 0
               : FAIL(PLUGIN, BADRANGE, "there is no plugin path %u among %zu", index, plugin_path_count());
}

static int
insert(size_t index, const char *directory)
{
    if (!directory || !*directory)
        return FAIL(ARGS, BADVALUE, "the plugin path is NULL or empty");
    return plugin_path_insert(index, directory);
}

herr_t
H5PLappend(const char *search_path)
{
    API_ENTER(-1);
    H5TRACE1("e", "*s", search_path);
    API_RETURN(insert(plugin_path_count(), search_path));
}

herr_t
H5PLprepend(const char *search_path)
{
    API_ENTER(-1);
    H5TRACE1("e", "*s", search_path);
    API_RETURN(insert(0, search_path));
}

herr_t
H5PLinsert(const char *search_path, unsigned index)
{
    API_ENTER(-1);
    H5TRACE2("e", "*sIu", search_path, index);
    if (index)
        TRY(check_index(index));
    API_RETURN(insert(index, search_path));
}

herr_t
H5PLreplace(const char *search_path, unsigned index)
{
    API_ENTER(-1);
    H5TRACE2("e", "*sIu", search_path, index);
    TRY(check_index(index));
    TRY(insert(index, search_path));
    plugin_path_remove(index + 1);
    API_RETURN(0);
}

herr_t
H5PLremove(unsigned index)
{
    API_ENTER(-1);
    H5TRACE1("e", "Iu", index);
    TRY(check_index(index));
    plugin_path_remove(index);
    API_RETURN(0);
}

ssize_t
H5PLget(unsigned index, char *path_buf /*out*/, size_t buf_size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "Iuxz", index, path_buf, buf_size);
    TRY(check_index(index));
    API_RETURN((ssize_t)string_copy_out(plugin_path(index), path_buf, buf_size));
}

herr_t
H5PLsize(unsigned *num_paths /*out*/)
{
    API_ENTER(-1);
    H5TRACE1("e", "x", num_paths);
    if (!num_paths)
        API_RETURN(FAIL(ARGS, BADVALUE, "no place is given for the count"));
    *num_paths = (unsigned)plugin_path_count();
    API_RETURN(error_depth() ? -1 : 0);
}
