// Goodness of fit, for the tests of the samplers and of whole ciphertexts.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace encrypt::test {

// Pearson's test, with a bound that a right sampler passes all but once in 10^9 times or less.
template <typename Values, typename Classify>
bool fits(const Values& values, const std::vector<double>& chances, Classify classify) {
    std::vector<double> counts(chances.size());
    for (const auto value : values) {
        const auto index = std::size_t(classify(value));
        if (index >= counts.size()) {
            return false;
        }
        ++counts[index];
    }
    double statistic = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const double expected = chances[i] * double(values.size());
        statistic += std::pow(counts[i] - expected, 2) / expected;
    }
    // Laurent and Massart's tail bound for chi-squared, at e^-21.
    const double freedom = double(counts.size() - 1);
    return statistic < freedom + 2 * std::sqrt(21 * freedom) + 2 * 21;
}

template <typename Values>
bool is_ternary(const Values& values) {
    return fits(values, {1 / 3., 1 / 3., 1 / 3.}, [](auto value) { return value + 1; });
}

// 42 fair coins less 21, with the tails beyond 7 pooled so that every class is well filled.
template <typename Values>
bool is_centred_binomial(const Values& values) {
    const auto classify = [](std::int64_t value) {
        return std::abs(value) > 21 ? -1 : std::clamp<std::int64_t>(value, -7, 7) + 7;
    };
    std::vector<double> chances(15);
    double chance = std::ldexp(1.0, -42);
    for (int heads = 0; heads <= 42; ++heads) {
        chances[std::size_t(classify(heads - 21))] += chance;
        chance *= double(42 - heads) / (heads + 1);
    }
    return fits(values, chances, classify);
}

// Both the high and the low bits.
template <typename Values>
bool is_uniform(const Values& values, std::uint64_t modulus) {
    const std::vector<double> chances(16, 1 / 16.);
    return fits(values, chances, [&](auto value) { return __uint128_t(value) * 16 / modulus; }) &&
           fits(values, chances, [](auto value) { return value % 16; });
}

}  // namespace encrypt::test
