// snapshots [fresh|record]: restores the release's snapshots and plays on. `fresh` takes its own
// snapshots of the same scenes. `record` saves them, and plays on in the worlds that made them.
// All three print the same.
#include "effects.h"

#include <stdlib.h>
#include <string.h>

typedef struct scene {
    const char *name;
    const char *effects[2]; // NULL for `reporting_effect`
    bool updated;           // the first effect is changed under living particles
    void (*play)(mote_world *world, mote_effect **effects);
} scene;

static mote_effect *reporting_effect(mote_world *world) {
    mote_layer_def l[2] = {plain_layer(), plain_layer()};
    l[0].emission.rate = mote_constant(4.7F);
    l[0].report_births = l[0].report_deaths = true;
    l[1].emission.rate = mote_constant(0);
    l[1].dimensions = MOTE_3D;
    l[1].motion.gravity.y = -20;
    mote_effect_def def = mote_default_effect(l, 2);
    return mote_effect_create(world, &def, NULL);
}

static void update_effect(mote_world *world, mote_effect *effect) {
    mote_layer_def l[4];
    memcpy(l, mote_effect_get(effect)->layers, sizeof l);
    l[0].motion.gravity = (mote_vec3){50, 0, 0};
    l[0].look.size = mote_random(10, 20);
    l[1].motion.tangential = mote_constant(60);
    l[2].motion.radial = l[2].motion.tangential = mote_constant(0);
    mote_effect_def def = mote_default_effect(l, 4);
    OK(mote_effect_update(world, effect, &def, NULL));
}

static void fly(mote_world *world, mote_emitter emitter, int from, int to) {
    for (int step = from + 1; step <= to; step++) {
        OK(mote_emitter_move_transform(world, emitter, on_the_move(0, step)));
        advance(world, 1);
    }
}

// Closed-form, stepped and local layers in 2D and 3D, freed slots, and emitters in each state.
static void states(mote_world *world, mote_effect **effects) {
    mote_emitter e[6];
    for (int i = 0; i < COUNT(e); i++) {
        e[i] = start(world, effects[i % 2], (float)i * 10, 0);
        OK(mote_emitter_set_rate(world, e[i], 0.61F));
    }
    mote_transform grown = mote_transform_at((mote_vec3){5, 5, 5}, 0.6F);
    grown.scale = (mote_vec3){1.5F, 0.8F, 1};
    OK(mote_emitter_teleport_transform(world, e[1], grown));
    OK(mote_emitter_set_tint(world, e[1], (mote_color){1, 0.4F, 0.7F, 0.9F}));
    OK(mote_emitter_set_time_scale(world, e[1], 1.3F));
    OK(mote_emitter_set_tag(world, e[1], 0x123456789AU));
    OK(mote_emitter_set_size(world, e[0], 1.2F));
    OK(mote_emitter_set_opacity(world, e[0], 0.8F));
    OK(mote_emitter_set_draw_layer(world, e[0], 3));
    fly(world, e[0], 0, 44);
    OK(mote_emitter_destroy(world, e[4]));
    OK(mote_emitter_destroy(world, e[2]));
    OK(mote_emitter_pause(world, e[3]));
    OK(mote_emitter_set_visible(world, e[5], false));
    OK(mote_world_burst(world, effects[0], (mote_vec3){-20, 0, 0}, 3));
    fly(world, e[0], 44, 53);
    OK(mote_emitter_move(world, e[0], (mote_vec3){52, -27, 0}));
}

// Ribbons that linger, stamps, a path trail and sub-emitters.
static void trails(mote_world *world, mote_effect **effects) {
    mote_emitter children = start(world, effects[1], 0, 30);
    fly(world, start(world, effects[0], 0, 0), 0, 61);
    OK(mote_emitter_stop(world, children));
    OK(mote_emitter_release(world, children));
}

// The world's own settings, a draw fraction, and cycles and bursts in mid-course.
static void surroundings(mote_world *world, mote_effect **effects) {
    mote_force forces[2] = {mote_default_force(MOTE_FORCE_WIND),
                            mote_default_force(MOTE_FORCE_NOISE)};
    forces[0].strength = forces[1].strength = 35;
    forces[1].frequency = 0.02F;
    mote_collider ceiling = mote_default_collider(MOTE_COLLIDER_PLANE);
    ceiling.position.y = 33;
    ceiling.normal.y = -1;
    OK(mote_world_set_forces(world, forces, 2));
    OK(mote_world_set_colliders(world, &ceiling, 1));
    OK(mote_world_set_quality(world, 0.71F));
    start(world, effects[1], 0, 0);
    mote_emitter mover = start(world, effects[0], 0, 0);
    for (int step = 1; step <= 47; step++) {
        OK(mote_emitter_move(world, mover, (mote_vec3){(float)step * 0.9F, 0, 0}));
        advance(world, 1);
    }
}

// An effect updated under living particles, particles made by hand, and events not yet delivered.
static void edited(mote_world *world, mote_effect **effects) {
    mote_emitter mover = start(world, effects[0], 0, 0);
    mote_emitter reporter = start(world, effects[1], -20, 0);
    fly(world, mover, 0, 39);
    update_effect(world, effects[0]);
    for (int i = 0; i < 3; i++) {
        mote_particle_def p = mote_default_particle();
        p.position = (mote_vec3){(float)i * 8, -5, 2};
        p.velocity = (mote_vec3){10, 25, -6};
        p.lifetime = 1.21F;
        p.rotation = 0.4F;
        p.spin = 2;
        p.size = 1.7F;
        p.color = (mote_color){0.3F, 0.9F, 0.5F, 0.8F};
        p.user[0] = 3;
        OK(mote_emitter_add(world, i ? reporter : mover, i / 2, &p));
        fly(world, mover, 39 + 2 * i, 41 + 2 * i);
    }
    OK(mote_emitter_burst(world, reporter, 0, 2));
}

// Every kind of motion and look, so that all that a particle can store is saved.
static void streams(mote_world *world, mote_effect **effects) {
    mote_emitter looks = start(world, effects[1], 0, 0);
    mote_emitter mover = start(world, effects[0], 0, 0);
    OK(mote_emitter_set_rate(world, looks, 0.47F));
    OK(mote_emitter_set_rate(world, mover, 0.37F));
    fly(world, mover, 0, 31);
}

static const scene scenes[] = {
    {"states", {"mixed", "mixed-3d"}, false, states},
    {"trails", {"trails", "children"}, false, trails},
    {"surroundings", {"emission", "mixed-3d"}, false, surroundings},
    {"edited", {"mixed", NULL}, true, edited},
    {"streams", {"motion-3d", "looks"}, false, streams},
};

static void report_unless_muted(void *muted, mote_world *world, const mote_event *event) {
    if (!*(bool *)muted) {
        report_event(NULL, world, event);
    }
}

static mote_world *set_up(const scene *each, mote_effect **effects, bool *muted) {
    mote_world_def def = mote_default_world();
    def.seed = 41;
    def.on_event = report_unless_muted;
    def.user = muted;
    mote_world *world = mote_world_create(&def, NULL);
    if (each->play == surroundings) {
        // A snapshot holds what a draw fraction needs, but the fraction is the host's to set.
        OK(mote_world_set_draw_fraction(world, 0.43F));
    }
    for (int i = 0; i < 2; i++) {
        effects[i] =
            each->effects[i] ? make_effect(world, each->effects[i]) : reporting_effect(world);
    }
    return world;
}

static void play_on(mote_world *world, const char *name, mote_effect *effect) {
    report_world(world, name);
    report_export(world, NULL);
    mote_emitter emitters[8];
    int64_t count = mote_world_list_emitters(world, emitters, COUNT(emitters));
    advance(world, 4);
    for (int64_t i = 0; i < count; i++) {
        OK(mote_emitter_set_visible(world, emitters[i], true));
        OK(mote_emitter_resume(world, emitters[i]));
    }
    start(world, effect, 1, 2); // its id and seed follow from the saved state
    advance(world, 15);
    report_world(world, "played on");
    report_export(world, NULL);
}

static void run(const scene *each, bool fresh, bool record) {
    char path[64];
    snprintf(path, sizeof path, "%s.snapshot", each->name);
    bool muted = true;
    mote_effect *effects[2];
    mote_world *world = set_up(each, effects, &muted);
    size_t size = 0;
    void *bytes = NULL;
    if (fresh || record) {
        each->play(world, effects);
        size = mote_world_snapshot_size(world);
        bytes = malloc(size);
        OK(mote_world_snapshot(world, bytes, size));
    } else {
        bytes = read_file(path, &size);
        REQUIRE(bytes);
    }
    if (record) {
        FILE *file = fopen(path, "wb");
        REQUIRE(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
    } else {
        mote_world_destroy(world);
        world = set_up(each, effects, &muted);
        if (each->updated) {
            update_effect(world, effects[0]);
        }
        require(mote_world_restore(world, bytes, size) == MOTE_OK, mote_world_error(world)->message,
                path, 0);
    }
    free(bytes);
    muted = false;
    play_on(world, each->name, effects[1]);
    mote_world_destroy(world);
}

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    for (int i = 0; i < COUNT(scenes); i++) {
        run(&scenes[i], strcmp(mode, "fresh") == 0, strcmp(mode, "record") == 0);
    }
    return 0;
}
