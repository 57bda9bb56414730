// These need an X server with no window manager, and xdotool.
#include "host/host.h"

#include <criterion/criterion.h>

#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

static host_context *open_window(void) {
    mote_error error;
    host_def def = host_default();
    def.width = 64;
    def.height = 48;
    host_context *host = host_create(&def, &error);
    cr_assert(host, "%s", error.message);
    return host;
}

static void run(char *const arguments[]) {
    pid_t child = 0;
    int status = 0;
    cr_assert_eq(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ), 0);
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
}

Test(window, opens_and_draws) {
    host_context *host = open_window();
    cr_assert(host_width(host) == 64 && host_height(host) == 48);
    uint8_t pixels[64 * 48 * 4];
    host_clear(host, (mote_color){0, 1, 0, 1});
    host_read_pixels(host, pixels);
    cr_expect_arr_eq(pixels, ((uint8_t[]){0, 255, 0, 255}), 4);
    host_present(host);
    host_destroy(host);
}

Test(window, reports_the_mouse_and_keys, .timeout = 60) {
    host_context *host = open_window();
    run((char *[]){"xdotool", "mousemove", "20", "30", "mousedown", "3", "click", "4", "key", "a",
                   "Escape", NULL});
    const host_input *input = NULL;
    int keys[2] = {0};
    float scroll = 0;
    for (int count = 0; count < 2;) {
        input = host_poll(host);
        cr_assert(input && count + input->key_count <= 2);
        scroll += input->scroll;
        for (int i = 0; i < input->key_count; i++) {
            keys[count++] = input->keys[i];
        }
    }
    cr_expect(keys[0] == 'a' && keys[1] == HOST_KEY_ESCAPE);
    cr_expect(input->mouse_x == 20 && input->mouse_y == 30 && scroll == 1);
    cr_expect(input->held[HOST_RIGHT] && !input->held[HOST_LEFT]);

    input = host_poll(host);
    cr_expect(input->key_count == 0 && input->held[HOST_RIGHT] && !input->clicked[HOST_RIGHT]);
    host_destroy(host);
}
