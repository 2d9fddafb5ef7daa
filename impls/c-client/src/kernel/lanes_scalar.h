// One lane. No product is wider than 32 × 32 bits, so 32-bit processors need no helper routine.
#ifndef BD_LANES_SCALAR_H
#define BD_LANES_SCALAR_H

typedef uint64_t vec;
typedef uint32_t words;

// The product of the low halves, read as signed.
INLINE vec product(vec a, vec b) {
    return (vec)((int64_t)(int32_t)a * (int32_t)b);
}

// The signed low half times 2^60, which is 2^18 − 1 modulo q0.
INLINE vec times_2_60(vec x) {
    const vec low = (vec)(int64_t)(int32_t)x;
    return (low << 18) - low;
}

// The unsigned low half times 2^28.
INLINE vec times_2_28(vec x) {
    return (vec)(uint32_t)x << 28;
}

// The top four bits as a signed number, in the low half.
INLINE vec top_bits(vec x) {
    return (vec)((int64_t)x >> 60);
}

INLINE vec widen(const uint32_t* from) {
    return (vec)(int64_t)(int32_t)*from;
}

INLINE words rotate(words x, unsigned bits) {
    return x << bits | x >> (32 - bits);
}

#endif
