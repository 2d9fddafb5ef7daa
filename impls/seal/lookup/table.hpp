// One of Ripple's tables, and the smallest BFV parameters that evaluate it.
#pragma once

#include "assay/messages.hpp"
#include "lookup/multilinear.hpp"

namespace lookup {

// A slot's result is (base[m] + slope[m]·ℓ) >> shift, for index m and low bits ℓ. BFV cannot
// divide, so the client shifts after decrypting. Only `bior` has a slope.
struct Table {
    // Declines a table that batched BFV cannot evaluate.
    explicit Table(const assay::Request& load);

    seal::SEALContext make_context() const;

    int index_bits, low_bits, shift = 0;
    std::size_t ring_degree = 0;
    std::vector<int> prime_bits;
    seal::Modulus plain_modulus;
    Coefficients base, slope;

private:
    int modulus_bits_needed() const;
};

}  // namespace lookup
