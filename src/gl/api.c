#include "gl/api.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

GLint mote_gl_integer(const mote_gl_api *api, GLenum name) {
    GLint value = 0;
    api->gl.GetIntegerv(name, &value);
    return value;
}

void mote_gl_label(const mote_gl_api *api, GLenum kind, GLuint object, const char *name) {
    if (api->labels) {
        char label[128];
        (void)snprintf(label, sizeof label, "mote: %s", name ? name : "(unnamed)");
        api->gl.ObjectLabel(kind, object, -1, label);
    }
}

void mote_gl_begin_group(const mote_gl_api *api, const char *name) {
    if (api->groups) {
        api->gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
    }
}

void mote_gl_end_group(const mote_gl_api *api) {
    if (api->groups) {
        api->gl.PopDebugGroup();
    }
}

// Ten times the major version plus the minor, from the first number in GL_VERSION.
static long version_number(const char *version) {
    char *end = NULL;
    long major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    return major * 10 + (*end == '.' ? strtol(end + 1, NULL, 10) : 0);
}

static void find_es_features(mote_gl_api *api) {
    GladGLContext *gl = &api->gl;
    gl->BufferStorage = gl->BufferStorageEXT;
    if (!gl->ES_VERSION_3_2) {
        gl->ObjectLabel = gl->ObjectLabelKHR;
        gl->PushDebugGroup = gl->PushDebugGroupKHR;
        gl->PopDebugGroup = gl->PopDebugGroupKHR;
    }
    api->clip_control = gl->EXT_clip_control;
    api->clip_distances = gl->EXT_clip_cull_distance;
    api->indexed_enable = gl->ES_VERSION_3_2;
    api->indexed_blend = gl->ES_VERSION_3_2;
    api->max_index = (uint32_t)mote_gl_integer(api, GL_MAX_ELEMENT_INDEX);
}

static bool has_extension(const mote_gl_api *api, const char *name) {
    for (GLint i = mote_gl_integer(api, GL_NUM_EXTENSIONS) - 1; i >= 0; i--) {
        if (strcmp((const char *)api->gl.GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) {
            return true;
        }
    }
    return false;
}

static void find_desktop_features(mote_gl_api *api) {
    GladGLContext *gl = &api->gl;
    if (!gl->VERSION_4_0) {
        gl->BlendFuncSeparatei = gl->BlendFuncSeparateiARB;
        gl->BlendEquationi = gl->BlendEquationiARB;
        gl->BlendEquationSeparatei = gl->BlendEquationSeparateiARB;
    }
    // NVIDIA reports no profile for a context that was made without asking for one.
    GLint profile = mote_gl_integer(api, GL_CONTEXT_PROFILE_MASK);
    api->compatibility = profile == 0 ? has_extension(api, "GL_ARB_compatibility")
                                      : profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    api->clip_control = gl->ARB_clip_control;
    api->clip_distances = true;
    api->indexed_enable = true;
    api->indexed_blend = gl->BlendFuncSeparatei != NULL;
}

mote_result mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_error *error) {
    *api = (mote_gl_api){.restore_state = true, .query_state = true, .max_index = UINT32_MAX};
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "no OpenGL context is current on this thread, or the loader cannot find "
                         "glGetString");
    }
    api->es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    api->webgl = strstr(version, "WebGL") != NULL;
    api->slow_flat = api->webgl || strstr(version, "ANGLE") != NULL;
    if (version_number(version) < (api->es ? 30 : 33)) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "the context is \"%s\", and mote needs OpenGL 3.3 or OpenGL ES 3.0",
                         version);
    }
    GladGLContext *gl = &api->gl;
#ifdef __EMSCRIPTEN__ // so that the desktop's loader is not downloaded
    int loaded = gladLoadGLES2Context(gl, loader);
#else
    int loaded = api->es ? gladLoadGLES2Context(gl, loader) : gladLoadGLContext(gl, loader);
#endif
    if (!loaded || !gl->DrawElementsInstanced || !gl->GenSamplers || !gl->FenceSync) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "the loader did not find the functions of \"%s\"", version);
    }
    if (api->es) {
        find_es_features(api);
    } else {
        find_desktop_features(api);
    }
    // glad leaves NULL the functions of extensions that the context does not advertise.
    api->buffer_storage = gl->BufferStorage != NULL;
    api->labels = gl->ObjectLabel && gl->PushDebugGroup && gl->PopDebugGroup;
    api->in_debugger = api->labels && has_extension(api, "GL_EXT_debug_tool");
    api->max_texture_side = mote_gl_integer(api, GL_MAX_TEXTURE_SIZE);
    api->max_attributes = mote_gl_integer(api, GL_MAX_VERTEX_ATTRIBS) - MOTE_GL_RESERVED_ATTRIBUTES;
    if (!api->es || gl->ES_VERSION_3_2) {
        size_t words = (size_t)mote_gl_integer(api, GL_MAX_TEXTURE_BUFFER_SIZE);
        api->fetch_bytes = words < SIZE_MAX / 4 ? words * 4 : SIZE_MAX;
    }
    return MOTE_OK;
}
