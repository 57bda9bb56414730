// The processor's floating-point mode and instruction sets.
#ifndef MOTE_BASE_PROCESSOR_H
#define MOTE_BASE_PROCESSOR_H

#include <mote/world.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MOTE_X86_64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define MOTE_ARM64 1
#elif defined(__wasm32__)
#define MOTE_WASM32 1
#endif

#if defined(MOTE_X86_64) && !defined(__GNUC__)
#include <xmmintrin.h>
#endif

// The address of the one of name_scalar, name_sse2 and so on that `simd` names.
#if defined(MOTE_X86_64)
#define MOTE_FOR_SIMD(simd, name)                                                                  \
    ((simd) == MOTE_SIMD_AVX2   ? &name##_avx2                                                     \
     : (simd) == MOTE_SIMD_SSE2 ? &name##_sse2                                                     \
                                : &name##_scalar)
#elif defined(MOTE_ARM64)
#define MOTE_FOR_SIMD(simd, name) ((simd) == MOTE_SIMD_NEON ? &name##_neon : &name##_scalar)
#elif defined(MOTE_WASM_SIMD128) && defined(MOTE_WASM_SCALAR) // as the option wasm_kernels says
#define MOTE_FOR_SIMD(simd, name) ((simd) == MOTE_SIMD_SIMD128 ? &name##_simd128 : &name##_scalar)
#elif defined(MOTE_WASM_SIMD128)
#define MOTE_FOR_SIMD(simd, name) ((void)(simd), &name##_simd128)
#else
#define MOTE_FOR_SIMD(simd, name) ((void)(simd), &name##_scalar)
#endif

enum { MOTE_CACHE_LINE = 64 }; // bytes

// Asks for a cache line ahead of its use. Any address will do, NULL too.
static inline void mote_prefetch(const void *address) {
#if defined(__GNUC__) && !defined(MOTE_WASM32)
    __builtin_prefetch(address);
    __asm__ volatile(""); // or GCC drops any function or loop that does nothing else
#elif defined(MOTE_X86_64)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

// The last line may be left out, unless `start` is that of a cache line.
static inline void mote_prefetch_all(const void *start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += MOTE_CACHE_LINE) {
        mote_prefetch((const void *)((uintptr_t)start + at)); // NOLINT(performance-no-int-to-ptr)
    }
}

typedef uint64_t mote_float_mode;

// Sets plain IEEE arithmetic on this thread (round to nearest, denormals kept, no traps) and
// returns the mode to go back to. Hosts often flush denormals, which would change our bits.
mote_float_mode mote_float_mode_enter(void);
void mote_float_mode_leave(mote_float_mode mode);

// Whether this build has that instruction set and this machine can run it.
bool mote_processor_runs(mote_simd simd);

#endif
