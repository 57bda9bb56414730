#include "runner.h"

#include <stdlib.h>

// The byte before each block says how far into malloc's it starts.
static void *allocate(void *user, size_t size, size_t alignment) {
    ++*(uint64_t *)user;
    unsigned char *start = malloc(size + alignment);
    if (!start) {
        return NULL;
    }
    const size_t offset = alignment - (uintptr_t)start % alignment;
    start[offset - 1] = (unsigned char)offset;
    return start + offset;
}

static void release(void *user, void *memory, size_t size) {
    (void)user;
    (void)size;
    unsigned char *block = memory;
    free(block - block[-1]);
}

static bool make_backdrop(stress_runner *runner) {
    host_gl gl;
    host_gl_load(&gl, host_get_loader(runner->host));
    if (host_surface_fit(&gl, &runner->backdrop, HOST_RGBA8, 1, 1, &runner->error) != MOTE_OK) {
        return false;
    }
    host_surface_bind(&gl, &runner->backdrop);
    gl.ClearColor(0.0F, 0.0F, 0.0F, 1.0F);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    return true;
}

bool stress_open(stress_runner *runner, const stress_options *options) {
    *runner = (stress_runner){0};
    host_def host = host_default_headless(SCENE_WIDTH, SCENE_HEIGHT);
    host.headless = options->frames > 0;
    host.title = "mote-stress";
    if (options->gles) {
        host_ask_for_es(&host);
    }
    runner->host = host_create(&host, &runner->error);
    if (!runner->host || !make_backdrop(runner)) {
        return false;
    }
    gpu_timer_create(&runner->timer, host_get_loader(runner->host), options->gles);
    mote_gl_def gl = mote_default_gl(host_get_loader(runner->host));
    scene_def def = options->scene;
    gl.allocator = def.allocator = (mote_allocator){allocate, release, &runner->allocations};
    runner->renderer = mote_gl_create(&gl, &runner->error);
    return runner->renderer && scene_create(&runner->scene, &def, &runner->error);
}

void stress_close(stress_runner *runner) {
    scene_destroy(&runner->scene);
    mote_gl_destroy(runner->renderer);
    host_destroy(runner->host);
}

static bool run_stage(stress_runner *runner, stress_stage stage, float dt) {
    if (stage == STAGE_UPDATE) {
        if (scene_step(&runner->scene, dt) != MOTE_OK) {
            runner->error = *mote_world_error(runner->scene.world);
            return false;
        }
        return true;
    }
    const float aspect = (float)host_width(runner->host) / (float)host_height(runner->host);
    mote_result result = MOTE_OK;
    if (stage == STAGE_PACK) {
        const mote_camera camera = scene_culling_camera(&runner->scene, aspect);
        result = mote_gl_prepare(runner->renderer, runner->scene.world, &camera, 1);
    } else {
        const mote_camera camera = scene_camera(&runner->scene, aspect);
        mote_gl_view view = mote_default_gl_view(&camera);
#ifdef MOTE_MAX_INTENSITY // 1.0 has no distortion
        view.color_texture = runner->backdrop.texture;
#endif
        host_clear(runner->host, (mote_color){0.0F, 0.0F, 0.0F, 1.0F});
        gpu_timer_begin(&runner->timer);
        result = mote_gl_submit(runner->renderer, &view);
        gpu_timer_end(&runner->timer);
        host_finish(runner->host);
    }
    if (result != MOTE_OK) {
        runner->error = *mote_gl_error(runner->renderer);
    }
    return result == MOTE_OK;
}

bool stress_run_frame(stress_runner *runner, stress_stage first, stress_stage last, float dt,
                      stress_frame *frame) {
    *frame = (stress_frame){.gpu = -1};
    if (first == STAGE_UPDATE) {
        scene_plan(&runner->scene, dt);
    }
    for (stress_stage stage = first; stage <= last; stage++) {
        const double start = host_seconds();
        if (!run_stage(runner, stage, dt)) {
            return false;
        }
        frame->stages[stage] = (host_seconds() - start) * 1e3;
    }
    if (last == STAGE_FRAME) {
        frame->gpu = gpu_timer_read(&runner->timer);
    }
    return true;
}
