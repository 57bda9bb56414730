// The GL that this folder uses, declared here so that a program is free to bring its own loader.
// Its names clash with a loader's, so no header that a program needs includes it.
#ifndef HOST_GL_H
#define HOST_GL_H

#include "host/def.h"

enum {
    GL_ONE = 0x0001,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_DEPTH_BUFFER_BIT = 0x0100,
    GL_SRC_ALPHA = 0x0302,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_STENCIL_BUFFER_BIT = 0x0400,
    GL_DEPTH_TEST = 0x0B71,
    GL_BLEND = 0x0BE2,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_HALF_FLOAT = 0x140B,
    GL_COLOR = 0x1800,
    GL_RGBA = 0x1908,
    GL_RENDERER = 0x1F01,
    GL_VERSION = 0x1F02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_RGBA8 = 0x8058,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821A,
    GL_TEXTURE0 = 0x84C0,
    GL_DEPTH_STENCIL = 0x84F9,
    GL_UNSIGNED_INT_24_8 = 0x84FA,
    GL_RGBA16F = 0x881A,
    GL_DEPTH24_STENCIL8 = 0x88F0,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_SRGB8_ALPHA8 = 0x8C43,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_FRAMEBUFFER = 0x8D40,
    GL_RENDERBUFFER = 0x8D41
};

#define HOST_GL_FUNCTIONS(X)                                                                       \
    X(void, ActiveTexture, unsigned)                                                               \
    X(void, AttachShader, unsigned, unsigned)                                                      \
    X(void, BindFramebuffer, unsigned, unsigned)                                                   \
    X(void, BindRenderbuffer, unsigned, unsigned)                                                  \
    X(void, BindTexture, unsigned, unsigned)                                                       \
    X(void, BindVertexArray, unsigned)                                                             \
    X(void, BlendFunc, unsigned, unsigned)                                                         \
    X(void, BlitFramebuffer, int, int, int, int, int, int, int, int, unsigned, unsigned)           \
    X(unsigned, CheckFramebufferStatus, unsigned)                                                  \
    X(void, Clear, unsigned)                                                                       \
    X(void, ClearBufferfv, unsigned, int, const float *)                                           \
    X(void, ClearColor, float, float, float, float)                                                \
    X(void, CompileShader, unsigned)                                                               \
    X(unsigned, CreateProgram, void)                                                               \
    X(unsigned, CreateShader, unsigned)                                                            \
    X(void, DeleteFramebuffers, int, const unsigned *)                                             \
    X(void, DeleteProgram, unsigned)                                                               \
    X(void, DeleteShader, unsigned)                                                                \
    X(void, DeleteTextures, int, const unsigned *)                                                 \
    X(void, DeleteVertexArrays, int, const unsigned *)                                             \
    X(void, Disable, unsigned)                                                                     \
    X(void, DrawArrays, unsigned, int, int)                                                        \
    X(void, DrawBuffers, int, const unsigned *)                                                    \
    X(void, Enable, unsigned)                                                                      \
    X(void, Finish, void)                                                                          \
    X(void, FramebufferRenderbuffer, unsigned, unsigned, unsigned, unsigned)                       \
    X(void, FramebufferTexture2D, unsigned, unsigned, unsigned, unsigned, int)                     \
    X(void, GenFramebuffers, int, unsigned *)                                                      \
    X(void, GenRenderbuffers, int, unsigned *)                                                     \
    X(void, GenTextures, int, unsigned *)                                                          \
    X(void, GenVertexArrays, int, unsigned *)                                                      \
    X(void, GetProgramInfoLog, unsigned, int, int *, char *)                                       \
    X(void, GetProgramiv, unsigned, unsigned, int *)                                               \
    X(void, GetShaderInfoLog, unsigned, int, int *, char *)                                        \
    X(void, GetShaderiv, unsigned, unsigned, int *)                                                \
    X(const char *, GetString, unsigned)                                                           \
    X(int, GetUniformLocation, unsigned, const char *)                                             \
    X(void, LinkProgram, unsigned)                                                                 \
    X(void, PolygonOffset, float, float)                                                           \
    X(void, ReadBuffer, unsigned)                                                                  \
    X(void, ReadPixels, int, int, int, int, unsigned, unsigned, void *)                            \
    X(void, RenderbufferStorage, unsigned, unsigned, int, int)                                     \
    X(void, ShaderSource, unsigned, int, const char *const *, const int *)                         \
    X(void, TexImage2D, unsigned, int, int, int, int, int, unsigned, unsigned, const void *)       \
    X(void, TexParameteri, unsigned, unsigned, int)                                                \
    X(void, Uniform1f, int, float)                                                                 \
    X(void, Uniform1i, int, int)                                                                   \
    X(void, Uniform3f, int, float, float, float)                                                   \
    X(void, UniformMatrix4fv, int, int, unsigned char, const float *)                              \
    X(void, UseProgram, unsigned)                                                                  \
    X(void, Viewport, int, int, int, int)

// NOLINTNEXTLINE(bugprone-macro-parentheses): types and member names cannot stand in parentheses
#define HOST_GL_DECLARE(result, name, ...) result(HOST_GL_CALL *name)(__VA_ARGS__);

typedef struct host_gl {
    HOST_GL_FUNCTIONS(HOST_GL_DECLARE)
} host_gl;

void host_gl_load(host_gl *gl, host_loader loader);

#endif
