// The map and the sprites, which are drawn with a sprite batch.
#include "platformer.h"

#include <math.h>
#include <string.h>

// # is earth, B brick and c a crate. The hero starts at h, and w is a back wall, with torches at t.
static const char map[ROWS][COLUMNS + 1] = {
    "                                ", //
    "                                ", //
    "                                ", //
    "                                ", //
    "                                ", //
    "B B B                           ", //
    "BBBBB                      B B B", //
    "Bwww          ####         BBBBB", //
    "Bwtw           ##         wwwwwB", //
    "Bwww                      wwwtwB", //
    "BBBBBBBB            BBBBBBBBBBBB", //
    "Bwwwwww              wwwwwwwwwwB", //
    "Bwwwtww              wwtwwwwwwwB", //
    "Bwwwwww h      c     wwwwwwwwwwB", //
    "##########   ######  wwwwcwwccwB", //
    "################################", //
    "################################", //
    "################################", //
};

enum { WHITE, GRASS, DIRT, BRICKS, BOX, TORCH, STAND, STRIDE, FRAMES };

static const char sheet[TILE][FRAMES * (TILE + 1)] = {
    "WWWWWWWW GGGGGGGG dddddddd SSSkSSSS OOOOOOOo ........ ..RRRR.. ..RRRR..",
    "WWWWWWWW gGggGGgG ddDddddd ssskSsss Ooeeeeoo ........ .RRRRRR. .RRRRRR.",
    "WWWWWWWW ggdggdgg dddddded ssskSsss Oeoeeoeo ........ ..ffkf.. ..ffkf..",
    "WWWWWWWW dgddgddd dddddddd kkkkkkkk Oeeooeeo ........ ..ffff.. RRffff..",
    "WWWWWWWW ddddddDd dedddddd SSSSSSSk Oeeooeeo ..SSSS.. .RbbbbW. .RbbbbW.",
    "WWWWWWWW dDdddddd dddddDDd Sssssssk Oeoeeoeo ...oe... R.bbbb.. ..bbbb..",
    "WWWWWWWW ddddeddd dddddddd Sssssssk Ooeeeeoo ...oe... ..bbbb.. .ebbbbe.",
    "WWWWWWWW dddddddd dddddddd kkkkkkkk oooooooo ...ee... ..e..e.. ........",
};

static const char inks[] = "WGgdDeSskOoRfb";
static const uint32_t palette[] = {0xFFFFFF, 0x6FBF73, 0x38805A, 0x3D2C38, 0x2C2030,
                                   0x634438, 0x8189A8, 0x5E6485, 0x30324A, 0xD9A066,
                                   0x9C6644, 0xE8433F, 0xFFD2A8, 0x4C8FE0};

void load_map(game *g) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const char c = map[row][column];
            const mote_vec3 middle = {((float)column + 0.5F) * TILE, ((float)row + 0.5F) * TILE, 0};
            g->cells[row][column] = c == '#' ? EARTH : c == 'B' ? BRICK : c == 'c' ? CRATE : AIR;
            if (c == 't') {
                g->torches[g->torch_count++] = (mote_vec3){middle.x, middle.y - 1, 0};
            } else if (c == 'h') {
                g->hero = (hero){.position = middle, .facing = 1};
            }
        }
    }
}

mote_sprite_batch *create_sprites(mote_gl *renderer) {
    uint8_t pixels[TILE][FRAMES * TILE][4];
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < FRAMES * TILE; x++) {
            const char *ink = strchr(inks, sheet[y][x + x / TILE]);
            const uint32_t rgb = ink ? palette[ink - inks] : 0;
            const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb,
                                     ink ? 255 : 0};
            memcpy(pixels[y][x], pixel, sizeof pixel);
        }
    }
    const mote_image image = {FRAMES * TILE, TILE, (const uint8_t *)pixels, "sprites"};
    mote_sprite_batch *batch = mote_sprite_batch_create(renderer);
    const bool is_ready = batch &&
                          mote_sprite_batch_set_texture(batch, &image, FRAMES, 1) == MOTE_OK &&
                          mote_sprite_batch_set_filter(batch, MOTE_FILTER_NEAREST) == MOTE_OK;
    return is_ready ? batch : NULL;
}

enum { MOST_SPRITES = ROWS + 2 * WIDTH + 2 * ROWS * COLUMNS + 1 };

typedef struct sprite_list {
    float sprites[MOST_SPRITES][MOTE_SPRITE_FLOATS];
    uint32_t colors[MOST_SPRITES];
    int count;
} sprite_list;

static void add(sprite_list *list, mote_vec3 middle, float width, float height, int frame,
                uint32_t color) {
    const float sprite[] = {middle.x, middle.y, 0, width, height, 1, (float)frame};
    memcpy(list->sprites[list->count], sprite, sizeof sprite);
    list->colors[list->count++] = color;
}

// The sky, and two ranges of hills.
static void add_distance(sprite_list *list) {
    for (int row = 0; row < ROWS; row++) {
        add(list, (mote_vec3){0.5F * WIDTH, ((float)row + 0.5F) * TILE, 0}, WIDTH, TILE, WHITE,
            0x10132A + 0x030406 * (uint32_t)row);
    }
    for (int i = 0; i < 2 * WIDTH; i++) {
        const float x = (float)(i % WIDTH) + 0.5F;
        const float nearness = i < WIDTH ? 0 : 1;
        const float hill =
            16 * fabsf(sinf(x / 27 + 2 * nearness)) + 5 * fabsf(sinf(x / 9 + nearness));
        add(list, (mote_vec3){x, HEIGHT, 0}, 1, 2 * roundf(82 - 26 * nearness - hill), WHITE,
            i < WIDTH ? 0x1C2244 : 0x141832);
    }
}

static void add_cell(sprite_list *list, const game *g, int column, int row) {
    static const int frames[] = {[EARTH] = DIRT, [BRICK] = BRICKS, [CRATE] = BOX};
    const mote_vec3 middle = {((float)column + 0.5F) * TILE, ((float)row + 0.5F) * TILE, 0};
    const char c = map[row][column];
    const int above = row > 0 ? map[row - 1][column] : ' ';
    const uint8_t cell = g->cells[row][column];
    if (c == 'w' || c == 't' || (c == 'c' && above != ' ')) {
        add(list, middle, TILE, TILE, BRICKS, 0x585468);
    }
    if (cell != AIR || c == 't') {
        const bool is_grass = cell == EARTH && above != '#';
        add(list, middle, (column * 7 + row * 3) % 5 < 2 && cell == EARTH ? -TILE : TILE, TILE,
            c == 't'   ? TORCH
            : is_grass ? GRASS
                       : frames[cell],
            0xFFFFFF);
    }
}

void set_sprites(mote_sprite_batch *batch, const game *g, float time) {
    static sprite_list list;
    list.count = 0;
    add_distance(&list);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        add_cell(&list, g, i % COLUMNS, i / COLUMNS);
    }
    const hero *h = &g->hero;
    const bool strides = h->fall != 0 || (h->run != 0 && fmodf(time, 0.24F) < 0.12F);
    add(&list, h->position, TILE * h->facing, TILE, strides ? STRIDE : STAND, 0xFFFFFF);
    mote_sprite_batch_set_data(batch, (const float *)list.sprites, list.colors, list.count, NULL);
}
