// Seeded edits of every field in the table, with layers and materials shuffled among them.
#include "editor/document/images.h"
#include "editor/document/layers.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/document/preview.h"
#include "editor/fixture.h"
#include "support/dice.h"
#include "support/digest.h"

enum { SEEDS = 2, TRIES = 12, MOST_STEPS = 4096, MOST_FIELDS = 1024, PARTICLES = 1500 };

TestSuite(random_edits, .init = scratch_enter, .fini = leave_fixture);

static const char first_file[] =
    "// Laid out by hand.\n"
    "{'materials': {'m': {'image': ['white.png', 'white.png'], 'fragment': 'plain.frag'}},\n"
    " 'parameters': [{'kind': 'number', 'name': 'n'}],\n"
    " 'layers': [{'name': 'a', 'emission': {'rate': 30}, 'look': {'material': 'm'}},\n"
    "            {'name': 'b',},],}\n";
static const char first_shader[] = "vec4 mote_fragment(mote_particle p) { return p.color; }\n";

typedef struct run {
    dice dice;
    editor_preview preview;
    uint64_t hashes[MOST_STEPS]; // of the text after each step
} run;

static const mote_field *kept_fields[MOST_FIELDS]; // that have had a valid change
static int kept_count;

static bool was_kept(const mote_field *field) {
    for (int i = 0; i < kept_count; i++) {
        if (kept_fields[i] == field) {
            return true;
        }
    }
    return false;
}

static uint64_t hash_of_text(void) {
    mote_array text = {0};
    const editor_write_options options = {document.path.chars, EDITOR_EMBED_AS_TYPED,
                                          EDITOR_PRETEND, NULL};
    MUST(editor_write(NOW, &options, &text, &failure));
    const uint64_t hash = editor_hash_text(text.items);
    mote_array_release(&text, NULL);
    return hash;
}

// ---- One edit ----

static float any_number(dice *d, const mote_field *field) {
    return dice_float(d, (float)field->slider_min, (float)field->slider_max);
}

static mote_range any_range(dice *d, const mote_field *field) {
    return dice_range(d, (float)field->slider_min, (float)field->slider_max);
}

static mote_curve any_curve(dice *d, mote_key keys[3]) {
    for (int i = 0; i < 3; i++) {
        keys[i].time = ((float)i + dice_float(d, 0, 1)) / 3;
        keys[i].value = dice_float(d, 0, 1);
    }
    return (mote_curve){.keys = keys, .count = dice_int(d, 1, 3)};
}

static mote_value any_value(dice *d, const mote_field *field, mote_key keys[3]) {
    mote_value value = mote_constant(0);
    value.from = any_range(d, field);
    value.change = (mote_change)dice_int(d, MOTE_HOLD, MOTE_CHANGE_BY);
    if (value.change != MOTE_HOLD) {
        value.to = any_range(d, field);
        value.curve = any_curve(d, keys);
    }
    return value;
}

static int any_choice(dice *d, const mote_field *field) {
    int count = 0;
    while (field->choices[count].name) {
        count++;
    }
    return count > 0 ? dice_int(d, 0, count - 1) : 0;
}

static void edit_image(dice *d, const editor_setting *setting) {
    mote_image image;
    MUST(editor_load_image(HISTORY,
                           dice_one_in(d, 2) ? "mote:spark" : editor_absolute("red.png").chars,
                           &image, &failure));
    image.name = dice_one_in(d, 3) ? NULL : image.name;
    editor_put_image(
        HISTORY, &(editor_image_slot){setting->place, setting->field, dice_int(d, 0, 1), "bumps"},
        image);
}

static void edit_mesh(dice *d, const editor_setting *setting) {
    const mote_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, dice_float(d, 1, 2), 0}};
    const mote_vec3 normals[] = {{0, 0, 1}, {0, 1, 1}, {1, 0, 1}};
    const mote_color colors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    const mote_mesh mesh = {corners, 3,       (const uint32_t[]){0, 1, 2},
                            1,       normals, (const float[]){0, 0, 1, 0, 0, 1},
                            colors};
    editor_set_mesh(HISTORY, &setting->place, &mesh);
}

static void edit_list(dice *d, const editor_setting *setting) {
    const mote_field *field = setting->field;
    const mote_field *kind = mote_kind_field(field->record);
    mote_any_item item;
    field->record->set_defaults(&item, kind ? any_choice(d, kind) : 0);
    if (field->record == &mote_parameter_record) {
        editor_add_parameter(HISTORY, (const void *)&item, "p");
    } else if (field->record == &mote_layer_record) {
        editor_duplicate_layer(HISTORY, 0);
    } else {
        if (strcmp(field->name, "children") == 0) {
            const int layer = dice_int(d, 0, NOW->effect.layer_count - 1);
            memcpy((char *)&item + offsetof(mote_child, layer), &layer, sizeof layer);
        }
        editor_insert_item(HISTORY, &setting->place, field, mote_field_count(field, setting->owner),
                           &item);
    }
}

static void edit(dice *d, const editor_setting *setting) {
    const mote_field *field = setting->field;
    mote_key keys[3];
    mote_stop stops[2] = {{0, dice_color(d)}};
    char text[96];
    union {
        bool on;
        int index;
        float number;
        mote_vec3 vector;
        mote_range range;
        mote_value value;
        mote_curve curve;
        mote_gradient gradient;
        mote_color color;
        mote_material material;
        const char *text;
    } to;
    switch (field->type) {
    case MOTE_FIELD_BOOL:
        to.on = !*(const bool *)editor_value(setting);
        break;
    case MOTE_FIELD_INT:
        to.index =
            (int)fminf(any_number(d, field), (float)field->slider_min + (float)dice_int(d, 0, 300));
        to.index = dice_one_in(d, 3) ? (int)field->slider_min + 1 : to.index;
        break;
    case MOTE_FIELD_ENUM:
        to.index = any_choice(d, field);
        break;
    case MOTE_FIELD_LAYER:
        to.index = dice_int(d, 0, NOW->effect.layer_count - 1);
        break;
    case MOTE_FIELD_PARAMETER:
        to.index = dice_int(d, 0, NOW->effect.parameter_count - 1);
        break;
    case MOTE_FIELD_FLOAT:
        to.number = any_number(d, field);
        break;
    case MOTE_FIELD_VEC3:
        to.vector = dice_vec3(d, (float)field->slider_min, (float)field->slider_max);
        break;
    case MOTE_FIELD_RANGE:
        to.range = any_range(d, field);
        break;
    case MOTE_FIELD_VALUE:
        to.value = any_value(d, field, keys);
        break;
    case MOTE_FIELD_CURVE:
        to.curve = any_curve(d, keys);
        break;
    case MOTE_FIELD_GRADIENT:
        stops[1].time = dice_float(d, 0, 1);
        stops[1].color = dice_color(d);
        to.gradient = (mote_gradient){stops, 2};
        break;
    case MOTE_FIELD_COLOR:
        to.color = dice_color(d);
        break;
    case MOTE_FIELD_TEXT:
        to.text = dice_one_in(d, 2) ? "bumps"
                                    : editor_print(text, sizeof text, "\"é\\ // %u", dice_bits(d));
        break;
    case MOTE_FIELD_MATERIAL:
        to.material =
            (mote_material)dice_int(d, MOTE_DOT, (int)editor_material_id(NOW->material_count - 1));
        break;
    case MOTE_FIELD_SHADER:
        EDITOR_PRINT(text, "// \"%u\"\n\tfloat x;\n", dice_bits(d));
        editor_set_shader(HISTORY, setting->place.material, strcmp(field->name, "vertex") == 0,
                          (mote_shader){text, ((const mote_shader *)editor_value(setting))->name},
                          document.path.chars);
        return;
    case MOTE_FIELD_IMAGE:
    case MOTE_FIELD_IMAGES:
    case MOTE_FIELD_TEXTURES:
        edit_image(d, setting);
        return;
    case MOTE_FIELD_UNIFORMS:
        editor_set_uniform_numbers(
            HISTORY, setting->place.material,
            (mote_uniform){.name = "u", .count = 4, .type = (mote_uniform_type)dice_int(d, 0, 2)},
            &stops[0].color.r);
        return;
    case MOTE_FIELD_POINTS:
        if (editor_place_record(&setting->place) != &mote_mesh_record) {
            for (int i = 0; i < 2; i++) {
                to.vector = dice_vec3(d, -50, 50);
                editor_insert_item(HISTORY, &setting->place, field, 0, &to.vector);
            }
            return;
        }
        // fall through
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_TRIANGLES:
        edit_mesh(d, setting);
        return;
    case MOTE_FIELD_LIST:
        edit_list(d, setting);
        return;
    case MOTE_FIELD_RECORD:
        return;
    }
    editor_set(HISTORY, &setting->place, field, &to);
}

// The copy that is kept against a crash must hold even what is not valid.
static void expect_it_reads_back(void) {
    mote_array text = {0};
    editor_history again = {0};
    const editor_path path = editor_absolute("clip/e.mote.json");
    MUST(editor_write(
        NOW, &(editor_write_options){path.chars, EDITOR_EMBED_AS_TYPED, EDITOR_HASH_IMAGES, NULL},
        &text, &failure));
    cr_expect(editor_read(&again, "", text.items, text.count,
                          &(editor_read_options){.path = path.chars}, &failure) == MOTE_OK,
              "%s", failure.message);
    editor_history_clear(&again);
    mote_array_release(&text, NULL);
}

// An edit that is not valid is taken back, as a user would take it back.
static bool keep_if_valid(run *r, size_t before) {
    editor_end_step(HISTORY);
    if (HISTORY->current == before) {
        return false;
    }
    if (editor_preview_load(&r->preview, NOW, &(editor_filter){0}) != MOTE_OK) {
        expect_it_reads_back();
        cr_assert(editor_undo(HISTORY));
        cr_assert(hash_of_text() == r->hashes[before], "after: %s", r->preview.error.message);
        return false;
    }
    cr_assert(HISTORY->current < MOST_STEPS);
    r->hashes[HISTORY->current] = hash_of_text();
    return true;
}

static bool edit_setting(void *user, const editor_setting *setting) {
    run *r = user;
    for (int i = 0; i < TRIES && setting->field->type != MOTE_FIELD_RECORD; i++) {
        const size_t before = HISTORY->current;
        edit(&r->dice,
             &(editor_setting){setting->place, setting->field, editor_find(NOW, &setting->place)});
        if (keep_if_valid(r, before)) {
            cr_assert(kept_count < MOST_FIELDS);
            kept_fields[kept_count] = setting->field;
            kept_count += !was_kept(setting->field);
            break;
        }
    }
    return editor_place_layer(&setting->place) < 1; // the first layer is enough
}

static void shuffle(run *r) {
    dice *d = &r->dice;
    const size_t before = HISTORY->current;
    const int layer = dice_int(d, 0, NOW->effect.layer_count - 1);
    const int other = dice_int(d, 0, NOW->effect.layer_count - 1);
    const int material = dice_int(d, 0, NOW->material_count - 1);
    const int action = dice_int(d, 0, 5);
    mote_array text = {0};
    if (action == 0) {
        editor_duplicate_layer(HISTORY, layer);
    } else if (action == 1 && NOW->effect.layer_count > 3) {
        editor_remove_layer(HISTORY, layer);
    } else if (action == 2) {
        editor_add_material(HISTORY, &NOW->materials[material].def, "m");
    } else if (action == 3 && NOW->material_count > 1) {
        editor_remove_material(HISTORY, material);
    } else if (action == 4) {
        MUST(editor_copy_layer(NOW, layer, editor_absolute("clip/").chars, &text, &failure));
        cr_assert(editor_paste_layers(HISTORY, text.items, editor_absolute("clip/").chars,
                                      &failure) == MOTE_OK,
                  "%s", failure.message);
    } else {
        editor_move_layer(HISTORY, layer, other);
    }
    mote_array_release(&text, NULL);
    cr_assert(keep_if_valid(r, before) || (action == 1 && HISTORY->current == before), "%d: %s",
              action, r->preview.error.message);
}

// ---- The checks ----

// As one more step, since the edits may well have left nothing to compare.
static void make_it_emit(run *r) {
    const size_t before = HISTORY->current;
    const mote_burst burst = mote_default_burst(0, 20);
    for (int i = 0; i < NOW->effect.layer_count; i++) {
        const editor_place place = editor_layer_place(i);
        mote_layer_def *layer = editor_change(HISTORY, &place, "emit");
        layer->enabled = true;
        layer->max_particles = 200;
        layer->lifetime.max += 20;
        layer->emission.chance = 1;
        layer->emission.delay = (mote_range){0, 0};
        layer->trail.kind =
            layer->trail.kind == MOTE_TRAIL_PATH ? MOTE_TRAIL_RIBBON : layer->trail.kind;
        const editor_setting bursts = setting_of(i, "emission.bursts");
        editor_insert_item(HISTORY, &bursts.place, bursts.field, layer->emission.burst_count,
                           &burst);
    }
    cr_assert(keep_if_valid(r, before), "%s", r->preview.error.message);
}

// A game loads the saved file and plays it in its own way, prewarm included.
static void expect_same_simulation(run *r) {
    enum { STEPS = 20 };
    make_it_emit(r);
    cr_assert(editor_save(&document, document.path.chars, true, &failure) == EDITOR_SAVED, "%s",
              failure.message);
    MUST(editor_preview_load(&r->preview, NOW, &(editor_filter){0}));
    cr_assert(editor_preview_play_to(&r->preview, STEPS / 60.0, 1e9));
    mote_world_def def = mote_default_world();
    def.max_particles = PARTICLES;
    mote_world *world = mote_world_create(&def, NULL);
    MUST(mote_world_set_draw_fraction(world, 1));
    mote_effect *effect = mote_effect_load(world, "e.mote.json", NULL, &failure);
    cr_assert(effect, "%s", failure.message);
    const mote_emitter emitter = mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
    MUST(mote_emitter_reset(world, emitter, 0));
    for (int i = 0; i < STEPS; i++) {
        MUST(mote_world_update(world, 1 / 60.0F));
    }
    static mote_particle played[PARTICLES];
    static mote_particle previewed[PARTICLES];
    const int64_t count = mote_emitter_read(world, emitter, MOTE_ALL_LAYERS, played, PARTICLES);
    EXPECT_EQUAL(mote_emitter_read(r->preview.world, r->preview.emitter, MOTE_ALL_LAYERS, previewed,
                                   PARTICLES),
                 count);
    cr_expect(count > 0);
    cr_expect_arr_eq(played, previewed, (size_t)count * sizeof *played);
    mote_world_destroy(world);
}

static void expect_all_kept(const mote_record *record) {
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        cr_expect(field->type == MOTE_FIELD_RECORD || was_kept(field), "%s.%s was never edited",
                  record->name, field->name);
        if (field->record) {
            expect_all_kept(field->record);
        }
    }
}

Test(random_edits, undoing_them_all_gives_the_first_file_and_a_save_plays_the_same) {
    static run r;
    put_png("white.png", 64, 64, 0xFFFFFFFF);
    put_png("red.png", 8, 8, 0xFF0000FF);
    cr_assert(editor_make_folder("clip"));
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        describe_case("seed", seed);
        put_text("plain.frag", first_shader);
        open_json(first_file);
        const char *first = text_of("e.mote.json");
        r.dice = dice_seeded(seed);
        r.hashes[0] = hash_of_text();
        editor_preview_open(&r.preview, PARTICLES);
        const editor_place roots[] = {editor_material_place(0), editor_effect_place()};
        for (int i = 0; i < MOTE_COUNT_OF(roots); i++) {
            editor_walk_history(HISTORY, &roots[i], edit_setting, &r);
        }
        expect_same_simulation(&r);
        for (int i = 0; i < 12; i++) {
            shuffle(&r);
        }
        expect_same_simulation(&r);

        const size_t last = HISTORY->current;
        while (editor_undo(HISTORY)) {
            cr_assert(hash_of_text() == r.hashes[HISTORY->current], "undoing %s",
                      editor_redo_name(HISTORY));
        }
        cr_assert(save() == EDITOR_SAVED, "%s", failure.message);
        cr_expect_str_eq(text_of("e.mote.json"), first);
        cr_expect_str_eq(text_of("plain.frag"), first_shader);
        while (editor_redo(HISTORY)) {
        }
        cr_expect(HISTORY->current == last && hash_of_text() == r.hashes[last]);
        editor_preview_close(&r.preview);
    }
    expect_all_kept(&mote_effect_record);
    expect_all_kept(&mote_material_record);
}
