#include "hybrid/pasta.hpp"

#include <openssl/evp.h>
#include <seal/randomgen.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "assay/messages.hpp"

namespace hybrid {
namespace {

using std::uint64_t;

constexpr uint64_t word_mask = (1 << word_bits) - 1;

// Words below p from SHAKE128, by rejection.
class Draws {
public:
    // Half of all tries are rejected. An eighth more nearly always suffices.
    Draws(uint64_t nonce, uint64_t block, std::size_t expected)
        : stream_(8 * (2 * expected + expected / 4)) {
        for (int i = 0; i < 8; ++i) {
            seed_[7 - i] = std::uint8_t(nonce >> 8 * i);
            seed_[15 - i] = std::uint8_t(block >> 8 * i);
        }
        squeeze();
    }

    Words take(std::size_t count, uint64_t least) {
        Words words;
        words.reserve(count);
        for (; words.size() < count; used_ += 8) {
            if (used_ == stream_.size()) {
                stream_.resize(2 * stream_.size());
                squeeze();
            }
            const std::uint8_t* low = &stream_[used_ + 5];  // Eight bytes, big-endian.
            const uint64_t word = (low[0] << 16 | low[1] << 8 | low[2]) & word_mask;
            if (least <= word && word < p) {
                words.push_back(word);
            }
        }
        return words;
    }

private:
    // From the start, since OpenSSL before 3.3 cannot go on; a longer stream begins with the
    // shorter.
    void squeeze() {
        const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                           EVP_MD_CTX_free);
        if (!hash || EVP_DigestInit_ex(hash.get(), EVP_shake128(), nullptr) != 1 ||
            EVP_DigestUpdate(hash.get(), seed_.data(), seed_.size()) != 1 ||
            EVP_DigestFinalXOF(hash.get(), stream_.data(), stream_.size()) != 1) {
            throw std::runtime_error("OpenSSL's SHAKE128 failed");
        }
    }

    std::array<std::uint8_t, 16> seed_;
    std::vector<std::uint8_t> stream_;
    std::size_t used_ = 0;
};

// Of a number below 2^34. As 2^16 is -1, its 16-bit digits alternate in sign.
inline uint64_t reduce(uint64_t value) {
    const uint64_t sum = (value & 0xffff) + p - (value >> 16 & 0xffff) + (value >> 32);
    const uint64_t once = sum >= p ? sum - p : sum;
    return once >= p ? once - p : once;
}

using State = std::array<Words, 2>;

void apply(const AffineLayer& layer, State& state) {
    for (std::size_t half = 0; half < 2; ++half) {
        Words row = layer.first_rows[half], sums = layer.constants[half];
        for (uint64_t& sum : sums) {
            sum = std::inner_product(row.begin(), row.end(), state[half].begin(), sum) % p;
            next_row(layer.first_rows[half], row);
        }
        state[half] = std::move(sums);
    }
    for (std::size_t i = 0; i < state[0].size(); ++i) {
        const uint64_t both = state[0][i] + state[1][i];
        state[0][i] = reduce(state[0][i] + both);
        state[1][i] = reduce(state[1][i] + both);
    }
}

Words key_stream(Pasta pasta, const Words& key, uint64_t nonce, uint64_t block) {
    const auto middle = key.begin() + std::ptrdiff_t(pasta.t);
    State state{Words(key.begin(), middle), Words(middle, key.end())};
    const std::vector<AffineLayer> layers = affine_layers(pasta, nonce, block);
    for (std::size_t round = 0; round < pasta.rounds; ++round) {
        apply(layers[round], state);
        for (Words& half : state) {
            if (round + 1 == pasta.rounds) {
                std::ranges::for_each(half, [](uint64_t& word) { word = word * word * word % p; });
                continue;
            }
            for (std::size_t i = pasta.t - 1; i > 0; --i) {
                half[i] = reduce(half[i] + half[i - 1] * half[i - 1]);
            }
        }
    }
    apply(layers.back(), state);
    return state[0];
}

}  // namespace

Pasta Pasta::named(const std::string& variant) {
    if (variant != "pasta-3" && variant != "pasta-4") {
        throw assay::Declined("there is no variant '" + variant + "'");
    }
    return variant == "pasta-3" ? Pasta{128, 3} : Pasta{32, 4};
}

std::vector<AffineLayer> affine_layers(Pasta pasta, uint64_t nonce, uint64_t block) {
    std::vector<AffineLayer> layers(pasta.rounds + 1);
    Draws draws(nonce, block, 4 * pasta.t * layers.size());
    for (AffineLayer& layer : layers) {
        layer.first_rows = {draws.take(pasta.t, 1), draws.take(pasta.t, 1)};
        layer.constants = {draws.take(pasta.t, 0), draws.take(pasta.t, 0)};
    }
    return layers;
}

void next_row(std::span<const uint64_t> first, std::span<uint64_t> row) {
    const uint64_t last = std::uint32_t(row.back());
    for (std::size_t j = row.size() - 1; j > 0; --j) {
        row[j] = reduce(std::uint32_t(first[j]) * last + row[j - 1]);
    }
    row[0] = reduce(first[0] * last);
}

Words encrypt(Pasta pasta, const Words& key, uint64_t nonce, Words values) {
    if (key.size() != 2 * pasta.t || std::ranges::max(key) >= p) {
        throw std::invalid_argument("the key is not " + std::to_string(2 * pasta.t) +
                                    " words below 65537");
    }
    for (std::size_t start = 0; start < values.size(); start += pasta.t) {
        const Words stream = key_stream(pasta, key, nonce, start / pasta.t);
        for (std::size_t i = start; i < std::min(start + pasta.t, values.size()); ++i) {
            values[i] = (values[i] + stream[i - start]) % p;
        }
    }
    return values;
}

Words random_key(Pasta pasta) {
    Words key;
    while (key.size() < 2 * pasta.t) {
        if (const uint64_t word = seal::random_uint64() & word_mask; word < p) {
            key.push_back(word);
        }
    }
    return key;
}

uint64_t random_nonce() {
    return seal::random_uint64();
}

}  // namespace hybrid
