// What the renderer says of a material whose shaders will not do what their author meant.
#include "fixture.h"
#include "gl/glsl_text.h"

#include <stdio.h>

static mote_material_def with_initialiser(void) {
    mote_material_def def = image_def(NULL);
    def.name = "glow";
    def.fragment = (mote_shader){"// gain\n"
                                 "uniform float k = 2.0;\n"
                                 "vec4 mote_fragment(mote_particle p) {\n"
                                 "    return vec4(k * 0.2, 1.0, 0.0, 1.0);\n"
                                 "}",
                                 "glow.frag"};
    return def;
}

TEST_GL(warnings, say_once_that_an_initialiser_is_ignored_and_not_portable) {
    mote_material_def def = with_initialiser();
    fill_with(&def, WHITE);
    for (int frame = 0; frame < 20; frame++) {
        fixture_draw(BLACK);
    }
    EXPECT_RGB(32, 32, 0, 255, 0);
    EXPECT_EQUAL(fixture.logged, 1);
    EXPECT_TEXT(fixture.message, "glow.frag:2: the initialiser of uniform \"k\" is ignored");
    EXPECT_TEXT(fixture.message, "OpenGL ES forbids it");
    EXPECT_TEXT(fixture.message, "0 until you move the value to material \"glow\"");
}

TEST_GL(warnings, of_an_initialiser_come_with_each_load_even_if_the_material_has_a_value) {
    mote_material_def def = with_initialiser();
    def.uniforms = &(mote_uniform){.name = "k", .value = {1}, .count = 1};
    def.uniform_count = 1;
    for (int load = 1; load <= 2; load++) {
        MUST(mote_gl_load_material(fixture.renderer, &def));
        EXPECT_EQUAL(fixture.logged, load);
        EXPECT_TEXT(fixture.message, "remove it, as the value comes from material \"glow\"");
    }
}

TEST_GL(warnings, cover_the_vertex_hook_and_sprite_batches) {
    mote_material_def def = mote_default_material();
    def.vertex.source = "uniform vec2 a = vec2(1, 2), b, unused = vec2(3);\n"
                        "void mote_vertex(inout mote_particle p) { p.uv += a + b; }";
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(mote_sprite_batch_set_material(batch, &def));
    MUST(mote_sprite_batch_set_material(batch, &def));
    EXPECT_EQUAL(fixture.logged, 2);
    EXPECT_TEXT(fixture.message, "vertex shader:1: the initialiser of uniform \"unused\"");
}

Test(warnings, explain_the_compile_error_that_an_initialiser_is_on_es) {
    fixture_open(TIER_ES30, false);
    mote_material_def def = with_initialiser();
    mote_result result = mote_gl_load_material(fixture.renderer, &def);
    // Some drivers let it pass.
    cr_expect(result == MOTE_ERROR_SHADER || !driver_is_llvmpipe());
    EXPECT_EQUAL(fixture.logged, result == MOTE_OK ? 1 : 2);
    fixture_close();
}

Test(warnings, find_each_form_of_initialiser_and_nothing_else) {
    static const struct {
        const char *source, *found;
    } cases[] = {
        {NULL, ""},
        {"uniform float k=2.0;", "k:1 "},
        {"uniform highp vec3 tint = vec3(1, 0, 0);", "tint:1 "},
        {"uniform float a, b = max(1.0, 2.0), c, d = 1.0; float e = 1.0;", "b:1 d:1 "},
        {"/* one\r\ntwo */ uniform\rfloat /* = */\nk // x\n= 1.0;", "k:4 "},
        {"uniform float w[2] = float[](1.0, 2.0), x = N == 2 ? 1.0 : 0.0;", "w:1 x:1 "},
        {"#ifndef GL_ES\nuniform float k = 1.0;\n#endif", "k:2 "},
        {"uniform float k; const float j = 2.0;", ""},
        {"// uniform float k = 2.0;\n/* uniform float j = 2.0; */", ""},
        {"float uniformity = 2.0, non_uniform = 1.0;", ""},
        {"#define IN \\\r\n uniform\nconst float k = 2.0;", ""},
        {"uniform layout(binding = 1) sampler2D s; uniform B { float x; }; int i = 0;", ""},
        {"uniform float k /* never closed = 1.0;", ""},
        {"uniform ) ] , =", ""},
    };
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        char found[64] = "";
        int length = 0;
        mote_gl_scanner scanner = {.at = cases[i].source};
        for (mote_gl_token name = mote_gl_next_initialised_uniform(&scanner); name.text;
             name = mote_gl_next_initialised_uniform(&scanner)) {
            length += snprintf(found + length, sizeof found - (size_t)length, "%.*s:%d ",
                               name.length, name.text, name.line);
        }
        cr_expect_str_eq(found, cases[i].found, "case %d gave \"%s\"", i, found);
    }
}
