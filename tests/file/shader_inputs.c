// Includes, uniforms and lighting settings in files.
#include "file/loaded.h"

FILE_SUITE(shader_inputs);

#define MATERIAL(members) ONE_LAYER("'look': {'material': {" members "}}")

static void note_path(void *user, const char *path) {
    char *paths = user;
    snprintf(paths + strlen(paths), 1024 - strlen(paths), "%s\n", path);
}

static mote_effect *load_with_includes(void) {
    put_text("fx/s/a.frag", "#include \"lib/b.glsl\"\nA");
    put_text("fx/s/lib/b.glsl", "#include \"../c.glsl\"\nB\n#include \"gone.glsl\"");
    put_text("fx/s/c.glsl", "C");
    put_text("fx/e.json", quoted(MATERIAL("'fragment': 's/a.frag'")));
    return load_path("fx/e.json");
}

Test(shader_inputs, includes_are_found_beside_their_shader_and_watched_even_if_missing) {
    char paths[1024] = "";
    options.dependencies = (mote_dependencies){note_path, paths};
    const mote_material_def *material = material_of(load_with_includes(), 0);
    cr_assert_eq(material->include_count, 2);
    cr_expect_str_eq(material->includes[1].name, "fx/s/c.glsl");
    cr_expect_str_eq(material->includes[1].source, "C");
    EXPECT_TEXT(paths, "fx/s/lib/b.glsl\n");
    EXPECT_TEXT(paths, "c.glsl\nfx/s/lib/gone.glsl\n");
    EXPECT_TEXT(warnings, "fx/s/lib/b.glsl:3: #include: cannot find the shader \"gone.glsl\"");
}

Test(shader_inputs, a_shader_loads_with_its_includes_apart_from_an_effect) {
    load_with_includes();
    char paths[1024] = "";
    options.dependencies = (mote_dependencies){note_path, paths};
    mote_shader_file *file = mote_shader_file_load("fx/s/a.frag", &options, NULL, &error);
    cr_assert(file && file->include_count == 2);
    cr_expect_str_eq(file->shader.name, "fx/s/a.frag");
    cr_expect_str_eq(file->includes[1].source, "C");
    EXPECT_TEXT(paths, "fx/s/a.frag\nfx/s/lib/b.glsl\n");
    mote_shader_file_destroy(file);
    cr_expect(!mote_shader_file_load("fx/none.frag", NULL, NULL, &error));
    EXPECT_TEXT(error.message, "cannot find the shader \"none.frag\"");
}

static bool open_asset(void *user, const char *path, mote_asset *asset) {
    (void)user;
    const char *text = strcmp(path, "lib/a") == 0 ? "#include \"../b\"" : "#include \"lib/a\"";
    *asset = (mote_asset){text, strlen(text), NULL};
    return strcmp(path, "lib/a") == 0 || strcmp(path, "b") == 0;
}

Test(shader_inputs, includes_come_through_the_resolver_and_a_circle_is_read_once) {
    options.resolver.open = open_asset;
    mote_effect *effect = load(MATERIAL("'vertex': {'source': '#include <b>'}"));
    EXPECT_EQUAL(material_of(effect, 0)->include_count, 2);
    cr_expect_str_empty(warnings);
}

Test(shader_inputs, a_shader_is_saved_by_name_or_else_with_its_includes_in_it) {
    mote_effect *effect = load_with_includes();
    MUST(mote_effect_save(world, effect, "fx/same.json", NULL));
    EXPECT_TEXT(text_of("fx/same.json"), "s/a.frag");
    put_text("fx/s/c.glsl", "changed");
    MUST(mote_effect_save(world, effect, "fx/new.json", NULL));
    EXPECT_TEXT(text_of("fx/new.json"), "new.frag");
    cr_expect_str_eq(text_of("fx/new.frag"), "C\n\nB\n#include \"gone.glsl\"\n\nA");
}

Test(shader_inputs, uniforms_keep_their_types_through_a_save) {
    mote_effect *effect = load(MATERIAL(
        "'uniforms': {'c': '#808080', 'm': [[1, 2, 3], [4, 5, 6]], "
        "'i': {'int': 1073741875}, 'l': ['red', '#00ff00'], 'h': {'color': [2, 0.3, 0]}}"));
    for (int pass = 0; pass < 2; pass++) {
        const mote_uniform *uniforms = material_of(effect, 0)->uniforms;
        cr_expect(uniforms[0].type == MOTE_UNIFORM_COLOR && uniforms[0].value[0] == 128 / 255.0F);
        cr_expect(uniforms[1].count == 6 && ((const float *)uniforms[1].data)[3] == 4);
        cr_expect(uniforms[2].type == MOTE_UNIFORM_INT &&
                  *(const int32_t *)uniforms[2].data == 1073741875);
        cr_expect(uniforms[3].type == MOTE_UNIFORM_COLOR &&
                  ((const float *)uniforms[3].data)[5] == 1);
        cr_expect(uniforms[4].type == MOTE_UNIFORM_COLOR && uniforms[4].value[1] == 0.3F);
        EXPECT_TEXT(saved_text(effect), "\"version\": 2");
        effect = load(saved_text(effect));
    }
    const char *plain = saved_text(load(MATERIAL("'uniforms': {'c': '#808080'}")));
    EXPECT_TEXT(plain, "\"version\": 1");
    EXPECT_TEXT(plain, "\"#808080\"");
}

Test(shader_inputs, mistakes_are_refused_with_their_cause) {
    expect_refused(MATERIAL("'uniforms': {'i': {'int': 0.5}}"), MOTE_ERROR_INVALID, "whole number");
    expect_refused(MATERIAL("'uniforms': {'c': {'color': [1, 2]}}"), MOTE_ERROR_INVALID,
                   "colours need");
    expect_refused(MATERIAL("'normal_map': 'bumps'"), MOTE_ERROR_INVALID, "one of `textures`");
    expect_refused(
        "{'version': 1, 'materials': {'m': {'uniforms': {'a': [1, 2, 3, 4, 5]}}}, 'layers': [{}]}",
        MOTE_ERROR_INVALID, "version");
}
