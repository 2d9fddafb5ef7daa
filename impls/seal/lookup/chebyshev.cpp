#include "lookup/chebyshev.hpp"

#include <bit>
#include <cmath>

namespace lookup {
namespace {

using seal::Ciphertext;

std::size_t level_of(const Ciphertext& ciphertext) {
    return ciphertext.coeff_modulus_size() - 1;
}

}  // namespace

Chebyshev::Chebyshev(const seal::SEALContext& context, const seal::CKKSEncoder& encoder,
                     const seal::RelinKeys& keys, Ciphertext input)
    : encoder_(encoder), keys_(keys), evaluator_(context) {
    for (auto level = context.last_context_data(); level; level = level->prev_context_data()) {
        levels_.push_back(level);
    }
    powers_[1] = std::move(input);
}

Ciphertext Chebyshev::evaluate(const std::vector<double>& series, double scale) {
    baby_steps_ = std::size_t(1) << ((std::bit_width(series.size() - 1) + 1) / 2);
    return part(series, 0, scale);
}

Ciphertext Chebyshev::part(std::vector<double> series, std::size_t level, double scale) {
    const std::size_t degree = series.size() - 1;
    const double wide_scale = scale * prime(level + 1);
    const auto depth = std::size_t(std::bit_width(degree - 1));
    if (degree < baby_steps_ && level + depth < level_of(power(1))) {
        Ciphertext sum = scaled(power(1), series[1], level + 1, wide_scale);
        for (std::size_t k = 2; k <= degree; ++k) {
            evaluator_.add_inplace(sum, scaled(power(k), series[k], level + 1, wide_scale));
        }
        evaluator_.rescale_to_next_inplace(sum);
        sum.scale() = scale;
        add_constant(sum, series[0]);
        return sum;
    }
    // The series is quotient·T[n] + rest, as T[n + j] = 2·T[n]·T[j] − T[n − j].
    const std::size_t n = std::bit_floor(degree);
    std::vector<double> quotient{series[n]};
    for (std::size_t j = 1; n + j <= degree; ++j) {
        quotient.push_back(2 * series[n + j]);
        series[n - j] -= series[n + j];
    }
    series.resize(n);
    const Ciphertext& giant = power(n);
    Ciphertext sum = quotient.size() == 1
                         ? scaled(giant, quotient[0], level + 1, wide_scale)
                         : product(part(quotient, level + 1, wide_scale / giant.scale()), giant);
    evaluator_.rescale_to_next_inplace(sum);
    sum.scale() = scale;
    evaluator_.add_inplace(sum, part(series, level, scale));
    return sum;
}

// T[a + b] = 2·T[a]·T[b] − T[a − b]
const Ciphertext& Chebyshev::power(std::size_t degree) {
    if (!powers_.contains(degree)) {
        const std::size_t a = (degree + 1) / 2, b = degree / 2;
        Ciphertext result = product(power(a), power(b));
        evaluator_.add_inplace(result, Ciphertext(result));
        if (a == b) {
            add_constant(result, -1);
        } else {
            evaluator_.sub_inplace(result, scaled(power(1), 1, level_of(result), result.scale()));
        }
        evaluator_.rescale_to_next_inplace(result);
        powers_[degree] = std::move(result);
    }
    return powers_.at(degree);
}

Ciphertext Chebyshev::scaled(const Ciphertext& term, double factor, std::size_t level,
                             double scale) const {
    const auto id = levels_.at(level)->parms_id();
    const double own_scale = scale / term.scale();
    seal::Plaintext plain;
    // SEAL refuses a product with zero. One unit is no more than the rounding of any other factor.
    encoder_.encode(std::abs(factor) * own_scale < 1 ? 1 / own_scale : factor, id, own_scale,
                    plain);
    Ciphertext result;
    evaluator_.mod_switch_to(term, id, result);
    evaluator_.multiply_plain_inplace(result, plain);
    result.scale() = scale;
    return result;
}

Ciphertext Chebyshev::product(const Ciphertext& a, const Ciphertext& b) const {
    const auto& [lower, higher] = level_of(a) <= level_of(b) ? std::tie(a, b) : std::tie(b, a);
    Ciphertext result;
    evaluator_.mod_switch_to(higher, lower.parms_id(), result);
    evaluator_.multiply_inplace(result, lower);
    evaluator_.relinearize_inplace(result, keys_);
    return result;
}

void Chebyshev::add_constant(Ciphertext& sum, double constant) const {
    seal::Plaintext plain;
    encoder_.encode(constant, sum.parms_id(), sum.scale(), plain);
    evaluator_.add_plain_inplace(sum, plain);
}

double Chebyshev::prime(std::size_t level) const {
    return double(levels_.at(level)->parms().coeff_modulus().back().value());
}

}  // namespace lookup
