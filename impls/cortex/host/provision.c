// What the device's owner prepares on a computer: keys, and the conventional client's tables.
#define LOG_LANES 0
#include <math.h>

#include "kernel/sample.h"
#include "tables.h"

static uint64_t times(uint64_t a, uint64_t b, uint64_t q) {
    return (uint64_t)((unsigned __int128)a * b % q);
}

static uint64_t times_2_64(uint64_t a, uint64_t q) {
    return (uint64_t)(((unsigned __int128)a << 64) % q);
}

static multiplier with_quotient(uint64_t w, uint64_t q) {
    return (multiplier){w, (uint64_t)(((unsigned __int128)w << 64) / q)};
}

static void fill_limb(const tables* t, size_t limb, unsigned log_n, uint64_t q, uint64_t psi) {
    uint64_t inverse = q, power = 1;
    for (int bits = 3; bits < 64; bits *= 2) {  // Newton's step doubles the correct bits
        inverse *= 2 - q * inverse;
    }
    t->moduli[limb] = (modulus){q, inverse};
    multiplier* roots = t->roots + (limb << log_n);
    for (size_t i = 0; i < (size_t)1 << log_n; i++, power = times(power, psi, q)) {
        roots[reverse_bits(i, log_n)] = with_quotient(power, q);
    }
    roots[0] = with_quotient(q - (q >> log_n), q);
}

// Node `node` of the FFT's tree works modulo X^k - ζ^exponent, where ζ^N = -1.
static void fill_fft(const tables* t, size_t n, size_t node, size_t exponent, uint16_t* places) {
    if (node >= n / 2) {
        places[exponent / 4] = (uint16_t)(node - n / 2);
        return;
    }
    const double angle = M_PI * (double)(exponent / 2) / (double)n;
    t->fft_roots[node] = (complex_number){cos(angle), sin(angle)};
    fill_fft(t, n, 2 * node, exponent / 2, places);
    fill_fft(t, n, 2 * node + 1, exponent / 2 + n, places);
}

size_t table_bytes(const settings* given) {
    return lay_out_tables(NULL, given).bytes;
}

// `primes` and `roots` have an entry for each limb. Slot j is the value at ζ^(5^j).
void make_tables(const settings* given, const uint64_t* primes, const uint64_t* roots,
                 void* memory) {
    const size_t n = (size_t)1 << given->log_n;
    const tables t = lay_out_tables(memory, given);
    for (size_t limb = 0; limb < given->limbs; limb++) {
        fill_limb(&t, limb, given->log_n, primes[limb], roots[limb]);
    }
    uint16_t places[1 << (BD_MAX_LOG_N - 1)];
    fill_fft(&t, n, 1, n / 2, places);
    for (size_t j = 0, exponent = 1; j < n / 2; j++, exponent = 5 * exponent % (2 * n)) {
        t.slot_places[j] = places[exponent / 4];
    }
}

// One secret, with its public key at every limb: pk0 = e - pk1 s. All are in the NTT domain and
// times 2^64. `secret` has a polynomial for each limb, `public_key` two, and `work` three in all.
void make_keys(const settings* given, void* memory, uint64_t* secret, uint64_t* public_key,
               uint64_t* work) {
    const size_t n = (size_t)1 << given->log_n;
    const tables t = lay_out_tables(memory, given);
    bd_generator generator;
    uint32_t state[16];
    bd_seed(&generator, given->seed);
    open_stream(&generator, state);
    sample(state, work, n);
    for (size_t limb = 0; limb < given->limbs; limb++) {
        const uint64_t q = t.moduli[limb].q;
        uint64_t *s = secret + limb * n, *pk0 = public_key + 2 * limb * n, *pk1 = pk0 + n;
        for (size_t i = 0; i < n; i++) {
            s[i] = q + work[i];
            pk0[i] = q + work[n + i];
        }
        rns_forward(s, n, t.roots + limb * n, q);
        rns_forward(pk0, n, t.roots + limb * n, q);
        for (size_t start = 0; start < n; start += BLOCK) {
            sample_uniform(state, pk1 + start);  // modulo q0, which is within 2^-30 of q
        }
        for (size_t i = 0; i < n; i++) {
            pk0[i] = times_2_64(pk0[i] + q - times(pk1[i], s[i], q), q);
            pk1[i] = times_2_64(pk1[i], q);
            s[i] = times_2_64(s[i], q);
        }
    }
}
