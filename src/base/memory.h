/*
 * Allocation, scope-bound cleanup and the three growable containers: buffer, vector and arena.
 * Everything here pushes its own error when memory runs out, and what it returns is released with free.
 */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdint.h>
#include <stdlib.h>

/* AUTO(buffer) bytes = {0}; runs buffer_release at scope exit. */
#define AUTO(name) __attribute__((cleanup(name##_release), unused)) struct name
/* Frees a pointer, or the items of a VECTOR, at scope exit. TAKE moves a pointer out first. */
#define AUTO_FREE     __attribute__((cleanup(memory_free_indirect)))
#define TAKE(pointer) ((__typeof__(pointer))memory_take(&(pointer)))

void memory_free_indirect(void *pointer_to_pointer);
void *memory_take(void *pointer_to_pointer);

/* A size of zero gives a valid pointer too. count * size is checked. */
void *memory_allocate(size_t count, size_t size) __attribute__((malloc));
void *memory_zeroed(size_t count, size_t size) __attribute__((malloc));
/* On failure the old memory stays valid. */
void *memory_resize(void *memory, size_t count, size_t size);
void *memory_duplicate(const void *memory, size_t nbytes);
char *string_duplicate(const char *text);
char *string_duplicate_n(const char *text, size_t max_length);
char *string_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Copies as much of the text as fits, terminated, as the H5*get_name calls do, and returns its whole length. */
size_t string_copy_out(const char *text, char *out, size_t out_nbytes);

struct buffer {
    uint8_t *bytes;
    size_t nbytes, capacity;
};

/* Both keep the contents; new bytes are not initialised. */
int buffer_reserve(struct buffer *buffer, size_t capacity);
int buffer_resize(struct buffer *buffer, size_t nbytes);
int buffer_append(struct buffer *buffer, const void *bytes, size_t nbytes);
struct buffer buffer_take(struct buffer *buffer);
void buffer_release(struct buffer *buffer);

/* A growable array; zero-initialise it and free its items. VECTOR_PUSH and VECTOR_RESERVE yield 0 or -1. */
#define VECTOR(type)            \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
#define VECTOR_RESERVE(vector, wanted) \
    ((wanted) <= (vector)->capacity    \
         ? 0                           \
         : vector_grow(&(vector)->items, &(vector)->capacity, wanted, sizeof(__typeof__(*(vector)->items))))
#define VECTOR_PUSH(vector, ...) \
    (VECTOR_RESERVE(vector, (vector)->count + 1) < 0 ? -1 : ((vector)->items[(vector)->count++] = (__VA_ARGS__), 0))
#define VECTOR_EACH(item, vector) \
    for (__typeof__(*(vector)->items) *item = (vector)->items; item && item < (vector)->items + (vector)->count; item++)

int vector_grow(void *pointer_to_items, size_t *capacity, size_t wanted, size_t item_nbytes);

/* Many small allocations, zeroed, that are released together. Zero-initialise it. */
struct arena {
    struct arena_page *pages;
    size_t left_nbytes;
};

#define ARENA_ARRAY(arena, count, out) ((*(out) = arena_allocate(arena, count, sizeof(__typeof__(**(out))))) ? 0 : -1)

void *arena_allocate(struct arena *arena, size_t count, size_t size);
char *arena_string(struct arena *arena, const char *text, size_t length);
void arena_release(struct arena *arena);

#endif
