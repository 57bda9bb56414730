#include "base/memory.h"

#include "support/allocator.h"
#include "support/expect.h"

#include <string.h>

Test(memory, blocks_are_aligned_to_cache_lines_with_any_allocator) {
    test_heap heap = {0};
    const mote_allocator counting = test_heap_allocator(&heap);
    const mote_allocator zeroed = {0};
    const mote_allocator *allocators[] = {NULL, &zeroed, &counting};
    for (int i = 0; i < MOTE_COUNT_OF(allocators); i++) {
        const char zeros[33] = {0};
        void *memory = mote_allocate_zeroed(allocators[i], sizeof zeros);
        EXPECT_EQUAL((uintptr_t)memory % 64, 0);
        cr_expect_arr_eq(memory, zeros, sizeof zeros);
        mote_release(allocators[i], memory, sizeof zeros);
        mote_release(allocators[i], NULL, 0);
    }
    EXPECT_EQUAL(heap.calls, 1);
    EXPECT_EQUAL(heap.blocks, 0);
}

Test(memory, an_array_grows_seldom_and_keeps_its_items_when_it_cannot) {
    test_heap heap = {0};
    const mote_allocator allocator = test_heap_allocator(&heap);
    mote_array array = {0};
    for (int i = 0; i < 100000; i++) {
        *(int *)mote_array_push(&array, &allocator, sizeof i) = i;
    }
    EXPECT_BETWEEN(heap.calls, 1, 40);

    cr_expect_not(mote_array_reserve(&array, &allocator, SIZE_MAX / 2, sizeof(int)));
    heap.fail_at = heap.calls + 1;
    cr_expect_not(mote_array_reserve(&array, &allocator, 1000000, sizeof(int)));
    for (int i = 0; i < 100000; i++) {
        EXPECT_EQUAL(((int *)array.items)[i], i);
    }
    mote_array_release(&array, &allocator);
    EXPECT_EQUAL(heap.blocks, 0);
}

Test(memory, an_arena_keeps_its_pieces_apart_and_remembers_a_failure) {
    test_heap heap = {0};
    const mote_allocator allocator = test_heap_allocator(&heap);
    mote_arena arena = {0};
    const char *text = mote_arena_copy_text(&arena, &allocator, "sparks");
    for (size_t size = 1; size < 100000; size = size * 2 + 1) {
        char *piece = mote_arena_allocate(&arena, &allocator, size);
        EXPECT_EQUAL((uintptr_t)piece % 16, 0);
        EXPECT_EQUAL(piece[0] | piece[size - 1], 0);
        memset(piece, 1, size);
    }
    cr_expect_str_eq(text, "sparks");
    cr_expect_null(mote_arena_copy_text(&arena, &allocator, NULL));
    cr_expect_not(arena.failed);

    heap.fail_at = heap.calls + 1;
    cr_expect_null(mote_arena_allocate(&arena, &allocator, 1 << 20));
    cr_expect(arena.failed);
    mote_arena_release(&arena, &allocator);
    EXPECT_EQUAL(heap.blocks, 0);
}
