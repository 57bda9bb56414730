// Loads a shader and its includes apart from any effect.
#include "file/assets.h"
#include "file/includes.h"
#include "file/path.h"

typedef struct loaded_shader {
    mote_shader_file file;
    mote_allocator allocator;
    mote_document document; // owns the text
} loaded_shader;

mote_shader_file *mote_shader_file_load(const char *path, const mote_load_options *options,
                                        const mote_allocator *allocator, mote_error *error) {
    if (!path) {
        mote_fail(error, MOTE_ERROR_INVALID, "the shader's `path` is NULL");
        return NULL;
    }
    loaded_shader *loaded = mote_allocate_zeroed(allocator, sizeof *loaded);
    if (!loaded) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a shader");
        return NULL;
    }
    loaded->allocator = allocator ? *allocator : (mote_allocator){0};
    mote_error cause = {0};
    mote_document_init(&loaded->document, &loaded->allocator, path, options, &cause);
    mote_material_def holder = {0};
    mote_result result = mote_document_find_shader(&loaded->document, mote_path_file_name(path),
                                                   &holder.fragment, &cause);
    if (result == MOTE_OK) {
        result = mote_document_find_includes(&loaded->document, &holder);
    }
    loaded->document.error = NULL;
    loaded->file = (mote_shader_file){holder.fragment, holder.includes, holder.include_count};
    if (result != MOTE_OK) {
        mote_shader_file_destroy(&loaded->file);
        mote_fail(error, result, "%s", cause.message);
        return NULL;
    }
    return &loaded->file;
}

void mote_shader_file_destroy(mote_shader_file *file) {
    if (file) {
        loaded_shader *loaded = (loaded_shader *)file;
        mote_allocator allocator = loaded->allocator;
        mote_document_release(&loaded->document);
        mote_release(&allocator, loaded, sizeof *loaded);
    }
}
