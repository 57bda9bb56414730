// A headless context, a renderer and a world for tests that look at pixels. Each test has a process
// of its own, so the fixture is one global. Any call here that fails ends the test.
#ifndef TESTS_GL_FIXTURE_H
#define TESTS_GL_FIXTURE_H

#include "driver.h"
#include "support/scene.h"

#include <criterion/parameterized.h>

enum { SIDE = 64 }; // of the target; the camera makes one unit one pixel, with y up

typedef struct gl_fixture {
    tier tier;
    host_context *host;
    mote_gl_api api;
    mote_gl_def def; // for fixture_renew()
    mote_gl *renderer;
    test_heap heap;     // the renderer's
    int logged;         // messages from the renderer
    char message[1024]; // the latest of them
    scene *scene;
    mote_world *world;
    mote_camera camera;
    uint8_t pixels[SIDE * SIDE * 4]; // from the last fixture_read(), top row first
} gl_fixture;

extern gl_fixture fixture;
#define GL (fixture.api.gl)

// From here on, a GL error or a report of undefined behaviour fails the test.
void fixture_open(tier which, bool srgb);
// The same, with the tier imposed by the wrapped loader alone, as on drivers other than Mesa.
void fixture_open_unrestricted(tier which, bool srgb);
// Checks that the renderer gives back all its memory.
void fixture_close(void);
// Replaces the renderer with one made from `fixture.def`.
void fixture_renew(void);

struct criterion_test_params fixture_tiers(size_t count);

#define TEST_ON(count, suite, name)                                                                \
    ParameterizedTestParameters(suite, name) {                                                     \
        return fixture_tiers(count);                                                               \
    }                                                                                              \
    static void suite##_##name##_body(void);                                                       \
    ParameterizedTest(const tier *which, suite, name) {                                            \
        fixture_open(*which, false);                                                               \
        suite##_##name##_body();                                                                   \
        fixture_close();                                                                           \
    }                                                                                              \
    static void suite##_##name##_body(void)
#define TEST_GL(suite, name) TEST_ON(1, suite, name)
#define TEST_BOTH_PATHS(suite, name) TEST_ON(2, suite, name)
#define TEST_EACH_TIER(suite, name) TEST_ON(TIER_COUNT, suite, name)

#define CLEAR ((mote_color){0, 0, 0, 0})
#define BLACK ((mote_color){0, 0, 0, 1})
#define WHITE ((mote_color){1, 1, 1, 1})
#define RED ((mote_color){1, 0, 0, 1})
#define GREEN ((mote_color){0, 1, 0, 1})
#define BLUE ((mote_color){0, 0, 1, 1})

void fixture_read(void);
// Clears to `background`, draws the world through `fixture.camera`, and reads the pixels.
void fixture_draw(mote_color background);
// The same through any view.
void fixture_draw_view(mote_color background, const mote_gl_view *view);
// The same for a sprite batch.
void fixture_draw_sprites(mote_color background, mote_sprite_batch *batch);

// With y up from the bottom row.
const uint8_t *fixture_pixel(int x, int y);

// To within 2 in 255.
#define EXPECT_PIXEL(x, y, r, g, b, a)                                                             \
    expect_pixel(x, y, (const int[]){r, g, b, a}, 2, __FILE__, __LINE__)
#define EXPECT_RGB(x, y, r, g, b) EXPECT_PIXEL(x, y, r, g, b, 255)
void expect_pixel(int x, int y, const int *expected, int tolerance, const char *file, int line);

// Checks the smallest rectangle that holds every pixel that is not black.
#define EXPECT_LIT(left, bottom, right, top)                                                       \
    expect_lit((const int[]){left, bottom, right, top}, __FILE__, __LINE__)
void expect_lit(const int *edges, const char *file, int line);
int fixture_count_lit(void);

// The largest difference of any channel between `fixture.pixels` and another picture.
int fixture_difference(const uint8_t *other);

// Checks that two programs drew one picture. A GPU's compiler may round each in its own way, and so
// move a few pixels across an edge; llvmpipe's may not.
void expect_same_picture(const uint8_t *other);

// Checks that another renderer draws some random effects as the fixture's does.
void expect_same_random_effects_from(mote_gl *other);

// Red and green over blue and white, a pixel each.
extern const mote_image compass;
// Checks the four quarters of a compass that is drawn 16 wide about the centre, from the top left.
#define EXPECT_COMPASS(colors) expect_compass(colors, __FILE__, __LINE__)
void expect_compass(const char *colors, const char *file, int line);

// Alpha blended. A NULL image is a white square.
mote_material_def image_def(const mote_image *image);
mote_material add_material(const mote_material_def *def);
mote_material add_compass(void);

// Still quads, `size` square, that last for 100 seconds.
mote_layer_def quad_layer(mote_material material, float size);
mote_emitter add_emitter(const mote_layer_def *layer);
void add_particle(mote_emitter emitter, mote_vec3 position, mote_vec3 velocity, mote_color color);
// An emitter at `position`, with one still particle there.
mote_emitter add_quad(const mote_layer_def *layer, mote_vec3 position, mote_color color);
// A quad of a new material that fills the target.
mote_emitter fill_with(const mote_material_def *def, mote_color color);

#define CENTER ((mote_vec3){32, 32, 0})

// An unmipped RGBA8 texture of the host's own, with GL's default parameters.
GLuint host_texture(const mote_image *image);

#endif
