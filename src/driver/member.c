#include "driver/member.h"

#include "driver/sec2.h"

enum {
    MAX_STACKED_DRIVERS = 4
};

hid_t
sec2_list_like(const struct fapl *model, enum id_holder holder)
{
    struct fapl plain = *model;
    plain.driver = (struct driver_setting){.id = driver_builtin(&sec2_class)};
    TRY(plain.driver.id);
    return plist_from_settings(PLIST_FILE_ACCESS, &plain, holder);
}

hid_t
member_list_copy(hid_t fapl_id, enum id_holder holder)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    /* A list that is made its own member again and again would grow exponentially. */
    static unsigned depth;
    if (depth == MAX_STACKED_DRIVERS)
        return FAIL(VFL, BADRANGE, "at most %d drivers with members can be stacked", MAX_STACKED_DRIVERS);
    depth++;
    hid_t copy = fapl_id == H5P_DEFAULT ? sec2_list_like(fapl, holder) : plist_copy(fapl_id, holder);
    depth--;
    return copy;
}

int
driver_query(const H5FD_class_t *class, const H5FD_t *file, unsigned long *out)
{
    *out = 0;
    return class->query && class->query(file, out) < 0
               ? FAIL(VFL, CANTGET, "cannot query the features of driver '%s'", class->name)
               : 0;
}

char *
name_insert_before_extension(const char *name, const char *insertion)
{
    const char *slash = strrchr(name, '/'), *base = slash ? slash : name;
    const char *extension = strstr(base, ".h5");
    if (!extension)
        extension = strrchr(base, '.');
    if (!extension)
        extension = base + strlen(base);
    return string_format("%.*s%s%s", (int)(extension - name), name, insertion, extension);
}
