/* The library lock, for connectors that run threads of their own. None of these waits for it unless calls are traced.
 */
#include "api/api.h"

herr_t
H5TSmutex_acquire(unsigned int count, bool *acquired)
{
    TRY_POINTER(acquired);
    *acquired = library_try_lock();
    if (!*acquired)
        return 0;
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE2("e", "Iu*b", count, acquired);
    this_thread.lock_depth += count - 1;
    API_RETURN(0);
}

herr_t
H5TSmutex_release(unsigned int *count)
{
    TRY_POINTER(count);
    *count = this_thread.lock_depth;
    if (!*count)
        return 0;
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE1("e", "*Iu", count);
    this_thread.lock_depth = 1;
    API_RETURN(0);
}

herr_t
H5TSmutex_get_attempt_count(unsigned int *count)
{
    TRY_POINTER(count);
    *count = lock_count;
    if (!call_trace_on)
        return 0;
    API_ENTER_AS(API_NO_START, -1);
    H5TRACE1("e", "*Iu", count);
    API_RETURN(0);
}
