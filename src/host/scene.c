#include "host/scene.h"

#include "base/error.h"
#include "host/bloom.h"
#include "host/tone_map.h"

#include <math.h>
#include <stdlib.h>

// Linear light. Both rise to the background's brightness, so that it neither glows nor dims.
#define BLOOM_THRESHOLD 0.1F
#define KNEE 0.75F

#define BLOOM_MARGIN 0.25F // of a side, for `fade_bloom`

struct host_scene {
    host_context *host;
    host_gl gl;
    host_scene_def def; // of this frame
    host_surface color, depth, color_copy, depth_copy;
    host_bloom bloom;
    host_pass tone_map;
};

host_scene *host_scene_create(host_context *host, mote_error *error) {
    host_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a scene");
        return NULL;
    }
    scene->host = host;
    host_gl_load(&scene->gl, host_get_loader(host));
    return scene;
}

void host_scene_destroy(host_scene *scene) {
    if (scene) {
        host_surface_release(&scene->gl, &scene->color);
        host_surface_release(&scene->gl, &scene->depth);
        host_surface_release(&scene->gl, &scene->color_copy);
        host_surface_release(&scene->gl, &scene->depth_copy);
        host_bloom_release(&scene->gl, &scene->bloom);
        host_pass_release(&scene->gl, &scene->tone_map);
        free(scene);
    }
}

static float decode(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}

mote_color host_scene_color(const host_scene *scene, mote_color color) {
    const float scale = exp2f(-scene->def.exposure);
    return scene->def.linear ? (mote_color){decode(color.r) * scale, decode(color.g) * scale,
                                            decode(color.b) * scale, color.a}
                             : color;
}

static mote_result fit(const host_scene *scene, host_surface *surface, host_format format,
                       mote_error *error) {
    return host_surface_fit(&scene->gl, surface, format, host_width(scene->host),
                            host_height(scene->host), error);
}

mote_result host_scene_begin(host_scene *scene, const host_scene_def *def, mote_error *error) {
    const host_gl *gl = &scene->gl;
    scene->def = *def;
    mote_result result = fit(scene, &scene->color, def->linear ? HOST_RGBA16F : HOST_RGBA8, error);
    result = result == MOTE_OK ? fit(scene, &scene->depth, HOST_DEPTH_STENCIL, error) : result;
    if (result != MOTE_OK) {
        return result;
    }
    host_surface_bind(gl, &scene->color);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                             scene->depth.texture, 0);
    // Not glClearColor(), which clamps to 1 in ES 3.0.
    const mote_color c = host_scene_color(scene, def->background);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[]){c.r * c.a, c.g * c.a, c.b * c.a, c.a});
    gl->Clear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return MOTE_OK;
}

// Into the framebuffer that is bound for drawing.
static void copy(const host_scene *scene, unsigned buffers) {
    const host_surface *from = &scene->color;
    scene->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    scene->gl.BlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height,
                              buffers, GL_NEAREST);
}

static mote_result copy_to(host_scene *scene, host_surface *surface, host_format format,
                           uint32_t *texture, mote_error *error) {
    const mote_result result = fit(scene, surface, format, error);
    if (result == MOTE_OK) {
        host_surface_bind(&scene->gl, surface);
        copy(scene, format == HOST_DEPTH_STENCIL ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
    }
    host_surface_bind(&scene->gl, &scene->color);
    *texture = surface->texture;
    return result;
}

mote_result host_scene_copy_depth(host_scene *scene, uint32_t *texture, mote_error *error) {
    return copy_to(scene, &scene->depth_copy, HOST_DEPTH_STENCIL, texture, error);
}

mote_result host_scene_copy_color(host_scene *scene, uint32_t *texture, mote_error *error) {
    return copy_to(scene, &scene->color_copy, scene->color.format, texture, error);
}

mote_result host_scene_end(host_scene *scene, mote_error *error) {
    const host_scene_def *def = &scene->def;
    const mote_color back = def->background;
    const float brightness = decode(fmaxf(back.r, fmaxf(back.g, back.b))) * back.a;
    const float exposure = exp2f(def->exposure);
    mote_result result = MOTE_OK;
    if (def->linear && def->bloom > 0) {
        result = host_bloom_run(&scene->gl, &scene->bloom, &scene->color, exposure,
                                fmaxf(BLOOM_THRESHOLD, brightness), error);
    }
    host_clear(scene->host, back);
    if (!def->linear) {
        copy(scene, GL_COLOR_BUFFER_BIT);
    } else if (result == MOTE_OK) {
        const host_tone_map_def tone_map = {.scene = scene->color.texture,
                                            .glow = scene->bloom.levels[0].texture,
                                            .exposure = exposure,
                                            .glow_strength = def->bloom,
                                            .glow_margin = def->fade_bloom ? BLOOM_MARGIN : 0,
                                            .knee = fmaxf(KNEE, brightness),
                                            .opaque = back.a == 1};
        result = host_tone_map(&scene->gl, &scene->tone_map, &tone_map, error);
    }
    return result;
}
