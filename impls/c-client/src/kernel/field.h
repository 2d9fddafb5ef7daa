// Arithmetic modulo q0 = 2^60 − 2^18 + 1, without branches. A residue is any signed 64-bit number
// congruent to it; bounds below are in units of 2^60. Reduction replaces 2^60 by 2^18 − 1.
#ifndef BD_FIELD_H
#define BD_FIELD_H

#include "lanes.h"

// low + 2^28 high, each a signed 32-bit number in the low half of its lane.
typedef struct {
    vec low, high;
} limbs;

// A multiplier w, as w and 2^32 w. Holding both leaves a product 32 bits fewer to reduce.
typedef struct {
    limbs plain, shifted;
} factor;

// From anywhere to within 2^21 of [0, 1].
INLINE vec fold(vec x) {
    return (x & LOW_60_BITS) + times_2_60(top_bits(x));
}

// From (−6.9, 8.9), which a product plus a transform's output stays in, to [0, q0).
INLINE vec least(vec x) {
    x += 7 * BD_MODULUS;
    const vec quotient = (x + ((1 << 18) - 1) + times_2_60(x >> 60)) >> 60;
    return (x + times_2_60(quotient)) & LOW_60_BITS;
}

// For |x| ≤ 7. Bits 28 to 59 are read as signed, which the rounding of the top bits makes up for.
INLINE limbs split(vec x) {
    const vec wrapped = times_2_60(top_bits(x + (UINT64_C(1) << 59)));
    return (limbs){(x & ((1 << 28) - 1)) + wrapped, x >> 28};
}

INLINE factor prepare(vec w) {
    const limbs plain = split(w);
    return (factor){plain, split((plain.low << 32) + times_2_60(plain.high))};
}

// For |x| ≤ 7; the result lies in (−0.95, 1.95).
INLINE vec multiply(vec x, factor w) {
    const vec upper = (x + (UINT64_C(1) << 31)) >> 32;
    const vec low = product(x, w.plain.low) + product(upper, w.shifted.low);
    const vec high = product(x, w.plain.high) + product(upper, w.shifted.high);
    return low + times_2_28(high) + times_2_60(high >> 32);
}

// For |x| under 2^16; the result is within 2^45 of [0, 1].
INLINE vec multiply_small(vec x, limbs w) {
    const vec high = product(x, w.high);
    return product(x, w.low) + times_2_28(high) + times_2_60(high >> 32);
}

// x w + addend in [0, q0), for an addend in (−5.9, 6.9).
INLINE vec multiply_add(vec x, factor w, vec addend) {
    return least(multiply(x, w) + addend);
}

#endif
