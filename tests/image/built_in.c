#include "support/allocator.h"
#include "support/expect.h"

#include <mote/image.h>

#include <stdlib.h>

static mote_image make(const char *name) {
    mote_image image;
    MUST(mote_image_built_in(name, &image, NULL, NULL));
    cr_expect_str_eq(image.name, name);
    return image;
}

static int channel(const mote_image *image, int x, int y, int part) {
    return image->pixels[(y * image->width + x) * 4 + part];
}

// How much the red changes from one column, and one row, to another.
static int change(const mote_image *image, int from, int to) {
    int sum = 0;
    for (int i = 0; i < image->width; i++) {
        sum += abs(channel(image, from, i, 0) - channel(image, to, i, 0)) +
               abs(channel(image, i, from, 0) - channel(image, i, to, 0));
    }
    return sum;
}

static void expect_clear_border(const mote_image *image) {
    int strongest = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width;
        int y = i / image->width;
        int alpha = channel(image, x, y, 3);
        bool border = x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
        cr_assert(!border || alpha == 0, "%s is cut off at %d, %d", image->name, x, y);
        strongest = alpha > strongest ? alpha : strongest;
    }
    cr_expect_gt(strongest, 230, "%s is faint", image->name);
}

Test(built_in, sprites_fade_out_before_their_border_and_patterns_tile) {
    int count = 0;
    for (; mote_image_built_in_name(count); count++) {
        mote_image image = make(mote_image_built_in_name(count));
        int last = image.width - 1;
        if (channel(&image, 0, 0, 3) == 255) {
            cr_expect_lt(change(&image, last, 0),
                         0.75 * (change(&image, 0, 1) + change(&image, last - 1, last)),
                         "%s has a seam", image.name);
        } else {
            expect_clear_border(&image);
        }
        mote_image_release(&image, NULL);
    }
    EXPECT_EQUAL(count, 14);
}

Test(built_in, noise_spreads_evenly_so_that_a_dissolve_keeps_its_pace) {
    mote_image noise = make("mote:noise");
    int quarters[4] = {0};
    for (int i = 0; i < noise.width * noise.height; i++) {
        quarters[noise.pixels[(size_t)i * 4] / 64]++;
    }
    for (int i = 0; i < 4; i++) {
        EXPECT_NEAR((double)quarters[i] / (noise.width * noise.height), 0.25, 0.07);
    }
    mote_image_release(&noise, NULL);
}

Test(built_in, an_unknown_name_lists_the_known_ones) {
    mote_image image;
    mote_error error;
    EXPECT_EQUAL(mote_image_built_in("smoke", &image, NULL, &error), MOTE_ERROR_INVALID);
    EXPECT_TEXT(error.message, "mote:smoke4 mote:noise mote:cells mote:bumps");
    EXPECT_EQUAL(mote_image_built_in(NULL, &image, NULL, &error), MOTE_ERROR_INVALID);
    cr_expect(!image.pixels && !mote_image_built_in_name(-1));
}
