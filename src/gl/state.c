#include "gl/state.h"

#include "base/memory.h"

// The compatibility profile's, which a core header lacks.
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };

_Static_assert(MOTE_GL_POINT_COUNT <= 32, "used_points needs a bit for each");

typedef enum scope { EVERYWHERE, DESKTOP, COMPATIBILITY, CLIPPING } scope;

// What would spoil the picture if the host left it on.
static const struct {
    GLenum name;
    scope where;
} capabilities[] = {
    {GL_CULL_FACE, EVERYWHERE},
    {GL_RASTERIZER_DISCARD, EVERYWHERE},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, EVERYWHERE},
    {GL_POLYGON_OFFSET_FILL, EVERYWHERE},
    {GL_COLOR_LOGIC_OP, DESKTOP},
    {GL_SAMPLE_ALPHA_TO_ONE, DESKTOP},
    {GL_POLYGON_SMOOTH, DESKTOP},
    {GL_PRIMITIVE_RESTART, DESKTOP},
    {ALPHA_TEST, COMPATIBILITY},
    {POLYGON_STIPPLE, COMPATIBILITY},
    {GL_CLIP_DISTANCE0, CLIPPING},
    {GL_CLIP_DISTANCE1, CLIPPING},
    {GL_CLIP_DISTANCE2, CLIPPING},
    {GL_CLIP_DISTANCE3, CLIPPING},
    {GL_CLIP_DISTANCE4, CLIPPING},
    {GL_CLIP_DISTANCE5, CLIPPING},
    {GL_CLIP_DISTANCE6, CLIPPING},
    {GL_CLIP_DISTANCE7, CLIPPING},
};
_Static_assert(MOTE_COUNT_OF(capabilities) <= 32, "switched_off needs a bit for each");

// Each value is also that of a new context.
static const struct {
    GLenum name;
    GLint value;
} unpack_settings[MOTE_GL_UNPACK_SETTINGS] = {
    {GL_UNPACK_ALIGNMENT, 4},   {GL_UNPACK_ROW_LENGTH, 0},   {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_IMAGE_HEIGHT, 0}, {GL_UNPACK_SKIP_IMAGES, 0},
    {GL_UNPACK_SWAP_BYTES, 0},
};

static bool exists(const mote_gl_api *api, scope where) {
    return where == EVERYWHERE || (where == DESKTOP && !api->es) ||
           (where == COMPATIBILITY && api->compatibility) ||
           (where == CLIPPING && api->clip_distances);
}

// An object's name or an enum, as it will have to be put back.
static GLuint save(const mote_gl_api *api, GLenum name) {
    return api->query_state ? (GLuint)mote_gl_integer(api, name) : 0;
}

static void set_enabled(const mote_gl_api *api, GLenum name, bool on) {
    (on ? api->gl.Enable : api->gl.Disable)(name);
}

// The plain blend calls write every draw buffer while the queries read the first, so that putting
// the state back with them would lose the host's settings for the others.
static void set_blending(const mote_gl_api *api, bool on) {
    if (api->indexed_enable) {
        (on ? api->gl.Enablei : api->gl.Disablei)(GL_BLEND, 0);
    } else {
        set_enabled(api, GL_BLEND, on);
    }
}

void mote_gl_set_blend(const mote_gl_api *api, mote_gl_blend blend) {
    if (api->indexed_blend) {
        api->gl.BlendFuncSeparatei(0, blend.source, blend.destination, blend.source_alpha,
                                   blend.destination_alpha);
    } else {
        api->gl.BlendFuncSeparate(blend.source, blend.destination, blend.source_alpha,
                                  blend.destination_alpha);
    }
}

// The advanced equations can be set only for colour and alpha at once.
static void set_equations(const mote_gl_api *api, GLenum color, GLenum alpha) {
    if (api->indexed_blend && color == alpha) {
        api->gl.BlendEquationi(0, color);
    } else if (api->indexed_blend) {
        api->gl.BlendEquationSeparatei(0, color, alpha);
    } else if (color == alpha) {
        api->gl.BlendEquation(color);
    } else {
        api->gl.BlendEquationSeparate(color, alpha);
    }
}

static void save_drawing(mote_gl_draw_guard *guard) {
    const mote_gl_api *api = guard->api;
    guard->program = save(api, GL_CURRENT_PROGRAM);
    guard->vertex_array = save(api, GL_VERTEX_ARRAY_BINDING);
    guard->array_buffer = save(api, GL_ARRAY_BUFFER_BINDING);
    guard->active_texture = save(api, GL_ACTIVE_TEXTURE);
    guard->blend = (mote_gl_blend){save(api, GL_BLEND_SRC_RGB), save(api, GL_BLEND_DST_RGB),
                                   save(api, GL_BLEND_SRC_ALPHA), save(api, GL_BLEND_DST_ALPHA)};
    guard->equation = save(api, GL_BLEND_EQUATION_RGB);
    guard->alpha_equation = save(api, GL_BLEND_EQUATION_ALPHA);
    guard->blending = api->gl.IsEnabled(GL_BLEND);
    guard->depth_test = api->gl.IsEnabled(GL_DEPTH_TEST);
    guard->depth_write = save(api, GL_DEPTH_WRITEMASK);
    if (!api->es) {
        api->gl.GetIntegerv(GL_POLYGON_MODE, guard->polygon_modes);
    }
}

void mote_gl_begin_drawing(mote_gl_draw_guard *guard, const mote_gl_api *api, bool depth_test,
                           bool depth_write) {
    const GladGLContext *gl = &api->gl;
    // What a new context has, which is put back where queries are too slow.
    *guard = (mote_gl_draw_guard){.api = api,
                                  .active_texture = GL_TEXTURE0,
                                  .blend = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
                                  .equation = GL_FUNC_ADD,
                                  .alpha_equation = GL_FUNC_ADD,
                                  .depth_write = true};
    if (api->query_state) {
        save_drawing(guard);
    }
    for (int i = 0; i < MOTE_COUNT_OF(capabilities); i++) {
        if (exists(api, capabilities[i].where) &&
            (!api->query_state || gl->IsEnabled(capabilities[i].name))) {
            gl->Disable(capabilities[i].name);
            guard->switched_off |= api->query_state ? 1U << i : 0;
        }
    }
    set_blending(api, true);
    set_equations(api, GL_FUNC_ADD, GL_FUNC_ADD);
    set_enabled(api, GL_DEPTH_TEST, depth_test);
    gl->DepthMask(depth_write);
    if (!api->es) {
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

static GLenum target_of(mote_gl_texture_point point) {
    if (point == MOTE_GL_POINT_BUFFER) {
        return GL_TEXTURE_BUFFER;
    }
    return point == MOTE_GL_POINT_OVERFLOW ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static GLuint save_texture(const mote_gl_api *api, GLenum target) {
    switch (target) {
    case GL_TEXTURE_BUFFER:
        return save(api, GL_TEXTURE_BINDING_BUFFER);
    case GL_TEXTURE_2D_ARRAY:
        return save(api, GL_TEXTURE_BINDING_2D_ARRAY);
    case GL_TEXTURE_CUBE_MAP:
        return save(api, GL_TEXTURE_BINDING_CUBE_MAP);
    case GL_TEXTURE_3D:
        return save(api, GL_TEXTURE_BINDING_3D);
    default:
        return save(api, GL_TEXTURE_BINDING_2D);
    }
}

// On the active unit.
static void bind_point(const mote_gl_draw_guard *guard, mote_gl_texture_point point,
                       mote_gl_binding binding) {
    const mote_gl_api *api = guard->api;
    api->gl.BindTexture(guard->targets[point], binding.texture);
    if (point != MOTE_GL_POINT_BUFFER) { // buffer textures ignore samplers
        api->gl.BindSampler(mote_gl_unit_of(point), binding.sampler);
    }
}

void mote_gl_bind_target(mote_gl_draw_guard *guard, mote_gl_texture_point point, GLenum target,
                         mote_gl_binding binding) {
    const mote_gl_api *api = guard->api;
    bool used = guard->used_points & 1U << point;
    bool same_target = used && guard->targets[point] == target;
    bool buffer = point == MOTE_GL_POINT_BUFFER; // whose caller needs the unit active
    if (same_target && !buffer && guard->bound[point].texture == binding.texture &&
        guard->bound[point].sampler == binding.sampler) {
        return;
    }
    api->gl.ActiveTexture(GL_TEXTURE0 + mote_gl_unit_of(point));
    if (!same_target) {
        if (used) { // a point saves one target at a time
            bind_point(guard, point, guard->saved[point]);
        }
        guard->targets[point] = target;
        guard->saved[point].texture = save_texture(api, target);
        guard->saved[point].sampler = buffer ? 0 : save(api, GL_SAMPLER_BINDING);
    }
    guard->used_points |= 1U << point;
    guard->bound[point] = binding;
    bind_point(guard, point, binding);
}

void mote_gl_bind_texture(mote_gl_draw_guard *guard, mote_gl_texture_point point,
                          mote_gl_binding binding) {
    mote_gl_bind_target(guard, point, target_of(point), binding);
}

static void restore_bindings(const mote_gl_draw_guard *guard) {
    const GladGLContext *gl = &guard->api->gl;
    for (mote_gl_texture_point point = 0; point < MOTE_GL_POINT_COUNT; point++) {
        if (guard->used_points & 1U << point) {
            gl->ActiveTexture(GL_TEXTURE0 + mote_gl_unit_of(point));
            bind_point(guard, point, guard->saved[point]);
        }
    }
    gl->ActiveTexture(guard->active_texture);
    // A program that the host deleted while it was current is gone, now that it has been replaced.
    gl->UseProgram(guard->program && gl->IsProgram(guard->program) ? guard->program : 0);
    gl->BindVertexArray(guard->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, guard->array_buffer);
}

void mote_gl_end_drawing(const mote_gl_draw_guard *guard) {
    const mote_gl_api *api = guard->api;
    const GladGLContext *gl = &api->gl;
    if (!api->restore_state) {
        // On macOS, glBufferData on any buffer crashes while a buffer texture is bound.
        if (guard->used_points & 1U << MOTE_GL_POINT_BUFFER) {
            gl->ActiveTexture(GL_TEXTURE0 + mote_gl_unit_of(MOTE_GL_POINT_BUFFER));
            gl->BindTexture(GL_TEXTURE_BUFFER, 0);
        }
        return;
    }
    restore_bindings(guard);
    for (int i = 0; i < MOTE_COUNT_OF(capabilities); i++) {
        if (guard->switched_off & 1U << i) {
            gl->Enable(capabilities[i].name);
        }
    }
    set_blending(api, guard->blending);
    mote_gl_set_blend(api, guard->blend);
    set_equations(api, guard->equation, guard->alpha_equation);
    set_enabled(api, GL_DEPTH_TEST, guard->depth_test);
    gl->DepthMask(guard->depth_write);
    if (api->compatibility) {
        gl->PolygonMode(GL_FRONT, (GLenum)guard->polygon_modes[0]);
        gl->PolygonMode(GL_BACK, (GLenum)guard->polygon_modes[1]);
    } else if (!api->es) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)guard->polygon_modes[0]);
    }
}

GLuint mote_gl_bind_buffer(const mote_gl_api *api, GLenum target, GLuint buffer) {
    bool indices = target == GL_ELEMENT_ARRAY_BUFFER;
    GLuint saved = save(api, indices ? GL_VERTEX_ARRAY_BINDING : GL_ARRAY_BUFFER_BINDING);
    if (indices) {
        api->gl.BindVertexArray(api->upload_array);
    }
    api->gl.BindBuffer(target, buffer);
    return saved;
}

void mote_gl_restore_buffer(const mote_gl_api *api, GLenum target, GLuint saved) {
    bool indices = target == GL_ELEMENT_ARRAY_BUFFER;
    api->gl.BindBuffer(target, indices ? 0 : saved);
    if (indices) {
        api->gl.BindVertexArray(saved);
    }
}

static bool unpack_setting_applies(const mote_gl_upload_guard *guard, GLenum name) {
    if (name == GL_UNPACK_IMAGE_HEIGHT || name == GL_UNPACK_SKIP_IMAGES) {
        return guard->target == GL_TEXTURE_2D_ARRAY;
    }
    return name != GL_UNPACK_SWAP_BYTES || !guard->api->es;
}

void mote_gl_begin_upload(mote_gl_upload_guard *guard, const mote_gl_api *api, GLenum target,
                          GLuint texture) {
    *guard = (mote_gl_upload_guard){
        .api = api,
        .target = target,
        .texture = save_texture(api, target),
        .unpack_buffer = save(api, GL_PIXEL_UNPACK_BUFFER_BINDING),
    };
    for (int i = 0; i < MOTE_GL_UNPACK_SETTINGS; i++) {
        if (unpack_setting_applies(guard, unpack_settings[i].name)) {
            guard->settings[i] = api->query_state ? mote_gl_integer(api, unpack_settings[i].name)
                                                  : unpack_settings[i].value;
            api->gl.PixelStorei(unpack_settings[i].name, unpack_settings[i].value);
        }
    }
    api->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->gl.BindTexture(target, texture);
}

void mote_gl_end_upload(const mote_gl_upload_guard *guard) {
    const mote_gl_api *api = guard->api;
    if (!api->restore_state) {
        return;
    }
    for (int i = 0; i < MOTE_GL_UNPACK_SETTINGS; i++) {
        if (unpack_setting_applies(guard, unpack_settings[i].name)) {
            api->gl.PixelStorei(unpack_settings[i].name, guard->settings[i]);
        }
    }
    api->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, guard->unpack_buffer);
    api->gl.BindTexture(guard->target, guard->texture);
}
