// SEAL's three distributions, drawn from AES-256 in counter mode instead of BLAKE2Xb.
#pragma once

#include <openssl/evp.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>

namespace encrypt {

class Sampler {
public:
    using Key = std::array<std::uint8_t, 32>;
    using Nonce = std::array<std::uint8_t, 12>;

    Sampler();

    // Takes a new key from the operating system. Done for every ciphertext, so that no state is
    // left for two threads, or a parent and its forked child, to share.
    void reseed();
    // For checks against published vectors.
    void set_key(const Key& key, const Nonce& nonce);

    void keystream(std::span<std::byte> destination);

    // Uniform below the modulus, by rejection.
    void uniform(std::uint64_t modulus, std::span<std::uint64_t> destination);
    // Uniform on {-1, 0, 1}, by rejection.
    void ternary(std::span<std::int8_t> destination);
    // The centred binomial distribution: 21 coins less 21 coins, of standard deviation 3.24.
    void error(std::span<std::int8_t> destination);

private:
    std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> cipher_;
};

}  // namespace encrypt
