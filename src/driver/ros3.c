/* A request costs far more than its bytes, so small reads are served from whole blocks, which are kept. */
#include "driver/ros3.h"

#ifdef H5_HAVE_ROS3_VFD
#include <curl/curl.h>
#include <dlfcn.h>
#include <stdio.h>

#include "driver/member.h"

enum {
    BLOCK_NBYTES = 256 << 10,
    NBLOCKS = 64,
    STALL_SECONDS = 60,
    HTTP_OK = 200,
    HTTP_PARTIAL_CONTENT = 206
};

/* S3 wants the SHA-256 of the request's body, which is always empty. */
#define EMPTY_BODY_HEADER "x-amz-content-sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"

struct ros3_file {
    H5FD_t head;
    struct ros3_settings settings;
    char *url;
    CURL *connection;
    struct curl_slist *headers;
    haddr_t eoa, eof;
    struct cached_block {
        uint64_t number;
        uint8_t *bytes; /* NULL while the place is free */
    } blocks[NBLOCKS];
};

/* libcurl and what it depends on take 4 MB and some milliseconds to load, so only programs that use S3 load them. */
#define CURL_LIBRARY "libcurl.so.4"
#define CURL_FUNCTIONS(X) \
    X(easy_init)          \
    X(easy_setopt)        \
    X(easy_perform)       \
    X(easy_getinfo)       \
    X(easy_strerror)      \
    X(easy_cleanup)       \
    X(slist_append)       \
    X(slist_free_all)

static struct {
    void *library;
#define DECLARE(name) __typeof__(curl_##name) *(name);
    CURL_FUNCTIONS(DECLARE)
} curl;

/* It stays loaded, since TLS libraries leave exit handlers behind. */
static int
load_curl(void)
{
    if (curl.library)
        return 0;
    void *library = dlopen(CURL_LIBRARY, RTLD_NOW);
    bool is_whole = library;
#define FIND(name) is_whole = is_whole && (curl.name = dlsym(library, "curl_" #name));
    CURL_FUNCTIONS(FIND)
    if (!is_whole)
        return FAIL(VFL, CANTINIT, "the ros3 driver needs libcurl: %s", dlerror());
    curl.library = library;
    return 0;
}

struct destination {
    uint8_t *at;
    size_t left_nbytes;
};

/* Taking fewer bytes than are offered ends the transfer. */
static size_t
receive(char *bytes, size_t size, size_t count, void *data)
{
    struct destination *destination = data;
    size_t nbytes = MIN(size * count, destination->left_nbytes);
    if (nbytes) {
        memcpy(destination->at, bytes, nbytes);
        destination->at += nbytes;
        destination->left_nbytes -= nbytes;
    }
    return nbytes;
}

/* An unwanted HTTP status is named before the transfer's own failure, which follows from it. */
static int
perform(struct ros3_file *file, struct destination *destination, long wanted_status, long other_status)
{
    long status = 0;
    curl.easy_setopt(file->connection, CURLOPT_WRITEDATA, destination);
    CURLcode result = curl.easy_perform(file->connection);
    curl.easy_getinfo(file->connection, CURLINFO_RESPONSE_CODE, &status);
    if (status && status != wanted_status && status != other_status)
        return FAIL(VFL, READERROR, "the server answered HTTP status %ld for '%s', not %ld", status, file->url,
                    wanted_status);
    return result == CURLE_OK ? 0 : FAIL(VFL, READERROR, "cannot read '%s': %s", file->url, curl.easy_strerror(result));
}

static int
fetch(struct ros3_file *file, haddr_t addr, size_t nbytes, void *out)
{
    char range[48];
    snprintf(range, sizeof range, "%" PRIuHADDR "-%" PRIuHADDR, addr, addr + nbytes - 1);
    curl.easy_setopt(file->connection, CURLOPT_HTTPGET, 1L);
    curl.easy_setopt(file->connection, CURLOPT_RANGE, range);
    struct destination destination = {out, nbytes};
    TRY(perform(file, &destination, HTTP_PARTIAL_CONTENT, nbytes == file->eof ? HTTP_OK : 0));
    return destination.left_nbytes ? FAIL(VFL, READERROR, "the server sent too few bytes of '%s'", file->url) : 0;
}

static int
add_header(struct ros3_file *file, const char *line)
{
    struct curl_slist *headers = line ? curl.slist_append(file->headers, line) : NULL;
    if (!headers)
        return FAIL(RESOURCE, CANTALLOC, "no memory for a request's headers");
    file->headers = headers;
    return 0;
}

static int
authenticate(struct ros3_file *file)
{
    const struct ros3_settings *settings = &file->settings;
    AUTO_FREE char *scope = string_format("aws:amz:%s:s3", settings->access.aws_region);
    AUTO_FREE char *token = string_format("x-amz-security-token: %s", settings->token);
    TRY_POINTER(scope);
    TRY(add_header(file, EMPTY_BODY_HEADER));
    if (*settings->token)
        TRY(add_header(file, token));
    if (curl.easy_setopt(file->connection, CURLOPT_AWS_SIGV4, scope) != CURLE_OK)
        return FAIL(VFL, UNSUPPORTED, "libcurl cannot sign requests");
    curl.easy_setopt(file->connection, CURLOPT_USERNAME, settings->access.secret_id);
    curl.easy_setopt(file->connection, CURLOPT_PASSWORD, settings->access.secret_key);
    curl.easy_setopt(file->connection, CURLOPT_HTTPHEADER, file->headers);
    return 0;
}

static int
connect_to(struct ros3_file *file, const char *url)
{
    if (strncasecmp(url, "http://", 7) != 0 && strncasecmp(url, "https://", 8) != 0)
        return FAIL(ARGS, BADVALUE, "'%s' is not an http or https URL", url);
    TRY_POINTER(file->url = string_duplicate(url));
    CURL *connection = file->connection = curl.easy_init();
    if (!connection)
        return FAIL(VFL, CANTINIT, "cannot start libcurl");
    curl.easy_setopt(connection, CURLOPT_URL, url);
    curl.easy_setopt(connection, CURLOPT_WRITEFUNCTION, receive);
    curl.easy_setopt(connection, CURLOPT_NOSIGNAL, 1L);
    curl.easy_setopt(connection, CURLOPT_CONNECTTIMEOUT, (long)STALL_SECONDS);
    curl.easy_setopt(connection, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl.easy_setopt(connection, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl.easy_setopt(connection, CURLOPT_NOBODY, 1L);
    if (file->settings.access.authenticate)
        TRY(authenticate(file));
    TRY(perform(file, &(struct destination){0}, HTTP_OK, 0));
    curl_off_t nbytes = -1;
    curl.easy_getinfo(connection, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &nbytes);
    file->eof = (haddr_t)nbytes;
    return nbytes < 0 ? FAIL(VFL, CANTGET, "the server does not tell the size of '%s'", url) : 0;
}

static herr_t
ros3_close(H5FD_t *head)
{
    struct ros3_file *file = (struct ros3_file *)head;
    curl.easy_cleanup(file->connection);
    curl.slist_free_all(file->headers);
    for (size_t i = 0; i < NBLOCKS; i++)
        free(file->blocks[i].bytes);
    free(file->url);
    free(file);
    return 0;
}

static H5FD_t *
ros3_open(const char *url, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    if (flags & ~(unsigned)ACCESS_SWMR_READ)
        return FAIL_NULL(ARGS, UNSUPPORTED, "the ros3 driver can only read");
    TRY_OR_NULL(load_curl());
    const struct ros3_settings *settings = driver_settings(fapl_id);
    struct ros3_file *file = memory_zeroed(1, sizeof *file);
    if (!file)
        return NULL;
    file->settings.access.version = H5FD_CURR_ROS3_FAPL_T_VERSION;
    if (settings)
        file->settings = *settings;
    if (connect_to(file, url) >= 0)
        return &file->head;
    ros3_close(&file->head);
    return NULL;
}

static void *
ros3_get_settings(H5FD_t *head)
{
    return memory_duplicate(&((struct ros3_file *)head)->settings, sizeof(struct ros3_settings));
}

static int
ros3_compare(const H5FD_t *left, const H5FD_t *right)
{
    const struct ros3_file *a = (const struct ros3_file *)left, *b = (const struct ros3_file *)right;
    int order = strcmp(a->url, b->url);
    if (!order)
        order = strcmp(a->settings.access.secret_id, b->settings.access.secret_id);
    return order ? order : strcmp(a->settings.access.secret_key, b->settings.access.secret_key);
}

static herr_t
ros3_query(const H5FD_t *head UNUSED, unsigned long *flags)
{
    *flags = H5FD_FEAT_DATA_SIEVE;
    return 0;
}

static haddr_t
ros3_get_eoa(const H5FD_t *head, H5FD_mem_t type UNUSED)
{
    return ((const struct ros3_file *)head)->eoa;
}

static herr_t
ros3_set_eoa(H5FD_t *head, H5FD_mem_t type UNUSED, haddr_t addr)
{
    ((struct ros3_file *)head)->eoa = addr;
    return 0;
}

static haddr_t
ros3_get_eof(const H5FD_t *head, H5FD_mem_t type UNUSED)
{
    return ((const struct ros3_file *)head)->eof;
}

static herr_t
ros3_get_handle(H5FD_t *head, hid_t fapl_id UNUSED, void **out)
{
    *out = ((struct ros3_file *)head)->connection;
    return 0;
}

static const uint8_t *
block_bytes(struct ros3_file *file, uint64_t number)
{
    struct cached_block *block = &file->blocks[number % NBLOCKS];
    if (block->bytes && block->number == number)
        return block->bytes;
    size_t nbytes = MIN(BLOCK_NBYTES, file->eof - number * BLOCK_NBYTES);
    AUTO_FREE uint8_t *bytes = memory_allocate(1, nbytes);
    if (!bytes || fetch(file, number * BLOCK_NBYTES, nbytes, bytes) < 0)
        return NULL;
    free(block->bytes);
    *block = (struct cached_block){number, TAKE(bytes)};
    return block->bytes;
}

static herr_t
ros3_read(H5FD_t *head, H5FD_mem_t type UNUSED, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    struct ros3_file *file = (struct ros3_file *)head;
    size_t npresent = addr < file->eof ? MIN(nbytes, file->eof - addr) : 0;
    memset((uint8_t *)out + npresent, 0, nbytes - npresent);
    if (npresent >= BLOCK_NBYTES)
        return fetch(file, addr, npresent, out);
    for (size_t done = 0, piece; done < npresent; done += piece) {
        size_t offset = (addr + done) % BLOCK_NBYTES;
        const uint8_t *block = block_bytes(file, (addr + done) / BLOCK_NBYTES);
        TRY_POINTER(block);
        piece = MIN(npresent - done, BLOCK_NBYTES - offset);
        memcpy((uint8_t *)out + done, block + offset, piece);
    }
    return 0;
}

static herr_t
ros3_write(H5FD_t *head UNUSED, H5FD_mem_t type UNUSED, hid_t dxpl_id UNUSED, haddr_t addr UNUSED, size_t nbytes UNUSED,
           const void *bytes UNUSED)
{
    return FAIL(VFL, UNSUPPORTED, "the ros3 driver can only read");
}

const H5FD_class_t ros3_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_ROS3,
    .name = "ros3",
    .maxaddr = DRIVER_MAX_ADDRESS,
    .fc_degree = H5F_CLOSE_WEAK,
    .fapl_size = sizeof(struct ros3_settings),
    .fapl_get = ros3_get_settings,
    .open = ros3_open,
    .close = ros3_close,
    .cmp = ros3_compare,
    .query = ros3_query,
    .get_eoa = ros3_get_eoa,
    .set_eoa = ros3_set_eoa,
    .get_eof = ros3_get_eof,
    .get_handle = ros3_get_handle,
    .read = ros3_read,
    .write = ros3_write,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};
#endif
