// Running the mote program, in a scratch folder.
#ifndef TESTS_CLI_TOOL_H
#define TESTS_CLI_TOOL_H

#include "file/scratch.h"
#include "support/expect.h"

#include <mote/image.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

// Runs mote with no display. RUN_OK ends the test unless it succeeds.
#define RUN(...) run_tool((const char *const[]){tool_path(), __VA_ARGS__, NULL})
#define RUN_OK(...) must_succeed(RUN(__VA_ARGS__))

const char *tool_path(void);
outcome run_tool(const char *const *arguments);
outcome must_succeed(outcome run);

// Writes an effect of one layer, whose members are given with ' for ".
void put_layer(const char *path, const char *members);

// For a layer in e.json, whose image the test supplies.
#define ONE_PARTICLE "'emission': {'bursts': [{}]}, "
#define SOLID "'material': {'image': 'white.png', 'filter': 'nearest'}"
#define RENDER(...) RUN_OK("render", "e.json", "-o", "out.png", "--size", "64x64", __VA_ARGS__)

// The caller releases it.
mote_image picture_of(const char *path);
// 0xRRGGBBAA.
uint32_t pixel_at(const mote_image *picture, int x, int y);
uint32_t pixel_of(const char *path, int x, int y);
#define EXPECT_PIXEL(path, x, y, color)                                                            \
    cr_expect(pixel_of(path, x, y) == (color), "%08x", pixel_of(path, x, y))

// The share of the pixels that differ from the top left one.
double share_drawn(const mote_image *picture);

#endif
