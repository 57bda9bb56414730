#include "editor/session/stage.h"

#include "cli/framing.h"
#include "cli/picture.h"
#include "editor/document/memory.h"
#include "host/clock.h"

#include <math.h>

#define REPLAY_BUDGET 0.016     // seconds of each frame
#define TYPING_PAUSE 0.25       // seconds
#define LONGEST_FRAME 0.1       // seconds; a slower frame slows the playhead too
#define HEIGHT_IN_PIXELS 500.0F // about what the view of an effect in pixels spans

enum { PARTICLES_FRAMED = 20000 }; // enough to see where an effect goes

mote_result editor_stage_open(editor_stage *stage, host_context *host, mote_error *error) {
    editor_preview_open(&stage->preview, EDITOR_MAX_PARTICLES);
    stage->scenery = (editor_scenery){.view = {.height = HEIGHT_IN_PIXELS},
                                      .background = {16 / 255.0F, 18 / 255.0F, 24 / 255.0F, 1},
                                      .bloom_strength = 0.5F,
                                      .width = 1,
                                      .height = 1};
    stage->grid = stage->handles = stage->looping = true;
    stage->unit = stage->speed = stage->length = 1;
    return editor_canvas_open(&stage->canvas, host, error);
}

void editor_stage_close(editor_stage *stage) {
    editor_canvas_close(&stage->canvas);
    editor_preview_close(&stage->preview);
    mote_image_release(&stage->backdrop, NULL);
    mote_array_release(&stage->problems, NULL);
}

cli_options editor_stage_options(const editor_stage *stage) {
    const editor_scenery *scenery = &stage->scenery;
    const editor_playback *playback = &stage->preview.playback;
    const bool circles = playback->motion == EDITOR_CIRCLE;
    return (cli_options){.seed = playback->seed,
                         .at = -1,
                         .hz = EDITOR_STEPS_A_SECOND,
                         .circle = circles ? playback->radius : -1,
                         .still = !circles,
                         .background = scenery->background,
                         .perspective = scenery->view.perspective,
                         .has_angle = scenery->view.perspective,
                         .yaw = scenery->view.yaw,
                         .pitch = scenery->view.pitch,
                         .linear = scenery->linear && !scenery->overdraw,
                         .bloom = scenery->bloom,
                         .bloom_strength = scenery->bloom_strength,
                         .exposure = scenery->exposure,
                         .ground =
                             scenery->ground && scenery->view.perspective && !scenery->overdraw,
                         .ground_y = scenery->ground_y,
                         .fps = 30};
}

static cli_player player_of(const editor_preview *preview, const cli_options *options) {
    return (cli_player){.options = options,
                        .world = preview->world,
                        .effect = preview->effect,
                        .emitter = preview->emitter,
                        .circle = -1};
}

// ---- Loading ----

static void keep_warning(void *user, mote_log_level level, const char *message) {
    (void)level;
    editor_compiled *compiled = user;
    EDITOR_PRINT(compiled->warning, "%s", message);
}

static void compile(editor_stage *stage, const editor_version *version, int index) {
    editor_compiled *compiled = &stage->compiled[index];
    if (compiled->revision != version->materials[index].revision) {
        *compiled = (editor_compiled){.revision = version->materials[index].revision};
        cli_graphics *graphics = &stage->canvas.graphics;
        const mote_material_def *def = &version->materials[index].def;
        graphics->warnings = (mote_log){keep_warning, compiled};
        if ((def->vertex.source || def->fragment.source) &&
            mote_gl_load_material(graphics->renderer, def) == MOTE_ERROR_SHADER) {
            EDITOR_PRINT(compiled->log, "%s", mote_gl_error(graphics->renderer)->message);
        }
        graphics->warnings = (mote_log){0};
    }
    const editor_place place = editor_material_place(index);
    if (compiled->log[0]) {
        editor_add_problem(&stage->problems, &place, NULL, true, "%.*s",
                           (int)strcspn(compiled->log, "\n"), compiled->log);
    } else if (compiled->warning[0]) {
        editor_add_problem(&stage->problems, &place, NULL, false, "%s", compiled->warning);
    }
}

void editor_stage_wait_for_typing(editor_stage *stage) {
    stage->typed_at = host_seconds();
}

bool editor_stage_load(editor_stage *stage, const editor_version *version, uint64_t muted) {
    if (version->revision == stage->loaded_revision && muted == stage->loaded_muted &&
        stage->scenery.overdraw == stage->loaded_overdraw) {
        return true;
    }
    if (host_seconds() < stage->typed_at + TYPING_PAUSE) {
        return false;
    }
    stage->loaded_revision = version->revision;
    stage->loaded_muted = muted;
    stage->loaded_overdraw = stage->scenery.overdraw;
    const editor_filter filter = {.muted = muted, .overdraw = stage->scenery.overdraw};
    if (editor_preview_load(&stage->preview, version, &filter) == MOTE_OK &&
        !stage->has_own_length) {
        stage->length = editor_natural_length(&version->effect);
    }
    editor_find_problems(version, &stage->preview, &stage->problems);
    for (int i = 0; i < version->material_count; i++) {
        compile(stage, version, i);
    }
    return true;
}

void editor_stage_reset(editor_stage *stage, const editor_version *version) {
    editor_preview_close(&stage->preview);
    editor_preview_open(&stage->preview, EDITOR_MAX_PARTICLES);
    editor_stage_set_backdrop(stage, NULL, NULL);
    stage->time = stage->typed_at = 0;
    stage->loaded_revision = stage->drawn_stamp = 0;
    stage->has_own_length = stage->scenery.overdraw = false;
    stage->playing = stage->wants_framing = true;
    stage->scenery.view = (host_view){.height = HEIGHT_IN_PIXELS};
    editor_stage_load(stage, version, 0);
    const cli_options options = {.circle = -1};
    const cli_player player = player_of(&stage->preview, &options);
    const float circle = cli_player_wanted_circle(&player);
    stage->preview.playback.motion = circle >= 0 ? EDITOR_CIRCLE : EDITOR_STILL;
    stage->preview.playback.radius = fmaxf(circle, 0);
    const host_extent extent = cli_empty_extent(&player, 1);
    stage->scenery.view = host_view_of(&extent);
    editor_preview_restart(&stage->preview);
    stage->knows_unit = false;
}

mote_result editor_stage_set_backdrop(editor_stage *stage, const char *path, mote_error *error) {
    mote_image image = {0};
    if (path && mote_image_load(path, &image, NULL, error) != MOTE_OK) {
        return error->code;
    }
    mote_image_release(&stage->backdrop, NULL);
    stage->backdrop = image;
    stage->backdrop_height = (float)image.height * stage->unit;
    editor_preview_set_backdrop(&stage->preview, path ? &image : NULL, stage->backdrop_height);
    return MOTE_OK;
}

// ---- The camera ----

// A copy with few particles plays ahead, so that a heavy effect is framed as promptly as any.
static void frame(editor_stage *stage) {
    editor_scenery *scenery = &stage->scenery;
    const editor_playback *playback = &stage->preview.playback;
    cli_options options = editor_stage_options(stage);
    mote_world_def def = mote_default_world();
    def.max_particles = PARTICLES_FRAMED;
    cli_player player = {.options = &options, .world = editor_need(mote_world_create(&def, NULL))};
    player.effect = editor_preview_copy_effect(&stage->preview, player.world);
    player.emitter = mote_emitter_create(player.world, player.effect, (mote_vec3){0, 0, 0});
    player.circle = playback->motion == EDITOR_STILL ? -1 : playback->radius;
    cli_dry_run run;
    mote_error error;
    cli_run_dry(&player, (float)scenery->width / (float)scenery->height, &run, &error);
    if (!run.main_part.empty) {
        const bool perspective = scenery->view.perspective;
        scenery->view = host_view_of(&run.main_part);
        scenery->view.perspective = perspective;
        scenery->view.height *= 1.15F; // room to work in
        scenery->view.target.x += playback->origin.x;
        scenery->view.target.y += playback->origin.y;
        scenery->view.target.z += playback->origin.z;
    }
    cli_player_close(&player);
}

// Going by the view that frames it, and by its particles, which in pixels are seldom so small.
static bool is_in_metres(const editor_stage *stage) {
    const mote_effect_def *effect = mote_effect_get(stage->preview.effect);
    float least = INFINITY;
    for (int i = 0; i < effect->layer_count; i++) {
        const mote_value *size = &effect->layers[i].look.size;
        least = fminf(least, fmaxf(size->from.max, size->to.max));
    }
    return stage->scenery.view.height < HEIGHT_IN_PIXELS / 10 && least < 5;
}

// ---- Time ----

void editor_stage_seek(editor_stage *stage, double time) {
    stage->time = fmin(fmax(time, 0), stage->length);
    stage->is_scrubbed = true;
}

void editor_stage_step(editor_stage *stage, int steps) {
    stage->playing = false;
    editor_stage_seek(stage,
                      (round(stage->time * EDITOR_STEPS_A_SECOND) + steps) / EDITOR_STEPS_A_SECOND);
}

void editor_stage_toggle_playing(editor_stage *stage) {
    stage->playing = !stage->playing;
    if (stage->playing && stage->time >= stage->length) {
        stage->time = 0;
    }
}

void editor_stage_advance(editor_stage *stage, double dt) {
    if (stage->wants_framing) {
        frame(stage);
    }
    stage->wants_framing = false;
    if (!stage->knows_unit) {
        stage->knows_unit = true;
        stage->unit = is_in_metres(stage) ? 0.01F : 1;
    }
    if (stage->playing && stage->has_arrived && !stage->is_scrubbed) {
        stage->time += fmin(dt, LONGEST_FRAME) * stage->speed;
    }
    if (stage->time > stage->length && !stage->is_steered) {
        stage->playing = stage->playing && stage->looping;
        stage->time = stage->playing ? 0 : stage->length;
    }
    stage->is_scrubbed = false;
    stage->has_arrived = editor_preview_play_to(&stage->preview, stage->time, REPLAY_BUDGET);
    stage->seconds_behind = stage->has_arrived ? 0 : stage->seconds_behind + REPLAY_BUDGET;
}

// ---- Drawing ----

static bool same_view(const host_view *a, const host_view *b) {
    return a->perspective == b->perspective && a->height == b->height && a->yaw == b->yaw &&
           a->pitch == b->pitch && a->target.x == b->target.x && a->target.y == b->target.y &&
           a->target.z == b->target.z;
}

static bool same_scenery(const editor_scenery *a, const editor_scenery *b) {
    return same_view(&a->view, &b->view) && a->background.r == b->background.r &&
           a->background.g == b->background.g && a->background.b == b->background.b &&
           a->ground_y == b->ground_y && a->exposure == b->exposure &&
           a->bloom_strength == b->bloom_strength && a->width == b->width &&
           a->height == b->height && a->ground == b->ground && a->linear == b->linear &&
           a->bloom == b->bloom && a->overdraw == b->overdraw;
}

unsigned editor_stage_texture(editor_stage *stage, int width, int height) {
    editor_canvas *canvas = &stage->canvas;
    stage->scenery.width = width;
    stage->scenery.height = height;
    host_surface_fit(&canvas->gl, &canvas->color, HOST_RGBA8, width, height, &stage->draw_error);
    return canvas->color.texture;
}

void editor_stage_draw(editor_stage *stage) {
    const editor_scenery *scenery = &stage->scenery;
    // Until a replay arrives, the last picture is better than a moment that nobody asked for.
    if (same_scenery(scenery, &stage->drawn) && (stage->preview.stamp == stage->drawn_stamp ||
                                                 (!stage->has_arrived && stage->drawn_stamp))) {
        return;
    }
    stage->drawn = *scenery;
    stage->drawn_stamp = stage->preview.stamp;
    stage->draw_error = (mote_error){0};
    const cli_options options = editor_stage_options(stage);
    if (editor_canvas_bind(&stage->canvas, scenery->width, scenery->height, options.linear,
                           &stage->draw_error) != MOTE_OK) {
        return;
    }
    const cli_player player = player_of(&stage->preview, &options);
    const cli_picture picture = {.view = scenery->view,
                                 .ground_y = scenery->ground_y,
                                 .background = scenery->overdraw ? (mote_color){0, 0, 0, 1}
                                                                 : scenery->background,
                                 .omits_lowest_layer = true};
    cli_draw_picture(&stage->canvas.graphics, &player, &picture, &stage->draw_error);
    stage->draws = mote_gl_get_stats(stage->canvas.graphics.renderer).batches;
    editor_canvas_make_opaque(&stage->canvas);
}
