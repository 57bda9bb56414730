// Exporting a world: pack it as for GL, then unpack that into the public arrays. What is exported
// is then what is drawn, with no second copy of the look to keep in step.
#include "base/camera.h"
#include "draw/list.h"
#include "sim/services.h"
#include "sim/state.h"

typedef struct exporter {
    mote_draw_list list;
    mote_array packed, runs, arrays;
} exporter;

typedef struct unpacker {
    const mote_batch *batch;
    mote_draw draw; // the part of the batch to unpack
    const char *packed;
    const mote_camera *camera; // may be NULL
    bool may_be_y_down;        // in which case the host stands images upright
    char *room;                // for the run's arrays
    mote_run run;
} unpacker;

static void *claim(unpacker *from, size_t words) {
    void *array = from->room;
    from->room += words * sizeof(uint32_t);
    return array;
}

static uint32_t word_at(const unpacker *from, int plane, size_t index) {
    uint32_t word = 0;
    if (from->batch->planes >> plane & 1) {
        memcpy(&word, from->packed + from->batch->offsets[plane] + index * sizeof word,
               sizeof word);
    }
    return word;
}

static float as_float(uint32_t word) {
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

// The least word is how a size of 0 is told from a gap.
static float short_float(uint32_t word) {
    return word <= 1 ? 0 : as_float((word << MOTE_SHORT_FLOAT_SHIFT) + MOTE_SHORT_FLOAT_BIAS);
}

static mote_vec3 position_at(const unpacker *from, size_t index) {
    return (mote_vec3){as_float(word_at(from, MOTE_PLANE_X, index)),
                       as_float(word_at(from, MOTE_PLANE_Y, index)),
                       as_float(word_at(from, MOTE_PLANE_Z, index))};
}

static mote_vec3 aim_at(const unpacker *from, size_t index) {
    uint32_t word = word_at(from, MOTE_PLANE_AIM, index);
    float parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = (float)((int)((word >> 10 * i & 0x3ff) ^ 0x200) - 0x200) / 511;
    }
    return (mote_vec3){parts[0], parts[1], parts[2]};
}

// Factors on the width and the height.
static mote_vec3 flips_at(const unpacker *from, size_t index) {
    const uint32_t bits = word_at(from, MOTE_PLANE_FLIP, index);
    const bool stays_upright = bits & MOTE_FLIP_FOR_CAMERA && from->may_be_y_down;
    return (mote_vec3){bits & MOTE_FLIP_U ? -1.0F : 1.0F,
                       ((bits & MOTE_FLIP_V) != 0) != stays_upright ? -1.0F : 1.0F, 1};
}

static void enclose(mote_box *box, mote_vec3 centre, mote_vec3 half) {
    mote_vec3 low = mote_subtract(centre, half);
    mote_vec3 high = mote_add(centre, half);
    box->min = (mote_vec3){mote_min(box->min.x, low.x), mote_min(box->min.y, low.y),
                           mote_min(box->min.z, low.z)};
    box->max = (mote_vec3){mote_max(box->max.x, high.x), mote_max(box->max.y, high.y),
                           mote_max(box->max.z, high.z)};
}

static void unpack_quads(unpacker *from) {
    const mote_batch *batch = from->batch;
    float *sprites = claim(from, (size_t)from->draw.count * MOTE_SPRITE_FLOATS);
    uint32_t *colors = claim(from, from->draw.count);
    float *z = claim(from, from->draw.count);
    // Seen along z, sprites lie in the world's own plane, however the camera rolls.
    mote_basis view = from->camera ? mote_camera_axes(from->camera) : MOTE_IDENTITY;
    bool flat = view.z.x == 0 && view.z.y == 0;
    view = flat ? MOTE_IDENTITY : view;
    size_t count = 0;
    for (size_t i = from->draw.first; i < from->draw.first + from->draw.count; i++) {
        uint32_t size = word_at(from, MOTE_PLANE_SIZE, i);
        if (size == 0) {
            continue;
        }
        uint32_t pose = word_at(from, MOTE_PLANE_POSE, i);
        uint32_t color = word_at(from, MOTE_PLANE_COLOR, i);
        uint32_t frame = pose & MOTE_POSE_FRAME_MASK;
        mote_vec3 position = position_at(from, i);
        mote_vec3 aim = aim_at(from, i);
        double rotation = ((int)((pose >> 16) ^ 0x8000) - 0x8000) * (2 * MOTE_PI / 65536);
        rotation += mote_is_zero(aim)
                        ? 0
                        : atan2((double)mote_dot(aim, view.y), (double)mote_dot(aim, view.x));
        float width = short_float(size & 0xffff);
        float height = short_float(size >> 16);
        const mote_vec3 flips = flips_at(from, i);
        const float sprite[MOTE_SPRITE_FLOATS] = {
            position.x,
            position.y,
            (float)rotation,
            width * flips.x,
            height * flips.y *
                (batch->material->frame_widths[frame] / batch->material->frame_heights[frame]),
            (float)(color >> 24) / 255,
            (float)frame};
        memcpy(sprites + count * MOTE_SPRITE_FLOATS, sprite, sizeof sprite);
        colors[count] = (color & 0xff) << 16 | (color & 0xff00) | (color >> 16 & 0xff);
        z[count++] = position.z;

        float cosine = fabsf((float)cos(rotation));
        float sine = fabsf((float)sin(rotation));
        float diagonal = sqrtf(width * width + height * height);
        mote_vec3 extents =
            flat ? (mote_vec3){cosine * width + sine * height, sine * width + cosine * height, 0}
                 : (mote_vec3){diagonal, diagonal, diagonal};
        enclose(&from->run.bounds, position, mote_scale(extents, 0.5F));
    }
    from->run.sprite_count = (int)count;
    from->run.sprites = sprites;
    from->run.sprite_colors = colors;
    from->run.sprite_z = batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_Z) ? z : NULL;
}

static mote_vec3 ribbon_position(const unpacker *from, size_t index, uint32_t side) {
    mote_vec3 position = position_at(from, index);
    if (from->batch->kind == MOTE_BATCH_RIBBONS) {
        return position;
    }
    mote_vec3 toward_eye =
        from->camera ? mote_camera_toward_eye(from->camera, position) : (mote_vec3){0, 0, 1};
    mote_vec3 left =
        mote_normalize(mote_cross(toward_eye, aim_at(from, index)), (mote_vec3){0, 0, 0});
    return mote_add(position, mote_scale(left, short_float(word_at(from, MOTE_PLANE_SIZE, index)) *
                                                   (side == 0 ? 0.5F : -0.5F)));
}

// Each ribbon's vertices come out together, from head to tail, the left side first.
static void unpack_ribbons(unpacker *from) {
    const mote_batch *batch = from->batch;
    uint32_t points = batch->points;
    size_t most = (size_t)from->draw.count * 2 * points;
    float *vertices = claim(from, most * MOTE_TRAIL_VERTEX_FLOATS);
    uint8_t *colors = claim(from, most);
    float *z = claim(from, most);
    uint32_t *indices = claim(from, most * 3);
    size_t count = 0;
    for (uint32_t ribbon = from->draw.first; ribbon < from->draw.first + from->draw.count;
         ribbon++) {
        if (word_at(from, MOTE_PLANE_POSE, mote_ribbon_vertex(ribbon, points, points - 1, 0)) >>
                16 ==
            0) {
            continue;
        } // a gap
        uint32_t *triangles = indices + from->run.index_count;
        mote_ribbon_indices(triangles, 0, points);
        for (uint32_t i = 0; i < 6 * (points - 1); i++) {
            triangles[i] = triangles[i] / MOTE_GROUP + (uint32_t)count;
        }
        from->run.index_count += (int)(6 * (points - 1));
        for (uint32_t own = 0; own < 2 * points; own++, count++) {
            size_t i = mote_ribbon_vertex(ribbon, points, own / 2, own % 2);
            mote_vec3 position = ribbon_position(from, i, own % 2);
            float u = batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_TILE)
                          ? as_float(word_at(from, MOTE_PLANE_TILE, i))
                          : (float)(word_at(from, MOTE_PLANE_POSE, i) >> 16) / 65535;
            const float v = (float)(flips_at(from, i).y < 0 ? 1 - own % 2 : own % 2);
            const float vertex[MOTE_TRAIL_VERTEX_FLOATS] = {position.x, position.y, u, v};
            memcpy(vertices + count * MOTE_TRAIL_VERTEX_FLOATS, vertex, sizeof vertex);
            for (size_t c = 0; c < 4; c++) {
                colors[4 * count + c] = (uint8_t)(word_at(from, MOTE_PLANE_COLOR, i) >> 8 * c);
            }
            z[count] = position.z;
            enclose(&from->run.bounds, position, (mote_vec3){0, 0, 0});
        }
    }
    from->run.vertex_count = (int)count;
    from->run.vertices = vertices;
    from->run.vertex_colors = colors;
    from->run.vertex_z = batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_Z) ? z : NULL;
    from->run.indices = indices;
}

static mote_result make_room(exporter *own, mote_error *error) {
    // A sprite takes its floats, a colour and a z; a vertex those, and under three indices.
    enum { WORDS_EACH = 9 };
    const mote_draw_list *list = &own->list;
    size_t count = 0;
    for (size_t i = 0; i < list->batches.count; i++) {
        const mote_batch *batch = (const mote_batch *)list->batches.items + i;
        count += batch->points > 0 ? (size_t)batch->count * 2 * batch->points : batch->count;
    }
    if (count > INT32_MAX / 3) {
        return mote_fail(error, MOTE_ERROR_LIMIT, "an export holds at most %d sprites and vertices",
                         INT32_MAX / 3);
    }
    own->runs.count = 0;
    bool fits =
        mote_array_reserve(&own->packed, list->allocator, list->bytes, 1) &&
        mote_array_reserve(&own->runs, list->allocator, list->draws.bytes / sizeof(mote_draw),
                           sizeof(mote_run)) &&
        mote_array_reserve(&own->arrays, list->allocator, count, WORDS_EACH * sizeof(uint32_t));
    return fits ? MOTE_OK : mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the export");
}

static void unpack(exporter *own, const mote_camera *camera) {
    unpacker from = {.packed = own->packed.items, .camera = camera, .room = own->arrays.items};
    from.may_be_y_down = !camera || mote_camera_is_y_down(camera);
    mote_draw_cursor cursor = mote_draws_between(&own->list, -INFINITY, INFINITY);
    while (mote_next_draw(&cursor, &from.draw)) {
        from.batch = (const mote_batch *)own->list.batches.items + from.draw.batch;
        from.run = (mote_run){.material = from.batch->material->id,
                              .draw_layer = from.batch->draw_layer,
                              .bounds = MOTE_EMPTY_BOX};
        (from.batch->kind == MOTE_BATCH_QUADS ? unpack_quads : unpack_ribbons)(&from);
        if (from.run.sprite_count > 0 || from.run.vertex_count > 0) {
            ((mote_run *)own->runs.items)[own->runs.count++] = from.run;
        }
    }
}

// The caller may still be reading the last export's arrays, unless there is nothing left to show.
static void trim_exporter(mote_world *world, bool all) {
    exporter *own = world->exporter;
    const mote_allocator *allocator = own->list.allocator;
    mote_draw_list_release(&own->list);
    mote_array_release(&own->packed, allocator);
    if (all || own->runs.count == 0 || world->live + world->lingering == 0) {
        mote_array_release(&own->runs, allocator);
        mote_array_release(&own->arrays, allocator);
        mote_release(allocator, own, sizeof *own);
        world->exporter = NULL;
        world->trim_exporter = NULL;
    }
}

mote_result mote_world_export(mote_world *world, const mote_camera *camera, mote_export *out) {
    if (!world || !out) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "out is NULL");
    }
    *out = (mote_export){0};
    exporter *own = world->exporter ? world->exporter
                                    : mote_allocate_zeroed(&world->def.allocator, sizeof *own);
    if (!own) {
        return mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for the export");
    }
    own->list.allocator = &world->def.allocator;
    world->exporter = own;
    world->trim_exporter = trim_exporter;

    mote_error failure;
    mote_draw_options options = {camera, camera ? 1 : 0, true};
    if (mote_draw_list_plan(&own->list, world, &options, &failure) != MOTE_OK ||
        make_room(own, &failure) != MOTE_OK) {
        return mote_world_report(world, &failure, NULL);
    }
    mote_draw_list_fill(&own->list, world, own->packed.items, false);
    mote_float_mode mode = mote_float_mode_enter();
    unpack(own, camera);
    mote_float_mode_leave(mode);
    *out = (mote_export){own->runs.items, (int)own->runs.count};
    return MOTE_OK;
}
