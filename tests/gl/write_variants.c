// write-variants FOLDER: writes both stages of mote's programs, for a validator.
//
// There are billions of variants, so this writes every geometry by every way of reading its streams
// in every language, each several times over with material features picked at random. Any three of
// those features meet many times.
#include "base/hash.h"
#include "effect/material_look.h"
#include "gl/source.h"

#include <stdio.h>

#define PLANE(name) MOTE_PLANE_BIT(MOTE_PLANE_##name)
#define FORM_MESH (MOTE_GL_FORM | MOTE_GL_MESH)

enum { MATERIALS_EACH = 12 };
typedef enum reading { ATTRIBUTES, FETCHED, OVERFLOWING, READINGS } reading;

static const unsigned geometries[] = {0,
                                      MOTE_GL_AROUND_AXIS,
                                      MOTE_GL_ALONG_AXIS,
                                      MOTE_GL_RIBBON,
                                      MOTE_GL_RIBBON | MOTE_GL_RIBBON_3D,
                                      MOTE_GL_SPRITES,
                                      MOTE_GL_SPRITES | MOTE_GL_RIBBON,
                                      MOTE_GL_FORM,
                                      MOTE_GL_FORM | MOTE_GL_ATTACHED | MOTE_GL_ALONG_AXIS,
                                      FORM_MESH | MOTE_GL_AROUND_AXIS,
                                      FORM_MESH | MOTE_GL_ATTACHED | MOTE_GL_ONE_SIDED,
                                      FORM_MESH | MOTE_GL_RING | MOTE_GL_ALONG_AXIS};

static uint32_t picks;

// Each of `bits` by the toss of a coin.
static unsigned some_of(unsigned bits) {
    return bits & mote_subseed(0, picks++);
}

static unsigned pick_features(unsigned geometry) {
    bool ribbon = geometry & MOTE_GL_RIBBON;
    unsigned in_frames = MOTE_GL_MIPMAPS | (ribbon ? MOTE_GL_TILED : MOTE_GL_CROSS_FADE);
    in_frames &= geometry & MOTE_GL_SPRITES ? MOTE_GL_MIPMAPS : ~0U;
    unsigned image = some_of(1) ? MOTE_GL_FRAMES | some_of(in_frames) : some_of(MOTE_GL_DOT);
    return geometry | image |
           some_of(MOTE_GL_DIVIDE_TEXEL | MOTE_GL_MULTIPLY_TEXEL | MOTE_GL_PREMULTIPLY_COLOR |
                   MOTE_GL_PREMULTIPLY_OUTPUT | MOTE_GL_LINEAR | MOTE_GL_SOFT | MOTE_GL_NORMAL) |
           (geometry & (MOTE_GL_RIBBON | MOTE_GL_MESH) ? 0 : some_of(MOTE_GL_SNAP));
}

// As shading.c does, this adds the normal for all that reads it.
static mote_gl_variant pick_variant(const mote_gl_api *api, unsigned geometry, bool lit) {
    bool sprites = geometry & MOTE_GL_SPRITES;
    mote_gl_variant variant = {.features = pick_features(geometry)};
    variant.look = some_of(1) ? some_of(2 * MOTE_LOOK_DISTORTION_MAP - 1) : 0;
    variant.look |= variant.look & MOTE_LOOK_DISTORTION_MAP ? MOTE_LOOK_DISTORTION : 0U;
    bool lens = variant.look & MOTE_LOOK_DISTORTION && !(variant.look & MOTE_LOOK_DISTORTION_MAP);
    if (lit || lens || variant.look & MOTE_LOOK_RIM || geometry & MOTE_GL_ONE_SIDED) {
        variant.features |= MOTE_GL_NORMAL | some_of(MOTE_GL_NORMAL_MAP);
    }
    variant.streams = sprites ? (2U << MOTE_GL_SPRITE_COLOR_STREAM) - 1
                              : PLANE(X) | PLANE(Y) | PLANE(COLOR) | some_of(PLANE(COUNT) - 1);
    variant.overflow = mote_gl_overflow_streams(api, variant);
    return !sprites && some_of(1) ? mote_gl_generalise(api, variant) : variant;
}

static bool write_stage(const char *folder, int number, const mote_gl_api *api, GLenum stage,
                        mote_gl_variant variant, const mote_gl_hooks *hooks) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%04d.%s", folder, number,
                   stage == GL_VERTEX_SHADER ? "vert" : "frag");
    mote_gl_source source = mote_gl_assemble(api, NULL, stage, variant, hooks);
    FILE *file = fopen(path, "w");
    bool written = file && !source.failed && fputs(source.text.items, file) >= 0;
    written = file && fclose(file) == 0 && written;
    mote_array_release(&source.text, NULL);
    return written;
}

static bool write_program(const char *folder, int number, unsigned geometry, reading how, bool es) {
    const mote_gl_api api = {
        .es = es, .slow_flat = es && some_of(1), .max_attributes = how == OVERFLOWING ? 5 : 16};
    mote_gl_source lighting = mote_gl_lighting_source(NULL);
    mote_gl_hooks hooks = {0};
    hooks.vertex.source = some_of(1) ? "void mote_vertex(inout mote_particle p) {}" : NULL;
    hooks.fragment.source =
        some_of(1) ? "vec4 mote_fragment(mote_particle p) { return mote_image(p.uv); }" : NULL;
    hooks.scene.source = some_of(1) ? lighting.text.items : NULL;
    mote_gl_variant variant =
        pick_variant(&api, geometry | (how == FETCHED ? MOTE_GL_FETCH : 0U), hooks.scene.source);
    bool written = write_stage(folder, number, &api, GL_VERTEX_SHADER, variant, &hooks) &&
                   write_stage(folder, number, &api, GL_FRAGMENT_SHADER, variant, &hooks);
    mote_array_release(&lighting.text, NULL);
    return written;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "usage: write-variants FOLDER\n");
        return 2;
    }
    int written = 0;
    for (int i = 0; i < MOTE_COUNT_OF(geometries) * READINGS; i++) {
        unsigned geometry = geometries[i / READINGS];
        reading how = (reading)(i % READINGS);
        bool exists = !(how == FETCHED && geometry & (MOTE_GL_RIBBON | MOTE_GL_MESH)) &&
                      !(how == OVERFLOWING && geometry & MOTE_GL_SPRITES);
        for (int j = 0; exists && j < 2 * MATERIALS_EACH; j++) {
            if (!write_program(arguments[1], written++, geometry, how, j % 2)) {
                perror(arguments[1]);
                return 1;
            }
        }
    }
    printf("%d programs\n", written);
    return 0;
}
