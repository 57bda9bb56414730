// Includes, and the types of uniforms and textures.
#include "host_state.h"

#include <stdio.h>
#include <string.h>

#define SOLID(rgb) "vec4 mote_fragment(mote_particle p) {\n    return vec4(" rgb ", 1.0);\n}\n"

static mote_material_def including(const char *source, const mote_shader *files, int count) {
    mote_material_def def = mote_default_material();
    def.fragment = (mote_shader){source, "fx/a.frag"};
    def.includes = files;
    def.include_count = count;
    return def;
}

static void expect_broken(mote_material_def def, const char *location, const char *cause) {
    EXPECT_EQUAL(mote_gl_load_material(fixture.renderer, &def), MOTE_ERROR_SHADER);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, location);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, cause);
}

TEST_EACH_TIER(includes, nest_and_obey_comments_and_conditions) {
    const mote_shader files[] = {
        {"#include \"./b.glsl\"\nconst float a = b * 2.0; // no line end", "lib/a.glsl"},
        {"#ifndef B\r\n#define B\r\nconst float b = 0.2;\r\n#endif", "lib/b.glsl"}};
    mote_material_def def = including(
        "#include \"../lib/a.glsl\" /* two\nlines */\n # include <lib/b.glsl>\n"
        "/*\n#include \"lib/a.glsl\"\n*/\n#if 0\n#include \"none\"\n#endif\n" SOLID("a, b, 0"),
        files, 2);
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 102, 51, 0);
}

TEST_BOTH_PATHS(includes, that_fail_name_the_file_line_and_cause) {
    const mote_shader files[] = {{"\n\nfloat x = oops;", "bad"},
                                 {"\n\n\n\n", "good"},
                                 {"#include \"two\"", "one"},
                                 {"\n#include \"one\"", "two"}};
    expect_broken(including("#include \"good\"\n#include \"bad\"", files, 4), "bad:3:", "oops");
    expect_broken(including("\n#include \"good\"\n" SOLID("oops"), files, 4),
                  "fx/a.frag:4:", "oops");
    expect_broken(including("#include \"one\"", files, 4),
                  "two:2:", "circle of includes: one -> two -> one");
    expect_broken(including("\n#include \"gone\"", files, 4),
                  "fx/a.frag:2:", "cannot find the included file gone");

    enum { COUNT = MOTE_MAX_INCLUDE_DEPTH + 1 };
    char names[COUNT][16];
    char texts[COUNT][128];
    mote_shader chain[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        snprintf(texts[i], sizeof texts[i], "#include \"%d\"\n", i + 1);
        chain[i] = (mote_shader){texts[i], names[i]};
    }
    expect_broken(including("#include \"0\"", chain, COUNT), "15:1:", "more than 16 deep");
    for (int i = 0; i < COUNT; i++) {
        snprintf(texts[i], sizeof texts[i], "#include \"%d\"\n#include \"%d\"\n#include \"%d\"",
                 i + 1, i + 1, i + 1);
    }
    expect_broken(including("\n#include \"0\"", chain, COUNT),
                  "fx/a.frag:2:", "over 1048576 bytes");
}

TEST_EACH_TIER(uniforms, may_be_integers_matrices_and_arrays) {
    const mote_uniform uniforms[] = {
        {.name = "pick", .value = {2}, .count = 1},
        {.name = "mask", .count = 1, .type = MOTE_UNIFORM_INT, .data = (int32_t[]){0x40000033}},
        {.name = "on", .value = {0.5F}, .count = 1},
        {.name = "turn", .count = 6, .data = (float[]){0, 0, 0.4F, 0, 0, 0}},
        {.name = "levels", .count = 6, .data = (float[]){0, 0, 0, 0, 0, 0.6F}}};
    mote_material_def def = mote_default_material();
    def.uniforms = uniforms;
    def.uniform_count = MOTE_COUNT_OF(uniforms);
    def.fragment.source = "uniform int pick; uniform uint mask; uniform bool on;\n"
                          "uniform mat2x3 turn; uniform vec2 levels[3];\n" SOLID(
                              "float(mask & 255u) / 255.0, on ? turn[0][2] : 0.0, levels[pick].y");
    mote_material material = add_material(&def);
    mote_layer_def layer = quad_layer(material, SIDE);
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 51, 102, 153);
    const float levels[] = {0, 0, 0, 0, 0, 1, 0};
    MUST(mote_material_set_uniform(fixture.world, material, "levels", levels, 6));
    EXPECT_EQUAL(mote_material_set_uniform(fixture.world, material, "levels", levels, 7),
                 MOTE_ERROR_INVALID);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 51, 102, 255);
    const int32_t mask = 204;
    MUST(mote_material_put_uniform(
        fixture.world, material,
        &(mote_uniform){.name = "mask", .count = 1, .type = MOTE_UNIFORM_INT, .data = &mask}));
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 204, 102, 255);
    EXPECT_EQUAL(fixture.logged, 0);
    EXPECT_EQUAL(mote_material_put_uniform(fixture.world, material, NULL), MOTE_ERROR_INVALID);
}

TEST_EACH_TIER(uniforms, that_are_colours_are_decoded_under_linear_color) {
    const float grey = 128 / 255.0F;
    const mote_uniform uniforms[] = {
        {.name = "tint", .value = {grey, 0, 0, grey}, .count = 4, .type = MOTE_UNIFORM_COLOR},
        {.name = "plain", .value = {grey}, .count = 1}};
    mote_material_def def = mote_default_material();
    def.uniforms = uniforms;
    def.uniform_count = 2;
    def.fragment.source = "uniform vec4 tint; uniform float plain;\n" SOLID("tint.ra, plain");
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 128, 128, 128);
    fixture.def.linear_color = true;
    fixture_renew();
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 55, 128, 128); // 0.216
}

static GLuint bind_new_texture(GLenum target) {
    GLuint texture = 0;
    GL.GenTextures(1, &texture);
    GL.BindTexture(target, texture);
    GL.TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GL.TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static GLuint shadow_map(float depth) {
    GLuint texture = bind_new_texture(GL_TEXTURE_2D);
    GL.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                  &depth);
    GL.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

TEST_EACH_TIER(uniforms, may_be_cube_and_shadow_textures_and_the_hosts_bindings_come_back) {
    mote_texture sky = {"sky", {0}, bind_new_texture(GL_TEXTURE_CUBE_MAP)};
    for (GLenum face = 0; face < 6; face++) {
        const uint8_t texel[] = {(uint8_t)(face * 40), 0, 0, 255};
        GL.TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 1, 1, 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, texel);
    }
    mote_texture shadow = {"shadow", {0}, shadow_map(0.5F)};
    GLuint deeper = shadow_map(0.9F);
    mote_gl_scene_def def = mote_default_gl_scene();
    def.shader.source = "uniform sampler2DShadow shadow;\nvec4 mote_scene(mote_surface s) {\n"
                        "    return vec4(s.color.r, texture(shadow, vec3(0.4)), texture(shadow, "
                        "vec3(0.6)), 1.0);\n}";
    def.textures = &shadow;
    def.texture_count = 1;
    MUST(mote_gl_set_scene(fixture.renderer, &def));
    // The two materials use one unit, for different targets.
    mote_material_def material = mote_default_material();
    material.fragment.source = "uniform sampler2D plain;\n" SOLID("texture(plain, p.uv).rgb");
    fill_with(&material, WHITE);
    material.fragment.source =
        "uniform samplerCube sky;\n" SOLID("texture(sky, vec3(0, 0, 1)).rgb");
    material.textures = &sky;
    material.texture_count = 1;
    fill_with(&material, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 160, 255, 0);

    MUST(mote_gl_set_scene_texture(fixture.renderer, "shadow", deeper));
    scramble_state();
    state_dump before = dump_state();
    MUST(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera));
    expect_state(&before, "a draw");
    fixture_read();
    EXPECT_RGB(32, 32, 160, 255, 255);
}
