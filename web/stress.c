// Plays the scenes of mote-stress on the site.
#include "stage.h"

#include "stress/scenes.h"

#include <math.h>
#include <string.h>

#define FOUNTAIN_SIDE 520.0F // of a square that holds it
#define FOUNTAIN_FALL 140.0F // how far that reaches below y = 0

WEB_API const char *web_start_stress(const char *name, int particles);
WEB_API void web_stop_stress(void);
WEB_API const char *web_play_stress(float dt);

static scene playing; // its world is NULL when there is none

void web_stop_stress(void) {
    if (playing.world) {
        scene_destroy(&playing);
        mote_gl_trim(web_viewer.graphics.renderer);
    }
}

const char *web_start_stress(const char *name, int particles) {
    static mote_error error;
    web_stop_stress();
    for (scene_kind kind = 0; kind < SCENE_FILES; kind++) {
        if (strcmp(name, scene_names[kind]) == 0) {
            const scene_def def = {.kind = kind, .particles = particles, .threads = 1};
            return scene_create(&playing, &def, &error) ? "" : error.message;
        }
    }
    return "there is no such scene";
}

// The benchmark's own camera leaves a single fountain too small for a phone.
static mote_camera choose_camera(float aspect) {
    if (playing.kind != SCENE_FOUNTAIN && playing.kind != SCENE_TRAILS) {
        return scene_camera(&playing, aspect);
    }
    const float half = FOUNTAIN_SIDE / 2 * fmaxf(aspect, 1);
    const float middle = SCENE_WIDTH / 2.0F;
    return mote_camera_2d(middle - half, middle + half, -FOUNTAIN_FALL,
                          2 * half / aspect - FOUNTAIN_FALL);
}

const char *web_play_stress(float dt) {
    host_context *host = web_viewer.graphics.host;
    mote_gl *renderer = web_viewer.graphics.renderer;
    host_poll(host);
    host_clear(host, (mote_color){0, 0, 0, 1});
    if (!playing.world) {
        return "";
    }
    scene_plan(&playing, dt);
    const double start = host_seconds();
    if (scene_step(&playing, dt) != MOTE_OK) {
        return mote_world_error(playing.world)->message;
    }
    const double updated = host_seconds();
    const float aspect = (float)host_width(host) / (float)host_height(host);
    const mote_camera culling = scene_culling_camera(&playing, aspect);
    const mote_camera camera = choose_camera(aspect);
    const mote_gl_view view = mote_default_gl_view(&camera);
    if (mote_gl_prepare(renderer, playing.world, &culling, 1) != MOTE_OK ||
        mote_gl_submit(renderer, &view) != MOTE_OK) {
        return mote_gl_error(renderer)->message;
    }
    web_count_frame(playing.world, renderer, updated - start, host_seconds() - updated);
    return "";
}
