#include "gl/scene.h"

#include "base/error.h"
#include "gl/cache.h"
#include "gl/scene_text.h"

mote_gl_scene_def mote_default_gl_scene(void) {
    return (mote_gl_scene_def){0};
}

static mote_result check_scene(const mote_gl_scene_def *def, mote_error *error) {
    if (!def->shader.source) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the scene's shader.source is NULL");
    }
    for (int i = 0; def->textures && i < def->texture_count && i < MOTE_MAX_TEXTURES; i++) {
        if (def->textures[i].gl_texture == 0) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "the scene's textures[%d] needs a gl_texture", i);
        }
    }
    return MOTE_OK;
}

static void hash_names(mote_gl_scene *scene) {
    const mote_material_def *def = &scene->settings->def;
    for (int i = 0; i < def->uniform_count; i++) {
        scene->uniform_names[i] = mote_gl_name_key(def->uniforms[i].name);
    }
    for (int i = 0; i < def->texture_count; i++) {
        scene->texture_names[i] = mote_gl_name_key(def->textures[i].name);
    }
}

mote_result mote_gl_scene_init(mote_gl_scene *scene, mote_materials *materials,
                               const mote_gl_scene_def *def, bool linear_color, mote_error *error) {
    mote_material_def settings = mote_default_material();
    settings.name = "(the scene)";
    settings.fragment.source = def->shader.source;
    settings.fragment.name = def->shader.name ? def->shader.name : "scene shader";
    settings.includes = def->includes;
    settings.include_count = def->include_count;
    settings.uniforms = def->uniforms;
    settings.uniform_count = def->uniform_count;
    settings.textures = def->textures;
    settings.texture_count = def->texture_count;
    if (check_scene(def, error) == MOTE_OK) {
        scene->settings = mote_materials_add(materials, &settings, error);
    }
    if (!scene->settings) {
        return error->code;
    }
    mote_shader expanded = scene->settings->fragment;
    if (!mote_gl_isolate_scene(expanded.source, &scene->text, materials->allocator)) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the scene's shader");
    }
    scene->shader = (mote_shader){scene->text.items, expanded.name};
    scene->key = mote_gl_key(scene->settings->shader_key, mote_gl_name_key(expanded.name));
    scene->linear_color = linear_color;
    hash_names(scene);
    return MOTE_OK;
}

void mote_gl_scene_release(mote_gl_scene *scene, mote_materials *materials) {
    if (scene->settings) {
        mote_materials_drop(materials, scene->settings);
    }
    mote_array_release(&scene->text, materials->allocator);
    *scene = (mote_gl_scene){0};
}

mote_result mote_gl_scene_set_uniform(mote_gl_scene *scene, mote_materials *materials,
                                      const mote_uniform *uniform, mote_error *error) {
    if (!uniform || !scene->settings) {
        return mote_fail(error, MOTE_ERROR_INVALID, "%s",
                         uniform ? "there is no scene function" : "the uniform is NULL");
    }
    int count = scene->settings->def.uniform_count;
    mote_result result = mote_materials_put_uniform(materials, scene->settings, uniform, error);
    if (scene->settings->def.uniform_count > count) {
        hash_names(scene);
    }
    return result;
}

mote_result mote_gl_scene_set_texture(mote_gl_scene *scene, const char *name, uint32_t gl_texture,
                                      mote_error *error) {
    int index = scene->settings && name ? mote_find_texture(&scene->settings->def, name) : -1;
    if (index < 0) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the scene has no texture named \"%.80s\"",
                         name ? name : "");
    }
    ((mote_texture *)scene->settings->def.textures)[index].gl_texture = gl_texture;
    return MOTE_OK;
}

// -1 if it is not there.
static int index_of(const uint64_t *names, int count, uint64_t name) {
    for (int i = count; i > 0; i--) {
        if (names[i - 1] == name) {
            return i - 1;
        }
    }
    return -1;
}

void mote_gl_scene_apply(const mote_gl_scene *scene, const mote_gl_parameters *parameters,
                         mote_gl_draw_guard *guard) {
    static const mote_material_def none = {0};
    const mote_material_def *def = scene->settings ? &scene->settings->def : &none;
    const GladGLContext *gl = &guard->api->gl;
    for (int i = 0; i < parameters->value_count; i++) {
        const mote_gl_parameter *value = &parameters->values[i];
        int index = index_of(scene->uniform_names, def->uniform_count, value->name);
        mote_gl_number numbers[MOTE_MAX_UNIFORM_NUMBERS];
        mote_gl_convert_uniform(value, index < 0 ? NULL : &def->uniforms[index],
                                scene->linear_color, numbers);
        mote_gl_set_parameter(gl, value, numbers);
    }
    for (int i = 0; i < parameters->sampler_count; i++) {
        const mote_gl_parameter *sampler = &parameters->samplers[i];
        int index = index_of(scene->texture_names, def->texture_count, sampler->name);
        mote_gl_texture_point point = (mote_gl_texture_point)(MOTE_GL_POINT_SCENE + i);
        gl->Uniform1i(sampler->location, (GLint)mote_gl_unit_of(point));
        GLuint texture = def->textures && index >= 0 ? def->textures[index].gl_texture : 0;
        mote_gl_bind_target(guard, point, sampler->type->target, (mote_gl_binding){texture, 0});
    }
}
