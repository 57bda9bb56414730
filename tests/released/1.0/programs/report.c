#include "report.h"

#include <math.h>
#include <stdlib.h>

enum { CAPACITY = 8192, PARTICLE_FLOATS = 19 };

void require(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        exit(1);
    }
}

mote_world *new_world(uint32_t seed) {
    mote_world_def def = mote_default_world();
    def.seed = seed;
    def.on_event = report_event;
    mote_world *world = mote_world_create(&def, NULL);
    REQUIRE(world);
    return world;
}

void advance(mote_world *world, int steps) {
    for (int i = 0; i < steps; i++) {
        OK(mote_world_update(world, STEP));
    }
}

mote_emitter start(mote_world *world, mote_effect *effect, float x, float y) {
    mote_emitter emitter = mote_emitter_create(world, effect, (mote_vec3){x, y, 0});
    REQUIRE(emitter.generation != 0);
    return emitter;
}

mote_transform on_the_move(int index, int step) {
    float t = (float)step * STEP;
    float k = (float)index;
    return mote_transform_at((mote_vec3){53 * t + 7 * k, 11 * k - 31 * t * t, 0}, 0.7F * t + k);
}

static uint32_t hash_on(uint32_t hash, uint32_t word) {
    return (hash ^ word) * 16777619U + 1;
}

// Uneven, so that two particles that change places change the mean.
static double weight_of(int64_t index) {
    return (double)(2 + index * 3 % 7);
}

static void add_particle(double *sums, const mote_particle *p, double weight) {
    const float values[PARTICLE_FLOATS] = {
        p->position.x, p->position.y, p->position.z, p->velocity.x, p->velocity.y,
        p->velocity.z, p->width,      p->height,     p->rotation,   p->color.r,
        p->color.g,    p->color.b,    p->color.a,    p->age,        p->lifetime,
        p->user[0],    p->user[1],    p->user[2],    p->user[3]};
    for (int i = 0; i < PARTICLE_FLOATS; i++) {
        sums[i] += values[i] * weight;
    }
}

static void print_floats(const double *v, double total) {
    static const char *const labels[PARTICLE_FLOATS] = {
        [0] = " at",   [3] = " v",    [6] = " size", [8] = " turn",
        [9] = " rgba", [13] = " age", [15] = " user"};
    bool has_user = v[15] != 0 || v[16] != 0 || v[17] != 0 || v[18] != 0;
    for (int i = 0; i < (has_user ? PARTICLE_FLOATS : 15); i++) {
        printf("%s %.*f", labels[i] ? labels[i] : "", i < 8 ? 2 : 3, v[i] / total);
    }
    printf("\n");
}

static void print_particle(const mote_particle *particle) {
    double values[PARTICLE_FLOATS] = {0};
    add_particle(values, particle, 1);
    printf(" seed %" PRIu32 " frame %d", particle->seed, particle->frame);
    print_floats(values, 1);
}

static void report_layer(int layer, const mote_particle *particles, int64_t count) {
    double sums[PARTICLE_FLOATS] = {0};
    double total = 0;
    uint32_t hash = 0;
    for (int64_t i = 0; i < count; i++) {
        hash = hash_on(hash_on(hash, particles[i].seed), (uint32_t)particles[i].frame);
        add_particle(sums, &particles[i], weight_of(i));
        total += weight_of(i);
    }
    printf(" layer %d count %" PRId64 " hash %08" PRIx32, layer, count, hash);
    print_floats(sums, total);
    for (int64_t i = 0; i < (getenv("ALL_PARTICLES") ? count : count > 1); i++) {
        printf(" ");
        print_particle(&particles[i]);
    }
}

static bool holds(mote_box box, mote_vec3 at) {
    const float slack = 0.01F;
    return at.x >= box.min.x - slack && at.x <= box.max.x + slack && at.y >= box.min.y - slack &&
           at.y <= box.max.y + slack && at.z >= box.min.z - slack && at.z <= box.max.z + slack;
}

void report_layers(mote_world *world, mote_emitter emitter) {
    static mote_particle particles[CAPACITY];
    mote_emitter_status status;
    mote_box bounds;
    OK(mote_emitter_get_status(world, emitter, &status));
    OK(mote_emitter_get_bounds(world, emitter, &bounds));
    const mote_effect_def *def = mote_effect_get(status.effect);
    bool flat = true;
    int64_t total = 0;
    for (int layer = 0; layer < def->layer_count; layer++) {
        int64_t count = mote_emitter_read(world, emitter, layer, particles, CAPACITY);
        REQUIRE(count >= 0 && count <= CAPACITY);
        if (count > 0) {
            report_layer(layer, particles, count);
        }
        bool drawn = status.visible && !def->layers[layer].look.hidden &&
                     def->layers[layer].trail.kind != MOTE_TRAIL_PATH;
        for (int64_t i = 0; drawn && i < count; i++) {
            REQUIRE(holds(bounds, particles[i].position));
        }
        flat &= def->layers[layer].dimensions == MOTE_2D;
        total += count;
    }
    REQUIRE(mote_emitter_read(world, emitter, MOTE_ALL_LAYERS, NULL, 0) == total);
    // Only 2D bounds are promised to be exact.
    if (bounds.min.x > bounds.max.x) {
        printf(" bounds empty\n");
    } else if (flat) {
        printf(" bounds %.2f %.2f %.2f %.2f\n", bounds.min.x, bounds.min.y, bounds.max.x,
               bounds.max.y);
    }
}

void report_emitter(mote_world *world, mote_emitter emitter) {
    mote_emitter_status s;
    OK(mote_emitter_get_status(world, emitter, &s));
    printf("emitter %" PRIu32 ":%" PRIu32 " tag %" PRIu64 " seed %" PRIu32 " time %.4f",
           emitter.index, emitter.generation, s.tag, s.seed, s.time);
    printf(" live %" PRId64 " born %" PRIu64 " dropped %" PRIu64 "%s%s%s%s\n", s.live, s.born,
           s.dropped, s.visible ? "" : " asleep", s.emitting ? " emitting" : "",
           s.paused ? " paused" : "", s.finished ? " finished" : "");
    printf(" at %.2f %.2f %.2f turn %.3f %.3f scale %.3f", s.transform.position.x,
           s.transform.position.y, s.transform.position.z, s.transform.rotation.z,
           s.transform.rotation.w, s.transform.scale.x);
    printf(" tint %.3f opacity %.3f size %.3f rate %.3f speed %.3f draw_layer %d\n", s.tint.g,
           s.opacity, s.size, s.rate, s.time_scale, s.draw_layer);
    report_layers(world, emitter);
}

void report_world(mote_world *world, const char *title) {
    mote_emitter emitters[64];
    int64_t count = mote_world_list_emitters(world, emitters, COUNT(emitters));
    mote_world_stats stats = mote_world_get_stats(world);
    REQUIRE(count <= COUNT(emitters) && count == stats.emitters);
    printf("# %s\nworld time %.4f skipped %.4f", title, stats.time, stats.skipped_time);
    printf(" emitters %" PRId64 " live %" PRId64 " born %" PRIu64 " dropped %" PRIu64 "\n", count,
           stats.live, stats.born, stats.dropped);
    for (int64_t i = 0; i < count; i++) {
        report_emitter(world, emitters[i]);
    }
}

// Neighbouring runs of one material, draw layer and kind.
typedef struct group {
    int sprites;
    uint32_t frames;
    double weight, sums[11];
} group;

static void add_values(group *into, const double *values, int count, double weight) {
    for (int i = 0; i < count; i++) {
        into->sums[i] += values[i] * weight;
    }
    into->weight += weight;
}

static void add_sprites(group *into, const mote_run *run) {
    for (int i = 0; i < run->sprite_count; i++) {
        const float *s = run->sprites + (size_t)i * MOTE_SPRITE_FLOATS;
        uint32_t rgb = run->sprite_colors[i];
        float z = run->sprite_z ? run->sprite_z[i] : 0;
        const double values[] = {s[0],
                                 s[1],
                                 z,
                                 cos(s[2]),
                                 sin(s[2]),
                                 s[3],
                                 s[4],
                                 (rgb >> 16) / 255.0,
                                 (rgb >> 8 & 255) / 255.0,
                                 (rgb & 255) / 255.0,
                                 s[5]};
        REQUIRE(holds(run->bounds, (mote_vec3){s[0], s[1], z}));
        add_values(into, values, COUNT(values), weight_of(into->sprites++));
        into->frames = hash_on(into->frames, (uint32_t)s[6]);
    }
}

static void add_triangles(group *into, const mote_run *run) {
    for (int i = 0; i < run->index_count; i += 3) {
        const float *v[3];
        for (int k = 0; k < 3; k++) {
            REQUIRE(run->indices[i + k] < (uint32_t)run->vertex_count);
            v[k] = run->vertices + (size_t)run->indices[i + k] * MOTE_TRAIL_VERTEX_FLOATS;
        }
        double area = fabs((v[1][0] - v[0][0]) * (v[2][1] - v[0][1]) -
                           (v[2][0] - v[0][0]) * (v[1][1] - v[0][1])) /
                      2;
        for (int k = 0; k < 3; k++) {
            size_t index = run->indices[i + k];
            const uint8_t *c = run->vertex_colors + 4 * index;
            const double values[] = {
                v[k][0],      v[k][1],      run->vertex_z ? run->vertex_z[index] : 0,
                v[k][2],      v[k][3],      c[0] / 255.0,
                c[1] / 255.0, c[2] / 255.0, c[3] / 255.0};
            add_values(into, values, COUNT(values), area / 3);
        }
    }
}

static void print_group(const group *sum, const mote_run *run) {
    if (sum->weight == 0) {
        return;
    }
    printf("export material %" PRIu32 " draw_layer %d", run->material, run->draw_layer);
    if (sum->sprites) {
        printf(" sprites %d frames %08" PRIx32 " mean", sum->sprites, sum->frames);
    } else {
        printf(" ribbons root_of_area %.2f mean", sqrt(sum->weight));
    }
    for (int i = 0; i < (sum->sprites ? 11 : 9); i++) {
        printf(" %.2f", sum->sums[i] / sum->weight);
    }
    printf("\n");
}

void report_export(mote_world *world, const mote_camera *camera) {
    mote_export out;
    OK(mote_world_export(world, camera, &out));
    group sum = {0};
    for (const mote_run *run = out.runs; run && run < out.runs + out.run_count; run++) {
        add_sprites(&sum, run);
        add_triangles(&sum, run);
        if (run + 1 == out.runs + out.run_count || run[1].material != run->material ||
            run[1].draw_layer != run->draw_layer || !run[1].sprite_count != !run->sprite_count) {
            print_group(&sum, run);
            sum = (group){0};
        }
    }
}

void report_event(void *user, mote_world *world, const mote_event *event) {
    static const char *const names[] = {[MOTE_EVENT_BORN] = "born",
                                        [MOTE_EVENT_DIED] = "died",
                                        [MOTE_EVENT_COLLIDED] = "collided",
                                        [MOTE_EVENT_FINISHED] = "finished"};
    (void)user;
    (void)world;
    mote_event_kind kind = event->kind;
    printf("event %s emitter %" PRIu32 ":%" PRIu32 " tag %" PRIu64, names[kind],
           event->emitter.index, event->emitter.generation, event->tag);
    if (kind == MOTE_EVENT_FINISHED) {
        printf("\n");
        return;
    }
    printf(" layer %d normal %.2f %.2f %.2f", event->layer, event->normal.x, event->normal.y,
           event->normal.z);
    print_particle(&event->particle);
}

void *read_file(const char *path, size_t *size) {
    enum { MOST = 1 << 18 };
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    void *bytes = malloc(MOST);
    REQUIRE(bytes);
    *size = fread(bytes, 1, MOST, file);
    REQUIRE(*size < MOST && fclose(file) == 0);
    return bytes;
}
