// Loads another engine's file from text and plays it. Each test is a process of its own, so the
// state of the latest load is simply kept here.
#ifndef TESTS_FILE_IMPORT_IMPORTED_H
#define TESTS_FILE_IMPORT_IMPORTED_H

#include "support/scene.h"

#include <mote/file.h>

#define DEGREES(angle) ((double)(angle)*PI / 180)

// The file is "fx/effect". Its resolver holds fx/wide.png (4 by 2 pixels), fx/square.png (1 by 1)
// and fx/art/tall.png (1 by 8).
typedef struct imported_state {
    scene *scene;
    const mote_layer_def *layer; // the first
    const mote_material_def *material;
    mote_error error;
    char warnings[4096];
    char asked[4096]; // the paths given to the resolver, each followed by a semicolon

    bool flip_y; // these are kept from load to load
    const mote_image *texture;
} imported_state;

extern imported_state imported;

// For a suite's `.fini`.
void imported_end(void);

// Returns whether it loaded. If so, an emitter is ready to play it.
bool try_bytes(const void *bytes, size_t size);
void load(const char *text);
void expect_refusal(const char *text, mote_result code, const char *cause);

// Plays on at 60 steps a second, and returns how many particles are then alive.
int play(float seconds);
// Plays on, and returns the oldest particle.
mote_particle oldest_after(float seconds);

// The results below last until the same function is next called.

// A plist of white 10-pixel particles that live for 2 s, 100 a second, changed by `changes`, which
// is "key=value key=value".
const char *plist(const char *changes);
// A pex file of the same, with more elements.
const char *pex(const char *elements);
// `text` with every `from` replaced.
const char *replaced(const char *text, const char *from, const char *to);
// A file in fixtures/.
const char *fixture(const char *name, size_t *size);

#endif
