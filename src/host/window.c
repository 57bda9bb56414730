// GLFW stays initialised, since other windows may still be open.
#include "host/window.h"

#include "base/error.h"
#include "host/clock.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdlib.h>
#include <string.h>

struct host_window {
    GLFWwindow *glfw;
    host_input pending; // what the callbacks have gathered since the last poll
    double polled_at;
};

static host_input *pending_input(GLFWwindow *glfw) {
    host_window *window = glfwGetWindowUserPointer(glfw);
    return &window->pending;
}

static void on_character(GLFWwindow *glfw, unsigned character) {
    host_input *input = pending_input(glfw);
    if (input->key_count < HOST_MAX_KEYS) {
        input->keys[input->key_count++] = (int)character;
    }
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    static const struct {
        int glfw;
        unsigned host;
    } keys[] = {{GLFW_KEY_ESCAPE, HOST_KEY_ESCAPE}, {GLFW_KEY_ENTER, HOST_KEY_ENTER},
                {GLFW_KEY_TAB, HOST_KEY_TAB},       {GLFW_KEY_LEFT, HOST_KEY_LEFT},
                {GLFW_KEY_RIGHT, HOST_KEY_RIGHT},   {GLFW_KEY_UP, HOST_KEY_UP},
                {GLFW_KEY_DOWN, HOST_KEY_DOWN},     {GLFW_KEY_F1, HOST_KEY_F1}};
    (void)scancode;
    (void)modifiers;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (key == keys[i].glfw && action != GLFW_RELEASE) {
            on_character(glfw, keys[i].host);
        }
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    (void)modifiers;
    if (button < HOST_BUTTONS) { // GLFW numbers them as host_button does
        host_input *input = pending_input(glfw);
        input->held[button] = action == GLFW_PRESS;
        input->clicked[button] |= action == GLFW_PRESS;
    }
}

static void on_scroll(GLFWwindow *glfw, double across, double along) {
    (void)across;
    pending_input(glfw)->scroll += (float)along;
}

static bool set_current(void *native, bool current) {
    const host_window *window = native;
    glfwMakeContextCurrent(current ? window->glfw : NULL);
    return !current || glfwGetCurrentContext() == window->glfw;
}

static void destroy(void *native) {
    host_window *window = native;
    glfwDestroyWindow(window->glfw);
    free(window);
}

static GLFWwindow *create_window(const host_def *def) {
    if (!glfwInit()) {
        return NULL;
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, !def->headless);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, def->major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, def->minor);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, def->debug);
    glfwWindowHint(GLFW_SRGB_CAPABLE, def->srgb);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    if (def->profile == HOST_ES) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    } else if (def->profile == HOST_CORE) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS has no other kind
    } else if (def->major * 10 + def->minor >= 32) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_COMPAT_PROFILE);
    }
    return glfwCreateWindow(def->width, def->height, def->title, NULL, NULL);
}

host_window *host_window_open(const host_def *def, host_driver *driver, mote_error *error) {
    host_window *window = calloc(1, sizeof *window);
    GLFWwindow *glfw = window ? create_window(def) : NULL;
    if (!glfw) {
        const char *why = NULL;
        glfwGetError(&why);
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "no window opens: %s",
                  why ? why : "out of memory");
        free(window);
        return NULL;
    }
    window->glfw = glfw;
    window->polled_at = host_seconds();
    glfwSetWindowUserPointer(glfw, window);
    glfwSetCharCallback(glfw, on_character);
    glfwSetKeyCallback(glfw, on_key);
    glfwSetMouseButtonCallback(glfw, on_button);
    glfwSetScrollCallback(glfw, on_scroll);
    glfwMakeContextCurrent(glfw);
    glfwSwapInterval(1);
    *driver = (host_driver){glfwGetProcAddress, set_current, destroy, window};
    return window;
}

static void read_size_and_pointer(GLFWwindow *glfw, host_input *input) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(glfw, &width, &height);
    input->width = width > 0 ? width : 1; // a minimised window has no size
    input->height = height > 0 ? height : 1;
    glfwGetWindowContentScale(glfw, &input->scale, NULL);

    double x = 0.0;
    double y = 0.0;
    glfwGetCursorPos(glfw, &x, &y);
    glfwGetWindowSize(glfw, &width, NULL);
    const double pixels_per_point = width > 0 ? (double)input->width / width : 1.0;
    input->mouse_x = (float)(x * pixels_per_point);
    input->mouse_y = (float)(y * pixels_per_point);
    input->hovered = glfwGetWindowAttrib(glfw, GLFW_HOVERED);
}

bool host_window_poll(host_window *window, host_input *input) {
    glfwPollEvents();
    host_input next = window->pending;
    window->pending = (host_input){0};
    memcpy(window->pending.held, next.held, sizeof next.held);

    read_size_and_pointer(window->glfw, &next);
    next.mouse_dx = next.mouse_x - input->mouse_x;
    next.mouse_dy = next.mouse_y - input->mouse_y;
    const double now = host_seconds();
    next.dt = (float)(now - window->polled_at);
    window->polled_at = now;
    *input = next;
    return !glfwWindowShouldClose(window->glfw);
}

void host_window_present(host_window *window) {
    glfwSwapBuffers(window->glfw);
}

void host_window_set_title(host_window *window, const char *title) {
    glfwSetWindowTitle(window->glfw, title);
}
