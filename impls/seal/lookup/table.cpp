#include "lookup/table.hpp"

#include <bit>
#include <cmath>
#include <string>

#include "common/context.hpp"

namespace lookup {
namespace {

// A table takes a scalar product for each entry.
constexpr int most_index_bits = 16;
constexpr int most_prime_bits = 60;
constexpr int most_plain_bits = most_prime_bits - 1;
// Below this, the largest ring has too few primes that allow batching.
constexpr int least_plain_bits = 20;

struct Ring {
    std::size_t degree;
    int secure_modulus_bits;
};
constexpr Ring rings[] = {{8192, 214}, {16384, 430}, {32768, 868}};

std::vector<std::int64_t> entries(const assay::Request& load, const std::string& name,
                                  std::size_t count) {
    auto values = load.input<std::int64_t>(name).data;
    if (values.size() != count) {
        throw std::invalid_argument("'" + name + "' must have " + std::to_string(count) +
                                    " entries, not " + std::to_string(values.size()));
    }
    return values;
}

void require_at_most(int bits, int limit, const std::string& what) {
    if (bits > limit) {
        throw assay::Declined(what + " takes " + std::to_string(bits) +
                              " bits; the limit on batched BFV is " + std::to_string(limit));
    }
}

}  // namespace

Table::Table(const assay::Request& load) {
    if (!load.arg<assay::Json>("reduction").is_null()) {
        throw assay::Declined("symmetry and tails need a comparison, which is not written for BFV");
    }
    const auto shape = load.arg<assay::Json>("table");
    index_bits = shape.at("index_bits");
    low_bits = shape.at("low_bits");
    const bool has_knots = shape.at("kind") == "knots";
    shift = has_knots ? low_bits + shape.at("extra_bits").get<int>() : 0;
    // A prime of one bit more is above every result.
    const int plain_bits = shape.at("output_bits").get<int>() + shift + 1;
    require_at_most(index_bits, most_index_bits, "the index");
    require_at_most(plain_bits, most_plain_bits, "the plain modulus");

    const std::size_t cells = std::size_t(1) << index_bits;
    std::vector<std::int64_t> heights, rises;
    if (has_knots) {
        const auto knots = entries(load, "knots", cells + 1);
        for (std::size_t cell = 0; cell < cells; ++cell) {
            heights.push_back(knots[cell] << low_bits);
            rises.push_back(knots[cell + 1] - knots[cell]);
        }
    } else {
        heights = entries(load, "entries", cells);
    }
    for (const Ring& ring : rings) {
        ring_degree = ring.degree;
        plain_modulus =
            seal::PlainModulus::Batching(ring_degree, std::max(plain_bits, least_plain_bits));
        base = interpolate(heights, std::int64_t(plain_modulus.value()));
        slope = interpolate(rises, std::int64_t(plain_modulus.value()));
        const int needed = modulus_bits_needed();
        const int count = (needed + most_prime_bits - 1) / most_prime_bits;
        const int size = std::max((needed + count - 1) / count, plain_modulus.bit_count() + 1);
        if ((count + 1) * size <= ring.secure_modulus_bits) {
            prime_bits.assign(count + 1, size);
            return;
        }
    }
    throw assay::Declined("no secure ring of degree up to 32768 has room for the noise");
}

// An estimate from SEAL's usual noise growth. Every run reports the budget that was left.
int Table::modulus_bits_needed() const {
    constexpr int fresh_noise_bits = 8, margin_bits = 10;
    const int plain_bits = plain_modulus.bit_count();
    const int product_bits = plain_bits + int(std::bit_width(ring_degree)) - 1;
    const auto scaling_bits = [](const Coefficients& table) {
        double squares = 1;
        for (const std::int64_t coefficient : table) {
            squares += double(coefficient) * double(coefficient);
        }
        return int(std::ceil(std::log2(squares) / 2));
    };
    const int sloped_bits = slope.empty() ? 0 : scaling_bits(slope) + product_bits;
    return plain_bits + fresh_noise_bits + product_depth(index_bits) * product_bits +
           std::max(scaling_bits(base), sloped_bits) + margin_bits;
}

seal::SEALContext Table::make_context() const {
    return common::make_context(seal::scheme_type::bfv, ring_degree,
                                common::coeff_modulus(ring_degree, prime_bits),
                                plain_modulus.value());
}

}  // namespace lookup
