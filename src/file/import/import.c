#include "file/import/import.h"

#include "file/import/binary_plist.h"
#include "file/import/designer.h"
#include "file/import/libgdx.h"
#include "file/import/libgdx_text.h"
#include "file/import/pixi.h"
#include "file/import/xml.h"
#include "file/json.h"

#include <string.h>

static void import_text(mote_importer *importer, mote_text *text) {
    mote_substring content = mote_substring_trim((mote_substring){text->chars, text->length});
    if (mote_import_is_libgdx(text)) { // first, since an emitter's name can begin with anything
        mote_import_libgdx(importer, (mote_substring){text->chars, text->length});
    } else if (mote_substring_starts(content, "<")) {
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

bool mote_import_is_libgdx(const mote_text *text) {
    return mote_gdx_recognise(mote_substring_trim((mote_substring){text->chars, text->length}));
}

mote_result mote_import_text(mote_document *document, mote_text *text) {
    mote_importer importer = {document, MOTE_OK};
    import_text(&importer, text);
    return importer.result;
}

mote_result mote_import_binary_plist(mote_document *document, const void *bytes, size_t size) {
    mote_importer importer = {document, MOTE_OK};
    mote_settings settings = {.importer = &importer};
    mote_settings_read_binary(&settings, bytes, size);
    mote_import_designer(&settings);
    return importer.result;
}
