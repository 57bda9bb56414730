// A program from outside the project: it has a GL context of its own and knows mote only by its
// installed headers. It draws an effect file, then a custom shader, and checks the pixels.
#include <mote/file.h>
#include <mote/gl.h>
#include <mote/mote.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 64 };

typedef struct picture {
    unsigned char pixels[SIDE][SIDE][4];
    int lit; // pixels that are not black
} picture;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "outside: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void make_context_current(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL), "there is no surfaceless EGL display");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
            "there is no OpenGL ES 3 context");

    GLuint color = 0;
    GLuint target = 0;
    glGenRenderbuffers(1, &color);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glViewport(0, 0, SIDE, SIDE);
}

// Plays `effect` for half a second, and draws the square of side 256 around it.
static picture draw(mote_gl *renderer, mote_world *world, mote_effect *effect) {
    mote_emitter emitter = mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
    require(mote_world_update(world, 0.5F) == MOTE_OK, mote_world_error(world)->message);

    glClear(GL_COLOR_BUFFER_BIT);
    mote_camera camera = mote_camera_2d(-128, 128, -128, 128);
    require(mote_gl_draw(renderer, world, &camera) == MOTE_OK, mote_gl_error(renderer)->message);
    mote_emitter_destroy(world, emitter);

    picture drawn = {0};
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, drawn.pixels);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const unsigned char *pixel = drawn.pixels[i / SIDE][i % SIDE];
        drawn.lit += pixel[0] || pixel[1] || pixel[2];
    }
    return drawn;
}

// One still particle of the default size, 8 units, which its shader colours solid green.
static mote_effect *create_green_square(mote_world *world, mote_error *error) {
    mote_material_def material = mote_default_material();
    material.fragment.source = "vec4 mote_fragment(mote_particle p) { return vec4(0, 1, 0, 1); }";

    mote_burst one = mote_default_burst(0, 1);
    mote_layer_def layer = mote_default_layer();
    layer.emission.bursts = &one;
    layer.emission.burst_count = 1;
    layer.look.material = mote_material_create(world, &material, error);
    mote_effect_def def = mote_default_effect(&layer, 1);
    return mote_effect_create(world, &def, error);
}

int main(int argc, char **argv) {
    require(argc == 2, "name an effect file");
    make_context_current();

    mote_error error = {0};
    mote_world_def world_def = mote_default_world();
    world_def.threads = 2;
    mote_world *world = mote_world_create(&world_def, &error);
    require(world != NULL, error.message);
    mote_gl_def gl_def = mote_default_gl(eglGetProcAddress);
    mote_gl *renderer = mote_gl_create(&gl_def, &error);
    require(renderer != NULL, error.message);

    mote_effect *loaded = mote_effect_load(world, argv[1], NULL, &error);
    require(loaded != NULL, error.message);
    require(draw(renderer, world, loaded).lit > 0, "the effect file drew nothing");

    mote_effect *square = create_green_square(world, &error);
    require(square != NULL, error.message);
    picture drawn = draw(renderer, world, square);
    const unsigned char *middle = drawn.pixels[SIDE / 2][SIDE / 2];
    require(drawn.lit == 4, "8 units should cover 2 by 2 pixels");
    require(middle[0] == 0 && middle[1] == 255 && middle[2] == 0, "the custom shader did not run");

    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    return EXIT_SUCCESS;
}
