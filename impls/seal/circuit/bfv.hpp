// One set of BFV keys, and each gate as calls to SEAL.
#pragma once

#include <seal/seal.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "assay/npy.hpp"
#include "circuit/circuit.hpp"

namespace circuit {

// A row for each input. Its columns repeat until they fill the slots.
using Inputs = assay::Array<std::int64_t>;
using Wires = std::vector<std::optional<seal::Ciphertext>>;

class Bfv {
public:
    explicit Bfv(const seal::SEALContext& context);

    // The ring degree, or 1 where the plaintext modulus allows no batching.
    std::size_t slots() const { return encoder_ ? encoder_->slot_count() : 1; }
    std::size_t key_bytes() const;

    seal::Ciphertext encrypt(const Gate& source, const Inputs& inputs) const;
    // Safe to call from several threads.
    seal::Ciphertext apply(const Gate& gate, const Wires& wires, const Inputs& inputs) const;
    std::vector<std::uint64_t> decrypt(const seal::Ciphertext& ciphertext);
    int noise_budget_bits(const seal::Ciphertext& ciphertext);

private:
    seal::Plaintext encode(const Inputs& inputs, std::size_t row) const;
    seal::Ciphertext zero_like(const seal::Ciphertext& ciphertext) const;
    seal::Ciphertext combine(Op op, const seal::Ciphertext& x, const seal::Ciphertext& y) const;
    seal::Ciphertext scale(const seal::Ciphertext& x, const seal::Plaintext& factor) const;

    seal::KeyGenerator generator_;
    seal::PublicKey public_key_;
    seal::RelinKeys relin_keys_;
    seal::Encryptor encryptor_;
    seal::Decryptor decryptor_;
    seal::Evaluator evaluator_;
    std::optional<seal::BatchEncoder> encoder_;
};

}  // namespace circuit
