// Each word of the state has a ciphertext, in whose slots the blocks run side by side.
#include <algorithm>

#include "hybrid/server.hpp"

namespace hybrid {
namespace {

using seal::Ciphertext;
using Half = std::vector<Ciphertext>;
using State = std::array<Half, 2>;
// By block, then by layer.
using Randomness = std::vector<std::vector<AffineLayer>>;

class Sliced : public Layout {
public:
    using Layout::Layout;

    std::vector<int> rotations() const override { return {}; }

    std::vector<Words> key_slots(const Words& key) const override {
        std::vector<Words> slots;
        for (const std::uint64_t word : key) {
            slots.emplace_back(server_.encoder.slot_count(), word);
        }
        return slots;
    }

    std::size_t batch() const override { return t_ * server_.encoder.slot_count(); }
    Place place(std::size_t word) const override { return {word % t_, word / t_}; }

    std::vector<Ciphertext> transcipher(std::uint64_t nonce, std::uint64_t first_block,
                                        std::span<const std::uint64_t> sent) const override {
        Randomness blocks;
        while (blocks.size() * t_ < sent.size()) {
            blocks.push_back(affine_layers(server_.pasta, nonce, first_block + blocks.size()));
        }
        const auto& key = server_.cipher_key;
        const auto middle = key.begin() + std::ptrdiff_t(t_);
        State state{Half(key.begin(), middle), Half(middle, key.end())};
        for (std::size_t round = 0; round < server_.pasta.rounds; ++round) {
            apply(blocks, round, state);
            for (Half& half : state) {
                round + 1 == server_.pasta.rounds ? cube(half) : feistel(half);
            }
        }
        apply(blocks, server_.pasta.rounds, state);
        for (std::size_t word = 0; word < t_; ++word) {
            server_.take_off(state[0][word], across(blocks, [&](auto block) {
                                 const std::size_t index = block * t_ + word;
                                 return index < sent.size() ? sent[index] : 0;
                             }));
        }
        return state[0];
    }

private:
    // Spare slots hold 1, since SEAL refuses a product with a plaintext of zeros.
    template <typename Word>
    Words across(const Randomness& blocks, Word word) const {
        Words slots(server_.encoder.slot_count(), 1);
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            slots[block] = word(block);
        }
        return slots;
    }

    void apply(const Randomness& blocks, std::size_t layer, State& state) const {
        for (std::size_t half = 0; half < 2; ++half) {
            state[half] = affine(blocks, layer, half, std::move(state[half]));
        }
        for (std::size_t i = 0; i < t_; ++i) {
            Ciphertext both;
            server_.evaluator.add(state[0][i], state[1][i], both);
            server_.evaluator.add_inplace(state[0][i], both);
            server_.evaluator.add_inplace(state[1][i], both);
        }
    }

    Half affine(const Randomness& blocks, std::size_t layer, std::size_t half, Half words) const {
        const seal::Evaluator& evaluator = server_.evaluator;
        std::ranges::for_each(words, [&](auto& word) { evaluator.transform_to_ntt_inplace(word); });
        std::vector<Words> rows;
        for (const auto& layers : blocks) {
            rows.push_back(layers[layer].first_rows[half]);
        }
        Half sums(t_);
        for (std::size_t i = 0; i < t_; ++i) {
            for (std::size_t j = 0; j < t_; ++j) {
                server_.add_product(words[j], across(blocks, [&](auto b) { return rows[b][j]; }),
                                    sums[i]);
            }
            evaluator.transform_from_ntt_inplace(sums[i]);
            const Words constants =
                across(blocks, [&](auto b) { return blocks[b][layer].constants[half][i]; });
            evaluator.add_plain_inplace(sums[i], server_.encoded(constants));
            for (std::size_t block = 0; block < blocks.size(); ++block) {
                next_row(blocks[block][layer].first_rows[half], rows[block]);
            }
        }
        return sums;
    }

    void feistel(Half& half) const {
        for (std::size_t i = t_ - 1; i > 0; --i) {
            server_.evaluator.add_inplace(half[i], server_.squared(half[i - 1]));
        }
    }

    void cube(Half& half) const {
        std::ranges::for_each(half, [&](Ciphertext& word) { server_.cube(word); });
    }

    const std::size_t t_ = server_.pasta.t;
};

}  // namespace

std::unique_ptr<Layout> make_sliced(const Server& server) {
    return std::make_unique<Sliced>(server);
}

}  // namespace hybrid
