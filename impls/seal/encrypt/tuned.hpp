// Textbook RLWE encryption with fresh randomness and SEAL's own distributions:
//
//     secret key s:            (m + e - a s,     a)           a uniform
//     public key (p0, p1):     (m + e0 + p0 u,   e1 + p1 u)   u ternary
//
// where BFV scales m by q/t and BGV scales the errors by t. The result is an ordinary ciphertext.
#pragma once

#include <seal/seal.h>
#include <seal/util/uintarithsmallmod.h>

#include <memory>

#include "encrypt/limb.hpp"
#include "encrypt/message.hpp"
#include "encrypt/sampler.hpp"
#include "encrypt/scheme.hpp"

namespace encrypt {

// One for each thread. Copies share the key and nothing else.
class TunedEncryptor {
public:
    TunedEncryptor(const Scheme& scheme, const seal::SecretKey& key);
    TunedEncryptor(const Scheme& scheme, const seal::PublicKey& key);
    TunedEncryptor(const TunedEncryptor& other);

    // Puts the value in every slot. Allocates nothing if `destination` has been used before.
    void encrypt(double value, seal::Ciphertext& destination);
    // One value a slot; the slots left over hold zero.
    void encrypt(std::span<const double> values, seal::Ciphertext& destination);

private:
    // A key in NTT form with Shoup's quotients: -s, or p0 followed by p1.
    struct Key;
    using Limb = limb::Limb;

    TunedEncryptor(const Scheme& scheme, std::shared_ptr<const Key> key);

    void encrypt_message(seal::Ciphertext& destination);
    void secret_key_limb(std::size_t index, Limb c0, Limb c1);
    void public_key_limb(std::size_t index, Limb c0, Limb c1);
    void finish(std::size_t component, std::size_t index, const std::uint64_t* mask,
                Limb destination) const;

    const Scheme& scheme_;
    const std::size_t degree_;
    std::shared_ptr<const Key> key_;
    Sampler sampler_;
    // SEAL wipes this pool's memory when the encryptor goes.
    seal::MemoryPoolHandle secrets_ = seal::MemoryPoolHandle::New(true);
    seal::DynArray<std::int8_t> u_, errors_;
    seal::DynArray<std::uint64_t> u_transformed_;
    Message message_;
};

}  // namespace encrypt
