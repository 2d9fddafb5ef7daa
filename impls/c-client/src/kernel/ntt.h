// The negacyclic NTT (Algorithm 3) and its inverse, depth first. "Outer" layers span more than a
// block; the last eight stay inside one. In the NTT domain a block is in tile order (tiles.h).
#ifndef BD_NTT_H
#define BD_NTT_H

#include "twiddles.h"
#if LOG_LANES > 0
#include "forward_vector.h"
#endif

typedef enum { FORWARD, INVERSE } direction;

// Up to three layers on 2^depth vectors, with w[2^l + g] for group g of layer l.
// Forward, an operand grows by under 1.95 a layer until it is multiplied. Folding the one that
// waits longest keeps the outputs of two layers under 4.9.
INLINE void butterflies(vec* x, const factor* w, unsigned depth, direction way) {
    if (way == FORWARD && depth > 0) {
        x[0] = fold(x[0]);
    }
#pragma GCC unroll 3
    for (unsigned step = 0; step < depth; step++) {
        const unsigned layer = way == FORWARD ? step : depth - 1 - step;
        const unsigned gap = 1u << (depth - 1 - layer);
        const unsigned pairs = 1u << (depth - 1);
#pragma GCC unroll 4
        for (unsigned i = 0; i < pairs; i++) {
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

// The layers that pair the rows of a transposed tile. They leave the block in natural order.
INLINE void inverse_tiles(uint64_t* block, const twiddles* t) {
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
        butterflies(x, w, LOG_LANES, INVERSE);
        transpose(x);
        for (size_t row = 0; row < LANES; row++) {
            store(data + row * LANES, x[row]);
        }
    }
#else
    (void)block, (void)t;
#endif
}

static void inverse_block(uint64_t* block, const twiddles* t) {
    inverse_tiles(block, t);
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

#if LOG_LANES == 0
INLINE void forward_outer(uint64_t* polynomial, twiddles* t, const bd_roots* roots, unsigned layers,
                          size_t block, unsigned layer, unsigned depth, bool small) {
    (void)t, (void)small;
    outer_layers(polynomial, roots, layers, block, layer, depth, FORWARD);
}

static void forward_block(uint64_t* block, const twiddles* t) {
#pragma GCC unroll 4
    for (unsigned layer = 0; layer < LOG_BLOCK; layer += 2) {
        wide_layers(block, t, layer, 2, FORWARD);
    }
}
#endif

// Finishes block `block` of `count` consecutive polynomials. Call it for each block in turn.
// Bit i of `small` promises that the coefficients of polynomial i are under 2^15 in size.
static void forward_small_step(const bd_context* context, twiddles* t, uint64_t* polynomials,
                               size_t count, unsigned small, size_t block) {
    const bd_roots* roots = &context->forward;
    const unsigned log_n = context->parameters.log_n, layers = log_n - LOG_BLOCK;
    if (block == 0) {
        lay_out_pattern(t, roots);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t* polynomial = polynomials + (i << log_n);
        for (unsigned layer = 0; layer + 2 <= layers; layer += 2) {
            forward_outer(polynomial, t, roots, layers, block, layer, 2, small >> i & 1);
        }
        if (layers % 2) {
            forward_outer(polynomial, t, roots, layers, block, layers - 1, 1, false);
        }
    }
    generate_twiddles(t, roots, block);
    for (size_t i = 0; i < count; i++) {
        forward_block(polynomials + (i << log_n) + block * BLOCK, t);
    }
}

INLINE void forward_step(const bd_context* context, twiddles* t, uint64_t* polynomials,
                         size_t count, size_t block) {
    forward_small_step(context, t, polynomials, count, 0, block);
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
    generate_twiddles(t, roots, block);
    inverse_block(polynomial + block * BLOCK, t);
    for (unsigned end = layers; end >= 2; end -= 2) {
        outer_layers(polynomial, roots, layers, block, end - 2, 2, INVERSE);
    }
    if (layers % 2) {
        outer_layers(polynomial, roots, layers, block, 0, 1, INVERSE);
    }
}

#endif
