/* The deflate filter: one zlib stream. Its one value is the level, 0 to 9. */
#define ZLIB_CONST
#include <zlib.h>

#include "filter/deflate_level.h"
#include "filter/noise.h"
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
compress_with_zlib(struct workspace *workspace, unsigned level, struct pass *pass)
{
    if (!workspace->zlib_streams[level])
        TRY_POINTER(workspace->zlib_streams[level] = memory_zeroed(1, sizeof(z_stream)));
    z_stream *stream = workspace->zlib_streams[level];
    if (deflateReset(stream) != Z_OK && deflateInit(stream, (int)level) != Z_OK)
        return no_memory();
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, deflateBound(stream, pass->in_nbytes)));
    return pump(stream, deflate, pass, out) == Z_STREAM_END ? 0 : FAIL(PLINE, CANTFILTER, "deflate failed");
}

static void
release_zlib_streams(struct workspace *workspace)
{
    for (size_t level = 0; level < COUNT_OF(workspace->zlib_streams); level++) {
        deflateEnd(workspace->zlib_streams[level]);
        free(TAKE(workspace->zlib_streams[level]));
    }
}

#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>

void
deflate_release(struct workspace *workspace)
{
    release_zlib_streams(workspace);
    for (size_t level = 0; level < COUNT_OF(workspace->compressors); level++)
        libdeflate_free_compressor(TAKE(workspace->compressors[level]));
    libdeflate_free_decompressor(TAKE(workspace->decompressor));
}

enum {
    ZLIB_HEAD_NBYTES = 2,
    ZLIB_TAIL_NBYTES = 4,
    STORED_HEAD_NBYTES = 5,
    MAX_STORED_NBYTES = 65535
};

/* Blocks that are not the last one. They end on a whole byte, so any deflate stream can follow them. */
static uint8_t *
store_blocks(uint8_t *out, const uint8_t *in, size_t nbytes)
{
    for (size_t done = 0; done < nbytes; done += MAX_STORED_NBYTES) {
        size_t length = MIN(nbytes - done, MAX_STORED_NBYTES);
        store_uint(out, STORED_HEAD_NBYTES, (uint64_t)length << 8 | (uint64_t)(length ^ 0xffff) << 24);
        out = mempcpy(out + STORED_HEAD_NBYTES, in + done, length);
    }
    return out;
}

/* Sets *nbytes to 0 if the stream does not fit. */
static int
run_level(struct workspace *workspace, unsigned level, const uint8_t *in, size_t in_nbytes, uint8_t *out,
          size_t *nbytes)
{
    if (!workspace->compressors[level] && !(workspace->compressors[level] = libdeflate_alloc_compressor((int)level)))
        return no_memory();
    *nbytes = libdeflate_deflate_compress(workspace->compressors[level], in, in_nbytes, out, *nbytes);
    return 0;
}

/* *nbytes is the room, and then the size. Lazy matching can go astray on regular numbers, so greedy is tried too. */
static int
compress_stream(struct workspace *workspace, unsigned level, const uint8_t *in, size_t in_nbytes, uint8_t *out,
                size_t *nbytes)
{
    TRY(run_level(workspace, level, in, in_nbytes, out, nbytes));
    if (!*nbytes)
        return FAIL(PLINE, CANTFILTER, "deflate failed");
    if (level < FIRST_LAZY_LEVEL || *nbytes > in_nbytes / 2 || *nbytes < in_nbytes / 8)
        return 0;
    size_t fewer = *nbytes;
    TRY(run_level(workspace, GREEDY_LEVEL, in, in_nbytes, out + *nbytes, &fewer));
    if (fewer) {
        memcpy(out, out + *nbytes, fewer);
        *nbytes = fewer;
    }
    return 0;
}

static int
compress_chunk(struct workspace *workspace, unsigned zlib_level, struct pass *pass)
{
    size_t nstored = zlib_level ? noise_prefix(pass->in, pass->in_nbytes) : 0, nleft = pass->in_nbytes - nstored;
    const unsigned level = deflate_level(pass, zlib_level, nstored);
    if (level == USE_ZLIB)
        return compress_with_zlib(workspace, zlib_level, pass);
    size_t nbytes = libdeflate_deflate_compress_bound(NULL, nleft);
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, ZLIB_HEAD_NBYTES + nstored +
                                            STORED_HEAD_NBYTES * divide_up(nstored, MAX_STORED_NBYTES) + nbytes +
                                            ZLIB_TAIL_NBYTES));
    /* A window of 32 KB, then a hint at the level with the bits that make the two bytes a multiple of 31. */
    out[0] = 0x78;
    out[1] = zlib_level < 2 ? 0x01 : zlib_level < 6 ? 0x5e : zlib_level == 6 ? 0x9c : 0xda;
    uint8_t *at = store_blocks(out + ZLIB_HEAD_NBYTES, pass->in, nstored);
    TRY(compress_stream(workspace, level, pass->in + nstored, nleft, at, &nbytes));
    store_uint(at + nbytes, ZLIB_TAIL_NBYTES, __builtin_bswap32(libdeflate_adler32(1, pass->in, pass->in_nbytes)));
    pass->out_nbytes = (size_t)(at - out) + nbytes + ZLIB_TAIL_NBYTES;
    return 0;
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

void
deflate_release(struct workspace *workspace)
{
    release_zlib_streams(workspace);
    inflateEnd(workspace->decompressor);
    free(TAKE(workspace->decompressor));
}

static int
compress_chunk(struct workspace *workspace, unsigned level, struct pass *pass)
{
    return compress_with_zlib(workspace, level, pass);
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
