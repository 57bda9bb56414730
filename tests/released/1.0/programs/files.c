// files [record]: effect files, imports, images and materials. `record` first writes the files
// that hold every key, with the release's own writer.
#include "effects.h"

#include <mote/file.h>

#include <stdlib.h>
#include <string.h>

static mote_effect *load(mote_world *world, const char *path, const mote_load_options *options) {
    mote_error error;
    mote_effect *effect = mote_effect_load(world, path, options, &error);
    require(effect, effect ? "" : error.message, path, 0);
    return effect;
}

static uint64_t checksum_of(const char *name, const char *path) {
    mote_world *world = new_world(51);
    mote_emitter emitter =
        start(world, path ? load(world, path, NULL) : make_effect(world, name), 0, 0);
    for (int step = 1; step <= 55; step++) {
        OK(mote_emitter_move_transform(world, emitter, on_the_move(0, step)));
        advance(world, 1);
    }
    // The checksum need not cover what follows from seed and age, so the export is hashed too.
    uint64_t sum = mote_world_checksum(world);
    mote_export out;
    OK(mote_world_export(world, NULL, &out));
    for (int i = 0; i < out.run_count; i++) {
        const mote_run *run = &out.runs[i];
        const void *arrays[] = {run->sprites, run->sprite_colors, run->vertices,
                                run->vertex_colors};
        const int sizes[] = {run->sprite_count * MOTE_SPRITE_FLOATS * 4, run->sprite_count * 4,
                             run->vertex_count * MOTE_TRAIL_VERTEX_FLOATS * 4,
                             run->vertex_count * 4};
        for (int k = 0; k < COUNT(arrays); k++) {
            for (int at = 0; at < sizes[k]; at++) {
                sum = sum * 31 + ((const uint8_t *)arrays[k])[at];
            }
        }
    }
    mote_world_destroy(world);
    return sum;
}

// What the release wrote, and what is written now, both play as the effect that was made in C.
static void written_files(const char *name, bool record) {
    char released[64];
    snprintf(released, sizeof released, "written/%s.mote.json", name);
    const char *path = record ? released : "again.mote.json";
    mote_world *world = new_world(0);
    OK(mote_effect_save(world, make_effect(world, name), path, NULL));
    mote_world_destroy(world);
    uint64_t expected = checksum_of(name, NULL);
    require(checksum_of(name, released) == expected, "plays as it was made", released, 0);
    require(checksum_of(name, path) == expected, "plays as it was made", name, 0);

    // An effect that needs nothing newer is still written as version 1.
    size_t size = 0;
    char *text = read_file(path, &size);
    text[size] = '\0';
    const char *version = strstr(text, "\"version\"");
    REQUIRE(version && strtol(strchr(version, ':') + 1, NULL, 10) == 1);
    free(text);
}

static void report_material(mote_world *world, mote_material material) {
    const mote_material_def *def = mote_material_get(world, material);
    mote_frame frame;
    OK(mote_material_frame(world, material, 0, &frame));
    printf("material images %d blend %d filter %d frame %d %d %d %d %d\n", def->image_count,
           (int)def->blend, (int)def->filter, frame.image, frame.x, frame.y, frame.width,
           frame.height);
}

static void play_file(const char *path, const mote_load_options *options) {
    mote_world *world = new_world(52);
    mote_effect *effect = load(world, path, options);
    mote_emitter emitter = start(world, effect, 0, 0);
    advance(world, 47);
    printf("# %s\n", path);
    report_material(world, mote_effect_get(effect)->layers[0].look.material);
    report_layers(world, emitter);
    mote_world_destroy(world);
}

typedef struct pack {
    int open, visits, warnings;
} pack;

static bool open_asset(void *user, const char *path, mote_asset *asset) {
    REQUIRE(strncmp(path, "pack/", 5) == 0);
    asset->bytes = asset->handle = read_file(path + 5, &asset->size);
    ((pack *)user)->open += asset->bytes != NULL;
    return asset->bytes != NULL;
}

static void close_asset(void *user, const mote_asset *asset) {
    ((pack *)user)->open--;
    free(asset->handle);
}

static void visit(void *user, const char *path) {
    ((pack *)user)->visits += strcmp(path, "pack/inputs.frag") == 0;
}

static void warn(void *user, mote_log_level level, const char *message) {
    ((pack *)user)->warnings += level == MOTE_LOG_WARNING && strstr(message, "absent.png");
}

static void options_and_reloading(void) {
    static const char text[] =
        "{\"layers\": [{\"emission\": {\"rate\": 9.1}, \"lifetime\": 2,"
        "\"launch\": {\"speed\": 30}, \"look\": {\"material\": {\"image\": \"absent.png\"}}}]}";
    pack assets = {0};
    mote_image image = tiles_image();
    mote_load_options options = mote_default_load_options();
    options.resolver = (mote_resolver){.open = open_asset, .close = close_asset, .user = &assets};
    options.dependencies = (mote_dependencies){.visit = visit, .user = &assets};
    options.warnings = (mote_log){warn, &assets};
    mote_world *world = new_world(53);
    mote_effect *shaded = load(world, "pack/shaded.mote.json", &options);
    REQUIRE(assets.open == 0 && assets.visits > 0);
    mote_material found = mote_effect_find_material(world, shaded, "inputs");
    REQUIRE(found != MOTE_NO_MATERIAL);
    OK(mote_effect_reload(world, shaded, "shaded.mote.json", NULL, NULL));
    REQUIRE(mote_effect_find_material(world, shaded, "inputs") == found);

    options.texture = &image;
    options.vertex = (mote_shader){"void mote_vertex(inout mote_particle p) {}", "still.vert"};
    options.fragment =
        (mote_shader){"vec4 mote_fragment(mote_particle p) { return p.color; }", NULL};
    mote_effect *effect =
        mote_effect_load_memory(world, text, sizeof text - 1, "pack/a.json", &options, NULL);
    REQUIRE(effect && assets.warnings > 0);
    mote_material material = mote_effect_get(effect)->layers[0].look.material;
    REQUIRE(strcmp(mote_material_get(world, material)->vertex.source, options.vertex.source) == 0);
    REQUIRE(strcmp(mote_material_get(world, material)->fragment.source, options.fragment.source) ==
            0);
    printf("# reloading\n");
    report_material(world, material);
    mote_emitter emitter = start(world, effect, 0, 0);
    advance(world, 30);
    REQUIRE(mote_effect_reload_memory(world, effect, text, 20, NULL, NULL, NULL) ==
            MOTE_ERROR_FORMAT);
    REQUIRE(mote_effect_reload(world, effect, "absent.json", NULL, NULL) == MOTE_ERROR_IO);
    OK(mote_effect_reload(world, effect, "plain.mote.json", NULL, NULL));
    advance(world, 11);
    report_layers(world, emitter);
    mote_world_destroy(world);
}

static void images_and_materials(void) {
    static const char *const paths[] = {"images/rgba.png", "images/rgba.tga", "images/rgb.bmp",
                                        "images/rgb.tiff", "images/orange.jpg"};
    printf("# images\n");
    for (int i = 0; i < COUNT(paths); i++) {
        mote_image image;
        mote_image decoded;
        size_t size = 0;
        void *bytes = read_file(paths[i], &size);
        OK(mote_image_load(paths[i], &image, NULL, NULL));
        OK(mote_image_decode(bytes, size, &decoded, NULL, NULL));
        REQUIRE(memcmp(image.pixels, decoded.pixels, (size_t)(image.width * image.height) * 4) ==
                0);
        printf("%s %d %d", image.name, image.width, image.height);
        for (int k = 0; k < 8; k++) {
            printf(" %.2f", image.pixels[k] / 255.0);
        }
        printf("\n");
        mote_image_release(&image, NULL);
        mote_image_release(&decoded, NULL);
        free(bytes);
    }

    mote_world *world = new_world(0);
    mote_image image = tiles_image();
    image.pixels = NULL;
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    def.gl_texture = 7;
    mote_layer_def layer = plain_layer();
    layer.look.material = mote_material_create(world, &def, NULL);
    mote_effect_def effect_def = mote_default_effect(&layer, 1);
    mote_effect *effect = mote_effect_create(world, &effect_def, NULL);
    REQUIRE(mote_effect_save(world, effect, "no.mote.json", NULL) == MOTE_ERROR_UNSUPPORTED);
    OK(mote_material_destroy(world, layer.look.material));
    REQUIRE(mote_material_get(world, layer.look.material));
    mote_effect_destroy(world, effect);
    REQUIRE(!mote_material_get(world, layer.look.material));
    mote_world_destroy(world);
}

int main(int argc, char **argv) {
    static const char *const paths[] = {
        "shorthand.mote.json",    "shaded.mote.json",          "lenient.mote.json",
        "imports/fountain.plist", "imports/ring.binary.plist", "imports/flame.pex",
        "imports/embers.p",       "imports/shards.p",          "imports/petals.json",
        "imports/outline.json",   "imports/spray.flat.json"};
    REQUIRE(MOTE_FILE_VERSION >= 1 && MOTE_MAX_FILE_BYTES >= 32 << 20 &&
            MOTE_MAX_FILE_NESTING >= 32);
    REQUIRE(MOTE_MAX_FILE_VALUES >= 1000000 && MOTE_MAX_FILE_MATERIALS >= 256);
    REQUIRE(MOTE_MAX_IMAGE_FILE_BYTES >= 288 << 20 && MOTE_MAX_FILE_PIXELS >= 1 << 27);
    for (int i = 0; i < recipe_count; i++) {
        // A 3D recipe has the keys of its 2D twin.
        if (!recipes[i].solid || strcmp(recipes[i].name, "looks-3d") == 0) {
            written_files(recipes[i].name, argc > 1 && strcmp(argv[1], "record") == 0);
        }
    }
    for (int i = 0; i < COUNT(paths); i++) {
        play_file(paths[i], NULL);
    }
    mote_load_options flipped = mote_default_load_options();
    flipped.flip_y = true;
    play_file("imports/flame.pex", &flipped);
    options_and_reloading();
    images_and_materials();
    return 0;
}
