// Events, the update callback, the allocator, the log and errors.
#include "effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void events(void) {
    mote_world *world = new_world(31);
    mote_collider walls[2] = {mote_default_collider(MOTE_COLLIDER_PLANE),
                              mote_default_collider(MOTE_COLLIDER_PLANE)};
    walls[0].position.y = walls[1].position.y = 17;
    walls[0].normal.y = walls[1].normal.y = -1;
    walls[1].kill = true;
    mote_child splash = mote_default_child(MOTE_ON_COLLISION, 2, 1);
    mote_layer_def l[3];
    for (int i = 0; i < 3; i++) {
        l[i] = plain_layer();
        l[i].emission.rate = mote_constant(i < 2 ? 7.9F : 0);
        l[i].emission.duration = (mote_range){0.41F, 0.41F};
        l[i].motion.colliders = &walls[i % 2];
        l[i].motion.collider_count = i < 2;
        l[i].report_births = i != 1;
        l[i].report_deaths = true;
        l[i].report_collisions = true;
    }
    l[0].children = &splash;
    l[0].child_count = 1;
    mote_effect_def def = mote_default_effect(l, 3);
    mote_effect *effect = mote_effect_create(world, &def, NULL);
    OK(mote_emitter_set_tag(world, start(world, effect, 0, 0), 1));
    mote_emitter second = start(world, effect, 30, 0);
    OK(mote_emitter_release(world, second));
    printf("# events\n");
    for (int i = 0; i < 45; i++) {
        OK(mote_world_update(world, 0.0471F));
    }
    report_world(world, "after the events");
    mote_world_destroy(world);
}

typedef struct script {
    mote_effect *puff;
    int64_t visits;
    double seen[4];
} script;

// How particles are split into runs is not promised, so each is treated by itself.
static void steer(void *user, mote_world *world, const mote_particles *p) {
    script *self = user;
    REQUIRE(mote_emitter_exists(world, p->emitter) && (p->z != NULL) == (p->layer == 1));
    REQUIRE(mote_world_update(world, STEP) == MOTE_ERROR_BUSY);
    for (int i = 0; i < p->count; i++) {
        self->visits++;
        self->seen[0] += p->x[i] + p->origin.x;
        self->seen[1] += p->y[i] + p->origin.y;
        self->seen[2] += p->z ? p->z[i] + p->origin.z : 0;
        self->seen[3] += p->vx[i];
        p->x[i] += 5 * p->dt;
        p->vy[i] -= (float)(20 + p->tag) * p->dt;
        if (p->vz) {
            p->vz[i] += 9 * p->dt;
        }
        p->rotation[i] += p->dt;
        p->size[i] = 1 + p->age[i];
        p->red[i] = 0.5F;
        p->green[i] = (float)(p->seed[i] % 8) / 8;
        p->blue[i] *= 0.99F;
        p->alpha[i] = 1 - p->age[i] / 2;
        p->user[1][i] += p->dt;
        if (p->seed[i] % 3 == 0 && p->age[i] > 0.2113F) {
            p->lifetime[i] = 0;
        }
    }
}

static void puff_on_death(void *user, mote_world *world, const mote_event *event) {
    report_event(NULL, world, event);
    if (event->kind == MOTE_EVENT_DIED && event->particle.seed % 4 == 0) {
        OK(mote_world_burst(world, ((script *)user)->puff, event->particle.position, 2));
    }
}

static void scripted(void) {
    script self = {0};
    mote_world_def def = mote_default_world();
    def.on_update = steer;
    def.on_event = puff_on_death;
    def.user = &self;
    mote_world *world = mote_world_create(&def, NULL);
    mote_layer_def l[3] = {plain_layer(), plain_layer(), plain_layer()};
    mote_effect_def effect_def = mote_default_effect(l, 1);
    self.puff = mote_effect_create(world, &effect_def, NULL);
    l[0].custom_update = l[1].custom_update = l[2].custom_update = true;
    l[0].report_deaths = true;
    l[1].dimensions = MOTE_3D;
    l[2].space = MOTE_SPACE_LOCAL;
    effect_def.layer_count = 3;
    mote_effect *effect = mote_effect_create(world, &effect_def, NULL);
    mote_emitter mover = start(world, effect, 0, 0);
    OK(mote_emitter_set_tag(world, start(world, effect, -25, 12), 30));
    printf("# scripted\n");
    for (int step = 1; step <= 49; step++) {
        OK(mote_emitter_move(world, mover, on_the_move(0, step).position));
        advance(world, 1);
    }
    printf("visits %" PRId64 " mean", self.visits);
    for (int i = 0; i < COUNT(self.seen); i++) {
        printf(" %.2f", self.seen[i] / (double)self.visits);
    }
    printf("\n");
    report_world(world, "after the script");
    mote_world_destroy(world);
}

typedef struct ledger {
    size_t held;
    bool refuse;
    int messages[2];
} ledger;

static void *allocate(void *user, size_t size, size_t alignment) {
    ledger *self = user;
    REQUIRE(alignment <= 64);
    char *block = self->refuse ? NULL : malloc(size + 64);
    if (!block) {
        return NULL;
    }
    self->held += size;
    char *memory = block + 64 - (uintptr_t)block % 64;
    memory[-1] = (char)(memory - block);
    return memory;
}

static void release(void *user, void *memory, size_t size) {
    ((ledger *)user)->held -= size;
    free((char *)memory - ((char *)memory)[-1]);
}

static void count_message(void *user, mote_log_level level, const char *message) {
    REQUIRE(message[0] && (level == MOTE_LOG_WARNING || level == MOTE_LOG_ERROR));
    ((ledger *)user)->messages[level]++;
}

static void errors(void) {
    ledger self = {0};
    mote_world_def def = mote_default_world();
    def.allocator = (mote_allocator){.allocate = allocate, .release = release, .user = &self};
    def.log = (mote_log){.write = count_message, .user = &self};
    mote_error error;
    mote_world *world = mote_world_create(&def, &error);
    REQUIRE(mote_world_error(world)->code == MOTE_OK);

    mote_layer_def layer = plain_layer();
    layer.lifetime.min = -1;
    mote_effect_def effect_def = mote_default_effect(&layer, 1);
    REQUIRE(!mote_effect_create(world, &effect_def, &error) && error.code == MOTE_ERROR_INVALID);
    REQUIRE(strstr(error.message, "layers[0].lifetime") && self.messages[MOTE_LOG_ERROR] == 1);

    mote_emitter emitter = start(world, make_effect(world, "mixed"), 0, 0);
    uint64_t empty = mote_world_checksum(world);
    advance(world, 9);
    REQUIRE(mote_world_checksum(world) != empty && mote_world_get_stats(world).particle_bytes > 0);
    REQUIRE(mote_world_update(world, -1) == MOTE_ERROR_INVALID);
    REQUIRE(mote_emitter_move(world, emitter, (mote_vec3){NAN, 0, 0}) == MOTE_ERROR_INVALID);
    char small[8] = "damaged";
    REQUIRE(mote_world_snapshot(world, small, sizeof small) == MOTE_ERROR_LIMIT);
    REQUIRE(mote_world_restore(world, small, sizeof small) == MOTE_ERROR_FORMAT);
    OK(mote_emitter_destroy(world, emitter));
    REQUIRE(mote_emitter_play(world, emitter) == MOTE_ERROR_STALE);
    REQUIRE(mote_world_error(world)->code == MOTE_ERROR_STALE);
    REQUIRE(mote_emitter_read(world, emitter, 0, NULL, 0) == -1);
    mote_world_destroy(world);
    REQUIRE(self.held == 0);

    self.refuse = true;
    REQUIRE(!mote_world_create(&def, &error) && error.code == MOTE_ERROR_MEMORY);
}

// A later release may raise a limit, but not lower it.
static void constants(void) {
    REQUIRE(MOTE_MAX_LAYERS >= 64 && MOTE_MAX_PARTICLES >= 50000000 && MOTE_MAX_BURSTS >= 64);
    REQUIRE(MOTE_MAX_FORCES >= 32 && MOTE_MAX_COLLIDERS >= 64 && MOTE_MAX_CHILDREN >= 16);
    REQUIRE(MOTE_MAX_CHILD_DEPTH >= 8 && MOTE_MAX_POINTS >= 65536 && MOTE_MAX_TRAIL_POINTS >= 64);
    REQUIRE(MOTE_MAX_LIFETIME >= 1e6F && MOTE_MAX_WARMUP >= 120 && MOTE_MAX_SEEK >= 3600);
    REQUIRE(MOTE_MAX_TIME_SCALE >= 100 && MOTE_MAX_FACTOR >= 1e4F && MOTE_MAX_KEYS >= 128);
    REQUIRE(MOTE_MAX_MAGNITUDE >= 1e9F && MOTE_MAX_THREADS >= 64 && MOTE_MAX_QUALITY >= 16);
    REQUIRE(MOTE_MAX_IMAGE_SIDE >= 8192 && MOTE_MAX_IMAGES >= 256 && MOTE_MAX_FRAMES >= 4096);
    REQUIRE(MOTE_MAX_UNIFORMS >= 32 && MOTE_MAX_TEXTURES >= 4 && MOTE_MAX_SHADER_BYTES >= 1 << 20);

    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR,
             MOTE_VERSION_PATCH);
    REQUIRE(strtod(mote_version(), NULL) >= 1 && strtod(version, NULL) >= 1);
    printf("# constants\n%s %s %s %s %s\n", mote_simd_name(MOTE_SIMD_AUTO),
           mote_simd_name(MOTE_SIMD_SCALAR), mote_simd_name(MOTE_SIMD_SSE2),
           mote_simd_name(MOTE_SIMD_AVX2), mote_simd_name(MOTE_SIMD_NEON));
    printf("%d %d %d %d %d %.0f %u %u %u\n", MOTE_USER_FLOATS, MOTE_SPRITE_FLOATS,
           MOTE_TRAIL_VERTEX_FLOATS, MOTE_ALL_LAYERS, MOTE_UNLIMITED, MOTE_FOREVER,
           MOTE_NO_MATERIAL, MOTE_DOT, MOTE_GLOW);

    const mote_camera cameras[] = {
        mote_camera_2d(-3, 5, 7, -1),
        mote_camera_3d((mote_vec3){1, 2, 3}, (mote_vec3){0, 1, 0}, 0.9F, 1.5F, 0.5F, 40)};
    for (int i = 0; i < 32; i++) {
        printf("%.4f %.4f%c", cameras[i / 16].view[i % 16], cameras[i / 16].projection[i % 16],
               i % 8 == 7 ? '\n' : ' ');
    }
}

int main(void) {
    events();
    scripted();
    errors();
    constants();
    return 0;
}
