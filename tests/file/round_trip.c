// Writing an effect and reading it back gives the same simulation, bit for bit.
#include "file/loaded.h"

#include "base/hash.h"
#include "support/random_effect.h"

FILE_SUITE(round_trip);

enum { SEEDS = 150, MOST_PARTICLES = 4000 };

// The checksum covers the state; what is read adds the look.
static uint64_t play(mote_world *in, mote_effect *effect, uint64_t *born) {
    static mote_particle particles[MOST_PARTICLES];
    mote_emitter emitter = mote_emitter_create(in, effect, ORIGIN);
    uint64_t hash = 0;
    for (int step = 1; step <= 24; step++) {
        mote_emitter_move(in, emitter, (mote_vec3){(float)step, 0, 0});
        MUST(mote_world_update(in, 0.05F));
        if (step % 8 == 0) {
            int64_t count =
                mote_emitter_read(in, emitter, MOTE_ALL_LAYERS, particles, MOST_PARTICLES);
            cr_assert(count >= 0 && count <= MOST_PARTICLES);
            hash = mote_hash_bytes(hash ^ mote_world_checksum(in), particles,
                                   (size_t)count * sizeof *particles);
        }
    }
    *born += mote_world_get_stats(in).born;
    return hash;
}

static void make_materials(mote_world *in, mote_material ids[4]) {
    static uint8_t pixels[8 * 4 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i * 37);
    }
    const mote_image images[] = {{8, 4, pixels, NULL}, {4, 8, pixels, "tall"}};
    const mote_frame frames[] = {{0, 1, 1, 5, 2}, {1, 0, 2, 3, 6}};
    mote_material_def def = mote_default_material();
    def.images = images;
    def.image_count = 1;
    def.columns = 4;
    def.rows = 2;
    ids[0] = mote_material_create(in, &def, NULL);
    def.name = "cut";
    def.image_count = 2;
    def.frames = frames;
    def.frame_count = 2;
    def.blend = MOTE_BLEND_CUSTOM;
    def.custom_blend = (mote_custom_blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ZERO, true, true};
    def.textures = &(mote_texture){.name = "noise", .image = images[1]};
    def.texture_count = 1;
    def.vertex.source = "void mote_vertex(inout mote_particle p) {}";
    ids[1] = mote_material_create(in, &def, NULL);
    ids[2] = MOTE_DOT;
    ids[3] = MOTE_GLOW;
}

Test(round_trip, random_effects) {
    uint64_t born = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        mote_world *first = mote_world_create(NULL, NULL);
        mote_world *second = mote_world_create(NULL, NULL);
        mote_material materials[4];
        make_materials(first, materials);
        random_effect random = random_effect_make(seed, materials, 4);
        mote_effect *written = mote_effect_create(first, &random.def, &error);
        cr_assert(written, "seed %u: %s", seed, error.message);
        MUST(mote_effect_save(first, written, "e.mote.json", NULL));
        const char *text = text_of("e.mote.json");

        mote_effect *read = mote_effect_load(second, "e.mote.json", &options, &error);
        cr_assert(read, "seed %u: %s", seed, error.message);
        cr_expect(play(first, written, &born) == play(second, read, &born), "seed %u", seed);
        MUST(mote_effect_save(second, read, "e.mote.json", NULL));
        cr_expect(strcmp(text_of("e.mote.json"), text) == 0, "seed %u is written anew", seed);

        random_effect_release(&random);
        mote_world_destroy(first);
        mote_world_destroy(second);
    }
    cr_expect(born > (uint64_t)SEEDS * 20, "the effects are too quiet to show anything");
    cr_expect_str_empty(warnings);
}
