#include "interact.h"

#include "measure.h"

#include "host/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_STEP 0.05F      // seconds; under a heavier load the scene slows down
#define READOUT_PERIOD 0.25 // seconds that each readout sums up

enum { MAX_READOUT_FRAMES = 256, GPU_ROW = STAGES, ROWS };

// The key for each scene, in order.
static const char scene_keys[SCENE_KINDS + 1] = "1234567890f";
static const char key_help[] = "0-9 scene   up/down load   left/right threads   space pause   esc";

typedef struct window {
    scene_def load;
    bool paused, closing;
    // Since the last readout.
    double ms[ROWS][MAX_READOUT_FRAMES];
    size_t counts[ROWS];
    double elapsed;
    char readout[1024];
} window;

static int clamp(int value, int min, int max) {
    if (value < min) {
        return min;
    }
    return value > max ? max : value;
}

static void scale_load(scene_def *load, bool up) {
    if (load->kind == SCENE_FILES) {
        load->emitters = clamp(up ? load->emitters * 2 : load->emitters / 2, 1,
                               SCENE_MAX_EMITTERS / load->file_count);
    } else {
        load->particles =
            clamp(up ? load->particles * 2 : load->particles / 2, 1, SCENE_MAX_PARTICLES);
    }
}

// Returns whether the load has changed.
static bool press(window *self, int key) {
    scene_def *load = &self->load;
    for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
        if (key == scene_keys[kind] && (kind != SCENE_FILES || load->file_count > 0)) {
            load->kind = kind;
            load->particles = load->particles > 0 ? load->particles : scene_default_particles(kind);
            return true;
        }
    }
    if (key == HOST_KEY_UP || key == HOST_KEY_DOWN) {
        scale_load(load, key == HOST_KEY_UP);
        return true;
    }
    if (key == HOST_KEY_LEFT || key == HOST_KEY_RIGHT) {
        const int wanted = key == HOST_KEY_RIGHT ? load->threads + 1 : load->threads - 1;
        load->threads = clamp(wanted, 1, MOTE_MAX_THREADS);
        return true;
    }
    self->paused ^= key == ' ';
    self->closing |= key == HOST_KEY_ESCAPE || key == 'q';
    return false;
}

static void show_load_in_title(const scene_def *load, stress_runner *runner) {
    const bool files = load->kind == SCENE_FILES;
    char title[100];
    snprintf(title, sizeof title, "mote-stress --scene %s --%s %d --threads %d",
             scene_names[load->kind], files ? "emitters" : "particles",
             files ? load->emitters : load->particles, load->threads);
    host_set_title(runner->host, title);
}

static bool handle_keys(window *self, stress_runner *runner, const host_input *input) {
    bool changed = false;
    for (int i = 0; i < input->key_count; i++) {
        changed |= press(self, input->keys[i]);
    }
    if (!changed) {
        return true;
    }
    show_load_in_title(&self->load, runner);
    self->paused = false;
    scene_destroy(&runner->scene);
    mote_gl_trim(runner->renderer);
    return scene_create(&runner->scene, &self->load, &runner->error);
}

static void append_row(window *self, int row, int64_t live) {
    const stress_times times = stress_summarise(self->ms[row], self->counts[row]);
    const size_t used = strlen(self->readout);
    if (times.measured) {
        snprintf(self->readout + used, sizeof self->readout - used, "%-6s %9.2f %9.2f %9.1f\n",
                 row == GPU_ROW ? "on GPU" : stage_work_names[row], times.median, times.mean,
                 times.median * 1e6 / fmax((double)live, 1.0));
    }
    self->counts[row] = 0;
}

static void write_readout(window *self, const stress_runner *runner) {
    const mote_world_stats world = mote_world_get_stats(runner->scene.world);
    const mote_gl_stats gl = mote_gl_get_stats(runner->renderer);
    snprintf(self->readout, sizeof self->readout,
             "%s: %" PRId64 " alive, emitters: %" PRId64 ", %.0f fps\n\n"
             "       median ms   mean ms   ns each\n",
             scene_names[self->load.kind], world.live, world.emitters,
             (double)self->counts[STAGE_UPDATE] / self->elapsed);
    for (int row = 0; row < ROWS; row++) {
        append_row(self, row, world.live);
    }
    const size_t used = strlen(self->readout);
    snprintf(self->readout + used, sizeof self->readout - used,
             "\ndraw calls: %" PRId64 "\n%s, threads: %d, %s upload\n%.60s", gl.draws,
             mote_simd_name(world.simd), world.threads, gl.persistent ? "persistent" : "copy",
             gl.renderer);
    self->elapsed = 0.0;
}

static bool play_frame(window *self, stress_runner *runner, float elapsed) {
    stress_frame frame;
    const float dt = self->paused ? 0.0F : fminf(elapsed, MAX_STEP);
    if (!stress_run_frame(runner, STAGE_UPDATE, STAGE_FRAME, dt, &frame)) {
        return false;
    }
    for (int row = 0; row < ROWS; row++) {
        const double ms = row == GPU_ROW ? frame.gpu : frame.stages[row];
        if (ms >= 0) {
            self->ms[row][self->counts[row]++] = ms;
        }
    }
    self->elapsed += elapsed;
    if (self->elapsed >= READOUT_PERIOD || self->counts[STAGE_UPDATE] == MAX_READOUT_FRAMES) {
        write_readout(self, runner);
    }
    return true;
}

bool stress_interact(stress_runner *runner, const stress_options *options) {
    host_text *text = host_text_create(runner->host, &runner->error);
    window self = {.load = options->scene};
    show_load_in_title(&self.load, runner);
    char keys[sizeof key_help + 16];
    snprintf(keys, sizeof keys, "%s%s", self.load.file_count > 0 ? "f files   " : "", key_help);
    bool working = text != NULL;
    while (working && !self.closing) {
        const host_input *input = host_poll(runner->host);
        if (!input) {
            break;
        }
        working = handle_keys(&self, runner, input) && play_frame(&self, runner, input->dt);
        host_text_draw(text, HOST_TOP_LEFT, (mote_color){1.0F, 1.0F, 1.0F, 1.0F}, self.readout);
        host_text_draw(text, HOST_BOTTOM_LEFT, (mote_color){0.7F, 0.75F, 0.85F, 1.0F}, keys);
        host_present(runner->host);
    }
    host_text_destroy(text);
    return working;
}
