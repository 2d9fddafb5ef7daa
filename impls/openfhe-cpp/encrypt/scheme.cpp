#include "encrypt/scheme.hpp"

#include <cmath>

namespace encrypt {
namespace {

using lbcrypto::DCRTPoly;
using lbcrypto::Plaintext;

// Of a whole number of any size.
NativeInteger residue(double whole, const NativeInteger& modulus) {
    const int shift = whole == 0 ? 0 : std::max(std::ilogb(whole) - 62, 0);
    const NativeInteger digits(std::uint64_t(std::ldexp(std::abs(whole), -shift)));
    const auto magnitude = digits.ModMul(NativeInteger(2).ModExp(shift, modulus), modulus);
    return whole < 0 ? NativeInteger(0).ModSub(magnitude, modulus) : magnitude;
}

std::int64_t centred(double value, std::uint64_t t) {
    if (!std::isfinite(value) || value != std::trunc(value)) {
        throw std::invalid_argument("BFV and BGV hold integers, not " + std::to_string(value));
    }
    return std::int64_t(std::remainder(value, double(t)));
}

}  // namespace

Scheme::Scheme(Context context)
    : context(context), keys(context->KeyGen()), constant_(encode_to_keep(0)) {}

const Plaintext& Scheme::encode(double value) {
    overwrite(*constant_, value);
    return constant_;
}

Plaintext Scheme::encode_to_keep(double value) const {
    Plaintext plain = encode(std::array{1.0});
    // BFV scales a plaintext by q/t in this form.
    if (context->getSchemeId() == lbcrypto::BFVRNS_SCHEME) {
        plain->SetFormat(COEFFICIENT);
    }
    overwrite(*plain, value);
    return plain;
}

// OpenFHE's encoders would spend an FFT and an NTT on a constant, which would blur every ratio.
void Scheme::overwrite(lbcrypto::PlaintextImpl& plain, double value) const {
    const std::uint64_t t = parameters().GetPlaintextModulus();
    const double constant = holds_reals() ? std::round(value * plain.GetScalingFactor())
                                          : double((centred(value, t) + t) % t);
    for (auto& limb : plain.GetElement<DCRTPoly>().GetAllElements()) {
        const NativeInteger term = residue(constant, limb.GetModulus());
        const bool transformed = limb.GetFormat() == EVALUATION;
        std::fill_n(&limb[0], limb.GetLength(), transformed ? term : NativeInteger(0));
        limb[0] = term;
    }
}

Plaintext Scheme::encode(std::span<const double> values) const {
    if (holds_reals()) {
        return context->MakeCKKSPackedPlaintext(std::vector(values.begin(), values.end()));
    }
    std::vector<std::int64_t> integers;
    for (const double value : values) {
        integers.push_back(centred(value, parameters().GetPlaintextModulus()));
    }
    return context->MakePackedPlaintext(integers);
}

// The context's own method would transform a BFV plaintext there and back again.
void Scheme::add(Ciphertext& ciphertext, const Plaintext& plain) const {
    context->GetScheme()->EvalAddInPlace(ciphertext, plain);
}

std::vector<double> Scheme::decrypt(const Ciphertext& ciphertext) const {
    Plaintext plain;
    // Under a single prime, OpenFHE's decoder ignores that a product has the scale twice.
    if (holds_reals() && ciphertext->GetNoiseScaleDeg() == 2 &&
        ciphertext->GetElements().front().GetNumOfElements() == 1) {
        const Ciphertext as_fresh = ciphertext->Clone();
        as_fresh->SetNoiseScaleDeg(1);
        std::vector<double> values = decrypt(as_fresh);
        for (double& value : values) {
            value /= constant_->GetScalingFactor();
        }
        return values;
    }
    context->Decrypt(keys.secretKey, ciphertext, &plain);
    if (holds_reals()) {
        return plain->GetRealPackedValue();
    }
    return {plain->GetPackedValue().begin(), plain->GetPackedValue().end()};
}

}  // namespace encrypt
