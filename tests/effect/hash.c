// The hash by which a snapshot knows its effects.
#include "effect/copy.h"
#include "effect/lamp.h"

#include <criterion/criterion.h>

// Has something in every list, and a field of every type that is not at its default.
static uint64_t hash_of_rich_effect(void) {
    const mote_key keys[] = {{0, 1}, {0.25F, 3}, {1, 0}};
    const mote_stop stops[] = {{0, {1, 0.5F, 0, 1}}, {1, {0, 0, 1, 0}}};
    const mote_vec3 points[] = {{0, 0, 0}, {4, 5, 6}};
    const mote_burst bursts[] = {mote_default_burst(0, 10), mote_default_burst(0.5F, 3)};
    const mote_force forces[] = {mote_default_force(MOTE_FORCE_WIND),
                                 mote_default_force(MOTE_FORCE_NOISE)};
    const mote_collider collider = mote_default_collider(MOTE_COLLIDER_BOX);
    const mote_child child = mote_default_child(MOTE_ON_COLLISION, 1, 7);
    mote_layer_def layers[] = {mote_default_layer(), mote_default_layer()};
    layers[0].name = "sparks";
    layers[0].dimensions = MOTE_3D;
    layers[0].max_particles = 500;
    layers[0].lifetime = (mote_range){1, 2};
    layers[0].emission.rate = mote_ramp(100, 0);
    layers[0].emission.loop = true;
    layers[0].emission.bursts = bursts;
    layers[0].emission.burst_count = 2;
    layers[0].shape.points = points;
    layers[0].shape.point_count = 2;
    layers[0].motion.gravity.y = -9.8F;
    layers[0].motion.forces = forces;
    layers[0].motion.force_count = 2;
    layers[0].motion.colliders = &collider;
    layers[0].motion.collider_count = 1;
    layers[0].children = &child;
    layers[0].child_count = 1;
    layers[1].look.material = MOTE_GLOW;
    layers[1].look.size = mote_curved(2, 4, keys, 3);
    layers[1].look.gradient = (mote_gradient){stops, 2};
    layers[1].trail.profile = (mote_curve){keys, 3};
    layers[1].user[3] = (mote_range){-1, 1};
    mote_effect_def effect = mote_default_effect(layers, 2);
    effect.warmup = 1.5F;
    return mote_hash_effect_def(&effect);
}

// Release 1.0 gave these, and people's saved snapshots hold its hashes. Never change them.
Test(hash, is_what_release_1_0_gave) {
    const mote_layer_def layer = mote_default_layer();
    const mote_effect_def plain = mote_default_effect(&layer, 1);
    cr_expect_eq(mote_hash_effect_def(&plain), 0xC1ABA06FF8638B47U);
    cr_expect_eq(hash_of_rich_effect(), 0x521EF9B498A83C27U);
}

Test(hash, later_fields_at_their_defaults_change_nothing) {
    const mote_record first = lamp_record(false);
    const mote_record newest = lamp_record(true);
    lamp item = default_lamp();
    item.height = 3;
    item.style = STYLE_FLOOR;
    cr_expect_eq(mote_hash_record(&newest, &item), mote_hash_record(&first, &item));
    item.shade.name = "names never count";
    cr_expect_eq(mote_hash_record(&newest, &item), mote_hash_record(&first, &item));
}

Test(hash, later_fields_count_once_they_differ) {
    const mote_record record = lamp_record(true);
    const bulb bulbs[] = {{40}, {60}, {40}};
    lamp items[10];
    for (int i = 0; i < MOTE_COUNT_OF(items); i++) {
        items[i] = default_lamp();
        items[i].bulbs = bulbs;
    }
    items[1].glow = 1;
    items[2].flicker = 1;
    items[3].flicker = 0;
    items[4].shade.width = 1;
    items[5].style = STYLE_LAVA;
    items[6].bulb_count = 1;
    items[7].bulb_count = items[8].bulb_count = 2;
    items[8].bulbs = bulbs + 1;
    items[9].bulb_count = 3;
    for (int i = 0; i < MOTE_COUNT_OF(items); i++) {
        for (int k = 0; k < i; k++) {
            cr_expect_neq(mote_hash_record(&record, &items[i]),
                          mote_hash_record(&record, &items[k]), "%d and %d", i, k);
        }
    }
}
