#include "support/digest.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

typedef struct digest {
    uint64_t hash;
    bool finite;
} digest;

static void add_bytes(digest *d, const void *bytes, size_t size) {
    if (bytes) {
        d->hash = mote_hash_bytes(d->hash, bytes, size);
    }
}

static void add_floats(digest *d, const float *floats, size_t count) {
    add_bytes(d, floats, count * sizeof *floats);
    for (size_t i = 0; floats && i < count; i++) {
        d->finite = d->finite && isfinite(floats[i]);
    }
}

static void add_number(digest *d, uint64_t number) {
    add_bytes(d, &number, sizeof number);
}

static void add_box(digest *d, mote_box box) {
    const float corners[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    if (!(box.min.x > box.max.x)) {
        add_floats(d, corners, 6);
    }
}

static void add_particle(digest *d, const mote_particle *p) {
    const float floats[] = {p->position.x, p->position.y, p->position.z, p->velocity.x,
                            p->velocity.y, p->velocity.z, p->rotation,   p->width,
                            p->height,     p->color.r,    p->color.g,    p->color.b,
                            p->color.a,    p->age,        p->lifetime};
    add_floats(d, floats, sizeof floats / sizeof *floats);
    add_floats(d, p->user, MOTE_USER_FLOATS);
    add_number(d, (uint64_t)p->frame << 32 | p->seed);
}

static void add_meshes(digest *d, const mote_run *run) {
    for (int i = 0; i < run->mesh_particle_count; i++) {
        const mote_mesh_particle *p = &run->mesh_particles[i];
        add_floats(d, p->transform, 16);
        add_floats(d, p->radii, 2);
        add_floats(d, (const float[]){p->color.r, p->color.g, p->color.b, p->color.a, p->intensity},
                   5);
        add_number(d, (uint64_t)p->frame);
    }
    if (run->mesh) {
        add_number(d, run->mesh_hash);
        add_number(d, (uint64_t)run->geometry->two_sided << 1 | run->geometry->depth_write);
        add_floats(d, &run->geometry->shading, 1);
    }
}

static void add_run(digest *d, const mote_run *run) {
    size_t sprites = (size_t)run->sprite_count;
    size_t vertices = (size_t)run->vertex_count;
    add_number(d, (uint64_t)run->draw_layer << 32 | run->material);
    add_box(d, run->bounds);
    add_floats(d, run->sprites, sprites * MOTE_SPRITE_FLOATS);
    add_bytes(d, run->sprite_colors, sprites * sizeof *run->sprite_colors);
    add_floats(d, run->sprite_z, sprites);
    add_floats(d, run->vertices, vertices * MOTE_TRAIL_VERTEX_FLOATS);
    add_bytes(d, run->vertex_colors, vertices * 4);
    add_floats(d, run->vertex_z, vertices);
    add_floats(d, run->intensities, sprites + vertices);
    add_meshes(d, run);
    add_bytes(d, run->indices, (size_t)run->index_count * sizeof *run->indices);
}

static void add_export(digest *d, mote_world *world) {
    // Written out, since the C library's trigonometry differs from one platform to the next.
    static const mote_camera camera = {
        .view = {0.8F, 0, 0.6F, 0, 0, 1, 0, 0, -0.6F, 0, 0.8F, 0, 0, 0, -2000, 1},
        .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0}};
    mote_export out = {0};
    add_number(d, mote_world_export(world, &camera, &out));
    for (int i = 0; i < out.run_count; i++) {
        add_run(d, &out.runs[i]);
    }
}

static void add_emitter(digest *d, mote_world *world, mote_emitter emitter) {
    mote_emitter_status status;
    if (mote_emitter_get_status(world, emitter, &status) != MOTE_OK) {
        return;
    }
    add_number(d, status.born);
    add_number(d, status.dropped);
    add_number(d, (uint64_t)status.live << 2 | (uint64_t)status.emitting << 1 | status.finished);

    mote_box bounds = {0};
    add_number(d, mote_emitter_get_bounds(world, emitter, &bounds));
    add_box(d, bounds);

    int64_t count = mote_emitter_read(world, emitter, MOTE_ALL_LAYERS, NULL, 0);
    mote_particle *particles = count > 0 ? calloc((size_t)count, sizeof *particles) : NULL;
    if (particles) {
        mote_emitter_read(world, emitter, MOTE_ALL_LAYERS, particles, count);
        for (int64_t i = 0; i < count; i++) {
            add_particle(d, &particles[i]);
        }
        free(particles);
    }
}

uint64_t digest_export(mote_world *world) {
    digest d = {0};
    add_export(&d, world);
    return d.hash;
}

uint64_t digest_emitter(mote_world *world, mote_emitter emitter) {
    digest d = {0};
    add_emitter(&d, world, emitter);
    return d.hash;
}

uint64_t digest_event(uint64_t hash, const mote_event *event) {
    digest d = {.hash = hash};
    add_number(&d, (uint64_t)event->emitter.index << 32 | event->kind);
    if (event->kind != MOTE_EVENT_FINISHED) {
        add_number(&d, (uint64_t)event->layer);
        add_particle(&d, &event->particle);
        add_floats(&d, (const float[]){event->normal.x, event->normal.y, event->normal.z}, 3);
    }
    return d.hash;
}

bool is_all_finite(mote_world *world, mote_emitter emitter) {
    digest d = {.finite = true};
    add_emitter(&d, world, emitter);
    add_export(&d, world);
    return d.finite;
}
