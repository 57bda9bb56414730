// Materials, as plain data in a world.
#include "effect/copy.h"
#include "support/scene.h"

#include <stdio.h>

static const uint8_t pixels[12 * 8 * 4];
static const mote_image images[] = {{12, 8, pixels, "wide"}, {6, 4, pixels, "small"}};

static mote_material_def with_images(int count) {
    mote_material_def def = mote_default_material();
    def.images = images;
    def.image_count = count;
    return def;
}

static void expect_frame(scene *s, mote_material material, int index, mote_frame expected) {
    mote_frame frame = {0};
    MUST(mote_material_frame(s->world, material, index, &frame));
    cr_expect_arr_eq(&frame, &expected, sizeof frame, "frame %d", index);
}

Test(materials, the_two_dots_are_always_there_and_cannot_be_changed) {
    scene *s = scene_open(NULL);
    const mote_material_def def = with_images(1);
    const float one = 1;
    for (mote_material id = MOTE_DOT; id <= MOTE_GLOW; id++) {
        cr_expect_neq(mote_material_update(s->world, id, &def, NULL), MOTE_OK);
        cr_expect_neq(mote_material_set_uniform(s->world, id, "heat", &one, 1), MOTE_OK);
        mote_material_destroy(s->world, id);
        EXPECT_EQUAL(mote_material_get(s->world, id)->blend,
                     id == MOTE_DOT ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE);
        expect_frame(s, id, 0, (mote_frame){0, 0, 0, 64, 64});
    }
    cr_expect_null(mote_material_get(s->world, MOTE_NO_MATERIAL));
    scene_close(s);
}

Test(materials, a_grid_is_counted_row_by_row_and_image_by_image) {
    scene *s = scene_open(NULL);
    mote_material_def def = with_images(2);
    def.columns = 3;
    def.rows = 2;
    mote_material material = mote_material_create(s->world, &def, NULL);
    expect_frame(s, material, 1, (mote_frame){0, 4, 0, 4, 4});
    expect_frame(s, material, 3, (mote_frame){0, 0, 4, 4, 4});
    expect_frame(s, material, 11, (mote_frame){1, 4, 2, 2, 2});
    mote_frame frame;
    EXPECT_EQUAL(mote_material_frame(s->world, material, 12, &frame), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_material_frame(s->world, material, -1, &frame), MOTE_ERROR_INVALID);

    frame = (mote_frame){1, 1, 2, 5, 2};
    def.frames = &frame;
    def.frame_count = 1;
    MUST(mote_material_update(s->world, material, &def, NULL));
    expect_frame(s, material, 0, frame);
    scene_close(s);
}

Test(materials, a_material_owns_what_it_was_given_and_can_be_updated_from_itself) {
    scene *s = scene_open(NULL);
    uint8_t texel[4] = {1, 2, 3, 4};
    char source[] = "shader";
    const mote_texture texture = {"noise", {1, 1, texel, NULL}, 0};
    mote_material_def def = with_images(1);
    def.images = &texture.image;
    def.fragment.source = source;
    def.textures = &texture;
    def.texture_count = 1;
    mote_material material = mote_material_create(s->world, &def, NULL);
    texel[0] = 9;
    source[0] = 'S';
    MUST(mote_material_update(s->world, material, mote_material_get(s->world, material), NULL));
    const mote_material_def *kept = mote_material_get(s->world, material);
    EXPECT_EQUAL(kept->images[0].pixels[0], 1);
    EXPECT_EQUAL(kept->textures[0].image.pixels[0], 1);
    cr_expect_str_eq(kept->fragment.source, "shader");
    scene_close(s);
}

Test(materials, a_copy_through_the_table_shares_nothing_with_its_source) {
    char text[] = "text";
    uint8_t texel[4] = {1, 2, 3, 4};
    mote_image image = {1, 1, texel, text};
    mote_frame frame = {0, 0, 0, 1, 1};
    mote_uniform uniform = {.name = text, .value = {7}, .count = 1};
    mote_texture textures[] = {{text, image, 0}, {text, image, 9}};
    mote_material_def def = with_images(1);
    def.name = text;
    def.images = &image;
    def.frames = &frame;
    def.frame_count = def.uniform_count = 1;
    def.vertex = def.fragment = (mote_shader){text, text};
    def.uniforms = &uniform;
    def.textures = textures;
    def.texture_count = 2;
    mote_arena arena = {0};
    mote_own_material_def(&def, &arena, NULL);
    text[0] = 'n';
    texel[3] = 0;
    image.width = frame.width = uniform.count = textures[0].image.width = 0;

    const char *texts[] = {def.name,           def.images[0].name,   def.vertex.source,
                           def.vertex.name,    def.fragment.source,  def.fragment.name,
                           def.uniforms->name, def.textures[0].name, def.textures[1].image.name};
    for (int i = 0; i < MOTE_COUNT_OF(texts); i++) {
        cr_expect_str_eq(texts[i], "text", "text %d", i);
    }
    cr_expect(def.images->width == 1 && def.frames->width == 1 && def.uniforms->count == 1);
    cr_expect(def.images->pixels[3] == 4 && def.textures[0].image.pixels[3] == 4);
    cr_expect_null(def.textures[1].image.pixels);
    def.gl_texture = 5;
    mote_own_material_def(&def, &arena, NULL);
    cr_expect_null(def.images->pixels);
    mote_arena_release(&arena, NULL);
}

Test(materials, uniforms_are_added_up_to_the_limit_and_set_again_for_free) {
    scene *s = scene_open(NULL);
    mote_material material = scene_sheet(s, 1, 1, 1, 1);
    const float values[] = {1, 2, 3, NAN};
    for (int i = 0; i <= MOTE_MAX_UNIFORMS; i++) {
        char name[16];
        snprintf(name, sizeof name, "u%d", i);
        EXPECT_EQUAL(mote_material_set_uniform(s->world, material, name, values, 1),
                     i < MOTE_MAX_UNIFORMS ? MOTE_OK : MOTE_ERROR_LIMIT);
    }
    long calls = s->heap.calls;
    MUST(mote_material_set_uniform(s->world, material, "u5", values + 1, 2));
    EXPECT_EQUAL(s->heap.calls, calls);
    EXPECT_EQUAL(mote_material_set_uniform(s->world, material, "u5", values, 4),
                 MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_material_set_uniform(s->world, material, "u5", values, 5),
                 MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_material_set_uniform(s->world, material, "u5", NULL, 1), MOTE_ERROR_INVALID);
    const mote_uniform *uniform = &mote_material_get(s->world, material)->uniforms[5];
    EXPECT_EQUAL(uniform->count, 2);
    EXPECT_EQUAL(uniform->value[1], 3);
    scene_close(s);
}

Test(materials, a_destroyed_material_lasts_while_it_is_played_and_then_goes_stale) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = shot_layer(1, 0);
    mote_material material = layer.look.material = scene_sheet(s, 1, 1, 16, 4);
    scene_start(s, &layer, 1);
    MUST(mote_material_destroy(s->world, material));
    mote_material_destroy(s->world, material); // must not take the effect's hold
    mote_effect_destroy(s->world, s->effect);
    scene_step(s, 0.1F);
    EXPECT_EQUAL(scene_only(s).height, 2);

    MUST(mote_emitter_destroy(s->world, s->emitter));
    cr_expect_neq(scene_sheet(s, 1, 1, 1, 1), material);
    cr_expect_null(mote_material_get(s->world, material));
    EXPECT_EQUAL(mote_material_destroy(s->world, material), MOTE_ERROR_STALE);
    scene_close(s);
}

Test(materials, an_update_reaches_the_living_and_may_take_their_frame_away) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.material = scene_sheet(s, 4, 4, 2, 2);
    layer.look.flipbook.first = 15;
    layer.look.sizing = MOTE_SIZE_PIXELS;
    layer.look.size = mote_constant(1);
    scene_start(s, &layer, 1);
    scene_step(s, 0.1F);
    const mote_material_def def = with_images(2);
    MUST(mote_material_update(s->world, layer.look.material, &def, NULL));
    EXPECT_EQUAL(scene_only(s).frame, 1);
    EXPECT_EQUAL(scene_only(s).width, 6);
    EXPECT_EQUAL(scene_only(s).height, 4);
    scene_close(s);
}

// Checks that `def` is refused, and then makes it a valid one again.
static void expect_refused(mote_material_def *def, const char *cause) {
    scene *s = scene_open(NULL);
    mote_material material = scene_sheet(s, 1, 1, 3, 5);
    mote_error error = {0};
    EXPECT_EQUAL(mote_material_create(s->world, def, &error), MOTE_NO_MATERIAL);
    EXPECT_TEXT(error.message, cause);
    EXPECT_EQUAL(mote_material_update(s->world, material, def, NULL), error.code);
    expect_frame(s, material, 0, (mote_frame){0, 0, 0, 3, 5});
    scene_close(s);
    *def = with_images(1);
}

Test(materials, a_wrong_one_names_its_field_and_leaves_the_old_in_place) {
    mote_material_def def = with_images(1);
    def.images = &(mote_image){4, 4, NULL, "gone.png"};
    expect_refused(&def, "missing");
    def.images = &(mote_image){MOTE_MAX_IMAGE_SIDE + 1, 1, pixels, NULL};
    expect_refused(&def, "8192");
    def.frames = &(mote_frame){0, 8, 0, 5, 1};
    def.frame_count = 1;
    expect_refused(&def, "frames[0]");
    def.columns = 13;
    expect_refused(&def, "columns");
    def.rows = 0;
    expect_refused(&def, "rows");
    def.softness = NAN;
    expect_refused(&def, "softness");
    def.uniforms = &(mote_uniform){.name = "x; void main", .count = 1};
    def.uniform_count = 1;
    expect_refused(&def, "uniforms[0]");
    def.gl_texture = 3;
    def.image_count = 0;
    expect_refused(&def, "gl_texture");
}

Test(materials, a_change_without_memory_leaves_the_old_in_place) {
    scene *s = scene_open(NULL);
    mote_material material = scene_sheet(s, 1, 1, 3, 5);
    const mote_material_def def = with_images(2);
    s->heap.fail_at = s->heap.calls + 1;
    EXPECT_EQUAL(mote_material_update(s->world, material, &def, NULL), MOTE_ERROR_MEMORY);
    expect_frame(s, material, 0, (mote_frame){0, 0, 0, 3, 5});
    scene_close(s);
}
