#include "gl/shading.h"

#include "base/error.h"
#include "draw/planes.h"
#include "gl/hooks.h"
#include "gl/texture.h"
#include "gl/warnings.h"

#include <stdio.h>
#include <string.h>

// In the order of mote_factor.
static const GLenum factors[] = {
    GL_ZERO,
    GL_ONE,
    GL_SRC_COLOR,
    GL_ONE_MINUS_SRC_COLOR,
    GL_SRC_ALPHA,
    GL_ONE_MINUS_SRC_ALPHA,
    GL_DST_ALPHA,
    GL_ONE_MINUS_DST_ALPHA,
    GL_DST_COLOR,
    GL_ONE_MINUS_DST_COLOR,
    GL_SRC_ALPHA_SATURATE,
};

// Where the factors amount to alpha or additive blending, the target's alpha stays premultiplied.
static mote_gl_blend custom_blend(mote_custom_blend custom) {
    GLenum source = factors[custom.source];
    GLenum destination = factors[custom.destination];
    mote_gl_blend blend = {source, destination, source, destination};
    if (source == GL_ONE || source == GL_SRC_ALPHA) {
        if (destination == GL_ONE_MINUS_SRC_ALPHA) {
            blend.source_alpha = GL_ONE;
        } else if (destination == GL_ONE) {
            blend.source_alpha = GL_ZERO;
        }
    }
    return blend;
}

static bool has_pose(mote_gl_variant geometry) {
    return !(geometry.features & MOTE_GL_SPRITES) &&
           geometry.streams & MOTE_PLANE_BIT(MOTE_PLANE_POSE);
}

static mote_gl_blend blend_of(const mote_material_def *def, mote_gl_variant geometry) {
    const mote_gl_blend over = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    switch (def->blend) {
    case MOTE_BLEND_ADDITIVE:
        // The pose plane marks each additive particle, so that it can share a draw with others.
        return has_pose(geometry) ? over : (mote_gl_blend){GL_ONE, GL_ONE, GL_ZERO, GL_ONE};
    case MOTE_BLEND_MULTIPLY:
        return (mote_gl_blend){GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE};
    case MOTE_BLEND_SCREEN:
        return (mote_gl_blend){GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    case MOTE_BLEND_NONE:
        return (mote_gl_blend){GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    case MOTE_BLEND_CUSTOM:
        return custom_blend(def->custom_blend);
    default:
        return over;
    }
}

// The features that a blend mode asks for, given images with straight alpha.
static unsigned alpha_features(const mote_material_def *def) {
    switch (def->blend) {
    case MOTE_BLEND_PREMULTIPLIED:
        return MOTE_GL_PREMULTIPLY_COLOR | (def->image_count == 0 ? MOTE_GL_MULTIPLY_TEXEL : 0U);
    case MOTE_BLEND_CUSTOM:
        return (def->custom_blend.premultiply_color ? MOTE_GL_PREMULTIPLY_COLOR : 0U) |
               (def->custom_blend.premultiply_image ? MOTE_GL_MULTIPLY_TEXEL : 0U);
    case MOTE_BLEND_NONE:
        return 0;
    default:
        return MOTE_GL_PREMULTIPLY_OUTPUT;
    }
}

static mote_gl_filter filter_of(const mote_material_def *def, bool mipmaps) {
    if (def->filter == MOTE_FILTER_NEAREST) {
        return MOTE_GL_NEAREST;
    }
    return mipmaps ? MOTE_GL_TRILINEAR : MOTE_GL_BILINEAR;
}

// Images are stored premultiplied where the blend allows, since filtering straight alpha drags the
// colour of transparent texels into the edges.
static bool add_image(mote_gl_shading_cache *cache, const mote_material_data *material,
                      unsigned *features, mote_gl_shading *shading, mote_error *error) {
    const mote_material_def *def = &material->def;
    bool premultiply = *features & (MOTE_GL_PREMULTIPLY_OUTPUT | MOTE_GL_MULTIPLY_TEXEL);
    const mote_gl_texture *sheet =
        mote_gl_find_sheet(&cache->textures, material, premultiply, cache->linear_color, error);
    if (!sheet) {
        return false;
    }
    if (sheet->premultiplied && *features & MOTE_GL_PREMULTIPLY_OUTPUT) {
        *features |= MOTE_GL_DIVIDE_TEXEL;
    } else if (sheet->image) {
        *features &= ~(unsigned)MOTE_GL_MULTIPLY_TEXEL;
    }
    mote_gl_filter filter = filter_of(def, sheet->last_level > 0);
    mote_gl_wrap wrap = mote_gl_wrap_of(&def->uv, *features & MOTE_GL_TILED);
    if (sheet->frames) {
        *features |= MOTE_GL_FRAMES | (filter == MOTE_GL_TRILINEAR ? MOTE_GL_MIPMAPS : 0U);
        wrap = MOTE_GL_CLAMP;
    }
    shading->image = (mote_gl_binding){sheet->image ? sheet->image : def->gl_texture,
                                       cache->samplers.names[filter][wrap]};
    shading->frames = (mote_gl_binding){sheet->frames, mote_gl_data_sampler(&cache->samplers)};
    shading->last_level = (float)sheet->last_level;
    return true;
}

static bool add_values(const mote_gl_shading_cache *cache, const mote_material_def *def,
                       mote_array *numbers, mote_gl_shading *shading) {
    const mote_gl_parameters *parameters = &shading->program->material;
    size_t count = (size_t)parameters->numbers;
    shading->first_number = numbers->count;
    if (count == 0) {
        return true;
    }
    if (!mote_array_reserve(numbers, cache->programs.allocator, numbers->count + count,
                            sizeof(mote_gl_number))) {
        return false;
    }
    mote_gl_number *first = (mote_gl_number *)numbers->items + numbers->count;
    memset(first, 0, count * sizeof *first);
    numbers->count += count;
    for (int i = 0; i < def->uniform_count; i++) {
        const mote_gl_parameter *value = mote_gl_find_parameter(
            parameters->values, parameters->value_count, mote_gl_name_key(def->uniforms[i].name));
        if (value) {
            mote_gl_convert_uniform(value, &def->uniforms[i], cache->linear_color,
                                    first + value->start);
        }
    }
    return true;
}

static bool bind_extra(mote_gl_shading_cache *cache, const mote_material_data *material, int index,
                       mote_gl_binding *binding, mote_error *error) {
    binding->texture = material->def.textures[index].gl_texture;
    binding->sampler = cache->samplers.names[filter_of(&material->def, false)][MOTE_GL_REPEAT];
    if (binding->texture) {
        return true;
    }
    const mote_gl_texture *own = mote_gl_find_extra(&cache->textures, material, index, error);
    binding->texture = own ? own->image : 0;
    return own != NULL;
}

static bool add_extra(mote_gl_shading_cache *cache, const mote_material_data *material, int index,
                      mote_gl_shading *shading, mote_error *error) {
    const mote_texture *extra = &material->def.textures[index];
    const mote_gl_parameters *parameters = &shading->program->material;
    const mote_gl_parameter *sampler = mote_gl_find_parameter(
        parameters->samplers, parameters->sampler_count, mote_gl_name_key(extra->name));
    if (!sampler) {
        return true;
    }
    mote_gl_binding *binding = &shading->extras[sampler - parameters->samplers];
    if (sampler->type->id == GL_SAMPLER_2D) {
        return bind_extra(cache, material, index, binding, error);
    }
    // Only the host knows its texture's comparison, border and mipmaps.
    *binding = (mote_gl_binding){extra->gl_texture, 0};
    return true;
}

// Tells the scene function how the material blends. False if it is not to be called.
static bool describe_surface(const mote_material_def *def, mote_gl_shading *shading) {
    GLenum source = shading->blend.source;
    GLenum destination = shading->blend.destination;
    bool multiplies = source == GL_DST_COLOR || destination == GL_SRC_COLOR;
    bool over = destination == GL_ONE_MINUS_SRC_ALPHA;
    bool adds = destination == GL_ONE || destination == GL_ONE_MINUS_SRC_COLOR;
    bool premultiplied =
        over && source != GL_SRC_ALPHA && !(alpha_features(def) & MOTE_GL_PREMULTIPLY_OUTPUT);
    bool unlit = def->scene == MOTE_SCENE_UNLIT;
    const float kind[] = {adds, multiplies, premultiplied, unlit};
    memcpy(shading->surface_kind, kind, sizeof kind);
    // Fog fades a multiplying particle through its alpha, which some custom blends ignore.
    return def->scene != MOTE_SCENE_OFF && (over || !multiplies);
}

static bool add_normal(mote_gl_shading_cache *cache, const mote_material_data *material,
                       unsigned *features, mote_gl_shading *shading, mote_error *error) {
    const mote_material_def *def = &material->def;
    *features |= MOTE_GL_NORMAL | (def->normal_map ? MOTE_GL_NORMAL_MAP : 0U);
    shading->shape[0] = def->roundness;
    shading->shape[1] = def->image_count == 1 ? 1.0F : 0.0F;
    return !def->normal_map || bind_extra(cache, material, mote_find_texture(def, def->normal_map),
                                          &shading->normal_map, error);
}

static bool add_look(mote_gl_shading_cache *cache, const mote_material_data *material,
                     mote_gl_variant variant, mote_gl_shading *shading, mote_error *error) {
    if (variant.look & MOTE_LOOK_DISTORTION) { // it moves what is there, and covers nothing
        shading->blend.source_alpha = GL_ZERO;
        shading->blend.destination_alpha = GL_ONE;
    }
    return mote_gl_find_look(&cache->textures, &cache->samplers, material, variant.look,
                             variant.features & MOTE_GL_TILED, cache->linear_color, &shading->look,
                             error) == MOTE_OK;
}

static bool look_reads_normal(unsigned look) {
    return look & MOTE_LOOK_RIM ||
           (look & MOTE_LOOK_DISTORTION && !(look & MOTE_LOOK_DISTORTION_MAP));
}

static mote_result resolve(mote_gl_shading_cache *cache, const mote_material_data *material,
                           const void *owner, mote_gl_variant geometry, mote_gl_shading *shading,
                           mote_error *error) {
    const mote_material_def *def = &material->def;
    *shading = (mote_gl_shading){
        .blend = blend_of(def, geometry),
        .softness = def->softness,
        .last_frame = (float)(material->frame_count - 1),
        .aspect = (float)material->frames->height / (float)material->frames->width,
    };
    mote_gl_variant variant = geometry;
    variant.features |= alpha_features(def) | (def->softness > 0 ? MOTE_GL_SOFT : 0U) |
                        (cache->linear_color ? MOTE_GL_LINEAR : 0U);
    if (cache->pixel_snap && !(geometry.features & (MOTE_GL_RIBBON | MOTE_GL_MESH))) {
        variant.features |= MOTE_GL_SNAP;
    }
    variant.look = mote_look_features(def);
    if (cache->api->groups || variant.look & MOTE_LOOK_DISTORTION) {
        (void)snprintf(shading->name, sizeof shading->name, "%s",
                       def->name ? def->name : "(unnamed)");
    }
    if (variant.look && !add_look(cache, material, variant, shading, error)) {
        return error->code;
    }
    if (def->image_count == 0) {
        variant.features |= MOTE_GL_DOT;
    } else if (!add_image(cache, material, &variant.features, shading, error)) {
        return error->code;
    }
    if (!(variant.features & MOTE_GL_FRAMES)) {
        variant.features &= ~(unsigned)(MOTE_GL_CROSS_FADE | MOTE_GL_TILED);
    }
    // What a distortion shows has been lit already.
    bool lit = cache->scene.settings && !(variant.look & MOTE_LOOK_DISTORTION);
    const mote_gl_scene *scene = lit && describe_surface(def, shading) ? &cache->scene : NULL;
    if ((scene || material->reads_normal || look_reads_normal(variant.look) ||
         geometry.features & MOTE_GL_ONE_SIDED) &&
        !add_normal(cache, material, &variant.features, shading, error)) {
        return error->code;
    }
    shading->program = mote_gl_choose_program(&cache->programs, &cache->history, material, owner,
                                              scene, variant, &shading->shader_error, error);
    if (!shading->program) {
        return error->code;
    }
    for (int i = 0; i < def->texture_count; i++) {
        if (!add_extra(cache, material, i, shading, error)) {
            return error->code;
        }
    }
    return MOTE_OK;
}

static mote_result warn(mote_gl_shading_cache *cache, const mote_material_data *material,
                        const mote_gl_shading *shading, bool repeat, mote_error *error) {
    const mote_gl_parameters *declared = shading->shader_error ? NULL : &shading->program->material;
    bool done =
        mote_gl_warn_of_material(cache->log, &cache->history, material, declared, repeat, error);
    return done ? MOTE_OK : error->code;
}

mote_result mote_gl_find_shading(mote_gl_shading_cache *cache, const mote_material_data *material,
                                 const void *owner, mote_gl_variant geometry, mote_array *numbers,
                                 mote_gl_shading *shading, mote_error *error) {
    mote_result result = resolve(cache, material, owner, geometry, shading, error);
    if (result == MOTE_OK && !add_values(cache, &material->def, numbers, shading)) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a material's uniforms");
    }
    return result == MOTE_OK ? warn(cache, material, shading, false, error) : result;
}

mote_result mote_gl_preload_scene(mote_gl_shading_cache *cache, const mote_gl_scene *scene,
                                  mote_gl_variant quads, mote_error *error) {
    const mote_gl_hooks hooks = {.scene = scene->shader};
    const mote_gl_variant variants[] = {{.features = MOTE_GL_RIBBON, .streams = quads.streams},
                                        quads};
    const mote_gl_program *program = NULL;
    mote_gl_shading_cache_sweep(cache);
    for (int i = 0; i < MOTE_COUNT_OF(variants); i++) {
        mote_gl_variant variant = variants[i];
        variant.features |= MOTE_GL_DOT | MOTE_GL_PREMULTIPLY_OUTPUT | MOTE_GL_NORMAL |
                            (cache->linear_color ? MOTE_GL_LINEAR : 0U);
        program = mote_gl_find_program(&cache->programs, mote_gl_key(0, scene->key), &hooks,
                                       variant, error);
        if (!program) {
            return error->code;
        }
        if (!program->name) {
            return mote_fail(error, MOTE_ERROR_SHADER, "%s", program->log);
        }
    }
    if (program->material.value_count + program->material.sampler_count > 0) {
        return mote_fail(error, MOTE_ERROR_SHADER,
                         "%s:1: error: a scene function cannot declare a uniform through a macro",
                         scene->shader.name);
    }
    bool done = mote_gl_warn_of_material(cache->log, &cache->history, scene->settings,
                                         &program->scene, false, error);
    return done ? MOTE_OK : error->code;
}

mote_result mote_gl_preload_shading(mote_gl_shading_cache *cache,
                                    const mote_material_data *material, const mote_world *world,
                                    mote_gl_variant geometry, mote_error *error) {
    mote_gl_shading shading;
    const void *owner = world ? (const void *)world : cache;
    mote_result result = resolve(cache, material, owner, geometry, &shading, error);
    if (result == MOTE_OK) {
        // A sprite batch may be given its material in every frame, and an effect has many variants.
        bool repeat = !world && !(geometry.features & MOTE_GL_SPRITES);
        result = warn(cache, material, &shading, repeat, error);
    }
    if (result == MOTE_OK && shading.shader_error) {
        return mote_fail(error, MOTE_ERROR_SHADER, "%s", shading.shader_error);
    }
    return result;
}

mote_result mote_gl_shading_cache_init(mote_gl_shading_cache *cache, const mote_gl_api *api,
                                       const mote_gl_def *def, mote_error *error) {
    *cache = (mote_gl_shading_cache){
        .api = api,
        .log = &def->log,
        .linear_color = def->linear_color,
        .pixel_snap = def->pixel_snap,
        .textures = mote_gl_texture_cache(api, &def->allocator, def->texture_budget),
        .programs = mote_gl_program_cache(api, &def->allocator),
        .history = mote_gl_history_cache(&def->allocator),
        .meshes = mote_gl_mesh_cache(api, &def->allocator),
    };
    return mote_gl_make_samplers(api, &cache->samplers, error);
}

void mote_gl_shading_cache_sweep(mote_gl_shading_cache *cache) {
    mote_gl_cache_sweep(&cache->textures);
    mote_gl_cache_sweep(&cache->programs);
    mote_gl_cache_sweep(&cache->history);
    mote_gl_cache_sweep(&cache->meshes);
}

void mote_gl_shading_cache_pin(mote_gl_shading_cache *cache) {
    mote_gl_cache_pin(&cache->textures);
    mote_gl_cache_pin(&cache->programs);
    mote_gl_cache_pin(&cache->meshes);
}

void mote_gl_shading_cache_trim(mote_gl_shading_cache *cache) {
    mote_gl_cache_release(&cache->textures, false);
    mote_gl_cache_release(&cache->programs, false);
    mote_gl_cache_release(&cache->meshes, false);
}

void mote_gl_shading_cache_release(mote_gl_shading_cache *cache, bool lost) {
    mote_gl_cache_release(&cache->textures, lost);
    mote_gl_cache_release(&cache->programs, lost);
    mote_gl_cache_release(&cache->history, lost);
    mote_gl_cache_release(&cache->meshes, lost);
    mote_array_release(&cache->sprite_numbers, cache->programs.allocator);
    if (!lost) {
        mote_gl_delete_samplers(cache->api, &cache->samplers);
    }
}
