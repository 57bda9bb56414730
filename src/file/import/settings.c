#include "file/import/settings.h"

#include <float.h>
#include <math.h>

void mote_settings_add(mote_settings *settings, mote_setting setting) {
    if (!settings->items) {
        settings->items =
            mote_import_allocate(settings->importer, MOTE_MAX_SETTINGS, sizeof setting);
    }
    if (settings->count == MOTE_MAX_SETTINGS) {
        mote_import_fail(settings->importer, MOTE_ERROR_LIMIT, setting.line,
                         "more than %d keys; this is not a particle effect", MOTE_MAX_SETTINGS);
    } else if (settings->items) {
        settings->items[settings->count++] = setting;
    }
}

const mote_setting *mote_settings_find(mote_settings *settings, const char *name) {
    const mote_setting *found = NULL;
    for (int i = 0; i < settings->count; i++) {
        if (mote_substring_is(settings->items[i].name, name)) {
            settings->items[i].used = true;
            found = &settings->items[i];
        }
    }
    return found;
}

mote_substring mote_settings_text(mote_settings *settings, const char *name) {
    const mote_setting *setting = mote_settings_find(settings, name);
    return setting ? mote_substring_trim(setting->text) : mote_substring_of("");
}

double mote_settings_number(mote_settings *settings, const char *name, double fallback) {
    const mote_setting *setting = mote_settings_find(settings, name);
    if (!setting) {
        return fallback;
    }
    double number = setting->number;
    mote_substring text = mote_substring_trim(setting->text);
    if (setting->is_number) {
        if (fabs(number) <= FLT_MAX) {
            return (float)number;
        }
        mote_import_fail(settings->importer, MOTE_ERROR_FORMAT, setting->line,
                         "%s: not a finite number", name);
    } else if (mote_substring_number(text, &number)) {
        return (float)number;
    } else if (text.length > 0) {
        mote_import_fail(settings->importer, MOTE_ERROR_FORMAT, setting->line,
                         "%s: \"%.*s\" is not a number such as 1234.5", name, MOTE_QUOTE(text));
    }
    return fallback;
}
