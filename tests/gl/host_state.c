#include "host_state.h"

#include <string.h>

enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, UNITS = 19, ATTRIBUTES = 16 };

static const GLenum switches[] = {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DEPTH_TEST,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE, GL_POLYGON_OFFSET_FILL};
static const GLenum desktop_switches[] = {
    GL_COLOR_LOGIC_OP, GL_SAMPLE_ALPHA_TO_ONE, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE7};
static const GLenum compatibility_switches[] = {ALPHA_TEST, POLYGON_STIPPLE};

static const GLenum settings[] = {GL_CURRENT_PROGRAM,
                                  GL_VERTEX_ARRAY_BINDING,
                                  GL_ARRAY_BUFFER_BINDING,
                                  GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                  GL_PIXEL_UNPACK_BUFFER_BINDING,
                                  GL_UNIFORM_BUFFER_BINDING,
                                  GL_ACTIVE_TEXTURE,
                                  GL_BLEND,
                                  GL_BLEND_SRC_RGB,
                                  GL_BLEND_DST_RGB,
                                  GL_BLEND_SRC_ALPHA,
                                  GL_BLEND_DST_ALPHA,
                                  GL_BLEND_EQUATION_RGB,
                                  GL_BLEND_EQUATION_ALPHA,
                                  GL_BLEND_COLOR,
                                  GL_DEPTH_WRITEMASK,
                                  GL_DEPTH_FUNC,
                                  GL_CULL_FACE_MODE,
                                  GL_FRONT_FACE,
                                  GL_UNPACK_ALIGNMENT,
                                  GL_UNPACK_ROW_LENGTH,
                                  GL_UNPACK_SKIP_ROWS,
                                  GL_UNPACK_SKIP_PIXELS,
                                  GL_UNPACK_IMAGE_HEIGHT,
                                  GL_UNPACK_SKIP_IMAGES,
                                  GL_DRAW_FRAMEBUFFER_BINDING,
                                  GL_READ_FRAMEBUFFER_BINDING,
                                  GL_VIEWPORT,
                                  GL_SCISSOR_TEST,
                                  GL_SCISSOR_BOX,
                                  GL_STENCIL_TEST,
                                  GL_COLOR_WRITEMASK,
                                  GL_DITHER};
static const GLenum desktop_settings[] = {GL_POLYGON_MODE, GL_UNPACK_SWAP_BYTES,
                                          GL_PROVOKING_VERTEX, GL_FRAMEBUFFER_SRGB};

static void enable_all(const GLenum *names, int count) {
    for (int i = 0; i < count; i++) {
        GL.Enable(names[i]);
    }
}

static void use_own_program(void) {
    const char *bodies[] = {"void main() { gl_Position = vec4(0.0); }", "void main() {}"};
    GLuint program = GL.CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = GL.CreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        const char *parts[] = {fixture.api.es ? "#version 300 es\n" : "#version 330\n", bodies[i]};
        GL.ShaderSource(shader, 2, parts, NULL);
        GL.CompileShader(shader);
        GL.AttachShader(program, shader);
    }
    GL.LinkProgram(program);
    GL.UseProgram(program);
}

static void scramble_textures(void) {
    for (GLuint unit = 0; unit < UNITS; unit++) {
        GLuint names[4];
        GLuint sampler = 0;
        GL.GenTextures(4, names);
        GL.GenSamplers(1, &sampler);
        GL.ActiveTexture(GL_TEXTURE0 + unit);
        GL.BindTexture(GL_TEXTURE_2D, names[0]);
        GL.BindTexture(GL_TEXTURE_2D_ARRAY, names[2]);
        GL.BindTexture(GL_TEXTURE_CUBE_MAP, names[3]);
        GL.BindSampler(unit, sampler);
        if (fixture.api.fetch_bytes > 0) {
            GL.BindTexture(GL_TEXTURE_BUFFER, names[1]);
        }
    }
    GL.ActiveTexture(GL_TEXTURE5);
    GL.PixelStorei(GL_UNPACK_ALIGNMENT, 8);
    GL.PixelStorei(GL_UNPACK_ROW_LENGTH, 37);
    GL.PixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    GL.PixelStorei(GL_UNPACK_SKIP_PIXELS, 5);
    GL.PixelStorei(GL_UNPACK_IMAGE_HEIGHT, 11);
    GL.PixelStorei(GL_UNPACK_SKIP_IMAGES, 2);
}

static void scramble_buffers(void) {
    const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                              GL_UNIFORM_BUFFER};
    GLuint name = 0;
    GL.GenVertexArrays(1, &name);
    GL.BindVertexArray(name);
    GL.EnableVertexAttribArray(2);
    for (int i = 0; i < MOTE_COUNT_OF(targets); i++) {
        GL.GenBuffers(1, &name);
        GL.BindBuffer(targets[i], name);
    }
}

static void scramble_desktop(void) {
    enable_all(desktop_switches, MOTE_COUNT_OF(desktop_switches));
    GL.LogicOp(GL_XOR);
    GL.PrimitiveRestartIndex(1);
    GL.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    GL.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    GL.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    if (fixture.tier == TIER_COMPATIBILITY) {
        typedef void(GLAD_API_PTR * alpha_function)(GLenum, GLfloat);
        typedef void(GLAD_API_PTR * stipple_function)(const GLubyte *);
        ((alpha_function)fixture.def.loader("glAlphaFunc"))(GL_NEVER, 0);
        ((stipple_function)fixture.def.loader("glPolygonStipple"))((const GLubyte[128]){0});
        enable_all(compatibility_switches, MOTE_COUNT_OF(compatibility_switches));
        GL.PolygonMode(GL_BACK, GL_POINT);
    }
}

void scramble_state(void) {
    if (!fixture.api.es) {
        scramble_desktop();
    }
    use_own_program();
    scramble_textures();
    scramble_buffers();
    enable_all(switches, MOTE_COUNT_OF(switches));
    GL.CullFace(GL_FRONT_AND_BACK);
    GL.FrontFace(GL_CW);
    GL.DepthFunc(GL_NEVER);
    GL.DepthMask(GL_TRUE);
    GL.Disable(GL_BLEND);
    GL.BlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_DST_ALPHA);
    GL.BlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MIN);
    if (fixture.api.indexed_enable) {
        GL.Enablei(GL_BLEND, 1);
    }
    if (fixture.api.indexed_blend) {
        GL.BlendFuncSeparatei(1, GL_ZERO, GL_ZERO, GL_ONE, GL_ONE);
        GL.BlendEquationi(1, GL_MAX);
    }
}

static GLint *add_item(state_dump *dump, GLenum name, GLuint index) {
    cr_assert(dump->count < MOTE_COUNT_OF(dump->items));
    dump->items[dump->count].name = name;
    dump->items[dump->count].index = index;
    return dump->items[dump->count++].values;
}

static void dump_all(state_dump *dump, const GLenum *names, int count, GLuint index) {
    for (int i = 0; i < count; i++) {
        GL.GetIntegerv(names[i], add_item(dump, names[i], index));
    }
}

static void dump_indexed(state_dump *dump) {
    const GLenum bindings[] = {GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_BINDING_2D,
                               GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING,
                               GL_TEXTURE_BINDING_BUFFER};
    GLenum active = (GLenum)mote_gl_integer(&fixture.api, GL_ACTIVE_TEXTURE);
    // The core profile has no default vertex array, though Mesa answers for one.
    bool has_vertex_array = fixture.api.es || fixture.api.compatibility || driver_is_llvmpipe() ||
                            mote_gl_integer(&fixture.api, GL_VERTEX_ARRAY_BINDING) != 0;
    for (GLuint i = 0; i < UNITS; i++) {
        GL.ActiveTexture(GL_TEXTURE0 + i);
        dump_all(dump, bindings, fixture.api.fetch_bytes > 0 ? 5 : 4, i);
        GLint *enabled = add_item(dump, GL_VERTEX_ATTRIB_ARRAY_ENABLED, i);
        if (has_vertex_array && i < ATTRIBUTES) {
            GL.GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, enabled);
        }
    }
    GL.ActiveTexture(active);
    if (fixture.api.indexed_enable) {
        *add_item(dump, GL_BLEND, 1) = GL.IsEnabledi(GL_BLEND, 1);
    }
    if (fixture.api.indexed_blend) {
        GL.GetIntegeri_v(GL_BLEND_SRC_RGB, 1, add_item(dump, GL_BLEND_SRC_RGB, 1));
        GL.GetIntegeri_v(GL_BLEND_EQUATION_RGB, 1, add_item(dump, GL_BLEND_EQUATION_RGB, 1));
    }
}

state_dump dump_state(void) {
    state_dump dump = {0};
    dump_all(&dump, switches, MOTE_COUNT_OF(switches), 0);
    dump_all(&dump, settings, MOTE_COUNT_OF(settings), 0);
    if (!fixture.api.es) {
        dump_all(&dump, desktop_switches, MOTE_COUNT_OF(desktop_switches), 0);
        dump_all(&dump, desktop_settings, MOTE_COUNT_OF(desktop_settings), 0);
    }
    if (fixture.tier == TIER_COMPATIBILITY) {
        dump_all(&dump, compatibility_switches, MOTE_COUNT_OF(compatibility_switches), 0);
    }
    dump_indexed(&dump);
    return dump;
}

void expect_state(const state_dump *before, const char *after_what) {
    state_dump now = dump_state();
    for (int i = 0; i < now.count; i++) {
        cr_expect(memcmp(now.items[i].values, before->items[i].values, sizeof(GLint[4])) == 0,
                  "on tier %d, %s changed state 0x%04X [%u] from %d to %d", fixture.tier,
                  after_what, now.items[i].name, now.items[i].index, before->items[i].values[0],
                  now.items[i].values[0]);
    }
}
