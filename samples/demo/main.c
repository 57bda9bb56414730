// mote-demo: fireworks over a lake, and a comet that follows the mouse.
#include "show.h"

#include "host/arguments.h"
#include "host/host.h"
#include "host/text.h"
#include "host/view.h"

#include <mote/gl.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define REFLECTION_SQUASH 0.32F // so that the highest bursts fit in the lake
#define PICTURE_FRAMES 160      // played before --png takes its picture

static const host_view view = {.target = {0, 220, 0}, .height = 760};

typedef struct demo {
    host_context *host;
    mote_gl *renderer;
    show show;
    mote_vec3 comet;
    bool mouse_has_moved;
    mote_error error;
} demo;

// The comet eases toward the mouse, which keeps its ribbon smooth, or else flies by itself.
static void step(demo *self, const host_input *input) {
    const float dt = fminf(input->dt, 0.1F);
    const double time = mote_world_get_stats(self->show.world).time;
    const mote_vec3 pointer = host_view_pointer(&view, input);
    mote_vec3 goal = {-470 * (float)sin(time * 1.7), 70 + 70 * (float)sin(time * 3.4 + 0.2), 0};
    self->mouse_has_moved |= input->mouse_dx != 0 || input->mouse_dy != 0;
    if (input->hovered && self->mouse_has_moved) {
        goal = pointer;
    }
    const float ease = 1 - expf(-18 * dt);
    self->comet.x += (goal.x - self->comet.x) * ease;
    self->comet.y += (goal.y - self->comet.y) * ease;
    mote_emitter_move(self->show.world, self->show.comet, self->comet);
    if (input->clicked[HOST_LEFT]) {
        show_burst(&self->show, pointer);
    }
    mote_world_update(self->show.world, dt);
}

static bool submit(demo *self, const mote_camera *camera, int first_layer, int last_layer) {
    mote_gl_view pass = mote_default_gl_view(camera);
    pass.first_layer = first_layer;
    pass.last_layer = last_layer;
    return mote_gl_submit(self->renderer, &pass) == MOTE_OK;
}

// The world is packed once and drawn twice: upright, and through a camera that mirrors it.
static bool draw(demo *self) {
    const float aspect = (float)host_width(self->host) / (float)host_height(self->host);
    const mote_camera camera = host_view_camera(&view, aspect);
    const float half = view.height / 2;
    const mote_camera mirror =
        mote_camera_2d(-half * aspect, half * aspect, (half - view.target.y) / REFLECTION_SQUASH,
                       -(half + view.target.y) / REFLECTION_SQUASH);
    host_clear(self->host, (mote_color){0, 0, 0, 1});
    const bool drawn = mote_gl_prepare(self->renderer, self->show.world, NULL, 0) == MOTE_OK &&
                       submit(self, &camera, SHOW_SKY, SHOW_FIREWORKS) &&
                       submit(self, &mirror, SHOW_SKY, SHOW_FIREWORKS) &&
                       submit(self, &camera, SHOW_LAKE, SHOW_FOREGROUND);
    if (!drawn) {
        self->error = *mote_gl_error(self->renderer);
    }
    return drawn;
}

static bool save_picture(demo *self, const char *path) {
    for (int frame = 0; frame < PICTURE_FRAMES; frame++) {
        step(self, host_poll(self->host));
    }
    return draw(self) && host_save_png(self->host, path, &self->error) == MOTE_OK;
}

static bool wants_to_quit(const host_input *input) {
    for (int i = 0; i < input->key_count; i++) {
        if (input->keys[i] == HOST_KEY_ESCAPE || input->keys[i] == 'q') {
            return true;
        }
    }
    return false;
}

static bool play(demo *self) {
    host_text *text = host_text_create(self->host, &self->error);
    bool working = text != NULL;
    while (working) {
        const host_input *input = host_poll(self->host);
        if (!input || wants_to_quit(input)) {
            break;
        }
        step(self, input);
        working = draw(self);
        char caption[100];
        snprintf(caption, sizeof caption, "move the mouse, click, esc quits %6" PRId64 " particles",
                 mote_world_get_stats(self->show.world).live);
        host_text_draw(text, HOST_BOTTOM_LEFT, (mote_color){0.7F, 0.75F, 0.9F, 0.8F}, caption);
        host_present(self->host);
    }
    host_text_destroy(text);
    return working;
}

static bool run(demo *self, const char *png) {
    host_def host = host_default();
    host.title = "mote-demo";
    host.headless = png != NULL;
    self->host = host_create(&host, &self->error);
    if (!self->host) {
        return false;
    }
    const mote_gl_def gl = mote_default_gl(host_get_loader(self->host));
    self->renderer = mote_gl_create(&gl, &self->error);
    if (!self->renderer || !show_create(&self->show, &self->error)) {
        return false;
    }
    return png ? save_picture(self, png) : play(self);
}

int main(int argc, char **argv) {
    const char *png = NULL;
    bool help = false;
    const host_option options[] = {
        {"--png", "FILE", "save a picture, with no display, rather than open a window", HOST_STRING,
         .target = (void *)&png},
        {"--help", NULL, "show this", HOST_SWITCH, &help, .short_name = "-h"}};
    const host_parser parser = {options, .option_count = sizeof options / sizeof *options};
    mote_error error = {MOTE_ERROR_INVALID, "it takes only options"};
    if (host_parse_arguments(&parser, argc - 1, argv + 1, &error) != 0) {
        fprintf(stderr, "mote-demo: %s; see mote-demo --help\n", error.message);
        return 2;
    }
    if (help) {
        puts("usage: mote-demo [--png FILE]\n");
        host_print_options(&parser);
        return 0;
    }
    demo self = {0};
    const bool worked = run(&self, png);
    if (!worked) {
        fprintf(stderr, "mote-demo: %s\n", self.error.message);
    }
    mote_world_destroy(self.show.world);
    mote_gl_destroy(self.renderer);
    host_destroy(self.host);
    return worked ? 0 : 1;
}
