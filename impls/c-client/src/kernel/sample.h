// The samplers: a fixed number of random bits a coefficient, no branch and no table.
#ifndef BD_SAMPLE_H
#define BD_SAMPLE_H

#include "chacha20.h"
#include "field.h"

INLINE words ones_by_nibble(words x) {
    x -= x >> 1 & 0x55555555;
    return (x & 0x33333333) + (x >> 2 & 0x33333333);
}

// The ones among 42 bits, less 21: a centred binomial with σ = 3.24.
INLINE words error(words thirty_two_bits, words ten_bits) {
    const words nibbles = ones_by_nibble(thirty_two_bits) + ones_by_nibble(ten_bits & 0x3ff);
    words sum = (nibbles & 0x0f0f0f0f) + (nibbles >> 4 & 0x0f0f0f0f);
    sum += sum >> 16;
    return ((sum + (sum >> 8)) & 0xff) - 21;
}

// −1, 0 and 1, with chances of 1366, 1365 and 1365 in 4096.
INLINE words ternary(words twelve_bits) {
    return ((twelve_bits + (twelve_bits << 1)) >> 12) - 1;
}

// One block of three consecutive polynomials: one ternary, then two errors. `bits` is left secret.
static void sample_block(uint32_t state[16], uint32_t bits[3][BLOCK], uint64_t* polynomials,
                         size_t n, size_t start) {
    for (size_t k = 0; k < 3; k++) {
        keystream(state, bits[k]);
    }
    for (size_t i = 0; i < BLOCK; i += WORD_LANES) {
        UNROLLED
        for (size_t k = 0; k < 3; k++) {
            for (size_t line = 0; line < WORD_LANES; line += 8) {
                prefetch(polynomials + k * n + start + i + line);
            }
        }
        const words shared = load_words(bits[0] + i);
        store_words(bits[0] + i, ternary(shared >> 20));
        store_words(bits[1] + i, error(load_words(bits[1] + i), shared));
        store_words(bits[2] + i, error(load_words(bits[2] + i), shared >> 10));
    }
    for (size_t k = 0; k < 3; k++) {
        BY_FOURS
        for (size_t i = 0; i < BLOCK; i += LANES) {
            store(polynomials + k * n + start + i, widen(bits[k] + i));
        }
    }
}

static void sample(uint32_t state[16], uint64_t* polynomials, size_t n) {
    _Alignas(64) uint32_t bits[3][BLOCK];
    for (size_t start = 0; start < n; start += BLOCK) {
        sample_block(state, bits, polynomials, n, start);
    }
    wipe(bits, sizeof bits);
}

// Fills one polynomial. Three blocks share the words that give each error its last ten bits.
static void sample_error(uint32_t state[16], uint64_t* polynomial, size_t n) {
    _Alignas(64) uint32_t shared[BLOCK], bits[BLOCK];
    for (size_t block = 0; block < n / BLOCK; block++) {
        if (block % 3 == 0) {
            keystream(state, shared);
        }
        keystream(state, bits);
        for (size_t i = 0; i < BLOCK; i += WORD_LANES) {
            store_words(bits + i, error(load_words(bits + i), load_words(shared + i)));
            store_words(shared + i, load_words(shared + i) >> 10);
        }
        BY_FOURS
        for (size_t i = 0; i < BLOCK; i += LANES) {
            store(polynomial + block * BLOCK + i, widen(bits + i));
        }
    }
    wipe(shared, sizeof shared);
    wipe(bits, sizeof bits);
}

// Modulo q0, these are within 2^-42 of uniform.
static void sample_sixty_bits(uint32_t state[16], uint64_t block[BLOCK]) {
    uint32_t bits[BLOCK];
    keystream(state, bits);
    for (size_t i = 0; i < BLOCK; i++) {
        block[i] = bits[i];
    }
    keystream(state, bits);
    for (size_t i = 0; i < BLOCK; i++) {
        block[i] |= (uint64_t)(bits[i] >> 4) << 32;
    }
}

static void sample_uniform(uint32_t state[16], uint64_t block[BLOCK]) {
    sample_sixty_bits(state, block);
    for (size_t i = 0; i < BLOCK; i += LANES) {
        store(block + i, least(load(block + i)));
    }
}

#endif
