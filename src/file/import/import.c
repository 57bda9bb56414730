#include "file/import/import.h"

#include "file/import/designer.h"
#include "file/import/libgdx.h"
#include "file/import/pixi.h"
#include "file/json.h"
#include "image/header.h"

#include <string.h>

static void import_text(mote_importer *importer, mote_text *text) {
    mote_span content = mote_span_trim((mote_span){text->chars, text->length});
    if (mote_libgdx_recognise(content)) { // first, since an emitter's name can begin with anything
        mote_import_libgdx(importer, (mote_span){text->chars, text->length});
    } else if (mote_span_starts(content, "<")) {
        mote_settings settings = {.importer = importer};
        mote_settings_read_xml(&settings, text);
        mote_import_designer(&settings);
    } else if (strstr(text->chars, "com.badlogic.gdx.graphics.g3d")) {
        mote_import_fail(importer, MOTE_ERROR_FORMAT, 0,
                         "this is a libGDX 3D effect; only the 2D editor's files can be read");
    } else if (mote_json_recognise(text)) {
        mote_import_pixi(importer, text);
    } else {
        mote_import_fail(importer, MOTE_ERROR_FORMAT, 0, "%s",
                         content.length == 0
                             ? "the file is empty"
                             : "not an effect file: mote reads its own JSON, Cocos2d plist, "
                               "Starling pex, libGDX 2D and PixiJS JSON");
    }
}

mote_result mote_import(mote_document *document, const void *bytes, size_t size) {
    mote_importer importer = {document, MOTE_OK};
    mote_image_header image;
    mote_text text;
    if (size >= 8 && memcmp(bytes, "bplist00", 8) == 0) {
        mote_settings settings = {.importer = &importer};
        mote_settings_read_binary(&settings, bytes, size);
        mote_import_designer(&settings);
    } else if (mote_image_measure(bytes, size, &image, NULL) == MOTE_OK) {
        mote_import_fail(&importer, MOTE_ERROR_FORMAT, 0, "this is a %s image, not an effect file",
                         image.format_name);
    } else if (mote_import_check(&importer, mote_text_decode(document, bytes, size, &text))) {
        import_text(&importer, &text);
    }
    return importer.result;
}
