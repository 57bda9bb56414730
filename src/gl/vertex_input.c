#include "gl/vertex_input.h"

#include "base/error.h"
#include "gl/indices.h"

mote_result mote_gl_make_vertex_input(mote_gl_vertex_input *input, const mote_gl_api *api,
                                      mote_error *error) {
    *input = (mote_gl_vertex_input){.api = api};
    api->gl.GenVertexArrays(1, &input->vertex_array);
    api->gl.GenTextures(1, &input->buffer_texture);
    if (!input->vertex_array || !api->upload_array || !input->buffer_texture) {
        return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not make a vertex array or texture");
    }
    return mote_gl_make_quad_indices(api, &input->quad_indices, error);
}

void mote_gl_delete_vertex_input(const mote_gl_vertex_input *input) {
    const GladGLContext *gl = &input->api->gl;
    gl->DeleteVertexArrays(1, &input->vertex_array);
    gl->DeleteTextures(1, &input->buffer_texture);
    gl->DeleteBuffers(1, &input->quad_indices);
}

void mote_gl_detach_buffers(mote_gl_vertex_input *input) {
    const GladGLContext *gl = &input->api->gl;
    GLuint vertex_array = 0;
    GLuint texture = 0;
    gl->GenVertexArrays(1, &vertex_array);
    gl->GenTextures(1, &texture);
    if (vertex_array) {
        gl->DeleteVertexArrays(1, &input->vertex_array);
        input->vertex_array = vertex_array;
        input->enabled = 0;
    }
    if (texture) {
        gl->DeleteTextures(1, &input->buffer_texture);
        input->buffer_texture = texture;
    }
}

static void enable_attributes(mote_gl_vertex_input *input, int count) {
    const GladGLContext *gl = &input->api->gl;
    while (input->enabled < count) {
        gl->EnableVertexAttribArray((GLuint)input->enabled++);
    }
    while (input->enabled > count) {
        gl->DisableVertexAttribArray((GLuint)--input->enabled);
    }
}

// The compatibility profile draws only with the first attribute enabled, even if the program has
// none. Any buffer with a byte for each vertex will do.
static void set_no_attributes(mote_gl_vertex_input *input, GLuint buffer) {
    const GladGLContext *gl = &input->api->gl;
    enable_attributes(input, input->api->compatibility ? 1 : 0);
    if (input->api->compatibility) {
        gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
        gl->VertexAttribIPointer(0, 1, GL_UNSIGNED_BYTE, 0, NULL);
        gl->VertexAttribDivisor(0, 0);
    }
}

// Returns the first location that is left.
static GLuint set_mesh_attributes(const GladGLContext *gl, const mote_gl_mesh *mesh) {
    enum { BYTES = 4 * sizeof(float) };
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    for (GLuint i = 0; i < MOTE_GL_MESH_ATTRIBUTES; i++) {
        gl->VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, MOTE_GL_MESH_ATTRIBUTES * BYTES,
                                mote_gl_offset((size_t)i * BYTES));
        gl->VertexAttribDivisor(i, 0);
    }
    return MOTE_GL_MESH_ATTRIBUTES;
}

void mote_gl_set_attributes(mote_gl_vertex_input *input, const mote_gl_command *command) {
    const GladGLContext *gl = &input->api->gl;
    mote_gl_variant variant = command->shading.program->variant;
    unsigned streams = mote_gl_attribute_streams(variant);
    if (streams == 0 && !command->mesh) {
        set_no_attributes(input, command->buffer);
        return;
    }
    // A ribbon's streams step with the vertex, and a quad's with the instance.
    GLuint divisor = variant.features & MOTE_GL_RIBBON ? 0 : 1;
    GLuint location = command->mesh ? set_mesh_attributes(gl, command->mesh) : 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, command->buffer);
    for (int i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
        if (streams >> i & 1) {
            gl->VertexAttribIPointer(location, 1, GL_UNSIGNED_INT, command->strides[i],
                                     mote_gl_offset(command->starts[i]));
            gl->VertexAttribDivisor(location++, divisor);
        }
    }
    enable_attributes(input, (int)location);
}
