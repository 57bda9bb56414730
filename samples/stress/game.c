#include "game.h"

#include <mote/file.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265F
#define CIRCLE 40.0F  // the radius that the emitters of a crowd move at
#define SPACING 10.0F // of their grid
#define TURN_RATE 2.0 // radians a second round that circle
#define ONE_SHOT_LIFE 0.5F

enum {
    GRID_COLUMNS = 100,
    START_FRAMES =
        60, // emitters start over these, so that they do not all spawn in the same frames
    FRAMES_BETWEEN_FILE_STARTS = 3,
    CROWD_PARTICLES = 50, // in each emitter
    TINY_PARTICLES = 5,
    ONE_SHOT_LAYERS = 3,
    ONE_SHOT_PARTICLES = 10, // in each layer
    FIT_FRAMES = 200,        // the camera grows to hold the files' effects during these
    FIT_INTERVAL = 20
};

// ---- The effects ----

// Its particles live for two seconds on average.
static mote_layer_def plain_layer(int alive, feature with) {
    static const mote_stop colors[] = {{0.0F, {1.0F, 1.0F, 0.5F, 1.0F}},
                                       {0.5F, {1.0F, 0.4F, 0.1F, 0.8F}},
                                       {1.0F, {0.3F, 0.1F, 0.1F, 0.0F}}};
    mote_layer_def layer = mote_default_layer();
    layer.max_particles = alive < MOTE_MAX_PARTICLES / 2 ? 2 * alive : MOTE_MAX_PARTICLES;
    layer.emission.rate = mote_constant((float)alive / 2.0F);
    layer.lifetime = (mote_range){1.0F, 3.0F};
    layer.launch.speed = (mote_range){100.0F, 300.0F};
    layer.launch.spread = PI / 3.0F;
    layer.motion.drag = mote_constant(0.5F);
    layer.motion.gravity.y = -200.0F;
    layer.look.gradient = (mote_gradient){colors, 3};
    layer.look.size = mote_ramp(4.0F, 1.0F);
    layer.look.spin = (mote_range){-3.0F, 3.0F};
    add_feature(&layer, with);
    return layer;
}

static mote_effect *create_effect(mote_world *world, const mote_layer_def *layers, int count) {
    const mote_effect_def def = mote_default_effect(layers, count);
    return mote_effect_create(world, &def, NULL);
}

static mote_effect *create_plain(mote_world *world, int alive, feature with) {
    const mote_layer_def layer = plain_layer(alive, with);
    return create_effect(world, &layer, 1);
}

// The fountain in 3D, with noise, a size curve, a random colour, alignment and a flipbook.
static mote_effect *create_rich(mote_world *world, int alive) {
    enum { SIDE = 64, FRAMES_A_SIDE = 4 };
    uint8_t white[SIDE * SIDE * 4];
    memset(white, 255, sizeof white);
    const mote_image image = {.width = SIDE, .height = SIDE, .pixels = white};
    mote_material_def sheet = mote_default_material();
    sheet.images = &image;
    sheet.image_count = 1;
    sheet.columns = sheet.rows = FRAMES_A_SIDE;

    mote_force noise = mote_default_force(MOTE_FORCE_NOISE);
    noise.frequency = 0.02F;
    noise.strength = 100.0F;
    const mote_key sizes[] = {{0.0F, 0.25F}, {0.2F, 1.0F}, {0.6F, 0.8F}, {1.0F, 0.25F}};

    mote_layer_def layer = plain_layer(alive, WITH_3D);
    add_feature(&layer, WITH_RANDOM_COLOR);
    layer.motion.forces = &noise;
    layer.motion.force_count = 1;
    layer.look.align = MOTE_ALIGN_VELOCITY;
    layer.look.size = mote_curved(2.0F, 6.0F, sizes, 4);
    layer.look.material = mote_material_create(world, &sheet, NULL);
    layer.look.flipbook.length = FRAMES_A_SIDE * FRAMES_A_SIDE;
    layer.look.flipbook.loop = true;
    layer.look.flipbook.rate = 30.0F;
    return create_effect(world, &layer, 1);
}

static mote_effect *create_one_shot(mote_world *world, feature with) {
    const mote_burst burst = mote_default_burst(0.0F, ONE_SHOT_PARTICLES);
    mote_layer_def layer = plain_layer(ONE_SHOT_PARTICLES, with);
    layer.emission.rate = mote_constant(0.0F);
    layer.emission.bursts = &burst;
    layer.emission.burst_count = 1;
    layer.lifetime = (mote_range){ONE_SHOT_LIFE, ONE_SHOT_LIFE};
    const mote_layer_def layers[ONE_SHOT_LAYERS] = {layer, layer, layer};
    return create_effect(world, layers, ONE_SHOT_LAYERS);
}

// ---- The scenes ----

static mote_vec3 grid_position(const game_scene *self, int index) {
    const int row = index / GRID_COLUMNS;
    return (mote_vec3){(float)(index % GRID_COLUMNS) * self->spacing, (float)row * self->spacing,
                       0};
}

// Sets the camera's box to the first `count` places of the grid, and a fountain's reach round them.
static void show_grid(game_scene *self, int count, float rise, float fall) {
    const float right = grid_position(self, count < GRID_COLUMNS ? count - 1 : GRID_COLUMNS - 1).x;
    const float top = grid_position(self, count - 1).y;
    self->box = (mote_box){{-rise, -fall, 0}, {right + rise, top + rise, 0}};
}

static bool add_fountains(game_scene *self, mote_effect *effect, int count) {
    self->objects = effect ? calloc((size_t)count, sizeof *self->objects) : NULL;
    if (!self->objects) {
        return false;
    }
    self->object_count = count;
    self->circle = count > 1 ? CIRCLE : 0;
    for (int i = 0; i < count; i++) {
        self->objects[i] = (game_object){.effect = effect, .start_frame = 1 + i % START_FRAMES};
    }
    show_grid(self, count, 200, 300);
    return true;
}

static bool add_one_shots(game_scene *self, const scene_def *def) {
    self->one_shot = create_one_shot(self->world, def->with);
    self->one_shot_rate =
        (float)def->particles / (ONE_SHOT_LAYERS * ONE_SHOT_PARTICLES * ONE_SHOT_LIFE);
    show_grid(self, (int)ceilf(self->one_shot_rate / 60), 150, 50);
    return self->one_shot != NULL;
}

static bool add_files(game_scene *self, const scene_def *def, mote_error *error) {
    self->objects = calloc((size_t)def->file_count * (size_t)def->emitters, sizeof *self->objects);
    self->circle = (float)def->circle;
    self->spacing = self->circle * SPACING / CIRCLE;
    self->restarts = true;
    for (int i = 0; self->objects && i < def->file_count; i++) {
        mote_effect *effect = mote_effect_load(self->world, def->files[i], NULL, error);
        if (!effect && ++self->refused_files == def->file_count) {
            return false;
        }
        if (!effect) {
            fprintf(stderr, "mote-stress: left out: %s\n", error->message);
        }
        for (int copy = 0; effect && copy < def->emitters; copy++) {
            self->objects[self->object_count++] =
                (game_object){.effect = effect,
                              .start_frame = 1 + copy * FRAMES_BETWEEN_FILE_STARTS % START_FRAMES};
        }
    }
    return self->objects != NULL;
}

static int emitters_for(int particles, int each) {
    return (particles + each - 1) / each;
}

bool game_create(game_scene *self, mote_world *world, const scene_def *def, mote_error *error) {
    *self = (game_scene){.world = world, .spacing = SPACING};
    const int crowd = emitters_for(def->particles, CROWD_PARTICLES);
    switch (def->kind) {
    case SCENE_RICH:
        return add_fountains(self, create_rich(world, def->particles), 1);
    case SCENE_RICH_CROWD:
        return add_fountains(self, create_rich(world, CROWD_PARTICLES), crowd);
    case SCENE_CROWD:
        return add_fountains(self, create_plain(world, CROWD_PARTICLES, def->with), crowd);
    case SCENE_TINY:
        return add_fountains(self, create_plain(world, TINY_PARTICLES, def->with),
                             emitters_for(def->particles, TINY_PARTICLES));
    case SCENE_CHURN:
        return add_one_shots(self, def);
    default:
        return add_files(self, def, error);
    }
}

void game_destroy(game_scene *self) {
    free(self->objects);
    *self = (game_scene){0};
}

// ---- A frame ----

static void grow_box(game_scene *self, mote_emitter emitter) {
    mote_box more;
    if (mote_emitter_get_bounds(self->world, emitter, &more) == MOTE_OK &&
        more.min.x <= more.max.x) {
        mote_box *box = &self->box;
        box->min = (mote_vec3){fminf(box->min.x, more.min.x), fminf(box->min.y, more.min.y), 0};
        box->max = (mote_vec3){fmaxf(box->max.x, more.max.x), fmaxf(box->max.y, more.max.y), 0};
    }
}

static void plan_object(game_scene *self, int index, double time) {
    game_object *object = &self->objects[index];
    const double angle = TURN_RATE * time + index;
    object->position = grid_position(self, index);
    object->position.x += self->circle * (float)cos(angle);
    object->position.y += self->circle * (float)sin(angle);
    if (self->frame == object->start_frame) {
        object->emitter = mote_emitter_create(self->world, object->effect, object->position);
    }
    if (self->restarts && self->frame > object->start_frame) {
        mote_emitter_status status;
        object->finished =
            mote_emitter_get_status(self->world, object->emitter, &status) == MOTE_OK &&
            status.finished;
        if (self->frame <= FIT_FRAMES && self->frame % FIT_INTERVAL == 0) {
            grow_box(self, object->emitter);
        }
    }
}

void game_plan(game_scene *self, double time, float dt) {
    self->frame++;
    for (int i = 0; i < self->object_count; i++) {
        plan_object(self, i, time);
    }
    const float due = self->one_shot_rate * dt;
    self->one_shots_due = due > 0 ? (int)fmaxf(roundf(due), 1) : 0;
}

bool game_apply(game_scene *self) {
    bool worked = true;
    for (int i = 0; worked && i < self->object_count; i++) {
        const game_object *object = &self->objects[i];
        if (self->circle > 0 && self->frame > object->start_frame) {
            worked = mote_emitter_move(self->world, object->emitter, object->position) == MOTE_OK;
        }
        if (worked && object->finished) {
            worked = mote_emitter_play(self->world, object->emitter) == MOTE_OK;
        }
    }
    for (int i = 0; worked && i < self->one_shots_due; i++) {
        const mote_emitter shot =
            mote_emitter_create(self->world, self->one_shot, grid_position(self, i));
        worked = shot.generation != 0 && mote_emitter_release(self->world, shot) == MOTE_OK;
    }
    return worked;
}

mote_camera game_camera(const game_scene *self, float aspect) {
    const mote_box *box = &self->box;
    const float x = (box->min.x + box->max.x) / 2;
    const float y = (box->min.y + box->max.y) / 2;
    const float half = fmaxf(fmaxf(box->max.y - y, (box->max.x - x) / aspect), 0.001F);
    return mote_camera_2d(x - half * aspect, x + half * aspect, y - half, y + half);
}
