// A block's twiddles. They are generated when it is reached and shared by all polynomials, so no
// table of N is kept.
#ifndef BD_TWIDDLES_H
#define BD_TWIDDLES_H

#include "field.h"

// Layers of a block whose butterflies pair whole vectors. The rest run on transposed tiles.
enum { WIDE_LAYERS = LOG_BLOCK - LOG_LANES };

// Layer l of a block has its 2^l entries at index 2^l.
typedef struct {
    uint64_t pattern[BLOCK];  // the part of each twiddle that all blocks share
    uint64_t limb[4][BLOCK];
#if LOG_LANES > 0
    factor root[LOG_BLOCK];  // the rest of each layer's twiddles, for one block in each lane
#endif
} twiddles;

static void lay_out_pattern(twiddles* t, const bd_roots* roots) {
    t->pattern[0] = 0;
    for (unsigned layer = 0; layer < LOG_BLOCK; layer++) {
        const unsigned within = layer < WIDE_LAYERS ? 0 : layer - WIDE_LAYERS;
        for (size_t i = 0; i < (size_t)1 << layer; i++) {
            const size_t row = i >> within, group = i & ((1u << within) - 1);
            const size_t place = ((row / LANES << within) + group) * LANES + row % LANES;
            t->pattern[((size_t)1 << layer) + place] = roots->leading[i];
        }
    }
}

INLINE void keep_twiddles(twiddles* t, size_t i, factor w) {
    store(t->limb[0] + i, w.plain.low);
    store(t->limb[1] + i, w.plain.high);
    store(t->limb[2] + i, w.shifted.low);
    store(t->limb[3] + i, w.shifted.high);
}

#if LOG_LANES == 0
static void generate_twiddles(twiddles* t, const bd_roots* roots, size_t block) {
    vec power = roots->block[block];
    for (unsigned layer = LOG_BLOCK; layer-- > 0;) {
        const factor root = prepare(power);
        power = multiply(power, root);
        for (size_t i = (size_t)1 << layer; i < (size_t)2 << layer; i++) {
            keep_twiddles(t, i, prepare(multiply(t->pattern[i], root)));
        }
    }
}
#else
// Squaring is slow, since each waits for the last, so one lane does it for each of the next blocks.
// Lanes past the last block are never used.
static void square_repeatedly(twiddles* t, const uint64_t* block_roots) {
    vec power = load(block_roots);
    for (unsigned layer = LOG_BLOCK; layer-- > 0;) {
        t->root[layer] = prepare(power);
        power = multiply(power, t->root[layer]);
    }
}

// Call it for each block in turn. Two short loops overlap their rounds better than one long one.
static void generate_twiddles(twiddles* t, const bd_roots* roots, size_t block) {
    const size_t lane = block % LANES;
    if (lane == 0) {
        square_repeatedly(t, roots->block + block);
    }
    // A layer narrower than a vector spills into the next, which then overwrites the excess.
    store(t->limb[0], splat(0));
    UNROLLED
    for (unsigned layer = 0; layer < LOG_BLOCK; layer++) {
        const factor* all = &t->root[layer];
        const factor root = {{splat(all->plain.low[lane]), splat(all->plain.high[lane])},
                             {splat(all->shifted.low[lane]), splat(all->shifted.high[lane])}};
        for (size_t i = (size_t)1 << layer; i < (size_t)2 << layer; i += LANES) {
            store(t->limb[0] + i, multiply(load(t->pattern + i), root));
        }
    }
    for (size_t i = 0; i < BLOCK; i += LANES) {
        keep_twiddles(t, i, prepare(load(t->limb[0] + i)));
    }
}
#endif

INLINE factor same_twiddle(const twiddles* t, size_t i) {
    return (factor){{splat(t->limb[0][i]), splat(t->limb[1][i])},
                    {splat(t->limb[2][i]), splat(t->limb[3][i])}};
}

INLINE factor lane_twiddles(const twiddles* t, size_t i) {
    return (factor){{load(t->limb[0] + i), load(t->limb[1] + i)},
                    {load(t->limb[2] + i), load(t->limb[3] + i)}};
}

#endif
