// The loops of tuned encryption over one limb: a polynomial's residues modulo one prime q < 2^61.
// None branches on the data.
#pragma once

#include <cstdint>
#include <span>

namespace encrypt::limb {

using Limb = std::span<std::uint64_t>;

// Constants w below q, each with Shoup's quotient floor(2^64 w / q).
struct Factors {
    const std::uint64_t *operands, *quotients;
};

// Whether products are made eight at a time from 32-bit halves, or one at a time at full width.
enum class Products { narrow, wide };
Products fastest_products();

// limb = small, below 2q.
void lift(const std::int8_t* small, std::uint64_t q, Limb limb);

// limb = small * factor for a single factor, below 2q.
void lift_scaled(const std::int8_t* small, Factors factor, std::uint64_t q, Limb limb,
                 Products products = fastest_products());

// limb += words * factor + bias, for any words and a bias below q. It arrives below 2q and leaves
// below 4q.
void add_affine(const std::uint64_t* words, Factors factor, std::uint64_t bias, std::uint64_t q,
                Limb limb, Products products = fastest_products());

// limb += small. It arrives below 2q and leaves below q.
void add_small(const std::int8_t* small, std::uint64_t q, Limb limb);

// limb = mask * key, below 2q.
void multiply(const std::uint64_t* mask, Factors key, std::uint64_t q, Limb limb,
              Products products = fastest_products());

// limb += mask * key. It arrives below 4q and leaves below q.
void multiply_add(const std::uint64_t* mask, Factors key, std::uint64_t q, Limb limb,
                  Products products = fastest_products());

}  // namespace encrypt::limb
