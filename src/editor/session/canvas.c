#include "editor/session/canvas.h"

#include "base/hash.h"

mote_result editor_canvas_open(editor_canvas *canvas, host_context *host, mote_error *error) {
    *canvas = (editor_canvas){.graphics = {.host = host, .scene = host_scene_create(host, error)}};
    host_gl_load(&canvas->gl, host_get_loader(host));
    return canvas->graphics.scene ? cli_graphics_set_linear(&canvas->graphics, false, error)
                                  : error->code;
}

void editor_canvas_close(editor_canvas *canvas) {
    host_surface_release(&canvas->gl, &canvas->color);
    host_surface_release(&canvas->gl, &canvas->depth);
    canvas->graphics.host = NULL;
    cli_graphics_close(&canvas->graphics);
}

mote_result editor_canvas_bind(editor_canvas *canvas, int width, int height, bool linear,
                               mote_error *error) {
    const host_gl *gl = &canvas->gl;
    if (cli_graphics_set_linear(&canvas->graphics, linear, error) != MOTE_OK ||
        host_surface_fit(gl, &canvas->color, HOST_RGBA8, width, height, error) != MOTE_OK ||
        host_surface_fit(gl, &canvas->depth, HOST_DEPTH_STENCIL, width, height, error) != MOTE_OK) {
        return error->code;
    }
    host_surface_bind(gl, &canvas->color);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                             canvas->depth.texture, 0);
    host_redirect(canvas->graphics.host, canvas->color.framebuffer, width, height);
    return MOTE_OK;
}

void editor_canvas_make_opaque(const editor_canvas *canvas) {
    typedef void(HOST_GL_CALL * color_mask)(unsigned char, unsigned char, unsigned char,
                                            unsigned char);
    const color_mask mask = (color_mask)host_get_loader(canvas->graphics.host)("glColorMask");
    host_surface_bind(&canvas->gl, &canvas->color);
    mask(0, 0, 0, 1);
    canvas->gl.ClearColor(0, 0, 0, 1);
    canvas->gl.Clear(GL_COLOR_BUFFER_BIT);
    mask(1, 1, 1, 1);
}

unsigned editor_upload(const host_gl *gl, const mote_image *image) {
    unsigned texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image->pixels);
    return texture;
}

unsigned editor_texture_of(editor_image_cache *cache, const host_gl *gl, const mote_image *image) {
    // Pixels never change in place. The middle row tells apart two that had the same address.
    const size_t row = (size_t)image->width * 4;
    const uint64_t key = mote_hash_bytes((uintptr_t)image->pixels + (uint64_t)image->height,
                                         image->pixels + row * (size_t)(image->height / 2), row);
    for (int i = 0; i < EDITOR_CACHED_IMAGES; i++) {
        if (cache->textures[i] && cache->keys[i] == key) {
            return cache->textures[i];
        }
    }
    const int slot = cache->next;
    cache->next = (slot + 1) % EDITOR_CACHED_IMAGES;
    gl->DeleteTextures(1, &cache->textures[slot]);
    cache->keys[slot] = key;
    cache->textures[slot] = editor_upload(gl, image);
    return cache->textures[slot];
}

unsigned editor_built_in_texture(editor_image_cache *cache, const host_gl *gl, int index) {
    mote_image image;
    if (!cache->built_in[index] &&
        mote_image_built_in(mote_image_built_in_name(index), &image, NULL, NULL) == MOTE_OK) {
        cache->built_in[index] = editor_upload(gl, &image);
        mote_image_release(&image, NULL);
    }
    return cache->built_in[index];
}
