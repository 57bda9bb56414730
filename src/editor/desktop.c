// `mote edit`: the editor in a GLFW window.
#include "cli/commands.h"
#include "cli/disk.h"
#include "cli/program.h"
#include "editor/app.h"
#include "editor/document/memory.h"
#include "editor/document/paths.h"
#include "editor/ui/input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <ctype.h>

static editor_app *app; // GLFW's user pointer is the host's

// ---- Events ----

static unsigned modifier_of(int key) {
    switch (key) {
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL:
        return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_SUPER:
    case GLFW_KEY_RIGHT_SUPER:
        return GLFW_MOD_SUPER;
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT:
        return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_ALT:
        return GLFW_MOD_ALT;
    default:
        return 0;
    }
}

static void post_modifiers(unsigned held) {
    ui_post_modifiers((held & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) ? UI_CONTROL : 0U) |
                      (held & GLFW_MOD_SHIFT ? UI_SHIFT : 0U) |
                      (held & GLFW_MOD_ALT ? UI_ALT : 0U));
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    static const int named[][2] = {
        {GLFW_KEY_TAB, UI_KEY_TAB},        {GLFW_KEY_LEFT, UI_KEY_LEFT},
        {GLFW_KEY_RIGHT, UI_KEY_RIGHT},    {GLFW_KEY_UP, UI_KEY_UP},
        {GLFW_KEY_DOWN, UI_KEY_DOWN},      {GLFW_KEY_PAGE_UP, UI_KEY_PAGE_UP},
        {GLFW_KEY_HOME, UI_KEY_HOME},      {GLFW_KEY_PAGE_DOWN, UI_KEY_PAGE_DOWN},
        {GLFW_KEY_END, UI_KEY_END},        {GLFW_KEY_DELETE, UI_KEY_DELETE},
        {GLFW_KEY_ENTER, UI_KEY_ENTER},    {GLFW_KEY_BACKSPACE, UI_KEY_BACKSPACE},
        {GLFW_KEY_KP_ENTER, UI_KEY_ENTER}, {GLFW_KEY_ESCAPE, UI_KEY_ESCAPE},
        {GLFW_KEY_F1, UI_KEY_F1},          {GLFW_KEY_F2, UI_KEY_F2}};
    (void)window;
    // X11 gives the modifiers as they were before this key.
    const unsigned held = (unsigned)modifiers;
    post_modifiers(action == GLFW_RELEASE ? held & ~modifier_of(key) : held | modifier_of(key));
    if (action == GLFW_RELEASE) {
        return;
    }
    for (int i = 0; i < MOTE_COUNT_OF(named); i++) {
        if (key == named[i][0]) {
            ui_post_key(named[i][1]);
        }
    }
    if (held & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) && key > GLFW_KEY_SPACE && key < 128) {
        // By the letter on the key, where the layout has Latin ones.
        const char *name = glfwGetKeyName(key, scancode);
        ui_post_key(name && name[0] > ' ' && !name[1] ? toupper((unsigned char)name[0]) : key);
    }
}

static void on_character(GLFWwindow *window, unsigned character) {
    (void)window;
    ui_post_character(character);
}

static void on_move(GLFWwindow *window, double x, double y) {
    int pixels = 0;
    int points = 0;
    glfwGetFramebufferSize(window, &pixels, NULL);
    glfwGetWindowSize(window, &points, NULL);
    const double ratio = points > 0 ? (double)pixels / points : 1;
    ui_post_move((float)(x * ratio), (float)(y * ratio));
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)window;
    post_modifiers((unsigned)modifiers);
    ui_post_button(button, action == GLFW_PRESS); // GLFW numbers them in the same way
}

static void on_scroll(GLFWwindow *window, double across, double along) {
    (void)window;
    (void)across;
    ui_post_wheel((float)along);
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    (void)window;
    editor_app_drop(app, paths, count);
}

static void on_close(GLFWwindow *window) {
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    editor_app_ask_to_quit(app);
}

static void on_refresh(GLFWwindow *window) {
    (void)window;
    editor_app_refresh(app);
}

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)width;
    (void)height;
    on_refresh(window);
}

static void listen(GLFWwindow *window) {
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowCloseCallback(window, on_close);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    on_move(window, x, y);
}

static const char *get_clipboard(void) {
    return glfwGetClipboardString(NULL);
}

static void set_clipboard(const char *text) {
    glfwSetClipboardString(NULL, text);
}

// ---- The loop ----

static void run(GLFWwindow *window) {
    GLFWcursor *const cursors[UI_POINTERS] = {NULL, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR),
                                              glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR),
                                              glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR)};
    char title[300] = "";
    ui_pointer pointer = UI_ARROW;
    while (!editor_app_has_quit(app)) {
        const double wait = editor_app_poll(app);
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        if (wait > 0 || width < 1 || height < 1) {
            glfwWaitEventsTimeout(wait > 0 ? wait : 0.25);
            continue;
        }
        float scale = 1;
        glfwGetWindowContentScale(window, &scale, NULL);
        editor_app_frame(app, width, height, scale >= 1 ? scale : 1);
        glfwSwapBuffers(window);
        if (strcmp(title, editor_app_title(app)) != 0) {
            glfwSetWindowTitle(window,
                               editor_print(title, sizeof title, "%s", editor_app_title(app)));
        }
        if (pointer != editor_app_pointer(app)) {
            pointer = editor_app_pointer(app);
            glfwSetCursor(window, cursors[pointer]);
        }
        glfwPollEvents();
    }
    for (int i = 0; i < UI_POINTERS; i++) {
        glfwDestroyCursor(cursors[i]);
    }
}

// A build that has not been installed uses the samples that it was built beside.
static const char *data_folder(void) {
    const char *given = getenv("MOTE_DATA");
    if (given && given[0]) {
        return given;
    }
    static char beside_program[MOTE_PATH_BYTES];
    if (cli_find_data(beside_program)) {
        return beside_program;
    }
    return cli_is_folder(EDITOR_SOURCE_DATA "/templates") ? EDITOR_SOURCE_DATA
                                                          : EDITOR_INSTALLED_DATA;
}

int cli_edit(const cli_options *options) {
    mote_error error;
    host_def def = host_default();
    def.width = options->width;
    def.height = options->height;
    host_context *host = host_create(&def, &error);
    if (!host) {
        return cli_report(&error);
    }
    const editor_path state = editor_state_folder();
    const editor_system system = {.host = host,
                                  .data_folder = data_folder(),
                                  .state_folder = state.chars,
                                  .work_folder = ".",
                                  .clipboard = {get_clipboard, set_clipboard}};
    app = editor_app_create(&system, options->file_count > 0 ? options->files[0] : NULL, &error);
    const bool has_started = app != NULL;
    if (has_started) {
        GLFWwindow *window = glfwGetCurrentContext();
        glfwSetWindowSizeLimits(window, 1000, 560, GLFW_DONT_CARE, GLFW_DONT_CARE);
        listen(window);
        run(window);
        editor_app_destroy(app);
    }
    host_destroy(host);
    return has_started ? CLI_EXIT_OK : cli_report(&error);
}
