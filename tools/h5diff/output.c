#include "h5diff/output.h"

#include <errno.h>
#include <unistd.h>

#include "lib/progress.h"

const char *
output_directory(void)
{
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : "/tmp";
}

/* The file has no name, so it goes however the program ends. */
static FILE *
open_overflow(void)
{
    AUTO_FREE char *name = tool_format("%s/ph5diff-XXXXXX", output_directory());
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    unlink(name);
    return fdopen(descriptor, "w+");
}

void
output_flush(struct output *output)
{
    struct text *text = &output->text;
    if (output->kind == OUTPUT_PRINTED && text->length) {
        progress_clear();
        fwrite(text->bytes, 1, text->length, stdout);
    } else if (output->kind == OUTPUT_SPOOLED && !output->error) {
        if (!output->overflow)
            output->overflow = open_overflow();
        if (!output->overflow || fwrite(text->bytes, 1, text->length, output->overflow) != text->length)
            output->error = errno;
    }
    output->npassed += text->length;
    text->length = 0;
}

void
output_release(struct output *output)
{
    if (output->overflow)
        fclose(output->overflow);
    text_release(&output->text);
}

void
output_rewind(struct output *output)
{
    if (output->overflow && !output->error &&
        (fflush(output->overflow) != 0 || fseek(output->overflow, 0, SEEK_SET) != 0))
        output->error = errno;
}

void
output_take(struct output *output, char *bytes, size_t nbytes)
{
    size_t from_file = MIN(nbytes, output->npassed);
    if (from_file && fread(bytes, 1, from_file, output->overflow) != from_file) {
        output->error = errno ? errno : EIO;
        memset(bytes, '?', from_file);
    }
    output->npassed -= from_file;
    if (nbytes > from_file)
        memcpy(bytes + from_file, output->text.bytes + output->ntaken, nbytes - from_file);
    output->ntaken += nbytes - from_file;
}
