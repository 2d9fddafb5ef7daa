#include "encrypt/sampler.hpp"

#include <doctest/doctest.h>

#include <bit>

#include "encrypt/statistics_test.hpp"

using namespace encrypt;
using namespace encrypt::test;

namespace {

// Test case 14 of McGrew and Viega's specification of GCM: key, nonce and plaintext are all zero.
Sampler published_sampler() {
    Sampler sampler;
    sampler.set_key({}, {});
    return sampler;
}

constexpr std::size_t draws = 4'000'001;

}  // namespace

TEST_CASE("the keystream is AES-256 of a counter, and goes on where the last call stopped") {
    std::vector<std::uint8_t> stream(20'000), expected(stream.size());
    Sampler sampler = published_sampler();
    sampler.keystream(std::as_writable_bytes(std::span(stream)).first(5));
    sampler.keystream(std::as_writable_bytes(std::span(stream)).subspan(5));
    constexpr std::array<std::uint8_t, 16> published{0xce, 0xa7, 0x40, 0x3d, 0x4d, 0x60,
                                                     0x6b, 0x6e, 0x07, 0x4e, 0xc5, 0xd3,
                                                     0xba, 0xf3, 0x9d, 0x18};
    CHECK(std::ranges::equal(std::span(stream).first(16), published));

    std::array<std::uint8_t, 16> counter{};
    counter.back() = 2;
    EVP_CIPHER_CTX* cipher = EVP_CIPHER_CTX_new();
    int size = int(expected.size());
    EVP_EncryptInit(cipher, EVP_aes_256_ctr(), Sampler::Key().data(), counter.data());
    EVP_EncryptUpdate(cipher, expected.data(), &size, expected.data(), size);
    EVP_CIPHER_CTX_free(cipher);
    CHECK(stream == expected);
}

TEST_CASE("errors are centred binomial") {
    std::vector<std::int8_t> values(draws);
    published_sampler().error(values);
    CHECK(is_centred_binomial(values));
}

TEST_CASE("masks are uniform on three values") {
    std::vector<std::int8_t> values(draws);
    published_sampler().ternary(values);
    CHECK(is_ternary(values));
}

TEST_CASE("residues are uniform, whether rejections are rare or half of all draws") {
    for (const std::uint64_t modulus : {0x7fffffffe90001ULL, (1ULL << 40) + 15, 3ULL << 57}) {
        std::vector<std::uint64_t> values(100'001);
        published_sampler().uniform(modulus, values);
        CHECK(is_uniform(values, modulus));
    }
}

TEST_CASE("the tests of fit notice the usual slips") {
    std::vector<std::uint64_t> words(draws);
    published_sampler().keystream(std::as_writable_bytes(std::span(words)));
    std::vector<int> unrejected, twenty_coins;
    for (auto& word : words) {
        unrejected.push_back(int(word % 256 % 3) - 1);
        twenty_coins.push_back(std::popcount(word >> 24) - 20);
        word = word % 1024 % 800;
    }
    CHECK_FALSE(is_ternary(unrejected));
    CHECK_FALSE(is_centred_binomial(twenty_coins));
    CHECK_FALSE(is_uniform(words, 800));
}
