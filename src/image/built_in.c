#include "image/built_in.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/patterns.h"
#include "image/shapes.h"
#include "image/smoke.h"

#include <stdio.h>

#define SMOKE(name, seed)                                                                          \
    { (name), MOTE_SMOKE_SIDE, MOTE_SMOKE_SIDE, MOTE_BUILT_IN_SMOKE, (seed), NULL }

static const mote_built_in images[] = {
    {"mote:disc", 128, 128, MOTE_BUILT_IN_ALPHA, 0, mote_disc_shape},
    {"mote:spark", 128, 128, MOTE_BUILT_IN_ALPHA, 0, mote_spark_shape},
    {"mote:star", 256, 256, MOTE_BUILT_IN_ALPHA, 0, mote_star_shape},
    {"mote:streak", 256, 64, MOTE_BUILT_IN_ALPHA, 0, mote_streak_shape},
    {"mote:ring", 256, 256, MOTE_BUILT_IN_ALPHA, 0, mote_ring_shape},
    {"mote:flame", 256, 256, MOTE_BUILT_IN_ALPHA, 0, mote_flame_shape},
    {"mote:sigil", 512, 512, MOTE_BUILT_IN_ALPHA, 0, mote_sigil_shape},
    SMOKE("mote:smoke", 1),
    SMOKE("mote:smoke2", 2),
    SMOKE("mote:smoke3", 3),
    SMOKE("mote:smoke4", 4),
    {"mote:noise", 256, 256, MOTE_BUILT_IN_GREY, 0, mote_noise_pattern},
    {"mote:cells", 256, 256, MOTE_BUILT_IN_GREY, 0, mote_cells_pattern},
    {"mote:bumps", 128, 128, MOTE_BUILT_IN_NORMALS, 0, mote_bumps_pattern},
};

const char *mote_image_built_in_name(int index) {
    return index >= 0 && index < MOTE_COUNT_OF(images) ? images[index].name : NULL;
}

const mote_built_in *mote_find_built_in(const char *name, mote_error *error) {
    char known[MOTE_COUNT_OF(images) * 16] = "";
    for (int i = 0; i < MOTE_COUNT_OF(images); i++) {
        if (strcmp(name, images[i].name) == 0) {
            return &images[i];
        }
        size_t length = strlen(known);
        (void)snprintf(known + length, sizeof known - length, " %s", images[i].name);
    }
    mote_fail(error, MOTE_ERROR_INVALID, "\"%.100s\": the built-in images are%s", name, known);
    return NULL;
}

static mote_color texel_at(const mote_built_in *image, float x, float y) {
    float value = image->value(x, y);
    if (image->kind == MOTE_BUILT_IN_GREY) {
        return (mote_color){value, value, value, 1};
    }
    if (image->kind == MOTE_BUILT_IN_ALPHA) {
        float inside = mote_min((1 - fabsf(x)) * (float)image->width,
                                (1 - fabsf(y)) * (float)image->height); // in half pixels
        return (mote_color){1, 1, 1, inside > 2 ? value : 0};
    }
    const float step = 1.0F / 256;
    mote_vec3 slope = {value - image->value(x + step, y), value - image->value(x, y + step), step};
    mote_vec3 normal = mote_scale(slope, 0.5F / sqrtf(mote_dot(slope, slope)));
    return (mote_color){0.5F + normal.x, 0.5F + normal.y, 0.5F + normal.z, 1};
}

bool mote_paint_built_in(const mote_built_in *image, uint8_t *pixels,
                         const mote_allocator *allocator) {
    if (image->kind == MOTE_BUILT_IN_SMOKE) {
        return mote_paint_smoke(image->seed, pixels, allocator);
    }
    for (int row = 0; row < image->height; row++) {
        for (int column = 0; column < image->width; column++, pixels += 4) {
            mote_store_texel(texel_at(image, (float)(2 * column + 1) / (float)image->width - 1,
                                      1 - (float)(2 * row + 1) / (float)image->height),
                             pixels);
        }
    }
    return true;
}
