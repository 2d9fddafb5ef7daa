// Algorithms 4 and 5, and key generation. Each path includes this file once and exports KERNEL.
#ifndef BD_ALGORITHMS_H
#define BD_ALGORITHMS_H

#include "ntt.h"
#include "sample.h"
#include "tiles.h"

// Whether every value lies in [−2^bits, 2^bits).
static bool in_range(const int64_t* values, size_t count, unsigned bits) {
    const uint64_t bound = UINT64_C(1) << bits;
    vec seen = splat(0);
    size_t i = 0;
    BY_FOURS
    for (; i + LANES <= count; i += LANES) {
        seen |= load(values + i) + bound;
    }
    uint64_t lanes[LANES], all = 0;
    store(lanes, seen);
    for (size_t lane = 0; lane < LANES; lane++) {
        all |= lanes[lane];
    }
    for (; i < count; i++) {
        all |= (uint64_t)values[i] + bound;
    }
    return all >> (bits + 1) == 0;
}

// e0 += Δ m, on the block that begins at `start`.
static void add_scaled(uint64_t* e0, const int64_t* m, size_t start, size_t count, unsigned shift) {
    const size_t end = count < start + BLOCK ? count : start + BLOCK;
    size_t i = start;
    BY_FOURS
    for (; i + LANES <= end; i += LANES) {
        store(e0 + i, load(e0 + i) + (load(m + i) << shift));
    }
    for (; i < end; i++) {
        e0[i] += (uint64_t)m[i] << shift;
    }
}

// v, Δ m + e0 and e1. The message is added while each block is still in the first cache.
static void sample_with_message(uint32_t state[16], uint64_t* work, size_t n, const int64_t* m,
                                size_t count, unsigned shift) {
    _Alignas(64) uint32_t bits[3][BLOCK];
    for (size_t start = 0; start < n; start += BLOCK) {
        sample_block(state, bits, work, n, start);
        add_scaled(work + n, m, start, count, shift);
    }
    wipe(bits, sizeof bits);
}

// The bytes of a packed polynomial that hold entry i of a block, or thereabouts.
INLINE void prefetch_packed(const uint8_t* polynomial, size_t block, size_t i) {
    prefetch(polynomial + block * BLOCK_BYTES + i / LANES * (LANES * 60 / 8));
}

// Algorithm 4: c0 = pk0 NTT(v) + NTT(Δ m + e0) and c1 = pk1 NTT(v) + NTT(e1).
static void encrypt(const bd_context* context, bd_generator* generator, const uint8_t* public_key,
                    const int64_t* m, size_t count, unsigned shift, uint8_t* ciphertext,
                    uint64_t* work) {
    const size_t n = (size_t)1 << context->parameters.log_n;
    const size_t second = BD_POLYNOMIAL_BYTES(context->parameters.log_n);
    uint32_t state[16];
    open_stream(generator, state);
    sample_with_message(state, work, n, m, count, shift);
    wipe(state, sizeof state);

    enum { V_AND_E1 = 1 << 0 | 1 << 2 };
    _Alignas(64) twiddles t;
    _Alignas(64) uint64_t pk0[BLOCK], pk1[BLOCK];
    for (size_t block = 0; block < n / BLOCK; block++) {
        uint64_t *v = work + block * BLOCK, *c0 = v + n, *c1 = c0 + n;
        const size_t next = (block + 1) & (n / BLOCK - 1);
        forward_small_step(context, &t, work, 3, V_AND_E1, block);
        unpack(public_key, block, pk0);
        unpack(public_key + second, block, pk1);
        for (size_t i = 0; i < BLOCK; i += LANES) {
            prefetch_packed(ciphertext, block, i);
            prefetch_packed(ciphertext + second, block, i);
            prefetch_packed(public_key, next, i);
            prefetch_packed(public_key + second, next, i);
            const factor v_ntt = prepare(load(v + i));
            store(c0 + i, load(c0 + i) + multiply(load(pk0 + i), v_ntt));
            store(c1 + i, load(c1 + i) + multiply(load(pk1 + i), v_ntt));
        }
        pack(c0, ciphertext, block);
        pack(c1, ciphertext + second, block);
        for (size_t k = 0; k < 3; k++) {
            wipe_block(v + k * n);
        }
    }
}

// c0 = NTT(Δ m + e) − c1 sk, where c1 is expanded from a public seed. The seed and the noise are
// different blocks of the generator's stream, so neither tells anything of the other.
static void encrypt_seeded(const bd_context* context, bd_generator* generator,
                           const uint8_t* secret_key, const int64_t* m, size_t count,
                           unsigned shift, uint8_t* ciphertext, uint64_t* work) {
    const size_t n = (size_t)1 << context->parameters.log_n;
    uint32_t state[16], seed[8];
    open_stream(generator, state);
    draw_key(state, seed);
    sample_error(state, work, n);
    start_stream(seed, state);
    __builtin_memcpy(ciphertext, seed, BD_SEED_BYTES);
    for (size_t start = 0; start < count; start += BLOCK) {
        add_scaled(work, m, start, count, shift);
    }

    _Alignas(64) twiddles t;
    _Alignas(64) uint64_t c1[BLOCK], sk[BLOCK];
    for (size_t block = 0; block < n / BLOCK; block++) {
        uint64_t* c0 = work + block * BLOCK;
        sample_sixty_bits(state, c1);
        transpose_tiles(c1);
        unpack(secret_key, block, sk);
        forward_step(context, &t, work, 1, block);
        for (size_t i = 0; i < BLOCK; i += LANES) {
            prefetch_packed(ciphertext + BD_SEED_BYTES, block, i);
            prefetch_packed(secret_key, (block + 1) & (n / BLOCK - 1), i);
            store(c0 + i, load(c0 + i) + multiply(-load(c1 + i), prepare(load(sk + i))));
        }
        pack(c0, ciphertext + BD_SEED_BYTES, block);
        wipe_block(c0);
    }
    wipe(sk, sizeof sk);
}

// Algorithm 5: m = INTT(c0 + c1 sk) / Δ.
static void decrypt(const bd_context* context, const uint8_t* secret_key, const uint8_t* ciphertext,
                    unsigned shift, int64_t* m, size_t count, uint64_t* work) {
    const unsigned log_n = context->parameters.log_n;
    const size_t n = (size_t)1 << log_n;
    uint64_t *c1 = work + n, *sk = c1 + BLOCK;
    _Alignas(64) twiddles t;
    for (size_t block = 0; block < n / BLOCK; block++) {
        uint64_t* c0 = work + block * BLOCK;
        unpack(ciphertext, block, c0);
        unpack(ciphertext + BD_POLYNOMIAL_BYTES(log_n), block, c1);
        unpack(secret_key, block, sk);
        for (size_t i = 0; i < BLOCK; i += LANES) {
            store(c0 + i, fold(load(c0 + i) + multiply(load(c1 + i), prepare(load(sk + i)))));
        }
        inverse_step(context, &t, work, block);
    }
    // Adding (q0 − 1) / 2 before reducing and taking it off after gives the centred residue.
    const uint64_t half = BD_MODULUS / 2, rounding = (UINT64_C(1) << shift) >> 1;
    const factor inverse_n = prepare(splat(BD_MODULUS - (BD_MODULUS >> log_n)));
    for (size_t i = 0; i < n; i += LANES) {
        store(work + i, multiply_add(load(work + i), inverse_n, splat(half)) - half + rounding);
    }
    for (size_t i = 0; i < count; i++) {
        m[i] = (int64_t)work[i] >> shift;
    }
    wipe(work, (n + 2 * BLOCK) * sizeof *work);
}

// pk0 = NTT(e) − pk1 NTT(s).
static void keygen(const bd_context* context, bd_generator* generator, const uint64_t* given_pk1,
                   uint8_t* secret_key, uint8_t* public_key, uint64_t* work) {
    const size_t n = (size_t)1 << context->parameters.log_n;
    uint32_t state[16];
    open_stream(generator, state);
    sample(state, work, n);
    _Alignas(64) twiddles t;
    for (size_t block = 0; block < n / BLOCK; block++) {
        uint64_t *s = work + block * BLOCK, *pk0 = s + n, *pk1 = pk0 + n;
        forward_step(context, &t, work, 2, block);
        if (given_pk1) {
            __builtin_memcpy(pk1, given_pk1 + block * BLOCK, BLOCK * sizeof *pk1);
        } else {
            sample_uniform(state, pk1);
        }
        transpose_tiles(pk1);
        for (size_t i = 0; i < BLOCK; i += LANES) {
            store(pk0 + i, load(pk0 + i) + multiply(-load(pk1 + i), prepare(load(s + i))));
        }
        pack(s, secret_key, block);
        pack(pk0, public_key, block);
        pack(pk1, public_key + BD_POLYNOMIAL_BYTES(context->parameters.log_n), block);
    }
    wipe(state, sizeof state);
    wipe(work, 3 * n * sizeof *work);
}

#define KERNEL(name) {name, keystream, in_range, keygen, encrypt, encrypt_seeded, decrypt}

#endif
