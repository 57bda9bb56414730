// Each stated limit is refused before the memory is taken.
#include "file/loaded.h"

#include "base/file.h"

FILE_SUITE(limits);

// `piece` so many times, between `before` and `after`. The caller frees it.
static char *repeated(const char *before, const char *piece, size_t times, const char *after) {
    char *text = malloc(strlen(before) + strlen(piece) * times + strlen(after) + 1);
    char *end = stpcpy(text, before);
    for (size_t i = 0; i < times; i++) {
        end = stpcpy(end, piece);
    }
    stpcpy(end, after);
    return text;
}

static void expect_too_many(const char *before, const char *piece, size_t times, const char *after,
                            const char *part) {
    char *text = repeated(before, piece, times, after);
    expect_refused(text, MOTE_ERROR_LIMIT, part);
    free(text);
}

Test(limits, file_size) {
    char *text = repeated("{\"layers\": [{}]}", "                ", MOTE_MAX_FILE_BYTES / 16, "");
    put_text("large.json", text);
    cr_expect(!mote_effect_load(world, "large.json", NULL, &error));
    EXPECT_EQUAL(error.code, MOTE_ERROR_LIMIT);
    cr_expect(!mote_effect_load_memory(world, text, strlen(text), NULL, NULL, &error));
    EXPECT_EQUAL(error.code, MOTE_ERROR_LIMIT);
    EXPECT_BETWEEN(heap.peak_bytes, 0, 1 << 20);
    free(text);
}

Test(limits, nesting_and_values) {
    expect_too_many("{'layers': ", "[", 100000, "", "nested more than 32 deep");
    expect_too_many("{'layers': [", "0,", MOTE_MAX_FILE_VALUES, "]}", "1000000 JSON values");
}

Test(limits, layers) {
    char *most = repeated("{'layers': [", "{},", MOTE_MAX_LAYERS, "]}");
    EXPECT_EQUAL(mote_effect_get(load(most))->layer_count, MOTE_MAX_LAYERS);
    free(most);
    expect_too_many("{'layers': [", "{},", MOTE_MAX_LAYERS + 1, "]}", "more than the limit of 64");
    expect_too_many("{'layers': [", "{},", 100000, "]}", "layers: 100000 is more");
    EXPECT_BETWEEN(heap.peak_bytes, 0, 4 << 20);
}

Test(limits, particles_and_keys) {
    expect_refused(ONE_LAYER("'max_particles': 1e12"), MOTE_ERROR_LIMIT, "from 0 to 50000000");
    expect_too_many("{'layers': [{'look': {'size': {'curve': [", "1,", MOTE_MAX_KEYS + 1, "]}}}]}",
                    "curve: 129 is more than the limit of 128");
}

Test(limits, a_cycle_of_sub_emitters) {
    expect_refused("{'layers': [{'children': [{'layer': 1}]}, {'children': [{'layer': 0}]}]}",
                   MOTE_ERROR_LIMIT, "cycle");
}

Test(limits, image_size) {
    put_png("wide.png", MOTE_MAX_IMAGE_SIDE + 1, 64, 0);
    expect_refused(ONE_LAYER("'look': {'material': {'image': 'wide.png'}}"), MOTE_ERROR_LIMIT,
                   "wide.png");
    EXPECT_BETWEEN(heap.peak_bytes, 0, 1 << 20);
}

Test(limits, one_image_named_until_its_copies_would_fill_memory) {
    put_png("a.png", 1024, 1024, 0);
    expect_too_many("{'layers': [{'look': {'material': {'image': [", "'a.png',", 129, "]}}}]}",
                    "more than 134217728 pixels");
    EXPECT_BETWEEN(heap.peak_bytes, 0, 32 << 20);
}

Test(limits, shader_size) {
    char *source = repeated("", " ", MOTE_MAX_SHADER_BYTES + 1, "");
    put_text("a.frag", source);
    free(source);
    expect_refused(ONE_LAYER("'look': {'material': {'fragment': 'a.frag'}}"), MOTE_ERROR_LIMIT,
                   "a.frag");
}

Test(limits, an_effect_too_large_for_a_file_is_not_saved) {
    static mote_vec3 points[MOTE_MAX_POINTS];
    mote_layer_def layers[6];
    for (int i = 0; i < MOTE_COUNT_OF(layers); i++) {
        layers[i] = mote_default_layer();
        layers[i].shape.points = points;
        layers[i].shape.point_count = MOTE_MAX_POINTS;
    }
    mote_effect_def def = mote_default_effect(layers, MOTE_COUNT_OF(layers));
    mote_effect *effect = mote_effect_create(world, &def, NULL);
    EXPECT_EQUAL(mote_effect_save(world, effect, "a.mote.json", NULL), MOTE_ERROR_LIMIT);
    cr_expect(!mote_file_exists("a.mote.json"));
}
