#include "driver.h"

#include "base/memory.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct tier_def {
    host_profile profile;
    int major, minor;
    const char *version;    // the GL_VERSION to show, or NULL for the driver's own
    const char *extensions; // those to hide, as MESA_EXTENSION_OVERRIDE lists them
} tier_def;

static const tier_def tiers[TIER_COUNT] = {
    [TIER_CORE] = {HOST_CORE, 4, 5, NULL, ""},
    [TIER_CORE_COPYING] = {HOST_CORE, 4, 5, NULL, ""},
    [TIER_COMPATIBILITY] = {HOST_COMPATIBILITY, 4, 5, NULL, ""},
    [TIER_GL33] = {HOST_CORE, 3, 3, "3.3",
                   "-GL_ARB_buffer_storage -GL_ARB_clip_control -GL_ARB_draw_buffers_blend"},
    [TIER_GL41] = {HOST_CORE, 4, 1, "4.1", "-GL_ARB_buffer_storage -GL_ARB_clip_control"},
    [TIER_ES30] = {HOST_ES, 3, 0, "OpenGL ES 3.0", "-GL_EXT_buffer_storage"},
    [TIER_ES32] = {HOST_ES, 3, 2, "OpenGL ES 3.2", ""},
};

enum { MOST_BUFFERS = 1024 };

static struct {
    const tier_def *tier;
    host_loader loader;
    struct {
        GLenum name;
        GLint value;
    } overrides[16];
    int override_count;
    bool webgl;
    const char *added_extension;
    GLenum buffer_kinds[MOST_BUFFERS]; // by name: the first target of each, or 0
    GLenum active_texture;
    uint32_t buffer_texture_units; // a bit for each that has one bound
} driver;

driver_counts driver_calls;

#define REAL(type, name) ((PFNGL##type##PROC)driver.loader("gl" #name))

static const GLubyte *real_string(GLenum name) {
    return ((PFNGLGETSTRINGPROC)driver.loader("glGetString"))(name);
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    if (name == GL_VERSION && driver.webgl) {
        return (const GLubyte *)"OpenGL ES 3.0 (WebGL 2.0)";
    }
    bool lowered = name == GL_VERSION && driver.tier->version;
    return lowered ? (const GLubyte *)driver.tier->version : real_string(name);
}

// A hidden extension is renamed, so that the count and the indices of the rest stay as they are.
static const GLubyte *GLAD_API_PTR get_indexed_string(GLenum name, GLuint index) {
    if (driver.added_extension && index == 0) {
        return (const GLubyte *)driver.added_extension;
    }
    const GLubyte *text = ((PFNGLGETSTRINGIPROC)driver.loader("glGetStringi"))(name, index);
    const char *listed = text ? strstr(driver.tier->extensions, (const char *)text) : NULL;
    bool hidden = listed && strcspn(listed, " ") == strlen((const char *)text);
    return hidden ? (const GLubyte *)"GL_hidden" : text;
}

static void GLAD_API_PTR get_integers(GLenum name, GLint *values) {
    driver_calls.queries++;
    ((PFNGLGETINTEGERVPROC)driver.loader("glGetIntegerv"))(name, values);
    for (int i = 0; i < driver.override_count; i++) {
        if (driver.overrides[i].name == name) {
            *values = driver.overrides[i].value;
        }
    }
}

static void GLAD_API_PTR get_buffer_size(GLenum target, GLenum name, GLint64 *value) {
    driver_calls.queries++;
    REAL(GETBUFFERPARAMETERI64V, GetBufferParameteri64v)(target, name, value);
}

static GLenum GLAD_API_PTR get_error(void) {
    driver_calls.queries++;
    return REAL(GETERROR, GetError)();
}

static GLboolean GLAD_API_PTR is_enabled(GLenum name) {
    driver_calls.queries++;
    return REAL(ISENABLED, IsEnabled)(name);
}

static GLboolean GLAD_API_PTR is_program(GLuint name) {
    driver_calls.queries++;
    return REAL(ISPROGRAM, IsProgram)(name);
}

static GLenum GLAD_API_PTR wait_for_fence(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    driver_calls.queries++;
    return REAL(CLIENTWAITSYNC, ClientWaitSync)(fence, flags, timeout);
}

static void GLAD_API_PTR link_program(GLuint program) {
    driver_calls.links++;
    REAL(LINKPROGRAM, LinkProgram)(program);
}

static void GLAD_API_PTR upload_texture(GLenum target, GLint level, GLint stored, GLsizei width,
                                        GLsizei height, GLint border, GLenum format, GLenum type,
                                        const void *pixels) {
    driver_calls.texture_uploads++;
    REAL(TEXIMAGE2D, TexImage2D)
    (target, level, stored, width, height, border, format, type, pixels);
}

static void GLAD_API_PTR make_buffers(GLsizei count, GLuint *names) {
    REAL(GENBUFFERS, GenBuffers)(count, names);
    for (int i = 0; i < count; i++) {
        driver.buffer_kinds[names[i] % MOST_BUFFERS] = 0;
    }
}

static void GLAD_API_PTR bind_buffer(GLenum target, GLuint buffer) {
    GLenum *kind = &driver.buffer_kinds[buffer % MOST_BUFFERS];
    *kind = *kind ? *kind : target;
    if (driver.webgl && buffer != 0) {
        cr_assert((*kind == GL_ELEMENT_ARRAY_BUFFER) == (target == GL_ELEMENT_ARRAY_BUFFER),
                  "buffer %u is bound to %#x, having been bound to %#x", buffer, target, *kind);
    }
    REAL(BINDBUFFER, BindBuffer)(target, buffer);
}

static void GLAD_API_PTR activate_texture(GLenum unit) {
    driver.active_texture = unit;
    REAL(ACTIVETEXTURE, ActiveTexture)(unit);
}

static void GLAD_API_PTR bind_texture(GLenum target, GLuint texture) {
    uint32_t unit = target == GL_TEXTURE_BUFFER ? 1U << driver.active_texture % 32 : 0;
    driver.buffer_texture_units = (driver.buffer_texture_units & ~unit) | (texture ? unit : 0);
    REAL(BINDTEXTURE, BindTexture)(target, texture);
}

static void GLAD_API_PTR store_buffer(GLenum target, GLsizeiptr size, const void *bytes,
                                      GLenum usage) {
    driver_calls.stores_under_buffer_texture += driver.buffer_texture_units != 0;
    REAL(BUFFERDATA, BufferData)(target, size, bytes, usage);
}

mote_gl_function driver_loader(const char *name) {
#define WRAP(call, function)                                                                       \
    { "gl" #call, (mote_gl_function)(function) }
    static const struct {
        const char *name;
        mote_gl_function function;
    } wrapped[] = {WRAP(GetString, get_string),
                   WRAP(GetStringi, get_indexed_string),
                   WRAP(GetIntegerv, get_integers),
                   WRAP(GetBufferParameteri64v, get_buffer_size),
                   WRAP(GetError, get_error),
                   WRAP(IsEnabled, is_enabled),
                   WRAP(IsProgram, is_program),
                   WRAP(ClientWaitSync, wait_for_fence),
                   WRAP(LinkProgram, link_program),
                   WRAP(TexImage2D, upload_texture),
                   WRAP(GenBuffers, make_buffers),
                   WRAP(BindBuffer, bind_buffer),
                   WRAP(ActiveTexture, activate_texture),
                   WRAP(BindTexture, bind_texture),
                   WRAP(BufferData, store_buffer)};
    for (int i = 0; i < MOTE_COUNT_OF(wrapped); i++) {
        if (strcmp(name, wrapped[i].name) == 0) {
            return wrapped[i].function;
        }
    }
    return driver.loader(name);
}

void driver_add_extension(const char *name) {
    driver.added_extension = name;
}

void driver_play_webgl(void) {
    driver.webgl = true;
}

void driver_override(GLenum name, GLint value) {
    cr_assert(driver.override_count < MOTE_COUNT_OF(driver.overrides));
    driver.overrides[driver.override_count].name = name;
    driver.overrides[driver.override_count++].value = value;
}

bool driver_has_extension(const char *name) {
    GLint count = 0;
    get_integers(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        if (strcmp((const char *)get_indexed_string(GL_EXTENSIONS, i), name) == 0) {
            return true;
        }
    }
    return false;
}

bool driver_is_llvmpipe(void) {
    return strncmp((const char *)real_string(GL_RENDERER), "llvmpipe", strlen("llvmpipe")) == 0;
}

void driver_require(bool present, const char *feature) {
    if (!present) {
        cr_assert(!driver_is_llvmpipe(), "llvmpipe should have %s", feature);
        cr_skip_test("the driver lacks %s", feature);
    }
}

void driver_restrict_mesa(tier which) {
    if (which == TIER_GL33 || which == TIER_GL41) {
        setenv("MESA_GL_VERSION_OVERRIDE", which == TIER_GL33 ? "3.3" : "4.1FC", 1);
        setenv("MESA_GLSL_VERSION_OVERRIDE", which == TIER_GL33 ? "330" : "410", 1);
        setenv("MESA_EXTENSION_OVERRIDE", tiers[which].extensions, 1);
    } else if (which == TIER_ES30) {
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    }
}

host_context *driver_open(tier which, host_def def) {
    driver.tier = &tiers[which];
    def.profile = driver.tier->profile;
    // Some drivers give exactly the version that is asked for, and others their newest.
    def.major = driver.tier->major;
    def.minor = driver.tier->minor;
    mote_error error;
    host_context *host = host_create(&def, &error);
    bool new_enough = host != NULL;
    if (!new_enough) {
        def.major = 3;
        def.minor = def.profile == HOST_ES ? 0 : 3;
        host = host_create(&def, &error);
    }
    cr_assert(host, "%s", error.message);
    driver.loader = host_get_loader(host);
    if (driver.tier->version || driver_is_llvmpipe()) {
        driver_require(new_enough, "this version of OpenGL");
    }
    return host;
}
