#include "file/import/imported.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_BYTES = 1 << 16 };

imported_state imported;

static void append(char *text, size_t capacity, const char *more, const char *end) {
    size_t length = strlen(text);
    snprintf(text + length, capacity - length, "%s%s", more, end);
}

static void keep_warning(void *user, mote_log_level level, const char *message) {
    (void)user, (void)level;
    append(imported.warnings, sizeof imported.warnings, message, "\n");
}

static bool open_asset(void *user, const char *path, mote_asset *asset) {
    static const struct {
        const char *path;
        uint8_t grey_tga[26];
    } images[] = {{"fx/wide.png", {[2] = 3, [12] = 4, [14] = 2, [16] = 8}},
                  {"fx/square.png", {[2] = 3, [12] = 1, [14] = 1, [16] = 8}},
                  {"fx/art/tall.png", {[2] = 3, [12] = 1, [14] = 8, [16] = 8}}};
    (void)user;
    append(imported.asked, sizeof imported.asked, path, ";");
    for (int i = 0; i < MOTE_COUNT_OF(images); i++) {
        if (strcmp(path, images[i].path) == 0) {
            *asset = (mote_asset){images[i].grey_tga, sizeof images[i].grey_tga, NULL};
            return true;
        }
    }
    return false;
}

void imported_end(void) {
    if (imported.scene) {
        scene_close(imported.scene);
    }
    imported = (imported_state){.flip_y = imported.flip_y, .texture = imported.texture};
}

bool try_bytes(const void *bytes, size_t size) {
    imported_end();
    scene *s = imported.scene = scene_open(NULL);
    mote_load_options options = mote_default_load_options();
    options.resolver.open = open_asset;
    options.warnings.write = keep_warning;
    options.flip_y = imported.flip_y;
    options.texture = imported.texture;
    s->effect =
        mote_effect_load_memory(s->world, bytes, size, "fx/effect", &options, &imported.error);
    if (!s->effect) {
        return false;
    }
    s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
    imported.layer = mote_effect_get(s->effect)->layers;
    imported.material = mote_material_get(s->world, imported.layer->look.material);
    return true;
}

void load(const char *text) {
    bool loaded = try_bytes(text, strlen(text));
    cr_assert(loaded, "%s", imported.error.message);
}

void expect_refusal(const char *text, mote_result code, const char *cause) {
    cr_expect(!try_bytes(text, strlen(text)), "it loaded, despite \"%s\"", cause);
    EXPECT_EQUAL(imported.error.code, code);
    EXPECT_TEXT(imported.error.message, cause);
}

int play(float seconds) {
    scene_run(imported.scene, seconds, 60);
    return scene_read(imported.scene, MOTE_ALL_LAYERS);
}

mote_particle oldest_after(float seconds) {
    int count = play(seconds);
    cr_assert(count > 0);
    return imported.scene->particles[0];
}

const char *plist(const char *changes) {
    static char text[TEXT_BYTES];
    char pairs[4096];
    snprintf(pairs, sizeof pairs,
             "maxParticles=200 particleLifespan=2 duration=-1 startParticleSize=10 "
             "finishParticleSize=10 blendFuncSource=1 blendFuncDestination=771 "
             "textureFileName=wide.png %s",
             changes);
    text[0] = '\0';
    append(text, sizeof text, "<?xml version=\"1.0\"?>\n<plist><dict>", "\n");
    for (char *pair = strtok(pairs, " "); pair; pair = strtok(NULL, " ")) {
        size_t length = strlen(text);
        int key = (int)strcspn(pair, "=");
        snprintf(text + length, sizeof text - length, "<key>%.*s</key><string>%s</string>\n", key,
                 pair, pair + key + 1);
    }
    append(text, sizeof text, "</dict></plist>", "\n");
    return text;
}

const char *pex(const char *elements) {
    static char text[TEXT_BYTES];
    snprintf(text, sizeof text,
             "<particleEmitterConfig><texture name='wide.png'/><maxParticles value='201'/>"
             "<particleLifeSpan value='2'/><startParticleSize value='10'/>"
             "<finishParticleSize value='10'/><blendFuncSource value='1'/>"
             "<blendFuncDestination value='771'/>\n%s</particleEmitterConfig>",
             elements);
    return text;
}

const char *replaced(const char *text, const char *from, const char *to) {
    static char kept[TEXT_BYTES];
    char made[TEXT_BYTES] = "";
    cr_assert(strstr(text, from), "no \"%s\" to replace", from);
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        size_t length = strlen(made);
        snprintf(made + length, sizeof made - length, "%.*s%s", (int)(found - text), text, to);
    }
    append(made, sizeof made, text, "");
    return memcpy(kept, made, sizeof kept);
}

const char *fixture(const char *name, size_t *size) {
    static char text[TEXT_BYTES];
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot open %s", path);
    size_t length = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    text[length] = '\0';
    if (size) {
        *size = length;
    }
    return text;
}
