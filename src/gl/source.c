#include "gl/source.h"

#include "effect/include.h"
#include "gl/mesh.h"
#include "gl/texture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/shader_lines.inc"

// In the order of mote_gl_feature's bits.
static const char *const feature_names[] = {
    "RIBBON",
    "RIBBON_3D",
    "SPRITES",
    "FETCH",
    "AROUND_AXIS",
    "ALONG_AXIS",
    "DOT",
    "FRAMES",
    "CROSS_FADE",
    "MIPMAPS",
    "TILED",
    "DIVIDE_TEXEL",
    "MULTIPLY_TEXEL",
    "PREMULTIPLY_COLOR",
    "PREMULTIPLY_OUTPUT",
    "LINEAR",
    "SOFT",
    "NORMAL",
    "NORMAL_MAP",
    "SNAP",
    "FORM",
    "ATTACHED",
    "MESH",
    "RING",
    "ONE_SIDED",
};
_Static_assert(1U << (MOTE_COUNT_OF(feature_names) - 1) == MOTE_GL_FEATURES_END - 1,
               "each mote_gl_feature needs its name here");

// In the order of mote_look_feature's bits.
static const char *const look_names[] = {
    "LOOK_UV",  "LOOK_MASK",       "LOOK_RAMP",          "LOOK_DISSOLVE",
    "LOOK_RIM", "LOOK_DISTORTION", "LOOK_DISTORTION_MAP"};

// Each becomes a macro for shaders/planes.glsl, so that the numbers are written only in planes.h.
#define PLANE(name)                                                                                \
    { #name, MOTE_PLANE_##name }
static const struct {
    const char *name;
    unsigned number;
} planes[] = {PLANE(X),      PLANE(Y),          PLANE(Z),          PLANE(COLOR),
              PLANE(POSE),   PLANE(SIZE),       PLANE(AIM),        PLANE(FADE),
              PLANE(LIFE),   PLANE(VELOCITY_X), PLANE(VELOCITY_Y), PLANE(VELOCITY_Z),
              PLANE(USER_0), PLANE(USER_1),     PLANE(USER_2),     PLANE(USER_3),
              PLANE(FLIP),   PLANE(INTENSITY),  PLANE(TILT),       PLANE(DEPTH),
              PLANE(RADII),  PLANE(TURN_XY),    PLANE(TURN_ZW),    PLANE(TILE)};
_Static_assert(MOTE_COUNT_OF(planes) == MOTE_PLANE_COUNT + 1, // TILE shares a number
               "each plane needs its name here");

const char *mote_gl_hook_file(const mote_gl_hooks *hooks, GLenum stage) {
    bool vertex = stage == GL_VERTEX_SHADER;
    const mote_shader *hook = vertex ? &hooks->vertex : &hooks->fragment;
    if (!hook->source) {
        return vertex ? "default.vert" : "default.frag";
    }
    if (!hook->name) {
        return vertex ? "vertex shader" : "fragment shader";
    }
    return hook->name;
}

// Compilers differ over what ends a line, and some refuse a byte outside ASCII even in a comment,
// so they are given only newlines and ASCII. That also blanks a byte order mark.
static void append(mote_gl_source *source, const char *line) {
    mote_array *text = &source->text;
    if (!mote_array_reserve(text, source->allocator, text->count + strlen(line) + 2, 1)) {
        source->failed = true;
        return;
    }
    char *out = (char *)text->items + text->count;
    for (const char *at = line; *at; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            *out++ = '\n';
            source->lines++;
        } else if (*at != '\r') {
            *out++ = (char)((unsigned char)*at < 0x80 ? *at : ' ');
        }
    }
    *out++ = '\n';
    *out = '\0';
    source->lines++;
    text->count = (size_t)(out - (char *)text->items);
}

static void append_lines(mote_gl_source *source, const char *const *lines) {
    for (; *lines; lines++) {
        append(source, *lines);
    }
}

static void define(mote_gl_source *source, const char *name, unsigned value) {
    char line[64];
    snprintf(line, sizeof line, "#define MOTE_%s %u", name, value);
    append(source, line);
}

static void append_prologue(mote_gl_source *source, const mote_gl_api *api, mote_gl_variant variant,
                            const mote_gl_hooks *hooks) {
    if (api->es) {
        append(source, variant.features & MOTE_GL_FETCH ? "#version 320 es" : "#version 300 es");
        append(source, "precision highp float; precision highp int; precision highp sampler2D;");
        append(source, "precision highp samplerCube; precision highp sampler3D;\n"
                       "precision highp sampler2DArray; precision highp sampler2DShadow;\n"
                       "precision highp samplerCubeShadow; precision highp sampler2DArrayShadow;");
    } else {
        append(source, "#version 330 core");
    }
    for (int i = 0; i < MOTE_COUNT_OF(feature_names); i++) {
        define(source, feature_names[i], variant.features >> i & 1);
    }
    for (int i = 0; i < MOTE_COUNT_OF(look_names); i++) {
        define(source, look_names[i], variant.look >> i & 1);
    }
    define(source, "LOOK", variant.look != 0);
    define(source, "SLOW_FLAT", api->slow_flat);
    define(source, "FRAMES_IN_ROW", MOTE_GL_FRAMES_IN_ROW);
    define(source, "VERTEX_HOOK", hooks->vertex.source != NULL);
    define(source, "FRAGMENT_HOOK", hooks->fragment.source != NULL);
    define(source, "SCENE", hooks->scene.source != NULL);
}

// ES has neither arrays of attributes nor token pasting, so a chain of constant tests picks one.
static void append_attributes(mote_gl_source *source, unsigned streams, int location) {
    char chain[MOTE_GL_MAX_STREAMS * 40] = "#define MOTE_ATTRIBUTE(n) (";
    for (int i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
        if (streams >> i & 1) {
            char line[64];
            snprintf(line, sizeof line, "layout(location = %d) in uint mote_in_%d;", location++, i);
            append(source, line);
            size_t length = strlen(chain);
            snprintf(chain + length, sizeof chain - length, "n == %d ? mote_in_%d : ", i, i);
        }
    }
    memcpy(chain + strlen(chain), "0u)", sizeof "0u)");
    append(source, chain);
}

static void append_streams(mote_gl_source *source, mote_gl_variant variant) {
    char line[128];
    bool general = variant.fit == MOTE_GL_GENERAL;
    if (general) {
        append(source, "uniform uint mote_present;");
    }
    snprintf(line, sizeof line, "#define MOTE_STREAMS (%uu%s)\n#define MOTE_OVERFLOW_STREAMS %uu",
             variant.streams, general ? " & mote_present" : "", variant.overflow);
    append(source, line);
    define(source, "OVERFLOW", variant.overflow != 0);
    define(source, "MAX_STREAMS", MOTE_GL_MAX_STREAMS);
    if (variant.features & MOTE_GL_SPRITES) {
        define(source, "COLOR", MOTE_GL_SPRITE_COLOR_STREAM);
        define(source, "SPRITE_FLOATS", MOTE_SPRITE_FLOATS);
    } else {
        define(source, "GROUP", MOTE_GROUP);
        for (int i = 0; i < MOTE_COUNT_OF(planes); i++) {
            define(source, planes[i].name, planes[i].number);
        }
    }
    append_attributes(source, mote_gl_attribute_streams(variant),
                      variant.features & MOTE_GL_MESH ? MOTE_GL_MESH_ATTRIBUTES : 0);
}

mote_gl_source mote_gl_assemble(const mote_gl_api *api, const mote_allocator *allocator,
                                GLenum stage, mote_gl_variant variant, const mote_gl_hooks *hooks) {
    mote_gl_source source = {.allocator = allocator};
    bool vertex = stage == GL_VERTEX_SHADER;
    append_prologue(&source, api, variant, hooks);
    append(&source, vertex ? "#define MOTE_VARYING out" : "#define MOTE_VARYING in");
    append_lines(&source, common_glsl);
    if (vertex) {
        append_streams(&source, variant);
        append_lines(&source, vertex_glsl);
        append_lines(&source, variant.features & MOTE_GL_SPRITES ? sprites_glsl : planes_glsl);
    } else {
        append_lines(&source, fragment_glsl);
    }
    if (vertex && variant.features & MOTE_GL_FORM) {
        append_lines(&source, form_glsl);
    }
    if (!vertex && variant.features & MOTE_GL_NORMAL) {
        append_lines(&source, surface_glsl);
    }
    if (!vertex && variant.look) {
        append_lines(&source, look_glsl);
    }
    if (!vertex && hooks->scene.source) {
        source.scene = hooks->scene;
        source.scene_offset = source.lines;
        append(&source, hooks->scene.source);
    }
    // The hook comes last, so that its macros and mistakes cannot reach mote's own code. Its lines
    // are found by counting, as compilers disagree about #line.
    source.hook_offset = source.lines;
    source.hook = vertex ? hooks->vertex.source : hooks->fragment.source;
    if (source.hook) {
        append(&source, source.hook);
    } else {
        append_lines(&source, vertex ? default_vert : default_frag);
    }
    return source;
}

mote_gl_source mote_gl_lighting_source(const mote_allocator *allocator) {
    mote_gl_source source = {.allocator = allocator};
    define(&source, "MAX_POINT_LIGHTS", MOTE_MAX_POINT_LIGHTS);
    append_lines(&source, lighting_glsl);
    return source;
}

// Where a line of the assembled text was written. A mistake in the scene function, such as a brace
// left open, may show only in the built-in hook after it.
static mote_source_line locate(const mote_gl_source *source, const char *file, long line) {
    if (!source) {
        return mote_locate_line(NULL, file, 1);
    }
    bool scene = source->scene.source &&
                 (!source->hook || (line > source->scene_offset && line <= source->hook_offset));
    int last = scene ? source->hook_offset : source->lines;
    line = (line < last ? line : last) - (scene ? source->scene_offset : source->hook_offset);
    return mote_locate_line(scene ? source->scene.source : source->hook,
                            scene ? source->scene.name : file, line > 1 ? line : 1);
}

// Reads the location from "0:12(5): text" (Mesa), "0(12) : text" (NVIDIA) or "ERROR: 0:12: text"
// (most others). Returns the text, and leaves `line` alone if the message has no location.
static const char *skip_location(const char *message, long *line) {
    const char *at = message + strspn(message, "ABCDEFGHIJKLMNOPQRSTUVWXYZ: ");
    if (at[0] != '0' || (at[1] != ':' && at[1] != '(') || at[2] < '0' || at[2] > '9') {
        return message;
    }
    char *end = NULL;
    *line = strtol(at + 2, &end, 10);
    end += strspn(end, "()0123456789");
    return end + strspn(end, ": ");
}

// What skip_location() passes over, in the form that Mesa and NVIDIA put after the location.
static const char *severity_before(const char *message, const char *text) {
    if (text != message && strncmp(message, "ERROR", strlen("ERROR")) == 0) {
        return "error: ";
    }
    return text != message && strncmp(message, "WARNING", strlen("WARNING")) == 0 ? "warning: "
                                                                                  : "";
}

void mote_gl_translate_log(const char *log, const char *file, const mote_gl_source *source,
                           char *out, size_t capacity) {
    size_t used = 0;
    out[0] = '\0';
    for (log += strspn(log, "\r\n"); *log && used < capacity; log += strspn(log, "\r\n")) {
        long line = 0;
        const char *text = source ? skip_location(log, &line) : log;
        mote_source_line at = locate(source, file, line);
        int length = (int)strcspn(text, "\r\n");
        used += (size_t)snprintf(out + used, capacity - used, "%s%.*s:%ld: %s%.*s",
                                 used ? "\n" : "", at.file_length, at.file, at.line,
                                 severity_before(log, text), length, text);
        log = text + length;
    }
}
