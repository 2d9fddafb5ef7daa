#include "encrypt/message.hpp"

#include <seal/util/croots.h>
#include <seal/util/dwthandler.h>
#include <seal/util/scalingvariant.h>
#include <seal/util/uintarithsmallmod.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "encrypt/vectorised.hpp"

namespace encrypt {
namespace {

using namespace seal;
using std::uint64_t;
using Complex = std::complex<double>;

constexpr int digit_bits = 62;
constexpr uint64_t offset = uint64_t(1) << digit_bits;

VECTORISED void round_to_digits(const Complex* halves, double factor, std::span<uint64_t> digits) {
    const std::size_t half = digits.size() / 2;
    for (std::size_t i = 0; i < half; ++i) {
        digits[i] = offset + uint64_t(std::int64_t(std::nearbyint(halves[i].real() * factor)));
        digits[half + i] =
            offset + uint64_t(std::int64_t(std::nearbyint(halves[i].imag() * factor)));
    }
}

}  // namespace

// A real polynomial is known by its remainder modulo X^(N/2) - i, which holds its upper half as
// imaginary parts. That is the left branch of SEAL's transform, so one of half the size will do.
Message::Message(const Scheme& scheme, const MemoryPoolHandle& secrets)
    : scheme_(scheme),
      digits_(scheme.level().parms().poly_modulus_degree(), secrets),
      plain_(1, secrets),
      halves_(secrets) {
    if (scheme.type() != scheme_type::ckks) {
        return;
    }
    const std::size_t degree = digits_.size();
    const int log_degree = std::countr_zero(degree);
    const util::ComplexRoots roots(2 * degree, MemoryManager::GetPool());
    halves_.resize(degree / 2);
    inverse_roots_.emplace_back();  // SEAL's transform skips the first.
    for (std::size_t blocks = degree / 4; blocks > 0; blocks /= 2) {
        for (std::size_t i = 0; i < blocks; ++i) {
            const std::size_t power = util::reverse_bits(2 * blocks + i, log_degree);
            inverse_roots_.push_back(std::conj(roots.get_root(power)));
        }
    }
    // Slot j is the value at the root to the power 3^j; a real value is its conjugate's too.
    for (std::size_t slot = 0, power = 1; slot < degree / 2; ++slot) {
        const std::size_t left = power % 4 == 1 ? power : 2 * degree - power;
        slot_places_.push_back(std::uint32_t(util::reverse_bits(left / 2, log_degree)));
        power = power * 3 % (2 * degree);
    }
}

void Message::set(double value) {
    is_constant_ = true;
    if (scheme_.type() == scheme_type::ckks) {
        constant_ = std::round(value * scheme_.scale);
        return require_room(constant_, value);
    }
    require_plain(value);
    constant_ = value;
    scheme_.encode(value, plain_);
}

void Message::set(std::span<const double> values) {
    if (values.size() > scheme_.slots()) {
        throw std::invalid_argument(std::to_string(values.size()) + " values do not fit " +
                                    std::to_string(scheme_.slots()) + " slots");
    }
    is_constant_ = false;
    if (scheme_.type() == scheme_type::ckks) {
        return interpolate(values);
    }
    std::ranges::for_each(values, [&](double value) { require_plain(value); });
    scheme_.encode(values, plain_);
    std::transform(plain_.data(), plain_.data() + digits_.size(), digits_.begin(),
                   [](uint64_t coefficient) { return offset + coefficient; });
}

void Message::interpolate(std::span<const double> values) {
    std::fill(halves_.begin(), halves_.end(), 0);
    double largest = 0;
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
        if (!(std::abs(values[slot]) <= largest)) {
            largest = std::abs(values[slot]);
            // A coefficient is a mean of the values, each turned by a root.
            require_room(largest * scheme_.scale, values[slot]);
        }
        halves_[slot_places_[slot]] = values[slot];
    }
    util::DWTHandler<Complex, Complex, double>().transform_from_rev(
        halves_.begin(), std::countr_zero(halves_.size()), inverse_roots_.data());
    // What a shared exponent drops lies below the 53 bits of the transform.
    std::frexp(largest * scheme_.scale, &exponent_);
    exponent_ = std::max(exponent_ - (digit_bits - 1), 0);
    const double factor = std::ldexp(scheme_.scale / double(halves_.size()), -exponent_);
    round_to_digits(halves_.cbegin(), factor, {digits_.begin(), digits_.size()});
}

void Message::add_to(limb::Limb limb, const Modulus& q) const {
    if (is_constant_) {
        limb[0] += residue(constant_, q);
        return;
    }
    util::MultiplyUIntModOperand unit;
    unit.set(util::exponentiate_uint_mod(2, uint64_t(exponent_), q), q);
    const uint64_t bias = util::negate_uint_mod(util::multiply_uint_mod(offset, unit, q), q);
    limb::add_affine(digits_.cbegin(), {&unit.operand, &unit.quotient}, bias, q.value(), limb);
}

void Message::add_scaled_to(Ciphertext& ciphertext) const {
    util::multiply_add_plain_with_scaling_variant(plain_, scheme_.level(), *util::iter(ciphertext));
}

void Message::require_plain(double value) const {
    const uint64_t t = scheme_.level().parms().plain_modulus().value();
    if (value != std::trunc(value) || !(std::abs(value) < double(t))) {
        throw std::invalid_argument(std::to_string(value) + " is not an integer below " +
                                    std::to_string(t) + " in size");
    }
}

void Message::require_room(double coefficient, double value) const {
    const int bits = scheme_.level().total_coeff_modulus_bit_count();
    if (!(std::abs(coefficient) < std::ldexp(1.0, bits - 2))) {
        throw std::invalid_argument(std::to_string(value) + " does not fit the modulus");
    }
}

}  // namespace encrypt
