/* Dimension scales, images and palettes. */
#include <hdf5_hl.h>

#include "check.h"

#define NONE H5P_DEFAULT

static hid_t
make(hid_t file, const char *name, int rank)
{
    OK(H5LTmake_dataset_int(file, name, rank, (hsize_t[]){2, 2}, (int[]){1, 2, 3, 4}));
    return OK(H5Dopen2(file, name, NONE));
}

static herr_t
stop_at_name(hid_t dataset __attribute__((unused)), unsigned dimension __attribute__((unused)), hid_t scale,
             void *wanted)
{
    char name[8] = "";
    OK(H5DSget_scale_name(scale, name, sizeof name));
    return strcmp(name, wanted) == 0 ? 7 : 0;
}

static void
attach_list_and_detach(hid_t fapl)
{
    hid_t file = OK(H5Fcreate("scales.h5", H5F_ACC_TRUNC, NONE, fapl));
    hid_t a = make(file, "a", 2), b = make(file, "b", 2), x = make(file, "x", 1), y = make(file, "y", 1);
    OK(H5DSset_scale(y, "height"));
    assert_true(H5DSis_scale(y) == 1 && H5DSis_scale(x) == 0);
    OK(H5DSattach_scale(a, x, 1));
    OK(H5DSattach_scale(a, y, 1));
    OK(H5DSattach_scale(a, x, 0));
    OK(H5DSattach_scale(b, x, 0));
    assert_true(H5DSis_scale(x) == 1 && H5DSget_num_scales(a, 1) == 2 && H5DSget_num_scales(b, 1) == 0);
    assert_true(H5DSis_attached(a, y, 1) == 1 && H5DSis_attached(a, y, 0) == 0 && H5DSis_attached(b, y, 0) == 0);
    int position = 0;
    assert_int_equal(H5DSiterate_scales(a, 1, &position, stop_at_name, "height"), 7);
    assert_int_equal(position, 1);
    assert_int_equal(H5DSiterate_scales(a, 0, NULL, stop_at_name, "height"), 0);
    FAILS(H5DSiterate_scales(a, 0, &position, stop_at_name, "height"));
    FAILS(H5DSattach_scale(a, x, 2));
    FAILS(H5DSattach_scale(a, a, 0));
    FAILS(H5DSattach_scale(x, y, 0));
    FAILS(H5DSattach_scale(a, b, 0));
    FAILS(H5DSattach_scale(a, file, 0));
    FAILS(H5DSset_scale(a, "no"));
    FAILS(H5DSdetach_scale(b, y, 0));

    OK(H5DSdetach_scale(a, x, 1));
    OK(H5DSdetach_scale(b, x, 0));
    assert_true(H5DSis_attached(a, x, 0) == 1 && H5DSis_attached(a, x, 1) == 0 && H5Aexists(b, DIMENSION_LIST) == 0);
    OK(H5DSdetach_scale(a, y, 1));
    assert_true(H5Aexists(y, REFERENCE_LIST) == 0 && H5Aexists(a, DIMENSION_LIST) == 1);

    char label[4] = "x";
    assert_int_equal(H5DSget_label(a, 0, label, sizeof label), 0);
    OK(H5DSset_label(a, 1, "old"));
    OK(H5DSset_label(a, 1, "latitude"));
    OK(H5DSset_label(b, 0, "t"));
    OK(H5DSset_label(b, 1, "z"));
    assert_int_equal(H5DSget_label(a, 1, label, sizeof label), 8);
    assert_string_equal(label, "lat");
    assert_true(H5DSget_label(a, 0, NULL, 0) == 0 && H5DSget_label(b, 0, NULL, 0) == 1);
    hbool_t uses_new;
    OK(H5DSwith_new_ref(a, &uses_new));
    assert_int_equal(uses_new, fapl != NONE);
    const hid_t ids[] = {a, b, x, y};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        OK(H5Dclose(ids[i]));
#ifdef H5LOOM_VERSION
    assert_int_equal(H5Iget_ref(file), 1);
#else
    /* With new references stock leaks IDs, which hold the file open. */
    OK(uses_new ? remove("scales.h5") : 0);
#endif
    OK(H5Fclose(file));
    /* Nothing is left open, or the file could not be truncated. */
    OK(H5Fclose(H5Fcreate("scales.h5", H5F_ACC_TRUNC, NONE, NONE)));
}

TEST(scales_are_attached_listed_and_detached)
{
    attach_list_and_detach(NONE);
}

/* The pass-through connector, which claims to be the bottom of its stack. */
static H5VL_class_t disguised;

static herr_t
disguised_class(void *object __attribute__((unused)), H5VL_get_conn_lvl_t level __attribute__((unused)),
                const H5VL_class_t **class)
{
    *class = &disguised;
    return 0;
}

TEST(scales_of_other_connectors_use_new_references)
{
    const H5VL_class_t *model;
    OK(H5VLintrospect_get_conn_cls(&model, H5VL_PASSTHRU, H5VL_GET_CONN_LVL_CURR, &model));
    disguised = *model;
    disguised.name = "disguised";
    disguised.value = 401;
    disguised.introspect_cls.get_conn_cls = disguised_class;
    hid_t connector = OK(H5VLregister_connector(&disguised, NONE)), fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_vol(fapl, connector, &(H5VL_pass_through_info_t){H5VL_NATIVE, NULL}));
    attach_list_and_detach(fapl);

    OK(H5Pclose(fapl) | H5VLunregister_connector(connector));
}

TEST(random_attachments_agree_with_a_model)
{
    enum {
        N = 4
    };
    hid_t file = OK(H5Fcreate("random.h5", H5F_ACC_TRUNC, NONE, NONE)), datasets[N], scales[N];
    bool attached[N][2][N] = {0};
    for (int i = 0; i < N; i++) {
        datasets[i] = make(file, (char[]){'d', (char)('0' + i), 0}, 2);
        scales[i] = make(file, (char[]){'s', (char)('0' + i), 0}, 1);
        OK(H5DSset_scale(scales[i], NULL));
    }
    uint64_t seed = 1;
    for (int step = 0; step < 300; step++) {
        uint64_t dataset = random_below(&seed, N), scale = random_below(&seed, N);
        unsigned dimension = (unsigned)random_below(&seed, 2);
        bool *model = attached[dataset][dimension];
        assert_int_equal(H5DSis_attached(datasets[dataset], scales[scale], dimension), model[scale]);
        OK((model[scale] ? H5DSdetach_scale : H5DSattach_scale)(datasets[dataset], scales[scale], dimension));
        model[scale] = !model[scale];
        assert_int_equal(H5DSget_num_scales(datasets[dataset], dimension), model[0] + model[1] + model[2] + model[3]);
    }
    for (int i = 0; i < N; i++) {
        OK(H5Dclose(datasets[i]));
        OK(H5Dclose(scales[i]));
    }
    OK(H5Fclose(file));
}

TEST(images_keep_their_shape_and_palettes)
{
    unsigned char pixels[18], back[18];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (unsigned char)i;
    hid_t file = OK(H5Fcreate("images.h5", H5F_ACC_TRUNC, NONE, NONE));
    static const char *const modes[] = {"INTERLACE_PIXEL", "INTERLACE_PLANE", "indexed"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        hsize_t width, height, planes;
        hssize_t count = -1;
        char mode[20] = "indexed";
        OK(i < 2 ? H5IMmake_image_24bit(file, modes[i], 2, 1, modes[i], pixels)
                 : H5IMmake_image_8bit(file, mode, 2, 1, pixels));
        OK(H5IMget_image_info(file, modes[i], &width, &height, &planes, mode, &count));
        assert_true(width == 2 && height == 1 && planes == (i < 2 ? 3 : 1) && count == 0);
        assert_string_equal(mode, modes[i]);
        OK(H5IMread_image(file, modes[i], back));
        assert_memory_equal(back, pixels, 2 * planes);
    }
    FAILS(H5IMmake_image_24bit(file, "bad", 2, 1, "INTERLACE_LINE", pixels));
    hssize_t count;
    hsize_t dims[2];
    OK(H5IMmake_palette(file, "p", (hsize_t[]){2, 3}, pixels));
    OK(H5IMmake_palette(file, "q", (hsize_t[]){4, 3}, pixels + 6));
    OK(H5IMlink_palette(file, "indexed", "p"));
    OK(H5IMlink_palette(file, "indexed", "q"));
    OK(H5IMget_npalettes(file, "indexed", &count));
    OK(H5IMget_palette_info(file, "indexed", 1, dims));
    OK(H5IMget_palette(file, "indexed", 1, back));
    assert_true(count == 2 && dims[0] == 4 && back[11] == 17);
    assert_true(H5IMis_image(file, "indexed") == 1 && H5IMis_image(file, "p") == 0 && H5IMis_palette(file, "p") == 1);
    OK(H5IMlink_palette(file, modes[0], "p"));
    OK(H5IMlink_palette(file, modes[1], "p"));
    OK(H5IMunlink_palette(file, modes[1], "p"));
    OK(H5IMget_npalettes(file, modes[1], &count));
    assert_int_equal(count, 0);
    OK(H5Fclose(file));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scales_are_attached_listed_and_detached),
        cmocka_unit_test(scales_of_other_connectors_use_new_references),
        cmocka_unit_test(random_attachments_agree_with_a_model),
        cmocka_unit_test(images_keep_their_shape_and_palettes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
