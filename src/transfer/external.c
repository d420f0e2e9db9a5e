#include "transfer/external.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "trace/recorder.h"

int
external_finish(struct external_cursor *cursor)
{
    if (!cursor->file)
        return 0;
    AUTO_FREE char *path = TAKE(cursor->path);
    cursor->file = NULL;
    return close(cursor->descriptor) < 0
               ? FAIL_ERRNO(EFL, CANTCLOSEFILE, errno, "cannot close the external raw data file '%s'", path)
               : 0;
}

static int
cursor_open(struct external_cursor *cursor, const struct storage *storage, const struct external_file *file,
            enum transfer_direction direction)
{
    if (cursor->file == file)
        return 0;
    TRY(external_finish(cursor));
    const char *prefix = storage->external_prefix;
    AUTO_FREE char *path = prefix && *prefix && file->name[0] != '/' ? string_format("%s/%s", prefix, file->name)
                                                                     : string_duplicate(file->name);
    TRY_POINTER(path);
    int descriptor = open(path, (direction == TRANSFER_READ ? O_RDONLY : O_RDWR | O_CREAT) | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return FAIL_ERRNO(EFL, CANTOPENFILE, errno, "unable to open external raw data file '%s'", path);
    *cursor = (struct external_cursor){file, TAKE(path), descriptor};
    return 0;
}

/* What lies past the end of an external file reads as zeros. */
static int
move_bytes(const struct external_cursor *cursor, enum transfer_direction direction, off_t offset, size_t nbytes,
           uint8_t *memory)
{
    const bool is_read = direction == TRANSFER_READ;
    RECORD_REQUEST(cursor->path, is_read ? 0 : REQUEST_WRITE, (uint64_t)offset, nbytes);
    while (nbytes) {
        ssize_t done = is_read ? pread(cursor->descriptor, memory, nbytes, offset)
                               : pwrite(cursor->descriptor, memory, nbytes, offset);
        if (done < 0 && errno == EINTR)
            continue;
        if (done == 0 && is_read) {
            memset(memory, 0, nbytes);
            break;
        }
        if (done <= 0)
            return FAIL_ERRNO(EFL, READERROR, done ? errno : EIO, "cannot %s the external raw data file '%s'",
                              is_read ? "read" : "write", cursor->path);
        offset += done;
        memory += done;
        nbytes -= (size_t)done;
    }
    return 0;
}

static int
move_run(struct external_cursor *cursor, const struct storage *storage, enum transfer_direction direction,
         hsize_t start, size_t nbytes, uint8_t *memory)
{
    for (size_t i = 0; i < storage->external.count && nbytes; i++) {
        const struct external_file *file = &storage->external.files[i];
        if (start >= file->nbytes) {
            start -= file->nbytes;
            continue;
        }
        const size_t here_nbytes = MIN(nbytes, file->nbytes - start);
        off_t offset, end;
        if (add_overflows(file->offset, start, &offset) || add_overflows(offset, here_nbytes, &end))
            return FAIL(EFL, OVERFLOW, "an offset in the external file '%s' is too large", file->name);
        TRY(cursor_open(cursor, storage, file, direction));
        TRY(move_bytes(cursor, direction, offset, here_nbytes, memory));
        memory += here_nbytes;
        nbytes -= here_nbytes;
        start = 0;
    }
    return nbytes ? FAIL(EFL, OVERFLOW, "the selection passes the end of the dataset's external files") : 0;
}

int
external_move(struct external_cursor *cursor, const struct storage *storage, enum transfer_direction direction,
              const struct piece_frame *frame, const struct piece *pieces, size_t count)
{
    const size_t unit = frame->unit_nbytes;
    for (const struct piece *piece = pieces; piece < pieces + count; piece++)
        for (uint64_t run = 0; run < piece->count; run++)
            TRY(move_run(cursor, storage, direction, frame->addr + (piece->file + run * piece->file_step) * unit,
                         piece->length * unit,
                         (uint8_t *)frame->memory + (piece->memory + run * piece->memory_step) * unit));
    return 0;
}
