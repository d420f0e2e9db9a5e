#include "filter/workspace.h"

#include <pthread.h>

static pthread_key_t key;

static void
workspace_destroy(void *data)
{
    struct workspace *workspace = data;
    if (!workspace)
        return;
    buffer_release(&workspace->scratch[0]);
    buffer_release(&workspace->scratch[1]);
    deflate_release(workspace);
    free(workspace);
}

__attribute__((constructor)) static void
create_key(void)
{
    pthread_key_create(&key, workspace_destroy);
}

struct workspace *
workspace_get(void)
{
    struct workspace *workspace = pthread_getspecific(key);
    if (!workspace && (workspace = memory_zeroed(1, sizeof *workspace)))
        pthread_setspecific(key, workspace);
    return workspace;
}

void
workspace_discard(void)
{
    workspace_destroy(pthread_getspecific(key));
    pthread_setspecific(key, NULL);
}
