#include "editor/document/preview.h"

#include "editor/document/images.h"
#include "editor/document/memory.h"
#include "effect/copy.h"
#include "effect/validate.h"
#include "host/clock.h"

#include <math.h>

#define STEP (1.0F / EDITOR_STEPS_A_SECOND)
#define TURN 6.283185307179586
#define ENDLESS_LENGTH 5.0F // seconds
#define LONGEST_NATURAL_LENGTH 30.0F

// Eight layers saturate red, then green follows, and at about 64 it is white.
static const char overdraw_shader[] = "vec4 mote_fragment(mote_particle p) {\n"
                                      "    return vec4(0.125, 0.04, 0.016, 1.0);\n"
                                      "}\n";

void editor_preview_open(editor_preview *preview, int64_t max_particles) {
    mote_world_def def = mote_default_world();
    def.max_particles = max_particles;
    *preview = (editor_preview){.world = editor_need(mote_world_create(&def, NULL)),
                                .playback = {.period = 1},
                                .error_material = EDITOR_NONE};
    mote_world_set_draw_fraction(preview->world, 1);
    const size_t size = mote_world_snapshot_size(preview->world);
    editor_require_memory(mote_array_reserve(&preview->blank, NULL, size, 1));
    preview->blank.count = size;
    mote_world_snapshot(preview->world, preview->blank.items, size);
    const mote_layer_def layer = mote_default_layer();
    const mote_effect_def nothing = mote_default_effect(&layer, 1);
    preview->effect = editor_need(mote_effect_create(preview->world, &nothing, NULL));
    editor_preview_restart(preview);
}

void editor_preview_close(editor_preview *preview) {
    mote_world_destroy(preview->world);
    mote_array_release(&preview->blank, NULL);
    preview->world = NULL;
}

// ---- Loading ----

// The image is in a copy of its material or effect, which may be written to.
static void drop_if_missing(void *user, const mote_image *image) {
    (void)user;
    if (editor_is_missing(image)) {
        *(mote_image *)image = (mote_image){0};
    }
}

// As a game's loader would have it, and then as the filter asks.
static mote_material_def playable(const mote_material_def *edited, const editor_filter *filter,
                                  mote_texture textures[MOTE_MAX_TEXTURES]) {
    static const uint8_t white[] = {255, 255, 255, 255};
    mote_material_def def = *edited;
    for (int i = 0; i < def.image_count; i++) {
        if (editor_is_missing(&def.images[i])) {
            def.image_count = def.frame_count = 0;
            def.columns = def.rows = 1;
        }
    }
    for (int i = 0; i < def.texture_count && i < MOTE_MAX_TEXTURES; i++) {
        textures[i] = edited->textures[i];
        if (editor_is_missing(&textures[i].image)) {
            textures[i].image.pixels = white;
        }
    }
    def.textures = textures;
    editor_each_image_in(&mote_material_record, &def, drop_if_missing, NULL);
    if (filter->overdraw) {
        def.fragment = (mote_shader){overdraw_shader, "overdraw"};
        def.blend = MOTE_BLEND_ADDITIVE;
        def.softness = 0;
        const mote_material_def plain = mote_default_material();
        def.mask = plain.mask;
        def.ramp = plain.ramp;
        def.dissolve = plain.dissolve;
        def.rim = plain.rim;
        def.distortion = plain.distortion;
    }
    return def;
}

static uint64_t key_of(const editor_material *material, const editor_filter *filter) {
    return material->revision * 2 + filter->overdraw;
}

// A material keeps its id, so that the renderer can fall back on its last shader that compiled.
// Those in use are only checked, unless `replace` is set.
static mote_result load_materials(editor_preview *preview, const editor_version *version,
                                  const editor_filter *filter, bool replace) {
    for (int i = 0; i < version->material_count; i++) {
        const uint64_t key = key_of(&version->materials[i], filter);
        if (preview->material_keys[i] == key) {
            continue;
        }
        mote_texture textures[MOTE_MAX_TEXTURES];
        const mote_material_def def = playable(&version->materials[i].def, filter, textures);
        if (preview->materials[i] == MOTE_NO_MATERIAL) {
            preview->materials[i] = mote_material_create(preview->world, &def, &preview->error);
        } else if (replace) {
            mote_material_update(preview->world, preview->materials[i], &def, &preview->error);
        } else if (mote_validate_material(&def, &preview->error) == MOTE_OK) {
            continue;
        }
        if (preview->error.code != MOTE_OK) {
            preview->error_material = i;
            return preview->error.code;
        }
        preview->material_keys[i] = key;
    }
    return MOTE_OK;
}

typedef struct material_map {
    const mote_material *ids;
    mote_material built_in; // in place of both of those; or MOTE_NO_MATERIAL
} material_map;

// The walk is over a deep copy, which may be written to.
static bool use_world_id(void *user, const editor_setting *setting) {
    const material_map *map = user;
    if (setting->field->type == MOTE_FIELD_MATERIAL) {
        mote_material *id = (mote_material *)editor_value(setting);
        if (editor_material_index(*id) != EDITOR_NONE) {
            *id = map->ids[editor_material_index(*id)];
        } else if (map->built_in != MOTE_NO_MATERIAL) {
            *id = map->built_in;
        }
    }
    return true;
}

static void filter_layers(mote_effect_def *effect, const editor_filter *filter) {
    for (int i = 0; i < effect->layer_count; i++) {
        mote_layer_def *layer = (mote_layer_def *)&effect->layers[i];
        if (filter->muted >> i & 1) {
            layer->look.draw_layer = EDITOR_FIRST_SHOWN_LAYER - 1;
            layer->look.material = layer->trail.material = MOTE_DOT; // which distorts nothing
        } else if (layer->look.draw_layer <= EDITOR_FIRST_SHOWN_LAYER) {
            layer->look.draw_layer = EDITOR_FIRST_SHOWN_LAYER + 1; // over the backdrop
        }
        if (filter->overdraw) {
            layer->look.intensity = mote_constant(1);
            layer->look.geometry.shading = 0;
        }
        if (filter->hidden >> i & 1) {
            layer->look.hidden = true;
            layer->trail.kind = MOTE_TRAIL_NONE;
        }
        layer->max_particles = filter->silenced >> i & 1 ? 0 : layer->max_particles;
    }
}

static mote_effect *make_effect(editor_preview *preview, const editor_version *version,
                                const editor_filter *filter) {
    material_map map = {preview->materials, MOTE_NO_MATERIAL};
    if (filter->overdraw) {
        mote_texture textures[MOTE_MAX_TEXTURES];
        const mote_material_def dot = mote_default_material();
        const mote_material_def def = playable(&dot, filter, textures);
        map.built_in = mote_material_create(preview->world, &def, NULL);
    }
    mote_arena arena = {0};
    editor_version copy = {.effect = version->effect};
    mote_own_effect_def(&copy.effect, &arena, NULL);
    editor_require_memory(!arena.failed);
    const editor_place root = editor_effect_place();
    editor_walk(&copy, &root, use_world_id, &map);
    editor_each_image(&copy, drop_if_missing, NULL);
    // Made as it is first, as the filter could hide a fault.
    mote_effect *effect = mote_effect_create(preview->world, &copy.effect, &preview->error);
    if (effect) {
        copy.effect.warmup = 0; // which is played here, in parts
        filter_layers(&copy.effect, filter);
        mote_effect_update(preview->world, effect, &copy.effect, NULL);
    }
    if (map.built_in != MOTE_NO_MATERIAL) {
        mote_material_destroy(preview->world, map.built_in);
    }
    mote_arena_release(&arena, NULL);
    return effect;
}

mote_result editor_preview_load(editor_preview *preview, const editor_version *version,
                                const editor_filter *filter) {
    preview->error = (mote_error){0};
    preview->error_material = EDITOR_NONE;
    mote_effect *effect = load_materials(preview, version, filter, false) == MOTE_OK
                              ? make_effect(preview, version, filter)
                              : NULL;
    if (effect) {
        load_materials(preview, version, filter, true);
        mote_effect_destroy(preview->world, preview->effect);
        preview->effect = effect;
        preview->warmup = version->effect.warmup;
        editor_preview_restart(preview);
    }
    return preview->error.code;
}

// The walk is over a deep copy, which may be written to.
static bool copy_material(void *user, const editor_setting *setting) {
    mote_world *const *worlds = user; // from, and to
    mote_material *id = (mote_material *)editor_value(setting);
    if (setting->field->type == MOTE_FIELD_MATERIAL && *id != MOTE_DOT && *id != MOTE_GLOW) {
        *id = mote_material_create(worlds[1], mote_material_get(worlds[0], *id), NULL);
    }
    return true;
}

mote_effect *editor_preview_copy_effect(const editor_preview *preview, mote_world *world) {
    mote_arena arena = {0};
    editor_version copy = {.effect = *mote_effect_get(preview->effect)};
    mote_own_effect_def(&copy.effect, &arena, NULL);
    editor_require_memory(!arena.failed);
    copy.effect.warmup = preview->warmup;
    const editor_place root = editor_effect_place();
    editor_walk(&copy, &root, copy_material, (mote_world *[]){preview->world, world});
    mote_effect *effect = mote_effect_create(world, &copy.effect, NULL);
    mote_arena_release(&arena, NULL);
    return effect;
}

void editor_preview_set_backdrop(editor_preview *preview, const mote_image *image, float height) {
    mote_effect_destroy(preview->world, preview->backdrop);
    preview->backdrop = NULL;
    if (image) {
        mote_material_def material = mote_default_material();
        material.images = image;
        material.image_count = 1;
        mote_layer_def layer = mote_default_layer();
        layer.lifetime = (mote_range){MOTE_MAX_LIFETIME, MOTE_MAX_LIFETIME};
        layer.look.material = mote_material_create(preview->world, &material, NULL);
        layer.look.size = mote_constant(height * (float)image->width / (float)image->height);
        layer.look.draw_layer = EDITOR_FIRST_SHOWN_LAYER;
        const mote_effect_def def = mote_default_effect(&layer, 1);
        preview->backdrop = mote_effect_create(preview->world, &def, NULL);
        mote_material_destroy(preview->world, layer.look.material);
    }
    editor_preview_restart(preview);
}

// ---- Playing ----

// The emitter's +y points the way that it goes round the circle, as in `mote view`.
mote_transform editor_playback_pose(const editor_playback *playback, double time) {
    const float angle = (float)(TURN * fmod(time / playback->period, 1));
    const float radius = playback->radius;
    mote_vec3 at = playback->origin;
    switch (playback->motion) {
    case EDITOR_CIRCLE:
        return mote_transform_at(
            (mote_vec3){at.x + radius * cosf(angle), at.y + radius * sinf(angle), at.z}, angle);
    case EDITOR_FIGURE_OF_EIGHT:
        at.x += radius * sinf(angle);
        at.y += radius * sinf(2 * angle) / 2;
        break;
    case EDITOR_BACK_AND_FORTH:
        at.x += radius * sinf(angle);
        break;
    case EDITOR_STILL:
        break;
    }
    return mote_transform_at(at, 0);
}

// A prewarm is whole steps, and then a shorter one if any time is left.
static float warmup_remainder(const editor_preview *preview, int *whole_steps) {
    *whole_steps = (int)(preview->warmup * (double)EDITOR_STEPS_A_SECOND + 1e-3);
    const double rest = preview->warmup - *whole_steps / (double)EDITOR_STEPS_A_SECOND;
    return rest > 2e-5 ? (float)rest : 0;
}

void editor_preview_restart(editor_preview *preview) {
    // That also takes the clock that shaders see back to 0.
    mote_world_restore(preview->world, preview->blank.items, preview->blank.count);
    if (preview->backdrop) {
        mote_world_burst(preview->world, preview->backdrop, (mote_vec3){0, 0, 0}, 1);
    }
    const mote_transform pose = editor_playback_pose(&preview->playback, 0);
    preview->emitter = mote_emitter_create(preview->world, preview->effect, pose.position);
    mote_emitter_teleport_transform(preview->world, preview->emitter, pose);
    mote_emitter_reset(preview->world, preview->emitter, preview->playback.seed);
    int whole_steps = 0;
    const bool has_rest = warmup_remainder(preview, &whole_steps) > 0;
    preview->steps = -whole_steps - has_rest;
    preview->stamp++;
}

static void step(editor_preview *preview) {
    float dt = STEP;
    if (++preview->steps > 0) {
        const double time = preview->steps / (double)EDITOR_STEPS_A_SECOND;
        mote_emitter_move_transform(preview->world, preview->emitter,
                                    editor_playback_pose(&preview->playback, time));
    } else if (preview->steps == 0) {
        int whole_steps = 0;
        const float rest = warmup_remainder(preview, &whole_steps);
        dt = rest > 0 ? rest : dt;
    }
    mote_world_update(preview->world, dt);
    preview->stamp++;
}

bool editor_preview_play_to(editor_preview *preview, double time, double budget) {
    const double exact = time * EDITOR_STEPS_A_SECOND;
    const int wanted = (int)ceil(exact - 1e-4);
    if (preview->steps > wanted) {
        editor_preview_restart(preview);
    }
    const double deadline = host_seconds() + budget;
    for (bool in_time = true; in_time && preview->steps < wanted;) {
        step(preview);
        in_time = host_seconds() < deadline;
    }
    const double short_by = wanted - exact;
    const float fraction = short_by > 1e-4 ? (float)(1 - short_by) : 1;
    preview->stamp += fraction != preview->fraction;
    preview->fraction = fraction;
    mote_world_set_draw_fraction(preview->world, fraction);
    return preview->steps == wanted;
}

// ---- Length ----

bool editor_emits_steadily(const mote_layer_def *layer) {
    const mote_emission *emission = &layer->emission;
    return emission->rate.from.max > 0 || emission->rate.change != MOTE_HOLD ||
           emission->per_distance > 0 || emission->min_alive > 0 ||
           layer->trail.kind == MOTE_TRAIL_PATH;
}

// When the layer's own last particle spawns: INFINITY if it never stops, or -1 if it has none.
static float last_spawn(const mote_layer_def *layer) {
    const mote_emission *emission = &layer->emission;
    const bool is_sustained = layer->sustain && emission->burst_count > 0;
    float last = editor_emits_steadily(layer) || is_sustained ? INFINITY : -1;
    for (int i = 0; i < emission->burst_count; i++) {
        const mote_burst *burst = &emission->bursts[i];
        last = fmaxf(last, burst->repeats == MOTE_UNLIMITED
                               ? INFINITY
                               : burst->time + (float)(burst->repeats - 1) * burst->interval);
    }
    if (last < 0 || emission->duration.max >= MOTE_FOREVER) {
        return last < 0 ? last : emission->delay.max + last;
    }
    return emission->loop ? INFINITY : emission->delay.max + fminf(last, emission->duration.max);
}

// As a fraction of the parent's life.
static float latest_firing(const mote_child *child) {
    return child->trigger == MOTE_ON_BIRTH ? 0 : child->trigger == MOTE_ON_FRACTION ? child->at : 1;
}

float editor_natural_length(const mote_effect_def *effect) {
    float ends[MOTE_MAX_LAYERS]; // of each layer's spawning
    for (int i = 0; i < effect->layer_count; i++) {
        ends[i] = last_spawn(&effect->layers[i]);
    }
    float length = 0;
    for (int round = 0; round <= MOTE_MAX_CHILD_DEPTH; round++) {
        for (int i = 0; i < effect->layer_count; i++) {
            const mote_layer_def *layer = &effect->layers[i];
            const float death = ends[i] < 0 ? -1 : ends[i] + layer->lifetime.max;
            const float trail = layer->trail.kind == MOTE_TRAIL_NONE ? 0 : layer->trail.length;
            const mote_emission *emission = &layer->emission;
            const float cycle = emission->loop && emission->duration.max < MOTE_FOREVER
                                    ? emission->delay.max + emission->duration.max
                                    : 0;
            length = fmaxf(length, isinf(death) ? fmaxf(ENDLESS_LENGTH, cycle) : death + trail);
            for (int c = 0; ends[i] >= 0 && c < layer->child_count; c++) {
                const mote_child *child = &layer->children[c];
                const float last = ends[i] + layer->lifetime.max * latest_firing(child);
                ends[child->layer] = fmaxf(ends[child->layer], last);
            }
        }
    }
    return length > 0 ? fminf(ceilf(length * 2) / 2, LONGEST_NATURAL_LENGTH) : ENDLESS_LENGTH;
}
