#include "effect/material.h"

#include "base/error.h"
#include "base/hash.h"
#include "effect/copy.h"
#include "effect/include.h"
#include "effect/validate.h"

// An id is a slot's number, from 1, under the count of materials that the slot held before. A slot
// whose count has run out is retired, so no id is ever used twice.
enum {
    SLOT_BITS = 18,
    SLOT_MASK = (1 << SLOT_BITS) - 1,
    MOST_REUSES = (1 << (32 - SLOT_BITS)) - 1
};

typedef struct slot {
    mote_material_data *material;
    uint32_t reuses;
    uint32_t next_free; // a slot's number, or 0
} slot;

static size_t pixel_bytes(const mote_image *image) {
    return image->pixels ? (size_t)image->width * (size_t)image->height * 4 : 0;
}

static uint64_t hash_image(uint64_t hash, const mote_image *image, uint32_t gl_texture) {
    const uint32_t head[] = {(uint32_t)image->width, (uint32_t)image->height, gl_texture};
    return mote_hash_bytes(mote_hash_bytes(hash, head, sizeof head), image->pixels,
                           pixel_bytes(image));
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return mote_hash_bytes(hash, text, text ? strlen(text) : 0);
}

static uint64_t draw_key_of(const mote_material_data *material) {
    const mote_material_def *def = &material->def;
    bool custom = def->blend == MOTE_BLEND_CUSTOM;
    const uint64_t settings[] = {
        material->image_key,
        material->shader_key,
        def->filter,
        def->blend == MOTE_BLEND_ADDITIVE ? MOTE_BLEND_ALPHA : def->blend,
        custom ? def->custom_blend.source : 0,
        custom ? def->custom_blend.destination : 0,
        custom && def->custom_blend.premultiply_image,
        custom && def->custom_blend.premultiply_color,
        def->scene,
        material->look.key,
    };
    uint64_t key = mote_hash_bytes(0, settings, sizeof settings);
    key = mote_hash_bytes(key, &def->softness, sizeof def->softness);
    key = hash_text(mote_hash_bytes(key, &def->roundness, sizeof def->roundness), def->normal_map);
    for (int i = 0; i < def->uniform_count; i++) {
        const mote_uniform *uniform = &material->uniforms[i];
        key = mote_hash_bytes(hash_text(key + uniform->type, uniform->name),
                              uniform->data ? uniform->data : uniform->value,
                              (size_t)uniform->count * sizeof(float));
    }
    for (int i = 0; i < def->texture_count; i++) {
        key = hash_text(key ^ material->texture_keys[i], def->textures[i].name);
    }
    return key;
}

static unsigned inputs_named_in(const char *source) {
    static const struct {
        const char *word;
        unsigned input;
    } words[] = {{"age", MOTE_INPUT_LIFE},
                 {"random", MOTE_INPUT_LIFE},
                 {"velocity", MOTE_INPUT_VELOCITY},
                 {"user", MOTE_INPUT_USER}};
    static const char prefix[] = "mote_";
    unsigned inputs = 0;
    while (source && *source) {
        source += strcspn(source, MOTE_IDENTIFIER_CHARACTERS);
        if (strncmp(source, prefix, strlen(prefix)) == 0) {
            source += strlen(prefix);
        }
        size_t length = strspn(source, MOTE_IDENTIFIER_CHARACTERS);
        for (int i = 0; i < MOTE_COUNT_OF(words); i++) {
            if (length == strlen(words[i].word) && strncmp(source, words[i].word, length) == 0) {
                inputs |= words[i].input;
            }
        }
        source += length;
    }
    return inputs;
}

static mote_frame frame_of(const mote_material_def *def, int index) {
    if (def->image_count == 0) {
        return (mote_frame){0, 0, 0, MOTE_DOT_SIDE, MOTE_DOT_SIDE};
    }
    if (def->frame_count > 0) {
        return def->frames[index];
    }
    int cells = def->columns * def->rows;
    const mote_image *image = &def->images[index / cells];
    int column = index % def->columns;
    int row = index % cells / def->columns;
    return (mote_frame){index / cells, column * image->width / def->columns,
                        row * image->height / def->rows, image->width / def->columns,
                        image->height / def->rows};
}

static void lay_out_frames(mote_material_data *material, const mote_allocator *allocator) {
    const mote_material_def *def = &material->def;
    int count =
        def->frame_count > 0 ? def->frame_count : def->image_count * def->columns * def->rows;
    count += count == 0;
    mote_frame *frames =
        mote_arena_allocate(&material->arena, allocator, (size_t)count * sizeof *frames);
    float *sides =
        mote_arena_allocate(&material->arena, allocator, 2 * (size_t)count * sizeof *sides);
    if (!frames || !sides) {
        return;
    }
    material->frames_alike = true;
    for (int i = 0; i < count; i++) {
        frames[i] = frame_of(def, i);
        sides[i] = (float)frames[i].width;
        sides[count + i] = (float)frames[i].height;
        material->frames_alike &= sides[i] == sides[0] && sides[count + i] == sides[count];
    }
    material->frames = frames;
    material->frame_count = count;
    material->frame_widths = sides;
    material->frame_heights = sides + count;
}

// Uniforms move to an array with room for more.
static void take_uniforms(mote_material_data *material) {
    for (int i = 0; i < material->def.uniform_count; i++) {
        const mote_uniform *uniform = &material->def.uniforms[i];
        material->uniforms[i] = *uniform;
        material->uniform_data[i].numbers = (void *)uniform->data;
        material->uniform_data[i].capacity = uniform->data ? uniform->count : 0;
    }
}

static void derive_keys(mote_material_data *material) {
    const mote_material_def *def = &material->def;
    material->image_key =
        mote_hash_bytes(0, material->frames, (size_t)material->frame_count * sizeof(mote_frame));
    for (int i = 0; i < def->image_count; i++) {
        material->image_key = hash_image(material->image_key, &def->images[i], def->gl_texture);
    }
    for (int i = 0; i < def->texture_count; i++) {
        material->texture_keys[i] =
            hash_image(0, &def->textures[i].image, def->textures[i].gl_texture);
    }
    const char *vertex = material->vertex.source;
    const char *fragment = material->fragment.source;
    material->shader_key = hash_text(hash_text(0, vertex), fragment);
    material->inputs = inputs_named_in(vertex) | inputs_named_in(fragment) |
                       (material->look.reads_life ? MOTE_INPUT_LIFE : 0U);
    material->reads_normal = fragment && strstr(fragment, "mote_normal");
    material->draw_key = draw_key_of(material);
}

static void take_settings(mote_material_data *material, mote_material_data from) {
    from.id = material->id;
    from.holds = material->holds;
    from.destroyed = material->destroyed;
    from.def.uniforms = material->uniforms;
    *material = from;
}

void mote_materials_swap(mote_material_data *a, mote_material_data *b) {
    mote_material_data first = *a;
    take_settings(a, *b);
    take_settings(b, first);
}

mote_result mote_materials_replace(mote_materials *materials, mote_material_data *material,
                                   const mote_material_def *def, mote_error *error) {
    mote_result result = mote_validate_material(def, error);
    if (result != MOTE_OK) {
        return result;
    }
    mote_material_data made = {.def = *def};
    lay_out_frames(&made, materials->allocator);
    mote_own_material_def(&made.def, &made.arena, materials->allocator);
    if (!made.arena.failed) {
        made.vertex = mote_expand_shader(&made.def, made.def.vertex, MOTE_EXPAND_TO_COMPILE,
                                         &made.arena, materials->allocator);
        made.fragment = mote_expand_shader(&made.def, made.def.fragment, MOTE_EXPAND_TO_COMPILE,
                                           &made.arena, materials->allocator);
        made.look = mote_compile_look(&made.def, &made.arena, materials->allocator);
    }
    if (made.arena.failed) {
        mote_arena_release(&made.arena, materials->allocator);
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a material");
    }
    take_uniforms(&made);
    derive_keys(&made);
    mote_arena_release(&material->arena, materials->allocator);
    take_settings(material, made);
    return MOTE_OK;
}

static slot *free_slot(mote_materials *materials, mote_error *error) {
    if (materials->first_free != 0) {
        return (slot *)materials->slots.items + materials->first_free - 1;
    }
    if (materials->slots.count == SLOT_MASK) {
        mote_fail(error, MOTE_ERROR_LIMIT, "a world holds at most %d materials", SLOT_MASK);
        return NULL;
    }
    slot *added = mote_array_push(&materials->slots, materials->allocator, sizeof *added);
    if (!added) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a material");
        return NULL;
    }
    *added = (slot){0};
    materials->first_free = (uint32_t)materials->slots.count;
    return added;
}

mote_material_data *mote_materials_add(mote_materials *materials, const mote_material_def *def,
                                       mote_error *error) {
    slot *home = free_slot(materials, error);
    if (!home) {
        return NULL;
    }
    mote_material_data *material = mote_allocate_zeroed(materials->allocator, sizeof *material);
    if (!material) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a material");
        return NULL;
    }
    material->id =
        home->reuses << SLOT_BITS | (uint32_t)(home - (slot *)materials->slots.items + 1);
    material->holds = 1;
    if (mote_materials_replace(materials, material, def, error) != MOTE_OK) {
        mote_release(materials->allocator, material, sizeof *material);
        return NULL;
    }
    home->material = material;
    materials->first_free = home->next_free;
    return material;
}

static slot *slot_of(const mote_materials *materials, mote_material id) {
    size_t number = id & SLOT_MASK;
    bool exists = number > 0 && number <= materials->slots.count;
    return exists ? (slot *)materials->slots.items + number - 1 : NULL;
}

mote_material_data *mote_materials_find(const mote_materials *materials, mote_material id) {
    const slot *home = slot_of(materials, id);
    return home && home->material && home->material->id == id ? home->material : NULL;
}

// The count of uniforms if there is none of that name.
static int index_of_uniform(const mote_material_data *material, const char *name) {
    int index = 0;
    while (index < material->def.uniform_count &&
           (!name || strcmp(material->uniforms[index].name, name) != 0)) {
        index++;
    }
    return index;
}

// Room doubles, so that an array that keeps growing leaves little behind in the arena.
static void *room_for_data(mote_materials *materials, mote_material_data *material, int index,
                           int count) {
    if (count > material->uniform_data[index].capacity) {
        void *numbers = mote_arena_allocate(&material->arena, materials->allocator,
                                            2 * (size_t)count * sizeof(float));
        if (!numbers) {
            return NULL;
        }
        material->uniform_data[index].numbers = numbers;
        material->uniform_data[index].capacity = 2 * count;
    }
    return material->uniform_data[index].numbers;
}

mote_result mote_materials_put_uniform(mote_materials *materials, mote_material_data *material,
                                       const mote_uniform *uniform, mote_error *error) {
    mote_result result = mote_validate_uniform(uniform, "uniform", error);
    if (result != MOTE_OK) {
        return result;
    }
    int index = index_of_uniform(material, uniform->name);
    if (index == MOTE_MAX_UNIFORMS) {
        return mote_fail(error, MOTE_ERROR_LIMIT, "a material has at most %d uniforms",
                         MOTE_MAX_UNIFORMS);
    }
    bool added = index == material->def.uniform_count;
    mote_uniform copy = *uniform;
    copy.name = added ? mote_arena_copy_text(&material->arena, materials->allocator, uniform->name)
                      : material->uniforms[index].name;
    void *numbers = uniform->data ? room_for_data(materials, material, index, copy.count) : NULL;
    if (!copy.name || (uniform->data && !numbers)) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a uniform");
    }
    copy.data =
        numbers ? memmove(numbers, uniform->data, (size_t)copy.count * sizeof(float)) : NULL;
    material->uniforms[index] = copy;
    material->def.uniform_count += added;
    material->draw_key = draw_key_of(material);
    return MOTE_OK;
}

// Overwrites the first numbers of a uniform that has `data`.
static mote_result set_data(mote_material_data *material, int index, const float *value, int count,
                            mote_error *error) {
    const mote_uniform *old = &material->uniforms[index];
    if (count < 1 || count > old->count) {
        return mote_fail(error, MOTE_ERROR_INVALID, "uniform.count is %d, but must be from 1 to %d",
                         count, old->count);
    }
    mote_uniform given = {.name = old->name, .count = count, .data = value};
    mote_result result = mote_validate_uniform(&given, "uniform", error);
    void *numbers = material->uniform_data[index].numbers;
    for (int i = 0; i < count && result == MOTE_OK; i++) {
        if (old->type == MOTE_UNIFORM_INT) {
            ((int32_t *)numbers)[i] = mote_uniform_integer(value[i]);
        } else {
            ((float *)numbers)[i] = value[i];
        }
    }
    material->draw_key = draw_key_of(material);
    return result;
}

mote_result mote_materials_set_uniform(mote_materials *materials, mote_material_data *material,
                                       const char *name, const float *value, int count,
                                       mote_error *error) {
    if (!value) {
        return mote_fail(error, MOTE_ERROR_INVALID, "uniform.value is NULL");
    }
    mote_uniform uniform = {.name = name, .count = count};
    int index = index_of_uniform(material, name);
    if (index < material->def.uniform_count) {
        if (material->uniforms[index].data) {
            return set_data(material, index, value, count, error);
        }
        if (material->uniforms[index].type == MOTE_UNIFORM_COLOR && mote_holds_colors(count)) {
            uniform.type = MOTE_UNIFORM_COLOR;
        }
    }
    for (int i = 0; i < count && count <= MOTE_COUNT_OF(uniform.value); i++) {
        uniform.value[i] = value[i];
    }
    return mote_materials_put_uniform(materials, material, &uniform, error);
}

static void vacate(mote_materials *materials, slot *home) {
    mote_arena_release(&home->material->arena, materials->allocator);
    mote_release(materials->allocator, home->material, sizeof *home->material);
    *home = (slot){.reuses = home->reuses + 1};
    if (home->reuses <= MOST_REUSES) {
        home->next_free = materials->first_free;
        materials->first_free = (uint32_t)(home - (slot *)materials->slots.items + 1);
    }
}

void mote_materials_drop(mote_materials *materials, mote_material_data *material) {
    slot *home = slot_of(materials, material->id);
    if (--material->holds == 0 && home) {
        vacate(materials, home);
    }
}

mote_result mote_materials_init(mote_materials *materials, const mote_allocator *allocator,
                                mote_error *error) {
    *materials = (mote_materials){.allocator = allocator};
    mote_material_def dot = mote_default_material();
    mote_material_def glow = dot;
    dot.name = "dot";
    glow.name = "glow";
    glow.blend = MOTE_BLEND_ADDITIVE;
    bool made =
        mote_materials_add(materials, &dot, error) && mote_materials_add(materials, &glow, error);
    return made ? MOTE_OK : MOTE_ERROR_MEMORY;
}

void mote_materials_release(mote_materials *materials) {
    slot *slots = materials->slots.items;
    for (size_t i = 0; i < materials->slots.count; i++) {
        if (slots[i].material) {
            vacate(materials, &slots[i]);
        }
    }
    mote_array_release(&materials->slots, materials->allocator);
}
