/*
 * The redo journal, which docs/reliability.md specifies. It takes up the last bytes of the file:
 *
 *     each record    8 offset from the start of the file, 8 size, the old bytes, the new bytes
 *     trailer        8 size of all records, 4 version, 4 checksum of all before it, 8 signature
 */
#include "base/checksum.h"
#include "base/encoder.h"
#include "store/state.h"

enum {
    JOURNAL_VERSION = 1,
    RECORD_HEAD_NBYTES = 16,
    SUMMED_TRAILER_NBYTES = 12,
    TRAILER_NBYTES = 24,
    USUAL_NBYTES = 1000,
    /* Differences with fewer equal bytes between them share a record. */
    LEAST_GAP_NBYTES = 32
};

static const char SIGNATURE[8] = {'H', '5', 'L', 'O', 'O', 'M', 'J', 'L'};

static size_t
next_difference(const uint8_t *old, const uint8_t *new, size_t at, size_t nbytes)
{
#pragma GCC unroll 4
    for (size_t step = 512; step; step /= 8)
        while (nbytes - at >= step && memcmp(old + at, new + at, step) == 0)
            at += step;
    return at;
}

static size_t
difference_end(const uint8_t *old, const uint8_t *new, size_t at, size_t nbytes)
{
    size_t step;
    while ((step = MIN(nbytes - at, LEAST_GAP_NBYTES)) && memcmp(old + at, new + at, step) != 0)
        at += step;
    while (old[at - 1] == new[at - 1])
        at--;
    return at;
}

int
journal_add(struct journal *journal, haddr_t offset, const uint8_t *old, const uint8_t *new, size_t nbytes,
            struct range *changed)
{
    *changed = (struct range){0};
    for (size_t from, to = 0; (from = next_difference(old, new, to, nbytes)) < nbytes;) {
        to = difference_end(old, new, from, nbytes);
        size_t at = journal->bytes.nbytes, length = to - from;
        TRY(buffer_reserve(&journal->bytes, USUAL_NBYTES));
        TRY(buffer_resize(&journal->bytes, at + RECORD_HEAD_NBYTES + 2 * length));
        uint8_t *record = journal->bytes.bytes + at;
        store_uint(record, 8, offset + from);
        store_uint(record + 8, 8, length);
        memcpy(record + RECORD_HEAD_NBYTES, old + from, length);
        memcpy(record + RECORD_HEAD_NBYTES + length, new + from, length);
        changed->start = changed->nbytes ? changed->start : from;
        changed->nbytes = to - changed->start;
    }
    return 0;
}

int
journal_write(struct store *store, struct journal *journal)
{
    size_t records_nbytes = journal->bytes.nbytes;
    TRY(buffer_resize(&journal->bytes, records_nbytes + TRAILER_NBYTES));
    struct encoder out = encoder_over(journal->bytes.bytes + records_nbytes, TRAILER_NBYTES, ENCODING_PLAIN);
    encoder_u64(&out, records_nbytes);
    encoder_u32(&out, JOURNAL_VERSION);
    encoder_u32(&out, checksum_lookup3(journal->bytes.bytes, records_nbytes + SUMMED_TRAILER_NBYTES, 0));
    encoder_bytes(&out, SIGNATURE, sizeof SIGNATURE);
    /* It must spare both the old state and the new, and reach the end of what any rank can have written. */
    haddr_t size = MAX(store->size - MIN(store->size, store->base), store->space.blank_from);
    journal->addr = MAX(MAX(store->space.end, store->space.fresh_from), size - MIN(size, journal->bytes.nbytes));
    return pages_flush_before(store, &(struct extent){journal->addr, journal->bytes.nbytes, journal->bytes.bytes});
}

/* All of it, so that the space still counts as never written. */
int
journal_erase(struct store *store, const struct journal *journal)
{
    memset(journal->bytes.bytes, 0, journal->bytes.nbytes);
    return io_write(store, H5FD_MEM_SUPER, journal->addr, journal->bytes.nbytes, journal->bytes.bytes);
}

void
journal_release(struct journal *journal)
{
    buffer_release(&journal->bytes);
}

/* Leaves the journal empty unless the file ends in a whole one. */
static int
journal_read(struct store *store, struct journal *journal)
{
    uint8_t trailer[TRAILER_NBYTES];
    if (store->size < sizeof trailer)
        return 0;
    TRY(io_read(store, H5FD_MEM_SUPER, store->size - sizeof trailer, sizeof trailer, trailer));
    struct cursor in = cursor_over(trailer, sizeof trailer, ENCODING_PLAIN);
    uint64_t records_nbytes = cursor_u64(&in);
    unsigned version = cursor_u32(&in);
    uint32_t checksum = cursor_u32(&in);
    if (memcmp(in.at, SIGNATURE, sizeof SIGNATURE) != 0 || records_nbytes > store->size - sizeof trailer)
        return 0;
    journal->addr = store->size - sizeof trailer - records_nbytes;
    TRY(buffer_resize(&journal->bytes, records_nbytes + sizeof trailer));
    TRY(io_read(store, H5FD_MEM_SUPER, journal->addr, journal->bytes.nbytes, journal->bytes.bytes));
    if (checksum != checksum_lookup3(journal->bytes.bytes, records_nbytes + SUMMED_TRAILER_NBYTES, 0))
        journal->bytes.nbytes = 0;
    else if (version != JOURNAL_VERSION)
        return FAIL(FILE, VERSION, "the file ends in a journal of version %u, which a later h5loom must recover",
                    version);
    return 0;
}

static struct cursor
records_of(const struct journal *journal)
{
    return cursor_over(journal->bytes.bytes, journal->bytes.nbytes - TRAILER_NBYTES, ENCODING_PLAIN);
}

/* Gives the new bytes, or none if the record is malformed. The old bytes lie just before them. */
static struct extent
record_decode(struct cursor *in)
{
    struct extent record = {.addr = cursor_u64(in)};
    record.nbytes = cursor_u64(in);
    cursor_skip(in, record.nbytes);
    record.memory = (void *)cursor_bytes(in, record.nbytes);
    return in->overrun ? (struct extent){0} : record;
}

/* 1 unless some byte is neither old nor new, which means that another library has written the file since. */
static int
journal_applies(struct store *store, const struct journal *journal)
{
    AUTO(buffer) stored = {0};
    for (struct cursor in = records_of(journal); cursor_left(&in);) {
        struct extent record = record_decode(&in);
        if (!record.nbytes || record.addr > journal->addr || record.nbytes > journal->addr - record.addr)
            return 0;
        TRY(buffer_resize(&stored, record.nbytes));
        TRY(io_read(store, H5FD_MEM_SUPER, record.addr, record.nbytes, stored.bytes));
        const uint8_t *new = record.memory, *old = new - record.nbytes;
        for (size_t i = 0; i < record.nbytes; i++)
            if (stored.bytes[i] != old[i] && stored.bytes[i] != new[i])
                return 0;
    }
    return 1;
}

static int
journal_find(struct store *store, struct journal *journal)
{
    int applies = 0;
    TRY(journal_read(store, journal));
    if (journal->bytes.nbytes)
        TRY(applies = journal_applies(store, journal));
    if (journal->bytes.nbytes && !applies) {
        if (store->is_writable)
            TRY(journal_erase(store, journal));
        journal->bytes.nbytes = 0;
    }
    return 0;
}

static int
journal_share(struct store *store, struct journal *journal)
{
    uint64_t nbytes = journal->bytes.nbytes;
    TRY(comm_broadcast(store->comm, 0, &nbytes, sizeof nbytes));
    if (!nbytes)
        return 0;
    TRY(comm_agree(store->comm, buffer_resize(&journal->bytes, nbytes)));
    return comm_broadcast(store->comm, 0, journal->bytes.bytes, nbytes);
}

int
store_recover(struct store *store)
{
    if (!(store->file->feature_flags & H5FD_FEAT_DEFAULT_VFD_COMPATIBLE) && store->file->cls->value != H5_VFD_CORE &&
        store->file->cls->value != H5_VFD_ROS3)
        return 0;
    AUTO(journal) journal = {0};
    TRY(comm_agree(store->comm, store_is_scribe(store) ? journal_find(store, &journal) : 0));
    TRY(journal_share(store, &journal));
    if (!journal.bytes.nbytes)
        return 0;
    AUTO_FREE VECTOR(struct extent) records = {0};
    int status = 0;
    for (struct cursor in = records_of(&journal); status == 0 && cursor_left(&in);)
        status = VECTOR_PUSH(&records, record_decode(&in));
    TRY(comm_agree(store->comm, status));
    TRY(store_overlay(store, records.items, records.count));
    if (store->is_writable)
        TRY(comm_agree(store->comm, store_is_scribe(store) ? journal_erase(store, &journal) : 0));
    return 1;
}
