// The CKKS decoding matrix and its inverse, as a few sparse factors in the clear.
#pragma once

#include "deflation/chain.hpp"

namespace deflation {

// y[j] = Σ diagonals[k][j] · x[j + first + k·stride], with indices modulo the number of slots.
struct Factor {
    std::size_t first, stride;
    std::vector<Slots> diagonals;
};

// In the order of application. With w[k] = a[k] + i·a[k + N/2] for coefficients a, `encoding` takes
// a's slots to w in bit-reversed order, and `decoding` takes them back.
std::vector<Factor> encoding(std::size_t slots, std::size_t factors);
std::vector<Factor> decoding(std::size_t slots, std::size_t factors);

}  // namespace deflation
