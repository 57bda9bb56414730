// The window: a live readout, and keys that change the load.
#include "stress.h"

#include "host/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define LONGEST_STEP 0.05F  // seconds; under a heavier load the scene slows down
#define READOUT_PERIOD 0.25 // seconds that each readout is the mean of

static const char keys[] = "1-5 scene   up/down particles   left/right threads   space pause   esc";

typedef struct session {
    scene_def load;
    bool paused, closing;
    double seconds[STAGES]; // spent in each since the last readout
    double elapsed;
    int frames;
    char readout[512];
} session;

static int within(int value, int min, int max) {
    if (value < min) {
        return min;
    }
    return value > max ? max : value;
}

// Returns whether the load has changed.
static bool press(session *self, int key) {
    scene_def *load = &self->load;
    if (key >= '1' && key < '1' + SCENE_KINDS) {
        load->kind = (scene_kind)(key - '1');
        return true;
    }
    if (key == HOST_KEY_UP || key == HOST_KEY_DOWN) {
        const int wanted = key == HOST_KEY_UP ? load->particles * 2 : load->particles / 2;
        load->particles = within(wanted, 1, SCENE_MAX_PARTICLES);
        return true;
    }
    if (key == HOST_KEY_LEFT || key == HOST_KEY_RIGHT) {
        const int wanted = key == HOST_KEY_RIGHT ? load->threads + 1 : load->threads - 1;
        load->threads = within(wanted, 1, MOTE_MAX_THREADS);
        return true;
    }
    self->paused ^= key == ' ';
    self->closing |= key == HOST_KEY_ESCAPE || key == 'q';
    return false;
}

static void show_load_in_title(const session *self, stress_rig *rig) {
    char title[100];
    snprintf(title, sizeof title, "mote-stress --scene %s --particles %d --threads %d",
             scene_names[self->load.kind], self->load.particles, self->load.threads);
    host_set_title(rig->host, title);
}

static bool obey_keys(session *self, stress_rig *rig, const host_input *input) {
    bool changed = false;
    for (int i = 0; i < input->key_count; i++) {
        changed |= press(self, input->keys[i]);
    }
    if (!changed) {
        return true;
    }
    show_load_in_title(self, rig);
    self->paused = false;
    scene_destroy(&rig->scene);
    mote_gl_trim(rig->renderer);
    return scene_create(&rig->scene, &self->load, &rig->error);
}

static void write_readout(session *self, const stress_rig *rig) {
    const mote_world_stats world = mote_world_get_stats(rig->scene.world);
    const mote_gl_stats gl = mote_gl_get_stats(rig->renderer);
    double ms[STAGES];
    for (int stage = 0; stage < STAGES; stage++) {
        ms[stage] = self->seconds[stage] * 1e3 / self->frames;
        self->seconds[stage] = 0.0;
    }
    const double ms_to_ns_each = 1e6 / fmax((double)world.live, 1.0);
    snprintf(self->readout, sizeof self->readout,
             "%s: %" PRId64 " of %d alive, %.0f fps\n\n"
             "update %8.2f ms %8.1f ns each\n"
             "pack   %8.2f ms %8.1f ns each\n"
             "draw   %8.2f ms %8" PRId64 " draw calls\n\n"
             "%s, threads: %d, %s upload\n%.60s",
             scene_names[self->load.kind], world.live, self->load.particles,
             self->frames / self->elapsed, ms[STAGE_UPDATE], ms[STAGE_UPDATE] * ms_to_ns_each,
             ms[STAGE_PACK], ms[STAGE_PACK] * ms_to_ns_each, ms[STAGE_FRAME], gl.draws,
             mote_simd_name(world.simd), world.threads, gl.persistent ? "persistent" : "copy",
             gl.renderer);
    self->frames = 0;
    self->elapsed = 0.0;
}

static bool play_frame(session *self, stress_rig *rig, float elapsed) {
    const float dt = self->paused ? 0.0F : fminf(elapsed, LONGEST_STEP);
    for (stress_stage stage = STAGE_UPDATE; stage < STAGES; stage++) {
        const double start = host_seconds();
        if (!stress_run_stage(rig, stage, dt)) {
            return false;
        }
        self->seconds[stage] += host_seconds() - start;
    }
    self->frames++;
    self->elapsed += elapsed;
    if (self->elapsed >= READOUT_PERIOD) {
        write_readout(self, rig);
    }
    return true;
}

bool stress_interact(stress_rig *rig, const stress_options *options) {
    host_text *text = host_text_create(rig->host, &rig->error);
    session self = {.load = options->scene};
    show_load_in_title(&self, rig);
    bool working = text != NULL;
    while (working && !self.closing) {
        const host_input *input = host_poll(rig->host);
        if (!input) {
            break;
        }
        working = obey_keys(&self, rig, input) && play_frame(&self, rig, input->dt);
        host_text_draw(text, HOST_TOP_LEFT, (mote_color){1.0F, 1.0F, 1.0F, 1.0F}, self.readout);
        host_text_draw(text, HOST_BOTTOM_LEFT, (mote_color){0.7F, 0.75F, 0.85F, 1.0F}, keys);
        host_present(rig->host);
    }
    host_text_destroy(text);
    return working;
}
