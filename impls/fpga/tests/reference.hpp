// The ring by its definitions, with no fast algorithm, as the tests' reference.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace reference {

using Poly = std::vector<std::uint64_t>;
using Wide = unsigned __int128;
constexpr std::uint64_t q = (1ull << 60) - (1ull << 18) + 1;

inline std::uint64_t mul(std::uint64_t a, std::uint64_t b) {
    return Wide{a} * b % q;
}

inline std::uint64_t lift(std::int64_t value) {
    return value < 0 ? q + value : value;
}

inline std::int64_t centre(std::uint64_t value) {
    return value > q / 2 ? value - q : value;
}

// Entry i is the polynomial's value at psi^(2 rev(i) + 1), where rev reverses the bits of i.
inline Poly evaluations(const Poly& poly, std::uint64_t psi) {
    Poly values(poly.size());
    std::uint64_t point = psi;
    for (std::size_t k = 0; k < poly.size(); ++k, point = mul(point, mul(psi, psi))) {
        std::size_t reversed = 0;
        for (int bit = 0; bit < std::countr_zero(poly.size()); ++bit) {
            reversed = 2 * reversed + (k >> bit & 1);
        }
        for (std::size_t i = poly.size(); i-- > 0;) {
            values[reversed] = (mul(values[reversed], point) + poly[i]) % q;
        }
    }
    return values;
}

// a b + c modulo X^N + 1.
inline Poly schoolbook(const Poly& a, const Poly& b, Poly c) {
    const std::size_t n = a.size();
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            const std::uint64_t term = mul(a[i], b[j]);
            c[(i + j) % n] = (c[(i + j) % n] + (i + j < n ? term : q - term)) % q;
        }
    }
    return c;
}

}  // namespace reference
