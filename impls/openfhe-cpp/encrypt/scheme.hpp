// Stock OpenFHE for one parameter set and key pair: what all variants share.
#pragma once

#include <openfhe.h>

#include <span>
#include <vector>

namespace encrypt {

using Ciphertext = lbcrypto::Ciphertext<lbcrypto::DCRTPoly>;
using Context = lbcrypto::CryptoContext<lbcrypto::DCRTPoly>;

class Scheme {
public:
    // Makes the keys.
    explicit Scheme(Context context);

    // The constant polynomial, which holds the value in every slot. Valid until the next call.
    const lbcrypto::Plaintext& encode(double value);
    // The same in a plaintext of its own.
    lbcrypto::Plaintext encode_to_keep(double value) const;
    // One value a slot.
    lbcrypto::Plaintext encode(std::span<const double> values) const;

    Ciphertext encrypt(double value) { return context->Encrypt(keys.publicKey, encode(value)); }
    void add(Ciphertext& ciphertext, double value) { add(ciphertext, encode(value)); }
    void add(Ciphertext& ciphertext, const lbcrypto::Plaintext& plain) const;
    // Every slot. BFV and BGV values are centred on zero.
    std::vector<double> decrypt(const Ciphertext& ciphertext) const;

    std::size_t slots() const { return context->GetRingDimension() / (holds_reals() ? 2 : 1); }
    const lbcrypto::CryptoParametersRNS& parameters() const {
        return dynamic_cast<const lbcrypto::CryptoParametersRNS&>(*context->GetCryptoParameters());
    }

    const Context context;
    const lbcrypto::KeyPair<lbcrypto::DCRTPoly> keys;

private:
    bool holds_reals() const { return context->getSchemeId() == lbcrypto::CKKSRNS_SCHEME; }
    void overwrite(lbcrypto::PlaintextImpl& plain, double value) const;

    lbcrypto::Plaintext constant_;
};

}  // namespace encrypt
