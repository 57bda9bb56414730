#include "gl/look.h"

#include "base/maths.h"
#include "gl/texture.h"

_Static_assert(MOTE_GL_POINT_COLOR - MOTE_GL_POINT_LOOK == MOTE_MAP_COUNT,
               "each of a look's textures needs a unit");
_Static_assert(sizeof(mote_gl_look_numbers) == sizeof(float[12][4]), "look.glsl has 12 vectors");

mote_gl_wrap mote_gl_wrap_of(const mote_uv *uv, bool tiled) {
    unsigned wrap = (tiled || mote_uv_moves(uv, 0) ? MOTE_GL_REPEAT_U : 0U) |
                    (mote_uv_moves(uv, 1) ? MOTE_GL_REPEAT_V : 0U);
    return uv->clamp ? MOTE_GL_CLAMP : (mote_gl_wrap)wrap;
}

// Whether the blend ignores alpha's effect on the colour, so that a fade must scale both.
static bool is_premultiplied(const mote_material_def *def) {
    mote_factor source = def->custom_blend.source;
    return def->blend == MOTE_BLEND_PREMULTIPLIED ||
           (def->blend == MOTE_BLEND_CUSTOM && source != MOTE_FACTOR_SRC_ALPHA &&
            source != MOTE_FACTOR_SRC_ALPHA_SATURATE);
}

static void set_numbers(mote_gl_look *look, const mote_material_def *def, bool tiled) {
    mote_gl_wrap wrap = mote_gl_wrap_of(&def->uv, tiled);
    look->numbers = (mote_gl_look_numbers){
        .premultiplied = is_premultiplied(def),
        .ramp_by_alpha = def->ramp_by_alpha,
        .repeats = {wrap & MOTE_GL_REPEAT_U ? 1.0F : 0.0F, wrap & MOTE_GL_REPEAT_V ? 1.0F : 0.0F},
        .softness = def->dissolve.softness,
        .edge_width = def->dissolve.edge_width,
        .edge_intensity = def->dissolve.edge_intensity,
        .by_alpha = def->dissolve.by == MOTE_DISSOLVE_BY_ALPHA ? 1.0F : 0.0F,
        .rim_intensity = def->rim.intensity,
        .rim_power = def->rim.power,
        .center_fade = def->rim.center_fade,
        .edge_fade = def->rim.edge_fade,
        .strength = def->distortion.strength};
    for (mote_map map = 0; map < MOTE_MAP_COUNT; map++) {
        const mote_uv *uv = mote_map_uv(def, map);
        for (int axis = 0; axis < 2; axis++) {
            look->numbers.maps[map].tiling[axis] = mote_uv_tiling(uv, axis);
            look->numbers.maps[map].offset[axis] = mote_part(uv->offset, axis);
            look->numbers.maps[map].slide[axis] = mote_part(uv->slide, axis);
            look->numbers.maps[map].random_offset[axis] = mote_part(uv->random_offset, axis);
            look->scroll[map][axis] = mote_part(uv->scroll, axis);
        }
    }
}

mote_result mote_gl_find_look(mote_gl_cache *textures, const mote_gl_samplers *samplers,
                              const mote_material_data *material, unsigned features, bool tiled,
                              bool srgb, mote_gl_look *look, mote_error *error) {
    static const unsigned users[MOTE_MAP_COUNT] = {
        MOTE_LOOK_RAMP | MOTE_LOOK_DISSOLVE | MOTE_LOOK_RIM, MOTE_LOOK_MASK, MOTE_LOOK_DISSOLVE,
        MOTE_LOOK_DISTORTION_MAP};
    const mote_material_def *def = &material->def;
    set_numbers(look, def, tiled);
    for (mote_map map = 0; map < MOTE_MAP_COUNT; map++) {
        if (!(features & users[map])) {
            continue;
        }
        bool rows = map == MOTE_MAP_IMAGE;
        const mote_gl_texture *texture = rows ? mote_gl_find_rows(textures, material, srgb, error)
                                              : mote_gl_find_map(textures, material, map, error);
        if (!texture) {
            return error->code;
        }
        mote_gl_filter filter = texture->last_level > 0 ? MOTE_GL_TRILINEAR : MOTE_GL_BILINEAR;
        filter = def->filter == MOTE_FILTER_NEAREST && !rows ? MOTE_GL_NEAREST : filter;
        mote_gl_wrap wrap = rows ? MOTE_GL_CLAMP : mote_gl_wrap_of(mote_map_uv(def, map), tiled);
        look->textures[map] = (mote_gl_binding){texture->image, samplers->names[filter][wrap]};
    }
    return MOTE_OK;
}

static void bind(mote_gl_draw_guard *guard, GLint location, mote_gl_texture_point point,
                 mote_gl_binding binding) {
    guard->api->gl.Uniform1i(location, (GLint)mote_gl_unit_of(point));
    mote_gl_bind_texture(guard, point, binding);
}

void mote_gl_apply_look(const mote_gl_look *look, const mote_gl_program *program,
                        const mote_gl_samplers *samplers, const mote_gl_view *view, double time,
                        mote_gl_draw_guard *guard) {
    const GLint *at = program->locations;
    mote_gl_look_numbers numbers = look->numbers;
    for (int map = 0; map < MOTE_MAP_COUNT; map++) {
        // Whole repeats are dropped in doubles, so that scrolling is as smooth after a year.
        for (int axis = 0; axis < 2; axis++) {
            numbers.maps[map].offset[axis] += (float)fmod(look->scroll[map][axis] * time, 1);
        }
        if (look->textures[map].texture) {
            bind(guard, at[MOTE_U_LOOK_ROWS + map],
                 (mote_gl_texture_point)(MOTE_GL_POINT_LOOK + map), look->textures[map]);
        }
    }
    if (program->variant.look & MOTE_LOOK_DISTORTION) {
        numbers.color_texture_scale = view->color_texture_scale;
        GLuint sampler = samplers->names[MOTE_GL_BILINEAR][MOTE_GL_CLAMP];
        bind(guard, at[MOTE_U_COLOR_TEXTURE], MOTE_GL_POINT_COLOR,
             (mote_gl_binding){view->color_texture, sampler});
    }
    guard->api->gl.Uniform4fv(at[MOTE_U_LOOK], sizeof numbers / sizeof(float[4]),
                              (const float *)&numbers);
}
