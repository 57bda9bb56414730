// An allocator that counts, checks the contract of mote_allocator, and fails on request.
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <mote/base.h>

// A zeroed one never fails. It aborts on a bad alignment, or on a release of NULL, of foreign
// memory or with the wrong size.
typedef struct test_heap {
    long calls;    // to allocate, failed ones included
    long fail_at;  // the call that fails, counting from 1; 0 for none
    bool stay_out; // every call after that one fails too
    long failures;

    long blocks; // held now
    size_t bytes;
    size_t peak_bytes;
} test_heap;

// Fresh memory is filled with NaN's bits, so that reading it before writing shows.
mote_allocator test_heap_allocator(test_heap *heap);

#endif
