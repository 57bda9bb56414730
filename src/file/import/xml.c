#include "file/import/xml.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DEPTH = MOTE_MAX_FILE_NESTING };

typedef struct xml_reader {
    mote_settings *settings;
    XML_Parser parser;
    int lines_skipped;
    int depth;       // of the open elements
    int value_depth; // at which a plist's keys and values are open
    bool finished;   // the root has closed; what follows is ignored
    mote_array chars;
    mote_substring key; // the one that waits for its value, or NULL
} xml_reader;

static int line_of(const xml_reader *reader) {
    return reader->lines_skipped + (int)XML_GetCurrentLineNumber(reader->parser);
}

static void stop_if_done(xml_reader *reader) {
    if (reader->finished || reader->settings->importer->result != MOTE_OK) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static mote_substring keep(xml_reader *reader, mote_substring text) {
    const char *copy = mote_import_copy(reader->settings->importer, text);
    return copy ? (mote_substring){copy, text.length} : mote_substring_of("");
}

static void start_root(xml_reader *reader, mote_substring name) {
    reader->settings->is_pex = mote_substring_is(name, "particleEmitterConfig");
    if (mote_substring_is(name, "plist")) {
        reader->value_depth = 3;
    } else if (mote_substring_is(name, "dict")) {
        reader->value_depth = 2;
    } else if (!reader->settings->is_pex) {
        mote_import_fail(reader->settings->importer, MOTE_ERROR_FORMAT, line_of(reader),
                         "this is XML with the root <%.*s>, not a Cocos2d <plist> or a Starling "
                         "<particleEmitterConfig>",
                         MOTE_QUOTE(name));
    }
}

static void add_attribute(xml_reader *reader, const char *element, const char *attribute,
                          mote_substring value) {
    char name[128];
    (void)snprintf(name, sizeof name, "%.80s%.40s", element,
                   mote_same_name(attribute, "value") ? "" : attribute);
    mote_settings_add(reader->settings,
                      (mote_setting){.name = keep(reader, mote_substring_of(name)),
                                     .text = keep(reader, value),
                                     .line = line_of(reader)});
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    reader->depth++;
    reader->chars.count = 0;
    if (reader->depth == 1) {
        start_root(reader, mote_substring_of(name));
    } else if (reader->depth > MAX_DEPTH) {
        mote_import_fail(reader->settings->importer, MOTE_ERROR_LIMIT, line_of(reader),
                         "elements are nested more than %d deep", MAX_DEPTH);
    } else if (reader->settings->is_pex && reader->depth == 2) {
        if (!attributes[0]) {
            add_attribute(reader, name, "value", mote_substring_of(""));
        }
        for (; attributes[0]; attributes += 2) {
            add_attribute(reader, name, attributes[0], mote_substring_of(attributes[1]));
        }
    }
    stop_if_done(reader);
}

static void XMLCALL on_chars(void *user, const char *chars, int length) {
    xml_reader *reader = user;
    if (reader->depth != reader->value_depth || length == 0) {
        return;
    }
    mote_importer *importer = reader->settings->importer;
    size_t count = reader->chars.count + (size_t)length;
    if (mote_array_reserve(&reader->chars, importer->document->allocator, count, 1)) {
        memcpy((char *)reader->chars.items + reader->chars.count, chars, (size_t)length);
        reader->chars.count = count;
    } else {
        mote_import_check(importer, mote_document_out_of_memory(importer->document));
    }
    stop_if_done(reader);
}

static void end_plist_item(xml_reader *reader, mote_substring element) {
    mote_substring text =
        mote_substring_trim((mote_substring){reader->chars.items, reader->chars.count});
    if (mote_substring_is(element, "key")) {
        reader->key = keep(reader, text);
    } else if (reader->key.chars) {
        bool is_flag = mote_substring_is(element, "true") || mote_substring_is(element, "false");
        mote_settings_add(reader->settings,
                          (mote_setting){.name = reader->key,
                                         .text = keep(reader, is_flag ? element : text),
                                         .line = line_of(reader)});
        reader->key = (mote_substring){0};
    }
}

static void XMLCALL on_end(void *user, const char *name) {
    xml_reader *reader = user;
    if (reader->depth == reader->value_depth) {
        end_plist_item(reader, mote_substring_of(name));
    }
    reader->finished = --reader->depth == 0;
    stop_if_done(reader);
}

static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_definitions) {
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = user;
    if (has_definitions) {
        mote_import_fail(reader->settings->importer, MOTE_ERROR_FORMAT, line_of(reader),
                         "the DOCTYPE defines entities or other markup, which mote does not "
                         "expand; remove its part in [ ]");
    }
    stop_if_done(reader);
}

static void report_syntax(xml_reader *reader) {
    mote_importer *importer = reader->settings->importer;
    enum XML_Error cause = XML_GetErrorCode(reader->parser);
    if (cause == XML_ERROR_NO_MEMORY) {
        mote_import_fail(importer, MOTE_ERROR_MEMORY, 0, "out of memory");
    } else if (cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN ||
               cause == XML_ERROR_PARTIAL_CHAR || cause == XML_ERROR_UNCLOSED_CDATA_SECTION) {
        mote_import_fail(importer, MOTE_ERROR_FORMAT, line_of(reader),
                         "the file is cut off before the end of its XML");
    } else {
        mote_import_fail(importer, MOTE_ERROR_FORMAT, line_of(reader), "bad XML: %s",
                         XML_ErrorString(cause));
    }
}

void mote_settings_read_xml(mote_settings *settings, const mote_text *text) {
    // The text is UTF-8 by now, whatever its declaration says.
    xml_reader reader = {.settings = settings, .parser = XML_ParserCreate("UTF-8")};
    if (!reader.parser) {
        mote_import_fail(settings->importer, MOTE_ERROR_MEMORY, 0, "out of memory");
        return;
    }
    // XML allows nothing before the declaration, but pasted files often have a blank line there.
    mote_substring xml = mote_substring_trim((mote_substring){text->chars, text->length});
    for (const char *at = text->chars; at < xml.chars; at++) {
        reader.lines_skipped += *at == '\n';
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_chars);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_Parse(reader.parser, xml.chars, (int)xml.length, XML_TRUE);
    if (!reader.finished) {
        report_syntax(&reader);
    }
    mote_array_release(&reader.chars, settings->importer->document->allocator);
    XML_ParserFree(reader.parser);
}
