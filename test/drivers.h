/* An access list for each driver that keeps files on disk, and contents by which to tell that a file is whole. */
#ifndef TEST_DRIVERS_H
#define TEST_DRIVERS_H

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "check.h"

enum {
    SAMPLE_LENGTH = 3000,
    MEMBER_NBYTES = 5000
};

static const char *const driver_file_names[] = {
    "core.h5", "tracked.h5",   "stdio.h5", "log.h5",       "direct.h5",   "family-%03d.h5", "family-of-core-%d.h5",
    "split",   "split-family", "multi",    "multi-mapped", "splitter.h5",
};

static inline bool
has_direct_io(void)
{
#ifdef H5_HAVE_DIRECT
    int descriptor = open("direct-probe", O_CREAT | O_RDWR | O_DIRECT, 0600);
    return descriptor >= 0 && close(descriptor) == 0;
#else
    return false;
#endif
}

/* The list for one of the names above. */
static inline hid_t
driver_list(const char *name)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), inner = OK(H5Pcreate(H5P_FILE_ACCESS));
    if (!strcmp(name, "core.h5") || !strcmp(name, "tracked.h5")) {
        OK(H5Pset_fapl_core(fapl, 3000, true));
        OK(H5Pset_core_write_tracking(fapl, *name == 't', 1024));
    } else if (!strcmp(name, "stdio.h5")) {
        OK(H5Pset_fapl_stdio(fapl));
    } else if (!strcmp(name, "log.h5")) {
        OK(H5Pset_fapl_log(fapl, "log.txt", H5FD_LOG_ALL, 1 << 20));
    } else if (!strcmp(name, "direct.h5")) {
#ifdef H5_HAVE_DIRECT
        if (has_direct_io())
            OK(H5Pset_fapl_direct(fapl, 4096, 4096, 8192));
#endif
    } else if (!strncmp(name, "family", 6)) {
        if (strstr(name, "core"))
            OK(H5Pset_fapl_core(inner, 1000, true));
        OK(H5Pset_fapl_family(fapl, MEMBER_NBYTES, inner));
    } else if (!strcmp(name, "split")) {
        OK(H5Pset_fapl_split(fapl, "-m.h5", H5P_DEFAULT, "raw-%s", H5P_DEFAULT));
    } else if (!strcmp(name, "split-family")) {
        OK(H5Pset_fapl_family(inner, MEMBER_NBYTES, H5P_DEFAULT));
        OK(H5Pset_fapl_split(fapl, ".meta", H5P_DEFAULT, ".raw%%d", inner));
    } else if (!strcmp(name, "multi")) {
        OK(H5Pset_fapl_multi(fapl, NULL, NULL, NULL, NULL, false));
    } else if (!strcmp(name, "multi-mapped")) {
        const H5FD_mem_t map[] = {H5FD_MEM_SUPER, H5FD_MEM_SUPER, H5FD_MEM_BTREE, H5FD_MEM_DRAW,
                                  H5FD_MEM_GHEAP, H5FD_MEM_SUPER, H5FD_MEM_SUPER};
        const char *const names[] = {NULL, "%s.s", "%s.btree", "%s.raw-data", "%s.g", NULL, NULL};
        const haddr_t starts[] = {0, 0, HADDR_MAX / 4, HADDR_MAX / 2, HADDR_MAX / 4 * 3, 0, 0};
        OK(H5Pset_fapl_multi(fapl, map, NULL, names, starts, true));
    } else {
        OK(H5Pset_fapl_splitter(fapl, &(H5FD_splitter_vfd_config_t){.magic = H5FD_SPLITTER_MAGIC,
                                                                    .version = H5FD_CURR_SPLITTER_VFD_CONFIG_VERSION,
                                                                    .wo_path = "splitter-copy.h5"}));
    }
    OK(H5Pclose(inner));
    return fapl;
}

/* A group with a contiguous and a compressed dataset and a variable-length string: every type of file memory. */
static inline void
sample_write(hid_t file, int number)
{
    char name[24];
    int values[SAMPLE_LENGTH];
    snprintf(name, sizeof name, "sample%d", number);
    for (int i = 0; i < SAMPLE_LENGTH; i++)
        values[i] = i * 7 + number;
    hid_t group = OK(H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){SAMPLE_LENGTH}, NULL)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    for (int pass = 0; pass < 2; pass++) {
        hid_t dataset =
            OK(H5Dcreate2(group, pass ? "chunked" : "plain", H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
        OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        OK(H5Dclose(dataset));
        OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){100}));
        OK(H5Pset_deflate(dcpl, 1));
    }
    hid_t scalar = OK(H5Screate(H5S_SCALAR)), text = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(text, H5T_VARIABLE));
    hid_t attribute = OK(H5Acreate2(group, "name", text, scalar, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, text, (const char *[]){name}));
    OK(H5Aclose(attribute) | H5Tclose(text) | H5Sclose(scalar) | H5Pclose(dcpl) | H5Sclose(space) | H5Gclose(group));
}

static inline void
sample_verify(hid_t file, int number)
{
    char name[24], *stored_name = NULL;
    snprintf(name, sizeof name, "sample%d", number);
    hid_t group = OK(H5Gopen2(file, name, H5P_DEFAULT));
    for (int pass = 0; pass < 2; pass++) {
        int values[SAMPLE_LENGTH] = {0};
        hid_t dataset = OK(H5Dopen2(group, pass ? "chunked" : "plain", H5P_DEFAULT));
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        for (int i = 0; i < SAMPLE_LENGTH; i++)
            assert_int_equal(values[i], i * 7 + number);
        OK(H5Dclose(dataset));
    }
    hid_t attribute = OK(H5Aopen(group, "name", H5P_DEFAULT)), text = OK(H5Aget_type(attribute));
    OK(H5Aread(attribute, text, &stored_name));
    assert_string_equal(stored_name, name);
    OK(H5free_memory(stored_name) | H5Tclose(text) | H5Aclose(attribute) | H5Gclose(group));
}

/* Turn 0 creates the file. Each turn checks what the earlier ones wrote, adds a sample, and deletes another. */
static inline void
take_turn(const char *name, hid_t fapl, int turn)
{
    hid_t file = OK(turn ? H5Fopen(name, H5F_ACC_RDWR, fapl) : H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    sample_write(file, 99);
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    OK(H5Ldelete(file, "sample99", H5P_DEFAULT));
    sample_write(file, turn);
    OK(H5Fclose(file));
    file = OK(H5Fopen(name, H5F_ACC_RDONLY, fapl));
    for (int i = 0; i <= turn; i++)
        sample_verify(file, i);
    OK(H5Fclose(file));
}

#endif
