#include "driver/multi.h"

#include "base/encoder.h"
#include "base/shortage.h"
#include "driver/member.h"

#define SHARE (HADDR_MAX / (H5FD_MEM_NTYPES - 1))

const struct multi_settings multi_defaults = {
    .names = {"%s-X.h5", "%s-s.h5", "%s-b.h5", "%s-r.h5", "%s-g.h5", "%s-l.h5", "%s-o.h5"},
    .starts = {0, 0, SHARE, 2 * SHARE, 3 * SHARE, 4 * SHARE, 5 * SHARE},
    .is_relaxed = true,
};

/* The types that have a member, in the order in which the map first leads to them. */
struct member_types {
    size_t count;
    H5FD_mem_t items[H5FD_MEM_NTYPES];
};

#define EACH_MEMBER(type, types) \
    for (const H5FD_mem_t *type = (types)->items; type < (types)->items + (types)->count; type++)

struct multi_file {
    H5FD_t head;
    char *name;
    unsigned flags;
    struct multi_settings *settings;
    struct member_types types;
    H5FD_t *members[H5FD_MEM_NTYPES]; /* NULL where one is missing */
};

struct multi_settings
multi_split_settings(const char *metadata_name, hid_t metadata_fapl_id, const char *raw_name, hid_t raw_fapl_id)
{
    struct multi_settings settings = {
        .fapl_ids = {[H5FD_MEM_SUPER] = metadata_fapl_id, [H5FD_MEM_DRAW] = raw_fapl_id},
        .names = {[H5FD_MEM_SUPER] = (char *)metadata_name, [H5FD_MEM_DRAW] = (char *)raw_name},
        .is_relaxed = true,
    };
    for (H5FD_mem_t type = 0; type < H5FD_MEM_NTYPES; type++) {
        settings.map[type] = type == H5FD_MEM_DRAW || type == H5FD_MEM_GHEAP ? H5FD_MEM_DRAW : H5FD_MEM_SUPER;
        settings.starts[type] = type == H5FD_MEM_SUPER ? 0 : type == H5FD_MEM_DRAW ? HADDR_MAX / 2 : HADDR_UNDEF;
    }
    return settings;
}

static H5FD_mem_t
member_type(const struct multi_settings *settings, H5FD_mem_t type)
{
    if (type <= H5FD_MEM_DEFAULT || type >= H5FD_MEM_NTYPES)
        type = H5FD_MEM_SUPER;
    return settings->map[type] == H5FD_MEM_DEFAULT ? type : settings->map[type];
}

static struct member_types
member_types(const struct multi_settings *settings)
{
    struct member_types types = {0};
    unsigned seen = 0;
    for (H5FD_mem_t type = H5FD_MEM_SUPER; type < H5FD_MEM_NTYPES; type++) {
        H5FD_mem_t member = member_type(settings, type);
        if (!(seen >> member & 1))
            types.items[types.count++] = member;
        seen |= 1u << member;
    }
    return types;
}

static int
check_map(const struct multi_settings *settings)
{
    for (H5FD_mem_t type = 0; type < H5FD_MEM_NTYPES; type++)
        if ((unsigned)settings->map[type] >= H5FD_MEM_NTYPES)
            return FAIL(ARGS, BADRANGE, "the map of members has the unknown type %d", (int)settings->map[type]);
    return 0;
}

static char *
member_name(const char *pattern, const char *name)
{
    AUTO(buffer) text = {0};
    for (const char *at = pattern; *at; at++) {
        bool is_escape = *at == '%';
        at += is_escape;
        if (is_escape && *at != 's' && *at != '%')
            return FAIL_NULL(ARGS, BADVALUE, "the member name '%s' may hold only %%s and %%%%", pattern);
        TRY_OR_NULL(is_escape && *at == 's' ? buffer_append(&text, name, strlen(name)) : buffer_append(&text, at, 1));
    }
    TRY_OR_NULL(buffer_append(&text, "", 1));
    return (char *)buffer_take(&text).bytes;
}

static int
multi_settings_check(const struct multi_settings *settings)
{
    TRY(check_map(settings));
    struct member_types types = member_types(settings);
    EACH_MEMBER(type, &types)
    {
        TRY_POINTER(fapl_from_id(settings->fapl_ids[*type]));
        if (!settings->names[*type] || !*settings->names[*type])
            return FAIL(ARGS, BADVALUE, "the member for type %d has no name", (int)*type);
    }
    return 0;
}

/* Members that shared an address or a name would overwrite each other. */
static int
check_distinct(const struct multi_settings *settings)
{
    struct member_types types = member_types(settings);
    EACH_MEMBER(type, &types)
    for (const H5FD_mem_t *other = types.items; other < type; other++)
        if (settings->starts[*type] == settings->starts[*other] ||
            strcmp(settings->names[*type], settings->names[*other]) == 0)
            return FAIL(FILE, BADVALUE, "members '%s' and '%s' have the same name or address", settings->names[*other],
                        settings->names[*type]);
    return 0;
}

static herr_t
multi_free_settings(void *info)
{
    struct multi_settings *settings = info;
    for (H5FD_mem_t type = 0; settings && type < H5FD_MEM_NTYPES; type++) {
        plist_drop(&settings->fapl_ids[type]);
        free(settings->names[type]);
    }
    free(settings);
    return 0;
}

static void *
multi_copy_settings(const void *info)
{
    const struct multi_settings *settings = info;
    TRY_OR_NULL(multi_settings_check(settings));
    struct multi_settings *copy = memory_zeroed(1, sizeof *copy);
    for (H5FD_mem_t type = 0; copy && type < H5FD_MEM_NTYPES; type++) {
        copy->is_relaxed = settings->is_relaxed;
        copy->map[type] = settings->map[type];
        copy->starts[type] = settings->starts[type];
        /* The entries for types without a member are not checked, and may hold anything. */
        hid_t id = plist_find(settings->fapl_ids[type], PLIST_FILE_ACCESS) ? settings->fapl_ids[type] : H5P_DEFAULT;
        copy->fapl_ids[type] = member_list_copy(id, ID_LIBRARY);
        copy->names[type] = settings->names[type] ? string_duplicate(settings->names[type]) : NULL;
        if (copy->fapl_ids[type] < 0 || (settings->names[type] && !copy->names[type]))
            multi_free_settings(TAKE(copy));
    }
    return copy;
}

static void *
multi_get_settings(H5FD_t *head)
{
    return multi_copy_settings(((struct multi_file *)head)->settings);
}

/* A member holds its whole file until the superblock says how much of it is used. */
static int
open_member(struct multi_file *file, H5FD_mem_t type)
{
    AUTO_FREE char *name = member_name(file->settings->names[type], file->name);
    TRY_POINTER(name);
    TRY_POINTER(file->members[type] = driver_open(name, file->flags, file->settings->fapl_ids[type], HADDR_UNDEF));
    return driver_set_eoa(file->members[type], type, driver_get_eof(file->members[type], type));
}

static int
open_members(struct multi_file *file)
{
    TRY(check_distinct(file->settings));
    file->types = member_types(file->settings);
    EACH_MEMBER(type, &file->types)
    {
        size_t depth = error_depth();
        if (file->members[*type] || open_member(file, *type) >= 0)
            continue;
        if (type == file->types.items || !file->settings->is_relaxed || file->flags & ACCESS_WRITE)
            return -1;
        TRY(error_forgive(depth));
    }
    return 0;
}

static herr_t
multi_close(H5FD_t *head)
{
    struct multi_file *file = (struct multi_file *)head;
    int status = 0;
    for (H5FD_mem_t type = 0; type < H5FD_MEM_NTYPES; type++)
        if (file->members[type])
            status |= driver_close(file->members[type]);
    multi_free_settings(file->settings);
    free(file->name);
    free(file);
    return status;
}

static H5FD_t *
multi_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address UNUSED)
{
    const struct multi_settings *settings = driver_settings(fapl_id);
    struct multi_file *file = memory_zeroed(1, sizeof *file);
    if (!file)
        return NULL;
    file->flags = flags;
    file->name = string_duplicate(name);
    file->settings = multi_copy_settings(settings ? settings : &multi_defaults);
    if (file->name && file->settings && open_members(file) >= 0)
        return &file->head;
    multi_close(&file->head);
    return NULL;
}

/* Where the next member's addresses start. */
static haddr_t
member_limit(const struct multi_file *file, H5FD_mem_t member)
{
    haddr_t limit = HADDR_MAX;
    EACH_MEMBER(type, &file->types)
    if (file->settings->starts[*type] > file->settings->starts[member])
        limit = MIN(limit, file->settings->starts[*type]);
    return limit;
}

static H5FD_t *
present_member(const struct multi_file *file, H5FD_mem_t member)
{
    return file->members[member] ? file->members[member]
                                 : FAIL_NULL(FILE, NOTFOUND, "member '%s' of file '%s' is missing",
                                             file->settings->names[member], file->name);
}

/*
 * The driver information: the map of six types and two reserved bytes; each member's first address and its own end
 * address, in 8 bytes each; and each member's name, terminated and padded to a multiple of 8.
 */
static hsize_t
multi_info_nbytes(H5FD_t *head)
{
    const struct multi_file *file = (const struct multi_file *)head;
    hsize_t nbytes = 8;
    EACH_MEMBER(type, &file->types) nbytes += 16 + round_up(strlen(file->settings->names[*type]) + 1, 8);
    return nbytes;
}

static herr_t
multi_info_encode(H5FD_t *head, char *name, unsigned char *bytes)
{
    const struct multi_file *file = (const struct multi_file *)head;
    struct encoder out = encoder_over(bytes, multi_info_nbytes(head), ENCODING_PLAIN);
    memcpy(name, "NCSAmult", sizeof "NCSAmult");
    for (H5FD_mem_t type = H5FD_MEM_SUPER; type < H5FD_MEM_NTYPES; type++)
        encoder_u8(&out, file->settings->map[type]);
    encoder_zeros(&out, 2);
    EACH_MEMBER(type, &file->types)
    {
        TRY_POINTER(present_member(file, *type));
        encoder_u64(&out, file->settings->starts[*type]);
        encoder_u64(&out, driver_get_eoa(file->members[*type], *type));
    }
    EACH_MEMBER(type, &file->types)
    {
        encoder_string(&out, file->settings->names[*type]);
        encoder_zeros(&out, round_up(out.nbytes, 8) - out.nbytes);
    }
    return encoder_check(&out);
}

/* Keeps what is open where the stored settings have a use for it, so that members may be renamed. */
static int
adopt_settings(struct multi_file *file, const struct multi_settings *stored)
{
    struct multi_settings *copy = multi_copy_settings(stored);
    TRY_POINTER(copy);
    H5FD_t *kept[H5FD_MEM_NTYPES] = {NULL};
    struct member_types types = member_types(stored);
    kept[types.items[0]] = TAKE(file->members[file->types.items[0]]);
    for (size_t i = 1; i < types.count; i++)
        kept[types.items[i]] = TAKE(file->members[types.items[i]]);
    int status = 0;
    for (H5FD_mem_t type = 0; type < H5FD_MEM_NTYPES; type++) {
        if (file->members[type])
            status |= driver_close(file->members[type]);
        file->members[type] = kept[type];
    }
    multi_free_settings(file->settings);
    file->settings = copy;
    file->types = types;
    return status | open_members(file);
}

static herr_t
multi_info_decode(H5FD_t *head, const char *name, const unsigned char *bytes)
{
    struct multi_file *file = (struct multi_file *)head;
    if (strncmp(name, "NCSAmult", 8) != 0)
        return FAIL(FILE, BADVALUE, "the file was not written by the multi driver");
    struct multi_settings stored = *file->settings;
    /* No size is given, but the superblock's decoder appends more zeros than this can read past the end. */
    struct cursor in = cursor_over(bytes, UINT32_MAX, ENCODING_PLAIN);
    for (H5FD_mem_t type = H5FD_MEM_SUPER; type < H5FD_MEM_NTYPES; type++)
        stored.map[type] = cursor_u8(&in);
    cursor_skip(&in, 2);
    TRY(check_map(&stored));
    struct member_types types = member_types(&stored);
    haddr_t ends[H5FD_MEM_NTYPES];
    EACH_MEMBER(type, &types)
    {
        stored.starts[*type] = cursor_u64(&in);
        ends[*type] = cursor_u64(&in);
    }
    EACH_MEMBER(type, &types)
    {
        stored.names[*type] = (char *)cursor_string(&in);
        cursor_skip(&in, 7 - strlen(stored.names[*type]) % 8);
    }
    TRY(cursor_check(&in));
    TRY(adopt_settings(file, &stored));
    EACH_MEMBER(type, &types)
    {
        if (ends[*type] > member_limit(file, *type) - file->settings->starts[*type])
            return FAIL(FILE, BADVALUE, "member '%s' overlaps the next", file->settings->names[*type]);
        if (file->members[*type])
            TRY(driver_set_eoa(file->members[*type], *type, ends[*type]));
    }
    return 0;
}

static H5FD_t *
first_member(const H5FD_t *head)
{
    const struct multi_file *file = (const struct multi_file *)head;
    return file->members[file->types.items[0]];
}

static int
multi_compare(const H5FD_t *a, const H5FD_t *b)
{
    return driver_compare(first_member(a), first_member(b));
}

static herr_t
multi_query(const H5FD_t *head UNUSED, unsigned long *flags)
{
    *flags = H5FD_FEAT_DATA_SIEVE | H5FD_FEAT_AGGREGATE_SMALLDATA | H5FD_FEAT_USE_ALLOC_SIZE | H5FD_FEAT_PAGED_AGGR;
    return 0;
}

static herr_t
multi_get_type_map(const H5FD_t *head, H5FD_mem_t *map)
{
    const struct multi_settings *settings = ((const struct multi_file *)head)->settings;
    memcpy(map, settings->map, sizeof settings->map);
    return 0;
}

/* A missing member counts as full. H5FD_MEM_DEFAULT asks for the highest end of all. */
static haddr_t
member_end(const struct multi_file *file, H5FD_mem_t wanted, haddr_t (*get)(const H5FD_t *, H5FD_mem_t))
{
    haddr_t highest = 0;
    EACH_MEMBER(type, &file->types)
    {
        if (wanted != H5FD_MEM_DEFAULT && *type != member_type(file->settings, wanted))
            continue;
        haddr_t start = file->settings->starts[*type];
        haddr_t nbytes = file->members[*type] ? get(file->members[*type], *type) : member_limit(file, *type) - start;
        if (nbytes == HADDR_UNDEF)
            return nbytes;
        if (nbytes || wanted != H5FD_MEM_DEFAULT)
            highest = MAX(highest, start + nbytes);
    }
    return highest;
}

static haddr_t
multi_get_eoa(const H5FD_t *head, H5FD_mem_t type)
{
    return member_end((const struct multi_file *)head, type, driver_get_eoa);
}

static haddr_t
multi_get_eof(const H5FD_t *head, H5FD_mem_t type)
{
    return member_end((const struct multi_file *)head, type, driver_get_eof);
}

static herr_t
multi_set_eoa(H5FD_t *head, H5FD_mem_t type, haddr_t addr)
{
    const struct multi_file *file = (const struct multi_file *)head;
    H5FD_mem_t member = member_type(file->settings, type);
    haddr_t start = file->settings->starts[member], limit = member_limit(file, member);
    /* Superblocks up to HDF5 1.6 hold the end of the last member, not of their own. */
    if (member == file->types.items[0] && addr > limit)
        return 0;
    if (addr < start || addr > limit)
        return FAIL(VFL, OVERFLOW, "address %" PRIuHADDR " lies outside member '%s'", addr,
                    file->settings->names[member]);
    TRY_POINTER(present_member(file, member));
    return driver_set_eoa(file->members[member], member, addr - start);
}

static haddr_t
multi_allocate(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, hsize_t nbytes)
{
    const struct multi_file *file = (const struct multi_file *)head;
    H5FD_mem_t member = member_type(file->settings, type);
    haddr_t addr = multi_get_eoa(head, type == H5FD_MEM_DEFAULT ? H5FD_MEM_SUPER : type),
            limit = member_limit(file, member);
    if (addr > limit || nbytes > limit - addr) {
        (void)FAIL(VFL, NOSPACE, "member '%s' has no more addresses", file->settings->names[member]);
        return HADDR_UNDEF;
    }
    return multi_set_eoa(head, type, addr + nbytes) < 0 ? HADDR_UNDEF : addr;
}

static herr_t
multi_get_handle(H5FD_t *head, hid_t fapl_id, void **out)
{
    const struct multi_file *file = (const struct multi_file *)head;
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    if ((unsigned)fapl->multi_type >= H5FD_MEM_NTYPES)
        return FAIL(ARGS, BADRANGE, "the access list's multi type is out of range");
    H5FD_t *member = present_member(file, member_type(file->settings, fapl->multi_type));
    return member ? driver_get_handle(member, fapl_id, out) : -1;
}

/* Also makes the address the member's own. */
static H5FD_t *
member_at(const struct multi_file *file, haddr_t *addr, size_t nbytes)
{
    EACH_MEMBER(type, &file->types)
    {
        haddr_t start = file->settings->starts[*type], limit = member_limit(file, *type);
        if (*addr >= start && *addr < limit && nbytes <= limit - *addr) {
            *addr -= start;
            return present_member(file, *type);
        }
    }
    return FAIL_NULL(VFL, OVERFLOW, "no member holds the %zu bytes at address %" PRIuHADDR, nbytes, *addr);
}

static herr_t
multi_read(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    H5FD_t *member = member_at((struct multi_file *)head, &addr, nbytes);
    return member ? driver_read(member, type, addr, nbytes, out) : -1;
}

static herr_t
multi_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    H5FD_t *member = member_at((struct multi_file *)head, &addr, nbytes);
    return member ? driver_write(member, type, addr, nbytes, bytes) : -1;
}

/* The superblock's member comes last. */
static int
for_each_member(H5FD_t *head, int (*operation)(H5FD_t *, bool), bool argument)
{
    const struct multi_file *file = (const struct multi_file *)head;
    int status = 0;
    for (size_t i = file->types.count; i--;)
        if (file->members[file->types.items[i]])
            status |= operation(file->members[file->types.items[i]], argument);
    return status;
}

static herr_t
multi_flush(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    return for_each_member(head, driver_flush, closing);
}

static herr_t
multi_truncate(H5FD_t *head, hid_t dxpl_id UNUSED, hbool_t closing)
{
    return for_each_member(head, driver_truncate, closing);
}

/* Everybody locks the superblock's member, so that lock stands for all. */
static herr_t
multi_lock(H5FD_t *head, hbool_t exclusive)
{
    return driver_lock(first_member(head), exclusive);
}

static herr_t
multi_unlock(H5FD_t *head)
{
    return driver_unlock(first_member(head));
}

static herr_t
multi_delete(const char *name, hid_t fapl_id)
{
    struct multi_file *file = (struct multi_file *)multi_open(name, 0, fapl_id, HADDR_UNDEF);
    TRY_POINTER(file);
    int status = 0;
    EACH_MEMBER(type, &file->types)
    {
        AUTO_FREE char *member = member_name(file->settings->names[*type], name);
        if (file->members[*type])
            status |= member ? driver_delete(member, file->settings->fapl_ids[*type]) : -1;
    }
    return status | multi_close(&file->head);
}

const H5FD_class_t multi_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_MULTI,
    .name = "multi",
    .maxaddr = HADDR_MAX,
    .fc_degree = H5F_CLOSE_WEAK,
    .sb_size = multi_info_nbytes,
    .sb_encode = multi_info_encode,
    .sb_decode = multi_info_decode,
    .fapl_size = sizeof(struct multi_settings),
    .fapl_get = multi_get_settings,
    .fapl_copy = multi_copy_settings,
    .fapl_free = multi_free_settings,
    .open = multi_open,
    .close = multi_close,
    .cmp = multi_compare,
    .query = multi_query,
    .get_type_map = multi_get_type_map,
    .alloc = multi_allocate,
    .get_eoa = multi_get_eoa,
    .set_eoa = multi_set_eoa,
    .get_eof = multi_get_eof,
    .get_handle = multi_get_handle,
    .read = multi_read,
    .write = multi_write,
    .flush = multi_flush,
    .truncate = multi_truncate,
    .lock = multi_lock,
    .unlock = multi_unlock,
    .del = multi_delete,
    .fl_map = H5FD_FLMAP_DEFAULT,
};
