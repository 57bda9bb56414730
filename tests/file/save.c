// What is written, and what is put beside it.
#include "file/loaded.h"

#include "base/file.h"

FILE_SUITE(save);

static mote_effect *load_with_assets(void) {
    put_png("fx/art/a.png", 2, 2, 0x11223344);
    put_text("fx/a.frag", "shader");
    put_text("fx/e.json", quoted(ONE_LAYER("'look': {'material': {'image': 'art/a.png', "
                                           "'fragment': 'a.frag'}}")));
    return load_path("fx/e.json");
}

Test(save, the_text_is_what_a_person_would_write) {
    const char *text =
        "{\n"
        "  'version': 1,\n"
        "  'materials': {\n"
        "    'spark': {'uniforms': {'heat': 0.3, 'at': [1, 2]}, 'blend': 'additive'}\n"
        "  },\n"
        "  'layers': [\n"
        "    {\n"
        "      'lifetime': [1.2, 1.6],\n"
        "      'emission': {'bursts': [{'count': 30, 'repeats': 'unlimited'}]},\n"
        "      'launch': {'spread': 25, 'turn': [-0.1, 137.5]},\n"
        "      'motion': {'gravity': [0, -9.81], 'forces': [{'kind': 'wind'}]},\n"
        "      'look': {'material': 'spark', 'size': {'from': 9, 'to': 0, 'curve': 'ease_in'}},\n"
        "      'children': [{'layer': 'stars'}]\n"
        "    },\n"
        "    {'name': 'stars', 'look': {'gradient': [[0, '#ffffff'], [0.2, '#ffcc4480']]}},\n"
        "    {'look': {'material': 'glow', 'rotation': {'curve': [0, 90, 0]}}}\n"
        "  ]\n"
        "}\n";
    cr_expect_str_eq(saved_text(load(text)), quoted(text));
}

Test(save, files_that_are_already_beside_it_are_referred_to) {
    MUST(mote_effect_save(world, load_with_assets(), "fx/copy.mote.json", NULL));
    EXPECT_TEXT(text_of("fx/copy.mote.json"), quoted("'image': 'art/a.png', 'fragment': 'a.frag'"));
    EXPECT_EQUAL(count_entries("fx"), 4);
}

Test(save, other_files_are_copied_and_none_is_overwritten) {
    put_png("out/e.png", 2, 2, 0xFFFFFFFF);
    put_text("out/a.frag", "another");
    mote_effect *effect = load_with_assets();
    for (int round = 0; round < 2; round++) {
        MUST(mote_effect_save(world, effect, "out/e.mote.json", NULL));
        EXPECT_TEXT(text_of("out/e.mote.json"), quoted("'image': 'e-2.png', 'fragment': 'e.frag'"));
        EXPECT_EQUAL(count_entries("out"), 5);
    }
    const mote_material_def *material = material_of(load_path("out/e.mote.json"), 0);
    cr_expect(memcmp(material->images->pixels, "\x11\x22\x33\x44", 4) == 0);
    cr_expect_str_eq(material->fragment.source, "shader");
    cr_expect_str_eq(text_of("out/a.frag"), "another");
}

static void need_names_of_any_bytes(void) {
    if (mote_file_write("\xE9", "", 0, NULL) != MOTE_OK) {
        cr_skip_test("this file system takes only UTF-8 names");
    }
}

static void expect_assets_after_saving(const mote_effect *effect, const char *path) {
    MUST(mote_effect_save(world, effect, path, NULL));
    const mote_material_def *material = material_of(load_path(path), 0);
    cr_assert(material->image_count == 1, "%s", warnings);
    cr_expect(memcmp(material->images->pixels, "\x11\x22\x33\x44", 4) == 0);
    cr_expect_str_empty(warnings);
}

Test(save, a_file_whose_name_is_not_utf8_finds_its_assets) {
    need_names_of_any_bytes();
    mote_effect *effect = load_with_assets();
    put_text("\xBB\xF0/occupant", "");
    expect_assets_after_saving(effect, "\xBB\xF0/caf\xE9.mote.json");
    EXPECT_TEXT(text_of("\xBB\xF0/caf\xE9.mote.json"),
                quoted("'image': 'caf-.png', 'fragment': 'caf-.frag'"));
    expect_assets_after_saving(effect, "\xBB\xF0/caf\xC3\xA9.mote.json");
    cr_expect(mote_file_exists("\xBB\xF0/caf\xC3\xA9.png"));
}

Test(save, an_image_whose_name_is_not_utf8_is_copied) {
    need_names_of_any_bytes();
    put_png("caf\xE9.png", 1, 1, 0x11223344);
    options.texture = &(mote_image){1, 1, (const uint8_t *)"\x11\x22\x33\x44", "caf\xE9.png"};
    const mote_effect *effect = load(ONE_LAYER(""));
    options.texture = NULL;
    expect_assets_after_saving(effect, "e.mote.json");
}

Test(save, a_failure_leaves_nothing_behind) {
    mote_effect *effect = load_with_assets();
    put_text("out/e.mote.json/occupant", "");
    EXPECT_EQUAL(mote_effect_save(world, effect, "out/e.mote.json", &error), MOTE_ERROR_IO);
    EXPECT_EQUAL(count_entries("out"), 1);
    EXPECT_EQUAL(mote_effect_save(world, effect, "absent/e.mote.json", &error), MOTE_ERROR_IO);
    EXPECT_TEXT(error.message, "absent/e");
}

static mote_effect *effect_of(const mote_material_def *materials, int count, const char *name) {
    mote_layer_def layers[4];
    for (int i = 0; i < count; i++) {
        layers[i] = mote_default_layer();
        layers[i].name = name;
        layers[i].look.material = mote_material_create(world, &materials[i], NULL);
        layers[i].trail.material = MOTE_GLOW;
    }
    mote_child child = mote_default_child(MOTE_ON_DEATH, count - 1, 1);
    layers[0].children = &child;
    layers[0].child_count = count > 1;
    mote_effect_def def = mote_default_effect(layers, count);
    return mote_effect_create(world, &def, NULL);
}

Test(save, names_that_clash_or_need_escapes_stay_apart) {
    const char *awkward = "\"}, // \\ \n\t\x01 \xC3\xA9";
    const char *names[] = {"glow", "Same", "same", awkward};
    mote_material_def materials[4];
    for (int i = 0; i < 4; i++) {
        materials[i] = mote_default_material();
        materials[i].name = names[i];
        materials[i].softness = (float)i;
    }
    saved_text(effect_of(materials, 4, awkward));
    const mote_effect *effect = load_path("saved.mote.json");
    for (int i = 0; i < 4; i++) {
        EXPECT_EQUAL(material_of(effect, i)->softness, i);
        EXPECT_EQUAL(layer_of(effect, i)->trail.material, MOTE_GLOW);
    }
    cr_expect_str_eq(layer_of(effect, 0)->name, awkward);
    cr_expect_str_eq(material_of(effect, 3)->name, awkward);
    EXPECT_EQUAL(layer_of(effect, 0)->children->layer, 3);
}

Test(save, a_name_that_is_not_utf8_is_converted_and_spoils_no_other) {
    mote_material_def material = mote_default_material();
    material.images = &(mote_image){1, 1, (const uint8_t *)"\x11\x22\x33\x44", NULL};
    material.image_count = 1;
    mote_layer_def layer = mote_default_layer();
    layer.name = "caf\xE9";
    layer.look.material = mote_material_create(world, &material, NULL);
    mote_effect_def def = mote_default_effect(&layer, 1);
    expect_assets_after_saving(mote_effect_create(world, &def, NULL), "\xC3\xA9.mote.json");
    cr_expect_str_eq(layer_of(load_path("\xC3\xA9.mote.json"), 0)->name, "caf\xC3\xA9");
}

Test(save, the_hosts_own_texture_is_refused) {
    mote_material_def material = mote_default_material();
    material.images = &(mote_image){.width = 1, .height = 1};
    material.image_count = 1;
    material.gl_texture = 7;
    EXPECT_EQUAL(mote_effect_save(world, effect_of(&material, 1, NULL), "e.json", &error),
                 MOTE_ERROR_UNSUPPORTED);
    EXPECT_EQUAL(count_entries("."), 0);
}
