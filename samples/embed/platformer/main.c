// A y-down platformer. Rain splashes on the tile map and on the hero, whose slash is mirrored as he
// turns. He plays by himself until you press a key: the arrows run and jump, and space slashes.
#include "platformer.h"

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>

typedef struct controls {
    float run; // -1 to 1
    bool jump, slash;
} controls;

// ---- The game's side of mote ----

static mote_collider collider_of(const hero *h) {
    mote_collider body = mote_default_collider(MOTE_COLLIDER_SPHERE);
    body.position = h->position;
    body.radius = 4;
    return body;
}

static bool build_level(game *g) {
    const mote_level_surface surfaces[] = {{.bounce = 0.2F, .friction = 0.8F},  // EARTH
                                           {.bounce = 0.5F, .friction = 0.3F},  // BRICK
                                           {.bounce = 0.3F, .friction = 0.5F}}; // CRATE
    mote_tile_grid_def grid = mote_default_tile_grid(COLUMNS, ROWS);
    grid.cells = (const uint8_t *)g->cells;
    grid.cell_count = sizeof g->cells;
    grid.cell_width = grid.cell_height = TILE;
    grid.surfaces = surfaces;
    grid.surface_count = 3;
    const mote_collider body = collider_of(&g->hero);
    mote_emitter_create(g->world, g->rain, (mote_vec3){0.6F * WIDTH, -TILE, 0});
    for (int i = 0; i < g->torch_count; i++) {
        mote_emitter_create(g->world, g->torch, g->torches[i]);
    }
    return mote_world_set_tile_grid(g->world, &grid) == MOTE_OK &&
           mote_world_set_colliders(g->world, &body, 1) == MOTE_OK;
}

static void break_crate(game *g, int column, int row) {
    g->cells[row][column] = AIR;
    mote_world_set_tiles(g->world, column, row, 1, 1, &g->cells[row][column]);
    const mote_vec3 middle = {((float)column + 0.5F) * TILE, ((float)row + 0.5F) * TILE, 0};
    mote_world_burst(g->world, g->splinters, middle, 30);
}

// The effect is made for a hero who faces right.
static mote_transform pose_of(const hero *h) {
    mote_transform pose = mote_transform_at(h->position, 0);
    pose.scale.x = h->facing;
    return pose;
}

// ---- The game ----

static uint8_t cell_at(const game *g, float x, float y) {
    const bool is_outside = x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT;
    return is_outside ? BRICK : g->cells[(int)y / TILE][(int)x / TILE];
}

static bool fits(const game *g, float x, float y) {
    return !(cell_at(g, x - 3, y - 3) || cell_at(g, x + 3, y - 3) || cell_at(g, x - 3, y + 3.99F) ||
             cell_at(g, x + 3, y + 3.99F));
}

static mote_emitter slash(game *g) {
    const mote_vec3 tip = {g->hero.position.x + TILE * g->hero.facing, g->hero.position.y, 0};
    if (cell_at(g, tip.x, tip.y) == CRATE) {
        break_crate(g, (int)tip.x / TILE, (int)tip.y / TILE);
    }
    const mote_emitter emitter = mote_emitter_create(g->world, g->slash, g->hero.position);
    mote_emitter_teleport_transform(g->world, emitter, pose_of(&g->hero));
    mote_emitter_release(g->world, emitter);
    return emitter;
}

static void move_hero(game *g, controls input, float dt) {
    hero *h = &g->hero;
    mote_vec3 *at = &h->position;
    h->facing = input.run != 0 ? input.run : h->facing;
    h->run = fits(g, at->x + 45 * input.run * dt, at->y) ? 45 * input.run : 0;
    at->x += h->run * dt;
    h->fall += 420 * dt;
    if (fits(g, at->x, at->y + h->fall * dt)) {
        at->y += h->fall * dt;
    } else if (h->fall > 0) {
        at->y = (floorf(at->y / TILE) + 0.5F) * TILE;
        h->fall = input.jump ? -150 : 0;
    } else {
        h->fall = 0;
    }
}

// Runs to and fro, jumps up steps, and slashes all the while.
static controls play_alone(const game *g) {
    const hero *h = &g->hero;
    const uint8_t ahead = cell_at(g, h->position.x + 6 * h->facing, h->position.y);
    return (controls){ahead == BRICK ? -h->facing : h->facing, ahead == EARTH, true};
}

static controls read_keys(GLFWwindow *window) {
    return (controls){
        (float)(glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT)),
        glfwGetKey(window, GLFW_KEY_UP), glfwGetKey(window, GLFW_KEY_SPACE)};
}

static void draw(GLFWwindow *window, mote_gl *renderer, mote_sprite_batch *sprites, const game *g) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    const int zoom = (int)fmax(fmin((double)width / WIDTH, (double)height / HEIGHT), 1);
    glViewport((width - zoom * WIDTH) / 2, (height - zoom * HEIGHT) / 2, zoom * WIDTH,
               zoom * HEIGHT);
    glClear(GL_COLOR_BUFFER_BIT);

    const mote_camera camera = mote_camera_2d(0, WIDTH, HEIGHT, 0);
    mote_gl_view view = mote_default_gl_view(&camera);
    view.pixel_size = zoom;
    set_sprites(sprites, g, (float)glfwGetTime());
    mote_sprite_batch_submit(sprites, &view);
    mote_gl_prepare(renderer, g->world, &camera, 1);
    mote_gl_submit(renderer, &view);
    glfwSwapBuffers(window);
}

static void play(GLFWwindow *window, mote_gl *renderer, mote_sprite_batch *sprites, game *g) {
    bool has_player = false;
    mote_emitter blade = {0};
    float since_slash = 0;
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        const double now = glfwGetTime();
        const float dt = (float)fmin(now - before, 1.0 / 30);
        before = now;
        const controls keys = read_keys(window);
        has_player |= keys.run != 0 || keys.jump || keys.slash;
        const controls input = has_player ? keys : play_alone(g);
        move_hero(g, input, dt);
        since_slash += dt;
        if (input.slash && since_slash > (has_player ? 0.3F : 0.7F)) {
            since_slash = 0;
            blade = slash(g);
        }
        if (mote_emitter_exists(g->world, blade)) {
            mote_emitter_move(g->world, blade, g->hero.position);
        }
        const mote_collider body = collider_of(&g->hero);
        mote_world_move_colliders(g->world, &body, 1);
        mote_world_update(g->world, dt);
        draw(window, renderer, sprites, g);
        glfwPollEvents();
    }
}

static void print_message(void *user, mote_log_level level, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", level == MOTE_LOG_ERROR ? "error" : "warning", message);
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window =
        glfwCreateWindow(4 * WIDTH, 4 * HEIGHT, "mote in a platformer", NULL, NULL);
    if (!window) {
        fputs("cannot open an OpenGL 3.3 window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    mote_gl_def gl = mote_default_gl(glfwGetProcAddress);
    mote_world_def world = mote_default_world();
    gl.log.write = world.log.write = print_message;
    gl.pixel_snap = true;
    world.y_down = true;
    game g = {.world = mote_world_create(&world, NULL)};
    mote_gl *renderer = mote_gl_create(&gl, NULL);
    mote_sprite_batch *sprites = renderer ? create_sprites(renderer) : NULL;
    load_map(&g);
    const bool is_ready = g.world && sprites && create_effects(&g) && build_level(&g);
    if (is_ready) {
        play(window, renderer, sprites, &g);
    }
    mote_world_destroy(g.world);
    mote_gl_destroy(renderer);
    glfwTerminate();
    return is_ready ? 0 : 1;
}
