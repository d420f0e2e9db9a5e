#include "h5diff/attributes.h"

#include "h5diff/values.h"
#include "lib/tree.h"

struct attribute_pair {
    struct values values;
    void *elements[2];
};

static uint64_t
count_differences(void *data)
{
    struct attribute_pair *pair = data;
    values_compare(&pair->values, pair->elements[0], pair->elements[1], pair->values.shape->nelements, 0);
    return pair->values.count;
}

static char *
name_of(hid_t attribute)
{
    ssize_t length = H5Aget_name(attribute, 0, NULL);
    char *name = tool_allocate((size_t)MAX(length, 0) + 1, 1);
    H5Aget_name(attribute, (size_t)MAX(length, 0) + 1, name);
    return name;
}

static uint64_t
compare_values(struct diff *diff, const hid_t attributes[2], const hid_t types[2], const struct shape *shape,
               struct names titles)
{
    AUTO(form) form;
    struct attribute_pair pair = {.values = {.diff = diff, .form = &form, .names = titles, .shape = shape}};
    int status = form_init(&form, types) < 0 ? diff_fail(diff, "cannot read <%s>", titles.of[0]) : 0;
    for (int i = 0; i < 2 && status == 0; i++) {
        pair.elements[i] = tool_allocate(shape->nelements, form.nbytes[i]);
        if (H5Aread(attributes[i], form.types[i], pair.elements[i]) < 0)
            status = diff_fail(diff, "cannot read <%s>", titles.of[i]);
    }
    uint64_t count = status < 0 ? 0 : diff_counted(diff, "attribute", titles, count_differences, &pair);
    for (int i = 0; i < 2 && pair.elements[i]; i++) {
        form_reclaim(&form, i, pair.elements[i], shape->nelements);
        free(pair.elements[i]);
    }
    return count;
}

uint64_t
attributes_compare(struct diff *diff, const hid_t attributes[2], struct names paths)
{
    AUTO_FREE char *first_name = name_of(attributes[0]), *second_name = name_of(attributes[1]);
    AUTO_ID hid_t first_type = H5Aget_type(attributes[0]), second_type = H5Aget_type(attributes[1]);
    AUTO_ID hid_t first_space = H5Aget_space(attributes[0]), second_space = H5Aget_space(attributes[1]);
    const hid_t types[] = {first_type, second_type};
    struct shape shapes[2];
    if (first_type < 0 || second_type < 0 || shape_of(first_space, &shapes[0]) < 0 ||
        shape_of(second_space, &shapes[1]) < 0) {
        diff_fail(diff, "cannot read the attribute <%s> of <%s>", first_name, paths.of[0]);
        return 0;
    }
    if (!comparable_check(diff, types, shapes, (struct names){{first_name, second_name}}))
        return 0;
    AUTO_FREE char *first_title = tool_format("%s of <%s>", first_name, paths.of[0]);
    AUTO_FREE char *second_title = tool_format("%s of <%s>", second_name, paths.of[1]);
    return compare_values(diff, attributes, types, shapes, (struct names){{first_title, second_title}});
}

/* Leaves the common names in the first listing. */
static void
match(struct diff *diff, struct listing *first, const struct listing *second)
{
    unsigned verbosity = diff->options->verbosity;
    size_t ncommon = 0, counts[] = {first->links.count, second->links.count};
    if (verbosity == 2)
        diff_say(diff, "   obj1   obj2\n --------------------------------------\n");
    for (size_t i = 0, j = 0; i < counts[0] || j < counts[1];) {
        struct link *a = first->links.items + i, *b = second->links.items + j;
        int order = i == counts[0] ? 1 : j == counts[1] ? -1 : strcmp(a->name, b->name);
        if (verbosity == 2)
            diff_say(diff, "%5c %6c    %-15s\n", order <= 0 ? 'x' : ' ', order >= 0 ? 'x' : ' ',
                     order <= 0 ? a->name : b->name);
        if (order == 0)
            first->links.items[ncommon++] = *a;
        else if (order < 0)
            free(a->name);
        i += order <= 0;
        j += order >= 0;
    }
    first->links.count = ncommon;
    if (verbosity > 0)
        diff_say(diff, "Attributes status:  %zu common, %zu only in obj1, %zu only in obj2\n", ncommon,
                 counts[0] - ncommon, counts[1] - ncommon);
    diff->findings |= 2 * ncommon < counts[0] + counts[1] ? FOUND_DIFFERENCE : 0;
}

void
attributes_compare_all(struct diff *diff, const hid_t objects[2], struct names paths)
{
    AUTO(listing) first = {0};
    AUTO(listing) second = {0};
    if (listing_of_attributes(&first, objects[0], ORDER_BY_NAME) < 0 ||
        listing_of_attributes(&second, objects[1], ORDER_BY_NAME) < 0) {
        diff_fail(diff, "cannot list the attributes of <%s>", paths.of[0]);
        return;
    }
    match(diff, &first, &second);
    for (size_t i = 0; i < first.links.count; i++) {
        const char *name = first.links.items[i].name;
        AUTO_ID hid_t a = H5Aopen(objects[0], name, H5P_DEFAULT);
        AUTO_ID hid_t b = a < 0 ? H5I_INVALID_HID : H5Aopen(objects[1], name, H5P_DEFAULT);
        if (b < 0)
            diff_fail(diff, "cannot open the attribute <%s> of <%s>", name, paths.of[a >= 0]);
        else
            attributes_compare(diff, (hid_t[]){a, b}, paths);
    }
}
