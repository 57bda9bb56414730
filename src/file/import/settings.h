// A Particle Designer file as one flat list of named values, whichever way it was stored. In a pex
// file a name is the element's followed by the attribute's ("gravity" "x"), or the element's alone
// for `value`. Apart from letter case, that makes them the keys of a plist.
#ifndef MOTE_FILE_IMPORT_SETTINGS_H
#define MOTE_FILE_IMPORT_SETTINGS_H

#include "file/import/importer.h"
#include "file/text.h"

#define MOTE_MAX_SETTINGS 1000 // editors write about 60

typedef struct mote_setting {
    mote_substring name;
    mote_substring text; // empty for a nested value
    double number;       // in place of `text`, when `is_number`
    bool is_number;
    bool used;
    int line;
} mote_setting;

typedef struct mote_settings {
    mote_importer *importer;
    bool is_pex;
    mote_setting *items;
    int count;
} mote_settings;

// The substrings must last as long as the document.
void mote_settings_add(mote_settings *settings, mote_setting setting);

// The last of this name in any letter case, or NULL. It counts as used.
const mote_setting *mote_settings_find(mote_settings *settings, const char *name);

// Trimmed; empty if it is missing.
mote_substring mote_settings_text(mote_settings *settings, const char *name);

// `fallback` if it is missing or empty. Other text that is no number is a failure. The number is
// rounded to a float, so that text and binary files agree.
double mote_settings_number(mote_settings *settings, const char *name, double fallback);

#endif
