// The negacyclic NTT (Algorithm 3) and its inverse, depth first. "Outer" layers span more than a
// block; the last eight stay inside one. A block's twiddles are generated when it is reached and
// shared by all polynomials, so no table of N is kept.
#ifndef BD_NTT_H
#define BD_NTT_H

#include "field.h"

typedef enum { FORWARD, INVERSE } direction;

// Layers of a block whose butterflies pair whole vectors. The rest run on transposed tiles.
enum { WIDE_LAYERS = LOG_BLOCK - LOG_LANES };

// Layer l of a block has its 2^l entries at index 2^l.
typedef struct {
    uint64_t pattern[BLOCK];  // the part of each twiddle that all blocks share
    uint64_t limb[4][BLOCK];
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

static void generate_twiddles(twiddles* t, uint64_t block_root) {
    factor root[LOG_BLOCK];
    vec power = splat(block_root);
    for (unsigned layer = LOG_BLOCK; layer-- > 0;) {
        root[layer] = prepare(power);
        power = multiply(power, root[layer]);
    }
    // A layer narrower than a vector spills into the next, which then overwrites the excess.
    for (unsigned layer = 0; layer < LOG_BLOCK; layer++) {
        for (size_t i = (size_t)1 << layer; i < (size_t)2 << layer; i += LANES) {
            const factor w = prepare(multiply(load(t->pattern + i), root[layer]));
            store(t->limb[0] + i, w.plain.low);
            store(t->limb[1] + i, w.plain.high);
            store(t->limb[2] + i, w.shifted.low);
            store(t->limb[3] + i, w.shifted.high);
        }
    }
}

INLINE factor same_twiddle(const twiddles* t, size_t i) {
    return (factor){{splat(t->limb[0][i]), splat(t->limb[1][i])},
                    {splat(t->limb[2][i]), splat(t->limb[3][i])}};
}

INLINE factor lane_twiddles(const twiddles* t, size_t i) {
    return (factor){{load(t->limb[0] + i), load(t->limb[1] + i)},
                    {load(t->limb[2] + i), load(t->limb[3] + i)}};
}

// Up to three layers on 2^depth vectors, with w[2^l + g] for group g of layer l.
// Forward, an operand grows by under 1.95 a layer until it is multiplied. Folding those that wait
// longest keeps outputs under 4.9, or 6.85 after three layers, which only end a transform.
INLINE void butterflies(vec* x, const factor* w, unsigned depth, direction way) {
    if (way == FORWARD && depth > 0) {
        x[0] = fold(x[0]);
    }
    if (way == FORWARD && depth > 2) {
        x[1] = fold(x[1]);
    }
#pragma GCC unroll 3
    for (unsigned step = 0; step < depth; step++) {
        const unsigned layer = way == FORWARD ? step : depth - 1 - step;
        const unsigned gap = 1u << (depth - 1 - layer);
#pragma GCC unroll 4
        for (unsigned i = 0; i < 1u << (depth - 1); i++) {
            const unsigned group = i / gap, top = i + group * gap;
            const factor twiddle = w[(1u << layer) + group];
            const vec a = x[top], b = x[top + gap];
            if (way == FORWARD) {
                const vec twisted = multiply(b, twiddle);
                x[top] = a + twisted;
                x[top + gap] = a - twisted;
            } else {
                x[top] = fold(a + b);
                x[top + gap] = multiply(a - b, twiddle);
            }
        }
    }
}

// One or two layers over `span` coefficients.
INLINE void sweep(uint64_t* data, size_t span, const factor* w, unsigned depth, direction way) {
    const size_t stride = span >> depth;
    for (size_t i = 0; i < stride; i += LANES) {
        vec x[4];
        for (unsigned k = 0; k < 1u << depth; k++) {
            x[k] = load(data + i + k * stride);
        }
        butterflies(x, w, depth, way);
        for (unsigned k = 0; k < 1u << depth; k++) {
            store(data + i + k * stride, x[k]);
        }
    }
}

INLINE void wide_layers(uint64_t* block, const twiddles* t, unsigned layer, unsigned depth,
                        direction way) {
    const size_t groups = (size_t)1 << layer, span = BLOCK >> layer;
    for (size_t g = 0; g < groups; g++) {
        const size_t node = groups + g;
        factor w[4];
        w[1] = same_twiddle(t, node);
        for (size_t k = 2; k < 1u << depth; k++) {
            w[k] = same_twiddle(t, 2 * node + k - 2);
        }
        sweep(block + g * span, span, w, depth, way);
    }
}

// The last layers pair lanes of one vector. Transposing a square tile turns them into rows.
INLINE void tile_layers(uint64_t* block, const twiddles* t, direction way) {
#if LOG_LANES > 0
    for (size_t tile = 0; tile < BLOCK / (LANES * LANES); tile++) {
        uint64_t* data = block + tile * LANES * LANES;
        vec x[LANES];
        factor w[LANES];
        for (unsigned layer = 0; layer < LOG_LANES; layer++) {
            const size_t first = (((size_t)1 << WIDE_LAYERS) + tile * LANES) << layer;
            for (size_t g = 0; g < 1u << layer; g++) {
                w[(1u << layer) + g] = lane_twiddles(t, first + g * LANES);
            }
        }
        for (size_t row = 0; row < LANES; row++) {
            x[row] = load(data + row * LANES);
        }
        transpose(x);
        butterflies(x, w, LOG_LANES, way);
        transpose(x);
        for (size_t row = 0; row < LANES; row++) {
            store(data + row * LANES, x[row]);
        }
    }
#else
    (void)block, (void)t, (void)way;
#endif
}

static void forward_block(uint64_t* block, const twiddles* t) {
    if (WIDE_LAYERS % 2) {
        wide_layers(block, t, 0, 1, FORWARD);
    }
#pragma GCC unroll 4
    for (unsigned layer = WIDE_LAYERS % 2; layer < WIDE_LAYERS; layer += 2) {
        wide_layers(block, t, layer, 2, FORWARD);
    }
    tile_layers(block, t, FORWARD);
}

static void inverse_block(uint64_t* block, const twiddles* t) {
    tile_layers(block, t, INVERSE);
    for (unsigned end = WIDE_LAYERS; end >= 2; end -= 2) {
        wide_layers(block, t, end - 2, 2, INVERSE);
    }
    if (WIDE_LAYERS % 2) {
        wide_layers(block, t, 0, 1, INVERSE);
    }
}

// Outer layers on the group that holds `block`: before its first block, or after its last.
INLINE void outer_layers(uint64_t* polynomial, const bd_roots* roots, unsigned layers, size_t block,
                         unsigned layer, unsigned depth, direction way) {
    const size_t blocks = (size_t)1 << (layers - layer), group = block >> (layers - layer);
    if (block != group * blocks + (way == FORWARD ? 0 : blocks - 1)) {
        return;
    }
    const size_t node = ((size_t)1 << layer) + group;
    factor w[4];
    w[1] = prepare(splat(roots->leading[node]));
    for (size_t k = 2; k < 1u << depth; k++) {
        w[k] = prepare(splat(roots->leading[2 * node + k - 2]));
    }
    sweep(polynomial + group * blocks * BLOCK, blocks * BLOCK, w, depth, way);
}

// Finishes block `block` of `count` consecutive polynomials. Call it for each block in turn.
static void forward_step(const bd_context* context, twiddles* t, uint64_t* polynomials,
                         size_t count, size_t block) {
    const bd_roots* roots = &context->forward;
    const unsigned log_n = context->parameters.log_n, layers = log_n - LOG_BLOCK;
    if (block == 0) {
        lay_out_pattern(t, roots);
    }
    generate_twiddles(t, roots->block[block]);
    for (size_t i = 0; i < count; i++) {
        uint64_t* polynomial = polynomials + (i << log_n);
        if (layers % 2) {
            outer_layers(polynomial, roots, layers, block, 0, 1, FORWARD);
        }
        for (unsigned layer = layers % 2; layer < layers; layer += 2) {
            outer_layers(polynomial, roots, layers, block, layer, 2, FORWARD);
        }
        forward_block(polynomial + block * BLOCK, t);
    }
}

// Takes in block `block`, with residues under 2. After the last, the polynomial is N times the
// inverse transform.
static void inverse_step(const bd_context* context, twiddles* t, uint64_t* polynomial,
                         size_t block) {
    const bd_roots* roots = &context->inverse;
    const unsigned layers = context->parameters.log_n - LOG_BLOCK;
    if (block == 0) {
        lay_out_pattern(t, roots);
    }
    generate_twiddles(t, roots->block[block]);
    inverse_block(polynomial + block * BLOCK, t);
    for (unsigned end = layers; end >= 2; end -= 2) {
        outer_layers(polynomial, roots, layers, block, end - 2, 2, INVERSE);
    }
    if (layers % 2) {
        outer_layers(polynomial, roots, layers, block, 0, 1, INVERSE);
    }
}

#endif
