// Loading, reloading and saving survive each allocation failing in turn.
#include "file/loaded.h"

#include <jansson.h>

FILE_SUITE(file_memory);

static void put_effect(const char *path, int number) {
    char text[8192];
    // A long name fills the arena's page, so that later calls are the ones to ask for memory.
    snprintf(
        text, sizeof text,
        "{'name': '%*d', 'materials': {'m': {'image': ['a.png', 'b.png'], 'fragment': 'a.frag',"
        "'vertex': {'source': ['a', 'b']}, 'uniforms': {'u': %d}, 'textures': {'t': 'a.png'}}},"
        "'layers': [{'look': {'material': 'm', 'gradient': 'red', 'size': {'to': 0, 'curve':"
        "'ease_in'}}, 'emission': {'rate': 9}, 'children': [{'layer': 1}]}, {'look':"
        "{'material': {}, 'gradient': ['red', 'blue']}, 'shape': {'points': [[1, 2]]}}]}",
        number + 1, number, number);
    put_png("fx/a.png", 2, 2, 0xFF0000FF);
    put_png("fx/b.png", 3, 3, 0x00FF00FF);
    put_text("fx/a.frag", "shader");
    put_text(path, quoted(text));
}

// Makes the nth allocation from now fail. 0 ends that.
static void fail_at(long nth) {
    heap.failures = 0;
    heap.fail_at = nth > 0 ? heap.calls + nth : 0;
}

Test(file_memory, load) {
    options.fragment.source = "supplied";
    for (int padding = 0; padding < 4096; padding += 512) {
        put_effect("fx/e.json", padding);
        mote_effect_destroy(world, load_path("fx/e.json"));
        long blocks = heap.blocks;
        mote_effect *effect = NULL;
        for (long nth = 1; !effect; nth++) {
            fail_at(nth);
            effect = mote_effect_load(world, "fx/e.json", &options, &error);
            cr_assert(!effect == (heap.failures > 0), "allocation %ld: %s", nth, error.message);
            cr_assert(effect || (error.code == MOTE_ERROR_MEMORY && heap.blocks == blocks),
                      "allocation %ld: %s", nth, error.message);
        }
        fail_at(0);
    }
    cr_expect_str_empty(warnings);
}

Test(file_memory, reload) {
    put_effect("fx/old.json", 1);
    put_effect("fx/new.json", 2);
    mote_effect *effect = load_path("fx/old.json");
    mote_emitter_create(world, effect, ORIGIN);
    const char *before = saved_text(effect);
    mote_result result = MOTE_ERROR_MEMORY;
    for (long nth = 1; result == MOTE_ERROR_MEMORY; nth++) {
        cr_assert_str_eq(saved_text(effect), before);
        MUST(mote_world_update(world, 0.1F));
        fail_at(nth);
        result = mote_effect_reload(world, effect, "fx/new.json", &options, &error);
        fail_at(0);
    }
    MUST(result);
    EXPECT_EQUAL(material_of(effect, 0)->uniforms->value[0], 2);
}

static void save_until_it_works(void (*fail_nth)(long nth)) {
    put_effect("fx/e.json", 1);
    put_text("out/e.mote.json", "old");
    mote_effect *effect = load_path("fx/e.json");
    mote_result result = MOTE_ERROR_MEMORY;
    for (long nth = 1; result == MOTE_ERROR_MEMORY; nth++) {
        cr_assert_str_eq(text_of("out/e.mote.json"), "old");
        cr_assert(count_entries("out") == 1, "allocation %ld left files", nth);
        fail_nth(nth);
        result = mote_effect_save(world, effect, "out/e.mote.json", &error);
        fail_nth(0);
    }
    MUST(result);
    const char *written = text_of("out/e.mote.json");
    MUST(mote_effect_save(world, effect, "out/e.mote.json", NULL));
    cr_expect_str_eq(written, text_of("out/e.mote.json"));
}

Test(file_memory, save) {
    save_until_it_works(fail_at);
}

// ---- Jansson's own memory ----

static long jansson_countdown;

static void *failing_malloc(size_t size) {
    return --jansson_countdown == 0 ? NULL : malloc(size);
}

static void fail_jansson_at(long nth) {
    json_set_alloc_funcs(failing_malloc, free);
    jansson_countdown = nth;
}

Test(file_memory, save_when_jansson_has_none) {
    save_until_it_works(fail_jansson_at);
}
