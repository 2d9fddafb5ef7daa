// Stock SEAL for one parameter set: encoding, decoding, and the objects that all variants share.
#pragma once

#include <seal/seal.h>

#include <optional>
#include <span>
#include <vector>

namespace encrypt {

class Scheme {
public:
    // `scale` matters only to CKKS.
    Scheme(const seal::SEALContext& context, double scale);

    // The constant polynomial, which holds the value in every slot.
    void encode(double value, seal::Plaintext& plain) const;
    // One value a slot; the slots left over hold zero.
    void encode(std::span<const double> values, seal::Plaintext& plain) const;
    // Every slot. BFV and BGV values are centred on zero.
    std::vector<double> decode(const seal::Plaintext& plain) const;

    // A public-key encryption of zero to which any encoded value can be added.
    void encrypt_zero(const seal::Encryptor& encryptor, seal::Ciphertext& zero) const;

    std::size_t slots() const { return reals_ ? reals_->slot_count() : integers_->slot_count(); }
    // The level of fresh ciphertexts: every prime but the special one.
    const seal::SEALContext::ContextData& level() const { return *context.first_context_data(); }
    seal::scheme_type type() const { return level().parms().scheme(); }

    const seal::SEALContext context;
    const double scale;
    const seal::Evaluator evaluator;

private:
    std::optional<seal::CKKSEncoder> reals_;
    std::optional<seal::BatchEncoder> integers_;
};

// The residue of a whole number of any size.
std::uint64_t residue(double whole, const seal::Modulus& modulus);

// The value modulo the plain modulus. Throws for a fraction.
std::uint64_t plain_residue(double value, const seal::Modulus& plain_modulus);

}  // namespace encrypt
