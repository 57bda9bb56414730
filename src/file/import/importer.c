#include "file/import/importer.h"

#include "file/import/units.h"

#include <stdio.h>

enum { MESSAGE_BYTES = 400 };

bool mote_import_check(mote_importer *importer, mote_result result) {
    if (importer->result == MOTE_OK) {
        importer->result = result;
    }
    return importer->result == MOTE_OK;
}

void mote_import_fail(mote_importer *importer, mote_result code, int line, const char *format,
                      ...) {
    if (importer->result != MOTE_OK) {
        return;
    }
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    mote_document_fail(importer->document, code, line, "%s", message);
    importer->result = code;
}

void mote_import_warn(mote_importer *importer, int line, const char *format, ...) {
    if (importer->result != MOTE_OK) {
        return;
    }
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    mote_document_warn(importer->document, line, "%s", message);
}

static void *checked(mote_importer *importer, void *memory) {
    mote_import_check(importer, memory ? MOTE_OK : MOTE_ERROR_MEMORY);
    return memory;
}

void *mote_import_allocate(mote_importer *importer, size_t count, size_t item_size) {
    if (importer->result != MOTE_OK) {
        return NULL;
    }
    return checked(importer,
                   mote_document_allocate(importer->document, count > 0 ? count : 1, item_size));
}

char *mote_import_copy(mote_importer *importer, mote_substring text) {
    if (importer->result != MOTE_OK) {
        return NULL;
    }
    return checked(importer, mote_document_copy_text(importer->document,
                                                     text.chars ? text.chars : "", text.length));
}

mote_layer_def *mote_import_layers(mote_importer *importer, size_t count) {
    mote_layer_def *layers = NULL;
    if (importer->result == MOTE_OK) {
        importer->result = mote_document_add_layers(importer->document, count, &layers);
    }
    return importer->result == MOTE_OK ? layers : NULL;
}

mote_material_def *mote_import_material(mote_importer *importer, mote_layer_def *layer) {
    mote_material_def *material = NULL;
    if (importer->result == MOTE_OK) {
        importer->result =
            mote_document_add_material(importer->document, &material, &layer->look.material);
    }
    return importer->result == MOTE_OK ? material : NULL;
}

static mote_range without_sign(mote_range range) {
    double nearest = fabs(mote_clamped(0, range.min, range.max));
    return mote_between(nearest, fmaxf(-range.min, range.max));
}

mote_value mote_import_size(mote_importer *importer, int line, const char *key, mote_value size) {
    bool to_is_negative = size.change == MOTE_CHANGE_TO && size.to.min < 0;
    if (size.from.min >= 0 && !to_is_negative) {
        return size;
    }
    mote_import_warn(importer, line, "%s: a negative size is drawn as positive, unmirrored", key);
    size.from = without_sign(size.from);
    size.to = size.change == MOTE_CHANGE_BY ? mote_range_times(size.to, -1) : without_sign(size.to);
    return size;
}
