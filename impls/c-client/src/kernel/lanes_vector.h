// Four or eight lanes, with the contracts of lanes_scalar.h. Compiled without AVX-512, eight lanes
// fall back on plain vector code, so that path's logic can be tested on any processor.
#ifndef BD_LANES_VECTOR_H
#define BD_LANES_VECTOR_H

typedef uint64_t vec __attribute__((vector_size(8 * LANES)));
typedef int64_t signed_vec __attribute__((vector_size(8 * LANES)));
typedef uint64_t lane_pair __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(8 * LANES)));
typedef int32_t signed_words __attribute__((vector_size(8 * LANES)));

#if LOG_LANES == 3 && defined(__AVX512F__)
#include <immintrin.h>

INLINE vec product(vec a, vec b) {
    return (vec)_mm512_mul_epi32((__m512i)a, (__m512i)b);
}

INLINE vec unsigned_product(vec a, vec b) {
    return (vec)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

INLINE vec widen(const uint32_t* from) {
    return (vec)_mm512_cvtepi32_epi64(_mm256_loadu_si256((const __m256i*)from));
}

#elif LOG_LANES == 2 && defined(__AVX2__)
#include <immintrin.h>

INLINE vec product(vec a, vec b) {
    return (vec)_mm256_mul_epi32((__m256i)a, (__m256i)b);
}

INLINE vec unsigned_product(vec a, vec b) {
    return (vec)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

INLINE vec widen(const uint32_t* from) {
    return (vec)_mm256_cvtepi32_epi64(_mm_loadu_si128((const __m128i*)from));
}

#else
INLINE vec product(vec a, vec b) {
    return (vec)(((signed_vec)(a << 32) >> 32) * ((signed_vec)(b << 32) >> 32));
}

INLINE vec unsigned_product(vec a, vec b) {
    return (a & UINT32_MAX) * (b & UINT32_MAX);
}

INLINE vec widen(const uint32_t* from) {
    vec x = {0};
    for (int lane = 0; lane < LANES; lane++) {
        x[lane] = (uint64_t)(int64_t)(int32_t)from[lane];
    }
    return x;
}
#endif

// A vector multiplier does the mask, the shift and the subtraction in one instruction.
INLINE vec times_2_60(vec x) {
    return product(x, (vec){0} + ((1 << 18) - 1));
}

INLINE vec times_2_28(vec x) {
    return unsigned_product(x, (vec){0} + (1 << 28));
}

// AVX2 has no 64-bit arithmetic shift.
INLINE vec top_bits(vec x) {
    return LOG_LANES == 2 ? (vec)((signed_words)(x >> 32) >> 28) : (vec)((signed_vec)x >> 60);
}

// Has x computed here. Compilers otherwise finish one chain of operations before they start the
// next, and the processor cannot look far enough ahead to overlap them.
INLINE vec now(vec x) {
#if (LOG_LANES == 3 && defined(__AVX512F__)) || (LOG_LANES == 2 && defined(__AVX2__))
    __asm__ volatile("" : "+v"(x));
#endif
    return x;
}

INLINE words rotate(words x, unsigned bits) {
#if LOG_LANES == 2 && defined(__AVX2__)
    if (bits % 8 == 0) {
        const words bytes = (words){0} + (bits == 8 ? 0x02010003u : 0x01000302u);
        const words order = bytes + (words){0, 4, 8, 12, 0, 4, 8, 12} * 0x01010101u;
        return (words)_mm256_shuffle_epi8((__m256i)x, (__m256i)order);
    }
#endif
    return x << bits | x >> (32 - bits);
}

INLINE vec join(const lane_pair pairs[LANES / 2]) {
#if LOG_LANES == 2 && defined(__AVX2__)
    return (vec)_mm256_set_m128i((__m128i)pairs[1], (__m128i)pairs[0]);
#elif LOG_LANES == 3 && defined(__AVX512F__)
    __m512i x = _mm512_broadcast_i32x4((__m128i)pairs[0]);
    x = _mm512_mask_broadcast_i32x4(x, 0x00f0, (__m128i)pairs[1]);
    x = _mm512_mask_broadcast_i32x4(x, 0x0f00, (__m128i)pairs[2]);
    return (vec)_mm512_mask_broadcast_i32x4(x, 0xf000, (__m128i)pairs[3]);
#else
    vec x;
    __builtin_memcpy(&x, pairs, sizeof x);
    return x;
#endif
}

// Lanes 2k and 2k + 1.
INLINE lane_pair part(vec x, size_t k) {
#if LOG_LANES == 3
    if (k > 1) {
        return k == 2 ? __builtin_shufflevector(x, x, 4, 5) : __builtin_shufflevector(x, x, 6, 7);
    }
#endif
    return k == 0 ? __builtin_shufflevector(x, x, 0, 1) : __builtin_shufflevector(x, x, 2, 3);
}

// Swaps the off-diagonal runs of `run` lanes between two rows.
INLINE void exchange(vec* first, vec* second, unsigned run) {
    const vec a = *first, b = *second;
#if LOG_LANES == 2
    *first = run == 1 ? __builtin_shufflevector(a, b, 0, 4, 2, 6)
                      : __builtin_shufflevector(a, b, 0, 1, 4, 5);
    *second = run == 1 ? __builtin_shufflevector(a, b, 1, 5, 3, 7)
                       : __builtin_shufflevector(a, b, 2, 3, 6, 7);
#else
    *first = run == 1   ? __builtin_shufflevector(a, b, 0, 8, 2, 10, 4, 12, 6, 14)
             : run == 2 ? __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13)
                        : __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11);
    *second = run == 1   ? __builtin_shufflevector(a, b, 1, 9, 3, 11, 5, 13, 7, 15)
              : run == 2 ? __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15)
                         : __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
#endif
}

INLINE void transpose(vec tile[LANES]) {
#pragma GCC unroll 3
    for (unsigned step = 0; step < LOG_LANES; step++) {
        const unsigned run = 1u << step;
#pragma GCC unroll 8
        for (unsigned row = 0; row < LANES; row++) {
            if (!(row & run)) {
                exchange(&tile[row], &tile[row + run], run);
            }
        }
    }
}

#endif
