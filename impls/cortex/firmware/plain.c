// The conventional CKKS client, Algorithms 1 and 2, on one ciphertext: floating-point encoding and
// every limb. It shares the C client's generator, samplers and packing. The output is the packed
// polynomials alone; keys are unpacked, in the NTT domain, and times 2^64.
#define LOG_LANES 0
#include "encoder.h"
#include "kernel/sample.h"

static bd_generator generator;

// Adds e0 to m, and keeps v and e1 in a byte each.
static void draw_noise(int64_t* m, int8_t* v, int8_t* e1, size_t n) {
    uint32_t state[16];
    uint64_t drawn[3 * BLOCK];
    open_stream(&generator, state);
    for (size_t start = 0; start < n; start += BLOCK) {
        sample(state, drawn, BLOCK);
        for (size_t i = 0; i < BLOCK; i++) {
            v[start + i] = (int8_t)drawn[i];
            m[start + i] += (int64_t)drawn[BLOCK + i];
            e1[start + i] = (int8_t)drawn[2 * BLOCK + i];
        }
    }
    wipe(state, sizeof state);
    wipe(drawn, sizeof drawn);
}

// Transforms `addend`, and packs pk v + addend.
static void mask(const uint64_t* pk, const uint64_t* v, uint64_t* addend, size_t n,
                 const multiplier* roots, modulus m, uint8_t* out) {
    rns_forward(addend, n, roots, m.q);
    SCALAR_LOOP
    for (size_t i = 0; i < n; i += 2, out += 15) {
        const uint64_t pair[2] = {montgomery_add(v[i], pk[i], addend[i], m),
                                  montgomery_add(v[i + 1], pk[i + 1], addend[i + 1], m)};
        pack_pair(pair, out);
    }
}

static void encrypt(const settings* given, const tables* t, const uint64_t* pk,
                    const double* values, uint8_t* out, uint64_t* work) {
    const size_t n = (size_t)1 << given->log_n, packed = BD_POLYNOMIAL_BYTES(given->log_n);
    int64_t* m = (int64_t*)work;
    uint64_t *v_ntt = work + n, *addend = work + 2 * n;
    int8_t *v = (int8_t*)(work + 3 * n), *e1 = v + n;
    encode(values, m, (complex_number*)addend, given, t);
    draw_noise(m, v, e1, n);
    for (size_t limb = 0; limb < given->limbs; limb++, pk += 2 * n, out += 2 * packed) {
        const modulus prime = t->moduli[limb];
        const multiplier* roots = t->roots + limb * n;
        for (size_t i = 0; i < n; i++) {
            v_ntt[i] = prime.q + (uint64_t)(int64_t)v[i];
            addend[i] = prime.q + (uint64_t)m[i];
        }
        rns_forward(v_ntt, n, roots, prime.q);
        mask(pk, v_ntt, addend, n, roots, prime, out);
        for (size_t i = 0; i < n; i++) {
            addend[i] = prime.q + (uint64_t)(int64_t)e1[i];
        }
        mask(pk + n, v_ntt, addend, n, roots, prime, out + packed);
    }
}

static void decrypt(const settings* given, const tables* t, const uint64_t* sk, const uint8_t* in,
                    double* values, uint64_t* work) {
    const size_t n = (size_t)1 << given->log_n, packed = BD_POLYNOMIAL_BYTES(given->log_n);
    const modulus prime = t->moduli[0];
    SCALAR_LOOP
    for (size_t i = 0; i < n; i += 2, in += 15) {
        uint64_t c0[2], c1[2];
        unpack_pair(in, c0);
        unpack_pair(in + packed, c1);
        work[i] = montgomery_add(c1[0], sk[i], c0[0], prime);
        work[i + 1] = montgomery_add(c1[1], sk[i + 1], c0[1], prime);
    }
    rns_inverse(work, n, t->roots, prime.q);
    SCALAR_LOOP
    for (size_t i = 0; i < n; i++) {
        const uint64_t x = lift(shoup(work[i], t->roots[0], prime.q) - prime.q, prime.q);
        work[i] = lift(x - prime.q / 2 - 1, prime.q) - prime.q / 2;
    }
    decode((int64_t*)work, values, (complex_number*)(work + n), given, t);
}

bd_status firmware(const buffer buffers[BUFFERS], operation wanted, bool preparing) {
    const settings* given = buffers[SETTINGS].data;
    if (preparing) {
        bd_seed(&generator, given->seed);
        return BD_OK;
    }
    const tables t = lay_out_tables(buffers[TABLES].data, given);
    void *key = buffers[KEY].data, *in = buffers[INPUT].data, *out = buffers[OUTPUT].data;
    if (wanted == ENCRYPT) {
        encrypt(given, &t, key, in, out, buffers[WORK].data);
    } else {
        decrypt(given, &t, key, in, out, buffers[WORK].data);
    }
    wipe(buffers[WORK].data, buffers[WORK].size);
    return BD_OK;
}
