/* The settings of the drivers that keep several files: family, multi, split and splitter. */
#include "api/drivers.h"
#include "driver/family.h"
#include "driver/multi.h"
#include "driver/splitter.h"

hid_t
H5FD_family_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&family_class));
}

herr_t
H5Pset_fapl_family(hid_t fapl_id, hsize_t memb_size, hid_t memb_fapl_id)
{
    API_ENTER(-1);
    H5TRACE3("e", "ihi", fapl_id, memb_size, memb_fapl_id);
    TRY_POINTER(fapl_from_id(memb_fapl_id));
    API_RETURN(list_use_driver(fapl_id, &family_class, &(struct family_settings){memb_size, memb_fapl_id}));
}

herr_t
H5Pget_fapl_family(hid_t fapl_id, hsize_t *memb_size, hid_t *memb_fapl_id)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*h*i", fapl_id, memb_size, memb_fapl_id);
    const struct family_settings *settings = list_driver_settings(fapl_id, &family_class, &family_defaults);
    TRY_POINTER(settings);
    GIVE(memb_size, settings->member_nbytes);
    if (memb_fapl_id)
        TRY(*memb_fapl_id = member_list_copy(settings->member_fapl_id, ID_APPLICATION));
    API_RETURN(0);
}

hid_t
H5FD_multi_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&multi_class));
}

herr_t
H5Pset_fapl_multi(hid_t fapl_id, const H5FD_mem_t *memb_map, const hid_t *memb_fapl, const char *const *memb_name,
                  const haddr_t *memb_addr, hbool_t relax)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*Mt*i**s*ab", fapl_id, memb_map, memb_fapl, memb_name, memb_addr, relax);
    struct multi_settings settings = multi_defaults;
    if (memb_map)
        memcpy(settings.map, memb_map, sizeof settings.map);
    if (memb_fapl)
        memcpy(settings.fapl_ids, memb_fapl, sizeof settings.fapl_ids);
    if (memb_name)
        memcpy(settings.names, memb_name, sizeof settings.names);
    if (memb_addr)
        memcpy(settings.starts, memb_addr, sizeof settings.starts);
    settings.is_relaxed = relax;
    API_RETURN(list_use_driver(fapl_id, &multi_class, &settings));
}

herr_t
H5Pget_fapl_multi(hid_t fapl_id, H5FD_mem_t *memb_map, hid_t *memb_fapl, char **memb_name, haddr_t *memb_addr,
                  hbool_t *relax)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*Mt*i**s*a*b", fapl_id, memb_map, memb_fapl, memb_name, memb_addr, relax);
    const struct multi_settings *settings = list_driver_settings(fapl_id, &multi_class, &multi_defaults);
    TRY_POINTER(settings);
    hid_t lists[H5FD_MEM_NTYPES] = {0};
    char *names[H5FD_MEM_NTYPES] = {0};
    bool is_whole = true;
    for (H5FD_mem_t type = 0; is_whole && type < H5FD_MEM_NTYPES; type++)
        is_whole = (!memb_fapl || (lists[type] = member_list_copy(settings->fapl_ids[type], ID_APPLICATION)) >= 0) &&
                   (!memb_name || text_replace(&names[type], settings->names[type]) >= 0);
    for (H5FD_mem_t type = 0; !is_whole && type < H5FD_MEM_NTYPES; type++) {
        if (lists[type] > 0)
            id_release(lists[type], ID_APPLICATION);
        free(names[type]);
    }
    TRY(is_whole ? 0 : -1);
    if (memb_map)
        memcpy(memb_map, settings->map, sizeof settings->map);
    if (memb_addr)
        memcpy(memb_addr, settings->starts, sizeof settings->starts);
    if (memb_fapl)
        memcpy(memb_fapl, lists, sizeof lists);
    if (memb_name)
        memcpy(memb_name, names, sizeof names);
    GIVE(relax, settings->is_relaxed);
    API_RETURN(0);
}

static char *
split_pattern(const char *extension)
{
    return string_format("%s%s", strstr(extension, "%s") ? "" : "%s", extension);
}

herr_t
H5Pset_fapl_split(hid_t fapl, const char *meta_ext, hid_t meta_plist_id, const char *raw_ext, hid_t raw_plist_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*si*si", fapl, meta_ext, meta_plist_id, raw_ext, raw_plist_id);
    AUTO_FREE char *metadata_name = split_pattern(meta_ext ? meta_ext : ".meta");
    AUTO_FREE char *raw_name = split_pattern(raw_ext ? raw_ext : ".raw");
    TRY_POINTER(metadata_name && raw_name);
    const struct multi_settings settings = multi_split_settings(metadata_name, meta_plist_id, raw_name, raw_plist_id);
    API_RETURN(list_use_driver(fapl, &multi_class, &settings));
}

hid_t
H5FD_splitter_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&splitter_class));
}

static int
check_splitter_config(const H5FD_splitter_vfd_config_t *config)
{
    REQUIRE(config && config->magic == H5FD_SPLITTER_MAGIC && config->version == H5FD_CURR_SPLITTER_VFD_CONFIG_VERSION,
            BADVALUE, "config_ptr must point to a configuration whose magic number and version are set");
    return 0;
}

herr_t
H5Pset_fapl_splitter(hid_t fapl_id, H5FD_splitter_vfd_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", fapl_id, config_ptr);
    TRY(check_splitter_config(config_ptr));
    API_RETURN(list_use_driver(fapl_id, &splitter_class, config_ptr));
}

herr_t
H5Pget_fapl_splitter(hid_t fapl_id, H5FD_splitter_vfd_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", fapl_id, config_ptr);
    TRY(check_splitter_config(config_ptr));
    const H5FD_splitter_vfd_config_t *settings = list_driver_settings(fapl_id, &splitter_class, &splitter_defaults);
    TRY_POINTER(settings);
    *config_ptr = *settings;
    config_ptr->wo_fapl_id = H5I_INVALID_HID;
    TRY(config_ptr->rw_fapl_id = member_list_copy(settings->rw_fapl_id, ID_APPLICATION));
    TRY(config_ptr->wo_fapl_id = member_list_copy(settings->wo_fapl_id, ID_APPLICATION));
    API_RETURN(0);
}
