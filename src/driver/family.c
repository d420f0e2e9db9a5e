/* Members are created when they are first written or the family's size is settled, never by moving the end address. */
#include "driver/family.h"

#include "base/encoder.h"
#include "base/shortage.h"
#include "driver/member.h"

const struct family_settings family_defaults = {.member_nbytes = 100 << 20, .member_fapl_id = H5P_DEFAULT};

struct family_file {
    H5FD_t head;
    char *pattern;
    unsigned flags;
    hid_t member_fapl_id;
    hsize_t member_nbytes;
    hsize_t wanted_nbytes; /* what the access list says */
    hsize_t new_nbytes;    /* set by a tool that has cut the family anew */
    haddr_t eoa;
    VECTOR(H5FD_t *) members;
};

/* How many integer conversions the name has; -1 if it has any other. */
static int
count_conversions(const char *name)
{
    int count = 0;
    for (const char *at = strchr(name, '%'); at; at = strchr(at + 1, '%')) {
        if (*++at == '%')
            continue;
        at += strspn(at, "-+ #0");
        size_t ndigits = strspn(at, "0123456789");
        at += ndigits;
        size_t nprecise = *at == '.' ? strspn(++at, "0123456789") : 0;
        at += nprecise;
        if (ndigits > 2 || nprecise > 2 || !*at || !strchr("diuoxX", *at))
            return -1;
        count++;
    }
    return count;
}

/* A driver that was chosen by name numbers a plain name by itself. */
static char *
pattern_for(const char *name, bool may_add_number)
{
    int count = count_conversions(name);
    if (count == 0 && may_add_number)
        return name_insert_before_extension(name, "-%06d");
    if (count == 1)
        return string_duplicate(name);
    return FAIL_NULL(FILE, FILEEXISTS, "file names not unique: '%s' needs one place for a member's number, such as %%d",
                     name);
}

static int
add_member(struct family_file *file, unsigned flags)
{
    AUTO_FREE char *name = string_format(file->pattern, (unsigned)file->members.count);
    TRY_POINTER(name);
    TRY(VECTOR_RESERVE(&file->members, file->members.count + 1));
    H5FD_t *member = driver_open(name, flags, file->member_fapl_id, HADDR_UNDEF);
    TRY_POINTER(member);
    return VECTOR_PUSH(&file->members, member);
}

static int
add_members_through(struct family_file *file, uint64_t index)
{
    while (file->members.count <= index)
        TRY(add_member(file, file->flags | ACCESS_CREATE));
    return 0;
}

/* The member's share of the address space. */
static haddr_t
member_eoa(const struct family_file *file, uint64_t index)
{
    uint64_t last = file->eoa / file->member_nbytes;
    return index < last ? file->member_nbytes : index == last ? file->eoa % file->member_nbytes : 0;
}

static herr_t
family_close(H5FD_t *head)
{
    struct family_file *file = (struct family_file *)head;
    int status = 0;
    VECTOR_EACH (member, &file->members)
        status |= driver_close(*member);
    plist_drop(&file->member_fapl_id);
    free(file->members.items);
    free(file->pattern);
    free(file);
    return status;
}

static int
open_members(struct family_file *file, const char *name, hid_t fapl_id)
{
    const struct family_settings *given = driver_settings(fapl_id), *settings = given ? given : &family_defaults;
    file->wanted_nbytes = settings->member_nbytes;
    file->new_nbytes = fapl_from_id(fapl_id)->family_new_size;
    if (!file->wanted_nbytes && file->flags & ACCESS_CREATE)
        return FAIL(ARGS, BADVALUE, "a new family needs the size of its members");
    TRY_POINTER(file->pattern = pattern_for(name, !given));
    TRY(file->member_fapl_id = member_list_copy(settings->member_fapl_id, ID_LIBRARY));
    TRY(add_member(file, file->flags));
    size_t depth = error_depth();
    while (add_member(file, file->flags & ~(unsigned)(ACCESS_CREATE | ACCESS_EXCLUSIVE)) >= 0)
        continue;
    TRY(error_forgive(depth));
    /* Until the superblock tells, the first member's size is the best guess. */
    haddr_t first_nbytes = driver_get_eof(file->members.items[0], H5FD_MEM_DEFAULT);
    if (first_nbytes == HADDR_UNDEF)
        return -1;
    file->member_nbytes =
        first_nbytes && file->members.count > 1 ? first_nbytes : MAX(MAX(first_nbytes, file->wanted_nbytes), 1);
    return 0;
}

static H5FD_t *
family_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    struct family_file *file = memory_zeroed(1, sizeof *file);
    if (!file)
        return NULL;
    file->flags = flags;
    if (open_members(file, name, fapl_id) >= 0)
        return &file->head;
    family_close(&file->head);
    return NULL;
}

static void *
family_copy_settings(const void *info)
{
    const struct family_settings *settings = info;
    AUTO_FREE struct family_settings *copy = memory_duplicate(settings, sizeof *settings);
    if (!copy)
        return NULL;
    TRY_OR_NULL(copy->member_fapl_id = member_list_copy(settings->member_fapl_id, ID_LIBRARY));
    return TAKE(copy);
}

static herr_t
family_free_settings(void *info)
{
    plist_drop(&((struct family_settings *)info)->member_fapl_id);
    free(info);
    return 0;
}

static void *
family_get_settings(H5FD_t *head)
{
    const struct family_file *file = (const struct family_file *)head;
    return family_copy_settings(&(struct family_settings){file->member_nbytes, file->member_fapl_id});
}

static hsize_t
family_info_nbytes(H5FD_t *head UNUSED)
{
    return 8;
}

static herr_t
family_info_encode(H5FD_t *head, char *name, unsigned char *out)
{
    memcpy(name, "NCSAfami", sizeof "NCSAfami");
    store_uint(out, 8, ((struct family_file *)head)->member_nbytes);
    return 0;
}

static herr_t
family_info_decode(H5FD_t *head, const char *name, const unsigned char *in)
{
    struct family_file *file = (struct family_file *)head;
    if (strncmp(name, "NCSAfami", 8) != 0)
        return FAIL(FILE, BADVALUE, "the file was not written by the family driver");
    hsize_t nbytes = file->new_nbytes ? file->new_nbytes : load_uint(in, 8);
    if (!nbytes || (!file->new_nbytes && file->wanted_nbytes && nbytes != file->wanted_nbytes))
        return FAIL(FILE, BADVALUE,
                    "the family's members have %" PRIuHSIZE " bytes, but the access list says %" PRIuHSIZE, nbytes,
                    file->wanted_nbytes);
    file->member_nbytes = nbytes;
    return 0;
}

static int
family_compare(const H5FD_t *a, const H5FD_t *b)
{
    return driver_compare(((const struct family_file *)a)->members.items[0],
                          ((const struct family_file *)b)->members.items[0]);
}

static herr_t
family_query(const H5FD_t *head, unsigned long *flags)
{
    *flags =
        FEATURES_PLAIN | (head && ((const struct family_file *)head)->new_nbytes ? H5FD_FEAT_DIRTY_DRVRINFO_LOAD : 0);
    return 0;
}

static haddr_t
family_get_eoa(const H5FD_t *head, H5FD_mem_t type UNUSED)
{
    return ((const struct family_file *)head)->eoa;
}

static herr_t
family_set_eoa(H5FD_t *head, H5FD_mem_t type UNUSED, haddr_t addr)
{
    ((struct family_file *)head)->eoa = addr;
    return 0;
}

static haddr_t
family_get_eof(const H5FD_t *head, H5FD_mem_t type)
{
    const struct family_file *file = (const struct family_file *)head;
    for (size_t i = file->members.count; i--;) {
        haddr_t eof = driver_get_eof(file->members.items[i], type);
        if (eof)
            return eof == HADDR_UNDEF ? eof : i * file->member_nbytes + eof;
    }
    return 0;
}

static herr_t
family_get_handle(H5FD_t *head, hid_t fapl_id, void **out)
{
    const struct family_file *file = (const struct family_file *)head;
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    uint64_t index = fapl->family_offset / file->member_nbytes;
    if (index >= file->members.count)
        return FAIL(ID, BADID, "the family offset lies beyond the last member");
    return driver_get_handle(file->members.items[index], fapl_id, out);
}

static int
family_transfer(struct family_file *file, H5FD_mem_t type, haddr_t addr, size_t nbytes, uint8_t *memory, bool is_write)
{
    for (size_t done = 0, piece; done < nbytes; done += piece) {
        uint64_t index = (addr + done) / file->member_nbytes, offset = (addr + done) % file->member_nbytes;
        piece = MIN(nbytes - done, file->member_nbytes - offset);
        if (is_write)
            TRY(add_members_through(file, index));
        if (index >= file->members.count) {
            memset(memory + done, 0, nbytes - done);
            break;
        }
        H5FD_t *member = file->members.items[index];
        TRY(driver_set_eoa(member, type, MAX(member_eoa(file, index), offset + piece)));
        TRY(is_write ? driver_write(member, type, offset, piece, memory + done)
                     : driver_read(member, type, offset, piece, memory + done));
    }
    return 0;
}

static herr_t
family_read(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    return family_transfer((struct family_file *)head, type, addr, nbytes, out, false);
}

static herr_t
family_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    return family_transfer((struct family_file *)head, type, addr, nbytes, (uint8_t *)bytes, true);
}

static herr_t
family_flush(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    int status = 0;
    VECTOR_EACH (member, &((struct family_file *)head)->members)
        status |= driver_flush(*member, closing);
    return status;
}

static herr_t
family_truncate(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    struct family_file *file = (struct family_file *)head;
    if (file->eoa)
        TRY(add_members_through(file, (file->eoa - 1) / file->member_nbytes));
    for (size_t i = 0; i < file->members.count; i++) {
        TRY(driver_set_eoa(file->members.items[i], H5FD_MEM_DEFAULT, member_eoa(file, i)));
        TRY(driver_truncate(file->members.items[i], closing));
    }
    return 0;
}

/* Everybody locks the first member, so that lock stands for the family. */
static herr_t
family_lock(H5FD_t *head, hbool_t exclusive)
{
    return driver_lock(((struct family_file *)head)->members.items[0], exclusive);
}

static herr_t
family_unlock(H5FD_t *head)
{
    return driver_unlock(((struct family_file *)head)->members.items[0]);
}

static herr_t
family_delete(const char *name, hid_t fapl_id)
{
    struct family_file *file = (struct family_file *)family_open(name, 0, fapl_id, HADDR_UNDEF);
    TRY_POINTER(file);
    int status = 0;
    for (size_t i = 0; i < file->members.count; i++) {
        AUTO_FREE char *member_name = string_format(file->pattern, (unsigned)i);
        status |= member_name ? driver_delete(member_name, file->member_fapl_id) : -1;
    }
    return status | family_close(&file->head);
}

const H5FD_class_t family_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_FAMILY,
    .name = "family",
    .maxaddr = HADDR_MAX,
    .fc_degree = H5F_CLOSE_WEAK,
    .sb_size = family_info_nbytes,
    .sb_encode = family_info_encode,
    .sb_decode = family_info_decode,
    .fapl_size = sizeof(struct family_settings),
    .fapl_get = family_get_settings,
    .fapl_copy = family_copy_settings,
    .fapl_free = family_free_settings,
    .open = family_open,
    .close = family_close,
    .cmp = family_compare,
    .query = family_query,
    .get_eoa = family_get_eoa,
    .set_eoa = family_set_eoa,
    .get_eof = family_get_eof,
    .get_handle = family_get_handle,
    .read = family_read,
    .write = family_write,
    .flush = family_flush,
    .truncate = family_truncate,
    .lock = family_lock,
    .unlock = family_unlock,
    .del = family_delete,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};
