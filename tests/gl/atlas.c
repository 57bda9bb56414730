#include "image/atlas.h"
#include "support/dice.h"
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

Test(atlas, holds_every_image_whole) {
    enum { LARGEST = 70 };
    static uint8_t sources[MOTE_MAX_IMAGES][LARGEST * LARGEST * 4];
    mote_image images[MOTE_MAX_IMAGES];
    dice d = dice_seeded(1);
    for (int i = 0; i < MOTE_MAX_IMAGES; i++) {
        int width = dice_int(&d, 1, LARGEST);
        images[i] = (mote_image){width, dice_int(&d, 1, LARGEST), sources[i], NULL};
        for (size_t j = 0; j < sizeof sources[i]; j++) {
            sources[i][j] = (uint8_t)dice_bits(&d);
        }
    }
    mote_atlas atlas;
    cr_assert(mote_atlas_plan(&atlas, images, MOTE_MAX_IMAGES, 1024));
    uint8_t *pixels = calloc((size_t)atlas.width * (size_t)atlas.height, 4);
    mote_atlas_fill(&atlas, images, MOTE_MAX_IMAGES, pixels);
    for (int i = 0; i < MOTE_MAX_IMAGES; i++) {
        cr_assert(atlas.x[i] + images[i].width <= atlas.width);
        cr_assert(atlas.y[i] + images[i].height <= atlas.height);
        ptrdiff_t row = (ptrdiff_t)images[i].width * 4;
        for (ptrdiff_t y = 0; y < images[i].height; y++) {
            const uint8_t *at = pixels + ((atlas.y[i] + y) * atlas.width + atlas.x[i]) * 4;
            cr_assert(memcmp(at, sources[i] + y * row, (size_t)row) == 0);
        }
    }
    free(pixels);
}

Test(atlas, fills_a_square_exactly_and_refuses_more) {
    mote_image images[5];
    for (int i = 0; i < 5; i++) {
        images[i] = (mote_image){.width = 1024, .height = 1024};
    }
    mote_atlas atlas;
    cr_expect(mote_atlas_plan(&atlas, images, 4, 2048));
    cr_expect(!mote_atlas_plan(&atlas, images, 5, 2048));
    cr_expect(!mote_atlas_plan(&atlas, images, 1, 1023));
}

Test(atlas, premultiplies_in_either_space) {
    uint8_t plain[] = {255, 100, 0, 51, 9, 9, 9, 0, 1, 2, 3, 255};
    cr_expect(!mote_premultiply(plain + 8, 1, false));
    cr_expect(mote_premultiply(plain, 3, false));
    cr_expect_arr_eq(plain, ((uint8_t[]){51, 20, 0, 51, 0, 0, 0, 0, 1, 2, 3, 255}), sizeof plain);
    uint8_t srgb[] = {255, 255, 0, 128}; // half of white's light is 188 in sRGB
    mote_premultiply(srgb, 1, true);
    cr_expect_arr_eq(srgb, ((uint8_t[]){188, 188, 0, 128}), sizeof srgb);
}
