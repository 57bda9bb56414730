#include "file/import/images.h"

#include "file/import/inflate.h"

#include <string.h>

mote_image mote_import_named_image(mote_importer *importer, mote_substring name, unsigned search) {
    mote_image image = {0};
    const char *text = name.length > 0 ? mote_import_copy(importer, name) : NULL;
    if (text) {
        importer->result = mote_document_find_image(importer->document, text, search, &image);
    }
    return image;
}

// Returns how many bytes were written, or 0 if `text` is not base64.
static size_t decode_base64(mote_substring text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < text.length; i++) {
        char letter = text.chars[i];
        const char *digit = memchr(digits, letter, sizeof digits - 1);
        if (digit) {
            bits = (bits & 0xFF) << 6 | (uint32_t)(digit - digits);
            held += 6;
            if (held >= 8) {
                held -= 8;
                bytes[size++] = (uint8_t)(bits >> held);
            }
        } else if (letter == '\0' || !strchr("= \t\r\n", letter)) {
            return 0;
        }
    }
    return size;
}

mote_image mote_import_embedded_image(mote_importer *importer, const char *key,
                                      mote_substring data) {
    mote_image image = {0};
    uint8_t *decoded = data.length > 0 ? mote_import_allocate(importer, data.length, 1) : NULL;
    if (!decoded) {
        return image;
    }
    mote_document *document = importer->document;
    size_t size = decode_base64(data, decoded);
    const void *bytes = size > 0 ? (const void *)decoded : data.chars;
    size = size > 0 ? size : data.length;
    if (!mote_is_compressed(bytes, size)) {
        importer->result = mote_document_decode_image(document, key, bytes, size, &image);
        return image;
    }
    mote_bytes file;
    mote_error error;
    mote_result result =
        mote_inflate(bytes, size, MOTE_MAX_EMBEDDED_BYTES, &file, document->allocator, &error);
    if (result == MOTE_OK) {
        importer->result = mote_document_decode_image(document, key, file.data, file.size, &image);
        mote_bytes_release(&file, document->allocator);
    } else if (result == MOTE_ERROR_FORMAT) {
        mote_import_warn(importer, 0, "%s: the embedded image is left out: %s", key, error.message);
    } else {
        mote_import_fail(importer, result, 0, "%s: %s", key, error.message);
    }
    return image;
}

void mote_import_no_image(mote_importer *importer, const char *key) {
    if (!importer->document->options.texture) {
        mote_import_warn(importer, 0,
                         "%s: the file names no image, so a soft dot is drawn; supply one with "
                         "--texture or the load options",
                         key);
    }
}

// Whether a name is certain to be in the effect file's folder or one below it.
static bool stays_in_folder(mote_substring name) {
    for (size_t i = 0; i < name.length; i++) {
        char letter = name.chars[i];
        if (letter == ':' || mote_substring_starts(mote_substring_after(name, i), "..") ||
            (i == 0 && (letter == '/' || letter == '\\'))) {
            return false;
        }
    }
    return true;
}

// The index of `name` among `distinct`, to which it is added if it is new, or -1 if that is full.
static int index_name(mote_substring *distinct, int *count, mote_substring name) {
    for (int i = 0; i < *count; i++) {
        if (distinct[i].length == name.length &&
            (distinct[i].chars == name.chars ||
             memcmp(distinct[i].chars, name.chars, name.length) == 0)) {
            return i;
        }
    }
    if (*count == MOTE_MAX_IMAGES) {
        return -1;
    }
    distinct[*count] = name;
    return (*count)++;
}

void mote_import_frames(mote_importer *importer, mote_material_def *material,
                        const mote_substring *names, int count, bool subfolders) {
    mote_substring distinct[MOTE_MAX_IMAGES];
    int image_of_name[MOTE_MAX_IMAGES] = {0};
    int name_count = 0;
    int image_count = 0;
    mote_frame *frames = mote_import_allocate(importer, (size_t)count, sizeof *frames);
    mote_image *images = mote_import_allocate(importer, (size_t)count, sizeof *images);
    for (int i = 0; i < count && importer->result == MOTE_OK; i++) {
        int known = name_count;
        int index = index_name(distinct, &name_count, names[i]);
        if (index < 0) {
            mote_import_fail(importer, MOTE_ERROR_LIMIT, 0, "an emitter has more than %d images",
                             MOTE_MAX_IMAGES);
            return;
        }
        if (index == known) {
            bool below = subfolders && stays_in_folder(names[i]);
            images[image_count] = mote_import_named_image(
                importer, names[i], below ? MOTE_SEARCH_RELATIVE : MOTE_SEARCH_BESIDE);
            image_of_name[index] = images[image_count].pixels ? image_count++ : 0;
        }
        frames[i].image = image_of_name[index];
    }
    if (image_count == 0 || importer->result != MOTE_OK) {
        return;
    }
    material->images = images;
    material->image_count = image_count;
    if (image_count < count) { // otherwise each image in turn is a frame already
        for (int i = 0; i < count; i++) {
            frames[i].width = images[frames[i].image].width;
            frames[i].height = images[frames[i].image].height;
        }
        material->frames = frames;
        material->frame_count = count;
    }
}
