#include "gl/texture.h"

#include "base/error.h"
#include "base/maths.h"
#include "gl/state.h"
#include "image/atlas.h"

// Frames no larger than this are seldom shrunk enough to be worth the cost of mipmaps.
enum { LARGEST_UNFILTERED_SIDE = 16 };

// What tells apart the textures that one image can become.
enum { AS_PREMULTIPLIED = 1, AS_EXTRA = 2, AS_MAP = 3, AS_ROWS = 4 };

enum { ROW_LENGTH = 256 }; // texels for each of a look's gradients

typedef struct texels {
    const void *data;
    int width, height;
    GLenum format;
    int last_level;
} texels;

static void delete_texture(const mote_gl_api *api, mote_gl_entry *entry) {
    const mote_gl_texture *texture = (const mote_gl_texture *)entry;
    const GLuint names[] = {texture->image, texture->frames};
    api->gl.DeleteTextures(2, names);
}

mote_gl_cache mote_gl_texture_cache(const mote_gl_api *api, const mote_allocator *allocator,
                                    size_t budget) {
    return (mote_gl_cache){
        .api = api, .allocator = allocator, .delete_objects = delete_texture, .budget = budget};
}

// Returns the new texture, or 0.
static GLuint upload(const mote_gl_api *api, texels from, const char *label, mote_error *error) {
    const GladGLContext *gl = &api->gl;
    GLuint name = 0;
    gl->GenTextures(1, &name);
    if (!name) {
        mote_fail(error, MOTE_ERROR_GL, "OpenGL could not make a texture");
        return 0;
    }
    mote_gl_upload_guard guard;
    mote_gl_begin_upload(&guard, api, GL_TEXTURE_2D, name);
    mote_gl_label(api, GL_TEXTURE, name, label);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, from.last_level);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)from.format, from.width, from.height, 0, GL_RGBA,
                   from.format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE, from.data);
    GLint stored_width = from.width;
    // ES 3.0 cannot tell whether it worked, short of taking the host's errors.
    if (gl->GetTexLevelParameteriv) {
        gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &stored_width);
    }
    if (stored_width == from.width && from.last_level > 0) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
    }
    mote_gl_end_upload(&guard);
    if (stored_width != from.width) {
        gl->DeleteTextures(1, &name);
        mote_fail(error, MOTE_ERROR_GL, "OpenGL could not allocate a texture of %d by %d",
                  from.width, from.height);
        return 0;
    }
    return name;
}

static void *allocate_texels(const mote_gl_cache *cache, size_t size, mote_error *error) {
    void *memory = mote_allocate_zeroed(cache->allocator, size);
    if (!memory) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a texture of %llu bytes",
                  (unsigned long long)size);
    }
    return memory;
}

static void fail_too_large(const mote_gl_api *api, const mote_material_data *material,
                           mote_error *error) {
    mote_fail(error, MOTE_ERROR_LIMIT,
              "the images of material \"%s\" do not fit in this GPU's largest texture, which is %d "
              "pixels square",
              material->def.name ? material->def.name : "", api->max_texture_side);
}

static bool is_whole_image(const mote_material_data *material, const mote_atlas *atlas) {
    return material->frame_count == 1 && material->frames->width == atlas->width &&
           material->frames->height == atlas->height;
}

// The last mipmap level whose texels are at most `side` across.
static int level_of(int side) {
    int level = 0;
    while (side >> (level + 1)) {
        level++;
    }
    return level;
}

// A sheet has only the levels whose texels each lie within one frame.
static int last_mipmap_level(const mote_material_data *material, const mote_atlas *atlas) {
    int edges = atlas->width | atlas->height;
    int largest = 0;
    for (int i = 0; i < material->frame_count; i++) {
        const mote_frame *frame = &material->frames[i];
        edges |= (atlas->x[frame->image] + frame->x) | (atlas->y[frame->image] + frame->y) |
                 frame->width | frame->height;
        largest = frame->width > largest ? frame->width : largest;
        largest = frame->height > largest ? frame->height : largest;
    }
    if (largest <= LARGEST_UNFILTERED_SIDE) {
        return 0;
    }
    return level_of(is_whole_image(material, atlas) ? largest : edges & -edges);
}

static bool make_image(mote_gl_cache *cache, mote_gl_texture *sheet, const mote_material_def *def,
                       const mote_atlas *atlas, bool premultiply, bool srgb, mote_error *error) {
    size_t count = (size_t)atlas->width * (size_t)atlas->height;
    uint8_t *pixels = allocate_texels(cache, count * 4, error);
    if (!pixels) {
        return false;
    }
    mote_atlas_fill(atlas, def->images, def->image_count, pixels);
    sheet->premultiplied = premultiply && mote_premultiply(pixels, count, srgb);
    texels from = {pixels, atlas->width, atlas->height, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                   sheet->last_level};
    sheet->image = upload(cache->api, from, def->name, error);
    mote_release(cache->allocator, pixels, count * 4);
    return sheet->image != 0;
}

static int frame_rows(const mote_material_data *material) {
    return (material->frame_count + MOTE_GL_FRAMES_IN_ROW - 1) / MOTE_GL_FRAMES_IN_ROW;
}

static size_t frame_table_bytes(const mote_material_data *material) {
    return (size_t)frame_rows(material) * MOTE_GL_FRAMES_IN_ROW * sizeof(float[4]);
}

static bool make_frames(mote_gl_cache *cache, mote_gl_texture *sheet,
                        const mote_material_data *material, const mote_atlas *atlas,
                        mote_error *error) {
    float(*rects)[4] = allocate_texels(cache, frame_table_bytes(material), error);
    if (!rects) {
        return false;
    }
    for (int i = 0; i < material->frame_count; i++) {
        const mote_frame *frame = &material->frames[i];
        rects[i][0] = (float)(atlas->x[frame->image] + frame->x);
        rects[i][1] = (float)(atlas->y[frame->image] + frame->y);
        rects[i][2] = (float)frame->width;
        rects[i][3] = (float)frame->height;
    }
    texels from = {rects, MOTE_GL_FRAMES_IN_ROW, frame_rows(material), GL_RGBA32F, 0};
    sheet->frames = upload(cache->api, from, "frames", error);
    mote_release(cache->allocator, rects, frame_table_bytes(material));
    return sheet->frames != 0;
}

const mote_gl_texture *mote_gl_find_sheet(mote_gl_cache *cache, const mote_material_data *material,
                                          bool premultiply, bool srgb, mote_error *error) {
    uint64_t key = mote_gl_key(material->image_key, premultiply ? AS_PREMULTIPLIED : 0);
    mote_gl_texture *sheet = mote_gl_cache_find(cache, key);
    if (sheet) {
        return sheet;
    }
    const mote_material_def *def = &material->def;
    mote_atlas atlas;
    if (!mote_atlas_plan(&atlas, def->images, def->image_count, cache->api->max_texture_side)) {
        fail_too_large(cache->api, material, error);
        return NULL;
    }
    bool own = def->gl_texture == 0;
    bool whole = is_whole_image(material, &atlas);
    int last_level = own ? last_mipmap_level(material, &atlas) : 0;
    size_t bytes = own ? (size_t)atlas.width * (size_t)atlas.height * 4 : 0;
    bytes += (last_level > 0 ? bytes / 3 : 0) + (whole ? 0 : frame_table_bytes(material));
    // Every entry costs something, so that those of the host's own textures are freed too.
    sheet = mote_gl_cache_add(cache, key, sizeof *sheet, bytes + sizeof *sheet, error);
    if (!sheet) {
        return NULL;
    }
    sheet->last_level = last_level;
    if ((own && !make_image(cache, sheet, def, &atlas, premultiply, srgb, error)) ||
        (!whole && !make_frames(cache, sheet, material, &atlas, error))) {
        mote_gl_cache_remove(cache, &sheet->entry);
        return NULL;
    }
    return sheet;
}

static const mote_gl_texture *add_plain(mote_gl_cache *cache, uint64_t key, texels from,
                                        const mote_material_data *material, mote_error *error) {
    int limit = cache->api->max_texture_side;
    if (from.width > limit || from.height > limit) {
        fail_too_large(cache->api, material, error);
        return NULL;
    }
    size_t bytes = (size_t)from.width * (size_t)from.height * 4;
    bytes += from.last_level > 0 ? bytes / 3 : 0;
    mote_gl_texture *texture =
        mote_gl_cache_add(cache, key, sizeof *texture, bytes + sizeof *texture, error);
    if (!texture) {
        return NULL;
    }
    texture->last_level = from.last_level;
    texture->image = upload(cache->api, from, material->def.name, error);
    if (!texture->image) {
        mote_gl_cache_remove(cache, &texture->entry);
        return NULL;
    }
    return texture;
}

const mote_gl_texture *mote_gl_find_extra(mote_gl_cache *cache, const mote_material_data *material,
                                          int index, mote_error *error) {
    uint64_t key = mote_gl_key(material->texture_keys[index], AS_EXTRA);
    const mote_gl_texture *texture = mote_gl_cache_find(cache, key);
    const mote_image *image = &material->def.textures[index].image;
    texels from = {image->pixels, image->width, image->height, GL_RGBA8, 0};
    return texture ? texture : add_plain(cache, key, from, material, error);
}

const mote_gl_texture *mote_gl_find_map(mote_gl_cache *cache, const mote_material_data *material,
                                        mote_map map, mote_error *error) {
    uint64_t key = mote_gl_key(material->look.map_keys[map], AS_MAP);
    const mote_gl_texture *texture = mote_gl_cache_find(cache, key);
    const mote_image *image = mote_map_image(&material->def, map);
    int side = mote_max_int(image->width, image->height);
    texels from = {image->pixels, image->width, image->height, GL_RGBA8,
                   side > LARGEST_UNFILTERED_SIDE ? level_of(side) : 0};
    return texture ? texture : add_plain(cache, key, from, material, error);
}

const mote_gl_texture *mote_gl_find_rows(mote_gl_cache *cache, const mote_material_data *material,
                                         bool srgb, mote_error *error) {
    uint64_t key = mote_gl_key(material->look.rows_key, AS_ROWS);
    const mote_gl_texture *texture = mote_gl_cache_find(cache, key);
    if (texture) {
        return texture;
    }
    uint8_t pixels[MOTE_ROW_COUNT][ROW_LENGTH * 4];
    for (int row = 0; row < MOTE_ROW_COUNT; row++) {
        for (int i = 0; i < ROW_LENGTH * 4; i++) {
            int column = i / 4;
            float value =
                mote_curve_at(material->look.rows[row][i % 4], (float)column / (ROW_LENGTH - 1));
            pixels[row][i] = (uint8_t)lroundf(mote_clamp(value, 0, 1) * 255);
        }
    }
    texels from = {pixels, ROW_LENGTH, MOTE_ROW_COUNT, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, 0};
    return add_plain(cache, key, from, material, error);
}
