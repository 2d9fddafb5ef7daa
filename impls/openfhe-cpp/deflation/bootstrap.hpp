// The paper's Small-Boot and the final SlotToCoeff, from OpenFHE's public pieces. Its own
// EvalBootstrap refuses a ciphertext of one limb, and cannot stop in the slots.
#pragma once

#include <openfhe.h>
#include <scheme/ckksrns/ckksrns-fhe.h>

#include "formats/deflation_wire.hpp"

namespace deflation {

using Ciphertext = lbcrypto::Ciphertext<lbcrypto::DCRTPoly>;
using Context = lbcrypto::CryptoContext<lbcrypto::DCRTPoly>;
// The N values of one upload, as two ciphertexts of N/2 real slots.
using Rows = std::array<Ciphertext, 2>;

class Bootstrapper {
public:
    // Makes all keys, hands out the client's, and keeps no secret.
    Bootstrapper(const assay::Request& setup, assay::Reply& reply);

    const Context& context() const { return context_; }
    const wire::Ring& ring() const { return ring_; }

    // Leaves two levels for the function.
    Rows to_slots(const wire::Part& upload, assay::Reply& reply) const;
    // Adds the rows to `download` at one limb and the scale Δ.
    void to_coefficients(const Rows& rows, std::size_t values, wire::Bytes& download,
                         assay::Reply& reply) const;

private:
    void make_keys(const assay::Request& setup, assay::Reply& reply);
    void make_matrices();
    Ciphertext raise(const wire::Part& upload) const;
    Rows split(const Ciphertext& x) const;
    Ciphertext eval_mod(const Ciphertext& x) const;

    Context context_;
    wire::Ring ring_;
    lbcrypto::FHECKKSRNS stages_;
    lbcrypto::EvalKey<lbcrypto::DCRTPoly> to_sparse_, to_dense_;
    std::string key_tag_;
    std::vector<std::vector<lbcrypto::ReadOnlyPlaintext>> encode_, decode_;
};

}  // namespace deflation
