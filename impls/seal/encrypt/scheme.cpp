#include "encrypt/scheme.hpp"

#include <seal/util/uintarithsmallmod.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace encrypt {

using namespace seal;

Scheme::Scheme(const SEALContext& context, double scale)
    : context(context), scale(type() == scheme_type::ckks ? scale : 1.0), evaluator(context) {
    if (type() == scheme_type::ckks) {
        reals_.emplace(context);
    } else {
        integers_.emplace(context);
    }
}

void Scheme::encode(double value, Plaintext& plain) const {
    if (reals_) {
        reals_->encode(value, scale, plain);
    } else {
        plain.resize(1);
        plain[0] = plain_residue(value, level().parms().plain_modulus());
    }
}

void Scheme::encode(std::span<const double> values, Plaintext& plain) const {
    if (reals_) {
        reals_->encode(std::vector<double>(values.begin(), values.end()), scale, plain);
        return;
    }
    std::vector<std::uint64_t> residues(values.size());
    std::ranges::transform(values, residues.begin(), [&](double value) {
        return plain_residue(value, level().parms().plain_modulus());
    });
    integers_->encode(residues, plain);
}

std::vector<double> Scheme::decode(const Plaintext& plain) const {
    if (reals_) {
        std::vector<double> values;
        reals_->decode(plain, values);
        return values;
    }
    std::vector<std::int64_t> values;
    integers_->decode(plain, values);
    return {values.begin(), values.end()};
}

void Scheme::encrypt_zero(const Encryptor& encryptor, Ciphertext& zero) const {
    encryptor.encrypt_zero(zero);
    zero.scale() = scale;
}

std::uint64_t residue(double whole, const Modulus& modulus) {
    int exponent = 0;
    std::frexp(whole, &exponent);
    const int shift = std::max(exponent - 63, 0);
    const auto digits = std::uint64_t(std::ldexp(std::abs(whole), -shift));
    const std::uint64_t magnitude = util::multiply_uint_mod(
        digits, util::exponentiate_uint_mod(2, std::uint64_t(shift), modulus), modulus);
    return whole < 0 ? util::negate_uint_mod(magnitude, modulus) : magnitude;
}

std::uint64_t plain_residue(double value, const Modulus& plain_modulus) {
    if (!std::isfinite(value) || value != std::trunc(value)) {
        throw std::invalid_argument("BFV and BGV hold integers, not " + std::to_string(value));
    }
    return residue(value, plain_modulus);
}

}  // namespace encrypt
