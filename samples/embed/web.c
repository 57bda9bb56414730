// mote in an Emscripten game: sparks that follow the pointer, on the canvas of web.html. They play
// on through a lost context, since only the renderer holds GL objects. docs/web.md builds it.
#include <emscripten/html5.h>
#include <mote/gl.h>
#include <mote/mote.h>
#include <stdio.h>

#define CANVAS "#canvas"

enum { WIDTH = 960, HEIGHT = 600 }; // as in web.html

typedef struct game {
    mote_world *world;
    mote_gl *renderer; // NULL while the context is lost
    mote_emitter sparks;
    double time; // of the previous frame, in milliseconds
} game;

static mote_gl_function find_function(const char *name) {
    return (mote_gl_function)emscripten_webgl_get_proc_address(name);
}

static mote_gl *create_renderer(void) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context(CANVAS, &attributes));

    mote_error error;
    const mote_gl_def def = mote_default_gl(find_function);
    mote_gl *renderer = mote_gl_create(&def, &error);
    if (!renderer) {
        fprintf(stderr, "%s\n", error.message);
    }
    return renderer;
}

static EM_BOOL on_context(int event, const void *unused, void *user) {
    game *self = user;
    (void)unused;
    if (event == EMSCRIPTEN_EVENT_WEBGLCONTEXTLOST) {
        mote_gl_abandon(self->renderer);
        self->renderer = NULL;
    } else {
        self->renderer = create_renderer();
    }
    return EM_TRUE; // for a loss, this asks for the context back
}

static EM_BOOL on_mouse(int event, const EmscriptenMouseEvent *mouse, void *user) {
    game *self = user;
    (void)event;
    mote_emitter_move(self->world, self->sparks,
                      (mote_vec3){(float)mouse->targetX, (float)(HEIGHT - mouse->targetY), 0});
    return EM_FALSE;
}

static EM_BOOL on_frame(double time, void *user) {
    game *self = user;
    const double dt = (time - self->time) / 1000;
    self->time = time;
    mote_world_update(self->world, dt > 0.1 ? 0.1F : (float)dt); // a hidden tab gets no frames
    if (self->renderer) {
        const mote_camera camera = mote_camera_2d(0, WIDTH, 0, HEIGHT);
        mote_gl_draw(self->renderer, self->world, &camera); // the browser has cleared the canvas
    }
    return EM_TRUE;
}

static mote_effect *create_sparks(mote_world *world) {
    const mote_stop colors[] = {
        {0, {0.8F, 1, 1, 1}}, {0.3F, {0.1F, 0.6F, 1, 1}}, {1, {0, 0, 1, 0}}};
    mote_layer_def layer = mote_default_layer();
    layer.emission.rate = mote_constant(200);
    layer.launch.speed = (mote_range){50, 300};
    layer.launch.spread = 6.2831853F;
    layer.look.gradient = (mote_gradient){colors, 3};
    layer.look.material = layer.trail.material = MOTE_GLOW;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    const mote_effect_def def = mote_default_effect(&layer, 1);
    return mote_effect_create(world, &def, NULL);
}

int main(void) {
    static game self; // it outlives main()
    self.renderer = create_renderer();
    self.world = mote_world_create(NULL, NULL);
    if (!self.renderer || !self.world) {
        return 1;
    }
    self.sparks = mote_emitter_create(self.world, create_sparks(self.world),
                                      (mote_vec3){WIDTH / 2.0F, HEIGHT / 2.0F, 0});
    emscripten_set_webglcontextlost_callback(CANVAS, &self, false, on_context);
    emscripten_set_webglcontextrestored_callback(CANVAS, &self, false, on_context);
    emscripten_set_mousemove_callback(CANVAS, &self, false, on_mouse);
    emscripten_request_animation_frame_loop(on_frame, &self);
    return 0;
}
