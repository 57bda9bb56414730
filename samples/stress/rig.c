#include "stress.h"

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

bool stress_open(stress_rig *rig, const stress_options *options) {
    *rig = (stress_rig){0};
    host_def host = host_default_headless(SCENE_WIDTH, SCENE_HEIGHT);
    host.headless = options->frames > 0;
    host.title = "mote-stress";
    if (options->gles) {
        host_ask_for_es(&host);
    }
    rig->host = host_create(&host, &rig->error);
    if (!rig->host) {
        return false;
    }
    mote_gl_def gl = mote_default_gl(host_get_loader(rig->host));
    scene_def def = options->scene;
    gl.allocator = def.allocator = (mote_allocator){allocate, release, &rig->allocations};
    rig->renderer = mote_gl_create(&gl, &rig->error);
    return rig->renderer && scene_create(&rig->scene, &def, &rig->error);
}

void stress_close(stress_rig *rig) {
    scene_destroy(&rig->scene);
    mote_gl_destroy(rig->renderer);
    host_destroy(rig->host);
}

bool stress_run_stage(stress_rig *rig, stress_stage stage, float dt) {
    if (stage == STAGE_UPDATE) {
        if (scene_step(&rig->scene, dt) != MOTE_OK) {
            rig->error = *mote_world_error(rig->scene.world);
            return false;
        }
        return true;
    }
    const float aspect = (float)host_width(rig->host) / (float)host_height(rig->host);
    const mote_camera camera = scene_camera(&rig->scene, aspect);
    mote_result result = MOTE_OK;
    if (stage == STAGE_PACK) {
        result = mote_gl_prepare(rig->renderer, rig->scene.world, &camera, 1);
    } else {
        const mote_gl_view view = mote_default_gl_view(&camera);
        host_clear(rig->host, STRESS_BACKGROUND);
        result = mote_gl_submit(rig->renderer, &view);
        host_finish(rig->host);
    }
    if (result != MOTE_OK) {
        rig->error = *mote_gl_error(rig->renderer);
    }
    return result == MOTE_OK;
}
