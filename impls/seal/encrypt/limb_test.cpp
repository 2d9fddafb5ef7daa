#include "encrypt/limb.hpp"

#include <doctest/doctest.h>

#include <random>
#include <vector>

using namespace encrypt::limb;
using std::uint64_t;

TEST_CASE("both kinds of product agree with 128-bit arithmetic, at the ends of every range") {
    std::mt19937_64 random;
    for (const uint64_t q : {97ULL, 0xffffee001ULL, 0x7fffffffe90001ULL, (1ULL << 61) - 1}) {
        const auto below = [&](uint64_t bound) {
            return std::array{uint64_t(0), bound - 1, random() % bound}[random() % 3];
        };
        std::vector<uint64_t> mask, operands, quotients, start, words, half_reduced;
        std::vector<std::int8_t> small;
        for (int i = 0; i < 20'001; ++i) {
            mask.push_back(below(4 * q));
            start.push_back(below(4 * q));
            words.push_back(below(~uint64_t(0)));
            half_reduced.push_back(below(2 * q));
            operands.push_back(below(q));
            quotients.push_back(uint64_t((__uint128_t(operands.back()) << 64) / q));
            small.push_back(std::int8_t(below(43) - 21));
        }
        const Factors key{operands.data(), quotients.data()};
        const uint64_t t = q - 2, t_quotient = uint64_t((__uint128_t(t) << 64) / q);
        for (const Products products : {Products::narrow, Products::wide}) {
            std::vector<uint64_t> sum = start, product = start, scaled = start,
                                  affine = half_reduced;
            add_affine(words.data(), {&t, &t_quotient}, q - 1, q, affine, products);
            multiply_add(mask.data(), key, q, sum, products);
            multiply(mask.data(), key, q, product, products);
            lift_scaled(small.data(), {&t, &t_quotient}, q, scaled, products);
            std::size_t faults = 0;
            for (std::size_t i = 0; i < start.size(); ++i) {
                const __uint128_t exact = __uint128_t(mask[i]) * operands[i];
                faults += sum[i] != (exact + start[i]) % q;
                faults += product[i] >= 2 * q || product[i] % q != exact % q;
                faults +=
                    affine[i] >= 4 * q ||
                    affine[i] % q != (__uint128_t(words[i]) * t + half_reduced[i] + q - 1) % q;
                faults += scaled[i] >= 2 * q || scaled[i] % q != (q - 2 * small[i]) % q;
            }
            CHECK(faults == 0);
        }
    }
}
