/*
 * An expression becomes a postfix program, with its constant parts folded: in integers while both sides are integers,
 * as in C. Any name stands for the element. Each step's result is cast back to the element's type.
 */
#include "type/transform.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>

#include "type/numbers.h"

enum {
    MAX_NESTING = 256,
    BLOCK_COUNT = 256
};

struct constant {
    bool is_real;
    int64_t whole;
    double real;
};

/* Pushes the elements, or combines the top two blocks, or the top one and a constant. */
struct instruction {
    enum {
        PUSH_ELEMENTS,
        WITH_BLOCK,
        WITH_CONSTANT_LEFT,
        WITH_CONSTANT_RIGHT,
        FILL_CONSTANT
    } form;
    char operation;
    double constant;
};

struct transform {
    char *text;
    VECTOR(struct instruction) program;
    size_t stack_depth;
};

struct parser {
    struct transform *transform;
    const char *at;
    locale_t locale; /* in which the decimal mark is a point */
    size_t nesting, height;
};

/* What a part of the expression came to: a constant, or else a block on the stack. */
struct operand {
    bool is_constant;
    struct constant constant;
};

#define OPERATE(operation, a, b) \
    ((operation) == '+' ? (a) + (b) : (operation) == '-' ? (a) - (b) : (operation) == '*' ? (a) * (b) : (a) / (b))

static int
division_by_zero(void)
{
    return FAIL(ARGS, BADVALUE, "the data transform divides an integer by zero");
}

/* Wraps around as unsigned numbers do. */
static uint64_t
operate_whole(char operation, uint64_t a, uint64_t b, bool is_signed)
{
    if (operation == '/' && is_signed)
        return (int64_t)b == -1 ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    return OPERATE(operation, a, b);
}

static int
combine(struct parser *parser, char operation, struct operand *left, struct operand right)
{
    struct constant *a = &left->constant, b = right.constant;
    if (!left->is_constant || !right.is_constant) {
        struct instruction instruction = {left->is_constant   ? WITH_CONSTANT_LEFT
                                          : right.is_constant ? WITH_CONSTANT_RIGHT
                                                              : WITH_BLOCK,
                                          operation, left->is_constant ? a->real : b.real};
        parser->height -= instruction.form == WITH_BLOCK;
        left->is_constant = false;
        return VECTOR_PUSH(&parser->transform->program, instruction);
    }
    if (a->is_real || b.is_real) {
        *a = (struct constant){true, 0, OPERATE(operation, a->real, b.real)};
        return 0;
    }
    if (operation == '/' && !b.whole)
        return division_by_zero();
    a->whole = (int64_t)operate_whole(operation, (uint64_t)a->whole, (uint64_t)b.whole, true);
    a->real = (double)a->whole;
    return 0;
}

static char
peek(struct parser *parser)
{
    while (isspace((unsigned char)*parser->at))
        parser->at++;
    return *parser->at;
}

static int
unexpected(const struct parser *parser)
{
    return FAIL(ARGS, BADVALUE, "the data transform '%.200s' has a syntax error at character %td",
                parser->transform->text, parser->at - parser->transform->text + 1);
}

static int
parse_number(struct parser *parser, struct operand *out)
{
    char *whole_end, *end;
    struct constant number = {.whole = strtoll(parser->at, &whole_end, 10)};
    number.real = strtod_l(parser->at, &end, parser->locale);
    number.is_real = end != whole_end;
    if (end == parser->at || tolower((unsigned char)*whole_end) == 'x')
        return unexpected(parser);
    parser->at = end;
    *out = (struct operand){true, number};
    return 0;
}

static int parse_level(struct parser *parser, bool is_sum, struct operand *out);

static int
parse_factor(struct parser *parser, struct operand *out)
{
    char first = peek(parser);
    *out = (struct operand){0};
    if (isdigit((unsigned char)first) || first == '.')
        return parse_number(parser, out);
    if (isalpha((unsigned char)first)) {
        while (isalnum((unsigned char)*parser->at))
            parser->at++;
        parser->height++;
        parser->transform->stack_depth = MAX(parser->transform->stack_depth, parser->height);
        return VECTOR_PUSH(&parser->transform->program, (struct instruction){.form = PUSH_ELEMENTS});
    }
    if (first != '(' && first != '+' && first != '-')
        return unexpected(parser);
    if (++parser->nesting > MAX_NESTING)
        return FAIL(ARGS, BADVALUE, "the data transform is nested more than %d deep", MAX_NESTING);
    parser->at++;
    if (first == '(') {
        TRY(parse_level(parser, true, out));
        if (peek(parser) != ')')
            return unexpected(parser);
        parser->at++;
    } else {
        struct operand inner;
        TRY(parse_factor(parser, &inner));
        out->is_constant = true;
        TRY(combine(parser, first, out, inner));
    }
    parser->nesting--;
    return 0;
}

/* A sum of products, or a product of factors. */
static int
parse_level(struct parser *parser, bool is_sum, struct operand *out)
{
    TRY(is_sum ? parse_level(parser, false, out) : parse_factor(parser, out));
    for (char operation; (operation = peek(parser)) && strchr(is_sum ? "+-" : "*/", operation);) {
        struct operand right;
        parser->at++;
        TRY(is_sum ? parse_level(parser, false, &right) : parse_factor(parser, &right));
        TRY(combine(parser, operation, out, right));
    }
    return 0;
}

static int
parse(struct parser *parser)
{
    struct operand result;
    TRY(parse_level(parser, true, &result));
    if (peek(parser))
        return unexpected(parser);
    if (!result.is_constant)
        return 0;
    parser->transform->stack_depth = 1;
    return VECTOR_PUSH(&parser->transform->program, (struct instruction){FILL_CONSTANT, 0, result.constant.real});
}

struct transform *
transform_parse(const char *expression)
{
    struct transform *transform = memory_zeroed(1, sizeof *transform);
    int status = -1;
    if (transform && (transform->text = string_duplicate(expression))) {
        struct parser parser = {transform, transform->text, newlocale(LC_ALL_MASK, "C", NULL), 0, 0};
        status = parser.locale ? parse(&parser) : FAIL(RESOURCE, NOSPACE, "no memory for a locale");
        if (parser.locale)
            freelocale(parser.locale);
    }
    if (status < 0)
        transform_destroy(TAKE(transform));
    return transform;
}

const char *
transform_text(const struct transform *transform)
{
    return transform->text;
}

void
transform_destroy(struct transform *transform)
{
    if (!transform)
        return;
    free(transform->text);
    free(transform->program.items);
    free(transform);
}

/* A cast that is defined for every value: it wraps around within 64 bits and stops at their limits. */
static inline uint64_t
whole_from_real(double value)
{
    if (LIKELY(fabs(value) < 0x1p63))
        return (uint64_t)(int64_t)value;
    return value >= 0x1p64 ? UINT64_MAX : value > 0 ? (uint64_t)value : isnan(value) ? 0 : (uint64_t)INT64_MIN;
}

#define CAST_WHOLE(T, value) (T) whole_from_real(value)
#define CAST_REAL(T, value)  (T)(value)
#define BOTH_WHOLE(T, low, operation, a, b) \
    if ((operation) == '/' && !(b))         \
        return division_by_zero();          \
    (a) = (T)operate_whole(operation, (uint64_t)(a), (uint64_t)(b), (low) != 0)
#define BOTH_REAL(T, low, operation, a, b) (a) = (T)OPERATE(operation, a, b)

/* Runs an instruction on the top block; WITH_BLOCK finds its right side just above. */
#define STEP(name, T, kind, low, high, unused)                                                         \
    static int step_##name(struct instruction instruction, void *top, size_t count)                    \
    {                                                                                                  \
        T *block = top;                                                                                \
        char operation = instruction.operation;                                                        \
        double constant = instruction.constant;                                                        \
        for (size_t i = 0; i < count; i++) {                                                           \
            if (instruction.form == WITH_BLOCK) {                                                      \
                BOTH_##kind(T, low, operation, block[i], block[BLOCK_COUNT + i]);                      \
            } else if (instruction.form == WITH_CONSTANT_LEFT) {                                       \
                block[i] = CAST_##kind(T, OPERATE(operation, constant, block[i]));                     \
            } else if (instruction.form == WITH_CONSTANT_RIGHT) {                                      \
                block[i] = CAST_##kind(T, OPERATE(operation, block[i], constant));                     \
            } else {                                                                                   \
                block[i] = CAST_##kind(T, constant);                                                   \
            }                                                                                          \
            memset((char *)&block[i] + NUMBER_VALUE_NBYTES(T), 0, sizeof(T) - NUMBER_VALUE_NBYTES(T)); \
        }                                                                                              \
        return 0;                                                                                      \
    }
#define STEP_ENTRY(name, ...) step_##name,

NUMBERS(STEP, )

int
transform_apply(const struct transform *transform, const struct type *type, void *elements, size_t count)
{
    static int (*const steps[])(struct instruction, void *, size_t) = {NUMBERS(STEP_ENTRY, )};
    enum number number = type->bits.order == H5T_ORDER_HOST ? number_of(type) : NUMBER_NONE;
    if (number == NUMBER_NONE)
        return FAIL(ARGS, BADTYPE, "a data transform needs a native integer or floating-point type in memory");
    size_t block_nbytes = BLOCK_COUNT * type->nbytes;
    AUTO_FREE uint8_t *stack = memory_allocate(transform->stack_depth, block_nbytes);
    TRY_POINTER(stack);
    for (size_t first = 0; first < count; first += BLOCK_COUNT) {
        size_t n = MIN(count - first, BLOCK_COUNT), height = 0;
        uint8_t *block = (uint8_t *)elements + first * type->nbytes;
        VECTOR_EACH (instruction, &transform->program) {
            height += instruction->form == PUSH_ELEMENTS || instruction->form == FILL_CONSTANT;
            height -= instruction->form == WITH_BLOCK;
            uint8_t *top = stack + (height - 1) * block_nbytes;
            if (instruction->form == PUSH_ELEMENTS)
                memcpy(top, block, n * type->nbytes);
            else
                TRY(steps[number](*instruction, top, n));
        }
        memcpy(block, stack, n * type->nbytes);
    }
    return 0;
}
