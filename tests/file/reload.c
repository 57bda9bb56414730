// Reloading under a running emitter.
#include "file/loaded.h"

FILE_SUITE(reload);

#define WITH_MATERIAL(material, rest)                                                              \
    "{'materials': {'spark': {" material "}}, 'layers': [{'look': {'material': 'spark'}" rest "}]" \
    "}"

static mote_result reload(mote_effect *effect, const char *text) {
    return mote_effect_reload_memory(world, effect, quoted(text), strlen(text), NULL, &options,
                                     &error);
}

Test(reload, live_settings_reach_live_particles_and_birth_time_ones_do_not) {
    put_text("e.json", quoted(ONE_LAYER("'lifetime': 10, 'emission': {'bursts': [{}]}")));
    mote_effect *effect = load_path("e.json");
    mote_emitter emitter = mote_emitter_create(world, effect, ORIGIN);
    MUST(mote_world_update(world, 1));
    put_text("e.json", quoted(ONE_LAYER("'lifetime': 0.1, 'motion': {'gravity': [0, -10]}")));
    MUST(mote_effect_reload(world, effect, "e.json", NULL, NULL));
    MUST(mote_world_update(world, 1));
    mote_particle particle;
    cr_assert(mote_emitter_read(world, emitter, 0, &particle, 1) == 1);
    EXPECT_NEAR(particle.position.y, -5, 1e-3);
    EXPECT_NEAR(particle.lifetime, 10, 1e-3);
}

Test(reload, a_broken_file_changes_nothing) {
    mote_effect *effect = load(WITH_MATERIAL("'softness': 1", ", 'lifetime': 2"));
    const char *before = saved_text(effect);
    EXPECT_EQUAL(reload(effect, "{'layers': [{"), MOTE_ERROR_FORMAT);
    EXPECT_EQUAL(reload(effect, WITH_MATERIAL("'softness': 5", ", 'lifetime': [2, 1]")),
                 MOTE_ERROR_INVALID);
    cr_expect_str_eq(saved_text(effect), before);
}

Test(reload, a_material_keeps_its_id_by_name_or_by_slot) {
    mote_effect *effect = load(WITH_MATERIAL("", ", 'trail': {'material': {}}"));
    mote_material named = layer_of(effect, 0)->look.material;
    mote_material unnamed = layer_of(effect, 0)->trail.material;
    MUST(reload(effect,
                WITH_MATERIAL("'uniforms': {'a': 3}", ", 'trail': {'material': {'softness': 4}}")));
    EXPECT_EQUAL(layer_of(effect, 0)->look.material, named);
    EXPECT_EQUAL(layer_of(effect, 0)->trail.material, unnamed);
    EXPECT_EQUAL(mote_material_get(world, named)->uniforms[0].value[0], 3);
    EXPECT_EQUAL(mote_material_get(world, unnamed)->softness, 4);

    MUST(reload(effect, "{'materials': {'spark': {}}, 'layers': [{}]}"));
    cr_expect(!mote_material_get(world, named) && !mote_material_get(world, unnamed));
}

Test(reload, a_material_that_another_effect_uses_is_left_alone) {
    mote_effect *effect = load(WITH_MATERIAL("'softness': 1", ""));
    mote_effect *copy = mote_effect_create(world, mote_effect_get(effect), NULL);
    MUST(reload(effect, WITH_MATERIAL("'softness': 2", "")));
    EXPECT_EQUAL(material_of(copy, 0)->softness, 1);
    EXPECT_EQUAL(material_of(effect, 0)->softness, 2);
}

Test(reload, a_new_images_shape_reaches_live_particles) {
    put_png("a.png", 4, 4, 0);
    put_text("e.json", quoted(WITH_MATERIAL("'image': 'a.png'", ", 'emission': {'bursts': [{}]}")));
    mote_effect *effect = load_path("e.json");
    mote_emitter emitter = mote_emitter_create(world, effect, ORIGIN);
    MUST(mote_world_update(world, 0.1F));
    put_png("a.png", 4, 8, 0);
    MUST(mote_effect_reload(world, effect, "e.json", NULL, NULL));
    mote_particle particle;
    cr_assert(mote_emitter_read(world, emitter, 0, &particle, 1) == 1);
    EXPECT_NEAR(particle.height, 16, 1e-2);
}

Test(reload, memory_does_not_grow) {
    mote_effect *effect = load(WITH_MATERIAL("", ""));
    size_t settled = 0;
    for (int i = 0; i < 200; i++) {
        MUST(reload(effect, i % 2 ? WITH_MATERIAL("", "") : ONE_LAYER("'look': {'material': {}}")));
        settled = i == 9 ? heap.bytes : settled;
    }
    EXPECT_EQUAL(heap.bytes, settled);
}
