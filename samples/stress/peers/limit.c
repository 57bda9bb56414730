// The least work that the fountain scene can take on one AVX2 core: a lower bound, not an engine.
// One hard-wired pass moves 28 bytes of state and streams out 16 (x, y, age, seed), leaving the
// look to a shader. It keeps no draw order, no bounds and no birth time within the step.
//
//   cc -O3 -mavx2 -mfma limit.c -o limit -lm && ./limit 1000000
#include <immintrin.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef float f8 __attribute__((vector_size(32), aligned(4)));
typedef int i8 __attribute__((vector_size(32)));
typedef unsigned u8 __attribute__((vector_size(32)));
#define AT(stream, i) (*(f8 *)(state[stream] + (i)))

enum { X, Y, VX, VY, AGE, AGE_RATE, SEED, STREAMS };
enum { WARMUP = 240, FRAMES = 61 };
static float *state[STREAMS];
static int *dead;
static int live;
static unsigned born;

static u8 hash(u8 h) {
    h = (h ^ h >> 16) * 0x7feb352d;
    h = (h ^ h >> 15) * 0x846ca68b;
    return h ^ h >> 16;
}

static f8 unit(u8 h) {
    return __builtin_convertvector((i8)(h >> 8), f8) * 0x1p-24F;
}

static void spawn(int count) {
    for (int i = live; i < live + count; i += 8, born += 8) {
        u8 a = hash((u8){0, 1, 2, 3, 4, 5, 6, 7} + born);
        u8 b = hash(a + 1);
        u8 c = hash(b + 1);
        f8 angle = (unit(a) - 0.5F) * 1.047F;
        f8 square = angle * angle;
        f8 speed = 100 + 200 * unit(b);
        AT(X, i) = (f8){0} + 640;
        AT(Y, i) = (f8){0} + 120;
        AT(VX, i) = speed * angle * (1 - square * (1.0F / 6 - square / 120));
        AT(VY, i) = speed * (1 - square * (0.5F - square / 24));
        AT(AGE, i) = (f8){0};
        AT(AGE_RATE, i) = 1 / (1 + 2 * unit(c));
        AT(SEED, i) = (f8)hash(c + 1);
    }
    live += count;
}

static void stream_out(float *out, __m256 a, __m256 b, __m256 c, __m256 d) {
    __m256 ab0 = _mm256_unpacklo_ps(a, b);
    __m256 ab1 = _mm256_unpackhi_ps(a, b);
    __m256 cd0 = _mm256_unpacklo_ps(c, d);
    __m256 cd1 = _mm256_unpackhi_ps(c, d);
    __m256 r0 = _mm256_shuffle_ps(ab0, cd0, 0x44);
    __m256 r1 = _mm256_shuffle_ps(ab0, cd0, 0xee);
    __m256 r2 = _mm256_shuffle_ps(ab1, cd1, 0x44);
    __m256 r3 = _mm256_shuffle_ps(ab1, cd1, 0xee);
    _mm256_stream_ps(out, _mm256_permute2f128_ps(r0, r1, 0x20));
    _mm256_stream_ps(out + 8, _mm256_permute2f128_ps(r2, r3, 0x20));
    _mm256_stream_ps(out + 16, _mm256_permute2f128_ps(r0, r1, 0x31));
    _mm256_stream_ps(out + 24, _mm256_permute2f128_ps(r2, r3, 0x31));
}

static void step(float *out) {
    const float dt = 1.0F / 60;
    const float drag = expf(-0.5F * dt);
    int deaths = 0;
    for (int i = 0; i < live; i += 8) {
        f8 vx = AT(VX, i) *= drag;
        f8 vy = AT(VY, i) = AT(VY, i) * drag - 200 * dt;
        f8 x = AT(X, i) += vx * dt;
        f8 y = AT(Y, i) += vy * dt;
        f8 age = AT(AGE, i) += AT(AGE_RATE, i) * dt;
        for (int mask = _mm256_movemask_ps((__m256)(age >= 1)); mask; mask &= mask - 1) {
            const int index = i + __builtin_ctz((unsigned)mask);
            if (index < live) {
                dead[deaths++] = index;
            }
        }
        stream_out(out + 4 * (size_t)i, x, y, age, AT(SEED, i));
    }
    while (deaths--) {
        live--;
        for (int s = 0; s < STREAMS; s++) {
            memmove(state[s] + dead[deaths], state[s] + live, 4);
        }
    }
    _mm_sfence();
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void *zeroed(size_t bytes) {
    void *memory = aligned_alloc(64, bytes);
    if (!memory) {
        fputs("limit: out of memory\n", stderr);
        exit(1);
    }
    return memset(memory, 0, bytes);
}

int main(int argc, char **argv) {
    const long n = argc > 1 ? strtol(argv[1], NULL, 10) : 1000000;
    if (n < 1200 || n > 1000000000) {
        fputs("usage: limit PARTICLES (1200 to 1000000000)\n", stderr);
        return 2;
    }
    size_t capacity = ((size_t)n * 6 / 5 / 1024 + 1) * 1024 + 80;
    for (int s = 0; s < STREAMS; s++) {
        state[s] = zeroed(capacity * 4);
    }
    dead = zeroed(capacity * 4);
    float *ring = zeroed(3 * capacity * 16);
    double cost[FRAMES];
    for (int frame = -WARMUP; frame < FRAMES; frame++) {
        double start = nanoseconds();
        spawn((int)(n / 120));
        step(ring + (size_t)((frame + WARMUP) % 3) * capacity * 4);
        if (frame >= 0) {
            cost[frame] = (nanoseconds() - start) / live;
        }
    }
    qsort(cost, FRAMES, sizeof *cost, ascending);
    printf("{\"peer\":\"limit\",\"live\":%d,\"ns_per_particle\":%.2f}\n", live, cost[FRAMES / 2]);
    free(ring);
    return 0;
}
