// EGL displays are shared by the whole process, so none is terminated.
#include "host/egl.h"

#ifdef HOST_HAS_EGL

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

typedef struct egl_context {
    EGLDisplay display;
    EGLContext context;
    EGLenum api;
} egl_context;

static bool set_current(void *native, bool current) {
    const egl_context *egl = native;
    return eglBindAPI(egl->api) && eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                                  current ? egl->context : EGL_NO_CONTEXT);
}

static void close_context(egl_context *egl) {
    if (eglGetCurrentContext() == egl->context) {
        set_current(egl, false);
    }
    eglDestroyContext(egl->display, egl->context);
}

static void destroy(void *native) {
    close_context(native);
    free(native);
}

static EGLContext create_context(EGLDisplay display, const host_def *def) {
    const EGLint profile = def->profile == HOST_CORE ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                     : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    // The KHR flags work in EGL 1.4 too, which refuses EGL_CONTEXT_OPENGL_DEBUG.
    // ES has no profiles, so its list ends one pair early.
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 def->major,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 def->minor,
                                 EGL_CONTEXT_FLAGS_KHR,
                                 def->debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
                                 def->profile == HOST_ES ? EGL_NONE
                                                         : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 profile,
                                 EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static bool try_platform(egl_context *egl, const host_def *def, EGLenum platform, void *native) {
    egl->display = eglGetPlatformDisplay(platform, native, NULL);
    if (egl->display == EGL_NO_DISPLAY || !eglInitialize(egl->display, NULL, NULL) ||
        !eglBindAPI(egl->api)) {
        return false;
    }
    egl->context = create_context(egl->display, def);
    if (egl->context == EGL_NO_CONTEXT) {
        return false;
    }
    if (!set_current(egl, true)) {
        eglDestroyContext(egl->display, egl->context);
        return false;
    }
    return true;
}

// Whether the current context draws on the CPU. Only its name tells: Mesa falls back to these
// drivers even on a GPU's device, if it cannot drive that GPU.
static bool is_software(void) {
    enum { RENDERER = 0x1F01 };
    typedef const char *(HOST_GL_CALL * get_string)(unsigned name);
    const char *name = ((get_string)eglGetProcAddress("glGetString"))(RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static bool is_software_device(EGLDeviceEXT device) {
    const PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

// Takes the first context that a GPU draws, or else the first of any kind.
static bool open_best(egl_context *egl, const host_def *def) {
    bool found = try_platform(egl, def, EGL_PLATFORM_SURFACELESS_MESA, NULL);
    if (found && (!is_software() || getenv("LIBGL_ALWAYS_SOFTWARE"))) {
        return true;
    }
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query || !query(MAX_DEVICES, devices, &count)) {
        return found;
    }
    for (EGLint i = 0; i < count; i++) {
        egl_context other = {.api = egl->api};
        if ((found && is_software_device(devices[i])) ||
            !try_platform(&other, def, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            continue;
        }
        const bool hardware = !is_software();
        if (found) {
            close_context(hardware ? egl : &other);
        }
        if (hardware || !found) {
            *egl = other;
            found = true;
        }
        if (hardware) {
            break;
        }
    }
    return found && set_current(egl, true);
}

const char *host_egl_open(const host_def *def, host_driver *driver) {
    egl_context *egl = calloc(1, sizeof *egl);
    if (!egl) {
        return "out of memory";
    }
    egl->api = def->profile == HOST_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
    if (!open_best(egl, def)) {
        free(egl);
        return "no EGL driver offers it";
    }
    *driver = (host_driver){eglGetProcAddress, set_current, destroy, egl};
    return NULL;
}

#else

const char *host_egl_open(const host_def *def, host_driver *driver) {
    (void)def;
    (void)driver;
    return "this build has no EGL";
}

#endif
