#include "encrypt/sampler.hpp"

#include <openssl/crypto.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "encrypt/vectorised.hpp"

namespace encrypt {
namespace {

// Small enough that a block is still in the first-level cache when it is read back.
constexpr std::size_t block_bytes = 8192;
constexpr std::size_t block_words = block_bytes / sizeof(std::uint64_t);

void require(int status) {
    if (status != 1) {
        throw std::runtime_error("OpenSSL's AES-256 failed");
    }
}

// Masks each word, and says whether any is then at or above the modulus.
VECTORISED bool mask_words(std::span<std::uint64_t> words, std::uint64_t mask,
                           std::uint64_t modulus) {
    std::uint64_t borrows = 0;
    for (std::uint64_t& word : words) {
        word &= mask;
        borrows |= modulus - 1 - word;
    }
    return borrows >> 63;
}

VECTORISED void count_coins(const std::uint64_t* words, std::span<std::int8_t> errors) {
    constexpr std::uint64_t coins = (1 << 21) - 1;
    for (std::size_t i = 0; i < errors.size(); ++i) {
        errors[i] =
            std::int8_t(std::popcount(words[i] & coins) - std::popcount(words[i] & (coins << 21)));
    }
}

}  // namespace

Sampler::Sampler() : cipher_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
    require(cipher_ != nullptr);
    // GCM encrypts in counter mode, and OpenSSL runs only GCM on the CPU's vector AES unit: twice
    // as fast as its plain counter mode. The tag is never read.
    require(EVP_EncryptInit_ex(cipher_.get(), EVP_aes_256_gcm(), nullptr, nullptr, nullptr));
    reseed();
}

void Sampler::reseed() {
    Key key;
    if (getentropy(key.data(), key.size()) != 0) {
        throw std::system_error(errno, std::generic_category(), "getentropy");
    }
    set_key(key, Nonce{});
    OPENSSL_cleanse(key.data(), key.size());
}

void Sampler::set_key(const Key& key, const Nonce& nonce) {
    require(EVP_EncryptInit_ex(cipher_.get(), nullptr, nullptr, key.data(), nonce.data()));
}

void Sampler::keystream(std::span<std::byte> destination) {
    static constexpr std::array<std::uint8_t, block_bytes> zeros{};
    for (std::size_t done = 0; done < destination.size(); done += block_bytes) {
        int size = int(std::min(block_bytes, destination.size() - done));
        require(EVP_EncryptUpdate(cipher_.get(),
                                  reinterpret_cast<std::uint8_t*>(&destination[done]), &size,
                                  zeros.data(), size));
    }
}

void Sampler::uniform(std::uint64_t modulus, std::span<std::uint64_t> destination) {
    const std::uint64_t mask = std::bit_ceil(modulus) - 1;
    while (!destination.empty()) {
        const auto block = destination.first(std::min(block_words, destination.size()));
        keystream(std::as_writable_bytes(block));
        std::size_t kept = block.size();
        if (mask_words(block, mask, modulus)) {
            kept -=
                std::ranges::remove_if(block, [&](auto word) { return word >= modulus; }).size();
        }
        destination = destination.subspan(kept);
    }
}

void Sampler::ternary(std::span<std::int8_t> destination) {
    // 255 is the one byte value too many for three equal classes.
    constexpr std::int8_t rejected = -1;
    for (auto rest = destination; !rest.empty();) {
        keystream(std::as_writable_bytes(rest));
        rest = rest.last(std::ranges::remove(rest, rejected).size());
    }
    for (std::int8_t& value : destination) {
        value = std::int8_t(std::uint8_t(value) % 3 - 1);
    }
}

void Sampler::error(std::span<std::int8_t> destination) {
    std::array<std::uint64_t, block_words> words;
    for (std::size_t done = 0; done < destination.size(); done += block_words) {
        const std::size_t size = std::min(block_words, destination.size() - done);
        keystream(std::as_writable_bytes(std::span(words).first(size)));
        count_coins(words.data(), destination.subspan(done, size));
    }
    OPENSSL_cleanse(words.data(), sizeof words);
}

}  // namespace encrypt
