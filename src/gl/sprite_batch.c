#include "gl/sprite_batch.h"

#include "gl/pass.h"
#include "gl/sprite_part.h"

#include <float.h>
#include <string.h>

struct mote_sprite_batch {
    mote_gl_sprite_batches *shared;
    mote_sprite_batch *previous, *next;
    mote_gl_sprite_part parts[MOTE_GL_SPRITE_PART_COUNT];
    mote_transform transform;
    float model[16];
};

static mote_result report(mote_sprite_batch *batch, mote_result result, const mote_error *error) {
    return result == MOTE_OK ? result : mote_gl_report(batch->shared->errors, error);
}

// A material of one image, or of a white square, with the blend and filter of `like`.
static mote_material_def image_material(const mote_image *image, const mote_material_def *like) {
    static const uint8_t white_pixel[] = {255, 255, 255, 255};
    static const mote_image white = {1, 1, white_pixel, "white"};
    mote_material_def def = mote_default_material();
    def.images = image ? image : &white;
    def.image_count = 1;
    if (like) {
        def.blend = like->blend;
        def.custom_blend = like->custom_blend;
        def.filter = like->filter;
    }
    return def;
}

static void release(mote_sprite_batch *batch, bool lost) {
    mote_gl_sprite_batches *batches = batch->shared;
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT; i++) {
        mote_gl_release_sprite_buffers(&batch->parts[i], lost);
        if (batch->parts[i].material) {
            mote_materials_drop(batches->materials, batch->parts[i].material);
        }
    }
    *(batch->previous ? &batch->previous->next : &batches->first) = batch->next;
    if (batch->next) {
        batch->next->previous = batch->previous;
    }
    mote_release(batches->allocator, batch, sizeof *batch);
}

void mote_gl_release_sprite_batches(mote_gl_sprite_batches *batches, bool lost) {
    for (mote_sprite_batch *batch = batches->first, *next = NULL; batch; batch = next) {
        next = batch->next;
        release(batch, lost);
    }
}

void mote_sprite_batch_destroy(mote_sprite_batch *batch) {
    if (batch) {
        release(batch, false);
    }
}

mote_sprite_batch *mote_gl_add_sprite_batch(mote_gl_sprite_batches *batches) {
    mote_error error;
    mote_sprite_batch *batch = mote_allocate_zeroed(batches->allocator, sizeof *batch);
    if (!batch) {
        mote_fail(&error, MOTE_ERROR_MEMORY, "out of memory for a sprite batch");
        mote_gl_report(batches->errors, &error);
        return NULL;
    }
    batch->shared = batches;
    batch->next = batches->first;
    if (batch->next) {
        batch->next->previous = batch;
    }
    batches->first = batch;
    mote_sprite_batch_set_transform(batch, mote_transform_at((mote_vec3){0, 0, 0}, 0));

    mote_material_def white = image_material(NULL, NULL);
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT; i++) {
        mote_gl_sprite_part *part = &batch->parts[i];
        part->ring = batches->empty_ring;
        part->bounds = MOTE_GL_NO_BOUNDS;
        part->material = mote_materials_add(batches->materials, &white, &error);
        if (!part->material) {
            release(batch, false);
            mote_gl_report(batches->errors, &error);
            return NULL;
        }
    }
    return batch;
}

static mote_result set_material(mote_sprite_batch *batch, mote_gl_sprite_part_kind kind,
                                const mote_material_def *def) {
    mote_gl_sprite_batches *batches = batch->shared;
    mote_error error;
    mote_material_data *material = mote_materials_add(batches->materials, def, &error);
    if (!material) {
        return mote_gl_report(batches->errors, &error);
    }
    mote_gl_variant geometry = mote_gl_sprite_part_geometry(kind);
    if (kind == MOTE_GL_QUADS && batches->cache->api->fetch_bytes > 0) {
        geometry.features |= MOTE_GL_FETCH;
    }
    mote_gl_shading_cache_sweep(batches->cache);
    mote_result result = mote_gl_preload_shading(batches->cache, material, NULL, geometry, &error);
    mote_gl_sprite_part *part = &batch->parts[kind];
    mote_materials_drop(batches->materials, result == MOTE_OK ? part->material : material);
    if (result == MOTE_OK) {
        part->material = material;
    }
    return report(batch, result, &error);
}

mote_result mote_sprite_batch_set_material(mote_sprite_batch *batch, const mote_material_def *def) {
    return batch ? set_material(batch, MOTE_GL_QUADS, def) : MOTE_ERROR_INVALID;
}

mote_result mote_sprite_batch_set_trail_material(mote_sprite_batch *batch,
                                                 const mote_material_def *def) {
    return batch ? set_material(batch, MOTE_GL_TRAILS, def) : MOTE_ERROR_INVALID;
}

static bool fits(int tiles, int pixels) {
    return tiles >= 1 && tiles <= pixels;
}

mote_result mote_sprite_batch_set_texture(mote_sprite_batch *batch, const mote_image *image,
                                          int tiles_x, int tiles_y) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    mote_material_def def = image_material(image, &batch->parts[MOTE_GL_QUADS].material->def);
    if (image && !(fits(tiles_x, image->width) && fits(tiles_y, image->height))) {
        mote_error error;
        mote_fail(&error, MOTE_ERROR_INVALID,
                  "tiles_x and tiles_y are %d and %d, and must each be from 1 to the image's size, "
                  "which is %d by %d",
                  tiles_x, tiles_y, image->width, image->height);
        return mote_gl_report(batch->shared->errors, &error);
    }
    if (image) {
        def.columns = tiles_x;
        def.rows = tiles_y;
    }
    return set_material(batch, MOTE_GL_QUADS, &def);
}

mote_result mote_sprite_batch_set_trail_texture(mote_sprite_batch *batch, const mote_image *image) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    mote_material_def def = image_material(image, &batch->parts[MOTE_GL_TRAILS].material->def);
    return set_material(batch, MOTE_GL_TRAILS, &def);
}

// The blend and filter are changed in place, since no key that the renderer uses depends on them.
mote_result mote_sprite_batch_set_blend(mote_sprite_batch *batch, mote_blend blend,
                                        const mote_custom_blend *custom) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    const unsigned last = MOTE_FACTOR_SRC_ALPHA_SATURATE;
    if ((unsigned)blend > MOTE_BLEND_CUSTOM) {
        mote_fail(&error, MOTE_ERROR_INVALID, "blend is %d, which is no mote_blend", (int)blend);
        return mote_gl_report(batch->shared->errors, &error);
    }
    if (blend == MOTE_BLEND_CUSTOM &&
        (!custom || (unsigned)custom->source > last || (unsigned)custom->destination > last)) {
        mote_fail(&error, MOTE_ERROR_INVALID, "a custom blend needs two mote_factors in `custom`");
        return mote_gl_report(batch->shared->errors, &error);
    }
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT; i++) {
        mote_material_def *def = &batch->parts[i].material->def;
        def->blend = blend;
        if (blend == MOTE_BLEND_CUSTOM) {
            def->custom_blend = *custom;
        }
    }
    return MOTE_OK;
}

mote_result mote_sprite_batch_set_filter(mote_sprite_batch *batch, mote_filter filter) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    if ((unsigned)filter > MOTE_FILTER_NEAREST) {
        mote_error error;
        mote_fail(&error, MOTE_ERROR_INVALID, "filter is %d, which is no mote_filter", (int)filter);
        return mote_gl_report(batch->shared->errors, &error);
    }
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT; i++) {
        batch->parts[i].material->def.filter = filter;
    }
    return MOTE_OK;
}

mote_result mote_sprite_batch_set_transform(mote_sprite_batch *batch, mote_transform transform) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    mote_quat q = transform.rotation;
    float largest = fmaxf(fmaxf(fabsf(q.x), fabsf(q.y)), fmaxf(fabsf(q.z), fabsf(q.w)));
    if (!mote_bounded(transform.position, FLT_MAX) || !mote_bounded(transform.scale, FLT_MAX) ||
        !isfinite(q.x + q.y + q.z + q.w) || largest == 0) {
        mote_error error;
        mote_fail(&error, MOTE_ERROR_INVALID,
                  "the transform must be finite, with a rotation that is not zero");
        return mote_gl_report(batch->shared->errors, &error);
    }
    mote_basis b = mote_basis_of(mote_quat_normalize(q), transform.scale);
    mote_vec3 at = transform.position;
    const float model[4][4] = {{b.x.x, b.x.y, b.x.z, 0},
                               {b.y.x, b.y.y, b.y.z, 0},
                               {b.z.x, b.z.y, b.z.z, 0},
                               {at.x, at.y, at.z, 1}};
    memcpy(batch->model, model, sizeof model);
    batch->transform = transform;
    return MOTE_OK;
}

mote_transform mote_sprite_batch_get_transform(const mote_sprite_batch *batch) {
    return batch ? batch->transform : mote_transform_at((mote_vec3){0, 0, 0}, 0);
}

mote_result mote_sprite_batch_set_data(mote_sprite_batch *batch, const float *sprites,
                                       const uint32_t *colors, int count, const mote_box *bounds) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_result result =
        mote_gl_set_sprites(&batch->parts[MOTE_GL_QUADS], sprites, colors, count, bounds, &error);
    return report(batch, result, &error);
}

mote_result mote_sprite_batch_set_trails(mote_sprite_batch *batch, const float *vertices,
                                         const uint8_t *colors, int vertex_count,
                                         const uint32_t *indices, int index_count,
                                         const mote_box *bounds) {
    if (!batch) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_result result = mote_gl_set_trails(&batch->parts[MOTE_GL_TRAILS], vertices, colors,
                                            vertex_count, indices, index_count, bounds, &error);
    return report(batch, result, &error);
}

mote_box mote_sprite_batch_get_bounds(const mote_sprite_batch *batch) {
    return batch ? batch->parts[MOTE_GL_QUADS].bounds : MOTE_GL_NO_BOUNDS;
}

mote_box mote_sprite_batch_get_trail_bounds(const mote_sprite_batch *batch) {
    return batch ? batch->parts[MOTE_GL_TRAILS].bounds : MOTE_GL_NO_BOUNDS;
}

static bool is_visible(const mote_sprite_batch *batch, const mote_gl_sprite_part *part,
                       const mote_camera *camera) {
    bool unbounded = part->bounds.min.x > part->bounds.max.x;
    return part->command.count > 0 &&
           (unbounded || mote_gl_camera_sees(camera, batch->model, part->bounds));
}

static mote_result draw(mote_sprite_batch *batch, const mote_gl_view *view, mote_error *error) {
    mote_gl_eye eye;
    mote_result result = mote_gl_find_eye(view, &eye, error);
    mote_array *numbers = &batch->shared->cache->sprite_numbers;
    numbers->count = 0;
    bool visible[MOTE_GL_SPRITE_PART_COUNT];
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT && result == MOTE_OK; i++) {
        mote_gl_sprite_part *part = &batch->parts[i];
        visible[i] = is_visible(batch, part, &view->camera);
        if (visible[i]) {
            result = mote_gl_find_shading(batch->shared->cache, part->material, batch,
                                          part->geometry, numbers, &part->command.shading, error);
        }
    }
    if (result != MOTE_OK) {
        return result;
    }
    eye.y_down = eye.y_down && batch->transform.scale.y > 0;
    mote_gl_pass pass = {.input = batch->shared->input,
                         .samplers = &batch->shared->cache->samplers,
                         .view = view,
                         .eye = &eye,
                         .model = batch->model,
                         .scene = &batch->shared->cache->scene,
                         .numbers = numbers->items};
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT; i++) {
        if (visible[i]) {
            mote_gl_pass_draw(&pass, &batch->parts[i].command);
        }
    }
    mote_gl_pass_end(&pass);
    *batch->shared->draws += pass.draws;
    if (pass.failure.code != MOTE_OK) {
        *error = pass.failure;
        result = error->code;
    }
    for (int i = 0; i < MOTE_GL_SPRITE_PART_COUNT; i++) {
        if (visible[i]) {
            mote_gl_ring_fence(&batch->parts[i].ring);
        }
        // A material was checked when it was set, but a scene function may have come since.
        const char *log = batch->parts[i].command.shading.shader_error;
        if (visible[i] && log && pass.scene->settings) {
            result = mote_fail(error, MOTE_ERROR_SHADER, "%s", log);
        }
    }
    return result;
}

mote_result mote_sprite_batch_submit(mote_sprite_batch *batch, const mote_gl_view *view) {
    mote_error error;
    return batch ? report(batch, draw(batch, view, &error), &error) : MOTE_ERROR_INVALID;
}

mote_result mote_sprite_batch_draw(mote_sprite_batch *batch, const mote_camera *camera) {
    mote_gl_view view = mote_default_gl_view(camera);
    return mote_sprite_batch_submit(batch, camera ? &view : NULL);
}
