// Finding images and shaders, and the options that supply them.
#include "file/loaded.h"

#include "base/file.h"

FILE_SUITE(assets);

static const mote_material_def *load_material(const char *members) {
    char text[512];
    snprintf(text, sizeof text, ONE_LAYER("'look': {'material': {%s}}"), members);
    put_text("fx/e.json", quoted(text));
    return material_of(load_path("fx/e.json"), 0);
}

Test(assets, paths_start_from_the_files_folder_with_either_slash) {
    put_png("fx/art/smoke.png", 3, 1, 0);
    put_png("fx/art/fire.png", 4, 1, 0);
    put_png("shared.png", 5, 1, 0);
    put_png("fx/beside.png", 6, 1, 0);
    const mote_material_def *material =
        load_material("'image': ['art/smoke.png', 'art\\\\smoke.png', 'art\\smoke.png',"
                      "'art\\fire.png', '../shared.png', 'C:\\\\Art\\\\beside.png',"
                      "'/home/art/beside.png', 'moved/beside.png']");
    const int widths[] = {3, 3, 3, 4, 5, 6, 6, 6};
    cr_assert(material->image_count == MOTE_COUNT_OF(widths), "%s", warnings);
    for (int i = 0; i < material->image_count; i++) {
        EXPECT_EQUAL(material->images[i].width, widths[i]);
    }
    cr_expect_str_eq(warnings,
                     quoted("fx/e.json:1: 'art\\smoke.png': a lone backslash was assumed to "
                            "separate folders; write / instead\n"
                            "fx/e.json: \\f in 'art/fire.png': a lone backslash was assumed to "
                            "separate folders; write / instead\n"));
}

Test(assets, a_backslash_that_json_reads_as_a_unicode_escape_is_named) {
    put_png("fx/textures/uface.png", 3, 1, 0);
    EXPECT_EQUAL(load_material("'image': 'textures\\uface.png'")->image_count, 0);
    EXPECT_TEXT(warnings, "JSON reads \\uface as one character, so write /");
    expect_refused(ONE_LAYER("'look': {'material': {'fragment': 'glsl\\u2d3d.frag'}}"),
                   MOTE_ERROR_IO, "JSON reads \\u2d3d as one character");
    expect_refused(ONE_LAYER("'look': {'material': {'image': 'art\\udead.png'}}"),
                   MOTE_ERROR_FORMAT, "if that backslash is part of a path, write /");
}

Test(assets, a_unicode_escape_that_names_a_file_needs_no_warning) {
    put_png("fx/caf\xC3\xA9.png", 3, 1, 0);
    EXPECT_EQUAL(load_material("'image': 'caf\\u00e9.png'")->image_count, 1);
    cr_expect_str_empty(warnings);
}

Test(assets, a_plist_finds_its_image_in_another_letter_case) {
    put_png("fx/red.png", 3, 1, 0xFF0000FF);
    put_text("fx/e.plist", "<plist><dict><key>maxParticles</key><real>1</real>"
                           "<key>textureFileName</key><string>Red.png</string></dict></plist>");
    const mote_material_def *material = material_of(load_path("fx/e.plist"), 0);
    cr_assert(material->image_count == 1, "%s", warnings);
    cr_expect(memcmp(material->images->pixels, "\xFF\0\0\xFF", 4) == 0);
}

static void need_case_sensitive_disk(void) {
    put_text("probe", "");
    if (mote_file_exists("PROBE")) {
        cr_skip_test("this file system ignores letter case itself");
    }
}

Test(assets, folders_and_shaders_match_in_any_letter_case_with_a_warning) {
    need_case_sensitive_disk();
    put_png("fx/Art/red.PNG", 3, 1, 0);
    put_text("fx/glow.frag", "shader");
    const mote_material_def *material =
        load_material("'image': 'art/Red.png', 'fragment': 'Glow.frag'");
    cr_assert(material->image_count == 1, "%s", warnings);
    cr_expect_str_eq(material->images->name, "fx/Art/red.PNG");
    cr_expect_str_eq(material->fragment.source, "shader");
    EXPECT_TEXT(warnings, quoted("'art/Red.png' was taken to mean 'Art/red.PNG'"));
}

Test(assets, an_exact_name_comes_first_and_an_ambiguous_one_finds_nothing) {
    need_case_sensitive_disk();
    put_png("fx/art/RED.png", 2, 1, 0);
    put_png("fx/red.png", 3, 1, 0);
    put_png("fx/RED.png", 4, 1, 0);
    EXPECT_EQUAL(load_material("'image': 'art/red.png'")->images->width, 3);
    cr_expect_str_empty(warnings);
    EXPECT_EQUAL(load_material("'image': 'Red.png'")->image_count, 0);
    EXPECT_TEXT(warnings, "several files match it when letter case is ignored");
}

Test(assets, a_missing_image_warns_where_it_looked_and_is_the_dot) {
    const mote_material_def *material =
        load_material("'image': 'art/a.png', 'columns': 4, 'frames': [{}], 'blend': 'additive'");
    cr_expect_str_eq(warnings, quoted("fx/e.json: cannot find the image 'art/a.png': looked for "
                                      "fx/art/a.png and fx/a.png\n"));
    EXPECT_EQUAL(material->image_count, 0);
    EXPECT_EQUAL(material->blend, MOTE_BLEND_ADDITIVE);
}

Test(assets, a_damaged_image_warns_and_is_the_dot) {
    put_text("fx/a.png", "\x89PNG\r\n");
    EXPECT_EQUAL(load_material("'image': 'a.png'")->image_count, 0);
    EXPECT_TEXT(warnings, "cannot use the image in fx/a.png");
}

Test(assets, a_missing_sampler_texture_is_white) {
    const mote_texture *texture = load_material("'textures': {'noise': 'n.png'}")->textures;
    cr_expect_str_eq(texture->name, "noise");
    cr_expect(memcmp(texture->image.pixels, "\xFF\xFF\xFF\xFF", 4) == 0);
    EXPECT_TEXT(warnings, "fx/n.png");
}

Test(assets, a_shader_is_named_by_its_path_and_decoded) {
    put_text("fx/a.frag", "\xEF\xBB\xBFone\r\ntwo");
    const mote_shader *shader = &load_material("'fragment': 'a.frag'")->fragment;
    cr_expect_str_eq(shader->source, "one\ntwo");
    cr_expect_str_eq(shader->name, "fx/a.frag");
    expect_refused(ONE_LAYER("'look': {'material': {\n'vertex': 'b.vert'}}"), MOTE_ERROR_IO,
                   ":2: layers[0].look.material.vertex: cannot find the shader 'b.vert'");
}

static void log_line(void *user, const char *line) {
    char *lines = user;
    snprintf(lines + strlen(lines), 256, "%s;", line);
}

Test(assets, dependencies_are_reported_even_when_missing_or_the_load_fails) {
    char received[1024] = "";
    options.dependencies = (mote_dependencies){log_line, received};
    put_text("e.json", quoted(ONE_LAYER("'look': {'material': {'image': 'a.png', 'fragment': "
                                        "'b.frag'}}")));
    cr_expect(!mote_effect_load(world, "e.json", &options, NULL));
    cr_expect_str_eq(received, "e.json;a.png;b.frag;");
}

static void log_warning(void *user, mote_log_level level, const char *message) {
    log_line(user, level == MOTE_LOG_WARNING ? "warning" : "error");
    cr_expect(strstr(message, "<memory>") == message);
}

Test(assets, the_worlds_log_gets_each_message_once) {
    char received[1024] = "";
    mote_world_def def = mote_default_world();
    def.log = (mote_log){log_warning, received};
    mote_world *logging = mote_world_create(&def, NULL);
    put_png("a.png", 1, 1, 0); // with no path, the disk is not searched
    const char *text =
        quoted(ONE_LAYER("'lifetime': [2, 1], 'look': {'material': {'image': 'a.png'}}"));
    cr_expect(!mote_effect_load_memory(logging, text, strlen(text), NULL, NULL, NULL));
    cr_expect_str_eq(received, "warning;error;");
    mote_world_destroy(logging);
}

static bool open_packed(void *user, const char *path, mote_asset *asset) {
    const char *text = NULL;
    if (strcmp(path, "pack/fx/e.json") == 0) {
        text = quoted(ONE_LAYER("'look': {'material': {'fragment': '..\\\\glsl/./a.frag', "
                                "'image': 'a.png'}}"));
    } else if (strcmp(path, "pack/glsl/a.frag") == 0) {
        text = "packed";
    } else {
        return false;
    }
    ++*(int *)user;
    *asset = (mote_asset){text, strlen(text), user};
    return true;
}

static void close_packed(void *user, const mote_asset *asset) {
    cr_expect(asset->handle == user);
    --*(int *)user;
}

Test(assets, a_resolver_takes_the_place_of_the_disk) {
    put_png("pack/fx/a.png", 1, 1, 0);
    int open = 0;
    options.resolver = (mote_resolver){open_packed, close_packed, &open};
    const mote_material_def *material = material_of(load_path("pack/fx/e.json"), 0);
    cr_expect_str_eq(material->fragment.source, "packed");
    EXPECT_EQUAL(material->image_count, 0);
    EXPECT_TEXT(warnings, "asked the resolver for pack/fx/a.png");
    EXPECT_EQUAL(open, 0);
}

Test(assets, a_supplied_texture_replaces_only_the_dot) {
    put_png("own.png", 5, 1, 0);
    const uint8_t pixels[8] = {0};
    options.texture = &(mote_image){2, 1, pixels, NULL};
    const mote_effect *effect =
        load("{'layers': [{'look': {'material': 'glow'}}, {'look': {'material': {'image': "
             "'absent.png'}}}, {'look': {'material': {'image': 'own.png'}}}]}");
    EXPECT_EQUAL(material_of(effect, 0)->images->width, 2);
    EXPECT_EQUAL(material_of(effect, 0)->blend, MOTE_BLEND_ADDITIVE);
    EXPECT_EQUAL(material_of(effect, 1)->images->width, 2);
    EXPECT_EQUAL(material_of(effect, 2)->images->width, 5);
    EXPECT_EQUAL(layer_of(effect, 0)->trail.material, MOTE_DOT);
}

Test(assets, a_supplied_shader_reaches_quads_and_ribbons) {
    options.fragment.source = "supplied";
    const mote_effect *effect =
        load(ONE_LAYER("'trail': {'kind': 'ribbon'}, 'look': {'material': {'fragment': "
                       "{'source': 'own'}, 'vertex': {'source': 'kept'}}}"));
    cr_expect_str_eq(material_of(effect, 0)->fragment.source, "supplied");
    cr_expect_str_eq(material_of(effect, 0)->vertex.source, "kept");
    cr_expect_str_eq(mote_material_get(world, layer_of(effect, 0)->trail.material)->fragment.source,
                     "supplied");
}
