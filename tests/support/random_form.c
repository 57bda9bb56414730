#include "support/random_form.h"

#include <stdlib.h>

static void *make_array(mote_arena *arena, int count, size_t item_size) {
    void *items = mote_arena_allocate(arena, NULL, (size_t)count * item_size);
    if (!items) {
        abort();
    }
    return items;
}

static void vary_value(dice *d, mote_value *value, float min, float max) {
    if (dice_one_in(d, 2)) {
        value->from = dice_range(d, min, max);
        value->change = dice_one_in(d, 2) ? MOTE_CHANGE_TO : MOTE_HOLD;
        value->to = value->change == MOTE_HOLD ? value->to : dice_range(d, min, max);
    }
}

static mote_gradient random_gradient(dice *d, mote_arena *arena) {
    if (dice_one_in(d, 2)) {
        return (mote_gradient){0};
    }
    mote_stop *stops = make_array(arena, 3, sizeof *stops);
    for (int i = 0; i < 3; i++) {
        stops[i].time = dice_float(d, 0.3F * (float)i, 0.3F * (float)(i + 1));
        stops[i].color = dice_color(d);
    }
    return (mote_gradient){stops, 3};
}

mote_mesh random_mesh(dice *d, mote_arena *arena) {
    const int count = dice_int(d, 3, 6);
    mote_vec3 *positions = make_array(arena, count, sizeof *positions);
    mote_vec3 *normals = make_array(arena, count, sizeof *normals);
    mote_color *colors = make_array(arena, count, sizeof *colors);
    float *uvs = make_array(arena, 2 * count, sizeof *uvs);
    uint32_t *triangles = make_array(arena, 3 * count, sizeof *triangles);
    for (int i = 0; i < count; i++) {
        positions[i] = dice_vec3(d, -1, 1);
        normals[i] = dice_vec3(d, -1, 1);
        colors[i] = dice_color(d);
    }
    for (int i = 0; i < 2 * count; i++) {
        uvs[i] = dice_float(d, 0, 1);
    }
    for (int i = 0; i < 3 * count; i++) {
        triangles[i] = (uint32_t)((i / 3 + i % 3) % count);
    }
    mote_mesh mesh = {positions, count, triangles, count - 2, NULL, NULL, NULL};
    mesh.normals = dice_one_in(d, 2) ? normals : NULL;
    mesh.uvs = dice_one_in(d, 2) ? uvs : NULL;
    mesh.colors = dice_one_in(d, 2) ? colors : NULL;
    return mesh;
}

static void vary_geometry(dice *d, mote_arena *arena, mote_geometry *geometry) {
    geometry->kind = (mote_geometry_kind)dice_int(d, MOTE_GEOMETRY_RING, MOTE_GEOMETRY_MESH);
    geometry->segments = dice_int(d, 3, 7);
    geometry->arc = dice_one_in(d, 2) ? dice_range(d, 0, 6) : geometry->arc;
    vary_value(d, &geometry->inner, 0, 2);
    vary_value(d, &geometry->outer, 0, 2);
    vary_value(d, &geometry->bottom, 0, 2);
    vary_value(d, &geometry->top, 0, 2);
    geometry->capped = dice_one_in(d, 2);
    geometry->gradient = random_gradient(d, arena);
    geometry->arc_gradient = random_gradient(d, arena);
    if (geometry->kind == MOTE_GEOMETRY_MESH) {
        geometry->mesh = random_mesh(d, arena);
    }
    geometry->two_sided = dice_one_in(d, 2);
    geometry->depth_write = dice_one_in(d, 3);
    geometry->shading = dice_one_in(d, 2) ? dice_float(d, 0, 1) : 0;
}

void random_form(dice *d, mote_arena *arena, mote_look *look) {
    if (!dice_one_in(d, 3)) {
        return;
    }
    vary_value(d, &look->intensity, 0, 3);
    look->facing_follows_emitter = dice_one_in(d, 2);
    if (dice_one_in(d, 2)) {
        vary_value(d, &look->rotation_x, -4, 4);
        vary_value(d, &look->rotation_y, -4, 4);
        look->spin_x = dice_range(d, -6, 6);
        look->spin_y = dice_range(d, -6, 6);
    }
    look->pivot = dice_one_in(d, 2) ? dice_vec3(d, -1, 1) : look->pivot;
    if (!dice_one_in(d, 3)) {
        vary_geometry(d, arena, &look->geometry);
        vary_value(d, &look->depth, 0, 2);
    }
}

void random_beam(dice *d, mote_trail *trail) {
    trail->fit_image = trail->kind != MOTE_TRAIL_NONE && dice_one_in(d, 3);
    if (trail->kind != MOTE_TRAIL_RIBBON || dice_one_in(d, 2)) {
        return;
    }
    trail->kind = dice_one_in(d, 2) ? MOTE_TRAIL_BEAM : MOTE_TRAIL_CHAIN;
    trail->beam.start = dice_vec3(d, -10, 10);
    trail->beam.end = dice_vec3(d, -60, 60);
    trail->beam.scatter = dice_one_in(d, 2) ? dice_float(d, 0, 30) : 0;
    trail->beam.sag = dice_vec3(d, -10, 10);
    trail->beam.jitter = dice_one_in(d, 3) ? 0 : dice_float(d, 0, 10);
    trail->beam.jitter_rate = dice_float(d, 0, 30);
}

void clear_form(mote_look *look) {
    const mote_look plain = mote_default_layer().look;
    look->facing_follows_emitter = false;
    look->rotation_x = look->rotation_y = plain.rotation_x;
    look->spin_x = look->spin_y = plain.spin_x;
    look->pivot = plain.pivot;
    look->geometry = plain.geometry;
}
