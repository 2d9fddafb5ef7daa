// The stream cipher Pasta (Dobraunig, Grassi, Helminger, Rechberger, Schofnegger and Walch), modulo
// 65537.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace hybrid {

constexpr std::uint64_t p = 65537;
constexpr int word_bits = 17;
using Words = std::vector<std::uint64_t>;

struct Pasta {
    // Declines a name other than "pasta-3" and "pasta-4".
    static Pasta named(const std::string& variant);

    // The words of a block, and of each half of the key and the state.
    std::size_t t;
    std::size_t rounds;
};

// The public randomness of one affine layer, for the left half and the right.
struct AffineLayer {
    std::array<Words, 2> first_rows, constants;
};

// One for each round, and the last.
std::vector<AffineLayer> affine_layers(Pasta pasta, std::uint64_t nonce, std::uint64_t block);

// Turns a row of a layer's matrix into the next.
void next_row(std::span<const std::uint64_t> first, std::span<std::uint64_t> row);

// The values, each with a word of the key stream added.
Words encrypt(Pasta pasta, const Words& key, std::uint64_t nonce, Words values);

// From the operating system.
Words random_key(Pasta pasta);
std::uint64_t random_nonce();

}  // namespace hybrid
