// The sprite batch alone: the program moves its own sprites and builds its own trails, and mote
// draws the arrays. There is no world.
//
//   cc sprites.c -o sprites $(pkg-config --cflags --libs mote glfw3 gl) -lm
#include <GLFW/glfw3.h>
#include <math.h>
#include <mote/gl.h>
#include <stdio.h>
#include <string.h>

enum { SPRITES = 48, POINTS = 32, TILE = 32, TILES = 2 };

typedef struct arrays {
    float sprites[SPRITES][MOTE_SPRITE_FLOATS];
    uint32_t colors[SPRITES];
    float vertices[SPRITES * POINTS * 2][MOTE_TRAIL_VERTEX_FLOATS];
    uint8_t vertex_colors[SPRITES * POINTS * 2][4];
    uint32_t indices[SPRITES * (POINTS - 1)][6];
} arrays;

// Two frames side by side, a four-pointed star and a ring, and a soft stripe for the trails.
static bool set_textures(mote_sprite_batch *batch) {
    uint8_t tiles[TILE][TILES * TILE][4];
    uint8_t stripe[TILE][4];
    memset(tiles, 255, sizeof tiles);
    memset(stripe, 255, sizeof stripe);
    for (int y = 0; y < TILE; y++) {
        const float v = fabsf(((float)y + 0.5F) / TILE * 2 - 1);
        stripe[y][3] = (uint8_t)(255 * (1 - v) * (1 - v));
        for (int x = 0; x < TILE; x++) {
            const float u = fabsf(((float)x + 0.5F) / TILE * 2 - 1);
            const float star = 4 * (1.15F - sqrtf(u) - sqrtf(v));
            const float ring = 1.2F - 8 * fabsf(hypotf(u, v) - 0.55F);
            tiles[y][x][3] = (uint8_t)(255 * fminf(fmaxf(star, 0), 1));
            tiles[y][TILE + x][3] = (uint8_t)(255 * fminf(fmaxf(ring, 0), 1));
        }
    }
    const mote_image sprite_image = {TILES * TILE, TILE, (const uint8_t *)tiles, "tiles"};
    const mote_image trail_image = {1, TILE, (const uint8_t *)stripe, "stripe"};
    return mote_sprite_batch_set_blend(batch, MOTE_BLEND_ADDITIVE, NULL) == MOTE_OK &&
           mote_sprite_batch_set_texture(batch, &sprite_image, TILES, 1) == MOTE_OK &&
           mote_sprite_batch_set_trail_texture(batch, &trail_image) == MOTE_OK;
}

// Each sprite rides an ellipse, turned a little further than its neighbour's.
static mote_vec3 position_of(int sprite, float time) {
    const float turn = 6.2831853F * (float)sprite / SPRITES;
    const float x = 260 * cosf(time + 4 * turn);
    const float y = 110 * sinf(time + 4 * turn);
    return (mote_vec3){x * cosf(turn) - y * sinf(turn), x * sinf(turn) + y * cosf(turn), 0};
}

static void fill_trail(arrays *out, int sprite, float time, const uint8_t rgb[3]) {
    for (int point = 0; point < POINTS; point++) {
        const float along = (float)point / (POINTS - 1);
        const mote_vec3 at = position_of(sprite, time - along);
        const mote_vec3 ahead = position_of(sprite, time - along + 0.01F);
        const float normal = atan2f(ahead.x - at.x, at.y - ahead.y);
        const uint32_t first = (uint32_t)(sprite * POINTS + point) * 2;
        for (uint32_t side = 0; side < 2; side++) {
            const float reach = (side ? 7.0F : -7.0F) * (1 - along);
            const float vertex[] = {at.x + reach * cosf(normal), at.y + reach * sinf(normal), along,
                                    (float)side};
            const uint8_t color[] = {rgb[0], rgb[1], rgb[2], (uint8_t)(255 * (1 - along))};
            memcpy(out->vertices[first + side], vertex, sizeof vertex);
            memcpy(out->vertex_colors[first + side], color, sizeof color);
        }
        if (point + 1 < POINTS) {
            const uint32_t quad[] = {first, first + 1, first + 2, first + 1, first + 3, first + 2};
            memcpy(out->indices[sprite * (POINTS - 1) + point], quad, sizeof quad);
        }
    }
}

static void fill(arrays *out, float time) {
    for (int i = 0; i < SPRITES; i++) {
        uint8_t rgb[3];
        for (int c = 0; c < 3; c++) {
            rgb[c] = (uint8_t)(155 + 100 * cosf(6.2831853F * ((float)i / SPRITES + (float)c / 3)));
        }
        const mote_vec3 at = position_of(i, time);
        const float sprite[] = {at.x, at.y, 2 * time, 32, 32, 1, (float)(i % TILES)};
        memcpy(out->sprites[i], sprite, sizeof sprite);
        out->colors[i] = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
        fill_trail(out, i, time, rgb);
    }
}

static void draw(GLFWwindow *window, mote_sprite_batch *batch) {
    static arrays data; // mote copies them, so one set serves every frame
    const mote_box bounds = {{-290, -290, 0}, {290, 290, 0}};
    fill(&data, (float)glfwGetTime());
    mote_sprite_batch_set_data(batch, (const float *)data.sprites, data.colors, SPRITES, &bounds);
    mote_sprite_batch_set_trails(
        batch, (const float *)data.vertices, (const uint8_t *)data.vertex_colors,
        SPRITES * POINTS * 2, (const uint32_t *)data.indices, SPRITES * (POINTS - 1) * 6, &bounds);

    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    const float half_width = height > 0 ? 300 * (float)width / (float)height : 300;
    const mote_camera camera = mote_camera_2d(-half_width, half_width, -300, 300);
    mote_sprite_batch_draw(batch, &camera);
    glfwSwapBuffers(window);
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(960, 600, "mote's sprite batch", NULL, NULL);
    glfwMakeContextCurrent(window);

    mote_error error = {MOTE_ERROR_UNSUPPORTED, "cannot open an OpenGL 3.3 window"};
    const mote_gl_def gl = mote_default_gl(glfwGetProcAddress);
    mote_gl *renderer = window ? mote_gl_create(&gl, &error) : NULL;
    mote_sprite_batch *batch = renderer ? mote_sprite_batch_create(renderer) : NULL;
    if (!batch || !set_textures(batch)) {
        fprintf(stderr, "%s\n", renderer ? mote_gl_error(renderer)->message : error.message);
        return 1;
    }
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        draw(window, batch);
        glfwPollEvents();
    }
    mote_gl_destroy(renderer);
    glfwTerminate();
    return 0;
}
