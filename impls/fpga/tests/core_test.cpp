#include <doctest/doctest.h>

#include <algorithm>
#include <type_traits>

#include "Vcore1.h"
#include "Vcore2.h"
#include "Vcore4.h"
#include "Vcore8.h"
#include "Vlong.h"
#include "Vtuned1.h"
#include "Vtuned2.h"
#include "Vtuned4.h"
#include "Vtuned8.h"
#include "driver.hpp"
#include "reference.hpp"

#define EVERY_CORE Vcore1, Vcore2, Vcore4, Vcore8, Vtuned1, Vtuned2, Vtuned4, Vtuned8
// The tuned core's schedule turns on its butterflies and ports.
#define EVERY_SCHEDULE Vcore4, Vtuned1, Vtuned2, Vtuned4, Vtuned8
#define BOTH_CORES Vcore4, Vtuned4

namespace {

using bench::Job;
using bench::Op;
using reference::Poly;
using reference::q;

constexpr std::size_t n = 64;
const Job seeding{.op = Op::seed, .seed = {1, 2, 3}};
const Poly zero(n);

Poly random_poly(unsigned seed, std::uint64_t bound = q, std::size_t size = n) {
    std::mt19937_64 random(seed);
    Poly poly(size);
    std::generate(poly.begin(), poly.end(), [&] { return random() % bound; });
    return poly;
}

Poly ntt(const Poly& poly) {
    return reference::evaluations(poly, TEST_PSI);
}

Poly joined(Poly first, const Poly& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Poly half(const Poly& ciphertext, std::size_t which) {
    return {ciphertext.begin() + which * n, ciphertext.begin() + (which + 1) * n};
}

Job encryption(const Poly& message = random_poly(1, 1000), const Poly& pk0 = random_poly(2),
               unsigned shift = 20) {
    return {.op = Op::encrypt, .shift = shift, .seed = {7}, .input = joined(message, pk0)};
}

Job decryption(const Poly& key = random_poly(3), const Poly& c0 = random_poly(4),
               const Poly& c1 = random_poly(5), unsigned shift = 0) {
    return {.op = Op::decrypt, .shift = shift, .input = joined(joined(key, c0), c1)};
}

template <typename AnyDriver>
bench::Outcome run_seeded(AnyDriver& driver, const Job& job) {
    driver.run(seeding);
    return driver.run(job);
}

// Coefficients of a polynomial in the NTT domain, by the core's own inverse transform.
template <typename AnyDriver>
Poly coefficients(AnyDriver& driver, const Poly& values) {
    Poly poly = driver.run(decryption(zero, values, zero)).output;
    std::transform(poly.begin(), poly.end(), poly.begin(), reference::lift);
    return poly;
}

Poly difference(Poly a, const Poly& b) {
    for (std::size_t i = 0; i < n; ++i) {
        a[i] = (a[i] + q - b[i]) % q;
    }
    return a;
}

std::int64_t largest(const Poly& poly) {
    std::int64_t size = 0;
    for (const auto value : poly) {
        size = std::max(size, std::abs(reference::centre(value)));
    }
    return size;
}

}  // namespace

TEST_CASE_TEMPLATE("decryption is schoolbook multiplication", Core, EVERY_CORE) {
    bench::Driver<Core> driver(n);
    for (const Poly& s : {random_poly(1), Poly(n, q - 1)}) {
        const Poly c0 = random_poly(2), c1 = random_poly(3);
        Poly expected = reference::schoolbook(c1, s, c0);
        std::transform(expected.begin(), expected.end(), expected.begin(), reference::centre);
        CHECK(driver.run(decryption(ntt(s), ntt(c0), ntt(c1))).output == expected);
    }
}

TEST_CASE_TEMPLATE("encryption is schoolbook multiplication", Core, EVERY_CORE) {
    // Seeding again repeats the noise, so that chosen keys and messages can lay it bare.
    bench::Driver<Core> driver(n);
    const auto c0 = [&](const Poly& message, const Poly& pk0) {
        return half(run_seeded(driver, encryption(message, pk0, 0)).output, 0);
    };
    const Poly e0 = coefficients(driver, c0(zero, zero));
    const Poly v = difference(coefficients(driver, c0(zero, Poly(n, 1))), e0);
    CHECK(largest(v) == 1);
    CHECK((largest(e0) > 3 && largest(e0) <= 21));

    const Poly message = random_poly(1, 1ull << 58), pk0 = random_poly(2);
    const Poly noisy = difference(message, difference(zero, e0));
    CHECK(c0(message, ntt(pk0)) == ntt(reference::schoolbook(pk0, v, noisy)));
}

TEST_CASE_TEMPLATE("the division by Delta rounds to nearest, halves up", Core, BOTH_CORES) {
    bench::Driver<Core> driver(n);
    Poly poly = random_poly(1);
    const Poly edges = {0, 1, q - 1, q / 2, q / 2 + 1, 511, 512, q - 512, q - 513};
    std::copy(edges.begin(), edges.end(), poly.begin());
    for (const unsigned shift : {0u, 1u, 10u, 54u, 58u}) {
        const Poly output = driver.run(decryption(zero, ntt(poly), zero, shift)).output;
        for (std::size_t i = 0; i < n; ++i) {
            const std::int64_t rounded = reference::centre(poly[i]) + ((1ll << shift) >> 1);
            REQUIRE(std::int64_t(output[i]) == rounded >> shift);
        }
    }
}

TEST_CASE_TEMPLATE("scaling by Delta covers [-2^58, 2^58) and flags the rest", Core, BOTH_CORES) {
    bench::Driver<Core> driver(n);
    for (const unsigned shift : {8u, 23u, 54u, 58u}) {
        const std::uint64_t limit = 1ull << (58 - shift);
        Poly message = zero;
        message[3] = limit - 1;
        message[4] = -limit;
        const auto good = run_seeded(driver, encryption(message, zero, shift));
        CHECK(good.error == 0);
        CHECK(driver.run(decryption(zero, half(good.output, 0), zero, shift)).output == message);
        for (const std::uint64_t bad : {limit, -limit - 1, 1ul << 63}) {
            for (const std::size_t place : {0ul, n - 1}) {
                Poly refused = message;
                refused[place] = bad;
                CHECK(driver.run(encryption(refused, zero, shift)).error == bench::range_error);
            }
        }
    }
}

TEST_CASE_TEMPLATE("random stalls on every port change nothing but the time", Core, EVERY_SCHEDULE,
                   Vlong) {
    const std::size_t size = std::is_same_v<Core, Vlong> ? 256 : n;
    const auto poly = [&](unsigned seed) { return random_poly(seed, q, size); };
    bench::Driver<Core> driver(size);
    for (Job job :
         {encryption(random_poly(1, 1000, size), poly(2)), decryption(poly(3), poly(4), poly(5))}) {
        const auto smooth = run_seeded(driver, job);
        for (const unsigned in : {0, 30, 90}) {
            for (const unsigned out : {10, 50, 97}) {
                job.input_stall_percent = in;
                job.output_stall_percent = out;
                const auto stalled = run_seeded(driver, job);
                CHECK(stalled.output == smooth.output);
                CHECK(stalled.error == 0);
                CHECK(stalled.cycles > smooth.cycles);
            }
        }
    }
}

TEST_CASE_TEMPLATE("a reset at any point of an operation leaves no trace", Core, BOTH_CORES) {
    bench::Driver<Core> driver(n);
    for (const Job& job : {encryption(), decryption()}) {
        const auto whole = run_seeded(driver, job);
        Job cut = job;
        for (cut.abandon_after = 1; cut.abandon_after < whole.cycles; cut.abandon_after += 7) {
            cut.output_stall_percent = cut.abandon_after % 2 * 80;
            run_seeded(driver, cut);
            driver.reset();
            const auto again = run_seeded(driver, job);
            REQUIRE(again.output == whole.output);
            REQUIRE(again.cycles == whole.cycles);
        }
    }
}

TEST_CASE_TEMPLATE("two encryptions in a row share no randomness", Core, BOTH_CORES) {
    bench::Driver<Core> driver(n);
    const Poly first = run_seeded(driver, encryption(zero, Poly(n, 1))).output;
    const Poly second = driver.run(encryption(zero, Poly(n, 1))).output;
    // The first difference is that of v + e0; the second is large only if v has changed.
    const auto gap = [&](int part) {
        return largest(coefficients(driver, difference(half(first, part), half(second, part))));
    };
    CHECK((gap(0) > 2 && gap(0) <= 44));
    CHECK(gap(1) > std::int64_t(q / 4));
}

TEST_CASE_TEMPLATE("stalls neither repeat nor skip the next encryption's randomness", Core,
                   BOTH_CORES) {
    bench::Driver<Core> driver(n);
    const Poly first = run_seeded(driver, encryption()).output;
    const Poly second = driver.run(encryption()).output;
    Job stalled = encryption();
    stalled.input_stall_percent = stalled.output_stall_percent = 70;
    CHECK(run_seeded(driver, stalled).output == first);
    driver.run(decryption());
    CHECK(driver.run(stalled).output == second);
    CHECK(second != first);
}

TEST_CASE_TEMPLATE("both seeds count from their first byte to their last", Core, BOTH_CORES) {
    bench::Driver<Core> driver(n);
    const Poly usual = run_seeded(driver, encryption()).output;
    const std::size_t size = driver.seed_bytes;
    for (const std::size_t i : {0ul, size / 2 - 1, size / 2, size - 1}) {
        Job secret = seeding, with_other_pk1 = encryption();
        secret.seed[i] ^= 0x80;
        with_other_pk1.seed[i] ^= 0x80;
        driver.run(secret);
        REQUIRE(half(driver.run(encryption()).output, 0) != half(usual, 0));
        REQUIRE(half(run_seeded(driver, with_other_pk1).output, 1) != half(usual, 1));
    }
}

TEST_CASE_TEMPLATE("the core will not encrypt without a seed given since its last reset", Core,
                   BOTH_CORES) {
    bench::Driver<Core> driver(n);
    CHECK(driver.run(encryption()).error == bench::command_error);
    const auto whole = run_seeded(driver, encryption());
    CHECK(whole.error == 0);
    Job cut = encryption();
    for (const std::uint64_t cycle : {25ul, whole.cycles - 10, whole.cycles}) {
        cut.abandon_after = cycle;
        run_seeded(driver, cut);
        driver.reset();
        const auto refused = driver.run(encryption());
        CHECK(refused.error == bench::command_error);
        CHECK(refused.output.empty());
    }
}

TEST_CASE_TEMPLATE("bad commands, coefficients and framing are flagged until the next command",
                   Core, BOTH_CORES) {
    bench::Driver<Core> driver(n);
    CHECK(driver.run({.op = Op{3}}).error == bench::command_error);
    CHECK(driver.run(decryption(zero, zero, zero, 59)).error == bench::command_error);
    for (const Job& good : {encryption(), decryption()}) {
        for (std::size_t last = good.op == Op::encrypt ? 2 * n : n; last <= good.input.size();
             last += n) {
            for (const auto& [word, back] : {std::pair{q, 1}, {1ul << 60, 1}, {q, 2}}) {
                Job bad = good;
                bad.input[last - back] = word;
                CHECK(run_seeded(driver, bad).error == bench::range_error);
            }
        }
        for (const std::size_t word : {5ul, n - 1}) {
            Job bad = good;
            bad.misframed_word = word;
            CHECK(driver.run(bad).error == bench::framing_error);
        }
        CHECK(driver.run(good).error == 0);
    }
}
