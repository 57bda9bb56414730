#include "host/text.h"

#include <criterion/criterion.h>

#include <string.h>

enum { WIDTH = 64, HEIGHT = 52, INSET = 8 }; // room for 8 columns and 3 rows

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][4];
} picture;

static picture draw(host_anchor anchor, const char *string) {
    mote_error error;
    const host_def def = host_default_headless(WIDTH, HEIGHT);
    host_context *host = host_create(&def, &error);
    cr_assert(host, "%s", error.message);
    host_text *text = host_text_create(host, &error);
    cr_assert(text, "%s", error.message);
    host_text_draw(text, anchor, (mote_color){1, 0, 0, 1}, string);
    picture result;
    host_read_pixels(host, (uint8_t *)&result);
    host_text_destroy(text);
    host_destroy(host);
    return result;
}

static bool look_alike(const char *first, const char *second) {
    const picture a = draw(HOST_TOP_LEFT, first);
    const picture b = draw(HOST_TOP_LEFT, second);
    return memcmp(&a, &b, sizeof a) == 0;
}

// An L is a stem of seven pixels on the left and a foot of five.
static void expect_l_at(host_anchor anchor, int left, int top) {
    const picture shown = draw(anchor, "L");
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool stem = x == left && y >= top && y < top + 7;
            const bool foot = y == top + 6 && x >= left && x < left + 5;
            cr_assert_eq(shown.pixels[y][x][0] > 128, stem || foot, "at %d, %d", x, y);
        }
    }
}

Test(text, a_glyph_is_upright_and_sharp_in_its_corner) {
    expect_l_at(HOST_TOP_LEFT, INSET, INSET + 1);
    expect_l_at(HOST_BOTTOM_RIGHT, WIDTH - INSET - 6, HEIGHT - INSET - 10);
}

Test(text, long_lines_wrap_and_what_does_not_fit_is_left_out) {
    cr_expect(look_alike("abcdefghij", "abcdefgh\nij"));
    cr_expect(look_alike("a\r\nb\r\nc\r\nd", "a\nb\nc"));
    cr_expect_not(look_alike("a\nb\nc", "a\nb"));
}

Test(text, a_character_outside_ascii_is_one_question_mark) {
    cr_expect(look_alike("\xE2\x82\xACz", "?z"));
}
