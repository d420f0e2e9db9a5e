/* Optional operations that connectors name at run time. Each subclass numbers its own, after the native ones. */
#include "vol/connector.h"

static struct subclass {
    VECTOR(struct named_operation {
        char *name;
        int value;
    }) operations;
    int given_count;
} subclasses[H5VL_SUBCLS_REQUEST + 1];

static struct subclass *
subclass_find(H5VL_subclass_t number)
{
    if (number < H5VL_SUBCLS_ATTR || number > H5VL_SUBCLS_REQUEST)
        return FAIL_NULL(ARGS, BADVALUE, "the VOL subclass %d takes no named operations", (int)number);
    return &subclasses[number];
}

static struct named_operation *
subclass_search(const struct subclass *subclass, const char *name)
{
    VECTOR_EACH (operation, &subclass->operations)
        if (strcmp(operation->name, name) == 0)
            return operation;
    return NULL;
}

static struct named_operation *
operation_get(H5VL_subclass_t number, const char *name)
{
    const struct subclass *subclass = subclass_find(number);
    struct named_operation *operation = subclass ? subclass_search(subclass, name) : NULL;
    return operation || !subclass ? operation : FAIL_NULL(VOL, NOTFOUND, "no operation is named '%s'", name);
}

int
operation_register(H5VL_subclass_t number, const char *name, int *value)
{
    struct subclass *subclass = subclass_find(number);
    TRY_POINTER(subclass);
    if (subclass_search(subclass, name))
        return FAIL(VOL, EXISTS, "an operation is already named '%s'", name);
    TRY(VECTOR_RESERVE(&subclass->operations, subclass->operations.count + 1));
    char *copy = string_duplicate(name);
    TRY_POINTER(copy);
    *value = H5VL_RESERVED_NATIVE_OPTIONAL + subclass->given_count++;
    subclass->operations.items[subclass->operations.count++] = (struct named_operation){copy, *value};
    return 0;
}

int
operation_find(H5VL_subclass_t number, const char *name, int *value)
{
    const struct named_operation *operation = operation_get(number, name);
    TRY_POINTER(operation);
    *value = operation->value;
    return 0;
}

int
operation_unregister(H5VL_subclass_t number, const char *name)
{
    struct named_operation *operation = operation_get(number, name);
    TRY_POINTER(operation);
    free(operation->name);
    *operation = subclasses[number].operations.items[--subclasses[number].operations.count];
    return 0;
}

void
operations_release(void)
{
    for (struct subclass *subclass = subclasses; subclass < subclasses + COUNT_OF(subclasses); subclass++) {
        VECTOR_EACH (operation, &subclass->operations)
            free(operation->name);
        free(subclass->operations.items);
        *subclass = (struct subclass){0};
    }
}
