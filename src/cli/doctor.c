// Describes the driver, and draws pictures that are known.
#include "base/error.h"
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/known_pictures.h"
#include "host/host.h"

#include <mote/file.h>
#include <mote/gl.h>
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = CLI_KNOWN_SIDE, TOLERANCE = 3 };

typedef const char *(HOST_GL_CALL *get_string)(unsigned name);
typedef void(HOST_GL_CALL *get_integers)(unsigned name, int *values);
typedef unsigned(HOST_GL_CALL *get_error)(void);

typedef struct query {
    const char *name;
    unsigned id;
} query;

static void describe_driver(host_loader loader) {
    static const query strings[] = {
        {"vendor", 0x1F00}, {"renderer", 0x1F01}, {"version", 0x1F02}, {"GLSL", 0x8B8C}};
    static const query limits[] = {{"GL_MAX_TEXTURE_SIZE", 0x0D33},
                                   {"GL_MAX_TEXTURE_BUFFER_SIZE", 0x8C2B},
                                   {"GL_MAX_VERTEX_ATTRIBS", 0x8869},
                                   {"GL_MAX_TEXTURE_IMAGE_UNITS", 0x8872},
                                   {"GL_MAX_ELEMENT_INDEX", 0x8D6B}};
    for (int i = 0; i < MOTE_COUNT_OF(strings); i++) {
        const char *text = ((get_string)loader("glGetString"))(strings[i].id);
        printf("  %-28s %s\n", strings[i].name, text ? text : "");
    }
    for (int i = 0; i < MOTE_COUNT_OF(limits); i++) {
        int value = 0;
        ((get_integers)loader("glGetIntegerv"))(limits[i].id, &value);
        if (((get_error)loader("glGetError"))() == 0) { // not every version has them all
            printf("  %-28s %u\n", limits[i].name, (unsigned)value);
        }
    }
}

static mote_result draw(host_context *host, mote_gl *renderer, mote_world *world,
                        const cli_known_picture *picture, mote_error *error) {
    mote_effect *effect =
        mote_effect_load_memory(world, picture->effect, strlen(picture->effect), NULL, NULL, error);
    if (!effect) {
        return error->code;
    }
    mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
    for (int i = 0; i < 32; i++) {
        mote_world_update(world, 1.0F / 32);
    }
    const float half = 0.5F * SIDE;
    mote_camera camera = mote_camera_2d(-half, half, -half, half);
    host_clear(host, (mote_color){0, 0, 0, 1});
    if (mote_gl_draw(renderer, world, &camera) != MOTE_OK) {
        *error = *mote_gl_error(renderer);
        return error->code;
    }
    unsigned fault = ((get_error)host_get_loader(host)("glGetError"))();
    return fault == 0 ? MOTE_OK : mote_fail(error, MOTE_ERROR_GL, "glGetError gave %#x", fault);
}

static mote_result compare(host_context *host, const cli_known_picture *picture,
                           mote_error *error) {
    uint8_t pixels[SIDE][SIDE][4];
    host_read_pixels(host, (uint8_t *)pixels);
    for (int i = 0; i < MOTE_COUNT_OF(picture->pixels); i++) {
        const cli_known_pixel *known = &picture->pixels[i];
        const uint8_t *seen = pixels[SIDE / 2 - 1 - known->y][SIDE / 2 + known->x];
        for (int part = 0; part < 3; part++) {
            if (abs(seen[part] - known->color[part]) > TOLERANCE) {
                return mote_fail(error, MOTE_ERROR_GL, "%d, %d is %d %d %d, and not %d %d %d",
                                 known->x, known->y, seen[0], seen[1], seen[2], known->color[0],
                                 known->color[1], known->color[2]);
            }
        }
    }
    return MOTE_OK;
}

// Each of these returns how many things were wrong.
static int try_pictures(host_context *host, mote_gl *renderer) {
    int wrong = 0;
    for (const cli_known_picture *picture = cli_known_pictures; picture->name; picture++) {
        mote_error error = {0};
        mote_world *world = mote_world_create(NULL, &error);
        bool right = world && draw(host, renderer, world, picture, &error) == MOTE_OK &&
                     compare(host, picture, &error) == MOTE_OK;
        printf("    %-26s %s%s\n", picture->name, right ? "right" : "WRONG: ", error.message);
        (void)fflush(stdout); // so that a driver's crash leaves the report so far
        wrong += !right;
        mote_world_destroy(world);
    }
    return wrong;
}

static int try_uploads(host_context *host) {
    mote_gl_def def = mote_default_gl(host_get_loader(host));
    int wrong = 0;
    for (bool mapped = true; mapped; def.force_copy = true) {
        mote_error error;
        mote_gl *renderer = mote_gl_create(&def, &error);
        if (!renderer) {
            printf("  WRONG: %s\n", error.message);
            return wrong + 1;
        }
        mapped = mote_gl_get_stats(renderer).persistent;
        printf("  %-28s %s\n", def.force_copy ? "upload with force_copy" : "upload",
               mapped ? "persistently mapped" : "copied");
        wrong += try_pictures(host, renderer);
        mote_gl_destroy(renderer);
    }
    return wrong;
}

int cli_doctor(const cli_options *options) {
    (void)options;
    printf("mote %s\n", mote_version());
    int contexts = 0;
    int wrong = 0;
    for (int es = 0; es < 2; es++) {
        host_def def = host_default_headless(SIDE, SIDE);
        if (es) {
            host_ask_for_es(&def);
        }
        printf("\n%s\n", es ? "OpenGL ES" : "OpenGL");
        mote_error error;
        host_context *host = host_create(&def, &error);
        if (!host) {
            printf("  not available: %s\n", error.message);
            continue;
        }
        contexts++;
        describe_driver(host_get_loader(host));
        wrong += try_uploads(host);
        host_destroy(host);
    }
    if (contexts == 0) {
        printf("\nNo context could be made, so nothing was drawn.\n");
    } else if (wrong > 0) {
        printf("\nWrong results: %d.\n", wrong);
    } else {
        printf("\nEvery picture is right.\n");
    }
    return contexts > 0 && wrong == 0 ? CLI_EXIT_OK : CLI_EXIT_FAILED;
}
