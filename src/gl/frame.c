#include "gl/frame.h"

#include "base/error.h"

#include <stdlib.h>

void mote_gl_frame_init(mote_gl_frame *frame, mote_gl_ring ring) {
    *frame = (mote_gl_frame){.api = ring.api,
                             .allocator = ring.allocator,
                             .list.allocator = ring.allocator,
                             .ring = ring,
                             .overflow.api = ring.api};
}

static void clear(mote_gl_frame *frame) {
    frame->commands.count = 0;
    frame->numbers.count = 0;
    frame->prepared = false;
    frame->distorts = false;
    frame->shader_error = NULL;
}

static mote_result reserve_indices(mote_gl_frame *frame, mote_error *error) {
    const mote_batch *batches = frame->list.batches.items;
    mote_result result = MOTE_OK;
    for (size_t i = 0; i < frame->list.batches.count && result == MOTE_OK; i++) {
        const mote_batch *batch = &batches[i];
        if (batch->kind != MOTE_BATCH_QUADS) {
            result = mote_gl_reserve_ribbon_indices(frame->api, frame->allocator,
                                                    &frame->ribbon_indices[batch->points],
                                                    batch->count, batch->points, error);
        }
    }
    return result;
}

static mote_result pack(mote_gl_frame *frame, mote_world *world, mote_error *error) {
    mote_draw_list *list = &frame->list;
    if (!mote_array_reserve(&frame->commands, frame->allocator, list->batches.count,
                            sizeof(mote_gl_command))) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the frame's draw calls");
    }
    void *memory = NULL;
    mote_result result = reserve_indices(frame, error);
    if (result == MOTE_OK) {
        result = mote_gl_ring_begin(&frame->ring, list->bytes, &memory, error);
    }
    if (result != MOTE_OK) {
        return result;
    }
    mote_draw_list_fill(list, world, memory, frame->ring.persistent);
    return mote_gl_ring_end(&frame->ring, error);
}

static unsigned form_features(const mote_form *form) {
    if (!form) {
        return 0;
    }
    const mote_geometry *geometry = &form->geometry;
    return MOTE_GL_FORM | (form->attached ? MOTE_GL_ATTACHED : 0U) |
           (geometry->kind != MOTE_GEOMETRY_QUAD ? MOTE_GL_MESH : 0U) |
           (geometry->kind == MOTE_GEOMETRY_RING ? MOTE_GL_RING : 0U) |
           (geometry->two_sided ? 0U : MOTE_GL_ONE_SIDED);
}

static bool add_form(mote_gl_shading_cache *cache, const mote_batch *batch,
                     mote_gl_command *command, mote_error *error) {
    const mote_form *form = batch->form;
    command->pivot = form->pivot;
    command->form = (mote_vec3){batch->y_down ? -1.0F : 1.0F, form->flat, form->geometry.shading};
    command->depth_write = form->geometry.depth_write;
    if (form->geometry.kind == MOTE_GEOMETRY_QUAD) {
        return true;
    }
    command->mesh = mote_gl_find_mesh(&cache->meshes, form, error);
    return command->mesh != NULL;
}

static mote_gl_variant geometry_of(const mote_gl_api *api, const mote_batch *batch,
                                   bool can_fetch) {
    bool fade_or_tile = batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_FADE);
    unsigned features = form_features(batch->form);
    const bool is_mesh = features & MOTE_GL_MESH;
    if (batch->kind == MOTE_BATCH_QUADS) {
        features |= (!is_mesh && can_fetch ? MOTE_GL_FETCH : 0U) |
                    (fade_or_tile ? MOTE_GL_CROSS_FADE : 0U) |
                    (batch->facing == MOTE_FACE_AROUND_AXIS ? MOTE_GL_AROUND_AXIS : 0U) |
                    (batch->facing == MOTE_FACE_ALONG_AXIS ? MOTE_GL_ALONG_AXIS : 0U);
    } else {
        features = MOTE_GL_RIBBON | (fade_or_tile ? MOTE_GL_TILED : 0U) |
                   (batch->kind == MOTE_BATCH_RIBBONS_3D ? MOTE_GL_RIBBON_3D : 0U);
    }
    mote_gl_variant variant = {.features = features, .streams = batch->planes};
    variant.overflow = mote_gl_overflow_streams(api, variant);
    return variant;
}

static mote_result preload_batch(mote_gl_shading_cache *cache, const mote_world *world,
                                 const mote_batch *batch, mote_error *error) {
    // Many drivers' buffer textures are larger than any frame. Others' hold only 256 KiB.
    const size_t ample_bytes = (size_t)256 << 20;
    mote_gl_command command;
    if (batch->form && !add_form(cache, batch, &command, error)) {
        return error->code;
    }
    const mote_gl_api *api = cache->api;
    mote_gl_variant variants[3];
    variants[0] = variants[1] = geometry_of(api, batch, api->fetch_bytes > 0);
    variants[2] = geometry_of(api, batch, api->fetch_bytes >= ample_bytes);
    mote_result result = MOTE_OK;
    for (int i = 0; i < MOTE_COUNT_OF(variants) && result == MOTE_OK; i++) {
        variants[i].fit = i == 0 ? MOTE_GL_EXACT : MOTE_GL_GENERAL;
        result = mote_gl_preload_shading(cache, batch->material, world, variants[i], error);
    }
    return result;
}

mote_result mote_gl_preload_effect(mote_gl_shading_cache *cache, mote_world *world,
                                   mote_effect *effect, mote_error *error) {
    mote_batch batch;
    mote_result first = mote_check_effect_to_draw(world, effect, error);
    if (first != MOTE_OK) {
        return first;
    }
    mote_gl_shading_cache_sweep(cache);
    for (int part = 0; mote_next_effect_batch(effect, &part, &batch);) {
        mote_error later;
        mote_result result = preload_batch(cache, world, &batch, first == MOTE_OK ? error : &later);
        first = first == MOTE_OK ? result : first;
    }
    return first;
}

static mote_result add_command(mote_gl_frame *frame, mote_gl_shading_cache *cache,
                               const mote_world *world, const mote_batch *batch,
                               mote_error *error) {
    const mote_gl_slot *slot = &frame->ring.slots[frame->ring.current];
    mote_gl_command *command = (mote_gl_command *)frame->commands.items + frame->commands.count;
    *command = (mote_gl_command){
        .streams = batch->planes,
        .draw_layer = batch->draw_layer,
        .batch = (uint32_t)(batch - (const mote_batch *)frame->list.batches.items),
        .facing_axis = batch->facing_axis,
        .buffer = slot->buffer,
        .stream_length = batch->count,
        .count = batch->count};
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        // A general program ignores a plane that is absent, but GL must still find one to read.
        command->starts[plane] =
            slot->start + batch->offsets[batch->planes >> plane & 1 ? plane : MOTE_PLANE_X];
        command->strides[plane] = sizeof(uint32_t);
    }
    if (batch->kind != MOTE_BATCH_QUADS) {
        command->index_buffer = frame->ribbon_indices[batch->points].buffer;
        command->stream_length *= 2 * (size_t)batch->points;
        command->count *= (uint32_t)mote_gl_indices_in_ribbon(batch->points);
    }
    if (batch->form && !add_form(cache, batch, command, error)) {
        return error->code;
    }
    mote_gl_variant geometry = geometry_of(frame->api, batch, mote_gl_ring_can_fetch(&frame->ring));
    mote_result result = mote_gl_find_shading(cache, batch->material, world, geometry,
                                              &frame->numbers, &command->shading, error);
    if (result != MOTE_OK) {
        return result;
    }
    frame->commands.count++;
    frame->distorts |= mote_gl_distorts(command);
    const char *log = command->shading.shader_error;
    if (log && !frame->shader_error) {
        frame->shader_error = log;
    }
    return log ? mote_fail(error, MOTE_ERROR_SHADER, "%s", log) : MOTE_OK;
}

static mote_result add_commands(mote_gl_frame *frame, mote_gl_shading_cache *cache,
                                const mote_world *world, mote_error *error) {
    const mote_batch *batches = frame->list.batches.items;
    mote_result first = MOTE_OK;
    for (size_t i = 0; i < frame->list.batches.count; i++) {
        mote_error later;
        if (batches[i].count > 0) {
            mote_result result =
                add_command(frame, cache, world, &batches[i], first == MOTE_OK ? error : &later);
            first = first == MOTE_OK ? result : first;
        }
    }
    return first;
}

mote_result mote_gl_frame_prepare(mote_gl_frame *frame, mote_gl_shading_cache *cache,
                                  mote_world *world, const mote_draw_options *options,
                                  mote_error *error) {
    clear(frame);
    mote_result result = mote_draw_list_plan(&frame->list, world, options, error);
    if (result == MOTE_OK && frame->list.bytes > 0) {
        result = pack(frame, world, error);
    }
    if (result != MOTE_OK) {
        return result;
    }
    mote_result material_result = add_commands(frame, cache, world, error);
    // A frame that is never submitted has no fence behind this copy, but nothing reads the copy.
    result = mote_gl_overflow_fill(&frame->overflow, frame->commands.items, frame->commands.count,
                                   error);
    if (result != MOTE_OK) {
        clear(frame);
        return result;
    }
    frame->prepared = true;
    return material_result;
}

static int compare_batches(const void *key, const void *element) {
    const uint32_t wanted = ((const mote_draw *)key)->batch;
    const uint32_t own = ((const mote_gl_command *)element)->batch;
    return (wanted > own) - (wanted < own);
}

// NULL if the batch's material failed, or the whole frame did.
static const mote_gl_command *command_for(const mote_gl_frame *frame, const mote_draw *draw) {
    const mote_array *commands = &frame->commands;
    return commands->count > 0 ? bsearch(draw, commands->items, commands->count,
                                         sizeof(mote_gl_command), compare_batches)
                               : NULL;
}

static void draw_part(const mote_gl_frame *frame, mote_gl_pass *pass, const mote_gl_command *whole,
                      const mote_draw *draw) {
    const mote_batch *batch = (const mote_batch *)frame->list.batches.items + draw->batch;
    mote_gl_command part = *whole;
    if (batch->kind == MOTE_BATCH_QUADS) {
        part.count = draw->count;
        for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
            part.starts[plane] += draw->first * sizeof(uint32_t);
        }
    } else {
        const size_t each = mote_gl_indices_in_ribbon(batch->points);
        part.count = (uint32_t)(draw->count * each);
        part.index_start = draw->first * each * sizeof(uint32_t);
    }
    mote_gl_pass_draw(pass, &part);
}

static void draw_all(const mote_gl_frame *frame, mote_gl_pass *pass, bool distorting) {
    const mote_gl_view *view = pass->view;
    mote_draw_cursor cursor =
        view->use_depth_range ? mote_draws_between(&frame->list, view->min_depth, view->max_depth)
                              : mote_draws_between(&frame->list, -INFINITY, INFINITY);
    for (mote_draw draw; mote_next_draw(&cursor, &draw);) {
        const mote_gl_command *command = command_for(frame, &draw);
        if (command && command->draw_layer >= view->first_layer &&
            command->draw_layer <= view->last_layer && mote_gl_distorts(command) == distorting) {
            draw_part(frame, pass, command, &draw);
        }
    }
}

void mote_gl_frame_submit(mote_gl_frame *frame, mote_gl_pass *pass) {
    pass->time = frame->list.time;
    pass->numbers = frame->numbers.items;
    // The scene's copy holds nothing of this submit, so a later distortion would erase particles.
    if (frame->distorts) {
        draw_all(frame, pass, true);
    }
    draw_all(frame, pass, false);
    mote_gl_pass_end(pass);
    if (pass->draws > 0) {
        mote_gl_ring_fence(&frame->ring);
    }
}

void mote_gl_frame_add_stats(const mote_gl_frame *frame, mote_gl_stats *stats) {
    if (frame->prepared) {
        stats->particles += frame->list.particles;
        stats->culled_layers += frame->list.culled_layers;
        mote_draw_cursor cursor = mote_draws_between(&frame->list, -INFINITY, INFINITY);
        for (mote_draw draw; mote_next_draw(&cursor, &draw);) {
            stats->batches += command_for(frame, &draw) != NULL;
        }
        stats->bytes += frame->list.bytes;
    }
    stats->texture_bytes += mote_gl_overflow_bytes(&frame->overflow);
    stats->buffer_bytes += mote_gl_ring_bytes(&frame->ring);
    for (uint32_t points = 1; points <= MOTE_MAX_TRAIL_POINTS; points++) {
        stats->buffer_bytes += frame->ribbon_indices[points].capacity *
                               mote_gl_indices_in_ribbon(points) * sizeof(uint32_t);
    }
}

void mote_gl_frame_release(mote_gl_frame *frame, bool lost) {
    for (int points = 0; points < MOTE_COUNT_OF(frame->ribbon_indices) && !lost; points++) {
        if (frame->ribbon_indices[points].buffer) {
            frame->api->gl.DeleteBuffers(1, &frame->ribbon_indices[points].buffer);
        }
    }
    mote_gl_overflow_release(&frame->overflow, lost);
    mote_gl_ring_release(&frame->ring, lost);
    mote_array_release(&frame->commands, frame->allocator);
    mote_array_release(&frame->numbers, frame->allocator);
    mote_draw_list_release(&frame->list);
    mote_gl_frame_init(frame, frame->ring);
}
