// The window of a web page: its <canvas id="canvas">, with a WebGL2 context. The page gives the
// canvas its size and handles its input, and the browser presents it.
#include "base/error.h"
#include "host/clock.h"
#include "host/window.h"

#include <emscripten/html5.h>
#include <stdlib.h>

#define CANVAS "#canvas"

struct host_window {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    double polled_at;
};

static host_proc find_function(const char *name) {
    return (host_proc)emscripten_webgl_get_proc_address(name);
}

static bool set_current(void *native, bool current) {
    const host_window *window = native;
    return emscripten_webgl_make_context_current(current ? window->context : 0) ==
           EMSCRIPTEN_RESULT_SUCCESS;
}

static void destroy(void *native) {
    host_window *window = native;
    emscripten_webgl_destroy_context(window->context);
    free(window);
}

host_window *host_window_open(const host_def *def, host_driver *driver, mote_error *error) {
    (void)def; // a browser has one kind of context
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    attributes.antialias = false; // a multisampled target cannot be blitted to
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    host_window *window = malloc(sizeof *window);
    if (!window) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *window = (host_window){emscripten_webgl_create_context(CANVAS, &attributes), host_seconds()};
    if (window->context <= 0) {
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this browser gives no WebGL2");
        free(window);
        return NULL;
    }
    set_current(window, true);
    *driver = (host_driver){find_function, set_current, destroy, window};
    return window;
}

bool host_window_poll(host_window *window, host_input *input) {
    const double now = host_seconds();
    int width = 0;
    int height = 0;
    emscripten_get_canvas_element_size(CANVAS, &width, &height);
    *input = (host_input){.width = width > 0 ? width : 1,
                          .height = height > 0 ? height : 1,
                          .scale = (float)emscripten_get_device_pixel_ratio(),
                          .dt = (float)(now - window->polled_at)};
    window->polled_at = now;
    return true;
}

void host_window_present(host_window *window) {
    (void)window;
}

void host_window_set_title(host_window *window, const char *title) {
    (void)window;
    (void)title; // the page has its own
}
