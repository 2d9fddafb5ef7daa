// Blocks of the NTT domain, between their wire form and tile order: each square of LANES rows is
// transposed. The last layers of a transform need that, and packing finds it convenient too.
// Packing takes any residues that `least` does, and reduces them.
#ifndef BD_TILES_H
#define BD_TILES_H

#include "field.h"

#if LOG_LANES == 0
INLINE void transpose_tiles(uint64_t block[BLOCK]) {
    (void)block;
}

static void unpack(const uint8_t* polynomial, size_t block, uint64_t out[BLOCK]) {
    const uint8_t* bytes = polynomial + block * BLOCK_BYTES;
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK / 2; i++) {
        unpack_pair(bytes + 15 * i, out + 2 * i);
    }
}

static void pack(const uint64_t in[BLOCK], uint8_t* polynomial, size_t block) {
    uint8_t* bytes = polynomial + block * BLOCK_BYTES;
    for (size_t i = 0; i < BLOCK / 2; i++) {
        pack_pair((const uint64_t[]){least(in[2 * i]), least(in[2 * i + 1])}, bytes + 15 * i);
    }
}

#else
// From natural order to tile order, or back.
INLINE void transpose_tiles(uint64_t block[BLOCK]) {
    for (uint64_t* tile = block; tile < block + BLOCK; tile += LANES * LANES) {
        vec x[LANES];
        UNROLLED
        for (size_t row = 0; row < LANES; row++) {
            x[row] = load(tile + row * LANES);
        }
        transpose(x);
        UNROLLED
        for (size_t row = 0; row < LANES; row++) {
            store(tile + row * LANES, x[row]);
        }
    }
}

// Four rows hold four neighbours in each lane. Those fill 30 bytes, which two runs of 16 cover.
enum { LANE_BYTES = LANES * 60 / 8, SECOND_RUN = 14 };

// Where the first lane is packed, of the four rows from entry i of a block.
INLINE size_t place_of_rows(size_t i) {
    const size_t within = i % (LANES * LANES);
    return (i - within + within / LANES) * 60 / 8;
}

// Reads each lane's run, as its two words.
INLINE void load_runs(const uint8_t* bytes, vec word[2]) {
    UNROLLED
    for (size_t odd = 0; odd < 2; odd++) {
        lane_pair r[LANES / 2];
        UNROLLED
        for (size_t k = 0; k < LANES / 2; k++) {
            __builtin_memcpy(&r[k], bytes + (2 * k + odd) * LANE_BYTES, sizeof r[k]);
        }
        word[odd] = join(r);
    }
    exchange(&word[0], &word[1], 1);
}

INLINE void store_runs(uint8_t* bytes, vec first, vec second) {
    vec word[2] = {first, second};
    exchange(&word[0], &word[1], 1);
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        const lane_pair r = part(word[lane % 2], lane / 2);
        __builtin_memcpy(bytes + lane * LANE_BYTES, &r, sizeof r);
    }
}

static void unpack(const uint8_t* polynomial, size_t block, uint64_t out[BLOCK]) {
#pragma GCC unroll 2
    for (size_t i = 0; i < BLOCK; i += 4 * LANES) {
        const uint8_t* bytes = polynomial + block * BLOCK_BYTES + place_of_rows(i);
        vec a[2], b[2];
        load_runs(bytes, a);
        load_runs(bytes + SECOND_RUN, b);
        store(out + i, a[0] & LOW_60_BITS);
        store(out + i + LANES, (a[0] >> 60 | a[1] << 4) & LOW_60_BITS);
        store(out + i + 2 * LANES, (b[0] >> 8 | b[1] << 56) & LOW_60_BITS);
        store(out + i + 3 * LANES, b[1] >> 4);
    }
}

static void pack(const uint64_t in[BLOCK], uint8_t* polynomial, size_t block) {
#pragma GCC unroll 2
    for (size_t i = 0; i < BLOCK; i += 4 * LANES) {
        uint8_t* bytes = polynomial + block * BLOCK_BYTES + place_of_rows(i);
        const vec a = least(load(in + i)), b = least(load(in + i + LANES));
        const vec c = least(load(in + i + 2 * LANES)), d = least(load(in + i + 3 * LANES));
        // The first run comes last, since only it has all of the two bytes in common.
        store_runs(bytes + SECOND_RUN, c << 8, c >> 56 | d << 4);
        store_runs(bytes, a | b << 60, b >> 4 | c << 56);
    }
}
#endif

#endif
