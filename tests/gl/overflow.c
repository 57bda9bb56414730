// Batches with more planes than the driver has vertex attributes.
#include "busy_scene.h"
#include "draw/planes.h"
#include "host_state.h"
#include "support/dice.h"

#include <string.h>

static GLuint attribute_limit;

static void GLAD_API_PTR enable_attribute(GLuint location) {
    cr_assert(location < attribute_limit, "attribute %u of %u", location, attribute_limit);
    GL.EnableVertexAttribArray(location);
}

static mote_gl_function strict_loader(const char *name) {
    return strcmp(name, "glEnableVertexAttribArray") == 0 ? (mote_gl_function)enable_attribute
                                                          : driver_loader(name);
}

// Also rules out the buffer texture, from which quads would be read with no attributes at all.
static void report_attributes(GLint count) {
    driver_override(GL_MAX_VERTEX_ATTRIBS, count);
    driver_override(GL_MAX_TEXTURE_BUFFER_SIZE, 1);
    fixture_renew();
}

// As on a driver that spends one each on gl_VertexID and gl_InstanceID.
static void enforce_attributes(GLint count) {
    attribute_limit = (GLuint)count - 2;
    fixture.def.loader = strict_loader;
    report_attributes(count);
}

// Its colour depends on every input.
static mote_material add_material_of_all_inputs(void) {
    mote_material_def def = image_def(&compass);
    def.columns = 2;
    def.fragment.source =
        "vec4 mote_fragment(mote_particle p) {\n"
        "    vec3 sum = p.velocity / 40.0 + p.user.xyz + vec3(p.user.w, p.age, p.random) * 3.0;\n"
        "    vec2 edge = sin(p.uv * 3.14159);\n"
        "    vec3 color = 0.3 + 0.3 * sin(sum) + 0.4 * mote_image(p.uv).rgb * p.color.rgb;\n"
        "    return vec4(color, edge.x * edge.x * edge.y);\n"
        "}";
    return add_material(&def);
}

static void build_scene_of_all_planes(void) {
    mote_layer_def layer = quad_layer(add_material_of_all_inputs(), 6);
    layer.dimensions = MOTE_3D;
    layer.look.align = MOTE_ALIGN_VELOCITY;
    layer.look.flipbook =
        (mote_flipbook){.variants = 1, .length = 2, .rate = 1, .cross_fade = true};
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = layer.look.material;
    layer.trail.length = 0.4F;
    layer.trail.tile_length = 8;
    mote_emitter emitter = add_emitter(&layer);
    dice d = dice_seeded(1);
    for (int i = 0; i < 21; i++) {
        mote_particle_def particle = mote_default_particle();
        float angle = (float)i * 0.3F;
        particle.position = CENTER;
        particle.velocity = (mote_vec3){50 * cosf(angle), 50 * sinf(angle), (float)i};
        particle.lifetime = 1 + (float)i / 10;
        for (int j = 0; j < MOTE_USER_FLOATS; j++) {
            particle.user[j] = (float)dice_int(&d, 0, 60) / 10;
        }
        MUST(mote_emitter_add(fixture.world, emitter, 0, &particle));
    }
    scene_run(fixture.scene, 0.5F, 60);
}

TEST_EACH_TIER(overflow, gives_the_same_quads_and_ribbons_with_any_number_of_attributes) {
    build_scene_of_all_planes();
    fixture_draw(BLACK);
    cr_assert(fixture_count_lit() > SIDE * SIDE / 8);
    uint8_t expected[sizeof fixture.pixels];
    memcpy(expected, fixture.pixels, sizeof expected);
    const GLint counts[] = {3, 8, 13, 16};
    for (int i = 0; i < MOTE_COUNT_OF(counts); i++) {
        describe_case("attributes", counts[i]);
        enforce_attributes(counts[i]);
        fixture_draw(BLACK);
        EXPECT_BETWEEN(fixture_difference(expected), 0, 2);
        EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 2);
    }
}

TEST_BOTH_PATHS(overflow, gives_the_same_picture_of_random_effects) {
    mote_gl *plain = fixture.renderer;
    fixture.renderer = NULL;
    enforce_attributes(5);
    expect_same_random_effects_from(plain);
    mote_gl_destroy(plain);
}

// Particle i covers pixel i, and shows its column and row through its last two user floats.
static void add_numbered_pixels(mote_emitter emitter, int first, int end) {
    for (int i = first; i < end; i++) {
        int row = i / SIDE;
        mote_particle_def particle = mote_default_particle();
        particle.user[2] = (float)(i % SIDE);
        particle.user[3] = (float)row;
        particle.position = (mote_vec3){particle.user[2] + 0.5F, particle.user[3] + 0.5F, 0};
        MUST(mote_emitter_add(fixture.world, emitter, 0, &particle));
    }
}

static mote_emitter add_pixel_emitter(void) {
    mote_material_def def = mote_default_material();
    def.fragment.source = "vec4 mote_fragment(mote_particle p) {\n"
                          "    return vec4(p.user.zw * 4.0 / 255.0, 1.0, 1.0);\n"
                          "}";
    mote_layer_def layer = quad_layer(add_material(&def), 1);
    return add_emitter(&layer);
}

static void expect_numbered_pixels(int count) {
    fixture_draw(BLACK);
    EXPECT_EQUAL(fixture_count_lit(), count);
    for (int i = 0; i < count; i++) {
        EXPECT_RGB(i % SIDE, i / SIDE, i % SIDE * 4, i / SIDE * 4, 255);
    }
}

TEST_BOTH_PATHS(overflow, grows_through_rows_and_layers) {
    driver_override(GL_MAX_TEXTURE_SIZE, 50);
    enforce_attributes(4);
    mote_emitter emitter = add_pixel_emitter();
    const int counts[] = {0, 3, 200, 777, SIDE * SIDE};
    for (int i = 1; i < MOTE_COUNT_OF(counts); i++) {
        add_numbered_pixels(emitter, counts[i - 1], counts[i]);
        expect_numbered_pixels(counts[i]);
    }
    cr_expect(mote_gl_get_stats(fixture.renderer).texture_bytes >=
              sizeof(uint32_t[7][SIDE * SIDE]));
    mote_gl_trim(fixture.renderer);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).texture_bytes, 0);
    expect_numbered_pixels(SIDE * SIDE);
}

// 256 layers of 4 by 4 hold 16,384 bytes.
TEST_GL(overflow, past_its_limit_is_named_and_leaves_the_frame_empty) {
    driver_override(GL_MAX_TEXTURE_SIZE, 4);
    enforce_attributes(4);
    mote_emitter emitter = add_pixel_emitter();
    add_numbered_pixels(emitter, 0, 1000);
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera), MOTE_ERROR_LIMIT);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "more than 16384 bytes");
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 0);
    MUST(mote_emitter_clear(fixture.world, emitter));
    add_numbered_pixels(emitter, 0, 100);
    expect_numbered_pixels(100);
}

// The user floats are the last four planes, and there are five others here.
TEST_BOTH_PATHS(overflow, is_not_used_while_a_batchs_planes_fit_whatever_their_numbers) {
    _Static_assert(MOTE_PLANE_USER_3 > 11, "it would fit if its number were its location");
    add_numbered_pixels(add_pixel_emitter(), 0, 100);
    enforce_attributes(11);
    expect_numbered_pixels(100);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).texture_bytes, 0);
    enforce_attributes(10);
    expect_numbered_pixels(100);
    cr_expect(mote_gl_get_stats(fixture.renderer).texture_bytes > 0);
}

TEST_EACH_TIER(overflow, is_not_spoiled_by_the_hosts_state_and_leaves_it_as_it_was) {
    build_busy_scene();
    host_clear(fixture.host, BLACK);
    scramble_state();
    state_dump before = dump_state();
    report_attributes(3);
    MUST(draw_busy_scene(fixture.renderer));
    expect_state(&before, "drawing");
    expect_busy_scene();
}

TEST_GL(overflow, leaves_no_unpack_buffer_bound_when_state_is_not_restored) {
    fixture.def.restore_state = false;
    enforce_attributes(4);
    add_numbered_pixels(add_pixel_emitter(), 0, 100);
    expect_numbered_pixels(100);
    EXPECT_EQUAL(mote_gl_integer(&fixture.api, GL_PIXEL_UNPACK_BUFFER_BINDING), 0);
}
