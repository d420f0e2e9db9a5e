#include "api/outer_codes.h"

#include <fnmatch.h>

static const struct rule {
    const hid_t *cause_major, *cause_minor, *major, *minor;
    const char *const *functions;
} rules[] = {
#define RULE(cause_major, cause_minor, major, minor, ...)                                \
    {&H5E_##cause_major##_g, &H5E_##cause_minor##_g, &H5E_##major##_g, &H5E_##minor##_g, \
     (const char *const[]){__VA_ARGS__, NULL}},
#include "api/outer_codes.def"
#undef RULE
};

static const struct rule *
find_rule(const char *function, const H5E_error2_t *cause)
{
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (cause->maj_num != *rule->cause_major || cause->min_num != *rule->cause_minor)
            continue;
        for (const char *const *pattern = rule->functions; *pattern; pattern++)
            if ((*pattern)[0] == function[2] && fnmatch(*pattern, function + 2, 0) == 0)
                return rule;
    }
    return NULL;
}

void
outer_codes_push(const struct call *call)
{
    const struct error_stack *stack = this_thread.errors;
    const struct rule *rule = find_rule(call->function, &stack->records[call->error_depth]);
    const H5E_error2_t *outermost = &stack->records[stack->count - 1];
    if (rule && (outermost->maj_num != *rule->major || outermost->min_num != *rule->minor))
        error_push(__FILE__, call->function, __LINE__, *rule->major, *rule->minor, 0, "%s failed", call->function);
}
