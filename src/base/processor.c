#include "base/processor.h"

#if defined(MOTE_X86_64)

#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum { PLAIN_MXCSR = 0x1f80, MXCSR_FLAGS = 0x3f };

// Writing the register stalls, so it is written only when it must change.
static void set_mode(unsigned mode) {
    if ((_mm_getcsr() ^ mode) & ~(unsigned)MXCSR_FLAGS) {
        _mm_setcsr(mode);
    }
}

mote_float_mode mote_float_mode_enter(void) {
    unsigned mode = _mm_getcsr();
    set_mode(PLAIN_MXCSR);
    return mode;
}

void mote_float_mode_leave(mote_float_mode mode) {
    set_mode((unsigned)mode);
}

typedef struct cpuid_leaf {
    unsigned eax, ebx, ecx, edx;
} cpuid_leaf;

#ifdef _MSC_VER
static cpuid_leaf read_cpuid(unsigned number) {
    int words[4];
    __cpuidex(words, (int)number, 0);
    return (cpuid_leaf){words[0], words[1], words[2], words[3]};
}

static uint64_t saved_registers(void) {
    return _xgetbv(0);
}
#else
static cpuid_leaf read_cpuid(unsigned number) {
    cpuid_leaf leaf = {0};
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
    return leaf;
}

__attribute__((target("xsave"))) static uint64_t saved_registers(void) {
    return (uint64_t)_xgetbv(0);
}
#endif

static bool runs_avx2(void) {
    const unsigned popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const unsigned xmm_and_ymm = 6;
    const unsigned avx2 = 1U << 5;
    return read_cpuid(0).eax >= 7 &&
           (read_cpuid(1).ecx & popcnt_osxsave_avx) == popcnt_osxsave_avx &&
           (saved_registers() & xmm_and_ymm) == xmm_and_ymm && (read_cpuid(7).ebx & avx2);
}

bool mote_processor_runs(mote_simd simd) {
    return simd == MOTE_SIMD_SCALAR || simd == MOTE_SIMD_SSE2 ||
           (simd == MOTE_SIMD_AVX2 && runs_avx2());
}

#elif defined(MOTE_ARM64)

#ifdef _MSC_VER
#include <intrin.h>
#endif

mote_float_mode mote_float_mode_enter(void) {
    mote_float_mode mode = 0;
#ifdef _MSC_VER
    mode = (mote_float_mode)_ReadStatusReg(ARM64_FPCR);
#else
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
#endif
    mote_float_mode_leave(0);
    return mode;
}

void mote_float_mode_leave(mote_float_mode mode) {
#ifdef _MSC_VER
    _WriteStatusReg(ARM64_FPCR, (__int64)mode);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#endif
}

bool mote_processor_runs(mote_simd simd) {
    return simd == MOTE_SIMD_SCALAR || simd == MOTE_SIMD_NEON;
}

#elif defined(MOTE_WASM32) // It has one floating-point mode.

mote_float_mode mote_float_mode_enter(void) {
    return 0;
}

void mote_float_mode_leave(mote_float_mode mode) {
    (void)mode;
}

// A browser without SIMD128 refuses the whole module.
bool mote_processor_runs(mote_simd simd) {
    bool built = false;
#ifdef MOTE_WASM_SCALAR
    built |= simd == MOTE_SIMD_SCALAR;
#endif
#ifdef MOTE_WASM_SIMD128
    built |= simd == MOTE_SIMD_SIMD128;
#endif
    return built;
}

#else // C itself can set no more than the rounding.

#include <fenv.h>

mote_float_mode mote_float_mode_enter(void) {
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    return (mote_float_mode)mode;
}

void mote_float_mode_leave(mote_float_mode mode) {
    fesetround((int)mode);
}

bool mote_processor_runs(mote_simd simd) {
    return simd == MOTE_SIMD_SCALAR;
}

#endif
