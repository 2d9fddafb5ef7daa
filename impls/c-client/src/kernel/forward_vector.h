// The forward layers of the vector paths. A product is a long chain of short operations, so four
// are made at once, step by step, with their twiddles read from memory as they are needed.
#ifndef BD_FORWARD_VECTOR_H
#define BD_FORWARD_VECTOR_H

#include "twiddles.h"

enum { PRODUCTS = 4, ROWS = 2 * PRODUCTS };

// Eight vectors, as sets of 2^depth that each go through `depth` layers.
typedef struct {
    unsigned depth;
    size_t row_step, set_step;  // coefficients between the rows of a set, and between sets
    size_t node_step;           // entries between the first twiddles of two sets
    bool by_lane;               // each lane has a twiddle of its own
    bool transposed;            // the result is left in tile order
} batch;

INLINE vec twiddle_limb(const twiddles* t, unsigned limb, size_t i, bool by_lane) {
    return by_lane ? load(t->limb[limb] + i) : splat(t->limb[limb][i]);
}

// As multiply, of each x[k] by the twiddle at entry[k].
INLINE void multiply_each(vec x[PRODUCTS], const twiddles* t, const size_t entry[PRODUCTS],
                          bool by_lane) {
    vec upper[PRODUCTS], high[PRODUCTS];
    UNROLLED
    for (unsigned k = 0; k < PRODUCTS; k++) {
        upper[k] = now((x[k] + (UINT64_C(1) << 31)) >> 32);
    }
    UNROLLED
    for (unsigned k = 0; k < PRODUCTS; k++) {
        high[k] = now(product(x[k], twiddle_limb(t, 1, entry[k], by_lane)));
        x[k] = now(product(x[k], twiddle_limb(t, 0, entry[k], by_lane)));
    }
    UNROLLED
    for (unsigned k = 0; k < PRODUCTS; k++) {
        high[k] = now(high[k] + product(upper[k], twiddle_limb(t, 3, entry[k], by_lane)));
    }
    UNROLLED
    for (unsigned k = 0; k < PRODUCTS; k++) {
        x[k] = now(x[k] + product(upper[k], twiddle_limb(t, 2, entry[k], by_lane)));
    }
    UNROLLED
    for (unsigned k = 0; k < PRODUCTS; k++) {
        upper[k] = now(times_2_60(high[k] >> 32));
        high[k] = now(times_2_28(high[k]));
    }
    UNROLLED
    for (unsigned k = 0; k < PRODUCTS; k++) {
        x[k] = now(x[k] + high[k] + upper[k]);
    }
}

INLINE uint64_t* row_of(uint64_t* data, batch b, unsigned row) {
    return data + (row >> b.depth) * b.set_step + (row & ((1u << b.depth) - 1)) * b.row_step;
}

// An operand grows by under 1.95 a layer until it is multiplied. Folding those that wait longest
// keeps outputs in (−3.9, 4.9), or (−5.85, 6.85) after three layers, which only end a transform.
INLINE vec addend(uint64_t* data, batch b, unsigned row) {
    const vec x = load(row_of(data, b, row));
    return (row & ((1u << b.depth) - 1)) < (b.depth > 2 ? 2 : 1) ? fold(x) : x;
}

// The upper row of butterfly k, in a layer whose pairs are `gap` rows apart.
INLINE unsigned top_row(unsigned k, unsigned gap) {
    return k + k / gap * gap;
}

// The first set's twiddles are the subtree of entry `node`.
INLINE void forward_batch(uint64_t* data, const twiddles* t, size_t node, batch b) {
    const unsigned widest = 1u << (b.depth - 1);
    vec x[ROWS], first[PRODUCTS];
    UNROLLED
    for (unsigned layer = 0; layer < b.depth; layer++) {
        const unsigned gap = widest >> layer;
        vec twisted[PRODUCTS];
        size_t entry[PRODUCTS];
        UNROLLED
        for (unsigned k = 0; k < PRODUCTS; k++) {
            const unsigned row = top_row(k, gap) + gap, set = k / widest, group = k % widest / gap;
            twisted[k] = layer == 0 ? load(row_of(data, b, row)) : x[row];
            entry[k] = ((node + set * b.node_step) << layer) + group * (b.by_lane ? LANES : 1);
        }
        multiply_each(twisted, t, entry, b.by_lane);
        // Sums of the first layer that the second does not multiply wait for it, to spare
        // registers.
        UNROLLED
        for (unsigned k = 0; k < PRODUCTS; k++) {
            const unsigned top = top_row(k, widest), due = widest > 1 && !(top & widest / 2);
            if (layer == 0) {
                first[k] = twisted[k];
            }
            if (layer == due) {
                const vec a = addend(data, b, top);
                x[top] = a + first[k];
                x[top + widest] = a - first[k];
            }
        }
        // GCC does not unroll a loop whose bound has a condition in it.
        const unsigned pairs = layer > 0 ? PRODUCTS : 0;
        UNROLLED
        for (unsigned k = 0; k < pairs; k++) {
            const unsigned top = top_row(k, gap);
            x[top + gap] = x[top] - twisted[k];
            x[top] += twisted[k];
        }
    }
    UNROLLED
    for (unsigned row = 0; row < ROWS; row++) {
        if (b.transposed && row % LANES == 0) {
            transpose(x + row);
        }
        store(row_of(data, b, row), x[row]);
    }
}

// One or two layers over `span` coefficients, of eight vectors or more.
INLINE void forward_sweep(uint64_t* data, size_t span, const twiddles* t, size_t node,
                          unsigned depth) {
    const batch b = {.depth = depth, .row_step = span >> depth, .set_step = LANES};
    for (size_t i = 0; i < b.row_step; i += LANES * ROWS >> depth) {
        forward_batch(data + i, t, node, b);
    }
}

// The first two layers on small coefficients a, b, c, d, in three cheap products. With w = ψ^(N/4),
// they give a + w²c ± (wb + w³d) and a − w²c ± (w³b + wd).
static void forward_small(uint64_t* polynomial, size_t n, const bd_roots* roots) {
    const uint64_t w = roots->leading[2], cube = roots->leading[3];
    const factor half = prepare(splat(BD_MODULUS / 2 + 1));
    const limbs square = split(splat(roots->leading[1]));
    const limbs mean = split(multiply(splat(w + cube), half));
    const limbs offset = split(multiply(splat(w - cube), half));
    const size_t step = n / 4;
    for (uint64_t* x = polynomial; x < polynomial + step; x += LANES) {
        const vec a = load(x), b = load(x + step), d = load(x + 3 * step);
        const vec c = multiply_small(load(x + 2 * step), square);
        const vec sum = multiply_small(b + d, mean), difference = multiply_small(b - d, offset);
        const vec upper = now(a + c), lower = now(a - c);
        const vec first = now(sum + difference), second = now(sum - difference);
        store(x, upper + first);
        store(x + step, upper - first);
        store(x + 2 * step, lower + second);
        store(x + 3 * step, lower - second);
    }
}

// Outer layers on the group that starts at `block`, if one does. They borrow the first twiddles.
INLINE void forward_outer(uint64_t* polynomial, twiddles* t, const bd_roots* roots, unsigned layers,
                          size_t block, unsigned layer, unsigned depth, bool small) {
    const size_t blocks = (size_t)1 << (layers - layer);
    if (block & (blocks - 1)) {
        return;
    }
    if (small && layer == 0 && depth == 2) {
        forward_small(polynomial, blocks * BLOCK, roots);
        return;
    }
    const size_t node = ((size_t)1 << layer) + (block >> (layers - layer));
    const uint64_t* children = roots->leading + (depth > 1 ? 2 * node : 0);
    keep_twiddles(t, 0, prepare((vec){0, roots->leading[node], children[0], children[1]}));
    forward_sweep(polynomial + block * BLOCK, blocks * BLOCK, t, 1, depth);
}

static void forward_block(uint64_t* restrict block, const twiddles* t) {
    if (WIDE_LAYERS % 2) {
        forward_sweep(block, BLOCK, t, 1, 1);
    }
    UNROLLED
    for (unsigned layer = WIDE_LAYERS % 2; layer < WIDE_LAYERS - 2; layer += 2) {
        const size_t groups = (size_t)1 << layer, span = BLOCK >> layer;
        for (size_t g = 0; g < groups; g++) {
            forward_sweep(block + g * span, span, t, groups + g, 2);
        }
    }
    // The last layers would pair lanes of one vector, so the two before them transpose each tile.
    const batch wide = {2, LANES, 4 * LANES, 1, .transposed = true};
    for (size_t i = 0; i < BLOCK; i += ROWS * LANES) {
        forward_batch(block + i, t, (BLOCK + i) / (4 * LANES), wide);
    }
    const batch tiles = {LOG_LANES, LANES, LANES * LANES, LANES, .by_lane = true};
    for (size_t i = 0; i < BLOCK; i += ROWS * LANES) {
        forward_batch(block + i, t, (BLOCK + i) / LANES, tiles);
    }
}

#endif
