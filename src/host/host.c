#include "host/host.h"

#include "base/error.h"
#include "host/alpha.h"
#include "host/egl.h"
#include "host/target.h"
#include "host/window.h"
#include "image/png.h"

#include <stdlib.h>

struct host_context {
    host_driver driver;
    host_window *window; // NULL when headless
    host_target *target;
    host_input input;
};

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
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "cannot get an OpenGL%s %d.%d context%s%s: %s",
              def->profile == HOST_ES ? " ES" : "", def->major, def->minor, egl_problem ? ": " : "",
              egl_problem ? egl_problem : "", window_error.message);
    return false;
}

host_context *host_create(const host_def *def, mote_error *error) {
    if (def->width < 1 || def->height < 1 || def->width > HOST_MAX_SIDE ||
        def->height > HOST_MAX_SIDE) {
        mote_fail(error, MOTE_ERROR_INVALID, "size: each side must be 1 to %d pixels, not %dx%d",
                  HOST_MAX_SIDE, def->width, def->height);
        return NULL;
    }
    host_context *host = calloc(1, sizeof *host);
    if (!host) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a GL context");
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
    free(host->target);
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

const char *host_renderer_name(const host_context *host) {
    return host_target_renderer(host->target);
}

const char *host_version_name(const host_context *host) {
    return host_target_version(host->target);
}

void host_redirect(host_context *host, unsigned framebuffer, int width, int height) {
    host_target_redirect(host->target, framebuffer);
    host->input.width = width;
    host->input.height = height;
}

void host_clear(host_context *host, mote_color color) {
    host_target_clear(host->target, host_width(host), host_height(host), color);
}

void host_finish(host_context *host) {
    host_target_finish(host->target);
}

void host_read_pixels(host_context *host, uint8_t *pixels) {
    host_target_read(host->target, host_width(host), host_height(host), pixels);
}

mote_result host_save_png(host_context *host, const char *path, mote_error *error) {
    const size_t count = (size_t)host_width(host) * (size_t)host_height(host);
    uint8_t *pixels = malloc(count * 4);
    if (!pixels) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "%s: out of memory", path);
    }
    host_read_pixels(host, pixels);
    host_straighten_alpha(pixels, count);
    const mote_image image = {
        .width = host_width(host), .height = host_height(host), .pixels = pixels};
    const mote_result result = mote_png_save(&image, path, NULL, error);
    free(pixels);
    return result;
}

const host_input *host_poll(host_context *host) {
    return !host->window || host_window_poll(host->window, &host->input) ? &host->input : NULL;
}

void host_present(host_context *host) {
    if (host->window) {
        host_window_present(host->window);
    }
}

void host_set_title(host_context *host, const char *title) {
    if (host->window) {
        host_window_set_title(host->window, title);
    }
}
