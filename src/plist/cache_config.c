/* The settings for a metadata cache. Ours needs none of them: they are checked, kept and returned. */
#include <math.h>

#include "plist/fapl.h"
#include "plist/property.h"

enum {
    MIN_CACHE_NBYTES = 1 << 10,
    MAX_CACHE_NBYTES = 128 << 20
};

#define CACHE(member, encoded_nbytes) FIELD(H5AC_cache_config_t, member, encoded_nbytes)
#define IMAGE(member)                 FIELD(H5AC_cache_image_config_t, member, 4)

static const struct field cache_fields[] = {
    CACHE(version, 4),
    CACHE(rpt_fcn_enabled, 4),
    CACHE(open_trace_file, 4),
    CACHE(close_trace_file, 4),
    CACHE(trace_file_name, 0),
    CACHE(evictions_enabled, 4),
    CACHE(set_initial_size, 4),
    CACHE(initial_size, 0),
    CACHE(min_clean_fraction, 8),
    CACHE(max_size, 0),
    CACHE(min_size, 0),
    CACHE(epoch_length, 8),
    CACHE(incr_mode, 1),
    CACHE(lower_hr_threshold, 8),
    CACHE(increment, 8),
    CACHE(apply_max_increment, 4),
    CACHE(max_increment, 0),
    CACHE(flash_incr_mode, 1),
    CACHE(flash_multiple, 8),
    CACHE(flash_threshold, 8),
    CACHE(decr_mode, 1),
    CACHE(upper_hr_threshold, 8),
    CACHE(decrement, 8),
    CACHE(apply_max_decrement, 4),
    CACHE(max_decrement, 0),
    CACHE(epochs_before_eviction, 4),
    CACHE(apply_empty_reserve, 4),
    CACHE(empty_reserve, 8),
    CACHE(dirty_bytes_threshold, 4),
    CACHE(metadata_write_strategy, 4),
    {0},
};

static const struct field image_fields[] = {
    IMAGE(version), IMAGE(generate_image), IMAGE(save_resize_status), IMAGE(entry_ageout), {0}};

static bool
cache_equal(const void *a, const void *b)
{
    return fields_equal(cache_fields, a, b);
}

static int
cache_encode(const void *value, struct encoder *out)
{
    encoder_u8(out, sizeof(unsigned));
    encoder_u8(out, sizeof(double));
    fields_encode(cache_fields, value, out);
    return 0;
}

static int
cache_decode(struct cursor *in, void *value)
{
    TRY(cursor_expect_size(in, sizeof(unsigned)));
    TRY(cursor_expect_size(in, sizeof(double)));
    fields_decode(cache_fields, in, value);
    return cache_config_check(value);
}

const struct property_kind kind_cache_config = {.equal = cache_equal, .encode = cache_encode, .decode = cache_decode};

static bool
image_equal(const void *a, const void *b)
{
    return fields_equal(image_fields, a, b);
}

static int
image_encode(const void *value, struct encoder *out)
{
    encoder_u8(out, sizeof(unsigned));
    fields_encode(image_fields, value, out);
    return 0;
}

static int
image_decode(struct cursor *in, void *value)
{
    TRY(cursor_expect_size(in, sizeof(unsigned)));
    fields_decode(image_fields, in, value);
    return 0;
}

const struct property_kind kind_cache_image = {.equal = image_equal, .encode = image_encode, .decode = image_decode};

int
cache_config_check(const H5AC_cache_config_t *config)
{
    if (!config)
        return FAIL(ARGS, BADVALUE, "no cache configuration is given");
    if (config->version != H5AC__CURR_CACHE_CONFIG_VERSION)
        return FAIL(ARGS, BADVALUE, "the cache configuration has the unknown version %d", config->version);
    bool grows = config->incr_mode == H5C_incr__threshold,
         flashes = config->flash_incr_mode == H5C_flash_incr__add_space;
    bool shrinks_by_rate = config->decr_mode == H5C_decr__threshold,
         ages_by_rate = config->decr_mode == H5C_decr__age_out_with_threshold;
    bool ages = ages_by_rate || config->decr_mode == H5C_decr__age_out;
    size_t trace_name_length =
        config->open_trace_file ? strnlen(config->trace_file_name, sizeof config->trace_file_name) : 0;

#define RULE(applies, member, least, most)                    \
    {                                                         \
        applies, #member, (double)config->member, least, most \
    }
    const struct rule {
        bool applies;
        const char *name;
        double value, least, most;
    } rules[] = {
        {config->open_trace_file, "the length of trace_file_name", (double)trace_name_length, 1,
         H5AC__MAX_TRACE_FILE_NAME_LEN},
        RULE(grows || flashes || ages || shrinks_by_rate, evictions_enabled, 1, 1),
        RULE(true, dirty_bytes_threshold, MIN_CACHE_NBYTES / 2.0, MAX_CACHE_NBYTES / 4.0),
        RULE(true, metadata_write_strategy, 0, H5AC_METADATA_WRITE_STRATEGY__DISTRIBUTED),
        RULE(true, max_size, MIN_CACHE_NBYTES, MAX_CACHE_NBYTES),
        RULE(true, min_size, MIN_CACHE_NBYTES, (double)config->max_size),
        RULE(config->set_initial_size, initial_size, (double)config->min_size, (double)config->max_size),
        RULE(true, min_clean_fraction, 0, 1),
        RULE(true, epoch_length, 100, 1000000),
        RULE(true, incr_mode, 0, H5C_incr__threshold),
        RULE(grows, lower_hr_threshold, 0, 1),
        RULE(grows, increment, 1, INFINITY),
        RULE(true, flash_incr_mode, 0, H5C_flash_incr__add_space),
        RULE(flashes, flash_multiple, 0.1, 10),
        RULE(flashes, flash_threshold, 0.1, 1),
        RULE(true, decr_mode, 0, H5C_decr__age_out_with_threshold),
        RULE(shrinks_by_rate, upper_hr_threshold, -INFINITY, 1),
        RULE(shrinks_by_rate, decrement, 0, 1),
        RULE(ages, epochs_before_eviction, 1, 10),
        RULE(ages && config->apply_empty_reserve, empty_reserve, 0, 1),
        RULE(ages_by_rate, upper_hr_threshold, 0, 1),
    };
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (rule->applies && (rule->value < rule->least || rule->value > rule->most))
            return FAIL(ARGS, BADVALUE, "in the cache configuration, %s is %g and must lie between %g and %g",
                        rule->name, rule->value, rule->least, rule->most);
    if (grows && (shrinks_by_rate || ages_by_rate) && config->lower_hr_threshold >= config->upper_hr_threshold)
        return FAIL(ARGS, BADVALUE, "in the cache configuration, lower_hr_threshold must lie below upper_hr_threshold");
    return 0;
}
