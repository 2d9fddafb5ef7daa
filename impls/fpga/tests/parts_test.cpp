#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <cmath>
#include <cstring>
#include <map>
#include <random>
#include <string>

#include "Vparts.h"
#include "reference.hpp"

namespace {

using reference::q;
using reference::Wide;
using Counts = std::map<int, double>;
constexpr std::uint64_t top = (1ull << 60) - 1;

struct Parts : Vparts {
    Parts() {
        rst_ni = load_i = 0;
        tick();
        rst_ni = 1;
    }

    void tick(int cycles = 1) {
        for (int edge = 0; edge < 2 * cycles; ++edge) {
            clk_i = edge % 2;
            eval();
        }
    }

    void hold(std::uint64_t a, std::uint64_t b, int cycles) {
        a_i = a;
        b_i = b;
        tick(cycles);
    }

    void load(const std::string& key_and_iv) {
        std::uint8_t bytes[32] = {};
        for (std::size_t i = 0; i < key_and_iv.size() / 2; ++i) {
            bytes[i] = std::stoi(key_and_iv.substr(2 * i, 2), nullptr, 16);
        }
        std::memcpy(seed_i.data(), bytes, sizeof seed_i);
        std::memcpy(long_seed_i.data(), bytes, sizeof long_seed_i);
        load_i = 1;
        tick();
        load_i = 0;
    }
};

std::vector<std::uint64_t> edge_values() {
    std::vector<std::uint64_t> values = {0, 1, 2, q / 2, q / 2 + 1, q - 2, q - 1, q - (1 << 18)};
    for (const int bit : {17, 18, 20, 34, 40, 42, 51, 59}) {  // where slices and folds meet
        values.insert(values.end(), {(1ull << bit) - 1, 1ull << bit});
    }
    return values;
}

std::string hex(const void* data, std::size_t size) {
    std::string text;
    for (std::size_t i = 0; i < size; ++i) {
        const std::uint8_t byte = static_cast<const std::uint8_t*>(data)[i];
        text += {"0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
    }
    return text;
}

int signed6(unsigned bits) {
    return int(bits ^ 32) - 32;
}

// Pearson's statistic against its mean plus six standard deviations.
void check_fit(const Counts& seen, const Counts& probability, int samples) {
    double statistic = 0, covered = 0;
    for (const auto& [value, p] : probability) {
        const double count = seen.count(value) ? seen.at(value) : 0;
        statistic += std::pow(count - p * samples, 2) / (p * samples);
        covered += count;
    }
    const double freedom = probability.size() - 1;
    CHECK(covered == samples);
    CHECK(statistic < freedom + 6 * std::sqrt(2 * freedom));
}

Counts equally_likely(int first, int count) {
    Counts probability;
    for (int i = 0; i < count; ++i) {
        probability[first + i] = 1.0 / count;
    }
    return probability;
}

}  // namespace

TEST_CASE("modular arithmetic is right at the edge values") {
    Parts parts;
    for (const auto a : edge_values()) {
        for (const auto b : edge_values()) {
            parts.hold(a, b, 13);
            REQUIRE(parts.sum_o == (a + b) % q);
            REQUIRE(parts.difference_o == (a + q - b) % q);
            REQUIRE(parts.product_o == reference::mul(a, b));
        }
    }
}

TEST_CASE("reduction is right around multiples of q0 and up to 2^120 - 1") {
    Parts parts;
    auto factors = edge_values();
    factors.insert(factors.end(), {q, top});
    std::vector<Wide> values;
    for (const auto a : factors) {
        for (const auto b : factors) {
            values.insert(values.end(), {Wide{a} << 60 | b, Wide{a} * q + b});
        }
    }
    for (const Wide value : values) {
        parts.hold(value >> 60, value & top, 5);
        REQUIRE(parts.reduced_o == std::uint64_t(value % q));
    }
}

TEST_CASE("the multiplier takes new operands every cycle") {
    Parts parts;
    std::mt19937_64 random(1);
    std::vector<std::uint64_t> products;
    for (std::size_t cycle = 0; cycle < 5000; ++cycle) {
        parts.hold(random() % q, random() % q, 1);
        products.push_back(reference::mul(parts.a_i, parts.b_i));
        REQUIRE((cycle < 12 || parts.product_o == products[cycle - 12]));
    }
}

TEST_CASE("Trivium gives eSTREAM's vectors at both widths") {
    const struct {
        std::string key_and_iv;
        std::size_t offset;
        std::string stream;
    } vectors[] = {
        {"8000000000000000000000000000000000000000", 0, "38EB86FF730D7A9CAF8DF13A4420540D"},
        {"8000000000000000000000000000000000000000", 448, "EBF14772061C210843C18CEA2D2A275A"},
        {"0000000000000000000000000000000000000000", 0, "FBE0BF265859051B517A2E4E239FC97F"},
        {"0053A6F94C9FF24598EB0D74DB42A91077DE45AC", 0, "F4CD954A717F26A7D6930830C4E7CF08"},
        {"0053A6F94C9FF24598EB0D74DB42A91077DE45AC", 65536, "011A0D7EC32FA102C66C164CFCB189AE"},
    };
    Parts parts;
    for (const auto& vector : vectors) {
        parts.load(vector.key_and_iv);
        std::string narrow, wide;
        for (std::size_t cycle = 0; cycle < vector.offset / 8 + 32; ++cycle, parts.tick()) {
            narrow += hex(&parts.narrow_o, parts.narrow_valid_o ? 8 : 0);
            wide += hex(parts.wide_o.data(), parts.wide_valid_o ? 16 : 0);
        }
        CHECK(narrow.substr(2 * vector.offset, 32) == vector.stream);
        CHECK(wide.substr(2 * vector.offset, 32) == vector.stream);
    }
}

TEST_CASE("Kreyvium gives the published vectors, and the same stream at both widths") {
    const std::string zeros(32, '0');
    const struct {
        std::string key_and_iv;
        std::string stream;
    } vectors[] = {
        // That of its designers' reference code, and then those of tfhe-rs.
        {std::string(32, '5') + std::string(32, '1'), "91C5ED009B"},
        {zeros + zeros, "26DCF1F4BC0F1922"},
        {"01" + zeros.substr(2) + zeros, "4FD421D4DA3D2C8A"},
        {zeros + "01" + zeros.substr(2), "C9217BA0D762ACA1"},
        {"0053A6F94C9FF24598EB0000000000000D74DB42A91077DE45AC000000000000", "D1F0303482061111"},
    };
    Parts parts;
    for (const auto& vector : vectors) {
        parts.load(vector.key_and_iv);
        std::string narrow, wide;
        for (int cycle = 0; cycle < 50; ++cycle, parts.tick()) {
            narrow += hex(parts.one_block_o.data(), parts.kreyvium_valid_o & 1 ? 16 : 0);
            wide += hex(parts.two_blocks_o.data(), parts.kreyvium_valid_o & 2 ? 32 : 0);
        }
        CHECK(narrow.substr(0, vector.stream.size()) == vector.stream);
        CHECK(wide.substr(0, narrow.size()) == narrow);
    }
}

TEST_CASE("the samplers have their distributions, and are independent") {
    constexpr int samples = 40000, tail = 10;  // rarer errors are pooled with those of size `tail`
    Parts parts;
    parts.load("000102030405060708090A0B0C0D0E0F10111213");
    parts.tick(32);
    Counts e0, e1, v, pk1_high, pk1_low;
    double e0_e1 = 0, e1_v = 0;
    for (int i = 0; i < samples; ++i, parts.tick()) {
        ++e0[std::clamp(signed6(parts.e0_o), -tail, tail)];
        ++e1[std::clamp(signed6(parts.e1_o), -tail, tail)];
        ++v[signed6(parts.v_o)];
        ++pk1_high[parts.pk1_o >> 54];
        ++pk1_low[parts.pk1_o & 63];
        e0_e1 += signed6(parts.e0_o) * signed6(parts.e1_o);
        e1_v += signed6(parts.e1_o) * signed6(parts.v_o);
    }
    Counts binomial;
    double p = std::pow(0.5, 42);
    for (int heads = 0; heads <= 42; p *= double(42 - heads) / (heads + 1), ++heads) {
        binomial[std::clamp(heads - 21, -tail, tail)] += p;
    }
    check_fit(e0, binomial, samples);
    check_fit(e1, binomial, samples);
    check_fit(v, equally_likely(-1, 3), samples);
    check_fit(pk1_high, equally_likely(0, 64), samples);
    check_fit(pk1_low, equally_likely(0, 64), samples);
    CHECK(std::abs(e0_e1) < 5 * std::sqrt(samples * 10.5 * 10.5));
    CHECK(std::abs(e1_v) < 5 * std::sqrt(samples * 10.5 * 2 / 3));
}

TEST_CASE("the ternary sampler cuts its range into thirds") {
    Parts parts;
    constexpr std::uint64_t third = (1ull << 44) / 3;
    for (const std::uint64_t word : {0ul, third, third + 1, 2 * third, 2 * third + 1, 3 * third}) {
        parts.hold(word, 0, 2);
        CHECK(signed6(parts.ternary_o) == int(3 * word >> 44) - 1);
    }
}

TEST_CASE("the uniform sampler rejects q0 and above") {
    Parts parts;
    for (const std::uint64_t word : {0ul, q - 1, q, q + 1, top, q - 2}) {
        parts.hold(word, 0, 1);
        CHECK(parts.uniform_valid_o == (word < q));
        CHECK((word >= q || parts.uniform_o == word));
    }
}

TEST_CASE("the block sampler drops a block with either value at q0 or above") {
    Parts parts;
    for (const auto& [first, second] : {std::pair{q, 1ul}, {1ul, q}, {top, top}}) {
        parts.hold(first, second, 1);
        CHECK(parts.block_valid_o == 0);
        CHECK(parts.block_taken_o == 3);
    }
    parts.hold(q - 1, 7, 0);
    parts.eval();
    CHECK((parts.block_valid_o == 3 && parts.block_taken_o == 2 && parts.block_word_o == q - 1));
    CHECK((parts.block_first_o == q - 1 && parts.block_second_o == 7));
    parts.tick();
    CHECK((parts.block_valid_o == 3 && parts.block_taken_o == 3 && parts.block_word_o == 7));
}
