#include "draw/unpack.h"

#include "base/camera.h"
#include "draw/unpack_meshes.h"

void mote_unpack_sprites(unpacker *from) {
    const mote_batch *batch = from->batch;
    float *sprites = claim(from, (size_t)from->draw.count * MOTE_SPRITE_FLOATS);
    uint32_t *colors = claim(from, from->draw.count);
    float *z = claim(from, from->draw.count);
    float *intensities = claim(from, from->draw.count);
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
        position = batch->form ? mote_add(position, mote_pivot_shift(from, i)) : position;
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
        intensities[count] = factor_at(from, MOTE_PLANE_INTENSITY, i);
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
    from->run.intensities =
        batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_INTENSITY) ? intensities : NULL;
    from->run.sprite_z =
        batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_Z) || (batch->form && !flat) ? z : NULL;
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
void mote_unpack_ribbons(unpacker *from) {
    const mote_batch *batch = from->batch;
    uint32_t points = batch->points;
    size_t most = (size_t)from->draw.count * 2 * points;
    float *vertices = claim(from, most * MOTE_TRAIL_VERTEX_FLOATS);
    uint8_t *colors = claim(from, most);
    float *z = claim(from, most);
    float *intensities = claim(from, most);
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
            intensities[count] = factor_at(from, MOTE_PLANE_INTENSITY, i);
            enclose(&from->run.bounds, position, (mote_vec3){0, 0, 0});
        }
    }
    from->run.vertex_count = (int)count;
    from->run.vertices = vertices;
    from->run.vertex_colors = colors;
    from->run.intensities =
        batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_INTENSITY) ? intensities : NULL;
    from->run.vertex_z = batch->planes & MOTE_PLANE_BIT(MOTE_PLANE_Z) ? z : NULL;
    from->run.indices = indices;
}
