#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

#include "host/context.h"

#include <stdio.h>
#include <stdlib.h>

host_def host_default(void) {
    return (host_def){.title = "mote", .width = 1280, .height = 720, .major = 3, .minor = 3};
}

host_def host_default_headless(int width, int height) {
    host_def def = host_default();
    def.headless = true;
    def.width = width;
    def.height = height;
    return def;
}

void host_ask_for_es(host_def *def) {
    def->profile = HOST_ES;
    def->major = 3;
    def->minor = 0;
}

mote_result host_fail(mote_error *error, mote_result code, const char *what, const char *why) {
    if (error) {
        error->code = code;
        (void)snprintf(error->message, sizeof error->message, "%.250s: %.250s", what, why);
    }
    return code;
}

static bool open_driver(host_context *host, const host_def *def, mote_error *error) {
    const char *egl_problem = NULL;
    if (def->headless) {
        egl_problem = host_egl_open(def, &host->driver);
        if (!egl_problem) {
            return true;
        }
    }
    mote_error window_error;
    host_window *window = host_window_open(def, &host->driver, &window_error);
    if (window) {
        host->window = def->headless ? NULL : window;
        return true;
    }
    char what[200];
    (void)snprintf(what, sizeof what, "cannot get an OpenGL%s %d.%d context%s%s",
                   def->profile == HOST_ES ? " ES" : "", def->major, def->minor,
                   egl_problem ? ": " : "", egl_problem ? egl_problem : "");
    host_fail(error, MOTE_ERROR_UNSUPPORTED, what, window_error.message);
    return false;
}

host_context *host_create(const host_def *def, mote_error *error) {
    if (def->width < 1 || def->height < 1 || def->width > HOST_MAX_SIDE ||
        def->height > HOST_MAX_SIDE) {
        char why[100];
        (void)snprintf(why, sizeof why, "each side must be 1 to %d pixels, not %dx%d",
                       HOST_MAX_SIDE, def->width, def->height);
        host_fail(error, MOTE_ERROR_INVALID, "size", why);
        return NULL;
    }
    host_context *host = calloc(1, sizeof *host);
    if (!host) {
        host_fail(error, MOTE_ERROR_MEMORY, "host", "out of memory");
        return NULL;
    }
    if (!open_driver(host, def, error)) {
        free(host);
        return NULL;
    }
    host->target = host_target_create(def, host->driver.loader, error);
    if (!host->target) {
        host_destroy(host);
        return NULL;
    }
    host->input =
        (host_input){.width = def->width, .height = def->height, .scale = 1.0F, .dt = 1.0F / 60.0F};
    host_poll(host);
    host_clear(host, (mote_color){0.0F, 0.0F, 0.0F, 1.0F});
    return host;
}

void host_destroy(host_context *host) {
    if (!host) {
        return;
    }
    free(host->target); // its GL objects go with the context
    host->driver.destroy(host->driver.native);
    free(host);
}

host_loader host_get_loader(const host_context *host) {
    return host->driver.loader;
}

bool host_make_current(host_context *host) {
    return host->driver.set_current(host->driver.native, true);
}

void host_release_current(host_context *host) {
    host->driver.set_current(host->driver.native, false);
}

int host_width(const host_context *host) {
    return host->input.width;
}

int host_height(const host_context *host) {
    return host->input.height;
}

double host_seconds(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}
