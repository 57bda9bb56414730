#include "support/replay.h"

#include "support/digest.h"
#include "support/random_effect.h"

enum { SHEET_SIDE = 12 };

static void note(replay *r, mote_result result) {
    if (result != MOTE_OK) {
        r->failure = result;
    }
}

static void note_made(replay *r, bool made) {
    note(r, made ? MOTE_OK : mote_world_error(r->world)->code);
}

static void on_event(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    replay *r = user;
    r->events = digest_event(r->events, event);
}

// Only exact operations, since a host's rounding mode is its own business inside its callbacks.
static void on_update(void *user, mote_world *world, const mote_particles *particles) {
    (void)user;
    (void)world;
    for (int i = 0; i < particles->count; i++) {
        particles->user[1][i] = particles->age[i];
        particles->size[i] = 0.5F;
        particles->vx[i] = -particles->vx[i];
        if (particles->seed[i] % 16 == 0) {
            particles->lifetime[i] = 0;
        }
    }
}

static mote_material make_sheet(replay *r) {
    static const uint8_t pixels[SHEET_SIDE * SHEET_SIDE * 4];
    const mote_image image = {SHEET_SIDE, SHEET_SIDE, pixels, NULL};
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    def.columns = 4;
    def.rows = 3;
    mote_material sheet = mote_material_create(r->world, &def, NULL);
    note_made(r, sheet != MOTE_NO_MATERIAL);
    return sheet != MOTE_NO_MATERIAL ? sheet : MOTE_DOT;
}

static void make_effect(replay *r, int crowd) {
    const mote_material materials[] = {MOTE_DOT, MOTE_GLOW, make_sheet(r)};
    random_effect made = random_effect_make(r->seed, materials, MOTE_COUNT_OF(materials));
    for (int i = 0; i < made.def.layer_count; i++) {
        made.layers[i].max_particles *= crowd;
    }
    r->effect = mote_effect_create(r->world, &made.def, NULL);
    note_made(r, r->effect != NULL);
    random_effect_release(&made);
}

bool replay_open(replay *r, uint32_t seed, mote_world_def def, int crowd) {
    *r = (replay){.seed = seed};
    def.seed = seed;
    def.on_event = on_event;
    def.on_update = on_update;
    def.user = r;
    mote_error error = {0};
    r->world = mote_world_create(&def, &error);
    if (!r->world) {
        r->failure = error.code;
        return false;
    }
    make_effect(r, crowd);
    for (int i = 0; i < REPLAY_EMITTERS && r->failure == MOTE_OK; i++) {
        r->emitters[i] = mote_emitter_create(r->world, r->effect, (mote_vec3){0, 0, 0});
        note_made(r, r->emitters[i].generation != 0);
        if (r->failure == MOTE_OK) {
            note(r, mote_emitter_set_rate(r->world, r->emitters[i], (float)crowd));
        }
    }
    if (seed % 3 == 0) {
        note(r, mote_world_set_draw_fraction(r->world, 0.75F));
    }
    return r->failure == MOTE_OK;
}

void replay_close(replay *r) {
    mote_world_destroy(r->world);
}

static mote_result add_particle(mote_world *world, mote_emitter emitter, dice *d) {
    mote_particle_def particle = mote_default_particle();
    particle.position = dice_vec3(d, -50, 50);
    particle.velocity = dice_vec3(d, -50, 50);
    particle.spin = dice_float(d, -5, 5);
    particle.color = dice_color(d);
    return mote_emitter_add(world, emitter, 0, &particle);
}

static mote_result change_surroundings(mote_world *world, dice *d) {
    const mote_force force = random_force(d);
    const mote_collider collider = random_collider(d);
    return dice_one_in(d, 2) ? mote_world_set_forces(world, &force, 1)
                             : mote_world_set_colliders(world, &collider, 1);
}

static mote_result set_parameter(mote_world *world, mote_emitter emitter, dice *d) {
    mote_emitter_status status;
    const mote_result result = mote_emitter_get_status(world, emitter, &status);
    const mote_effect_def *def = result == MOTE_OK ? mote_effect_get(status.effect) : NULL;
    if (!def || def->parameter_count == 0) {
        return result;
    }
    const mote_parameter *parameter = &def->parameters[dice_int(d, 0, def->parameter_count - 1)];
    switch (parameter->kind) {
    case MOTE_PARAMETER_NUMBER:
        return mote_emitter_set_number(world, emitter, parameter->name, dice_float(d, 0, 2));
    case MOTE_PARAMETER_COLOR:
        return mote_emitter_set_color(world, emitter, parameter->name, dice_color(d));
    default:
        return mote_emitter_set_point(world, emitter, parameter->name, dice_vec3(d, -50, 50));
    }
}

static mote_result act(mote_world *world, mote_emitter emitter, dice *d) {
    switch (dice_int(d, 0, 39)) {
    case 0:
        return mote_emitter_teleport_transform(world, emitter, random_transform(d));
    case 1:
        return mote_emitter_move_transform(world, emitter, random_transform(d));
    case 2:
        return mote_emitter_burst(world, emitter, 0, dice_int(d, 1, 30));
    case 3:
        return add_particle(world, emitter, d);
    case 4:
        return change_surroundings(world, d);
    case 5:
        return mote_emitter_pause(world, emitter);
    case 6:
    case 7:
    case 8:
        return mote_emitter_resume(world, emitter);
    case 9:
        return mote_emitter_play(world, emitter);
    case 10:
        return mote_emitter_set_time_scale(world, emitter, dice_float(d, 0.5F, 3));
    case 37:
    case 38:
    case 39:
        return set_parameter(world, emitter, d);
    case 11:
        return mote_emitter_set_tint(world, emitter, dice_color(d));
    case 12:
    case 13:
        return mote_emitter_set_visible(world, emitter, !dice_one_in(d, 3));
    default:
        return mote_emitter_move(world, emitter, dice_vec3(d, -5, 5));
    }
}

void replay_play(replay *r, int first, int end) {
    for (int frame = first; frame < end; frame++) {
        dice d = dice_seeded(mote_subseed(r->seed, (uint32_t)frame));
        // The first emitter only wanders, so that the effect is sure to be played.
        note(r, mote_emitter_move(r->world, r->emitters[0], dice_vec3(&d, -5, 5)));
        note(r, act(r->world, r->emitters[1], &d));
        note(r, mote_world_update(r->world, dice_float(&d, 0.001F, 0.06F)));
    }
}

uint64_t replay_digest(const replay *r) {
    uint64_t parts[3 + REPLAY_EMITTERS] = {r->events, mote_world_checksum(r->world)};
    parts[2] = digest_export(r->world);
    for (int i = 0; i < REPLAY_EMITTERS; i++) {
        parts[3 + i] = digest_emitter(r->world, r->emitters[i]);
    }
    return mote_hash_bytes(0, parts, sizeof parts);
}

uint64_t replay_whole(uint32_t seed, mote_world_def def, int crowd) {
    enum { STRIDE = REPLAY_FRAMES / 3 };
    replay r;
    uint64_t hash = 0;
    if (replay_open(&r, seed, def, crowd)) {
        for (int frame = 0; frame < REPLAY_FRAMES; frame += STRIDE) {
            replay_play(&r, frame, frame + STRIDE);
            uint64_t digest = replay_digest(&r);
            hash = mote_hash_bytes(hash, &digest, sizeof digest);
        }
    }
    replay_close(&r);
    return r.failure == MOTE_OK ? hash : 0;
}
