#include "editor/document/watch.h"

#include "base/hash.h"
#include "cli/disk.h"
#include "editor/document/images.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"

void editor_watch_clear(editor_watch *watch) {
    mote_array_release(&watch->files, NULL);
    mote_arena_release(&watch->paths, NULL);
}

uint64_t editor_hash_text(const char *text) {
    return text ? mote_hash_bytes(1, text, strlen(text)) : 0;
}

void editor_restamp(editor_watched *file) {
    file->stamp = file->seen = cli_file_stamp(file->path);
    if (file->kind == EDITOR_SHADER_FILE) {
        mote_arena arena = {0};
        file->text_hash = editor_hash_text(editor_read_shader(file->path, &arena, NULL));
        mote_arena_release(&arena, NULL);
    }
}

static void add(editor_watch *watch, const char *path, editor_file_kind kind) {
    const editor_watched *files = watch->files.items;
    for (size_t i = 0; path && i < watch->files.count; i++) {
        if (files[i].kind == kind && strcmp(files[i].path, path) == 0) {
            return;
        }
    }
    if (path && path[0]) {
        editor_watched *file = editor_push(&watch->files, sizeof *file);
        file->path = editor_need(mote_arena_copy_text(&watch->paths, NULL, path));
        file->kind = kind;
        editor_restamp(file);
    }
}

static void add_image(void *watch, const mote_image *image) {
    add(watch, image->name, EDITOR_IMAGE_FILE);
}

void editor_watch_version(editor_watch *watch, const editor_version *version,
                          const char *effect_path) {
    add(watch, effect_path, EDITOR_EFFECT_FILE);
    editor_each_image(version, add_image, watch);
    for (int m = 0; m < version->material_count; m++) {
        const mote_material_def *def = &version->materials[m].def;
        add(watch, def->vertex.name, EDITOR_SHADER_FILE);
        add(watch, def->fragment.name, EDITOR_SHADER_FILE);
        for (int i = 0; i < def->include_count; i++) {
            add(watch, def->includes[i].name, EDITOR_INCLUDED_FILE);
        }
    }
}

bool editor_has_changed(editor_watched *file, bool settled) {
    const uint64_t before = file->seen;
    file->seen = cli_file_stamp(file->path);
    return file->seen != file->stamp && (!settled || file->seen == before);
}
