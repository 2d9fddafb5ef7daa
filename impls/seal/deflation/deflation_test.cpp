#include <doctest/doctest.h>

#include <numbers>

#include "deflation/dft.hpp"

namespace deflation {
namespace {

Slots multiply(const std::vector<Factor>& factors, Slots x) {
    for (const Factor& factor : factors) {
        Slots y(x.size());
        for (std::size_t k = 0; k < factor.diagonals.size(); k++) {
            for (std::size_t j = 0; j < x.size(); j++) {
                y[j] +=
                    factor.diagonals[k][j] * x[(j + factor.first + k * factor.stride) % x.size()];
            }
        }
        x = y;
    }
    return x;
}

TEST_CASE("the factors multiply to the decoding matrix and to its inverse") {
    constexpr std::size_t slots = 128, coefficient = 5, reversed = 80;
    Slots unit(slots);
    unit[reversed] = 1;
    for (const std::size_t factors : {1, 2, 3, 7}) {
        const Slots column = multiply(decoding(slots, factors), unit);
        const Slots back = multiply(encoding(slots, factors), column);
        for (std::size_t j = 0; j < slots; j++) {
            const double exponent = double(rotation_element(2 * slots, j) * coefficient);
            const auto expected = std::polar(1.0, std::numbers::pi * exponent / (2 * slots));
            CHECK(std::abs(column[j] - expected) < 1e-12);
            CHECK(std::abs(back[j] - unit[j]) < 1e-12);
        }
    }
}

TEST_CASE("a message of two limbs comes back from the wire, and no other length is accepted") {
    const wire::Ring ring = describe(make_context(256, primes(256, {30})), 54);
    wire::Words polynomial(512);
    for (std::size_t i = 0; i < polynomial.size(); i++) {
        polynomial[i] = ring.moduli[i / 256] - 1 - i * i;
    }
    wire::Bytes file;
    for (const std::size_t values : {300, 44}) {
        wire::append(file, wire::Kind::ciphertext, ring, {polynomial.data(), polynomial.data()},
                     values);
    }
    CHECK(wire::read_message(file, ring, false).at(1).polynomials[1] == polynomial);
    CHECK_THROWS(wire::read_message(file, ring, true));
    CHECK_THROWS(wire::read_message(file, ring.first(1), false));
    for (const std::size_t size :
         {0ul, 31ul, 39ul, file.size() / 2, file.size() - 1, file.size() + 1}) {
        wire::Bytes other = file;
        other.resize(size);
        CHECK_THROWS(wire::read(other, wire::Kind::ciphertext));
    }
    std::memcpy(file.data() + 40, &wire::q0, 8);
    CHECK_THROWS_WITH(wire::read(file, wire::Kind::ciphertext), doctest::Contains("not below"));
}

}  // namespace
}  // namespace deflation
