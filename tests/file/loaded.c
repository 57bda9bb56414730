#include "file/loaded.h"

mote_world *world;
test_heap heap;
mote_load_options options;
char warnings[16384];
mote_error error;

static mote_arena texts;

static void keep_warning(void *user, mote_log_level level, const char *message) {
    (void)user;
    cr_expect(level == MOTE_LOG_WARNING);
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

void loaded_start(void) {
    scratch_enter();
    mote_world_def def = mote_default_world();
    def.allocator = test_heap_allocator(&heap);
    world = mote_world_create(&def, NULL);
    options = mote_default_load_options();
    options.warnings.write = keep_warning;
}

void loaded_end(void) {
    mote_world_destroy(world);
    mote_arena_release(&texts, NULL);
    scratch_leave();
    cr_expect(heap.blocks == 0, "%ld blocks were never freed", heap.blocks);
}

char *quoted(const char *text) {
    char *copy = mote_arena_copy_text(&texts, NULL, text);
    for (char *at = copy; *at; at++) {
        *at = (char)(*at == '\'' ? '"' : *at);
    }
    return copy;
}

mote_effect *try_load(const char *text) {
    error = (mote_error){0};
    return mote_effect_load_memory(world, quoted(text), strlen(text), "e.mote.json", &options,
                                   &error);
}

mote_effect *load(const char *text) {
    mote_effect *effect = try_load(text);
    cr_assert(effect, "%s", error.message);
    return effect;
}

mote_effect *load_path(const char *path) {
    mote_effect *effect = mote_effect_load(world, path, &options, &error);
    cr_assert(effect, "%s", error.message);
    return effect;
}

const mote_layer_def *layer_of(const mote_effect *effect, int layer) {
    return &mote_effect_get(effect)->layers[layer];
}

const mote_material_def *material_of(const mote_effect *effect, int layer) {
    return mote_material_get(world, layer_of(effect, layer)->look.material);
}

void expect_refused(const char *text, mote_result code, const char *part) {
    cr_expect(!try_load(text), "this loaded: %.200s", text);
    cr_expect(error.code == code, "code %d, not %d: %s", error.code, code, error.message);
    EXPECT_TEXT(error.message, quoted(part));
}

const char *saved_text(const mote_effect *effect) {
    cr_assert(mote_effect_save(world, effect, "saved.mote.json", &error) == MOTE_OK, "%s",
              error.message);
    return text_of("saved.mote.json");
}
