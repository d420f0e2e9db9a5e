/*
 * Starting and ending the library, and the state that entry points keep between the two. After library_close every
 * module has freed its state, and the next call starts as the first did.
 */
#ifndef API_LIBRARY_H
#define API_LIBRARY_H

#include <stdatomic.h>

#include "api/api.h"

/* True from the end of start-up to the start of shutdown. It may be read without the lock. */
extern atomic_bool library_is_ready;
extern bool library_is_closing;

/* Closes everything that is open. The next call starts the library again. */
void library_close(void);
int library_at_close(H5_atclose_func_t function, void *data);
/* Fails if it is too late, or has been done. */
int library_skip_exit_handler(void);

/* Has MPI_Finalize close the library, if MPI is running by now. */
void library_watch_mpi(void);
/* This process's rank in the job, or -1 unless MPI is running. */
int library_world_rank(void);

int event_sets_init(void);
void event_sets_shutdown(void);
void user_ids_shutdown(void);

#endif
