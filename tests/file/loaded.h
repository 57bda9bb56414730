// A scratch folder and a world for each test of the loader. JSON is written here with ' for ".
#ifndef TESTS_FILE_LOADED_H
#define TESTS_FILE_LOADED_H

#include "file/scratch.h"
#include "support/scene.h"

#include <mote/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILE_SUITE(name) TestSuite(name, .init = loaded_start, .fini = loaded_end)
// The text of an effect of one layer with these members.
#define ONE_LAYER(members) "{'layers': [{" members "}]}"

extern mote_world *world;
extern test_heap heap;            // the world's
extern mote_load_options options; // these add each warning, as a line, to `warnings`
extern char warnings[16384];
extern mote_error error;

void loaded_start(void);
// Checks that all memory was given back.
void loaded_end(void);

// `text` with " for '. It lasts until the test ends.
char *quoted(const char *text);

// Loads text as if from "e.mote.json", setting `error` on failure.
mote_effect *try_load(const char *text);
// The same, but a failure ends the test.
mote_effect *load(const char *text);
mote_effect *load_path(const char *path);

const mote_layer_def *layer_of(const mote_effect *effect, int layer);
const mote_material_def *material_of(const mote_effect *effect, int layer);

// Checks that the text is refused with `code`, and a message that has `part` in it.
void expect_refused(const char *text, mote_result code, const char *part);

// The effect as mote_effect_save() writes it.
const char *saved_text(const mote_effect *effect);

#endif
