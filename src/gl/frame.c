// Drawing a world: prepare turns its draw list into commands, and submit issues them.
#include "base/error.h"
#include "gl/pass.h"
#include "gl/renderer.h"

#include <string.h>

_Static_assert((int)MOTE_PLANE_COUNT == (int)MOTE_GL_MAX_STREAMS && MOTE_PLANE_LIFE == 8 &&
                   MOTE_GROUP == 8,
               "shaders/planes.glsl must change along with draw/planes.h");

void mote_gl_drop_frame(mote_gl *renderer) {
    renderer->commands.count = 0;
    renderer->shader_error = NULL;
    mote_gl_stats *stats = &renderer->stats;
    stats->particles = stats->culled_layers = stats->batches = stats->draws = 0;
    stats->bytes = 0;
}

static mote_result reserve_indices(mote_gl *renderer, mote_error *error) {
    const mote_batch *batches = renderer->list.batches.items;
    mote_result result = MOTE_OK;
    for (size_t i = 0; i < renderer->list.batches.count && result == MOTE_OK; i++) {
        const mote_batch *batch = &batches[i];
        if (batch->kind != MOTE_BATCH_QUADS) {
            result = mote_gl_reserve_ribbon_indices(&renderer->api, &renderer->def.allocator,
                                                    &renderer->ribbon_indices[batch->points],
                                                    batch->count, batch->points, error);
        }
    }
    return result;
}

static mote_result pack(mote_gl *renderer, mote_world *world, mote_error *error) {
    mote_draw_list *list = &renderer->list;
    if (!mote_array_reserve(&renderer->commands, &renderer->def.allocator, list->batches.count,
                            sizeof(mote_gl_command))) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the frame's draw calls");
    }
    void *memory = NULL;
    mote_result result = reserve_indices(renderer, error);
    if (result == MOTE_OK) {
        result = mote_gl_ring_begin(&renderer->ring, list->bytes, &memory, error);
    }
    if (result != MOTE_OK) {
        return result;
    }
    mote_draw_list_fill(list, world, memory, renderer->ring.persistent);
    return mote_gl_ring_end(&renderer->ring, error);
}

static mote_gl_variant geometry_of(const mote_gl *renderer, const mote_batch *batch) {
    bool fade_or_tile = batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_FADE);
    unsigned features = 0;
    if (batch->kind == MOTE_BATCH_QUADS) {
        features = mote_gl_fetch_feature(&renderer->ring) |
                   (fade_or_tile ? MOTE_GL_CROSS_FADE : 0U) |
                   (batch->facing == MOTE_FACE_AROUND_AXIS ? MOTE_GL_AROUND_AXIS : 0U) |
                   (batch->facing == MOTE_FACE_ALONG_AXIS ? MOTE_GL_ALONG_AXIS : 0U);
    } else {
        features = MOTE_GL_RIBBON | (fade_or_tile ? MOTE_GL_TILED : 0U) |
                   (batch->kind == MOTE_BATCH_RIBBONS_3D ? MOTE_GL_RIBBON_3D : 0U);
    }
    return (mote_gl_variant){features, batch->planes};
}

static mote_result add_command(mote_gl *renderer, const mote_world *world, const mote_batch *batch,
                               mote_error *error) {
    const mote_gl_slot *slot = &renderer->ring.slots[renderer->ring.current];
    mote_gl_command *command =
        (mote_gl_command *)renderer->commands.items + renderer->commands.count;
    *command = (mote_gl_command){.draw_layer = batch->draw_layer,
                                 .facing_axis = batch->facing_axis,
                                 .buffer = slot->buffer,
                                 .count = batch->count};
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        command->starts[plane] = slot->start + batch->offsets[plane];
        command->strides[plane] = sizeof(uint32_t);
    }
    if (batch->kind != MOTE_BATCH_QUADS) {
        command->index_buffer = renderer->ribbon_indices[batch->points].buffer;
        command->count *= (uint32_t)mote_gl_indices_in_ribbon(batch->points);
    }
    mote_result result = mote_gl_mix_paint(renderer, batch->material, world,
                                           geometry_of(renderer, batch), &command->paint, error);
    if (result != MOTE_OK) {
        return result;
    }
    renderer->commands.count++;
    const char *log = command->paint.shader_error;
    if (log && !renderer->shader_error) {
        renderer->shader_error = log;
    }
    return log ? mote_fail(error, MOTE_ERROR_SHADER, "%s", log) : MOTE_OK;
}

// Goes on past a material that fails, and reports the first.
static mote_result add_commands(mote_gl *renderer, const mote_world *world, mote_error *error) {
    const mote_batch *batches = renderer->list.batches.items;
    mote_result first = MOTE_OK;
    for (size_t i = 0; i < renderer->list.batches.count; i++) {
        mote_error later;
        if (batches[i].count > 0) {
            mote_result result =
                add_command(renderer, world, &batches[i], first == MOTE_OK ? error : &later);
            first = first == MOTE_OK ? result : first;
        }
    }
    return first;
}

static mote_result prepare(mote_gl *renderer, mote_world *world, const mote_draw_options *options,
                           mote_error *error) {
    mote_draw_list *list = &renderer->list;
    mote_result result = mote_draw_list_plan(list, world, options, error);
    if (result == MOTE_OK && list->bytes > 0) {
        result = pack(renderer, world, error);
    }
    if (result != MOTE_OK) {
        return result;
    }
    result = add_commands(renderer, world, error);
    renderer->time = list->time;
    renderer->stats.particles = list->particles;
    renderer->stats.culled_layers = list->culled_layers;
    renderer->stats.batches = (int64_t)renderer->commands.count;
    renderer->stats.bytes = list->bytes;
    return result;
}

static mote_result check_arguments(const mote_world *world, const mote_draw_options *options,
                                   mote_error *error) {
    if (!world) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the world is NULL");
    }
    if (options->camera_count < 0 || (options->camera_count > 0 && !options->cameras)) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "the camera is NULL, or camera_count (%d) is negative",
                         options->camera_count);
    }
    mote_result result = MOTE_OK;
    for (int i = 0; i < options->camera_count && result == MOTE_OK; i++) {
        result = mote_gl_check_camera(&options->cameras[i], error);
    }
    return result;
}

mote_result mote_gl_prepare(mote_gl *renderer, mote_world *world, const mote_camera *cameras,
                            int camera_count) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_draw_options options = {.cameras = cameras, .camera_count = camera_count};
    if (check_arguments(world, &options, &error) != MOTE_OK) {
        return mote_gl_report(renderer, &error);
    }
    mote_gl_drop_frame(renderer);
    mote_gl_sweep(renderer);
    mote_result result = prepare(renderer, world, &options, &error);
    mote_gl_cache_pin(&renderer->textures);
    mote_gl_cache_pin(&renderer->programs);

    bool failed_before = renderer->failed;
    renderer->failed = result != MOTE_OK;
    if (renderer->failed &&
        !(failed_before && strcmp(error.message, renderer->error.message) == 0)) {
        mote_gl_report(renderer, &error);
    }
    return result;
}

mote_result mote_gl_submit(mote_gl *renderer, const mote_gl_view *view) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_gl_eye eye;
    if (mote_gl_find_eye(view, &eye, &error) != MOTE_OK) {
        return mote_gl_report(renderer, &error);
    }
    mote_gl_pass pass = {.renderer = renderer, .view = view, .eye = &eye, .time = renderer->time};
    const mote_gl_command *commands = renderer->commands.items;
    for (size_t i = 0; i < renderer->commands.count; i++) {
        if (commands[i].draw_layer >= view->first_layer &&
            commands[i].draw_layer <= view->last_layer) {
            mote_gl_pass_draw(&pass, &commands[i]);
        }
    }
    mote_gl_pass_end(&pass);
    if (pass.draws > 0) {
        mote_gl_ring_fence(&renderer->ring);
    }
    return MOTE_OK;
}

mote_result mote_gl_draw(mote_gl *renderer, mote_world *world, const mote_camera *camera) {
    mote_result result = mote_gl_prepare(renderer, world, camera, 1);
    if (result != MOTE_ERROR_INVALID) {
        mote_gl_view view = mote_default_gl_view(camera);
        mote_gl_submit(renderer, &view);
    }
    return result;
}
