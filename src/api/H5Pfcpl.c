/* File creation lists. */
#include "api/properties.h"
#include "plist/fcpl.h"

herr_t
H5Pset_userblock(hid_t plist_id, hsize_t size)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", plist_id, size);
    REQUIRE(!size || (size >= 512 && !(size & (size - 1))), BADVALUE,
            "the size of a userblock must be 0 or a power of two from 512 up");
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    fcpl->userblock_nbytes = size;
    API_RETURN(0);
}

herr_t
H5Pget_userblock(hid_t plist_id, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", plist_id, size);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(size, fcpl->userblock_nbytes);
    API_RETURN(0);
}

static bool
is_width(size_t nbytes)
{
    return nbytes == 0 || nbytes == 2 || nbytes == 4 || nbytes == 8 || nbytes == 16;
}

herr_t
H5Pset_sizes(hid_t plist_id, size_t sizeof_addr, size_t sizeof_size)
{
    API_ENTER(-1);
    H5TRACE3("e", "izz", plist_id, sizeof_addr, sizeof_size);
    REQUIRE(is_width(sizeof_addr) && is_width(sizeof_size), BADVALUE,
            "addresses and lengths can have 2, 4, 8 or 16 bytes");
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    if (sizeof_addr)
        fcpl->address_nbytes = (uint8_t)sizeof_addr;
    if (sizeof_size)
        fcpl->length_nbytes = (uint8_t)sizeof_size;
    API_RETURN(0);
}

herr_t
H5Pget_sizes(hid_t plist_id, size_t *sizeof_addr, size_t *sizeof_size)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*z*z", plist_id, sizeof_addr, sizeof_size);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(sizeof_addr, fcpl->address_nbytes);
    GIVE(sizeof_size, fcpl->length_nbytes);
    API_RETURN(0);
}

herr_t
H5Pset_sym_k(hid_t plist_id, unsigned ik, unsigned lk)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIuIu", plist_id, ik, lk);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    REQUIRE(ik <= FCPL_MAX_BTREE_K, BADVALUE, "ik exceeds %d", FCPL_MAX_BTREE_K);
    REQUIRE(lk <= UINT16_MAX, BADVALUE, "lk exceeds %d", UINT16_MAX);
    if (ik)
        fcpl->btree_k[FCPL_GROUP_BTREE] = ik;
    if (lk)
        fcpl->symbol_leaf_k = lk;
    API_RETURN(0);
}

herr_t
H5Pget_sym_k(hid_t plist_id, unsigned *ik, unsigned *lk)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Iu*Iu", plist_id, ik, lk);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(ik, fcpl->btree_k[FCPL_GROUP_BTREE]);
    GIVE(lk, fcpl->symbol_leaf_k);
    API_RETURN(0);
}

herr_t
H5Pset_istore_k(hid_t plist_id, unsigned ik)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, ik);
    REQUIRE(ik > 0 && ik <= FCPL_MAX_BTREE_K, BADVALUE, "ik must lie between 1 and %d", FCPL_MAX_BTREE_K);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    fcpl->btree_k[FCPL_CHUNK_BTREE] = ik;
    API_RETURN(0);
}

herr_t
H5Pget_istore_k(hid_t plist_id, unsigned *ik)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, ik);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(ik, fcpl->btree_k[FCPL_CHUNK_BTREE]);
    API_RETURN(0);
}

herr_t
H5Pset_shared_mesg_nindexes(hid_t plist_id, unsigned nindexes)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, nindexes);
    REQUIRE(nindexes <= H5O_SHMESG_MAX_NINDEXES, BADRANGE, "there can be at most %d indexes", H5O_SHMESG_MAX_NINDEXES);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    fcpl->shared_nindexes = nindexes;
    API_RETURN(0);
}

herr_t
H5Pget_shared_mesg_nindexes(hid_t plist_id, unsigned *nindexes)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, nindexes);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(nindexes, fcpl->shared_nindexes);
    API_RETURN(0);
}

herr_t
H5Pset_shared_mesg_index(hid_t plist_id, unsigned index_num, unsigned mesg_type_flags, unsigned min_mesg_size)
{
    API_ENTER(-1);
    H5TRACE4("e", "iIuIuIu", plist_id, index_num, mesg_type_flags, min_mesg_size);
    REQUIRE(mesg_type_flags <= H5O_SHMESG_ALL_FLAG, BADRANGE, "unrecognized flags in mesg_type_flags");
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    REQUIRE(index_num < fcpl->shared_nindexes, BADRANGE, "there is no index %u", index_num);
    fcpl->shared_types[index_num] = mesg_type_flags;
    fcpl->shared_min_nbytes[index_num] = min_mesg_size;
    API_RETURN(0);
}

herr_t
H5Pget_shared_mesg_index(hid_t plist_id, unsigned index_num, unsigned *mesg_type_flags, unsigned *min_mesg_size)
{
    API_ENTER(-1);
    H5TRACE4("e", "iIu*Iu*Iu", plist_id, index_num, mesg_type_flags, min_mesg_size);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    REQUIRE(index_num < fcpl->shared_nindexes, BADVALUE, "there is no index %u", index_num);
    GIVE(mesg_type_flags, fcpl->shared_types[index_num]);
    GIVE(min_mesg_size, fcpl->shared_min_nbytes[index_num]);
    API_RETURN(0);
}

herr_t
H5Pset_shared_mesg_phase_change(hid_t plist_id, unsigned max_list, unsigned min_btree)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIuIu", plist_id, max_list, min_btree);
    REQUIRE(MAX(max_list, min_btree) <= H5O_SHMESG_MAX_LIST_SIZE, BADRANGE, "a list can hold at most %d messages",
            H5O_SHMESG_MAX_LIST_SIZE);
    REQUIRE(min_btree <= max_list + 1, BADVALUE, "minimum B-tree value is greater than maximum list value");
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    fcpl->shared_list_max = max_list;
    fcpl->shared_btree_min = max_list ? min_btree : 0;
    API_RETURN(0);
}

herr_t
H5Pget_shared_mesg_phase_change(hid_t plist_id, unsigned *max_list, unsigned *min_btree)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Iu*Iu", plist_id, max_list, min_btree);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(max_list, fcpl->shared_list_max);
    GIVE(min_btree, fcpl->shared_btree_min);
    API_RETURN(0);
}

/* Only the strategies that have free-space managers take the other two settings. */
static void
set_strategy(struct fcpl *fcpl, H5F_fspace_strategy_t strategy, bool persist, hsize_t threshold)
{
    fcpl->space_strategy = strategy;
    if (strategy == H5F_FSPACE_STRATEGY_FSM_AGGR || strategy == H5F_FSPACE_STRATEGY_PAGE) {
        fcpl->persist_free_space = persist;
        fcpl->free_space_threshold = threshold;
    }
}

herr_t
H5Pset_file_space_strategy(hid_t plist_id, H5F_fspace_strategy_t strategy, hbool_t persist, hsize_t threshold)
{
    API_ENTER(-1);
    H5TRACE4("e", "iFfbh", plist_id, strategy, persist, threshold);
    REQUIRE((unsigned)strategy < H5F_FSPACE_STRATEGY_NTYPES, BADVALUE, "invalid file space strategy");
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    set_strategy(fcpl, strategy, persist, threshold);
    API_RETURN(0);
}

herr_t
H5Pget_file_space_strategy(hid_t plist_id, H5F_fspace_strategy_t *strategy, hbool_t *persist, hsize_t *threshold)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*Ff*b*h", plist_id, strategy, persist, threshold);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(strategy, fcpl->space_strategy);
    GIVE(persist, fcpl->persist_free_space);
    GIVE(threshold, fcpl->free_space_threshold);
    API_RETURN(0);
}

herr_t
H5Pset_file_space_page_size(hid_t plist_id, hsize_t fsp_size)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", plist_id, fsp_size);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    REQUIRE(fsp_size >= FCPL_MIN_PAGE_NBYTES && fsp_size <= FCPL_MAX_PAGE_NBYTES, BADVALUE,
            "the file space page size must lie between 512 bytes and 1 GiB");
    fcpl->page_nbytes = fsp_size;
    API_RETURN(0);
}

herr_t
H5Pget_file_space_page_size(hid_t plist_id, hsize_t *fsp_size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", plist_id, fsp_size);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(fsp_size, fcpl->page_nbytes);
    API_RETURN(0);
}

herr_t
H5Pset_file_space(hid_t plist_id, H5F_file_space_type_t strategy, hsize_t threshold)
{
    API_ENTER(-1);
    H5TRACE3("e", "iFth", plist_id, strategy, threshold);
    REQUIRE((unsigned)strategy < H5F_FILE_SPACE_NTYPES, BADVALUE, "invalid file space strategy");
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    /* Zero keeps a setting as it is. */
    hsize_t kept_threshold = threshold ? threshold : fcpl->free_space_threshold;
    if (strategy == H5F_FILE_SPACE_DEFAULT)
        set_strategy(fcpl, fcpl->space_strategy, fcpl->persist_free_space, kept_threshold);
    else if (strategy == H5F_FILE_SPACE_AGGR_VFD)
        fcpl->space_strategy = H5F_FSPACE_STRATEGY_AGGR;
    else if (strategy == H5F_FILE_SPACE_VFD)
        fcpl->space_strategy = H5F_FSPACE_STRATEGY_NONE;
    else
        set_strategy(fcpl, H5F_FSPACE_STRATEGY_FSM_AGGR, strategy == H5F_FILE_SPACE_ALL_PERSIST, kept_threshold);
    API_RETURN(0);
}

herr_t
H5Pget_file_space(hid_t plist_id, H5F_file_space_type_t *strategy, hsize_t *threshold)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Ft*h", plist_id, strategy, threshold);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    REQUIRE(!strategy || fcpl->space_strategy != H5F_FSPACE_STRATEGY_PAGE, BADVALUE,
            "this call has no name for the paged strategy");
    H5F_file_space_type_t managed = fcpl->persist_free_space ? H5F_FILE_SPACE_ALL_PERSIST : H5F_FILE_SPACE_ALL;
    H5F_file_space_type_t unmanaged =
        fcpl->space_strategy == H5F_FSPACE_STRATEGY_AGGR ? H5F_FILE_SPACE_AGGR_VFD : H5F_FILE_SPACE_VFD;
    GIVE(strategy, fcpl->space_strategy == H5F_FSPACE_STRATEGY_FSM_AGGR ? managed : unmanaged);
    GIVE(threshold, fcpl->free_space_threshold);
    API_RETURN(0);
}

herr_t
H5Pget_version(hid_t plist_id, unsigned *boot, unsigned *freelist, unsigned *stab, unsigned *shhdr)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*Iu*Iu*Iu*Iu", plist_id, boot, freelist, stab, shhdr);
    SETTINGS(fcpl, plist_id, FILE_CREATE);
    GIVE(boot, fcpl->superblock_version);
    /* The format has only one version of these three. */
    GIVE(freelist, 0);
    GIVE(stab, 0);
    GIVE(shhdr, 0);
    API_RETURN(0);
}
