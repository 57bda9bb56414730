// What the platformer's files share. Lengths are in pixels of the art, and +y is down.
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include <mote/gl.h>
#include <mote/mote.h>

enum { TILE = 8, COLUMNS = 32, ROWS = 18, WIDTH = COLUMNS * TILE, HEIGHT = ROWS * TILE };

// What a cell holds. Each but the first is also the number of a surface.
enum { AIR, EARTH, BRICK, CRATE };

typedef struct hero {
    mote_vec3 position; // of the middle
    float run, fall;    // speeds along x and y
    float facing;       // 1 or -1
} hero;

typedef struct game {
    uint8_t cells[ROWS][COLUMNS];
    mote_vec3 torches[8];
    int torch_count;
    hero hero;
    mote_world *world;
    mote_effect *rain, *torch, *slash, *splinters;
} game;

// effects.c
bool create_effects(game *g);

// art.c
void load_map(game *g);
mote_sprite_batch *create_sprites(mote_gl *renderer);
void set_sprites(mote_sprite_batch *batch, const game *g, float time);

#endif
