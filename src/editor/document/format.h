// Versions to and from the text of an effect file.
#ifndef EDITOR_DOCUMENT_FORMAT_H
#define EDITOR_DOCUMENT_FORMAT_H

#include "editor/document/history.h"

// What is known of a file before it is read as an effect.
typedef struct editor_file_facts {
    bool is_native; // it is meant as a *.mote.json
    bool has_comments;
    char schema[256]; // its "$schema", or ""
} editor_file_facts;

editor_file_facts editor_examine(const void *bytes, size_t size);

typedef struct editor_read_options {
    const char *path; // where its images and shaders are looked for from
    // The images and shaders in this folder are not the user's, so they become part of the effect
    // and are written with it. May be NULL.
    const char *borrowed;
    mote_log warnings;
} editor_read_options;

// Makes a file of any format the current version, as one step. Layers keep their ids by position.
// A failure changes nothing.
mote_result editor_read(editor_history *history, const char *step_name, const void *bytes,
                        size_t size, const editor_read_options *options, mote_error *error);

typedef enum editor_shader_writing {
    EDITOR_NAME_SHADERS,  // those that are files are named, whatever the files hold
    EDITOR_EMBED_CHANGED, // likewise, but one that differs from its file goes into the text
    EDITOR_EMBED_WHOLE,   // all go into the text, with what they include
    EDITOR_EMBED_AS_TYPED // all go into the text, with their #include lines
} editor_shader_writing;

typedef enum editor_image_writing {
    EDITOR_NUMBER_IMAGES, // an image that has no file gets one: fire.png, fire-2.png
    EDITOR_HASH_IMAGES,   // likewise, named by its content, which is quicker to find again
    EDITOR_PRETEND        // named so too, but not written
} editor_image_writing;

typedef struct editor_write_options {
    const char *path; // that the text is meant for; it is not written there
    editor_shader_writing shaders;
    editor_image_writing images;
    const char *schema; // may be NULL
} editor_write_options;

// Appends to `text`, an array of chars, with an uncounted zero after them. Other files are named
// relative to the path. No file is ever written over.
mote_result editor_write(const editor_version *version, const editor_write_options *options,
                         mote_array *text, mote_error *error);

#endif
