/* The multi and split drivers, which keep each kind of data in a file of its own. */
#ifndef H5FDmulti_H
#define H5FDmulti_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_MULTI (H5FDperform_init(H5FD_multi_init))

/* Use H5FD_MULTI instead. The ID stays the library's. */
H5_DLL hid_t H5FD_multi_init(void);

/*
 * For each kind of data: the member that holds it, and that member's access list, name format and first address. With
 * relax, a reader tolerates missing members. The caller closes the lists and frees the names that it gets back.
 */
H5_DLL herr_t H5Pset_fapl_multi(hid_t fapl_id, const H5FD_mem_t *memb_map, const hid_t *memb_fapl,
                                const char *const *memb_name, const haddr_t *memb_addr, hbool_t relax);
H5_DLL herr_t H5Pget_fapl_multi(hid_t fapl_id, H5FD_mem_t *memb_map, hid_t *memb_fapl, char **memb_name,
                                haddr_t *memb_addr, hbool_t *relax);

/* Two members, for metadata and for raw data, named by adding the two endings. */
H5_DLL herr_t H5Pset_fapl_split(hid_t fapl, const char *meta_ext, hid_t meta_plist_id, const char *raw_ext,
                                hid_t raw_plist_id);

#ifdef __cplusplus
}
#endif

#endif
