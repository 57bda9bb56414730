#include "cli/picture.h"

#include <limits.h>
#include <math.h>

// How far the ground and its lines go from the background's colour toward one that contrasts.
#define GROUND_CONTRAST 0.1F
#define LINE_CONTRAST 0.27F

static mote_color contrasting(mote_color from, float amount) {
    bool light = 0.3F * from.r + 0.6F * from.g + 0.1F * from.b > 0.4F;
    mote_color to = light ? (mote_color){0.05F, 0.07F, 0.12F, 1} : (mote_color){0.8F, 0.85F, 1, 1};
    return (mote_color){from.r + (to.r - from.r) * amount, from.g + (to.g - from.g) * amount,
                        from.b + (to.b - from.b) * amount, 1};
}

// Has `view` fade soft particles into the ground.
static mote_result draw_ground(cli_graphics *graphics, const cli_picture *picture,
                               mote_gl_view *view, mote_error *error) {
    graphics->ground =
        graphics->ground ? graphics->ground : host_ground_create(graphics->host, error);
    if (!graphics->ground) {
        return error->code;
    }
    mote_vec3 target = picture->view.target;
    host_ground_def def = {
        .centre = {target.x, picture->ground_y, target.z},
        .scale = fmaxf(picture->view.height, fabsf(target.y - picture->ground_y)),
        .color =
            host_scene_color(graphics->scene, contrasting(picture->background, GROUND_CONTRAST)),
        .line_color =
            host_scene_color(graphics->scene, contrasting(picture->background, LINE_CONTRAST))};
    host_ground_draw(graphics->ground, &def, &view->camera);
    return host_scene_copy_depth(graphics->scene, &view->depth_texture, error);
}

// A frame with a failed material is still drawn, as far as it can be.
static mote_result draw_particles(const cli_graphics *graphics, const cli_player *player,
                                  const mote_gl_view *view, mote_error *error) {
    mote_result prepared = mote_gl_prepare(graphics->renderer, player->world, &view->camera, 1);
    if (prepared != MOTE_OK) {
        *error = *mote_gl_error(graphics->renderer);
    }
    return cli_graphics_submit(graphics, player, *view, error) == MOTE_OK ? prepared : error->code;
}

mote_result cli_draw_picture(cli_graphics *graphics, const cli_player *player,
                             const cli_picture *picture, mote_error *error) {
    const cli_options *options = player->options;
    float aspect = (float)host_width(graphics->host) / (float)host_height(graphics->host);
    mote_camera camera = host_view_camera(&picture->view, aspect);
    mote_gl_view view = mote_default_gl_view(&camera);
    view.first_layer = picture->omits_lowest_layer ? -999 : view.first_layer;
    view.depth_test = true; // against the ground, and meshes that write depth
    if (!graphics->linear && !options->ground &&
        cli_next_distorting_layer(player, INT_MIN) == INT_MAX) {
        host_clear(graphics->host, picture->background);
        return draw_particles(graphics, player, &view, error);
    }
    host_scene_def def = {.background = picture->background,
                          .linear = graphics->linear,
                          .exposure = options->exposure,
                          .bloom = options->bloom ? options->bloom_strength : 0,
                          .fade_bloom = picture->is_sprite};
    if (host_scene_begin(graphics->scene, &def, error) != MOTE_OK ||
        (options->ground && draw_ground(graphics, picture, &view, error) != MOTE_OK)) {
        host_clear(graphics->host, picture->background);
        return error->code;
    }
    mote_result drawn = draw_particles(graphics, player, &view, error);
    return host_scene_end(graphics->scene, error) == MOTE_OK ? drawn : error->code;
}
