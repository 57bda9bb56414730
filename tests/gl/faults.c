// Fails each allocation and each GL call that makes something, in turn.
#include "busy_scene.h"

#include <string.h>

static long calls, fail_at;
static const char *failed; // the call that was made to fail

static bool passes(const char *name) {
    if (++calls == fail_at) {
        failed = name;
    }
    return calls != fail_at;
}

#define GENERATOR(name)                                                                            \
    static void GLAD_API_PTR faulty_##name(GLsizei count, GLuint *names) {                         \
        *names = 0;                                                                                \
        if (passes(#name)) {                                                                       \
            GL.name(count, names);                                                                 \
        }                                                                                          \
    }
#define ACTION(name, parameters, ...)                                                              \
    static void GLAD_API_PTR faulty_##name parameters {                                            \
        if (passes(#name)) {                                                                       \
            GL.name(__VA_ARGS__);                                                                  \
        }                                                                                          \
    }

GENERATOR(GenBuffers)
GENERATOR(GenTextures)
GENERATOR(GenSamplers)
GENERATOR(GenVertexArrays)
ACTION(BufferData, (GLenum a, GLsizeiptr b, const void *c, GLenum d), a, b, c, d)
ACTION(BufferStorage, (GLenum a, GLsizeiptr b, const void *c, GLbitfield d), a, b, c, d)
ACTION(CompileShader, (GLuint shader), shader)
ACTION(LinkProgram, (GLuint program), program)

static void *GLAD_API_PTR faulty_MapBufferRange(GLenum a, GLintptr b, GLsizeiptr c, GLbitfield d) {
    return passes("MapBufferRange") ? GL.MapBufferRange(a, b, c, d) : NULL;
}

static void GLAD_API_PTR faulty_TexImage2D(GLenum a, GLint b, GLint c, GLsizei d, GLsizei e,
                                           GLint f, GLenum g, GLenum h, const void *i) {
    if (fixture.tier == TIER_ES30 || passes("TexImage2D")) { // there, a failure cannot be seen
        GL.TexImage2D(a, b, c, d, e, f, g, h, i);
    }
}

static void GLAD_API_PTR faulty_TexImage3D(GLenum a, GLint b, GLint c, GLsizei d, GLsizei e,
                                           GLsizei f, GLint g, GLenum h, GLenum i, const void *j) {
    if (passes("TexImage3D")) {
        GL.TexImage3D(a, b, c, d, e, f, g, h, i, j);
    }
}

static GLuint GLAD_API_PTR faulty_CreateShader(GLenum stage) {
    return passes("CreateShader") ? GL.CreateShader(stage) : 0;
}

static GLuint GLAD_API_PTR faulty_CreateProgram(void) {
    return passes("CreateProgram") ? GL.CreateProgram() : 0;
}

static mote_gl_function faulty_loader(const char *name) {
#define FAULTY(call)                                                                               \
    { "gl" #call, (mote_gl_function)faulty_##call }
    static const struct {
        const char *name;
        mote_gl_function function;
    } faulty[] = {FAULTY(GenBuffers),      FAULTY(GenTextures),   FAULTY(GenSamplers),
                  FAULTY(GenVertexArrays), FAULTY(BufferData),    FAULTY(BufferStorage),
                  FAULTY(CompileShader),   FAULTY(LinkProgram),   FAULTY(MapBufferRange),
                  FAULTY(CreateShader),    FAULTY(CreateProgram), FAULTY(TexImage2D),
                  FAULTY(TexImage3D)};
    for (int i = 0; i < MOTE_COUNT_OF(faulty); i++) {
        if (strcmp(name, faulty[i].name) == 0) {
            return faulty[i].function;
        }
    }
    return driver_loader(name);
}

static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 4096; name++) {
        count += GL.IsBuffer(name) + GL.IsTexture(name) + GL.IsSampler(name) +
                 GL.IsVertexArray(name) + GL.IsShader(name) + GL.IsProgram(name);
    }
    return count;
}

// Makes a renderer and draws. If that fails, checks that it says why and draws well the next time.
static mote_result attempt(void) {
    mote_error error = {0};
    mote_gl *renderer = mote_gl_create(&fixture.def, &error);
    if (renderer && draw_busy_scene(renderer) != MOTE_OK) {
        error = *mote_gl_error(renderer);
        host_clear(fixture.host, BLACK);
        MUST(draw_busy_scene(renderer));
        expect_busy_scene();
    }
    mote_gl_destroy(renderer);
    cr_expect(error.code == MOTE_OK || strlen(error.message) > 10);
    EXPECT_EQUAL(fixture.heap.blocks, 0);
    return error.code;
}

static int start_without_renderer(void) {
    mote_gl_destroy(fixture.renderer);
    fixture.renderer = NULL;
    build_busy_scene();
    return count_gl_objects();
}

static void fail_each_gl_call(void) {
    int objects = start_without_renderer();
    fixture.def.loader = faulty_loader;
    do {
        fail_at++;
        calls = 0;
        failed = NULL;
        mote_result result = attempt();
        cr_expect(result == (failed ? MOTE_ERROR_GL : MOTE_OK), "call %ld, %s, gave %d", fail_at,
                  failed ? failed : "none", result);
        EXPECT_EQUAL(count_gl_objects(), objects);
    } while (failed);
    cr_expect(fail_at > 45);
}

TEST_BOTH_PATHS(faults, in_each_gl_call_give_an_error_and_no_leak) {
    fail_each_gl_call();
}

TEST_GL(faults, in_making_the_overflow_texture_do_too) {
    driver_override(GL_MAX_VERTEX_ATTRIBS, 4);
    fail_each_gl_call();
}

TEST_BOTH_PATHS(faults, in_each_allocation_give_an_error_and_no_leak) {
    int objects = start_without_renderer();
    long allocation = 0;
    do {
        fixture.heap.fail_at = fixture.heap.calls + ++allocation;
        fixture.heap.failures = 0;
        mote_result result = attempt();
        cr_expect(result == (fixture.heap.failures ? MOTE_ERROR_MEMORY : MOTE_OK),
                  "allocation %ld gave %d", allocation, result);
        EXPECT_EQUAL(count_gl_objects(), objects);
    } while (fixture.heap.failures > 0);
    cr_expect(allocation > 30);
}

TEST_GL(faults, in_mapping_a_larger_buffer_leave_a_sprite_batch_as_it_was) {
    static float many[5000][MOTE_SPRITE_FLOATS];
    driver_require(fixture.api.buffer_storage, "buffer storage");
    fixture.def.loader = faulty_loader;
    fixture_renew();
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(mote_sprite_batch_set_data(batch, (float[]){32, 32, 0, 8, 8, 1, 0}, NULL, 1, NULL));
    fail_at = calls + 3;
    EXPECT_EQUAL(mote_sprite_batch_set_data(batch, (float *)many, NULL, 5000, NULL), MOTE_ERROR_GL);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "could not map");
    fixture_draw_sprites(BLACK, batch);
    EXPECT_LIT(28, 28, 36, 36);
}
