// Draws through the renderer and the sprite batch, in a context of its own, into pictures/.
#include "effects.h"

#include <mote/gl.h>
#include <mote/sprite_batch.h>

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <stdlib.h>
#include <string.h>

enum { SIDE = 96 };

static void open_context(void) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                 EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    REQUIRE(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    GLuint framebuffer;
    GLuint buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glViewport(0, 0, SIDE, SIDE);
    glClearColor(0.2F, 0.25F, 0.35F, 0.8F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

// Saves the picture, and clears for the next.
static void save(const char *name) {
    static uint8_t pixels[SIDE][SIDE][3];
    char path[64];
    snprintf(path, sizeof path, "pictures/%s.ppm", name);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    REQUIRE(glGetError() == GL_NO_ERROR);
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    fprintf(file, "P6 %d %d 255\n", SIDE, SIDE);
    for (int y = SIDE - 1; y >= 0; y--) {
        REQUIRE(fwrite(pixels[y], sizeof pixels[y], 1, file) == 1);
    }
    REQUIRE(fclose(file) == 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static GLuint host_texture(GLint format, GLenum layout, GLenum type, int side, const void *pixels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, layout, type, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
}

static void draw_effect(mote_gl *renderer, const char *name, bool solid) {
    mote_world *world = new_world(61);
    mote_emitter emitter = start(world, make_effect(world, name), 0, 0);
    for (int step = 1; step <= 53; step++) {
        OK(mote_emitter_move_transform(world, emitter, on_the_move(0, step)));
        advance(world, 1);
    }
    mote_camera camera =
        solid ? mote_camera_3d((mote_vec3){60, 50, 90}, (mote_vec3){15, 5, 0}, 0.9F, 1, 1, 500)
              : mote_camera_2d(-45, 75, -55, 65);
    OK(mote_gl_draw(renderer, world, &camera));
    mote_gl_stats stats = mote_gl_get_stats(renderer);
    printf("%s particles %" PRId64 "\n", name, stats.particles);
    REQUIRE(stats.batches > 0 && stats.draws > 0 && stats.bytes > 0 && stats.culled_layers == 0);
    REQUIRE(stats.buffer_bytes > 0 && stats.programs > 0 && stats.renderer[0] && stats.version[0]);
    save(name);
    mote_world_destroy(world);
}

// One still particle of a material of its own, in a cell of a grid of 4 by 4 over 0 to 96.
static mote_material put(mote_world *world, const mote_material_def *def, int cell, float z) {
    mote_layer_def layer = mote_default_layer();
    layer.dimensions = MOTE_3D;
    layer.look.material = mote_material_create(world, def, NULL);
    layer.look.size = mote_constant(22);
    layer.look.flipbook.variants = 4;
    layer.look.draw_layer = cell;
    mote_effect_def effect = mote_default_effect(&layer, 1);
    mote_particle_def particle = mote_default_particle();
    particle.position = (mote_vec3){(float)(12 + cell % 4 * 24), (float)(12 + cell / 4 * 24), z};
    particle.color = (mote_color){1, 0.8F, 0.9F, 0.75F};
    particle.variant = cell % 4;
    OK(mote_emitter_add(world, start(world, mote_effect_create(world, &effect, NULL), 0, 0), 0,
                        &particle));
    return layer.look.material;
}

static mote_material_def tiled(const mote_image *image) {
    mote_material_def def = mote_default_material();
    def.images = image;
    def.image_count = 1;
    def.columns = def.rows = 2;
    return def;
}

static void blending(mote_gl *renderer, const char *name) {
    static const mote_blend blends[] = {MOTE_BLEND_ALPHA,         MOTE_BLEND_ADDITIVE,
                                        MOTE_BLEND_PREMULTIPLIED, MOTE_BLEND_MULTIPLY,
                                        MOTE_BLEND_SCREEN,        MOTE_BLEND_NONE};
    static const mote_factor factors[] = {MOTE_FACTOR_SRC_ALPHA_SATURATE,  MOTE_FACTOR_ONE,
                                          MOTE_FACTOR_SRC_COLOR,           MOTE_FACTOR_ZERO,
                                          MOTE_FACTOR_ONE_MINUS_SRC_COLOR, MOTE_FACTOR_SRC_ALPHA,
                                          MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, MOTE_FACTOR_DST_ALPHA,
                                          MOTE_FACTOR_ONE_MINUS_DST_ALPHA, MOTE_FACTOR_DST_COLOR,
                                          MOTE_FACTOR_ONE_MINUS_DST_COLOR};
    mote_world *world = new_world(0);
    mote_image image = tiles_image();
    for (int cell = 0; cell < 16; cell++) {
        mote_material_def def = tiled(&image);
        def.blend = cell < 6 ? blends[cell] : MOTE_BLEND_CUSTOM;
        if (cell >= 6) {
            def.custom_blend = (mote_custom_blend){.source = factors[cell - 6],
                                                   .destination = factors[cell - 5],
                                                   .premultiply_image = cell % 3 == 1,
                                                   .premultiply_color = cell % 3 == 2};
        }
        put(world, &def, cell, 0);
    }
    mote_camera camera = mote_camera_2d(0, SIDE, 0, SIDE);
    OK(mote_gl_draw(renderer, world, &camera));
    save(name);
    mote_world_destroy(world);
}

static void materials_and_views(mote_gl *renderer) {
    static const mote_frame frames[] = {{1, 0, 0, 16, 8},
                                        {0, 8, 8, 8, 8},
                                        {.image = 1, .x = 4, .y = 4, .width = 8, .height = 8},
                                        {0, 0, 0, 16, 16}};
    mote_world *world = new_world(0);
    const mote_image images[] = {tiles_image(), tiles_image()};
    GLuint own = host_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, TILES_SIDE, images[0].pixels);
    mote_material_def def = mote_default_material();
    put(world, &def, 0, 0);
    def.images = images;
    def.image_count = 2;
    def.frames = frames;
    def.frame_count = COUNT(frames);
    for (int cell = 4; cell < 8; cell++) {
        def.filter = cell == 7 ? MOTE_FILTER_NEAREST : MOTE_FILTER_SMOOTH;
        put(world, &def, cell, 0);
    }
    const mote_image size_alone = {TILES_SIDE, TILES_SIDE, NULL, NULL};
    def = tiled(&size_alone);
    def.gl_texture = own;
    put(world, &def, 1, 0);

    const mote_uniform uniform = {"gain", {0.1F}, 1};
    const mote_texture textures[] = {{"first", images[0], 0},
                                     {.name = "second", .gl_texture = own}};
    def = mote_default_material();
    mote_material changed = put(world, &def, 2, 0);
    def.fragment = (mote_shader){
        .name = "two.frag",
        .source =
            "uniform float gain; uniform sampler2D first; uniform sampler2D second;\n"
            "vec4 mote_fragment(mote_particle p) {\n"
            "    return vec4(gain * texture(first, p.uv).rg, texture(second, p.uv.yx).b, 1.0);\n"
            "}\n"};
    def.uniforms = &uniform;
    def.uniform_count = 1;
    def.textures = textures;
    def.texture_count = 2;
    OK(mote_gl_load_material(renderer, &def));
    OK(mote_material_update(world, changed, &def, NULL));
    OK(mote_material_set_uniform(world, changed, "gain", (const float[]){0.9F}, 1));
    REQUIRE(mote_material_get(world, changed)->uniforms[0].value[0] == 0.9F);

    def = tiled(images);
    def.softness = 4000;
    for (int cell = 8; cell < 16; cell++) {
        put(world, &def, cell, (float)(cell - 9) * 700 + 300);
    }

    mote_camera cameras[] = {mote_camera_2d(0, SIDE, 0, SIDE), mote_camera_2d(0, SIDE, SIDE, 0)};
    OK(mote_gl_prepare(renderer, world, cameras, 2));
    mote_world_destroy(world);
    REQUIRE(mote_gl_get_stats(renderer).texture_bytes > 0 && !mote_gl_shader_error(renderer));
    mote_gl_view view = mote_default_gl_view(&cameras[0]);
    static float depths[4 * SIDE * SIDE];
    for (int i = 0; i < COUNT(depths); i++) {
        depths[i] = 0.5F;
    }
    view.depth_texture =
        host_texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 2 * SIDE, depths);
    view.depth_texture_scale = 2;
    OK(mote_gl_submit(renderer, &view));
    save("materials");

    view = mote_default_gl_view(NULL);
    view.camera = cameras[1];
    view.last_layer = 5;
    OK(mote_gl_submit(renderer, &view));
    view.first_layer = 7;
    view.last_layer = 13;
    view.upright = false;
    view.depth_test = view.depth_write = true;
    OK(mote_gl_submit(renderer, &view));
    view.camera.view[12] += 9; // a second copy, behind the first and hidden by it
    view.camera.view[14] -= 2000;
    OK(mote_gl_submit(renderer, &view));
    save("views");
}

static void sprite_batch(mote_gl *renderer) {
    static const float sprites[3][MOTE_SPRITE_FLOATS] = {{-25, 20, 0.4F, 30, 30, 1, 0},
                                                         {0, 22, 0, -24, 30, 0.6F, 1.7F},
                                                         {25, 15, -1, 20, 36, 0.9F, 9}};
    static const uint32_t colors[] = {0xFFFFFF, 0xFFA0FF, 0x80FFFF};
    static const float vertices[4][MOTE_TRAIL_VERTEX_FLOATS] = {
        {-40, 9, 0, 0}, {-40, -9, 0, 1}, {40, 14, 2, 0}, {40, -3, 2, 1}};
    static const uint8_t vertex_colors[] = {255, 255, 255, 255, 255, 255, 255, 255,
                                            255, 90,  90,  120, 90,  90,  255, 120};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    const mote_box box = {.min = {-50, -20, 0}, .max = {50, 45, 0}};
    mote_image image = tiles_image();
    mote_camera camera = mote_camera_2d(-48, 48, -48, 48);
    mote_sprite_batch *batch = mote_sprite_batch_create(renderer);
    OK(mote_sprite_batch_set_texture(batch, &image, 2, 2));
    OK(mote_sprite_batch_set_trail_texture(batch, &image));
    OK(mote_sprite_batch_set_filter(batch, MOTE_FILTER_SMOOTH));
    OK(mote_sprite_batch_set_blend(batch, MOTE_BLEND_ADDITIVE, NULL));
    OK(mote_sprite_batch_set_data(batch, &sprites[0][0], colors, 3, &box));
    OK(mote_sprite_batch_set_trails(batch, &vertices[0][0], vertex_colors, 4, indices, 6, NULL));
    REQUIRE(mote_sprite_batch_get_bounds(batch).max.y == 45);
    REQUIRE(mote_sprite_batch_get_trail_bounds(batch).min.x >
            mote_sprite_batch_get_trail_bounds(batch).max.x);
    OK(mote_sprite_batch_draw(batch, &camera));

    mote_material_def def = tiled(&image);
    mote_transform place = mote_transform_at((mote_vec3){0, -35, 0}, 0.2F);
    place.scale = (mote_vec3){0.8F, 0.6F, 1};
    OK(mote_sprite_batch_set_material(batch, &def));
    def = mote_default_material();
    OK(mote_sprite_batch_set_trail_material(batch, &def));
    OK(mote_sprite_batch_set_transform(batch, place));
    REQUIRE(mote_sprite_batch_get_transform(batch).position.y == -35);
    mote_gl_view view = mote_default_gl_view(&camera);
    OK(mote_sprite_batch_submit(batch, &view));
    save("sprite-batch");

    def.fragment =
        (mote_shader){"vec4 mote_fragment(mote_particle p) { return nothing; }", "bad.frag"};
    REQUIRE(mote_sprite_batch_set_material(batch, &def) == MOTE_ERROR_SHADER);
    REQUIRE(mote_gl_error(renderer)->code == MOTE_ERROR_SHADER && MOTE_ERROR_GL != MOTE_OK);
    mote_sprite_batch_destroy(batch);
}

int main(void) {
    REQUIRE(MOTE_GL_MAX_FRAMES_IN_FLIGHT >= 16 && MOTE_MAX_SPRITES >= 50000000);
    open_context();
    mote_gl_function (*find)(const char *) = eglGetProcAddress;
    mote_gl_loader *loader = find;
    mote_gl_def def = mote_default_gl(loader);
    mote_gl *renderer = mote_gl_create(&def, NULL);
    REQUIRE(renderer && mote_gl_get_stats(renderer).fence_waits == 0);
    draw_effect(renderer, "looks", false);
    draw_effect(renderer, "looks-3d", true);
    draw_effect(renderer, "trails", false);
    draw_effect(renderer, "trails-3d", true);
    blending(renderer, "blending");
    mote_gl_trim(renderer);
    materials_and_views(renderer);
    sprite_batch(renderer);
    mote_gl_destroy(renderer);

    def.loader = loader;
    def.restore_state = false;
    def.linear_color = true;
    def.force_copy = true;
    def.frames_in_flight = 1;
    def.texture_budget = 1 << 20;
    def.allocator = (mote_allocator){NULL, NULL, NULL};
    def.log = (mote_log){NULL, NULL};
    renderer = mote_gl_create(&def, NULL);
    draw_effect(renderer, "mixed", false);
    REQUIRE(!mote_gl_get_stats(renderer).persistent);
    mote_gl_abandon(renderer);
    return 0;
}
