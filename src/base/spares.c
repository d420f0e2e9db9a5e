#include "base/spares.h"

/* Those that have a capacity. */
static struct spares *in_use;

void
spares_give_slowly(struct spares *spares, void *item)
{
    free(item);
/* AddressSanitizer can report a use after free only if nothing is kept. */
#ifndef __SANITIZE_ADDRESS__
    if (!spares->capacity) {
        spares->capacity = COUNT_OF(spares->items);
        spares->next = in_use;
        in_use = spares;
    }
#else
    (void)spares;
#endif
}

void
spares_shutdown(void)
{
    for (; in_use; in_use = in_use->next) {
        while (in_use->count)
            free(in_use->items[--in_use->count]);
        in_use->capacity = 0;
    }
}
