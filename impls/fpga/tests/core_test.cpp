#include <doctest/doctest.h>

#include <algorithm>

#include "Vcore1.h"
#include "Vcore2.h"
#include "Vcore4.h"
#include "Vcore8.h"
#include "driver.hpp"
#include "reference.hpp"

namespace {

using bench::Job;
using bench::Op;
using reference::Poly;
using reference::q;
using Driver = bench::Driver<Vcore4>;

constexpr std::size_t n = 64;
const Job seeding{.op = Op::seed, .seed = {1, 2, 3}};
const Poly zero(n);

Poly random_poly(unsigned seed, std::uint64_t bound = q) {
    std::mt19937_64 random(seed);
    Poly poly(n);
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

TEST_CASE_TEMPLATE("decryption is schoolbook multiplication", Core, Vcore1, Vcore2, Vcore4,
                   Vcore8) {
    bench::Driver<Core> driver(n);
    for (const Poly& s : {random_poly(1), Poly(n, q - 1)}) {
        const Poly c0 = random_poly(2), c1 = random_poly(3);
        Poly expected = reference::schoolbook(c1, s, c0);
        std::transform(expected.begin(), expected.end(), expected.begin(), reference::centre);
        CHECK(driver.run(decryption(ntt(s), ntt(c0), ntt(c1))).output == expected);
    }
}

TEST_CASE_TEMPLATE("encryption is schoolbook multiplication", Core, Vcore1, Vcore2, Vcore4,
                   Vcore8) {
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

TEST_CASE("the division by Delta rounds to nearest, halves up") {
    Driver driver(n);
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

TEST_CASE("scaling by Delta covers [-2^58, 2^58) and flags the rest") {
    Driver driver(n);
    for (const unsigned shift : {8u, 23u, 54u, 58u}) {
        const std::uint64_t limit = 1ull << (58 - shift);
        Poly message = zero;
        message[3] = limit - 1;
        message[4] = -limit;
        const auto good = run_seeded(driver, encryption(message, zero, shift));
        CHECK(good.error == 0);
        CHECK(driver.run(decryption(zero, half(good.output, 0), zero, shift)).output == message);
        for (const std::uint64_t bad : {limit, -limit - 1, 1ul << 63}) {
            message[n - 1] = bad;
            CHECK(driver.run(encryption(message, zero, shift)).error == bench::range_error);
        }
    }
}

TEST_CASE("random stalls on every port change nothing but the time") {
    Driver driver(n);
    for (Job job : {encryption(), decryption()}) {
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

TEST_CASE("a reset at any point of an operation leaves no trace") {
    Driver driver(n);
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

TEST_CASE("two encryptions in a row share no randomness") {
    Driver driver(n);
    const Poly first = run_seeded(driver, encryption(zero, Poly(n, 1))).output;
    const Poly second = driver.run(encryption(zero, Poly(n, 1))).output;
    // The first difference is that of v + e0; the second is large only if v has changed.
    const auto gap = [&](int part) {
        return largest(coefficients(driver, difference(half(first, part), half(second, part))));
    };
    CHECK((gap(0) > 2 && gap(0) <= 44));
    CHECK(gap(1) > std::int64_t(q / 4));
}

TEST_CASE("the core will not encrypt without a seed given since its last reset") {
    Driver driver(n);
    CHECK(driver.run(encryption()).error == bench::command_error);
    CHECK(run_seeded(driver, encryption()).error == 0);
    driver.reset();
    const auto refused = driver.run(encryption());
    CHECK(refused.error == bench::command_error);
    CHECK(refused.output.empty());
}

TEST_CASE("bad commands, coefficients and framing are flagged until the next command") {
    Driver driver(n);
    CHECK(driver.run({.op = Op{3}}).error == bench::command_error);
    CHECK(driver.run(decryption(zero, zero, zero, 59)).error == bench::command_error);
    for (const Job& good : {encryption(), decryption()}) {
        for (std::size_t last = good.op == Op::encrypt ? 2 * n : n; last <= good.input.size();
             last += n) {
            for (const std::uint64_t word : {q, 1ul << 60}) {
                Job bad = good;
                bad.input[last - 1] = word;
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
