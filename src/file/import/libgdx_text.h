// Parsing a libGDX file. libGDX reads by position and this reads by header and key, so that each
// later addition to the format is optional on its own.
#ifndef MOTE_FILE_IMPORT_LIBGDX_TEXT_H
#define MOTE_FILE_IMPORT_LIBGDX_TEXT_H

#include "file/import/importer.h"

typedef enum mote_gdx_section_id {
    MOTE_GDX_DELAY,
    MOTE_GDX_DURATION,
    MOTE_GDX_COUNT,
    MOTE_GDX_EMISSION,
    MOTE_GDX_LIFE,
    MOTE_GDX_LIFE_OFFSET,
    MOTE_GDX_X_OFFSET,
    MOTE_GDX_Y_OFFSET,
    MOTE_GDX_SHAPE,
    MOTE_GDX_WIDTH,
    MOTE_GDX_HEIGHT,
    MOTE_GDX_X_SCALE,
    MOTE_GDX_Y_SCALE,
    MOTE_GDX_VELOCITY,
    MOTE_GDX_ANGLE,
    MOTE_GDX_ROTATION,
    MOTE_GDX_WIND,
    MOTE_GDX_GRAVITY,
    MOTE_GDX_TINT,
    MOTE_GDX_TRANSPARENCY,
    MOTE_GDX_OPTIONS,
    MOTE_GDX_IMAGES,
    MOTE_GDX_SECTION_COUNT
} mote_gdx_section_id;

// The lines under one "- Name -" header.
typedef struct mote_gdx_section {
    mote_importer *importer;
    mote_gdx_section_id id;
    const char *name;
    mote_substring body;
    int line; // of the header; 0 if the section is missing
} mote_gdx_section;

typedef struct mote_gdx_emitter {
    mote_substring name;
    mote_gdx_section sections[MOTE_GDX_SECTION_COUNT];
} mote_gdx_emitter;

bool mote_gdx_recognise(mote_substring text);

// Cuts the text into emitters and sections. Returns how many emitters there are, or 0 on failure.
int mote_gdx_split(mote_importer *importer, mote_substring text, mote_gdx_emitter **emitters);

// Takes the next line, trimmed, off the front of `text`. False at the end.
bool mote_gdx_next_line(mote_substring *text, mote_substring *line);

// The value of a "key: value" line, which is empty, 0 or false if there is none.
mote_substring mote_gdx_text(const mote_gdx_section *section, const char *key);
bool mote_gdx_flag(const mote_gdx_section *section, const char *key);
// A section that is present should have all its numbers, so a missing one gets a warning.
double mote_gdx_number(const mote_gdx_section *section, const char *key);

// The values of `prefix`0, `prefix`1 and so on, as many as `prefix`Count says. NULL if none.
const float *mote_gdx_numbers(const mote_gdx_section *section, const char *prefix, int *count);

// Whether the section is present and not switched off.
bool mote_gdx_active(const mote_gdx_section *section);

#endif
