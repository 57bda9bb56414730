#include "fixture.h"
#include "gl/source.h"

#include <stdlib.h>
#include <string.h>

#define SOLID(rgb) "vec4 mote_fragment(mote_particle p) {\n    return vec4(" rgb ", 1.0);\n}\n"

static mote_material material;

static mote_material add_white(void) {
    mote_material_def def = image_def(NULL);
    material = add_material(&def);
    return material;
}

static void set_hooks(const char *vertex, const char *fragment) {
    mote_material_def def = image_def(NULL);
    def.vertex = (mote_shader){vertex, "looks/mine.vert"};
    def.fragment = (mote_shader){fragment, "looks/mine.frag"};
    MUST(mote_material_update(fixture.world, material, &def, NULL));
}

static void show(const char *fragment) {
    set_hooks(NULL, fragment);
    fixture_draw(BLACK);
}

static void start(const char *fragment) {
    mote_layer_def layer = quad_layer(add_white(), SIDE);
    add_quad(&layer, CENTER, WHITE);
    show(fragment);
}

static void draw_broken(const char *location) {
    host_clear(fixture.host, BLACK);
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera), MOTE_ERROR_SHADER);
    const char *log = mote_gl_shader_error(fixture.renderer);
    cr_assert(log);
    cr_expect(strncmp(log, location, strlen(location)) == 0, "\"%s\" is not at %s", log, location);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, location);
    fixture_read();
}

TEST_BOTH_PATHS(hooks, see_each_input_of_a_quad) {
    mote_layer_def layer = quad_layer(add_white(), 32);
    layer.dimensions = MOTE_3D;
    layer.look.sizing = MOTE_SIZE_BOTH;
    layer.look.height = mote_constant(20);
    mote_particle_def particle = mote_default_particle();
    particle.position = (mote_vec3){22, 12, -20};
    particle.velocity = (mote_vec3){10, 20, 30};
    particle.lifetime = 4;
    particle.color = (mote_color){0.2F, 0.4F, 0.6F, 0.8F};
    memcpy(particle.user, (float[]){11, 22, 33, 44}, sizeof particle.user);
    MUST(mote_emitter_add(fixture.world, add_emitter(&layer), 0, &particle));
    scene_step(fixture.scene, 1);
    // Each pair of columns shows one row of the table.
    show("vec4 mote_fragment(mote_particle p) {\n"
         "    vec3 rows[8] = vec3[](p.color.rgb * 255.0, p.position, p.center, p.velocity,\n"
         "        p.user.xyz, vec3(p.user.w, p.size), vec3(p.uv, p.age) * 200.0,\n"
         "        vec3(p.along, p.across, p.color.a) * 200.0);\n"
         "    return vec4(rows[int(gl_FragCoord.x) / 2 % 8] / 255.0, 1.0);\n"
         "}");
    EXPECT_RGB(32, 24, 51, 102, 153);
    EXPECT_RGB(34, 24, 34, 24, 10);
    EXPECT_RGB(36, 24, 32, 32, 10);
    EXPECT_RGB(38, 24, 10, 20, 30);
    EXPECT_RGB(40, 24, 11, 22, 33);
    EXPECT_RGB(42, 24, 44, 32, 20);
    EXPECT_RGB(44, 24, 178, 175, 50);
    EXPECT_RGB(46, 24, 191, 150, 160);
}

TEST_BOTH_PATHS(hooks, see_along_across_and_age_on_a_ribbon) {
    mote_layer_def layer = quad_layer(MOTE_DOT, 16);
    layer.look.hidden = true;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = add_white();
    layer.trail.length = 0.5F;
    layer.trail.tail_width = 1;
    add_particle(add_emitter(&layer), (mote_vec3){-1232, 32, 0}, (mote_vec3){64, 0, 0}, WHITE);
    scene_run(fixture.scene, 20, 16);
    show(SOLID("vec3(p.along, p.across, p.age) * float(MOTE_RIBBON)"));
    EXPECT_RGB(23, 25, 195, 207, 51);
    EXPECT_RGB(39, 34, 68, 0, 51);
}

TEST_GL(hooks, get_a_random_value_that_is_each_particles_own_for_life) {
    mote_layer_def layer = quad_layer(add_white(), 2);
    mote_emitter emitter = add_emitter(&layer);
    for (int x = 1; x < SIDE; x += 2) {
        add_particle(emitter, (mote_vec3){(float)x, 32, 0}, ORIGIN, WHITE);
    }
    show(SOLID("vec3(p.random)"));
    tally values = {0};
    for (int x = 1; x < SIDE; x += 2) {
        tally_add(&values, fixture_pixel(x, 32)[0]);
    }
    EXPECT_NEAR(values.deviation, 255 / sqrt(12), 25);
    uint8_t before[sizeof fixture.pixels];
    memcpy(before, fixture.pixels, sizeof before);
    scene_step(fixture.scene, 3);
    fixture_draw(BLACK);
    EXPECT_EQUAL(fixture_difference(before), 0);
}

TEST_GL(hooks, cost_bytes_only_for_the_inputs_that_they_name) {
    start(NULL);
    size_t plain = mote_gl_get_stats(fixture.renderer).bytes;
    show(SOLID("p.uv, mote_time"));
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).bytes, plain);
    show(SOLID("p.velocity"));
    cr_expect(mote_gl_get_stats(fixture.renderer).bytes > plain);
}

TEST_BOTH_PATHS(hooks, move_vertices_and_pass_values_on_and_leave_gaps_empty) {
    mote_layer_def layer = quad_layer(add_white(), 2);
    add_quad(&layer, CENTER, WHITE);
    set_hooks("void mote_vertex(inout mote_particle p) {\n"
              "    p.position = p.center + mote_right * p.uv.x * 20.0 + mote_up * p.uv.y * 10.0;\n"
              "    p.color = vec4(0.2);\n"
              "    p.custom.y = 0.4;\n"
              "}",
              SOLID("p.color.r, p.custom.y, 1.0"));
    fixture_draw(BLACK);
    EXPECT_LIT(32, 32, 52, 42);
    EXPECT_RGB(40, 36, 51, 102, 255);
}

TEST_BOTH_PATHS(hooks, take_uniforms_and_textures_by_name_and_zero_for_the_rest) {
    mote_texture textures[] = {{"unused", compass, 0}, {"own", compass, 0}, {"hosts", {0}, 0}};
    textures[2].gl_texture = host_texture(&compass);
    mote_material_def def = mote_default_material();
    def.filter = MOTE_FILTER_NEAREST;
    def.textures = textures;
    def.texture_count = 3;
    def.fragment.source = "uniform sampler2D hosts, own, unset;\n"
                          "uniform float a; uniform vec2 b; uniform vec3 c; uniform vec4 d;\n"
                          "vec4 mote_fragment(mote_particle p) {\n"
                          "    vec3 texels = texture(own, vec2(1.25)).rgb * 0.2 +\n"
                          "        texture(hosts, vec2(0.75, 0.25)).rgb * 0.4 +\n"
                          "        texture(unset, p.uv).rgb;\n"
                          "    return vec4(texels + vec3(a, b.y, c.z + d.w), 1.0);\n"
                          "}";
    mote_material left = add_material(&def);
    mote_layer_def layer = quad_layer(left, 16);
    add_quad(&layer, (mote_vec3){16, 32, 0}, WHITE);
    layer = quad_layer(add_material(&def), 16);
    add_quad(&layer, (mote_vec3){48, 32, 0}, WHITE);
    const float values[] = {0.2F, 0.4F, 0.6F, 0.2F};
    const char *names[] = {"a", "b", "c", "d"};
    for (int i = 0; i < 4; i++) {
        MUST(mote_material_set_uniform(fixture.world, left, names[i], values, i + 1));
    }
    fixture_draw(BLACK);
    EXPECT_RGB(16, 32, 102, 204, 204);
    EXPECT_RGB(48, 32, 51, 102, 0);
}

TEST_BOTH_PATHS(hooks, that_break_name_the_line_while_the_last_good_one_draws) {
    start(SOLID("0, 1, 0"));
    cr_expect(!mote_gl_shader_error(fixture.renderer));
    set_hooks(NULL, "// one\n// two\n" SOLID("missing"));
    for (int frame = 0; frame < 20; frame++) {
        draw_broken(driver_is_llvmpipe() ? "looks/mine.frag:4: error: `missing' undeclared"
                                         : "looks/mine.frag:4: ");
        EXPECT_TEXT(mote_gl_shader_error(fixture.renderer), "missing");
        EXPECT_RGB(32, 32, 0, 255, 0);
    }
    EXPECT_EQUAL(fixture.logged, 1);

    mote_layer_def solid = quad_layer(material, 8); // this needs a variant that was never built
    solid.dimensions = MOTE_3D;
    solid.look.facing = MOTE_FACE_AROUND_AXIS;
    MUST(mote_emitter_destroy(fixture.world, fixture.scene->emitter));
    add_quad(&solid, CENTER, WHITE);
    draw_broken("looks/mine.frag:4:");
    EXPECT_RGB(32, 32, 0, 255, 0);

    show(SOLID("0, 0, 1"));
    EXPECT_RGB(32, 32, 0, 0, 255);
    cr_expect(!mote_gl_shader_error(fixture.renderer));
}

TEST_GL(hooks, reloaded_as_a_new_material_fall_back_on_the_same_files) {
    start(SOLID("0, 1, 0"));
    MUST(mote_emitter_destroy(fixture.world, fixture.scene->emitter));
    mote_material_def def = image_def(NULL);
    def.vertex.name = "looks/mine.vert";
    def.fragment = (mote_shader){"oops", "looks/mine.frag"};
    fill_with(&def, RED);
    draw_broken("looks/mine.frag:1:");
    EXPECT_RGB(32, 32, 0, 255, 0);
    fixture_renew(); // which has seen no good version
    draw_broken("looks/mine.frag:1:");
    EXPECT_RGB(32, 32, 255, 0, 0);
}

TEST_GL(hooks, are_named_for_each_kind_of_mistake) {
    start(NULL);
    set_hooks("void mote_vertex(inout mote_particle p) {\r\n\r\n    p.colour = 1;\r\n}", NULL);
    draw_broken("looks/mine.vert:3:");
    set_hooks("// no function\n", SOLID("1, 1, 1"));
    draw_broken("looks/mine.vert:1:");
    set_hooks(NULL, "");
    draw_broken("looks/mine.frag:1:");
    set_hooks(NULL, "vec4 mote_fragment(mote_particle p) {\n    return p.color;");
    // Some compilers give no line for an early end of the text.
    draw_broken(driver_is_llvmpipe() ? "looks/mine.frag:2:" : "looks/mine.frag:");
    set_hooks(NULL, "\n#version 330\n" SOLID("1, 1, 1"));
    draw_broken("looks/mine.frag:2:");
    set_hooks(NULL, "uniform Block { mat2 turn; };\n" SOLID("turn[0], 1"));
    draw_broken("looks/mine.frag:1: error: uniform `turn' must be");

    mote_material_def def = mote_default_material();
    def.fragment.source = "\n\n%s%n";
    EXPECT_EQUAL(mote_gl_load_material(fixture.renderer, &def), MOTE_ERROR_SHADER);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "fragment shader:3:");
}

TEST_BOTH_PATHS(hooks, may_have_a_byte_order_mark_accents_and_any_line_ending) {
    start("\xEF\xBB\xBF// caf\xC3\xA9\r#define color 0, 0, 1\r\n" SOLID("color") "// the end");
    EXPECT_RGB(32, 32, 0, 0, 255);
}

Test(hooks, logs_of_other_drivers_are_mapped_to_the_users_line) {
    const mote_gl_source source = {.hook_offset = 100, .lines = 120};
    char out[128];
    mote_gl_translate_log("0(107) : error C1008: bad\r\nERROR: 0:112: 'x' : worse\n\nno line\n",
                          "a.frag", &source, out, sizeof out);
    cr_expect_str_eq(
        out, "a.frag:7: error C1008: bad\na.frag:12: error: 'x' : worse\na.frag:1: no line");
    mote_gl_translate_log("0:103(9): long\n0:104(1): longer", "a.frag", &source, out, 12);
    cr_expect_str_eq(out, "a.frag:3: l");
}

// A millisecond is 64 steps of the first channel and 32 of the second. After a day, a float would
// count in eights of them.
TEST_BOTH_PATHS(hooks, tell_the_time_as_exactly_after_a_day) {
    mote_world_def def = mote_default_world();
    def.horizon = def.max_step = 3600;
    scene_close(fixture.scene);
    fixture.scene = scene_open(&def);
    fixture.world = fixture.scene->world;
    for (int hour = 0; hour <= 24; hour += 24) {
        for (int i = 0; i < hour; i++) {
            scene_step(fixture.scene, 3600);
        }
        start(SOLID("mote_cycle(250.125), fract(mote_time * 125.0), mote_cycle(-0.001)"));
        for (int i = 0; i < 5; i++) {
            scene_step(fixture.scene, 0.3707F);
            fixture_draw(BLACK);
            double time = mote_world_get_stats(fixture.world).time;
            cr_assert(time >= hour * 3600.0);
            EXPECT_RGB(32, 32, (int)(255 * fmod(time * 250.125, 1)),
                       (int)(255 * fmod(time * 125, 1)), (int)(255 * (1 - fmod(time * 0.001F, 1))));
        }
    }
}

TEST_BOTH_PATHS(hooks, have_noise_that_is_smooth_spread_and_periodic) {
    start(SOLID("mote_noise(p.position / 8.0), mote_noise(p.position / 8.0 - 256.0), "
                "mote_noise(p.position + 0.5)"));
    tally corners = {0};
    for (int i = 0; i < SIDE * SIDE - 1; i++) {
        const uint8_t *pixel = fixture.pixels + (ptrdiff_t)i * 4;
        EXPECT_NEAR(pixel[0], pixel[1], 1);
        cr_expect(i % SIDE == SIDE - 1 || abs(pixel[0] - pixel[4]) <= 255 * 1.5 / 8 + 1);
        tally_add(&corners, pixel[2]);
    }
    EXPECT_NEAR(corners.mean, 127.5, 5);
    cr_expect(corners.deviation > 40);
}
