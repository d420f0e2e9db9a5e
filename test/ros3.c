/* The read-only S3 driver, against a small server that the test runs on the loopback address. */
#include <arpa/inet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/socket.h>

#include "drivers.h"

#ifdef H5_HAVE_ROS3_VFD

enum {
    LARGE_LENGTH = 200000
};

static struct {
    int listener;
    pthread_t thread;
    char *bytes;
    size_t nbytes;
    char origin[32];
    atomic_int nrequests;
} server;

static bool
is_signed(const char *request)
{
    const char *signature = strstr(request, "Signature=");
    return strstr(request, "Authorization: AWS4-HMAC-SHA256 Credential=the-id/") &&
           strstr(request, "/the-region/s3/aws4_request") &&
           strstr(request, "x-amz-content-sha256;x-amz-date;x-amz-security-token") &&
           strstr(request, "x-amz-security-token: the-token\r\n") && signature &&
           strspn(signature + 10, "0123456789abcdef") == 64 && !strstr(request, "the-key");
}

/* The path says how the server behaves. */
static void
answer(int connection, const char *request)
{
    const char *range = strstr(request, " /whole ") ? NULL : strstr(request, "Range: bytes=");
    size_t first = 0, last = server.nbytes - 1;
    if (range) {
        char *dash;
        first = strtoul(range + 13, &dash, 10);
        last = strtoul(dash + 1, NULL, 10);
    }
    int status = strstr(request, " /missing ")                          ? 404
                 : strstr(request, " /private ") && !is_signed(request) ? 403
                 : last >= server.nbytes                                ? 416
                 : range                                                ? 206
                                                                        : 200;
    size_t nbytes = status >= 400 ? 0 : last + 1 - first - (range && strstr(request, " /short "));
    char head[128];
    int length = snprintf(head, sizeof head, "HTTP/1.1 %d Status\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n",
                          status, nbytes);
    server.nrequests++;
    send(connection, head, (size_t)length, MSG_NOSIGNAL);
    if (request[0] == 'G')
        send(connection, server.bytes + first, nbytes, MSG_NOSIGNAL);
}

static void *
serve(void *unused)
{
    for (int connection; (connection = accept(server.listener, NULL, NULL)) >= 0; close(connection)) {
        char request[8192] = "";
        while (!strstr(request, "\r\n\r\n") &&
               recv(connection, request + strlen(request), sizeof request - 1 - strlen(request), 0) > 0)
            continue;
        answer(connection, request);
    }
    return unused;
}

static int
start_server(void **state __attribute__((unused)))
{
    hid_t file = OK(H5Fcreate("served.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          space = OK(H5Screate_simple(1, (hsize_t[]){LARGE_LENGTH}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "large", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    static int values[LARGE_LENGTH];
    for (int i = 0; i < LARGE_LENGTH; i++)
        values[i] = i;
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    sample_write(file, 0);
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Fflush(file, H5F_SCOPE_LOCAL));
    server.nbytes = (size_t)OK(H5Fget_file_image(file, NULL, 0));
    server.bytes = malloc(server.nbytes);
    OK(H5Fget_file_image(file, server.bytes, server.nbytes));
    OK(H5Fclose(file));

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    server.listener = (int)OK(socket(AF_INET, SOCK_STREAM, 0));
    OK(bind(server.listener, (struct sockaddr *)&address, sizeof address));
    OK(listen(server.listener, 4) |
       getsockname(server.listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}));
    snprintf(server.origin, sizeof server.origin, "http://127.0.0.1:%u", ntohs(address.sin_port));
    /* No request may leave for a proxy that the environment names. */
    OK(setenv("no_proxy", "*", 1));
    return pthread_create(&server.thread, NULL, serve, NULL);
}

static int
stop_server(void **state __attribute__((unused)))
{
    shutdown(server.listener, SHUT_RDWR);
    pthread_join(server.thread, NULL);
    free(server.bytes);
    return close(server.listener);
}

static hid_t
open_path(const char *path, unsigned flags, const H5FD_ros3_fapl_t *access, const char *token)
{
    char url[64];
    snprintf(url, sizeof url, "%s%s", server.origin, path);
    static hid_t fapl;
    if (fapl)
        OK(H5Pclose(fapl));
    fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_fapl_ros3(fapl, access));
    if (token)
        OK(H5Pset_fapl_ros3_token(fapl, token));
    return H5Fopen(url, flags, fapl);
}

static const H5FD_ros3_fapl_t anonymous = {.version = H5FD_CURR_ROS3_FAPL_T_VERSION};
static const H5FD_ros3_fapl_t account = {H5FD_CURR_ROS3_FAPL_T_VERSION, true, "the-region", "the-id", "the-key"};

TEST(a_file_is_read_in_few_requests)
{
    hid_t file = OK(open_path("/public", H5F_ACC_RDONLY, &anonymous, NULL)),
          dataset = OK(H5Dopen2(file, "large", H5P_DEFAULT));
    static int values[LARGE_LENGTH];
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    for (int i = 0; i < LARGE_LENGTH; i++)
        assert_int_equal(values[i], i);
    sample_verify(file, 0);
    assert_in_range(server.nrequests, 3, 8);
    OK(H5Dclose(dataset) | H5Fclose(file));
}

TEST(requests_are_signed)
{
    FAILS_WITH(open_path("/private", H5F_ACC_RDONLY, &anonymous, NULL), "403");
    hid_t file = OK(open_path("/private", H5F_ACC_RDONLY, &account, "the-token")), fapl = OK(H5Fget_access_plist(file));
    sample_verify(file, 0);
    H5FD_ros3_fapl_t access;
    char token[8];
    OK(H5Pget_fapl_ros3(fapl, &access) | H5Pget_fapl_ros3_token(fapl, sizeof token, token));
    assert_true(H5Pget_driver(fapl) == H5FD_ROS3 && strcmp(access.secret_id, "the-id") == 0 &&
                strcmp(token, "the-tok") == 0);
    FAILS(H5Pset_fapl_ros3_token(fapl, "two\r\nlines"));
    access.aws_region[0] = '\0';
    FAILS(H5Pset_fapl_ros3(fapl, &access));
    FAILS_WITH(H5Fopen("served.h5", H5F_ACC_RDONLY, fapl), "URL");
    OK(H5Pclose(fapl) | H5Fclose(file));
}

TEST(wrong_answers_are_errors)
{
    FAILS_WITH(open_path("/missing", H5F_ACC_RDONLY, &anonymous, NULL), "404");
    FAILS_WITH(open_path("/whole", H5F_ACC_RDONLY, &anonymous, NULL), "status 200");
    FAILS_WITH(open_path("/short", H5F_ACC_RDONLY, &anonymous, NULL), "too few bytes");
    FAILS_WITH(open_path("/public", H5F_ACC_RDWR, &anonymous, NULL), "only read");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_in_few_requests),
        cmocka_unit_test(requests_are_signed),
        cmocka_unit_test(wrong_answers_are_errors),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}

#else

int
main(void)
{
    puts("the library was built without libcurl");
    return 77;
}

#endif
