#include "fixture.h"

#include "support/random_effect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gl_fixture fixture;

static const uint8_t compass_pixels[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                         0,   0, 255, 255, 255, 255, 255, 255};
const mote_image compass = {2, 2, compass_pixels, "compass"};

struct criterion_test_params fixture_tiers(size_t count) {
    static tier tiers[TIER_COUNT];
    for (int i = 0; i < TIER_COUNT; i++) {
        tiers[i] = (tier)i;
    }
    return cr_make_param_array(tier, tiers, count);
}

// Drivers may also say where they put a buffer, or that they recompiled a shader.
static bool is_fault(GLenum type, GLenum severity) {
    return type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
           (type != GL_DEBUG_TYPE_PERFORMANCE && severity == GL_DEBUG_SEVERITY_HIGH);
}

static bool expects_silence; // the callback must not call GL to find this out

static void GLAD_API_PTR on_debug(GLenum source, GLenum type, GLuint id, GLenum severity,
                                  GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)length, (void)user;
    // Compile errors are provoked on purpose, and reach the tests through the renderer.
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER) {
        cr_expect(!expects_silence && !is_fault(type, severity), "GL says on tier %d: %s",
                  fixture.tier, message);
    }
}

static void on_log(void *user, mote_log_level level, const char *message) {
    (void)user, (void)level;
    fixture.logged++;
    snprintf(fixture.message, sizeof fixture.message, "%s", message);
}

void fixture_open(tier which, bool srgb) {
    driver_restrict_mesa(which);
    fixture_open_unrestricted(which, srgb);
}

void fixture_open_unrestricted(tier which, bool srgb) {
    host_def def = host_default_headless(SIDE, SIDE);
    def.debug = true;
    def.srgb = srgb;
    fixture = (gl_fixture){.tier = which, .host = driver_open(which, def)};
    mote_error error;
    MUST(mote_gl_api_load(&fixture.api, driver_loader, &error));
    expects_silence = driver_is_llvmpipe();
    // Without debug output, errors are still found by glGetError in fixture_close().
    cr_assert(GL.DebugMessageCallback || !expects_silence);
    if (GL.DebugMessageCallback) {
        GL.DebugMessageCallback(on_debug, NULL);
        GL.Enable(GL_DEBUG_OUTPUT);
        GL.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
    GL.Disable(GL_DITHER);

    fixture.def = mote_default_gl(driver_loader);
    fixture.def.force_copy = which == TIER_CORE_COPYING;
    fixture.def.allocator = test_heap_allocator(&fixture.heap);
    fixture.def.log.write = on_log;
    fixture_renew();
    fixture.scene = scene_open(NULL);
    fixture.world = fixture.scene->world;
    fixture.camera = mote_camera_2d(0, SIDE, 0, SIDE);
}

void fixture_renew(void) {
    mote_error error;
    mote_gl_destroy(fixture.renderer);
    fixture.renderer = mote_gl_create(&fixture.def, &error);
    cr_assert(fixture.renderer, "%s", error.message);
}

void fixture_close(void) {
    mote_gl_destroy(fixture.renderer);
    EXPECT_EQUAL(fixture.heap.blocks, 0);
    EXPECT_EQUAL(GL.GetError(), GL_NO_ERROR);
    scene_close(fixture.scene);
    host_destroy(fixture.host);
}

static void must_draw(mote_result result) {
    cr_assert(result == MOTE_OK, "%s", mote_gl_error(fixture.renderer)->message);
}

void fixture_read(void) {
    host_read_pixels(fixture.host, fixture.pixels);
}

void fixture_draw(mote_color background) {
    host_clear(fixture.host, background);
    must_draw(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera));
    fixture_read();
}

void fixture_draw_view(mote_color background, const mote_gl_view *view) {
    host_clear(fixture.host, background);
    must_draw(mote_gl_prepare(fixture.renderer, fixture.world, &view->camera, 1));
    must_draw(mote_gl_submit(fixture.renderer, view));
    fixture_read();
}

void fixture_draw_sprites(mote_color background, mote_sprite_batch *batch) {
    host_clear(fixture.host, background);
    must_draw(mote_sprite_batch_draw(batch, &fixture.camera));
    fixture_read();
}

const uint8_t *fixture_pixel(int x, int y) {
    return fixture.pixels + (ptrdiff_t)((SIDE - 1 - y) * SIDE + x) * 4;
}

void expect_pixel(int x, int y, const int *expected, int tolerance, const char *file, int line) {
    const uint8_t *p = fixture_pixel(x, y);
    bool near = true;
    for (int i = 0; i < 4; i++) {
        near = near && abs(p[i] - expected[i]) <= tolerance;
    }
    cr_expect(near, "%s:%d: on tier %d, pixel %d, %d is %d %d %d %d and not %d %d %d %d", file,
              line, fixture.tier, x, y, p[0], p[1], p[2], p[3], expected[0], expected[1],
              expected[2], expected[3]);
}

static bool is_lit(int x, int y) {
    const uint8_t *p = fixture_pixel(x, y);
    return p[0] || p[1] || p[2];
}

int fixture_count_lit(void) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += is_lit(i % SIDE, i / SIDE);
    }
    return count;
}

void expect_lit(const int *edges, const char *file, int line) {
    int seen[4] = {SIDE, SIDE, 0, 0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int at[2] = {i % SIDE, i / SIDE};
        for (int axis = 0; axis < 2 && is_lit(at[0], at[1]); axis++) {
            seen[axis] = at[axis] < seen[axis] ? at[axis] : seen[axis];
            seen[axis + 2] = at[axis] >= seen[axis + 2] ? at[axis] + 1 : seen[axis + 2];
        }
    }
    cr_expect(memcmp(seen, edges, sizeof seen) == 0,
              "%s:%d: on tier %d, %d, %d to %d, %d is lit and not %d, %d to %d, %d", file, line,
              fixture.tier, seen[0], seen[1], seen[2], seen[3], edges[0], edges[1], edges[2],
              edges[3]);
}

int fixture_difference(const uint8_t *other) {
    int largest = 0;
    for (size_t i = 0; i < sizeof fixture.pixels; i++) {
        int difference = abs(fixture.pixels[i] - other[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

void expect_same_picture(const uint8_t *other) {
    int differing = 0;
    for (size_t i = 0; i < sizeof fixture.pixels; i++) {
        differing += abs(fixture.pixels[i] - other[i]) > 2;
    }
    int allowed = driver_is_llvmpipe() ? 0 : 8 * 4; // the channels of eight pixels
    EXPECT_BETWEEN(differing, 0, allowed);
}

static void expect_same_picture_from(mote_gl *renderer) {
    uint8_t first[sizeof fixture.pixels];
    memcpy(first, fixture.pixels, sizeof first);
    host_clear(fixture.host, BLACK);
    MUST(mote_gl_draw(renderer, fixture.world, &fixture.camera));
    fixture_read();
    expect_same_picture(first);
}

void expect_same_random_effects_from(mote_gl *other) {
    fixture.camera = mote_camera_3d((mote_vec3){100, 80, 200}, ORIGIN, 1, 1, 1, 2000);
    int shown = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        mote_effect *effect = random_effect_create(fixture.world, seed);
        mote_emitter emitter = mote_emitter_create(fixture.world, effect, ORIGIN);
        scene_run(fixture.scene, 0.7F, 30);
        fixture_draw(BLACK);
        expect_same_picture_from(other);
        shown += fixture_count_lit() > 0;
        MUST(mote_emitter_destroy(fixture.world, emitter));
    }
    cr_expect(shown >= 12, "only %d effects showed", shown);
}

void expect_compass(const char *colors, const char *file, int line) {
    for (int i = 0; i < 4; i++) {
        const char *names = "RGBW";
        const uint8_t *c = compass_pixels + (strchr(names, colors[i]) - names) * 4;
        expect_pixel(i % 2 ? 37 : 26, i / 2 ? 26 : 37, (const int[]){c[0], c[1], c[2], c[3]}, 2,
                     file, line);
    }
}

mote_material_def image_def(const mote_image *image) {
    static const mote_image white = {1, 1, compass_pixels + 12, "white"};
    mote_material_def def = mote_default_material();
    def.images = image ? image : &white;
    def.image_count = 1;
    return def;
}

mote_material add_material(const mote_material_def *def) {
    mote_error error;
    mote_material material = mote_material_create(fixture.world, def, &error);
    cr_assert(material != MOTE_NO_MATERIAL, "%s", error.message);
    return material;
}

mote_material add_compass(void) {
    mote_material_def def = image_def(&compass);
    def.filter = MOTE_FILTER_NEAREST;
    return add_material(&def);
}

mote_layer_def quad_layer(mote_material material, float size) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.look.material = material;
    layer.look.sizing = MOTE_SIZE_SQUARE;
    layer.look.size = mote_constant(size);
    return layer;
}

mote_emitter add_emitter(const mote_layer_def *layer) {
    scene_start(fixture.scene, layer, 1);
    return fixture.scene->emitter;
}

void add_particle(mote_emitter emitter, mote_vec3 position, mote_vec3 velocity, mote_color color) {
    mote_particle_def particle = mote_default_particle();
    particle.position = position;
    particle.velocity = velocity;
    particle.color = color;
    particle.lifetime = 100;
    MUST(mote_emitter_add(fixture.world, emitter, 0, &particle));
}

mote_emitter add_quad(const mote_layer_def *layer, mote_vec3 position, mote_color color) {
    mote_emitter emitter = add_emitter(layer);
    MUST(mote_emitter_teleport(fixture.world, emitter, position));
    add_particle(emitter, position, ORIGIN, color);
    return emitter;
}

mote_emitter fill_with(const mote_material_def *def, mote_color color) {
    mote_layer_def layer = quad_layer(add_material(def), SIDE);
    return add_quad(&layer, CENTER, color);
}

GLuint host_texture(const mote_image *image) {
    GLuint texture = 0;
    GL.GenTextures(1, &texture);
    GL.BindTexture(GL_TEXTURE_2D, texture);
    GL.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, image->pixels);
    GL.BindTexture(GL_TEXTURE_2D, 0);
    return texture;
}
