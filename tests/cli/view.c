// `mote view` on an X server of the test's own, whose screen is read from its frame buffer file.
#include "cli/tool.h"

#include "base/file.h"
#include "image/bytes.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>

enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    CYAN = 0x00FFFF,
    WHITE = 0xFFFFFF,
    ERROR_TEXT = 0xFF6666,
    WARNING_TEXT = 0xFFCC66,
    PATIENCE = 2400 // naps: a bound on a hang, and no measure of speed
};

static pid_t server = -1;
static pid_t viewer = -1;

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 25000000}, NULL);
}

static void stop(pid_t *program) {
    if (*program > 0) {
        kill(*program, SIGTERM);
        waitpid(*program, NULL, 0);
    }
    *program = -1;
}

static void stop_all(void) {
    stop(&viewer);
    stop(&server);
    scratch_leave();
}

TestSuite(view, .init = scratch_enter, .fini = stop_all);

static void start_viewer(const char *path) {
    const char *const x[] = {"Xvfb",    "-displayfd", "1",          "-fbdir",    ".",   "-noreset",
                             "-screen", "0",          "480x360x24", "-nolisten", "tcp", NULL};
    server = start_program(x, "display", "server.log");
    if (server < 0) {
        cr_skip_test("Xvfb is not installed");
    }
    for (int i = 0; !strchr(text_of("display"), '\n'); i++) {
        cr_assert(i < PATIENCE, "Xvfb did not start: %s", text_of("server.log"));
        nap();
    }
    char display[32];
    snprintf(display, sizeof display, ":%ld", strtol(text_of("display"), NULL, 10));
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
    const char *const call[] = {tool_path(), "view",     path,      "--size",
                                "480x360",   "--camera", "0,0,360", NULL};
    viewer = start_program(call, "viewer.out", "viewer.log");
}

typedef struct patch {
    int count;   // of pixels
    double x, y; // their centre
} patch;

// The file is an XWD dump: a big-endian header, a colour table, then rows of 32-bit pixels.
static patch find_color(uint32_t color) {
    mote_bytes file;
    cr_assert(mote_file_read("Xvfb_screen0", 1 << 24, &file, NULL, NULL) == MOTE_OK);
    const uint8_t *pixels =
        file.data + mote_big_endian(file.data, 4) + 12 * mote_big_endian(file.data + 76, 4);
    size_t stride = mote_big_endian(file.data + 48, 4);
    bool big_endian = mote_big_endian(file.data + 28, 4) != 0;
    patch found = {0};
    for (size_t y = 0; y < 360; y++) {
        for (size_t x = 0; x < 480; x++) {
            const uint8_t *at = pixels + y * stride + x * 4;
            uint64_t pixel = big_endian ? mote_big_endian(at, 4) : mote_little_endian(at, 4);
            if ((pixel & WHITE) == color) {
                found = (patch){found.count + 1, found.x + (double)x, found.y + (double)y};
            }
        }
    }
    mote_bytes_release(&file, NULL);
    return found.count > 0 ? (patch){found.count, found.x / found.count, found.y / found.count}
                           : found;
}

// Ends the test if the viewer dies first, or the wait is hopeless.
#define WAIT_UNTIL(condition)                                                                      \
    for (int naps = 0; !(condition); naps++) {                                                     \
        keep_waiting(naps, #condition, __LINE__);                                                  \
    }

static void keep_waiting(int naps, const char *what, int line) {
    if (waitpid(viewer, NULL, WNOHANG) != 0) {
        viewer = -1;
    }
    cr_assert(viewer > 0 && naps < PATIENCE, "line %d: never saw %s\n%s", line, what,
              text_of("viewer.log"));
    nap();
}

// Whether the square has this colour, under a message in `text_color` or, for 0, none.
static bool shows(uint32_t square_color, uint32_t text_color) {
    return find_color(square_color).count > 5000 &&
           (find_color(ERROR_TEXT).count > 0) == (text_color == ERROR_TEXT) &&
           (find_color(WARNING_TEXT).count > 0) == (text_color == WARNING_TEXT);
}

// One lasting square, 100 pixels wide.
static void put_square(const char *path, const char *color) {
    char members[512];
    snprintf(members, sizeof members,
             "'space': 'local', 'lifetime': 9999, 'emission': {'bursts': [{}]}, 'look': {'size': "
             "100, 'gradient': '%s', 'material': {'image': 'a.png', 'fragment': 'a.frag'}}",
             color);
    put_layer(path, members);
}

static void put_shader(const char *result) {
    char text[256];
    snprintf(text, sizeof text,
             "vec4 mote_fragment(mote_particle p) {\n    vec4 c = mote_image(p.uv) * p.color;\n"
             "    return %s;\n}\n",
             result);
    put_text("fx/a.frag", text);
}

Test(view, each_save_is_seen_and_a_broken_one_leaves_the_last_good_version) {
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_shader("c");
    put_square("fx/e.mote.json", "red");
    start_viewer("fx/e.mote.json");
    WAIT_UNTIL(shows(RED, 0));

    put_square("fx/e.mote.json", "lime");
    WAIT_UNTIL(shows(GREEN, 0));
    put_text("fx/e.mote.json", "{\"version\": 1, \"layers\": [{\"loo");
    WAIT_UNTIL(shows(GREEN, ERROR_TEXT));
    put_square("fx/e.mote.json", "red");
    WAIT_UNTIL(shows(RED, 0));

    put_shader("c.bgra");
    WAIT_UNTIL(shows(BLUE, 0));
    put_shader("nothing");
    WAIT_UNTIL(shows(BLUE, ERROR_TEXT));
    EXPECT_TEXT(text_of("viewer.log"), "fx/a.frag:3:");
    put_shader("c.grba");
    WAIT_UNTIL(shows(GREEN, 0));

    cr_assert(remove("fx/e.mote.json") == 0);
    WAIT_UNTIL(shows(GREEN, ERROR_TEXT));
    put_square("fx/renamed", "white");
    cr_assert(rename("fx/renamed", "fx/e.mote.json") == 0);
    WAIT_UNTIL(shows(WHITE, 0));

    put_text("fx/a.png", "\x89PNG");
    WAIT_UNTIL(find_color(WARNING_TEXT).count > 0);
    put_png("fx/a.png", 1, 1, 0xFF00FFFF);
    WAIT_UNTIL(shows(CYAN, 0));
}

Test(view, a_file_that_is_broken_at_the_start_can_be_mended) {
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_square("fx/e.mote.json", "red");
    start_viewer("fx/e.mote.json");
    WAIT_UNTIL(find_color(ERROR_TEXT).count > 0);
    put_shader("c");
    WAIT_UNTIL(shows(RED, 0));
}

static void operate(const char *const *call) {
    pid_t program = start_program(call, "xdotool.out", "xdotool.log");
    if (program < 0) {
        cr_skip_test("xdotool is not installed");
    }
    cr_assert(finish_program(program) == 0, "%s", text_of("xdotool.log"));
}

#define OPERATE(...) operate((const char *const[]){"xdotool", __VA_ARGS__, NULL})

Test(view, the_mouse_and_the_keys) {
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_shader("c");
    put_square("fx/1.mote.json", "red");
    put_square("fx/2.mote.json", "blue");
    start_viewer("fx");
    WAIT_UNTIL(shows(RED, 0));

    OPERATE("mousemove", "100", "120", "mousedown", "1");
    WAIT_UNTIL(hypot(find_color(RED).x - 100, find_color(RED).y - 120) < 2);
    OPERATE("mouseup", "1", "key", "f");
    WAIT_UNTIL(fabs(find_color(RED).x - 240) < 2);
    OPERATE("click", "4");
    WAIT_UNTIL(find_color(RED).count > 12000);
    OPERATE("key", "Right");
    WAIT_UNTIL(shows(BLUE, 0));
    OPERATE("key", "h");
    WAIT_UNTIL(find_color(WHITE).count > 500);
    OPERATE("key", "h", "b", "b", "b");
    WAIT_UNTIL(find_color(WHITE).count > 100000);

    OPERATE("key", "q");
    int status = -1;
    for (int naps = 0; waitpid(viewer, &status, WNOHANG) == 0; naps++) {
        cr_assert(naps < PATIENCE, "q did not close the window");
        nap();
    }
    viewer = -1;
    EXPECT_EQUAL(status, 0);
}
