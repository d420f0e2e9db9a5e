/* traced SCENE: what the tests of the recorder, the Drishti connector and the call trace look at. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <H5VLdrishti.h>

#include "check.h"

static hid_t file;
static int values[100000];
static bool tells_truth;

/* The library's system calls come here first, and those for the HDF5 file are printed. */
static ssize_t
told(const char *operation, int descriptor, off_t offset, long result)
{
    struct stat ours, theirs;
    if (tells_truth && result > 0 && fstat(descriptor, &theirs) == 0 && stat("traced.h5", &ours) == 0 &&
        ours.st_ino == theirs.st_ino)
        printf("%s %ld %ld\n", operation, (long)offset, result);
    return result;
}

ssize_t
pread(int descriptor, void *bytes, size_t nbytes, off_t offset)
{
    return told("read", descriptor, offset, syscall(SYS_pread64, descriptor, bytes, nbytes, offset));
}

ssize_t
pwrite(int descriptor, const void *bytes, size_t nbytes, off_t offset)
{
    return told("write", descriptor, offset, syscall(SYS_pwrite64, descriptor, bytes, nbytes, offset));
}

ssize_t
preadv(int descriptor, const struct iovec *pieces, int count, off_t offset)
{
    return told("read", descriptor, offset, syscall(SYS_preadv, descriptor, pieces, count, offset, 0));
}

ssize_t
pwritev(int descriptor, const struct iovec *pieces, int count, off_t offset)
{
    return told("write", descriptor, offset, syscall(SYS_pwritev, descriptor, pieces, count, offset, 0));
}

static hid_t
write_new(hid_t parent, const char *name, hsize_t count, hid_t dcpl)
{
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t dataset = OK(H5Dcreate2(parent, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Sclose(space));
    return dataset;
}

static void
read_whole(hid_t dataset)
{
    int found[1000];
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, found));
}

static void
basic(void)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)),
          group = OK(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){300}));
    OK(H5Pset_deflate(dcpl, 1));
    OK(H5LOOMtrace_phase("output"));
    hid_t plain = write_new(group, "plain", 100000, H5P_DEFAULT), packed = write_new(file, "packed", 1000, dcpl);
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){3}, NULL));
    hid_t attribute = OK(H5Acreate2(plain, "unit", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, H5T_NATIVE_INT, values));
    OK(H5LOOMtrace_phase(NULL));
    OK(H5Aread(attribute, H5T_NATIVE_INT, values));
    OK(H5Idec_ref(packed));
    read_whole(OK(H5Dopen2(group, "//./packed/", H5P_DEFAULT)));
    space = OK(H5Dget_space(plain));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){50000}, NULL, (hsize_t[]){40000}, NULL));
    OK(H5Dread(plain, H5T_NATIVE_INT, H5S_BLOCK, space, H5P_DEFAULT, values));
    FAILS(H5Dopen2(file, "absent", H5P_DEFAULT));
    FAILS(H5Fopen("absent.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    printf("offset %" PRIuHADDR "\n", H5Dget_offset(plain));
}

static void
names(void)
{
    OK(H5LOOMtrace_phase("=1+1"));
    write_new(file, "<!--<script>document.title='owned'<", 10, H5P_DEFAULT);
    write_new(OK(H5Gcreate2(file, "<", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)), "script><img src=x>", 20, H5P_DEFAULT);
    write_new(file, "a,\"b\"\nc\\ \033[2J \xff\xc3 \xc3\xa9", 30, H5P_DEFAULT);
}

/* Each dataset differs from the one before it in one way, or in none. */
static void
multi(void)
{
    enum {
        COUNT = 12
    };
    hid_t datasets[COUNT], types[COUNT], all[COUNT];
    const void *buffers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        hid_t space = OK(H5Screate_simple(1, (hsize_t[]){i < 6 ? 10 : 20}, NULL));
        hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
        if (i >= 9)
            OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){5}));
        datasets[i] = OK(H5Dcreate2(file, (char[]){(char)('a' + i), 0}, i < 7 ? H5T_NATIVE_INT : H5T_NATIVE_SHORT,
                                    space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
        types[i] = H5T_NATIVE_INT, all[i] = H5S_ALL, buffers[i] = values;
    }
    for (int i = COUNT - 1; i >= 0; i--)
        OK(H5Dwrite(datasets[i], H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dwrite_multi(COUNT, datasets, types, all, all, H5P_DEFAULT, buffers));
    OK(H5Lmove(file, "b", file, "moved", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dwrite_multi(COUNT, datasets, types, all, all, H5P_DEFAULT, buffers));
    for (int i = 0; i < COUNT; i++) {
        printf("%" PRId64 "\n", (int64_t)H5Dget_offset(datasets[i]));
        OK(H5Dclose(datasets[i]));
    }
}

static void
anonymous(void)
{
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){10}, NULL)), datasets[2];
    for (int i = 0; i < 2; i++) {
        datasets[i] = OK(H5Dcreate_anon(file, H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Dwrite(datasets[i], H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    }
    OK(H5Olink(datasets[0], file, "later", H5P_DEFAULT, H5P_DEFAULT));
    read_whole(datasets[0]);
    H5O_info1_t info;
    OK(H5Oget_info2(datasets[1], &info, H5O_INFO_BASIC));
    printf("%" PRIuHADDR "\n", info.addr);
}

/* Paths that begin as the one before them does, some of them longer than a trace keeps. */
static void
paths(void)
{
    char name[5001] = "";
    const size_t lengths[] = {3, 3, 1, 200, 4094, 5000, 4999, 2};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        memset(name, 'a', lengths[i] - 1);
        snprintf(name + lengths[i] - 1, 2, "%c", (char)('0' + i));
        OK(H5Gclose(H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
        printf("/%.4094s\n", name);
    }
}

/* More names than a trace has slots, while one dataset stays open. */
static void
crowd(void)
{
    hid_t kept = write_new(file, "kept", 1, H5P_DEFAULT);
    for (int i = 0; i < 40000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        OK(H5Dclose(write_new(file, name, 1, H5P_DEFAULT)));
        read_whole(kept);
    }
}

/* Transfers that are long enough for the library to share among threads, with and without a conversion. */
static void
large(void)
{
    const hsize_t count = 8 << 20;
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "large", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    void *buffer = calloc(count, sizeof(int));
    OK(H5Dwrite(dataset, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer));
    OK(H5Dread(dataset, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer));
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer));
    printf("%" PRIuHADDR "\n", H5Dget_offset(dataset));
    free(buffer);
}

static void
many(void)
{
    hid_t dataset = write_new(file, "tiny", 1, H5P_DEFAULT);
    for (int i = 0; i < 200000; i++)
        read_whole(dataset);
}

static herr_t
die(hid_t group __attribute__((unused)), const char *name __attribute__((unused)),
    const H5L_info2_t *info __attribute__((unused)), void *data __attribute__((unused)))
{
    return raise(SIGKILL);
}

static void
killed(void)
{
    many();
    H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, die, NULL);
}

static void *
read_often(void *dataset)
{
    for (int i = 0; i < 5000; i++)
        read_whole(*(hid_t *)dataset);
    return NULL;
}

static void
run_threads(hid_t dataset, int nrestarts)
{
    pthread_t threads[2];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_often, &dataset), 0);
    for (int i = 0; i < nrestarts; i++) {
        OK(H5LOOMtrace_start("restarted"));
        usleep(100);
        OK(H5LOOMtrace_stop());
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

/* 4 threads and a child read 5,000 times each while the recorder is on. */
static void
concurrent(void)
{
    hid_t dataset = write_new(file, "shared", 1000, H5P_DEFAULT);
    FAILS(H5LOOMtrace_start(NULL));
    FAILS_WITH(H5LOOMtrace_start("traced.h5/below"), "cannot write a trace");
    OK(H5LOOMtrace_start("started/by/call"));
    run_threads(dataset, 0);
    run_threads(dataset, 0);
    pid_t child = fork();
    if (!child)
        _exit(read_often(&dataset) != NULL);
    assert_int_equal(waitpid(child, NULL, 0), child);
    OK(H5LOOMtrace_stop());
    run_threads(dataset, 20);
}

static herr_t
look(hid_t group, const char *name, const H5L_info2_t *info __attribute__((unused)), void *data __attribute__((unused)))
{
    return H5Lexists(group, name, H5P_DEFAULT) > 0 ? 0 : -1;
}

static void
calls(void)
{
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){4, 5}, (hsize_t[]){4, H5S_UNLIMITED})),
          dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_OR, (hsize_t[]){1, 2}, NULL, (hsize_t[]){3, 1}, NULL));
    H5D_alloc_time_t when;
    OK(H5Pget_alloc_time(dcpl, &when));
    OK(H5Pset_cache(OK(H5Pcreate(H5P_FILE_ACCESS)), -1, 7, 8, 0.25));
    write_new(file, "a\"b\n\xff", 1, H5P_DEFAULT);
    OK(H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, look, NULL));
    FAILS(H5Sis_simple(dcpl));
    FAILS(H5Screate((H5S_class_t)9));
    raise(SIGKILL);
}

int
main(int argc, char **argv)
{
#define SCENE(name) \
    {               \
#name, name \
    }
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {SCENE(basic), SCENE(names),  SCENE(multi),      SCENE(anonymous), SCENE(crowd), SCENE(large),
                  SCENE(many),  SCENE(killed), SCENE(concurrent), SCENE(calls),     SCENE(paths)};
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_fclose_degree(fapl, H5F_CLOSE_STRONG));
    if (argc > 2)
        OK(H5Pset_vol(fapl, H5VL_DRISHTI,
                      &(H5VL_drishti_info_t){H5VL_PASSTHRU, &(H5VL_pass_through_info_t){H5VL_NATIVE, NULL}}));
    for (size_t i = 0; i < COUNT_OF(scenes) && argc > 1; i++) {
        if (strcmp(argv[1], scenes[i].name) != 0)
            continue;
        tells_truth = scenes[i].play == basic;
        file = OK(H5Fcreate("traced.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
        scenes[i].play();
        return H5Fclose(file) < 0;
    }
    return 2;
}
