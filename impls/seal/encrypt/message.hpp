// A plaintext polynomial that is left untransformed, so that it can ride through an error's NTT.
#pragma once

#include <seal/seal.h>

#include <complex>
#include <memory>
#include <span>

#include "encrypt/limb.hpp"
#include "encrypt/scheme.hpp"

namespace encrypt {

class Message {
public:
    // `secrets` holds all that depends on the values.
    Message(const Scheme& scheme, const seal::MemoryPoolHandle& secrets);

    // The value in every slot.
    void set(double value);
    // One value a slot, in the order of SEAL's encoders; the slots left over hold zero.
    void set(std::span<const double> values);

    // CKKS and BGV. The limb arrives below 2q and leaves below 4q.
    void add_to(limb::Limb limb, const seal::Modulus& q) const;
    // BFV, which scales the message by q/t.
    void add_scaled_to(seal::Ciphertext& ciphertext) const;

private:
    void require_plain(double value) const;
    void require_room(double coefficient, double value) const;
    void interpolate(std::span<const double> values);

    const Scheme& scheme_;
    bool is_constant_ = true;
    double constant_ = 0;
    // Coefficient i is (digits_[i] - 2^62) * 2^exponent_.
    seal::DynArray<std::uint64_t> digits_;
    int exponent_ = 0;
    seal::Plaintext plain_;

    // CKKS.
    std::vector<std::complex<double>> inverse_roots_;
    std::vector<std::uint32_t> slot_places_;
    seal::DynArray<std::complex<double>> halves_;
};

}  // namespace encrypt
