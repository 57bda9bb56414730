#include "draw/picture.h"

#include <stdlib.h>

mote_export export_scene(scene *s, const mote_camera *camera) {
    mote_export picture = {0};
    MUST(mote_world_export(s->world, camera, &picture));
    for (int i = 0; i < picture.run_count; i++) {
        cr_expect(picture.runs[i].sprite_count == 0 || picture.runs[i].index_count == 0);
    }
    return picture;
}

int count_sprites(mote_export picture) {
    int count = 0;
    for (int i = 0; i < picture.run_count; i++) {
        count += picture.runs[i].sprite_count;
    }
    return count;
}

static float channel(uint32_t bits) {
    return (float)(bits & 255) / 255;
}

sprite sprite_at(mote_export picture, int index) {
    for (int r = 0; r < picture.run_count; r++) {
        const mote_run *run = &picture.runs[r];
        if (index < run->sprite_count) {
            const float *f = run->sprites + (size_t)index * MOTE_SPRITE_FLOATS;
            uint32_t rgb = run->sprite_colors[index];
            return (sprite){.position = {f[0], f[1], run->sprite_z ? run->sprite_z[index] : 0},
                            .rotation = f[2],
                            .width = f[3],
                            .height = f[4],
                            .color = {channel(rgb >> 16), channel(rgb >> 8), channel(rgb), f[5]},
                            .frame = (int)f[6]};
        }
        index -= run->sprite_count;
    }
    cr_assert_fail("too few sprites were drawn");
    return (sprite){0};
}

mote_vec3 vertex_at(const mote_run *run, uint32_t index) {
    const float *f = run->vertices + (size_t)index * MOTE_TRAIL_VERTEX_FLOATS;
    return (mote_vec3){f[0], f[1], run->vertex_z ? run->vertex_z[index] : 0};
}

static int shared_corners(const uint32_t *a, const uint32_t *b) {
    int shared = 0;
    for (int i = 0; i < 3; i++) {
        shared += a[i] == b[0] || a[i] == b[1] || a[i] == b[2];
    }
    return shared;
}

// The vertices of one edge of a ribbon, in the order that its triangles first use them.
typedef struct edge {
    uint32_t vertices[MOTE_MAX_TRAIL_POINTS + 1];
    int count;
} edge;

static void add_to_edge(const mote_run *run, edge edges[2], uint32_t vertex) {
    cr_assert_lt(vertex, (uint32_t)run->vertex_count);
    float v = run->vertices[(size_t)vertex * MOTE_TRAIL_VERTEX_FLOATS + 3];
    EXPECT_EQUAL(v * (1 - v), 0);
    edge *e = &edges[v > 0];
    for (int i = 0; i < e->count; i++) {
        if (e->vertices[i] == vertex) {
            return;
        }
    }
    if (e->count == MOTE_COUNT_OF(e->vertices)) {
        abort();
    }
    e->vertices[e->count++] = vertex;
}

static section cut(const mote_run *run, uint32_t left, uint32_t right) {
    mote_vec3 a = vertex_at(run, left);
    mote_vec3 b = vertex_at(run, right);
    const uint8_t *c = run->vertex_colors + (size_t)left * 4;
    return (section){.sides = {a, b},
                     .centre = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2},
                     .width = vec3_distance(a, b),
                     .u = run->vertices[(size_t)left * MOTE_TRAIL_VERTEX_FLOATS + 2],
                     .color = {channel(c[0]), channel(c[1]), channel(c[2]), channel(c[3])}};
}

// A ribbon is a chain of triangles that each share an edge with the last, so it can have no crack.
// They run from the tail, so that the head is drawn on top.
bool next_ribbon(const mote_run *run, int *index, ribbon *out) {
    if (*index >= run->index_count) {
        return false;
    }
    edge edges[2] = {0};
    const uint32_t *triangle = NULL;
    do {
        triangle = run->indices + *index;
        for (int i = 0; i < 3; i++) {
            add_to_edge(run, edges, triangle[i]);
        }
        *index += 3;
    } while (*index < run->index_count && shared_corners(triangle, triangle + 3) == 2);

    EXPECT_EQUAL(edges[0].count, edges[1].count);
    *out = (ribbon){.count = edges[0].count};
    for (int i = 0; i < out->count; i++) {
        int k = out->count - 1 - i;
        out->sections[i] = cut(run, edges[0].vertices[k], edges[1].vertices[k]);
        if (i > 0) {
            out->length += vec3_distance(out->sections[i].centre, out->sections[i - 1].centre);
        }
    }
    return true;
}

ribbon only_ribbon(scene *s, const mote_camera *camera) {
    mote_export picture = export_scene(s, camera);
    ribbon found = {0};
    int count = 0;
    for (int i = 0; i < picture.run_count; i++) {
        for (int index = 0; next_ribbon(&picture.runs[i], &index, &found);) {
            count++;
        }
    }
    cr_assert_eq(count, 1, "%d ribbons were drawn", count);
    return found;
}
