#include "h5repack/requests.h"

#include <errno.h>

/* Reads a number and the separator after it, unless the text ends there. */
static bool
take_number(const char **text, char separator, long long least, long long most, long long *out)
{
    char *end;
    errno = 0;
    *out = strtoll(*text, &end, 10);
    bool is_good = !errno && end != *text && *out >= least && *out <= most && (!*end || (*end == separator && end[1]));
    *text = end + (*end == separator);
    return is_good;
}

static bool
take_prefix(const char **text, const char *prefix)
{
    bool matches = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += matches ? strlen(prefix) : 0;
    return matches;
}

/* NUMBER,FLAG,COUNT,VALUE... */
static bool
parse_numbered_filter(const char *text, struct filter_request *filter)
{
    long long id, flags, count, value;
    if (!take_number(&text, ',', 1, H5Z_FILTER_MAX, &id) || !take_number(&text, ',', 0, 1, &flags) ||
        !take_number(&text, ',', 0, MAX_FILTER_VALUES, &count))
        return false;
    *filter = (struct filter_request){.id = (H5Z_filter_t)id, .is_by_number = true, .flags = (unsigned)flags};
    while (filter->nvalues < (size_t)count && take_number(&text, ',', INT32_MIN, UINT32_MAX, &value))
        filter->values[filter->nvalues++] = (unsigned)value;
    return filter->nvalues == (size_t)count && (!*text || count == 0);
}

static bool
parse_filter(const char *text, struct filter_request *filter)
{
    static const struct {
        const char *name;
        H5Z_filter_t id;
    } plain[] = {{"NONE", H5Z_FILTER_NONE},
                 {"SHUF", H5Z_FILTER_SHUFFLE},
                 {"FLET", H5Z_FILTER_FLETCHER32},
                 {"NBIT", H5Z_FILTER_NBIT}};
    long long number;
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        *filter = (struct filter_request){.id = plain[i].id};
        if (strcmp(text, plain[i].name) == 0)
            return true;
    }
    bool is_good = false;
    if (take_prefix(&text, "GZIP=")) {
        is_good = take_number(&text, ',', 0, 9, &number) && !*text;
        *filter = (struct filter_request){H5Z_FILTER_DEFLATE, .nvalues = 1, .values = {(unsigned)number}};
    } else if (take_prefix(&text, "SZIP=")) {
        is_good = take_number(&text, ',', 2, H5_SZIP_MAX_PIXELS_PER_BLOCK, &number) && number % 2 == 0 &&
                  (strcmp(text, "NN") == 0 || strcmp(text, "EC") == 0);
        unsigned coding = *text == 'N' ? H5_SZIP_NN_OPTION_MASK : H5_SZIP_EC_OPTION_MASK;
        *filter = (struct filter_request){H5Z_FILTER_SZIP, .nvalues = 2, .values = {coding, (unsigned)number}};
    } else if (take_prefix(&text, "SOFF=")) {
        is_good =
            take_number(&text, ',', 0, INT32_MAX, &number) && (strcmp(text, "IN") == 0 || strcmp(text, "DS") == 0);
        unsigned scale = *text == 'I' ? H5Z_SO_INT : H5Z_SO_FLOAT_DSCALE;
        *filter = (struct filter_request){H5Z_FILTER_SCALEOFFSET, .nvalues = 2, .values = {scale, (unsigned)number}};
    } else if (take_prefix(&text, "UD=")) {
        is_good = parse_numbered_filter(text, filter);
    }
    return is_good;
}

static bool
parse_layout(const char *text, struct request *request)
{
    *request = (struct request){.has_layout = true, .layout = H5D_CHUNKED};
    if (strcmp(text, "COMPA") == 0 || strcmp(text, "CONTI") == 0) {
        request->layout = text[2] == 'M' ? H5D_COMPACT : H5D_CONTIGUOUS;
        return true;
    }
    if (strcmp(text, "CHUNK=NONE") == 0) {
        request->layout = H5D_CONTIGUOUS;
        return true;
    }
    if (!take_prefix(&text, "CHUNK="))
        return false;
    for (long long size; request->rank < H5S_MAX_RANK && take_number(&text, 'x', 1, UINT32_MAX, &size);) {
        request->chunk[request->rank++] = (hsize_t)size;
        if (!*text)
            return true;
    }
    return false;
}

/* The request for the first name in a list that ends at end, which is stepped over. Without names it is for all. */
static struct request *
next_target(struct requests *requests, const char **names, const char *end)
{
    if (*names == end)
        return (*names)++, &requests->all;
    const char *comma = memchr(*names, ',', (size_t)(end - *names)), *stop = comma ? comma : end;
    char *name = tool_format("%.*s", (int)(stop - *names), *names);
    *names = stop + 1;
    for (size_t i = 0; i < requests->named.count; i++) {
        if (strcmp(requests->named.items[i].name, name) == 0) {
            free(name);
            return &requests->named.items[i];
        }
    }
    LIST_PUSH(&requests->named, (struct request){.name = name});
    return &requests->named.items[requests->named.count - 1];
}

int
requests_add_filter(struct requests *requests, const char *text)
{
    const char *colon = strrchr(text, ':'), *end = colon ? colon : text;
    struct filter_request filter;
    if (!parse_filter(colon ? colon + 1 : text, &filter))
        return tool_error("\"%s\" is not a filter; see --help", text);
    while (text <= end) {
        struct request *request = next_target(requests, &text, end);
        LIST_PUSH(&request->filters, filter);
    }
    return 0;
}

int
requests_add_layout(struct requests *requests, const char *text)
{
    const char *colon = strrchr(text, ':'), *end = colon ? colon : text;
    struct request layout;
    if (!parse_layout(colon ? colon + 1 : text, &layout))
        return tool_error("\"%s\" is not a layout; see --help", text);
    while (text <= end) {
        struct request *request = next_target(requests, &text, end);
        if (request->has_layout)
            return tool_error("two layouts are given for %s", request->name ? request->name : "all datasets");
        layout.name = request->name;
        layout.filters = request->filters;
        *request = layout;
    }
    return 0;
}

/* Words are separated by white space, and an editor may have put a byte order mark before the first. */
static int
add_words(struct requests *requests, char *text, const char *file_name)
{
    static const char blanks[] = " \t\r\n", mark[] = "\xef\xbb\xbf";
    char *rest;
    text += strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    for (const char *option = strtok_r(text, blanks, &rest); option; option = strtok_r(NULL, blanks, &rest)) {
        const char *value = strtok_r(NULL, blanks, &rest);
        if (!value || (strcmp(option, "-f") != 0 && strcmp(option, "-l") != 0))
            return tool_error("%s may hold only -f FILTER and -l LAYOUT, not \"%s\"", file_name, option);
        if ((option[1] == 'f' ? requests_add_filter : requests_add_layout)(requests, value) < 0)
            return -1;
    }
    return 0;
}

int
requests_add_file(struct requests *requests, const char *file_name)
{
    FILE *file = fopen(file_name, "r");
    if (!file)
        return tool_error("cannot open %s: %s", file_name, strerror(errno));
    AUTO_FREE char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    int status = ferror(file) ? tool_error("cannot read %s: %s", file_name, strerror(errno)) : 0;
    fclose(file);
    return length > 0 && status == 0 ? add_words(requests, text, file_name) : status;
}

int
requests_check(const struct requests *requests)
{
    for (size_t i = 0; i < requests->named.count; i++) {
        const struct request *request = &requests->named.items[i];
        if ((request->has_layout && requests->all.has_layout) ||
            (request->filters.count && requests->all.filters.count))
            return tool_error("a %s is given both for all datasets and for <%s>",
                              request->has_layout && requests->all.has_layout ? "layout" : "filter", request->name);
    }
    return 0;
}

static void
print_layouts(const struct requests *requests)
{
    static const char *const names[] = {"compact", "contiguous", "chunked"};
    const struct request *all = &requests->all;
    printf(all->has_layout ? "All objects to modify layout are...\n" : "No all objects to modify layout\n");
    if (all->has_layout) {
        printf(" Apply %s layout to all%s", names[all->layout], all->rank ? "with dimension [ " : "");
        for (int d = 0; d < all->rank; d++)
            printf("%" PRIuHSIZE " ", all->chunk[d]);
        printf(all->rank ? "]\n" : "\n");
    }
    for (size_t i = 0; i < requests->named.count; i++) {
        const struct request *request = &requests->named.items[i];
        for (int d = 0; d < request->rank; d++) {
            if (d == 0)
                printf(" <%s> with chunk size ", request->name);
            printf("%" PRIuHSIZE " %s", request->chunk[d], d + 1 == request->rank ? "\n" : "");
        }
    }
}

void
requests_print(const struct requests *requests)
{
    static const char *const names[] = {"NONE", "GZIP", "SHUFFLE", "FLETCHER32", "SZIP", "NBIT", "SOFF"};
    if (!requests->all.has_layout && !requests->all.filters.count && !requests->named.count)
        return;
    print_layouts(requests);
    printf(requests->all.filters.count ? "All objects to apply filter are...\n" : "No all objects to apply filter\n");
    for (size_t i = 0; i < requests->all.filters.count; i++) {
        const struct filter_request *filter = &requests->all.filters.items[i];
        if (filter->id == H5Z_FILTER_NONE)
            printf(" Uncompress all\n");
        else if (filter->id > H5Z_FILTER_SZIP)
            printf(" User Defined %d\n", filter->id);
        else if (filter->nvalues)
            printf(" All with %s, parameter %u\n", names[filter->id], filter->values[0]);
        else
            printf(" All with %s\n", names[filter->id]);
    }
    for (size_t i = 0; i < requests->named.count; i++) {
        const struct request *request = &requests->named.items[i];
        for (size_t j = 0; j < request->filters.count; j++) {
            H5Z_filter_t id = request->filters.items[j].id;
            if (id > H5Z_FILTER_SCALEOFFSET)
                printf(" <%s> with UD filter %d\n", request->name, id);
            else
                printf(" <%s> with %s filter\n", request->name, names[id]);
        }
    }
}

void
requests_release(struct requests *requests)
{
    for (size_t i = 0; i < requests->named.count; i++) {
        free(requests->named.items[i].name);
        free(requests->named.items[i].filters.items);
    }
    free(requests->named.items);
    free(requests->all.filters.items);
}
