#include "encrypt/limb.hpp"

#include <algorithm>

#include "encrypt/vectorised.hpp"

namespace encrypt::limb {
namespace {

using std::uint64_t;

// From [0, 2 bound) to [0, bound).
inline uint64_t reduce_once(uint64_t value, uint64_t bound) {
    return std::min(value, value - bound);
}

// Shoup's product, below 2q.
struct WideProduct {
    uint64_t operator()(uint64_t x, uint64_t operand, uint64_t quotient, uint64_t q) const {
        return x * operand - uint64_t((__uint128_t(x) * quotient) >> 64) * q;
    }
};

// The same for vector units, which lack the high half of a product. Leaving out the carries of the
// low halves makes the estimate at most 2 too small.
struct NarrowProduct {
    uint64_t operator()(uint64_t x, uint64_t operand, uint64_t quotient, uint64_t q) const {
        const uint64_t estimate = (x >> 32) * (quotient >> 32) +
                                  (((x >> 32) * std::uint32_t(quotient)) >> 32) +
                                  ((std::uint32_t(x) * (quotient >> 32)) >> 32);
        return reduce_once(x * operand - estimate * q, 2 * q);
    }
};

// limb[i] = term(product, i, limb[i]). Inlined, so that it is compiled with each of its callers.
template <typename Term>
[[gnu::always_inline]] inline void fill(Limb limb, Products products, Term term) {
    uint64_t* __restrict words = limb.data();
    if (products == Products::narrow) {
        for (std::size_t i = 0; i < limb.size(); ++i) {
            words[i] = term(NarrowProduct(), i, words[i]);
        }
        return;
    }
    for (std::size_t i = 0; i < limb.size(); ++i) {
        words[i] = term(WideProduct(), i, words[i]);
    }
}

}  // namespace

Products fastest_products() {
#ifdef __x86_64__
    return __builtin_cpu_supports("x86-64-v4") ? Products::narrow : Products::wide;
#else
    return Products::wide;
#endif
}

VECTORISED void lift(const std::int8_t* __restrict small, uint64_t q, Limb limb) {
    for (std::size_t i = 0; i < limb.size(); ++i) {
        limb[i] = q + uint64_t(small[i]);
    }
}

VECTORISED void lift_scaled(const std::int8_t* small, Factors factor, uint64_t q, Limb limb,
                            Products products) {
    const uint64_t operand = *factor.operands, quotient = *factor.quotients;
    fill(limb, products, [=](auto product, std::size_t i, uint64_t) {
        return product(q + uint64_t(small[i]), operand, quotient, q);
    });
}

VECTORISED void add_affine(const uint64_t* words, Factors factor, uint64_t bias, uint64_t q,
                           Limb limb, Products products) {
    const uint64_t operand = *factor.operands, quotient = *factor.quotients;
    fill(limb, products, [=](auto product, std::size_t i, uint64_t term) {
        return reduce_once(term + bias, 2 * q) + product(words[i], operand, quotient, q);
    });
}

VECTORISED void add_small(const std::int8_t* __restrict small, uint64_t q, Limb limb) {
    for (std::size_t i = 0; i < limb.size(); ++i) {
        limb[i] = reduce_once(reduce_once(limb[i] + q + uint64_t(small[i]), 2 * q), q);
    }
}

VECTORISED void multiply(const uint64_t* mask, Factors key, uint64_t q, Limb limb,
                         Products products) {
    fill(limb, products, [=](auto product, std::size_t i, uint64_t) {
        return product(mask[i], key.operands[i], key.quotients[i], q);
    });
}

VECTORISED void multiply_add(const uint64_t* mask, Factors key, uint64_t q, Limb limb,
                             Products products) {
    fill(limb, products, [=](auto product, std::size_t i, uint64_t term) {
        const uint64_t sum =
            reduce_once(term, 2 * q) + product(mask[i], key.operands[i], key.quotients[i], q);
        return reduce_once(reduce_once(sum, 2 * q), q);
    });
}

}  // namespace encrypt::limb
