/* Images and palettes, after version 1.2 of their specification. */
#include "hl/support.h"

/* HDF5's Fortran library imports this, though no installed header declares it. */
H5_HLDLL herr_t H5IM_find_palette(hid_t loc_id);

#define PALETTES     "PALETTE"
#define INTERLACE    "INTERLACE_MODE"
#define BY_PIXEL     "INTERLACE_PIXEL"
#define BY_PLANE     "INTERLACE_PLANE"
#define VERSION_TEXT "1.2"

static int
make_image(hid_t location, const char *name, int rank, const hsize_t *dims, const char *interlace, const void *pixels)
{
    AUTO_ID hid_t image = hl_make_dataset(location, name, rank, dims, H5T_NATIVE_UCHAR, pixels);
    TRY(image);
    TRY(hl_set_text(image, "CLASS", "IMAGE"));
    TRY(hl_set_text(image, "IMAGE_VERSION", VERSION_TEXT));
    TRY(hl_set_text(image, "IMAGE_SUBCLASS", interlace ? "IMAGE_TRUECOLOR" : "IMAGE_INDEXED"));
    return interlace ? hl_set_text(image, INTERLACE, interlace) : 0;
}

herr_t
H5IMmake_image_8bit(hid_t loc_id, const char *dset_name, hsize_t width, hsize_t height, const unsigned char *buffer)
{
    return make_image(loc_id, dset_name, 2, (hsize_t[]){height, width}, NULL, buffer);
}

herr_t
H5IMmake_image_24bit(hid_t loc_id, const char *dset_name, hsize_t width, hsize_t height, const char *interlace,
                     const unsigned char *buffer)
{
    bool by_pixel = interlace && strncmp(interlace, BY_PIXEL, strlen(BY_PIXEL)) == 0;
    REQUIRE(by_pixel || (interlace && strncmp(interlace, BY_PLANE, strlen(BY_PLANE)) == 0),
            "interlace must be " BY_PIXEL " or " BY_PLANE);
    const hsize_t dims[] = {3, height, width, 3};
    return make_image(loc_id, dset_name, 3, dims + by_pixel, interlace, buffer);
}

herr_t
H5IMread_image(hid_t loc_id, const char *dset_name, unsigned char *buffer)
{
    return H5LTread_dataset(loc_id, dset_name, H5T_NATIVE_UCHAR, buffer);
}

herr_t
H5IM_find_palette(hid_t loc_id)
{
    return H5Aexists(loc_id, PALETTES);
}

struct palettes {
    hid_t image;
    hsize_t count;
    hobj_ref_t *references; /* with room for one more, unless it is NULL */
};

#define AUTO_PALETTES __attribute__((cleanup(palettes_release)))

static void
palettes_release(struct palettes *palettes)
{
    free(palettes->references);
    hl_close_indirect(&palettes->image);
}

static int
palettes_init(struct palettes *palettes, hid_t location, const char *image_name)
{
    TRY(palettes->image = H5Dopen2(location, image_name, H5P_DEFAULT));
    hssize_t count = hl_get_attribute(palettes->image, PALETTES, H5T_STD_REF_OBJ, &palettes->references);
    TRY(count);
    palettes->count = (hsize_t)count;
    return 0;
}

herr_t
H5IMget_image_info(hid_t loc_id, const char *dset_name, hsize_t *width, hsize_t *height, hsize_t *planes,
                   char *interlace, hssize_t *npals)
{
    REQUIRE(width && height && planes && interlace && npals, "none of the results can be NULL");
    AUTO_PALETTES struct palettes palettes = {0};
    TRY(palettes_init(&palettes, loc_id, dset_name));
    AUTO_FREE char *mode = NULL;
    TRY(hl_get_text(palettes.image, INTERLACE, &mode));
    hsize_t dims[H5S_MAX_RANK];
    REQUIRE(hl_dataset_dims(palettes.image, dims) >= (mode ? 3 : 2), "the dataset has too few dimensions for an image");
    bool by_plane = mode && strncmp(mode, BY_PLANE, strlen(BY_PLANE)) == 0;
    REQUIRE(!mode || by_plane || strncmp(mode, BY_PIXEL, strlen(BY_PIXEL)) == 0, "the interlace '%s' is unknown", mode);
    *height = dims[by_plane];
    *width = dims[by_plane + 1];
    *planes = !mode ? 1 : dims[by_plane ? 0 : 2];
    *npals = (hssize_t)palettes.count;
    if (mode)
        memcpy(interlace, by_plane ? BY_PLANE : BY_PIXEL, sizeof BY_PIXEL);
    return 0;
}

herr_t
H5IMmake_palette(hid_t loc_id, const char *pal_name, const hsize_t *pal_dims, const unsigned char *pal_data)
{
    htri_t exists = H5LTfind_dataset(loc_id, pal_name);
    if (exists)
        return exists < 0 ? -1 : 0;
    AUTO_ID hid_t palette = hl_make_dataset(loc_id, pal_name, 2, pal_dims, H5T_NATIVE_UCHAR, pal_data);
    TRY(palette);
    TRY(hl_set_text(palette, "CLASS", "PALETTE"));
    return hl_set_text(palette, "PAL_VERSION", VERSION_TEXT);
}

herr_t
H5IMlink_palette(hid_t loc_id, const char *image_name, const char *pal_name)
{
    AUTO_PALETTES struct palettes palettes = {0};
    hobj_ref_t palette;
    TRY(palettes_init(&palettes, loc_id, image_name));
    TRY(H5Rcreate(&palette, loc_id, pal_name, H5R_OBJECT, H5I_INVALID_HID));
    if (!palettes.count)
        return hl_set_attribute(palettes.image, PALETTES, H5T_STD_REF_OBJ, NULL, &palette);
    palettes.references[palettes.count++] = palette;
    return hl_set_attribute(palettes.image, PALETTES, H5T_STD_REF_OBJ, &palettes.count, palettes.references);
}

herr_t
H5IMunlink_palette(hid_t loc_id, const char *image_name, const char *pal_name)
{
    AUTO_PALETTES struct palettes palettes = {0};
    hobj_ref_t palette;
    TRY(palettes_init(&palettes, loc_id, image_name));
    TRY(H5Rcreate(&palette, loc_id, pal_name, H5R_OBJECT, H5I_INVALID_HID));
    hsize_t kept = 0;
    for (hsize_t i = 0; i < palettes.count; i++)
        if (palettes.references[i] != palette)
            palettes.references[kept++] = palettes.references[i];
    REQUIRE(kept < palettes.count, "'%s' is not a palette of '%s'", pal_name, image_name);
    return kept ? hl_set_attribute(palettes.image, PALETTES, H5T_STD_REF_OBJ, &kept, palettes.references)
                : H5Adelete(palettes.image, PALETTES);
}

herr_t
H5IMget_npalettes(hid_t loc_id, const char *image_name, hssize_t *npals)
{
    REQUIRE(npals, "npals cannot be NULL");
    AUTO_PALETTES struct palettes palettes = {0};
    TRY(palettes_init(&palettes, loc_id, image_name));
    *npals = (hssize_t)palettes.count;
    return 0;
}

static hid_t
open_palette(hid_t location, const char *image_name, int number)
{
    AUTO_PALETTES struct palettes palettes = {0};
    TRY(palettes_init(&palettes, location, image_name));
    REQUIRE(number >= 0 && (hsize_t)number < palettes.count, "'%s' has no palette number %d", image_name, number);
    return H5Rdereference2(palettes.image, H5P_DEFAULT, H5R_OBJECT, &palettes.references[number]);
}

herr_t
H5IMget_palette_info(hid_t loc_id, const char *image_name, int pal_number, hsize_t *pal_dims)
{
    AUTO_ID hid_t palette = open_palette(loc_id, image_name, pal_number);
    TRY(palette);
    REQUIRE(hl_dataset_dims(palette, NULL) <= 2, "a palette has two dimensions");
    return hl_dataset_dims(palette, pal_dims) < 0 ? -1 : 0;
}

herr_t
H5IMget_palette(hid_t loc_id, const char *image_name, int pal_number, unsigned char *pal_data)
{
    AUTO_ID hid_t palette = open_palette(loc_id, image_name, pal_number);
    TRY(palette);
    return H5Dread(palette, H5T_NATIVE_UCHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, pal_data);
}

static int
is_of_class(hid_t location, const char *name, const char *class)
{
    AUTO_ID hid_t dataset = H5Dopen2(location, name, H5P_DEFAULT);
    TRY(dataset);
    REQUIRE(H5Aexists(dataset, "CLASS") > 0, "'%s' has no CLASS attribute", name);
    AUTO_FREE char *text = NULL;
    TRY(hl_get_text(dataset, "CLASS", &text));
    return text && strcmp(text, class) == 0;
}

herr_t
H5IMis_image(hid_t loc_id, const char *dset_name)
{
    return is_of_class(loc_id, dset_name, "IMAGE");
}

herr_t
H5IMis_palette(hid_t loc_id, const char *dset_name)
{
    return is_of_class(loc_id, dset_name, "PALETTE");
}
