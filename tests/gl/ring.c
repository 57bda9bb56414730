// The ring against a fake GL whose GPU runs late. A software driver draws at once, and so would
// hide a missing fence.
#include "gl/ring.h"
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 1024, MISALIGNMENT = 16 };

typedef struct queued_draw {
    const char *memory;
    size_t bytes;
    char value; // that every byte had when it was queued
} queued_draw;

static struct {
    struct {
        char *store;
        size_t size;
        bool deleted;
    } buffers[MOST];
    GLuint buffer_count, bound;
    queued_draw draws[MOST];
    int queued, done;
    int fences[MOST]; // the draws queued before each
    int fence_count, live_fences;
    bool hung, lost, no_fences;
    int slowness, stalls; // a blocking wait times out `slowness` times before it succeeds
} gpu;

static void run_until(int draw_count) {
    for (; gpu.done < draw_count; gpu.done++) {
        queued_draw draw = gpu.draws[gpu.done];
        cr_assert(draw.memory[0] == draw.value && draw.memory[draw.bytes - 1] == draw.value,
                  "draw %d was overwritten before the GPU read it", gpu.done);
    }
}

static void GLAD_API_PTR gen_buffers(GLsizei count, GLuint *names) {
    cr_assert(count == 1);
    *names = ++gpu.buffer_count;
}

static void GLAD_API_PTR delete_buffers(GLsizei count, const GLuint *names) {
    cr_assert(count == 1 && !gpu.buffers[*names].deleted);
    gpu.buffers[*names].deleted = true;
}

static void GLAD_API_PTR bind_buffer(GLenum target, GLuint name) {
    cr_assert(target == GL_ARRAY_BUFFER);
    gpu.bound = name;
}

static void GLAD_API_PTR buffer_storage(GLenum target, GLsizeiptr size, const void *data,
                                        GLbitfield flags) {
    cr_assert(target == GL_ARRAY_BUFFER && !data && !gpu.buffers[gpu.bound].store);
    cr_assert(flags == (GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT));
    gpu.buffers[gpu.bound].store = malloc((size_t)size + MISALIGNMENT);
    gpu.buffers[gpu.bound].size = (size_t)size;
}

static void GLAD_API_PTR buffer_parameter(GLenum target, GLenum name, GLint64 *value) {
    cr_assert(target == GL_ARRAY_BUFFER && name == GL_BUFFER_SIZE);
    *value = (GLint64)gpu.buffers[gpu.bound].size;
}

static void *GLAD_API_PTR map_buffer(GLenum target, GLintptr offset, GLsizeiptr size,
                                     GLbitfield flags) {
    cr_assert(target == GL_ARRAY_BUFFER && offset == 0 && flags & GL_MAP_PERSISTENT_BIT);
    cr_assert((size_t)size == gpu.buffers[gpu.bound].size);
    return gpu.buffers[gpu.bound].store + MISALIGNMENT;
}

static GLsync GLAD_API_PTR fence_sync(GLenum condition, GLbitfield flags) {
    cr_assert(condition == GL_SYNC_GPU_COMMANDS_COMPLETE && flags == 0);
    if (gpu.no_fences) {
        return NULL;
    }
    gpu.live_fences++;
    gpu.fences[gpu.fence_count] = gpu.queued;
    return (GLsync)&gpu.fences[gpu.fence_count++];
}

static void GLAD_API_PTR delete_sync(GLsync fence) {
    cr_assert(*(int *)fence >= 0, "a fence was deleted twice");
    *(int *)fence = -1;
    gpu.live_fences--;
}

static GLenum GLAD_API_PTR wait_sync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    int draw_count = *(int *)fence;
    cr_assert(draw_count >= 0, "a deleted fence was waited for");
    if (gpu.lost) {
        return GL_WAIT_FAILED;
    }
    if (draw_count <= gpu.done) {
        return GL_ALREADY_SIGNALED;
    }
    // Without the flush, the fence might never reach the GPU.
    if (timeout == 0 || !(flags & GL_SYNC_FLUSH_COMMANDS_BIT) || gpu.hung ||
        gpu.stalls++ < gpu.slowness) {
        return GL_TIMEOUT_EXPIRED;
    }
    gpu.stalls = 0;
    run_until(draw_count);
    return GL_CONDITION_SATISFIED;
}

static void GLAD_API_PTR finish(void) {
    run_until(gpu.queued);
}

static const mote_gl_api api = {.gl = {.GenBuffers = gen_buffers,
                                       .DeleteBuffers = delete_buffers,
                                       .BindBuffer = bind_buffer,
                                       .BufferStorage = buffer_storage,
                                       .GetBufferParameteri64v = buffer_parameter,
                                       .MapBufferRange = map_buffer,
                                       .FenceSync = fence_sync,
                                       .DeleteSync = delete_sync,
                                       .ClientWaitSync = wait_sync,
                                       .Finish = finish}};
static uint64_t waits;
static mote_gl_ring ring = {.api = &api, .waits = &waits, .persistent = true, .slot_count = 3};
static mote_error error;

static mote_result play_frame(size_t bytes, int views) {
    static char value;
    void *memory = NULL;
    mote_result result = mote_gl_ring_begin(&ring, bytes, &memory, &error);
    if (result != MOTE_OK) {
        return result;
    }
    const mote_gl_slot *slot = &ring.slots[ring.current];
    cr_assert((uintptr_t)memory % 64 == 0 && slot->start + bytes <= slot->size);
    value = (char)((value + 1) % 100);
    memset(memory, value, bytes);
    MUST(mote_gl_ring_end(&ring, &error));
    for (int i = 0; i < views; i++) {
        const char *start = gpu.buffers[slot->buffer].store + MISALIGNMENT + slot->start;
        gpu.draws[gpu.queued++] = (queued_draw){start, bytes, value};
        mote_gl_ring_fence(&ring);
    }
    return MOTE_OK;
}

static void play_frames(int count, int views) {
    for (int i = 0; i < count; i++) {
        MUST(play_frame(1000, views));
    }
}

static void check_and_release(void) {
    finish();
    mote_gl_ring_release(&ring, false);
    EXPECT_EQUAL(gpu.live_fences, 0);
    for (GLuint name = 1; name <= gpu.buffer_count; name++) {
        cr_expect(gpu.buffers[name].deleted);
        free(gpu.buffers[name].store);
    }
}

Test(ring, waits_for_a_slow_gpu_once_it_is_three_frames_behind) {
    gpu.slowness = 4;
    play_frames(3, 1);
    EXPECT_EQUAL(waits, 0);
    play_frames(97, 1);
    EXPECT_EQUAL(waits, 97);
    EXPECT_EQUAL(gpu.queued - gpu.done, 3);
    EXPECT_EQUAL(gpu.buffer_count, 3);
    check_and_release();
}

Test(ring, never_waits_for_a_gpu_that_keeps_up) {
    for (int i = 0; i < 50; i++) {
        run_until(gpu.queued - 2);
        play_frames(1, 1);
    }
    EXPECT_EQUAL(waits, 0);
    check_and_release();
}

Test(ring, guards_the_last_view_of_a_frame) {
    play_frames(40, 3);
    EXPECT_EQUAL(gpu.live_fences, 3);
    check_and_release();
}

Test(ring, works_with_one_slot) {
    ring.slot_count = 1;
    play_frames(20, 2);
    EXPECT_EQUAL(waits, 19);
    check_and_release();
}

Test(ring, needs_no_fence_for_a_frame_that_was_not_drawn) {
    play_frames(20, 0);
    EXPECT_EQUAL(waits + (uint64_t)gpu.fence_count, 0);
    check_and_release();
}

Test(ring, grows_seldom_and_keeps_what_is_queued) {
    for (size_t frame = 1; frame <= 500; frame++) {
        MUST(play_frame(frame * 1000, 1));
    }
    cr_expect(gpu.buffer_count < 75, "%u buffers", gpu.buffer_count);
    check_and_release();
}

Test(ring, gives_up_on_a_hung_gpu_without_writing_and_recovers) {
    play_frames(3, 1);
    gpu.hung = true;
    EXPECT_EQUAL(play_frame(1000, 1), MOTE_ERROR_GL);
    EXPECT_TEXT(error.message, "has not finished");
    gpu.hung = false;
    play_frames(10, 1);
    check_and_release();
}

Test(ring, reports_a_failed_wait) {
    play_frames(3, 1);
    gpu.lost = true;
    EXPECT_EQUAL(play_frame(1000, 1), MOTE_ERROR_GL);
    EXPECT_TEXT(error.message, "context may be lost");
    check_and_release();
}

Test(ring, finishes_the_gpu_when_it_gets_no_fence) {
    gpu.no_fences = true;
    play_frames(10, 1);
    EXPECT_EQUAL(gpu.done, 10);
    check_and_release();
}
