#include "gl/sprite_part.h"

#include "base/error.h"
#include "gl/indices.h"

#include <math.h>
#include <string.h>

enum { WORD = sizeof(uint32_t) };

_Static_assert(MOTE_SPRITE_FLOATS <= MOTE_GL_SPRITE_COLOR_STREAM &&
                   MOTE_TRAIL_VERTEX_FLOATS <= MOTE_GL_SPRITE_COLOR_STREAM,
               "the colour's stream must come after those of the floats");
_Static_assert(MOTE_GL_SPRITE_COLOR_STREAM <
                   (int)MOTE_GL_LEAST_ATTRIBUTES - MOTE_GL_RESERVED_ATTRIBUTES,
               "interleaved streams cannot go to the overflow texture, so each needs an attribute");

// Arrays of 32-bit words. The last two may be NULL.
typedef struct arrays {
    const float *floats;
    const void *colors;
    const uint32_t *indices;
    size_t count; // of sprites or vertices
    size_t index_count;
} arrays;

static size_t floats_in(mote_gl_sprite_part_kind kind) {
    return kind == MOTE_GL_QUADS ? MOTE_SPRITE_FLOATS : MOTE_TRAIL_VERTEX_FLOATS;
}

mote_gl_variant mote_gl_sprite_part_geometry(mote_gl_sprite_part_kind kind) {
    return (mote_gl_variant){
        .features = MOTE_GL_SPRITES | (kind == MOTE_GL_TRAILS ? MOTE_GL_RIBBON : 0U),
        .streams = ((1U << floats_in(kind)) - 1) | 1U << MOTE_GL_SPRITE_COLOR_STREAM};
}

static mote_result check_array(const void *array, int count, int most, const char *name,
                               mote_error *error) {
    if (count < 0 || count > most) {
        return mote_fail(error, count < 0 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT,
                         "the count of %s must be 0 to %d, not %d", name, most, count);
    }
    if (count > 0 && !array) {
        return mote_fail(error, MOTE_ERROR_INVALID, "%s is NULL, but its count is %d", name, count);
    }
    return MOTE_OK;
}

static mote_result check_indices(const arrays *from, mote_error *error) {
    if (from->index_count % 3 != 0) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "index_count is %lu, which is not a whole number of triangles",
                         (unsigned long)from->index_count);
    }
    for (size_t i = 0; i < from->index_count; i++) {
        if (from->indices[i] >= from->count) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "indices[%lu] is %lu, but there are %lu vertices", (unsigned long)i,
                             (unsigned long)from->indices[i], (unsigned long)from->count);
        }
    }
    return MOTE_OK;
}

static bool has_nan(mote_vec3 v) {
    return isnan(v.x) || isnan(v.y) || isnan(v.z);
}

// Trails that keep within the image are clamped, so that its two ends do not blur together.
static bool leaves_image(const arrays *from) {
    for (size_t i = 0; i < from->count; i++) {
        float u = from->floats[i * MOTE_TRAIL_VERTEX_FLOATS + 2];
        if (u < 0 || u > 1) {
            return true;
        }
    }
    return false;
}

static mote_result copy(mote_gl_sprite_part *part, mote_gl_sprite_part_kind kind,
                        const arrays *from, mote_error *error) {
    size_t stride = floats_in(kind) * WORD;
    size_t colors_at = from->count * stride;
    size_t bytes = colors_at + (from->colors ? from->count * WORD : 0);
    void *memory = NULL;
    mote_result result = mote_gl_ring_begin(&part->ring, bytes, &memory, error);
    if (result != MOTE_OK) {
        return result;
    }
    memcpy(memory, from->floats, colors_at);
    part->geometry = mote_gl_sprite_part_geometry(kind);
    if (from->colors) {
        memcpy((char *)memory + colors_at, from->colors, from->count * WORD);
    } else {
        part->geometry.streams &= ~(1U << MOTE_GL_SPRITE_COLOR_STREAM);
    }
    result = mote_gl_ring_end(&part->ring, error);

    const mote_gl_slot *slot = &part->ring.slots[part->ring.current];
    mote_gl_command *command = &part->command;
    command->buffer = slot->buffer;
    if (result == MOTE_OK && from->indices) {
        result =
            mote_gl_upload_buffer(part->ring.api, GL_ELEMENT_ARRAY_BUFFER, &command->index_buffer,
                                  from->indices, from->index_count * WORD, GL_STREAM_DRAW, error);
    }
    for (size_t i = 0; i < floats_in(kind); i++) {
        command->starts[i] = slot->start + i * WORD;
        command->strides[i] = (uint8_t)stride;
    }
    command->starts[MOTE_GL_SPRITE_COLOR_STREAM] = slot->start + colors_at;
    command->strides[MOTE_GL_SPRITE_COLOR_STREAM] = WORD;
    command->count = 0;
    return result;
}

static mote_result set_part(mote_gl_sprite_part *part, mote_gl_sprite_part_kind kind,
                            const arrays *from, const mote_box *bounds, mote_error *error) {
    if (bounds && (has_nan(bounds->min) || has_nan(bounds->max))) {
        return mote_fail(error, MOTE_ERROR_INVALID, "bounds holds NaN");
    }
    size_t drawn = kind == MOTE_GL_QUADS ? from->count : from->index_count;
    mote_result result = drawn > 0 ? copy(part, kind, from, error) : MOTE_OK;
    if (result != MOTE_OK) {
        return result;
    }
    if (kind == MOTE_GL_QUADS) {
        part->geometry.features |= mote_gl_ring_can_fetch(&part->ring) ? MOTE_GL_FETCH : 0U;
    } else if (leaves_image(from)) {
        part->geometry.features |= MOTE_GL_TILED;
    }
    part->command.count = (uint32_t)drawn;
    part->bounds = bounds ? *bounds : MOTE_GL_NO_BOUNDS;
    return MOTE_OK;
}

mote_result mote_gl_set_sprites(mote_gl_sprite_part *part, const float *sprites,
                                const uint32_t *colors, int count, const mote_box *bounds,
                                mote_error *error) {
    arrays from = {sprites, colors, NULL, (size_t)count, 0};
    mote_result result = check_array(sprites, count, MOTE_MAX_SPRITES, "sprites", error);
    return result == MOTE_OK ? set_part(part, MOTE_GL_QUADS, &from, bounds, error) : result;
}

mote_result mote_gl_set_trails(mote_gl_sprite_part *part, const float *vertices,
                               const uint8_t *colors, int vertex_count, const uint32_t *indices,
                               int index_count, const mote_box *bounds, mote_error *error) {
    arrays from = {vertices, colors, indices, (size_t)vertex_count, (size_t)index_count};
    if (check_array(vertices, vertex_count, MOTE_MAX_SPRITES, "vertices", error) != MOTE_OK ||
        check_array(indices, index_count, 3 * MOTE_MAX_SPRITES, "indices", error) != MOTE_OK ||
        mote_gl_check_vertex_count(part->ring.api, from.count, error) != MOTE_OK ||
        check_indices(&from, error) != MOTE_OK) {
        return error->code;
    }
    return set_part(part, MOTE_GL_TRAILS, &from, bounds, error);
}

void mote_gl_release_sprite_buffers(mote_gl_sprite_part *part, bool lost) {
    if (part->command.index_buffer && !lost) {
        part->ring.api->gl.DeleteBuffers(1, &part->command.index_buffer);
    }
    mote_gl_ring_release(&part->ring, lost);
}
