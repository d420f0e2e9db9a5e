/*
 * Raw data of a store. Ranges are checked against the end address; bytes that were never written read as zeros.
 * Without MPI, small requests go through a bounded write-back page cache, and large ones go straight to the driver.
 */
#ifndef STORE_RAW_H
#define STORE_RAW_H

#include "driver/extent.h"
#include "store/store.h"

/* For qsort: orders extents by address. */
int extent_compare(const void *a, const void *b);

/* Independent. */
int store_read_raw(struct store *store, haddr_t addr, size_t nbytes, void *out);
int store_write_raw(struct store *store, haddr_t addr, size_t nbytes, const void *bytes);

/* Whether the file ends before the address, for all that this rank knows. Only a guide to what reading costs. */
bool store_seems_unwritten(const struct store *store, haddr_t addr);

/*
 * Ascending extents that do not overlap; neighbours in the file become one request. With collective, every rank
 * calls, with or without extents, and they go to MPI-IO as one collective request.
 */
int store_read_extents(struct store *store, const struct extent *extents, size_t count, bool collective);
int store_write_extents(struct store *store, const struct extent *extents, size_t count, bool collective);

/*
 * Reading without the library lock. store_share_begin says whether this file allows it; if so, any thread may call
 * store_read_shared until store_share_end, which needs no lock either. Meanwhile writing, freeing and closing wait.
 */
bool store_share_begin(struct store *store);
int store_read_shared(struct store *store, haddr_t addr, size_t nbytes, void *out);
void store_share_end(struct store *store);

/*
 * Writing from workers while the caller keeps the library lock. store_lend_begin says whether this file allows it for
 * the range; if so, any thread may call store_write_shared within it. store_lend_end poisons the store after a failure.
 */
bool store_lend_begin(struct store *store, haddr_t addr, size_t nbytes);
int store_write_shared(struct store *store, haddr_t addr, size_t nbytes, const void *bytes);
int store_lend_end(struct store *store, int status);

#endif
