// The arithmetic, the NTT, the generator and the samplers, against independent references.
#include <math.h>

#define LOG_LANES 0
#include "../src/kernel/sample.h"
#include "support.h"

void transform_portable(const bd_context* context, uint64_t* polynomial);

static uint64_t reduced(__int128 x) {
    return (uint64_t)((x % BD_MODULUS + BD_MODULUS) % BD_MODULUS);
}

static uint64_t power(uint64_t base, size_t exponent) {
    uint64_t result = 1;
    for (; exponent; exponent /= 2, base = reduced((__int128)base * base)) {
        result = exponent % 2 ? reduced((__int128)result * base) : result;
    }
    return result;
}

// Within ±7·2^60, and mostly next to a place where some limb wraps.
static int64_t awkward_operand(void) {
    static const unsigned edges[] = {18, 28, 31, 32, 59, 60};
    const int64_t limit = INT64_C(7) << 60, anywhere = (int64_t)draw() % limit;
    const int64_t edge = INT64_C(1) << edges[draw() % 6], nudge = (int64_t)(draw() % 3) - 1;
    const int64_t near_modulus = ((int64_t)(draw() % 13) - 6) * (int64_t)BD_MODULUS + nudge;
    return (int64_t[]){anywhere, anywhere / edge * edge + nudge, near_modulus}[draw() % 3];
}

static void products_are_right_and_within_their_bounds(void) {
    for (int trial = 0; trial < 300000; trial++) {
        const int64_t x = awkward_operand(), w = awkward_operand();
        int64_t addend;
        do {
            addend = awkward_operand();
        } while (addend < -5.9 * 0x1p60 || addend > 6.9 * 0x1p60);
        const int64_t lazy = (int64_t)multiply((vec)x, prepare((vec)w));
        CHECK(reduced(lazy) == reduced((__int128)x * w));
        CHECK(lazy > -0.95 * 0x1p60 && lazy < 1.95 * 0x1p60);
        CHECK(multiply_add((vec)x, prepare((vec)w), (vec)addend) ==
              reduced((__int128)x * w + addend));
    }
}

static void small_products_are_right_and_within_their_bounds(void) {
    for (int trial = 0; trial < 100000; trial++) {
        const int64_t x = (int64_t)draw() % (1 << 16), w = awkward_operand();
        const int64_t lazy = (int64_t)multiply_small((vec)x, split((vec)w));
        CHECK(reduced(lazy) == reduced((__int128)x * w));
        CHECK(lazy > -0x1p45 && lazy < 0x1p60 + 0x1p45);
    }
}

// Around every multiple of q0 and of 2^60 in its range, where the quotient steps.
static void least_is_exact_at_each_step(void) {
    for (__int128 k = -6; k <= 8; k++) {
        for (int nudge = -2; nudge <= 2; nudge++) {
            const __int128 edges[] = {k * BD_MODULUS + nudge, k * (INT64_C(1) << 60) + nudge};
            CHECK(least((vec)edges[0]) == reduced(edges[0]));
            CHECK(least((vec)edges[1]) == reduced(edges[1]));
        }
    }
}

static void the_ntt_evaluates_at_the_documented_points(unsigned log_n, uint64_t psi) {
    const size_t n = (size_t)1 << log_n;
    bd_context context;
    CHECK(bd_init(&context, (bd_parameters){log_n, 54, psi}) == BD_OK);
    uint64_t *given = malloc(n * 8), *found = malloc(n * 8);
    for (size_t i = 0; i < n; i++) {
        given[i] = found[i] = (uint64_t)((int64_t)draw() >> 5);
    }
    transform_portable(&context, found);
    for (int trial = 0; trial < 24; trial++) {
        const size_t entry = trial < 2 ? (size_t)trial * (n - 1) : draw() % n;
        const uint64_t point = power(psi, 2 * reverse_bits(entry, log_n) + 1);
        uint64_t value = 0;
        for (size_t i = n; i-- > 0;) {
            value = reduced((__int128)value * point + (int64_t)given[i]);
        }
        CHECK(reduced((int64_t)found[entry]) == value);
    }
    free(given);
    free(found);
}

// RFC 8439: §2.3.2, and the first two vectors of A.1.
static void chacha20_gives_the_published_blocks(void) {
    static const uint32_t published[3][16] = {
        {0xe4e7f110, 0x15593bd1, 0x1fdd0f50, 0xc47120a3, 0xc7f4d1c7, 0x0368c033, 0x9aaa2204,
         0x4e6cd4c3, 0x466482d2, 0x09aa9f07, 0x05d7c214, 0xa2028bd9, 0xd19c12b5, 0xb94e16de,
         0xe883d0cb, 0x4e3c50a2},
        {0xade0b876, 0x903df1a0, 0xe56a5d40, 0x28bd8653, 0xb819d2bd, 0x1aed8da0, 0xccef36a8,
         0xc70d778b, 0x7c5941da, 0x8d485751, 0x3fe02477, 0x374ad8b8, 0xf4b8436a, 0x1ca11815,
         0x69b687c3, 0x8665eeb2},
        {0xbee7079f, 0x7a385155, 0x7c97ba98, 0x0d082d73, 0xa0290fcb, 0x6965e348, 0x3e53c612,
         0xed7aee32, 0x7621b729, 0x434ee69c, 0xb03371d5, 0xd539d874, 0x281fed31, 0x45fb0a51,
         0x1f0ae1ac, 0x6f4d794b}};
    uint32_t state[16], out[BLOCK];
    bd_generator zeros;
    bd_seed(&zeros, (const uint8_t[BD_SEED_BYTES]){0});
    open_stream(&zeros, state);
    CHECK(memcmp(zeros.key, published[1], sizeof zeros.key) == 0);
    CHECK(state[COUNTER] == 16);  // The block that became the key is never noise.
    state[COUNTER] = 0;
    keystream(state, out);
    for (size_t w = 0; w < 16; w++) {
        CHECK(out[16 * w] == published[1][w] && out[16 * w + 1] == published[2][w]);
    }
    for (uint32_t w = 0; w < 8; w++) {
        state[4 + w] = 0x03020100 + 0x04040404 * w;
    }
    memcpy(state + COUNTER, (const uint32_t[]){1, 0x09000000, 0x4a000000, 0}, 16);
    keystream(state, out);
    for (size_t w = 0; w < 16; w++) {
        CHECK(out[16 * w] == published[0][w]);
    }
}

static void samplers_have_their_distributions(void) {
    size_t counts[3] = {0};
    for (uint32_t bits = 0; bits < 4096; bits++) {
        counts[ternary(bits) + 1]++;
    }
    CHECK(counts[0] == 1366 && counts[1] == 1365 && counts[2] == 1365);
    for (int trial = 0; trial < 100000; trial++) {
        const uint32_t a = (uint32_t)draw(), b = (uint32_t)draw();
        CHECK((int32_t)error(a, b) == __builtin_popcount(a) + __builtin_popcount(b & 1023) - 21);
    }

    // The three polynomials share words of the stream, and must still be uncorrelated.
    enum { N = 1 << 16 };
    static uint64_t drawn[3][N];
    uint32_t state[16];
    open_stream(&(bd_generator){{1}, true}, state);
    sample(state, (uint64_t*)drawn, N);
    const double deviation[3] = {sqrt(2.0 / 3), sqrt(10.5), sqrt(10.5)};
    for (size_t j = 0; j < 3; j++) {
        for (size_t k = 0; k <= j; k++) {
            double sum = 0;
            for (size_t i = 0; i < N; i++) {
                sum += (double)((int64_t)drawn[j][i] * (int64_t)drawn[k][i]);
            }
            CHECK(fabs(sum / N / deviation[j] / deviation[k] - (j == k)) < 6 / sqrt(N));
        }
    }

    // So do neighbouring blocks of a lone error.
    sample_error(state, drawn[0], N);
    for (size_t apart = 0; apart < 3; apart++) {
        double sum = 0;
        for (size_t i = 0; i < N; i++) {
            sum += (double)((int64_t)drawn[0][i] * (int64_t)drawn[0][(i + apart * BLOCK) % N]);
        }
        CHECK(fabs(sum / N / 10.5 - (apart == 0)) < 6 / sqrt(N));
    }

    uint64_t block[BLOCK], any = 0, all = UINT64_MAX;
    sample_uniform(state, block);
    for (size_t i = 0; i < BLOCK; i++) {
        any |= block[i];
        all &= block[i];
    }
    CHECK(any == LOW_60_BITS && all == 0);
}

int main(void) {
    products_are_right_and_within_their_bounds();
    small_products_are_right_and_within_their_bounds();
    least_is_exact_at_each_step();
    for (unsigned log_n = BD_MIN_LOG_N; log_n <= BD_MAX_LOG_N; log_n++) {
        the_ntt_evaluates_at_the_documented_points(log_n, bd_default_psi(log_n));
    }
    the_ntt_evaluates_at_the_documented_points(16, UINT64_C(18043022392882));  // OpenFHE's root
    chacha20_gives_the_published_blocks();
    samplers_have_their_distributions();
}
