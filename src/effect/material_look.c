#include "effect/material_look.h"

#include "base/maths.h"

const mote_uv *mote_map_uv(const mote_material_def *def, mote_map map) {
    const mote_uv *all[MOTE_MAP_COUNT] = {&def->uv, &def->mask.uv, &def->dissolve.uv,
                                          &def->distortion.uv};
    return all[map];
}

const mote_image *mote_map_image(const mote_material_def *def, mote_map map) {
    if (map == MOTE_MAP_MASK) {
        return &def->mask.image;
    }
    return map == MOTE_MAP_DISSOLVE ? &def->dissolve.image : &def->distortion.image;
}

static bool follows_life(const mote_uv *uv, int axis) {
    return mote_part(uv->slide, axis) != 0 || mote_part(uv->random_offset, axis) != 0;
}

float mote_uv_tiling(const mote_uv *uv, int axis) {
    return mote_part(uv->tiling, axis) == 0 ? 1 : mote_part(uv->tiling, axis);
}

bool mote_uv_moves(const mote_uv *uv, int axis) {
    return mote_uv_tiling(uv, axis) != 1 || mote_part(uv->offset, axis) != 0 ||
           mote_part(uv->scroll, axis) != 0 || follows_life(uv, axis);
}

unsigned mote_look_features(const mote_material_def *def) {
    const mote_rim *rim = &def->rim;
    bool rimmed = rim->intensity > 0 || rim->center_fade > 0 || rim->edge_fade > 0;
    bool distorts = def->distortion.strength != 0 && def->blend == MOTE_BLEND_ALPHA;
    return (mote_uv_moves(&def->uv, 0) || mote_uv_moves(&def->uv, 1) ? MOTE_LOOK_UV : 0U) |
           (def->mask.image.pixels ? MOTE_LOOK_MASK : 0U) |
           (def->ramp.count > 0 ? MOTE_LOOK_RAMP : 0U) |
           (def->dissolve.image.pixels ? MOTE_LOOK_DISSOLVE : 0U) | (rimmed ? MOTE_LOOK_RIM : 0U) |
           (distorts ? MOTE_LOOK_DISTORTION : 0U) |
           (distorts && def->distortion.image.pixels ? MOTE_LOOK_DISTORTION_MAP : 0U);
}

static void compile_rows(mote_material_look *look, const mote_material_def *def, mote_arena *arena,
                         const mote_allocator *allocator) {
    mote_compile_gradient(look->rows[MOTE_ROW_RAMP], def->ramp, arena, allocator);
    mote_compile_gradient(look->rows[MOTE_ROW_EDGE], def->dissolve.edge_color, arena, allocator);
    mote_compile_gradient(look->rows[MOTE_ROW_RIM], def->rim.color, arena, allocator);
    mote_pieces amount = mote_compile_curve(def->dissolve.amount, arena, allocator);
    for (int channel = 0; channel < 4 && !arena->failed; channel++) {
        look->rows[MOTE_ROW_AMOUNT][channel] = amount;
        for (int row = 0; row < MOTE_ROW_COUNT; row++) {
            mote_pieces curve = look->rows[row][channel];
            look->rows_key = mote_hash_bytes(look->rows_key + 1, curve.pieces,
                                             (size_t)curve.count * sizeof *curve.pieces);
        }
    }
}

static uint64_t hash_pixels(const mote_image *image) {
    size_t bytes = image->pixels ? (size_t)image->width * (size_t)image->height * 4 : 0;
    return mote_hash_bytes((uint64_t)image->width, image->pixels, bytes);
}

mote_material_look mote_compile_look(const mote_material_def *def, mote_arena *arena,
                                     const mote_allocator *allocator) {
    mote_material_look look = {0};
    unsigned features = mote_look_features(def);
    // A sprite batch's blend is changed in place, which can turn a distortion on.
    if (features == 0 && def->distortion.strength == 0) {
        return look;
    }
    compile_rows(&look, def, arena, allocator);
    const mote_dissolve *dissolve = &def->dissolve;
    const float numbers[] = {def->ramp_by_alpha,      (float)dissolve->by,      dissolve->softness,
                             dissolve->edge_width,    dissolve->edge_intensity, def->rim.intensity,
                             def->rim.power,          def->rim.center_fade,     def->rim.edge_fade,
                             def->distortion.strength};
    look.key = mote_hash_bytes(look.rows_key + features, numbers, sizeof numbers);
    look.reads_life = dissolve->image.pixels && dissolve->by == MOTE_DISSOLVE_BY_AGE;
    for (mote_map map = 0; map < MOTE_MAP_COUNT; map++) {
        const mote_uv *uv = mote_map_uv(def, map);
        const mote_vec3 motion[] = {uv->tiling, uv->offset, uv->scroll, uv->slide,
                                    uv->random_offset};
        look.map_keys[map] = map == MOTE_MAP_IMAGE ? 0 : hash_pixels(mote_map_image(def, map));
        look.key =
            mote_hash_bytes((look.key ^ look.map_keys[map]) + uv->clamp, motion, sizeof motion);
        look.reads_life |= follows_life(uv, 0) || follows_life(uv, 1);
    }
    return look;
}
