// The few operations that differ between paths. All else is written once, on `vec` (64-bit lanes)
// and `words` (32-bit lanes). The including file sets LOG_LANES to 0, 2 or 3.
#ifndef BD_LANES_H
#define BD_LANES_H

#include "../internal.h"

enum { LANES = 1 << LOG_LANES };

// A short loop whose arrays must stay in registers. With the sanitisers' checks in each copy,
// unrolling would make a build several times as long.
#ifdef __SANITIZE_ADDRESS__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

// A loop with so short a body that its branch would set the pace. Small processors keep it small.
#if LOG_LANES == 0
#define BY_FOURS
#else
#define BY_FOURS _Pragma("GCC unroll 4")
#endif

#if LOG_LANES == 0
#include "lanes_scalar.h"
#else
#include "lanes_vector.h"
#endif

enum { WORD_LANES = sizeof(words) / sizeof(uint32_t) };

INLINE vec splat(uint64_t x) {
    return (vec){0} + x;
}

INLINE vec load(const void* from) {
    vec x;
    __builtin_memcpy(&x, __builtin_assume_aligned(from, 8), sizeof x);
    return x;
}

INLINE void store(void* to, vec x) {
    __builtin_memcpy(__builtin_assume_aligned(to, 8), &x, sizeof x);
}

// Asks early for memory that the next loop needs. Small processors have no cache to gain from it.
INLINE void prefetch(const void* address) {
    if (LANES > 1) {
        __builtin_prefetch(address);
    }
}

// As wipe, whose memset a compiler may turn into stores of single words.
INLINE void wipe_block(uint64_t block[BLOCK]) {
    if (LANES == 1) {
        wipe(block, BLOCK * sizeof *block);
        return;
    }
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += LANES) {
        store(block + i, splat(0));
    }
    __asm__ volatile("" : : "r"(block) : "memory");
}

INLINE words load_words(const uint32_t* from) {
    words x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
}

INLINE void store_words(uint32_t* to, words x) {
    __builtin_memcpy(to, &x, sizeof x);
}

#endif
