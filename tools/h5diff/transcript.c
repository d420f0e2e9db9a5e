#include "h5diff/transcript.h"

#include <errno.h>
#include <unistd.h>

#include "lib/progress.h"

const char *
transcript_directory(void)
{
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : "/tmp";
}

/* The file has no name, so it goes however the program ends. */
static FILE *
open_overflow(void)
{
    AUTO_FREE char *name = tool_format("%s/ph5diff-XXXXXX", transcript_directory());
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    unlink(name);
    return fdopen(descriptor, "w+");
}

void
transcript_flush(struct transcript *transcript)
{
    struct text *text = &transcript->text;
    if (transcript->kind == TRANSCRIPT_PRINTED && text->length) {
        progress_clear();
        fwrite(text->bytes, 1, text->length, stdout);
    } else if (transcript->kind == TRANSCRIPT_SPOOLED && !transcript->error) {
        if (!transcript->overflow)
            transcript->overflow = open_overflow();
        if (!transcript->overflow || fwrite(text->bytes, 1, text->length, transcript->overflow) != text->length)
            transcript->error = errno;
    }
    transcript->npassed += text->length;
    text->length = 0;
}

void
transcript_release(struct transcript *transcript)
{
    if (transcript->overflow)
        fclose(transcript->overflow);
    text_release(&transcript->text);
}

void
transcript_rewind(struct transcript *transcript)
{
    if (transcript->overflow && !transcript->error &&
        (fflush(transcript->overflow) != 0 || fseek(transcript->overflow, 0, SEEK_SET) != 0))
        transcript->error = errno;
}

void
transcript_take(struct transcript *transcript, char *bytes, size_t nbytes)
{
    size_t from_file = MIN(nbytes, transcript->npassed);
    if (from_file && fread(bytes, 1, from_file, transcript->overflow) != from_file) {
        transcript->error = errno ? errno : EIO;
        memset(bytes, '?', from_file);
    }
    transcript->npassed -= from_file;
    if (nbytes > from_file)
        memcpy(bytes + from_file, transcript->text.bytes + transcript->ntaken, nbytes - from_file);
    transcript->ntaken += nbytes - from_file;
}
