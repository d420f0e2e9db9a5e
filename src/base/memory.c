#include "base/memory.h"

#include <stdalign.h>

#include "base/call.h"
#include "base/shortage.h"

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
    void *memory = memory_take(pointer_to_pointer);
    if (memory)
        free(memory);
}

static __attribute__((cold, noinline)) void *
out_of_memory(size_t count, size_t size)
{
    return FAIL_NULL(RESOURCE, NOSPACE, "no memory for %zu items of %zu bytes", count, size);
}

/* Without a stack, not even that could be allocated. */
bool
shortage_since(size_t depth)
{
    const struct error_stack *stack = this_thread.errors;
    for (size_t i = depth; stack && i < stack->count; i++)
        if (stack->records[i].func_name && strcmp(stack->records[i].func_name, "out_of_memory") == 0)
            return true;
    return !stack;
}

int
error_forgive(size_t depth)
{
    if (shortage_since(depth))
        return -1;
    error_rewind(depth);
    return 0;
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

static __attribute__((noinline)) int
arena_add_page(struct arena *arena, size_t nbytes)
{
    enum {
        FIRST_PAGE_NBYTES = 960,
        LARGEST_PAGE_NBYTES = 1 << 20
    };
    size_t usual = arena->pages ? MIN(2 * arena->pages->nbytes, LARGEST_PAGE_NBYTES) : FIRST_PAGE_NBYTES;
    struct arena_page *page = memory_allocate(sizeof *page + MAX(nbytes, usual), 1);
    TRY_POINTER(page);
    page->next = arena->pages;
    page->nbytes = arena->left_nbytes = MAX(nbytes, usual);
    arena->pages = page;
    return 0;
}

/* Uninitialised room. */
static inline void *
arena_take(struct arena *arena, size_t nbytes, size_t alignment)
{
    if (!arena->pages || nbytes > arena->left_nbytes)
        TRY_OR_NULL(arena_add_page(arena, nbytes));
    arena->left_nbytes = (arena->left_nbytes - nbytes) / alignment * alignment;
    return arena->pages->bytes + arena->left_nbytes;
}

void *
arena_allocate(struct arena *arena, size_t count, size_t size)
{
    ptrdiff_t nbytes;
    if (multiply_overflows(count, size, &nbytes))
        return out_of_memory(count, size);
    void *room = arena_take(arena, (size_t)nbytes, alignof(max_align_t));
    return room ? memset(room, 0, (size_t)nbytes) : NULL;
}

char *
arena_string(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_take(arena, length + 1, 1);
    if (!copy)
        return NULL;
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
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
