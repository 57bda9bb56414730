#include "host/alpha.h"
#include "host/host.h"

#include <criterion/criterion.h>
#include <mote/image.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static host_context *open_headless(const host_def *def) {
    mote_error error;
    unsetenv("DISPLAY");
    host_context *host = host_create(def, &error);
    cr_assert(host, "%s", error.message);
    return host;
}

static void expect_corner(host_context *host, const uint8_t rgba[4]) {
    uint8_t pixels[3 * 3 * 4];
    cr_assert(host_make_current(host));
    host_read_pixels(host, pixels);
    cr_expect_arr_eq(pixels, rgba, 4);
}

Test(context, each_profile_is_the_one_asked_for) {
    const char *const marks[] = {[HOST_CORE] = "Core Profile",
                                 [HOST_COMPATIBILITY] = "Compatibility Profile",
                                 [HOST_ES] = "OpenGL ES"};
    for (host_profile profile = HOST_CORE; profile <= HOST_ES; profile++) {
        host_def def = host_default_headless(3, 3);
        def.profile = profile;
        if (profile == HOST_ES) {
            host_ask_for_es(&def);
        }
        host_context *host = open_headless(&def);
        const char *version = host_version_name(host);
        if (profile == HOST_ES || strstr(version, "Mesa")) { // others need not name the profile
            cr_expect(strstr(version, marks[profile]), "%s", version);
        }
        host_clear(host, (mote_color){1, 0, 1, 1});
        expect_corner(host, (uint8_t[]){255, 0, 255, 255});
        host_destroy(host);
    }
}

// Mesa gives this driver EGL 1.4. Other drivers ignore the variables.
Test(context, softpipe_gives_one_with_and_without_debugging) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "softpipe", 1);
    for (int i = 0; i < 4; i++) {
        host_def def = host_default_headless(3, 3);
        def.debug = i & 1;
        if (i & 2) {
            host_ask_for_es(&def);
        }
        host_context *host = open_headless(&def);
        host_clear(host, (mote_color){0, 1, 0, 1});
        expect_corner(host, (uint8_t[]){0, 255, 0, 255});
        host_destroy(host);
    }
}

Test(context, two_live_side_by_side) {
    const host_def def = host_default_headless(3, 3);
    host_context *red = open_headless(&def);
    host_clear(red, (mote_color){1, 0, 0, 1});
    host_context *blue = open_headless(&def);
    host_clear(blue, (mote_color){0, 0, 1, 1});
    expect_corner(red, (uint8_t[]){255, 0, 0, 255});
    host_destroy(red);
    expect_corner(blue, (uint8_t[]){0, 0, 255, 255});
    host_destroy(blue);
}

Test(context, a_refusal_names_its_cause) {
    mote_error error;
    host_def def = host_default_headless(0, 4);
    cr_expect_null(host_create(&def, &error));
    cr_expect(strstr(error.message, "0x4"), "%s", error.message);

    unsetenv("DISPLAY");
    def.width = 4;
    def.major = 9;
    cr_expect_null(host_create(&def, &error));
    cr_expect_eq(error.code, MOTE_ERROR_UNSUPPORTED);
    cr_expect(strstr(error.message, "OpenGL 9.3"), "%s", error.message);
}

Test(context, a_screenshot_has_straight_alpha) {
    char path[] = "/tmp/mote-host-XXXXXX";
    cr_assert_eq(close(mkstemp(path)), 0);
    const host_def def = host_default_headless(5, 3);
    host_context *host = open_headless(&def);
    host_clear(host, (mote_color){1, 0, 0, 0.2F});
    cr_assert_eq(host_save_png(host, path, NULL), MOTE_OK);
    host_destroy(host);

    mote_image image;
    cr_assert_eq(mote_image_load(path, &image, NULL, NULL), MOTE_OK);
    cr_expect(image.width == 5 && image.height == 3);
    cr_expect_arr_eq(image.pixels, ((uint8_t[]){255, 0, 0, 51}), 4);
    mote_image_release(&image, NULL);
    remove(path);
}

Test(context, additive_light_survives_straightening) {
    uint8_t pixels[] = {51, 17, 0, 0, 0, 0, 0, 0};
    host_straighten_alpha(pixels, 2);
    cr_expect_arr_eq(pixels, ((uint8_t[]){255, 85, 0, 51, 0, 0, 0, 0}), sizeof pixels);
}
