#include "file/import/pixi_material.h"

#include "file/import/images.h"
#include "file/import/units.h"

void mote_pixi_set_blend(mote_pixi *pixi, const json_t *object) {
    static const struct {
        char name[12];
        mote_blend blend;
    } modes[] = {{"", MOTE_BLEND_ALPHA},           {"normal", MOTE_BLEND_ALPHA},
                 {"normal_npm", MOTE_BLEND_ALPHA}, {"add", MOTE_BLEND_ADDITIVE},
                 {"add_npm", MOTE_BLEND_ADDITIVE}, {"multiply", MOTE_BLEND_MULTIPLY},
                 {"screen", MOTE_BLEND_SCREEN},    {"screen_npm", MOTE_BLEND_SCREEN},
                 {"none", MOTE_BLEND_NONE}};
    mote_substring name = mote_pixi_text(mote_json_member(object, "blendMode"));
    for (int i = 0; i < MOTE_COUNT_OF(modes); i++) {
        if (mote_substring_is(name, modes[i].name)) {
            pixi->material->blend = modes[i].blend;
            return;
        }
    }
    mote_import_warn(pixi->importer, 0, "blendMode: \"%.*s\" is drawn as normal", MOTE_QUOTE(name));
}

// These two treat a single value as an array of one.
static size_t size_of(const json_t *values) {
    return json_is_array(values) ? json_array_size(values) : values != NULL;
}

static const json_t *item_of(const json_t *values, size_t index) {
    return json_is_array(values) ? json_array_get(values, index) : values;
}

static mote_substring *allocate_frames(mote_pixi *pixi, double count) {
    if (count > MOTE_MAX_FRAMES) {
        mote_import_fail(pixi->importer, MOTE_ERROR_LIMIT, 0, "textures: more than %d frames",
                         MOTE_MAX_FRAMES);
    } else if (count == 0) {
        mote_import_no_image(pixi->importer, "textures");
    } else {
        return mote_import_allocate(pixi->importer, (size_t)count, sizeof(mote_substring));
    }
    return NULL;
}

void mote_pixi_set_textures(mote_pixi *pixi, const json_t *names, mote_pick pick) {
    size_t count = size_of(names);
    mote_substring *frames = allocate_frames(pixi, (double)count);
    if (!frames) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        frames[i] = mote_pixi_text(item_of(names, i));
    }
    mote_import_frames(pixi->importer, pixi->material, frames, (int)count, true);
    if (pixi->material->image_count > 0) {
        pixi->layer->look.flipbook.variants = (int)count;
        pixi->layer->look.flipbook.pick = pick;
    }
}

// Writes the names of an animation's frames, unless `frames` is NULL, and returns how many.
static double list_frames(mote_pixi *pixi, const json_t *animation, mote_substring *frames) {
    const json_t *entries = mote_json_member(animation, "textures");
    double length = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        double repeats = ceil(fmax(mote_pixi_number(pixi, entry, "count", 1), 1));
        mote_substring name =
            mote_pixi_text(json_is_object(entry) ? mote_json_member(entry, "texture") : entry);
        for (size_t k = 0; frames && k < (size_t)repeats; k++) {
            frames[(size_t)length + k] = name;
        }
        length += repeats;
    }
    return length;
}

// 0 fits the frames to the life.
static float read_frame_rate(mote_pixi *pixi, const json_t *animation) {
    if (mote_substring_is(mote_pixi_text(mote_json_member(animation, "framerate")), "matchLife")) {
        return 0;
    }
    double rate = mote_pixi_number(pixi, animation, "framerate", 0);
    return rate == 0 ? 60 : mote_to_float(fmax(rate, 0));
}

// Stretches an animation from `own` frames to the flipbook's length.
static void lengthen(mote_substring *frames, int own, const mote_flipbook *book) {
    for (int i = book->length - 1; i > 0; i--) {
        int from = i < own ? i : own - 1;
        if (book->rate == 0) {
            from = i * own / book->length;
        } else if (book->loop) {
            from = i % own;
        }
        frames[i] = frames[from];
    }
}

void mote_pixi_set_animations(mote_pixi *pixi, const json_t *animations) {
    size_t count = size_of(animations);
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = fmax(longest, list_frames(pixi, item_of(animations, i), NULL));
    }
    mote_substring *frames = allocate_frames(pixi, longest * (double)count);
    if (!frames) {
        return;
    }
    mote_flipbook book = {.variants = (int)count, .length = (int)longest};
    book.rate = read_frame_rate(pixi, item_of(animations, 0));
    book.loop = book.rate > 0 && mote_pixi_flag(pixi, item_of(animations, 0), "loop");
    bool alike = true;
    for (size_t i = 0; i < count; i++) {
        const json_t *animation = item_of(animations, i);
        mote_substring *own = frames + i * (size_t)book.length;
        own[0] = mote_substring_of("");
        int length = (int)fmax(list_frames(pixi, animation, own), 1);
        lengthen(own, length, &book);
        alike = alike && read_frame_rate(pixi, animation) == book.rate &&
                (book.rate > 0 && mote_pixi_flag(pixi, animation, "loop")) == book.loop &&
                (!book.loop || book.length % length == 0);
    }
    if (!alike) {
        mote_import_warn(pixi->importer, 0,
                         "anims: all play at the first one's framerate and loop setting, and loop "
                         "at the longest one's length");
    }
    mote_import_frames(pixi->importer, pixi->material, frames, book.variants * book.length, true);
    if (pixi->material->image_count > 0) {
        pixi->layer->look.flipbook = book;
    }
}
