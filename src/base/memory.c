#include "base/memory.h"

#include <stdalign.h>

#include "base/base.h"

void *
memory_take(void *pointer_to_pointer)
{
    void *pointer, *none = NULL;
    memcpy(&pointer, pointer_to_pointer, sizeof pointer);
    memcpy(pointer_to_pointer, &none, sizeof none);
    return pointer;
}

void
memory_free_indirect(void *pointer_to_pointer)
{
    free(memory_take(pointer_to_pointer));
}

static void *
out_of_memory(size_t count, size_t size)
{
    return FAIL_NULL(RESOURCE, NOSPACE, "no memory for %zu items of %zu bytes", count, size);
}

void *
memory_resize(void *memory, size_t count, size_t size)
{
    ptrdiff_t nbytes;
    void *resized = multiply_overflows(count, size, &nbytes) ? NULL : realloc(memory, nbytes ? (size_t)nbytes : 1);
    return resized ? resized : out_of_memory(count, size);
}

void *
memory_allocate(size_t count, size_t size)
{
    ptrdiff_t nbytes;
    void *memory = multiply_overflows(count, size, &nbytes) ? NULL : malloc(nbytes ? (size_t)nbytes : 1);
    return memory ? memory : out_of_memory(count, size);
}

void *
memory_zeroed(size_t count, size_t size)
{
    ptrdiff_t nbytes;
    void *memory = multiply_overflows(count, size, &nbytes) ? NULL : calloc(nbytes ? (size_t)nbytes : 1, 1);
    return memory ? memory : out_of_memory(count, size);
}

void *
memory_duplicate(const void *memory, size_t nbytes)
{
    void *copy = memory_allocate(nbytes, 1);
    return copy && nbytes ? memcpy(copy, memory, nbytes) : copy;
}

char *
string_duplicate(const char *text)
{
    return memory_duplicate(text, strlen(text) + 1);
}

char *
string_duplicate_n(const char *text, size_t max_length)
{
    char *copy = strndup(text, max_length);
    return copy ? copy : out_of_memory(max_length, 1);
}

char *
string_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? out_of_memory(strlen(format), 1) : text;
}

size_t
string_copy_out(const char *text, char *out, size_t out_nbytes)
{
    size_t length = strlen(text);
    if (out && out_nbytes) {
        size_t kept = MIN(length, out_nbytes - 1);
        memcpy(out, text, kept);
        out[kept] = '\0';
    }
    return length;
}

int
vector_grow(void *pointer_to_items, size_t *capacity, size_t wanted, size_t item_nbytes)
{
    size_t grown = MAX(wanted, *capacity + *capacity / 2 + 8);
    void *items;
    memcpy(&items, pointer_to_items, sizeof items);
    TRY_POINTER(items = memory_resize(items, grown, item_nbytes));
    memcpy(pointer_to_items, &items, sizeof items);
    *capacity = grown;
    return 0;
}

int
buffer_reserve(struct buffer *buffer, size_t capacity)
{
    return capacity <= buffer->capacity && buffer->bytes ? 0
                                                         : vector_grow(&buffer->bytes, &buffer->capacity, capacity, 1);
}

int
buffer_resize(struct buffer *buffer, size_t nbytes)
{
    TRY(buffer_reserve(buffer, nbytes));
    buffer->nbytes = nbytes;
    return 0;
}

int
buffer_append(struct buffer *buffer, const void *bytes, size_t nbytes)
{
    size_t before = buffer->nbytes, after;
    TRY(buffer_resize(buffer, add_overflows(before, nbytes, &after) ? SIZE_MAX : after));
    if (nbytes)
        memcpy(buffer->bytes + before, bytes, nbytes);
    return 0;
}

struct buffer
buffer_take(struct buffer *buffer)
{
    struct buffer taken = *buffer;
    *buffer = (struct buffer){0};
    return taken;
}

void
buffer_release(struct buffer *buffer)
{
    free(buffer_take(buffer).bytes);
}

struct arena_page {
    struct arena_page *next;
    size_t nbytes;
    alignas(max_align_t) uint8_t bytes[];
};

void *
arena_allocate(struct arena *arena, size_t count, size_t size)
{
    enum {
        FIRST_PAGE_NBYTES = 960,
        LARGEST_PAGE_NBYTES = 1 << 20
    };
    ptrdiff_t wanted;
    if (multiply_overflows(count, size, &wanted))
        return out_of_memory(count, size);
    size_t nbytes = round_up((size_t)wanted, alignof(max_align_t));
    if (!arena->pages || nbytes > arena->left_nbytes) {
        size_t usual = arena->pages ? MIN(2 * arena->pages->nbytes, LARGEST_PAGE_NBYTES) : FIRST_PAGE_NBYTES;
        struct arena_page *page = memory_allocate(sizeof *page + MAX(nbytes, usual), 1);
        if (!page)
            return NULL;
        page->next = arena->pages;
        page->nbytes = arena->left_nbytes = MAX(nbytes, usual);
        arena->pages = page;
    }
    arena->left_nbytes -= nbytes;
    return memset(arena->pages->bytes + arena->left_nbytes, 0, nbytes);
}

char *
arena_string(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void
arena_release(struct arena *arena)
{
    while (arena->pages) {
        struct arena_page *page = arena->pages;
        arena->pages = page->next;
        free(page);
    }
    arena->left_nbytes = 0;
}
