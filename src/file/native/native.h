// Reading and writing *.mote.json.
#ifndef MOTE_FILE_NATIVE_NATIVE_H
#define MOTE_FILE_NATIVE_NATIVE_H

#include "effect/fields.h"
#include "file/json.h"

// Whether a JSON file is meant as one of these, rather than as another engine's.
bool mote_native_recognise(const json_t *root);

// The same for text that does not parse.
bool mote_native_recognise_text(const mote_text *text);

// `root` is what mote_json_parse() made of `text`.
mote_result mote_native_read(mote_document *document, const mote_text *text, json_t *root);

// Warns, with their lines, of the settings that have no effect in the file at `path`, from which
// `effect` was loaded. Another engine's file gets none: its author did not choose mote's settings.
mote_result mote_native_warn_of_unused(const mote_world *world, const mote_effect *effect,
                                       const char *path, mote_log warnings, mote_error *error);

// Finds or writes the files that a saved effect refers to. Each returns the name to write, which
// lasts until the next call, or NULL after recording the failure itself.
typedef struct mote_file_namer {
    const char *(*image)(void *user, const mote_image *image);
    const char *(*shader)(void *user, const mote_material_def *material, const mote_shader *shader,
                          const char *extension);
    void *user;
    bool embeds_unnamed_shaders; // their lines go into the effect file
} mote_file_namer;

// The effect as a new JSON value, with defaults left out and the lowest version that holds it; or
// NULL with `error` set.
json_t *mote_native_write(const mote_world *world, const mote_effect_def *effect,
                          const mote_file_namer *namer, mote_error *error);

// The same for an effect whose materials are numbered as a document's. All `material_count` of them
// are written, used or not. The values need not be within their limits.
json_t *mote_native_write_document(const mote_effect_def *effect, mote_material_lookup materials,
                                   int material_count, const mote_file_namer *namer,
                                   mote_error *error);

#endif
