#include "lib/catalog.h"

struct catalog {
    struct catalog *next;
    unsigned long file_number;
    hid_t root; /* keeps the file open, and so its number */
    struct tree tree;
};

struct order catalog_order = {H5_INDEX_NAME, H5_ITER_INC};
static struct catalog *catalogs;

int
identity_of(hid_t object, struct identity *out)
{
    H5O_info2_t info;
    *out = (struct identity){0};
    if (H5Oget_info3(object, &info, H5O_INFO_BASIC) < 0)
        return -1;
    *out = (struct identity){info.fileno, info.token};
    return 0;
}

uint64_t
identity_address(const struct identity *identity)
{
    uint64_t address = 0;
    for (size_t i = sizeof address; i-- > 0;)
        address = address << 8 | identity->token.__data[i];
    return address;
}

static const struct tree *
find_tree(hid_t object, unsigned long file_number)
{
    struct catalog *catalog = catalogs;
    while (catalog && catalog->file_number != file_number)
        catalog = catalog->next;
    if (!catalog) {
        catalog = tool_allocate(1, sizeof *catalog);
        *catalog = (struct catalog){catalogs, file_number, .root = H5Gopen2(object, "/", H5P_DEFAULT)};
        catalogs = catalog;
        tree_init(&catalog->tree, object, "/", catalog_order);
    }
    return &catalog->tree;
}

const struct tree *
catalog_tree(hid_t object)
{
    struct identity identity;
    identity_of(object, &identity);
    return find_tree(object, identity.file_number);
}

const char *
catalog_path(hid_t object)
{
    struct identity identity;
    return identity_of(object, &identity) < 0 ? NULL
                                              : seen_find(&find_tree(object, identity.file_number)->seen, &identity);
}

void
catalog_clear(void)
{
    while (catalogs) {
        struct catalog *catalog = catalogs;
        catalogs = catalog->next;
        tool_close_indirect(&catalog->root);
        tree_release(&catalog->tree);
        free(catalog);
    }
}
