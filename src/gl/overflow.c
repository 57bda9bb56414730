#include "gl/overflow.h"

#include "base/error.h"

// What GL 3.3, ES 3.0 and WebGL 2 promise between them; 2^30 words in all.
enum { MAX_SIDE = 2048, MAX_LAYERS = 256, WORD = sizeof(uint32_t) };

_Static_assert((int64_t)MAX_SIDE *MAX_SIDE *MAX_LAYERS <= INT32_MAX,
               "shaders index the overflow texture with an int");

// The texture's width, and also its height when it has more than one layer.
static size_t side_of(const mote_gl_api *api) {
    return (size_t)(api->max_texture_side < MAX_SIDE ? api->max_texture_side : MAX_SIDE);
}

// Each stream starts a row.
static size_t rows_in_stream(const mote_gl_api *api, const mote_gl_command *command) {
    return (command->stream_length + side_of(api) - 1) / side_of(api);
}

// Makes the bound texture hold at least `rows`.
static mote_result reserve(mote_gl_overflow *overflow, size_t rows, mote_error *error) {
    if (rows <= (size_t)overflow->height * (size_t)overflow->layers) {
        return MOTE_OK;
    }
    const GladGLContext *gl = &overflow->api->gl;
    size_t side = side_of(overflow->api);
    rows += rows / 4;
    mote_gl_label(overflow->api, GL_TEXTURE, overflow->texture, "overflow");
    size_t layers = (rows + side - 1) / side;
    overflow->height = (int)(rows < side ? rows : side);
    overflow->layers = layers < MAX_LAYERS ? (int)layers : MAX_LAYERS;
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    // The sampler overrides these, but some drivers check an integer texture's own filters too.
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32UI, (GLsizei)side, overflow->height,
                   overflow->layers, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    GLint height = overflow->height;
    GLint depth = overflow->layers;
    // ES 3.0 cannot tell whether it worked, short of taking the host's errors.
    if (gl->GetTexLevelParameteriv) {
        gl->GetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_HEIGHT, &height);
        gl->GetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_DEPTH, &depth);
    }
    if (height != overflow->height || depth != overflow->layers) {
        unsigned long long bytes = mote_gl_overflow_bytes(overflow);
        overflow->height = overflow->layers = 0;
        return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not allocate a texture of %llu bytes",
                         bytes);
    }
    return MOTE_OK;
}

// From `offset` in the unpack buffer: whole rows to the end of each layer, then any part of a row.
static void copy_stream(const mote_gl_overflow *overflow, size_t offset, size_t words, size_t row) {
    size_t side = side_of(overflow->api);
    while (words > 0) {
        size_t width = words < side ? words : side;
        size_t rows_left = side - row % side;
        size_t rows = words / width < rows_left ? words / width : rows_left;
        overflow->api->gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, (GLint)(row % side),
                                        (GLint)(row / side), (GLsizei)width, (GLsizei)rows, 1,
                                        GL_RED_INTEGER, GL_UNSIGNED_INT, mote_gl_offset(offset));
        row += rows;
        words -= width * rows;
        offset += width * rows * WORD;
    }
}

static void copy_streams(const mote_gl_overflow *overflow, mote_gl_command *commands,
                         size_t count) {
    const mote_gl_api *api = overflow->api;
    size_t row = 0;
    for (mote_gl_command *command = commands; command < commands + count; command++) {
        for (int i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
            if (command->shading.program->variant.overflow >> i & 1) {
                api->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, command->buffer);
                copy_stream(overflow, command->starts[i], command->stream_length, row);
                command->overflow_texture = overflow->texture;
                command->starts[i] = row * side_of(api) * WORD;
                row += rows_in_stream(api, command);
            }
        }
    }
    // Left bound, it would spoil the uploads of a host that has `restore_state` off.
    api->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

mote_result mote_gl_overflow_fill(mote_gl_overflow *overflow, mote_gl_command *commands,
                                  size_t count, mote_error *error) {
    const mote_gl_api *api = overflow->api;
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned streams = commands[i].shading.program->variant.overflow;
        rows +=
            streams ? (size_t)mote_count_planes(streams) * rows_in_stream(api, &commands[i]) : 0;
    }
    if (rows == 0) {
        return MOTE_OK;
    }
    if (rows > side_of(api) * MAX_LAYERS) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "the frame has more than %llu bytes of particle data beyond this GPU's "
                         "vertex attributes; draw fewer particles, or use fewer shader inputs",
                         (unsigned long long)side_of(api) * side_of(api) * MAX_LAYERS * WORD);
    }
    if (!overflow->texture) {
        api->gl.GenTextures(1, &overflow->texture);
    }
    if (!overflow->texture) {
        return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not make a texture");
    }
    mote_gl_upload_guard guard;
    mote_gl_begin_upload(&guard, api, GL_TEXTURE_2D_ARRAY, overflow->texture);
    mote_result result = reserve(overflow, rows, error);
    if (result == MOTE_OK) {
        copy_streams(overflow, commands, count);
    }
    mote_gl_end_upload(&guard);
    return result;
}

size_t mote_gl_overflow_bytes(const mote_gl_overflow *overflow) {
    return side_of(overflow->api) * (size_t)overflow->height * (size_t)overflow->layers * WORD;
}

void mote_gl_overflow_release(mote_gl_overflow *overflow, bool lost) {
    if (overflow->texture && !lost) {
        overflow->api->gl.DeleteTextures(1, &overflow->texture);
    }
    *overflow = (mote_gl_overflow){.api = overflow->api};
}
