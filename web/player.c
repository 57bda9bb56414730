// Plays an effect file on the site, with the parts that `mote view` is made of.
#include "stage.h"

#include "cli/picture.h"

#include <stdio.h>
#include <string.h>

#define PAUSE_BEFORE_RESTART 0.4 // seconds

WEB_API const char *web_find_effect(const char *folder, int index);
WEB_API const char *web_show(const char *path, const char *spare_image);
WEB_API const char *web_warnings(void);
WEB_API const char *web_set_scene(bool bloom, bool ground, bool light);
WEB_API void web_restart(void);
WEB_API void web_drag(float x, float y, float dx, float dy, bool first, bool pan);
WEB_API void web_zoom(float notches);
WEB_API const char *web_play(double dt);

// Ask for each index in turn, from 0, until the answer is empty.
const char *web_find_effect(const char *folder, int index) {
    static cli_files effects;
    if (index == 0) {
        cli_files_find_effects(&effects, folder, NULL);
    }
    return (size_t)index < effects.files.count ? cli_files_path(&effects, (size_t)index) : "";
}

static bool was_asked_for(const char *path) {
    for (size_t i = 0; i < web_viewer.watched.files.count; i++) {
        if (cli_same_file(cli_files_path(&web_viewer.watched, i), path)) {
            return true;
        }
    }
    return false;
}

const char *web_show(const char *path, const char *spare_image) {
    static char texture[MOTE_PATH_BYTES];
    host_poll(web_viewer.graphics.host); // framing needs the canvas's size
    web_options.texture = NULL;
    cli_viewer_show(&web_viewer, path);
    if (spare_image[0] && !was_asked_for(spare_image)) {
        (void)snprintf(texture, sizeof texture, "%s", spare_image);
        web_options.texture = texture;
        cli_viewer_show(&web_viewer, path);
    }
    return web_viewer.error.message;
}

const char *web_warnings(void) {
    return web_viewer.warnings;
}

const char *web_set_scene(bool bloom, bool ground, bool light) {
    static mote_error error;
    const mote_color dark = {0x10 / 255.0F, 0x12 / 255.0F, 0x18 / 255.0F, 1};
    web_options.background = light ? (mote_color){0.53F, 0.72F, 0.92F, 1} : dark;
    web_options.ground = web_options.perspective = ground;
    cli_player *player = &web_viewer.player;
    if (player->effect && web_viewer.view.perspective != (ground || cli_player_is_3d(player))) {
        cli_viewer_frame(&web_viewer);
    }
    if (cli_graphics_set_linear(&web_viewer.graphics, bloom, &error) != MOTE_OK) {
        return error.message;
    }
    web_options.bloom = web_options.linear = bloom;
    return "";
}

void web_restart(void) {
    if (web_viewer.player.effect) {
        cli_viewer_frame(&web_viewer);
    }
}

// A finger has no second button, so dragging orbits in perspective, and otherwise moves the
// emitter.
void web_drag(float x, float y, float dx, float dy, bool first, bool pan) {
    cli_player *player = &web_viewer.player;
    host_input input = *host_poll(web_viewer.graphics.host);
    input.mouse_x = x;
    input.mouse_y = y;
    if (pan || web_viewer.view.perspective) {
        input.mouse_dx = dx;
        input.mouse_dy = dy;
        input.held[pan ? HOST_MIDDLE : HOST_RIGHT] = true;
        host_view_steer(&web_viewer.view, &input);
    } else if (player->effect) {
        const mote_vec3 pointer = host_view_pointer(&web_viewer.view, &input);
        player->circle = -1;
        if (first) {
            mote_emitter_teleport_transform(player->world, player->emitter,
                                            mote_transform_at(pointer, 0));
        } else {
            mote_emitter_move(player->world, player->emitter, pointer);
        }
    }
}

void web_zoom(float notches) {
    host_view_steer(&web_viewer.view, &(host_input){.scroll = notches});
}

const char *web_play(double dt) {
    static mote_error error;
    static double idle; // seconds since the effect ran out
    cli_graphics *graphics = &web_viewer.graphics;
    cli_player *player = &web_viewer.player;
    host_poll(graphics->host);
    if (!player->effect) {
        host_clear(graphics->host, web_options.background);
        return "";
    }
    idle = cli_player_status(player).finished ? idle + dt : 0;
    if (idle > PAUSE_BEFORE_RESTART) {
        cli_player_restart(player);
    }
    error.message[0] = '\0';
    const double start = host_seconds();
    cli_player_play_to(player, player->time + dt, &error);
    const double updated = host_seconds();
    const cli_picture picture = {.view = web_viewer.view,
                                 .ground_y = web_viewer.ground_y,
                                 .background = web_options.background};
    cli_draw_picture(graphics, player, &picture, &error);
    web_count_frame(player->world, graphics->renderer, updated - start, host_seconds() - updated);
    return error.message;
}
