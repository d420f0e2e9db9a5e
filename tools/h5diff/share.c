#include "h5diff/share.h"

#include "lib/progress.h"

enum {
    MESSAGE_NBYTES = 1 << 18
};

/*
 * Each rank gets one unit of each round. The golden ratio picks who starts a round, so that a period in the units'
 * sizes, such as a short slab at the end of each row, does not fall on the same ranks.
 */
static int
owner_of(const struct team *team, uint64_t unit)
{
    const uint64_t size = (uint64_t)team->size, fraction = unit / size * 0x9e3779b97f4a7c15u >> 32;
    return (int)((unit + (fraction * size >> 32)) % size);
}

int
share_finish(struct diff *diff, struct share *share)
{
    uint64_t errors[] = {share->spool.error != 0, (uint64_t)share->spool.error};
    diff->team->sum(errors, COUNT_OF(errors));
    if (errors[0] == 0)
        return 0;
    diff->is_broken = true;
    H5Eclear2(H5E_DEFAULT);
    return diff_fail(diff, "cannot keep the output in a temporary file in %s: %s", transcript_directory(),
                     strerror(share->spool.error ? share->spool.error : (int)(errors[1] / errors[0])));
}

int
share_run(struct diff *diff, struct share *share, uint64_t nunits, uint64_t (*attempt)(void *data, uint64_t unit),
          void *data)
{
    const struct team *team = diff->team;
    const struct diff outer = *diff;
    share->outcomes = tool_allocate(nunits, sizeof *share->outcomes);
    share->spool.kind = TRANSCRIPT_SPOOLED;
    diff->out = &share->spool;
    diff->is_trial = true;
    for (uint64_t unit = 0; unit < nunits && !share->spool.error; unit++) {
        if (owner_of(team, unit) != team->rank)
            continue;
        struct outcome *outcome = &share->outcomes[unit];
        uint64_t before = transcript_nbytes(&share->spool);
        diff->findings = attempt ? 0 : FOUND_ERROR;
        outcome->count = attempt ? attempt(data, unit) : 0;
        outcome->findings = diff->findings;
        outcome->text_nbytes = transcript_nbytes(&share->spool) - before;
        progress_show("comparing", unit, nunits);
    }
    *diff = outer;
    transcript_rewind(&share->spool);
    team->sum((uint64_t *)share->outcomes, nunits * (sizeof *share->outcomes / sizeof(uint64_t)));
    return share_finish(diff, share);
}

void
share_deliver(struct diff *diff, struct share *share, uint64_t unit, bool is_wanted)
{
    const struct team *team = diff->team;
    int owner = owner_of(team, unit);
    if (team->rank != 0 && team->rank != owner)
        return;
    for (uint64_t left = share->outcomes[unit].text_nbytes, nbytes; left; left -= nbytes) {
        nbytes = MIN(left, MESSAGE_NBYTES);
        char *room = text_room(&diff->out->text, nbytes);
        if (team->rank == owner)
            transcript_take(&share->spool, room, nbytes);
        else
            team->receive(owner, room, nbytes);
        if (team->rank != 0)
            team->send_to_first(room, nbytes);
        else if (is_wanted)
            diff->out->text.length += nbytes;
        transcript_bound(diff->out);
    }
}

void
share_release(struct share *share)
{
    free(share->outcomes);
    transcript_release(&share->spool);
}

bool
share_agree(const struct diff *diff, uint64_t value)
{
    uint64_t total = value;
    diff->team->sum(&total, 1);
    uint64_t ndisagreeing = total != value * (uint64_t)diff->team->size;
    diff->team->sum(&ndisagreeing, 1);
    return ndisagreeing == 0;
}
