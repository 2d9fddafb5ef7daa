// Arithmetic and NTTs modulo any prime below 2^60, for the conventional client. Twiddles and their
// Shoup quotients come from tables, the fastest way known, whatever the flash that they would take.
#ifndef RNS_H
#define RNS_H

#include "internal.h"

// NEON has no 64-bit multiplication: vectorised, these loops take half as many instructions again.
#ifdef __clang__
#define SCALAR_LOOP _Pragma("clang loop vectorize(disable)")
#else
#define SCALAR_LOOP
#endif

typedef struct {
    uint64_t value, quotient;  // quotient = floor(value 2^64 / q)
} multiplier;

typedef struct {
    uint64_t q, q_inverse;  // q_inverse = 1 / q modulo 2^64
} modulus;

// The upper half of a b.
INLINE uint64_t high_product(uint64_t a, uint64_t b) {
    const uint32_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t first = (uint64_t)a1 * b0 + (uint32_t)((uint64_t)a0 * b0 >> 32);
    const uint64_t second = (uint64_t)a0 * b1 + (uint32_t)first;
    return (uint64_t)a1 * b1 + (uint32_t)(first >> 32) + (uint32_t)(second >> 32);
}

// From [-q, q) to [0, q).
INLINE uint64_t lift(uint64_t x, uint64_t q) {
    return x + (q & (uint64_t)((int64_t)x >> 63));
}

// x w in [0, 2q), for any x.
INLINE uint64_t shoup(uint64_t x, multiplier w, uint64_t q) {
    return x * w.value - high_product(x, w.quotient) * q;
}

// x k / 2^64 + addend in [0, q), for k below q and an addend below 4q. Keys are stored times 2^64.
INLINE uint64_t montgomery_add(uint64_t x, uint64_t k, uint64_t addend, modulus m) {
    const uint64_t product = high_product(x, k) - high_product(x * k * m.q_inverse, m.q);
    const uint64_t sum = lift(product, m.q) + lift(lift(addend - 2 * m.q, 2 * m.q) - m.q, m.q);
    return lift(sum - m.q, m.q);
}

// Algorithm 3 with Harvey's lazy reduction: residues stay below 4q.
static void rns_forward(uint64_t* x, size_t n, const multiplier* roots, uint64_t q) {
    for (size_t groups = 1, gap = n / 2; gap > 0; groups *= 2, gap /= 2) {
        for (size_t g = 0; g < groups; g++) {
            const multiplier w = roots[groups + g];
            SCALAR_LOOP
            for (uint64_t *a = x + 2 * g * gap, *end = a + gap; a < end; a++) {
                const uint64_t kept = lift(*a - 2 * q, 2 * q), twisted = shoup(a[gap], w, q);
                *a = kept + twisted;
                a[gap] = kept - twisted + 2 * q;
            }
        }
    }
}

// N times the inverse, on residues below 2q. An inverse root is minus the mirrored forward one.
static void rns_inverse(uint64_t* x, size_t n, const multiplier* roots, uint64_t q) {
    for (size_t groups = n / 2, gap = 1; groups > 0; groups /= 2, gap *= 2) {
        for (size_t g = 0; g < groups; g++) {
            const multiplier w = roots[2 * groups - 1 - g];
            SCALAR_LOOP
            for (uint64_t *a = x + 2 * g * gap, *end = a + gap; a < end; a++) {
                const uint64_t first = *a, second = a[gap];
                *a = lift(first + second - 2 * q, 2 * q);
                a[gap] = shoup(second - first + 2 * q, w, q);
            }
        }
    }
}

#endif
