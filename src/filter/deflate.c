/* The deflate filter: one zlib stream. Its one value is the level, 0 to 9. */
#include "filter/builtin.h"
#include "filter/workspace.h"

enum inflation {
    INFLATED,
    NEEDS_ROOM,
    DAMAGED
};

static int
no_memory(void)
{
    return FAIL(RESOURCE, NOSPACE, "no memory for the state of the deflate filter");
}

#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>

void
deflate_release(struct workspace *workspace)
{
    libdeflate_free_compressor(TAKE(workspace->compressor));
    libdeflate_free_decompressor(TAKE(workspace->decompressor));
}

static int
compress_chunk(struct workspace *workspace, unsigned level, struct pass *pass)
{
    if (!workspace->compressor || workspace->level != level) {
        libdeflate_free_compressor(workspace->compressor);
        workspace->level = level;
        if (!(workspace->compressor = libdeflate_alloc_compressor((int)level)))
            return no_memory();
    }
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, libdeflate_zlib_compress_bound(workspace->compressor, pass->in_nbytes)));
    pass->out_nbytes =
        libdeflate_zlib_compress(workspace->compressor, pass->in, pass->in_nbytes, out, pass->out_nbytes);
    return pass->out_nbytes ? 0 : FAIL(PLINE, CANTFILTER, "deflate failed");
}

static int
inflate_chunk(struct workspace *workspace, struct pass *pass, uint8_t *out)
{
    if (!workspace->decompressor && !(workspace->decompressor = libdeflate_alloc_decompressor()))
        return no_memory();
    enum libdeflate_result result = libdeflate_zlib_decompress(workspace->decompressor, pass->in, pass->in_nbytes, out,
                                                               pass->out_nbytes, &pass->out_nbytes);
    return result == LIBDEFLATE_SUCCESS ? INFLATED : result == LIBDEFLATE_INSUFFICIENT_SPACE ? NEEDS_ROOM : DAMAGED;
}

#else
#define ZLIB_CONST
#include <zlib.h>

void
deflate_release(struct workspace *workspace)
{
    deflateEnd(workspace->compressor);
    inflateEnd(workspace->decompressor);
    free(TAKE(workspace->compressor));
    free(TAKE(workspace->decompressor));
}

/* Runs deflate or inflate to the end. zlib counts in 32 bits, so it is fed in pieces. */
static int
pump(z_stream *stream, int (*work)(z_stream *, int), struct pass *pass, uint8_t *out)
{
    stream->next_in = pass->in;
    stream->next_out = out;
    int result;
    do {
        size_t in_left = pass->in_nbytes - (size_t)(stream->next_in - pass->in);
        stream->avail_in = (uInt)MIN(in_left, UINT_MAX);
        stream->avail_out = (uInt)MIN(pass->out_nbytes - (size_t)(stream->next_out - out), UINT_MAX);
        result = work(stream, work == deflate && stream->avail_in == in_left ? Z_FINISH : Z_NO_FLUSH);
    } while (result == Z_OK);
    if (result == Z_STREAM_END)
        pass->out_nbytes = (size_t)(stream->next_out - out);
    return result;
}

static int
compress_chunk(struct workspace *workspace, unsigned level, struct pass *pass)
{
    if (!workspace->compressor)
        TRY_POINTER(workspace->compressor = memory_zeroed(1, sizeof(z_stream)));
    z_stream *stream = workspace->compressor;
    if (workspace->level != level || deflateReset(stream) != Z_OK) {
        deflateEnd(stream);
        workspace->level = level;
        if (deflateInit(stream, (int)level) != Z_OK)
            return no_memory();
    }
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, deflateBound(stream, pass->in_nbytes)));
    return pump(stream, deflate, pass, out) == Z_STREAM_END ? 0 : FAIL(PLINE, CANTFILTER, "deflate failed");
}

static int
inflate_chunk(struct workspace *workspace, struct pass *pass, uint8_t *out)
{
    if (!workspace->decompressor)
        TRY_POINTER(workspace->decompressor = memory_zeroed(1, sizeof(z_stream)));
    z_stream *stream = workspace->decompressor;
    if (inflateReset(stream) != Z_OK && inflateInit(stream) != Z_OK)
        return no_memory();
    int result = pump(stream, inflate, pass, out);
    return result == Z_STREAM_END ? INFLATED : result == Z_BUF_ERROR && !stream->avail_out ? NEEDS_ROOM : DAMAGED;
}
#endif

static int
deflate_apply(struct pass *pass)
{
    if (pass->step->nvalues != 1 || pass->step->values[0] > 9)
        return FAIL(ARGS, BADVALUE, "deflate needs one level from 0 to 9");
    struct workspace *workspace;
    TRY_POINTER(workspace = workspace_get());
    return compress_chunk(workspace, pass->step->values[0], pass);
}

static int
deflate_reverse(struct pass *pass)
{
    enum {
        HEADROOM_NBYTES = 64 /* for what an earlier filter may have added */
    };
    struct workspace *workspace;
    TRY_POINTER(workspace = workspace_get());
    for (size_t room = pass->chunk_nbytes + (pass->chunk ? 0 : HEADROOM_NBYTES);; room = 2 * room + HEADROOM_NBYTES) {
        uint8_t *out;
        TRY_POINTER(out = pass_output(pass, room));
        int result = inflate_chunk(workspace, pass, out);
        if (result == DAMAGED)
            return FAIL(PLINE, CANTINIT, "inflate() failed: the compressed bytes are damaged");
        if (result != NEEDS_ROOM)
            return result;
    }
}

const struct builtin_filter deflate_filter = {"deflate", deflate_apply, deflate_reverse, NULL};
