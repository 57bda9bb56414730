// Effect files. mote's own *.mote.json is read and written (docs/effects.md); Cocos2d .plist,
// Starling .pex, libGDX .p and PixiJS JSON are read (docs/importing.md). The format is recognised
// by content, never by name. <mote/mote.h> has the general rules.
//
// Paths are UTF-8. Memory comes from the world's allocator, except that the JSON and XML parsers
// and the system's text converter use their own during a call. No result depends on the C locale.
#ifndef MOTE_FILE_H
#define MOTE_FILE_H

#include "base.h"
#include "effect.h"
#include "image.h"
#include "material.h"

#define MOTE_FILE_VERSION 2 // the highest version of the *.mote.json format that is read

// A file past one of these is refused with MOTE_ERROR_LIMIT.
#define MOTE_MAX_FILE_BYTES (32 << 20)        // of an effect file
#define MOTE_MAX_FILE_NESTING 32              // JSON objects and arrays, one inside another
#define MOTE_MAX_FILE_VALUES 1000000          // in a JSON file
#define MOTE_MAX_FILE_MATERIALS 256           // in one effect file
#define MOTE_MAX_IMAGE_FILE_BYTES (288 << 20) // of an image that an effect file names
#define MOTE_MAX_FILE_PIXELS (1 << 27)        // in all the images of one effect's materials

typedef struct mote_asset {
    const void *bytes;
    size_t size;
    void *handle; // yours, for `close`
} mote_asset;

// Reads files for a game that packs its assets. When `open` is set, the disk is never touched.
// `path` is the effect's own path, or its folder followed by the name that the effect gives, with
// forward slashes and with "folder/.." taken out. `open` returns false if there is no such asset.
// Each opened asset is passed to `close`, which may be NULL, before the load returns. The disk is
// searched in any letter case; a resolver that wants the same must ignore case itself.
typedef struct mote_resolver {
    bool (*open)(void *user, const char *path, mote_asset *asset);
    void (*close)(void *user, const mote_asset *asset);
    void *user;
} mote_resolver;

// Receives the path of every file that a load looks for, found or not, the effect's own included,
// and even if the load then fails. These are the files to watch for changes, or to pack. A path may
// come more than once, and lasts until `visit` returns.
typedef struct mote_dependencies {
    void (*visit)(void *user, const char *path);
    void *user;
} mote_dependencies;

// The callbacks run on the calling thread, and must not use the world.
typedef struct mote_load_options {
    mote_resolver resolver;
    mote_dependencies dependencies;
    // Receives a warning for whatever did not load as written: a missing image, a setting that mote
    // cannot reproduce, a guessed encoding. With a NULL `write`, they go to the world's log.
    mote_log warnings;

    // The fallback texture, in place of the soft dot, for particles whose file names none, or names
    // one that cannot be found. May be NULL.
    const mote_image *texture;
    // Each that has a `source` replaces that shader in all of the effect's materials. The files
    // that it includes are looked for beside its `name`.
    mote_shader vertex, fragment;
    // A .pex file does not say for sure which way is up. One whose yCoordFlipped is 1 is read as
    // y-up and any other as y-down; this takes the other of the two. Other formats ignore it.
    bool flip_y;
} mote_load_options;

// Reads from the disk, and warns through the world's log.
MOTE_API mote_load_options mote_default_load_options(void);

// Makes an effect, and the materials that it owns, from a file. Free it with
// mote_effect_destroy(). `options` may be NULL for the defaults. Returns NULL on failure, with
// MOTE_ERROR_IO, _FORMAT, _INVALID, _LIMIT or _MEMORY and a message such as
// "fire.mote.json:12: layers[0].lifetim: unknown key; did you mean "lifetime"?".
MOTE_API mote_effect *mote_effect_load(mote_world *world, const char *path,
                                       const mote_load_options *options, mote_error *error);

// The same from memory. `path` names the file in messages, and its folder is where images and
// shaders are looked for. If it is NULL they are looked for through the resolver alone.
MOTE_API mote_effect *mote_effect_load_memory(mote_world *world, const void *bytes, size_t size,
                                              const char *path, const mote_load_options *options,
                                              mote_error *error);

// Loads a file into an effect that emitters may be playing, by the rules of mote_effect_update().
// On failure the effect plays on unchanged. A loaded material keeps its id if the file still has
// one of its name and no other effect uses it. Its uniforms go back to the file's values, so set
// again any that you had changed.
MOTE_API mote_result mote_effect_reload(mote_world *world, mote_effect *effect, const char *path,
                                        const mote_load_options *options, mote_error *error);
MOTE_API mote_result mote_effect_reload_memory(mote_world *world, mote_effect *effect,
                                               const void *bytes, size_t size, const char *path,
                                               const mote_load_options *options, mote_error *error);

// The material of this name that one of the effect's layers uses, for setting its uniforms, or
// MOTE_NO_MATERIAL. The effect owns it: do not destroy it. This reports no error.
MOTE_API mote_material mote_effect_find_material(const mote_world *world, const mote_effect *effect,
                                                 const char *name);

// Writes an effect as *.mote.json, leaving defaults out. Loading that gives the same simulation,
// bit for bit. The file has the lowest version of the format that holds the effect, so that older
// releases can read it whenever possible. `path` is replaced atomically, or not at all.
//
// An image or shader that is already beside `path`, under its name and with the same content, is
// referred to. Any other is written there as a new file named after the effect's (fire.png,
// fire-2.png, fire.frag), with "-" for what JSON cannot hold in a file name, such as bytes that are
// not UTF-8. A shader that is written has the text of its includes in place of their #include
// lines. No image or shader is ever overwritten. Fails with MOTE_ERROR_IO, _LIMIT or _MEMORY,
// or with MOTE_ERROR_UNSUPPORTED for a material that uses a `gl_texture`.
MOTE_API mote_result mote_effect_save(mote_world *world, const mote_effect *effect,
                                      const char *path, mote_error *error);

// A shader and the files that it includes, for a material or a scene function that is made in code.
typedef struct mote_shader_file {
    mote_shader shader;
    const mote_shader *includes;
    int include_count;
} mote_shader_file;

// Reads them as an effect's are read, with the resolver, dependencies and warnings of `options`.
// `options` and `allocator` may be NULL. Returns NULL on failure.
MOTE_API mote_shader_file *mote_shader_file_load(const char *path, const mote_load_options *options,
                                                 const mote_allocator *allocator,
                                                 mote_error *error);

// NULL is ignored.
MOTE_API void mote_shader_file_destroy(mote_shader_file *file);

#endif
