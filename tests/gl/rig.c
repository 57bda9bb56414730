#include "rig.h"

#include <stdlib.h>
#include <string.h>

test_rig rig;

static const uint8_t compass_pixels[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                         0,   0, 255, 255, 255, 255, 255, 255};
const mote_image compass = {2, 2, compass_pixels, "compass"};

struct criterion_test_params rig_tiers(size_t count) {
    static tier tiers[TIER_COUNT];
    for (int i = 0; i < TIER_COUNT; i++) {
        tiers[i] = (tier)i;
    }
    return cr_make_param_array(tier, tiers, count);
}

static void pretend(tier which) {
    if (which == TIER_GL33 || which == TIER_GL41) {
        setenv("MESA_GL_VERSION_OVERRIDE", which == TIER_GL33 ? "3.3" : "4.1FC", 1);
        setenv("MESA_GLSL_VERSION_OVERRIDE", which == TIER_GL33 ? "330" : "410", 1);
        setenv("MESA_EXTENSION_OVERRIDE",
               which == TIER_GL33
                   ? "-GL_ARB_buffer_storage -GL_ARB_clip_control -GL_ARB_draw_buffers_blend"
                   : "-GL_ARB_buffer_storage -GL_ARB_clip_control",
               1);
    } else if (which == TIER_ES30) {
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    }
}

static void GLAD_API_PTR on_debug(GLenum source, GLenum type, GLuint id, GLenum severity,
                                  GLsizei length, const GLchar *message, const void *user) {
    (void)type, (void)id, (void)severity, (void)length, (void)user;
    // Compile errors are provoked on purpose, and reach the tests through the renderer.
    cr_expect(source == GL_DEBUG_SOURCE_SHADER_COMPILER, "GL says on tier %d: %s", rig.tier,
              message);
}

static void on_log(void *user, mote_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
    rig.logged++;
}

void rig_open(tier which, bool srgb) {
    pretend(which);
    host_def def = host_default_headless(SIDE, SIDE);
    def.debug = true;
    def.srgb = srgb;
    if (which == TIER_ES30 || which == TIER_ES32) {
        host_ask_for_es(&def);
    } else if (which == TIER_COMPATIBILITY) {
        def.profile = HOST_COMPATIBILITY;
    }
    mote_error error;
    rig = (test_rig){.tier = which, .host = host_create(&def, &error)};
    cr_assert(rig.host, "%s", error.message);
    MUST(mote_gl_api_load(&rig.api, host_get_loader(rig.host), &error));
    GL.DebugMessageCallback(on_debug, NULL);
    GL.Enable(GL_DEBUG_OUTPUT);
    GL.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    GL.Disable(GL_DITHER);

    rig.def = mote_default_gl(host_get_loader(rig.host));
    rig.def.force_copy = which == TIER_GL45_COPYING;
    rig.def.allocator = test_heap_allocator(&rig.heap);
    rig.def.log.write = on_log;
    rig_renew();
    rig.scene = scene_open(NULL);
    rig.world = rig.scene->world;
    rig.camera = mote_camera_2d(0, SIDE, 0, SIDE);
}

void rig_renew(void) {
    mote_error error;
    mote_gl_destroy(rig.renderer);
    rig.renderer = mote_gl_create(&rig.def, &error);
    cr_assert(rig.renderer, "%s", error.message);
}

void rig_close(void) {
    mote_gl_destroy(rig.renderer);
    EXPECT_EQUAL(rig.heap.blocks, 0);
    EXPECT_EQUAL(GL.GetError(), GL_NO_ERROR);
    scene_close(rig.scene);
    host_destroy(rig.host);
}

static void must_draw(mote_result result) {
    cr_assert(result == MOTE_OK, "%s", mote_gl_error(rig.renderer)->message);
}

void rig_read(void) {
    host_read_pixels(rig.host, rig.pixels);
}

void rig_draw(mote_color background) {
    host_clear(rig.host, background);
    must_draw(mote_gl_draw(rig.renderer, rig.world, &rig.camera));
    rig_read();
}

void rig_draw_view(mote_color background, const mote_gl_view *view) {
    host_clear(rig.host, background);
    must_draw(mote_gl_prepare(rig.renderer, rig.world, &view->camera, 1));
    must_draw(mote_gl_submit(rig.renderer, view));
    rig_read();
}

void rig_draw_sprites(mote_color background, mote_sprite_batch *batch) {
    host_clear(rig.host, background);
    must_draw(mote_sprite_batch_draw(batch, &rig.camera));
    rig_read();
}

const uint8_t *rig_pixel(int x, int y) {
    return rig.pixels + (ptrdiff_t)((SIDE - 1 - y) * SIDE + x) * 4;
}

void expect_pixel(int x, int y, const int *expected, int tolerance, const char *file, int line) {
    const uint8_t *p = rig_pixel(x, y);
    bool near = true;
    for (int i = 0; i < 4; i++) {
        near = near && abs(p[i] - expected[i]) <= tolerance;
    }
    cr_expect(near, "%s:%d: on tier %d, pixel %d, %d is %d %d %d %d and not %d %d %d %d", file,
              line, rig.tier, x, y, p[0], p[1], p[2], p[3], expected[0], expected[1], expected[2],
              expected[3]);
}

static bool is_lit(int x, int y) {
    const uint8_t *p = rig_pixel(x, y);
    return p[0] || p[1] || p[2];
}

int rig_count_lit(void) {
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
              rig.tier, seen[0], seen[1], seen[2], seen[3], edges[0], edges[1], edges[2], edges[3]);
}

int rig_difference(const uint8_t *other) {
    int largest = 0;
    for (size_t i = 0; i < sizeof rig.pixels; i++) {
        int difference = abs(rig.pixels[i] - other[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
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
    mote_material material = mote_material_create(rig.world, def, &error);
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
    scene_start(rig.scene, layer, 1);
    return rig.scene->emitter;
}

void add_particle(mote_emitter emitter, mote_vec3 position, mote_vec3 velocity, mote_color color) {
    mote_particle_def particle = mote_default_particle();
    particle.position = position;
    particle.velocity = velocity;
    particle.color = color;
    particle.lifetime = 100;
    MUST(mote_emitter_add(rig.world, emitter, 0, &particle));
}

mote_emitter add_quad(const mote_layer_def *layer, mote_vec3 position, mote_color color) {
    mote_emitter emitter = add_emitter(layer);
    MUST(mote_emitter_teleport(rig.world, emitter, position));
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
