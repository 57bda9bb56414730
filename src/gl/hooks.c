#include "gl/hooks.h"

#include <string.h>

enum { HISTORY_BYTES = 8 << 20 };

typedef struct good_hooks {
    mote_gl_entry entry;
    uint64_t key; // of their programs
    mote_gl_hooks hooks;
    char text[]; // what `hooks` points into
} good_hooks;

mote_gl_cache mote_gl_history_cache(const mote_allocator *allocator) {
    return (mote_gl_cache){.allocator = allocator, .budget = HISTORY_BYTES};
}

static size_t size_of(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

static const char *copy_text(char **cursor, const char *text) {
    char *copy = text ? memcpy(*cursor, text, size_of(text)) : NULL;
    *cursor += size_of(text);
    return copy;
}

static bool remember(mote_gl_cache *history, uint64_t record, uint64_t key,
                     const mote_gl_hooks *hooks, mote_error *error) {
    good_hooks *good = mote_gl_cache_find(history, record);
    if (good && good->key == key) {
        return true;
    }
    if (good) {
        mote_gl_cache_remove(history, &good->entry);
    }
    size_t size = sizeof *good + size_of(hooks->vertex.source) + size_of(hooks->fragment.source);
    good = mote_gl_cache_add(history, record, size, size, error);
    if (!good) {
        return false;
    }
    char *cursor = good->text;
    good->key = key;
    good->hooks.vertex.source = copy_text(&cursor, hooks->vertex.source);
    good->hooks.fragment.source = copy_text(&cursor, hooks->fragment.source);
    return true;
}

static const mote_gl_program *find(mote_gl_cache *programs, uint64_t key, mote_gl_hooks hooks,
                                   const mote_gl_scene *scene, mote_gl_variant variant,
                                   mote_error *error) {
    if (scene) {
        hooks.scene = scene->shader;
        key = mote_gl_key(key, scene->key);
    }
    return mote_gl_find_program(programs, key, &hooks, variant, error);
}

// The result has no name if the scene function is what is broken.
static const mote_gl_program *choose(mote_gl_cache *programs, mote_gl_cache *history,
                                     const mote_material_data *material, const void *owner,
                                     const mote_gl_scene *scene, mote_gl_variant variant,
                                     const char **log, mote_error *error) {
    const mote_gl_hooks built_in = {0};
    const mote_gl_hooks hooks = {.vertex = material->vertex, .fragment = material->fragment};
    if (!hooks.vertex.source && !hooks.fragment.source) {
        return find(programs, 0, built_in, scene, variant, error);
    }
    uint64_t files =
        mote_gl_key(mote_gl_name_key(hooks.vertex.name), mote_gl_name_key(hooks.fragment.name));
    uint64_t key = mote_gl_key(material->shader_key, files);
    const mote_gl_program *program = find(programs, key, hooks, scene, variant, error);
    if (!program) {
        return NULL;
    }
    // An edit arrives as an update to the same material, or as a new one from the same files.
    uint64_t same_material = mote_gl_key((uintptr_t)owner, material->id);
    if (program->name) {
        bool named = hooks.vertex.name || hooks.fragment.name;
        // Two materials can hold different text under one name, and must not replace each other in
        // every frame; so the files' record changes only along with a material's.
        const good_hooks *known = mote_gl_cache_find(history, same_material);
        if (known && known->key == key) {
            mote_gl_cache_find(history, files);
            return program;
        }
        bool kept = (!named || remember(history, files, key, &hooks, error)) &&
                    remember(history, same_material, key, &hooks, error);
        return kept ? program : NULL;
    }
    *log = program->log;
    const good_hooks *good = mote_gl_cache_find(history, same_material);
    good = good ? good : mote_gl_cache_find(history, files);
    if (good) {
        program = find(programs, good->key, good->hooks, scene, variant, error);
    }
    if (program && !program->name) {
        program = find(programs, 0, built_in, scene, variant, error);
    }
    return program;
}

const mote_gl_program *mote_gl_choose_program(mote_gl_cache *programs, mote_gl_cache *history,
                                              const mote_material_data *material, const void *owner,
                                              const mote_gl_scene *scene, mote_gl_variant variant,
                                              const char **log, mote_error *error) {
    const mote_gl_program *program =
        choose(programs, history, material, owner, scene, variant, log, error);
    if (program && !program->name) {
        *log = program->log;
        program = choose(programs, history, material, owner, NULL, variant, log, error);
    }
    return program;
}
