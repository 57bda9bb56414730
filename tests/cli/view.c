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
    CAPTION_TEXT = 0xB3B3B3,
    ERROR_TEXT = 0xFF6666,
    WARNING_TEXT = 0xFFCC66,
    MAX_POLLS = 2400 // a bound on a hang, and no measure of speed
};

static pid_t server = -1;
static pid_t viewer = -1;

static void sleep_briefly(void) {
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
        cr_assert(i < MAX_POLLS, "Xvfb did not start: %s", text_of("server.log"));
        sleep_briefly();
    }
    char display[32];
    snprintf(display, sizeof display, ":%ld", strtol(text_of("display"), NULL, 10));
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
    const char *const call[] = {tool_path(), "view",     path,      "--size",
                                "480x360",   "--camera", "0,0,360", NULL};
    viewer = start_program(call, "viewer.out", "viewer.log");
}

typedef struct region {
    int count;   // of pixels
    double x, y; // their centre
} region;

// The file is an XWD dump: a big-endian header, a colour table, then rows of 32-bit pixels.
static region find_color(uint32_t color) {
    mote_bytes file;
    cr_assert(mote_file_read("Xvfb_screen0", 1 << 24, &file, NULL, NULL) == MOTE_OK);
    const uint8_t *pixels =
        file.data + mote_big_endian(file.data, 4) + 12 * mote_big_endian(file.data + 76, 4);
    size_t stride = mote_big_endian(file.data + 48, 4);
    bool big_endian = mote_big_endian(file.data + 28, 4) != 0;
    region found = {0};
    for (size_t y = 0; y < 360; y++) {
        for (size_t x = 0; x < 480; x++) {
            const uint8_t *at = pixels + y * stride + x * 4;
            uint64_t pixel = big_endian ? mote_big_endian(at, 4) : mote_little_endian(at, 4);
            if ((pixel & WHITE) == color) {
                found = (region){found.count + 1, found.x + (double)x, found.y + (double)y};
            }
        }
    }
    mote_bytes_release(&file, NULL);
    return found.count > 0 ? (region){found.count, found.x / found.count, found.y / found.count}
                           : found;
}

// Ends the test if the viewer dies first, or the wait times out.
#define WAIT_UNTIL(condition)                                                                      \
    for (int polls = 0; !(condition); polls++) {                                                   \
        keep_waiting(polls, #condition, __LINE__);                                                 \
    }

static void keep_waiting(int polls, const char *what, int line) {
    if (waitpid(viewer, NULL, WNOHANG) != 0) {
        viewer = -1;
    }
    cr_assert(viewer > 0 && polls < MAX_POLLS, "line %d: never saw %s\n%s", line, what,
              text_of("viewer.log"));
    sleep_briefly();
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

Test(view, a_file_that_is_broken_at_the_start_can_be_fixed) {
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_square("fx/e.mote.json", "red");
    start_viewer("fx/e.mote.json");
    WAIT_UNTIL(find_color(ERROR_TEXT).count > 0);
    put_shader("c");
    WAIT_UNTIL(shows(RED, 0));
}

static void send_input(const char *const *call) {
    pid_t program = start_program(call, "xdotool.out", "xdotool.log");
    if (program < 0) {
        cr_skip_test("xdotool is not installed");
    }
    cr_assert(finish_program(program) == 0, "%s", text_of("xdotool.log"));
}

#define SEND_INPUT(...) send_input((const char *const[]){"xdotool", __VA_ARGS__, NULL})

Test(view, the_mouse_and_the_keys) {
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_shader("c");
    put_square("fx/1.mote.json", "red");
    put_square("fx/2.mote.json", "blue");
    start_viewer("fx");
    WAIT_UNTIL(shows(RED, 0));

    SEND_INPUT("mousemove", "100", "120", "mousedown", "1");
    WAIT_UNTIL(hypot(find_color(RED).x - 100, find_color(RED).y - 120) < 2);
    SEND_INPUT("mouseup", "1", "key", "f");
    WAIT_UNTIL(fabs(find_color(RED).x - 240) < 2);
    SEND_INPUT("click", "4");
    WAIT_UNTIL(find_color(RED).count > 12000);
    SEND_INPUT("key", "Right");
    WAIT_UNTIL(shows(BLUE, 0));
    SEND_INPUT("key", "h");
    WAIT_UNTIL(find_color(WHITE).count > 500);
    SEND_INPUT("key", "h", "b", "b", "b");
    WAIT_UNTIL(find_color(WHITE).count > 100000);

    SEND_INPUT("key", "q");
    int status = -1;
    for (int polls = 0; waitpid(viewer, &status, WNOHANG) == 0; polls++) {
        cr_assert(polls < MAX_POLLS, "q did not close the window");
        sleep_briefly();
    }
    viewer = -1;
    EXPECT_EQUAL(status, 0);
}

Test(view, the_keys_for_light_and_ground) {
    enum { BACKGROUND = 0x101218, HALF_RED = 0xBC0000 }; // the latter is the sRGB of 0.5
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_shader("c");
    put_square("fx/e.mote.json", "red");
    start_viewer("fx/e.mote.json");
    WAIT_UNTIL(shows(RED, 0));
    const int plain = find_color(BACKGROUND).count;

    SEND_INPUT("mousemove", "10", "10", "key", "minus", "minus");
    WAIT_UNTIL(find_color(HALF_RED).count > 1000 && find_color(BACKGROUND).count > plain - 5000);
    SEND_INPUT("key", "o");
    WAIT_UNTIL(find_color(BACKGROUND).count < plain - 20000);
    SEND_INPUT("key", "l");
    WAIT_UNTIL(shows(RED, 0) && find_color(BACKGROUND).count == plain);
    SEND_INPUT("key", "g");
    WAIT_UNTIL(shows(RED, 0) && find_color(BACKGROUND).count < plain - 50000);
    SEND_INPUT("key", "p");
    WAIT_UNTIL(shows(RED, 0) && find_color(BACKGROUND).count == plain);
}

// A lasting red square on the left, whose size is a birth-time setting; and on the right a square
// that lasts for `lifetime`, from one burst, or no burst if that is 0.
static void put_pair(int size, double lifetime, const char *color) {
    char members[1024];
    snprintf(members, sizeof members,
             "'lifetime': 9999, 'emission': {'min_alive': 1}, 'shape': {'offset': [-100, 0]}, "
             "'look': {'size': %d, 'gradient': 'red', 'material': {'image': 'a.png'}}}, {"
             "'lifetime': %g, 'emission': {%s}, 'shape': {'offset': [100, 0]}, "
             "'look': {'size': 100, 'gradient': '%s', 'material': {'image': 'a.png'}}",
             size, lifetime > 0 ? lifetime : 1, lifetime > 0 ? "'bursts': [{}]" : "", color);
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_layer("fx/saving", members);
    cr_assert(rename("fx/saving", "fx/e.mote.json") == 0);
}

// The word "paused" makes the caption longer.
static void toggle_pause(void) {
    int before = find_color(CAPTION_TEXT).count;
    SEND_INPUT("mousemove", "10", "10", "key", "space");
    WAIT_UNTIL(find_color(CAPTION_TEXT).count != before);
}

Test(view, a_change_to_a_spent_burst_shows_beside_an_endless_layer) {
    put_pair(100, 2, "blue");
    start_viewer("fx/e.mote.json");
    WAIT_UNTIL(shows(BLUE, 0));
    WAIT_UNTIL(shows(RED, 0) && find_color(BLUE).count == 0);
    put_pair(100, 2, "lime");
    WAIT_UNTIL(shows(GREEN, 0));

    // While paused, the burst has to wait for the resume.
    WAIT_UNTIL(shows(RED, 0) && find_color(GREEN).count == 0);
    toggle_pause();
    put_pair(150, 2, "cyan");
    WAIT_UNTIL(find_color(RED).count > 20000);
    toggle_pause();
    WAIT_UNTIL(shows(CYAN, 0));
}

Test(view, a_birth_time_change_shows_while_playing_and_while_paused) {
    put_pair(100, 0, "blue");
    start_viewer("fx/e.mote.json");
    WAIT_UNTIL(shows(RED, 0));
    put_pair(150, 0, "blue");
    WAIT_UNTIL(find_color(RED).count > 20000);
    toggle_pause();
    put_pair(100, 9999, "blue");
    WAIT_UNTIL(shows(BLUE, 0) && shows(RED, 0) && find_color(RED).count < 12000);
}

Test(view, the_arrows_go_on_from_a_file_that_has_been_deleted) {
    put_png("fx/a.png", 1, 1, 0xFFFFFFFF);
    put_shader("c");
    put_square("fx/1.mote.json", "red");
    put_square("fx/2.mote.json", "lime");
    put_square("fx/3.mote.json", "cyan");
    put_square("fx/4.mote.json", "blue");
    put_square("fx/5.mote.json", "white");
    start_viewer("fx/3.mote.json");
    WAIT_UNTIL(shows(CYAN, 0));
    cr_assert(remove("fx/3.mote.json") == 0);
    SEND_INPUT("mousemove", "10", "10", "key", "Right");
    WAIT_UNTIL(shows(BLUE, 0));
    cr_assert(remove("fx/4.mote.json") == 0);
    SEND_INPUT("key", "Left");
    WAIT_UNTIL(shows(GREEN, 0));
    SEND_INPUT("key", "Left", "Left");
    WAIT_UNTIL(shows(WHITE, 0));
}
