#include "plist/codec.h"

#include "plist/class.h"
#include "plist/property.h"

enum {
    ENCODING_VERSION = 0
};

int
plist_encode(const struct plist *list, struct encoder *out)
{
    encoder_u8(out, ENCODING_VERSION);
    encoder_u8(out, list->class->is_users ? PLIST_USER : list->class->kind);
    for (enum plist_kind kind = list->class->kind; kind; kind = class_descriptions[kind].parent) {
        const struct property_table *table = &property_tables[kind];
        for (size_t i = table->ninherited; i < table->count; i++)
            if (!(list->removed >> i & 1))
                TRY(property_encode(table->all[i], list->settings, out));
    }
    encoder_u8(out, 0);
    return encoder_check(out);
}

static int
decode_properties(struct cursor *in, enum plist_kind kind, void *settings)
{
    for (const char *name = cursor_string(in); *name; name = cursor_string(in)) {
        int index = property_find(kind, 0, name);
        if (index < 0)
            return FAIL(PLIST, NOTFOUND, "a list of class '%s' has no property '%.64s'", class_descriptions[kind].name,
                        name);
        TRY(property_decode(property_tables[kind].all[index], in, settings));
    }
    return cursor_check(in);
}

hid_t
plist_decode(struct cursor *in, enum plist_kind required, enum id_holder holder)
{
    unsigned version = cursor_u8(in);
    if (version != ENCODING_VERSION)
        return FAIL(PLIST, VERSION, "the encoded property list has version %u", version);
    unsigned kind = cursor_u8(in);
    if (kind <= PLIST_ROOT || kind >= PLIST_NKINDS || !(plist_defaults[kind]->lineage >> required & 1))
        return encoded_list_is_damaged("class");
    hid_t id = plist_create(kind, holder);
    TRY(id);
    if (decode_properties(in, kind, plist_own_settings(id, kind)) >= 0)
        return id;
    id_release(id, holder);
    return -1;
}
