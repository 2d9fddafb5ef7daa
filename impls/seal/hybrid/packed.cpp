// The state's halves open the two rows of one ciphertext, whose other slots stay zero.
#include <algorithm>
#include <bit>

#include "hybrid/server.hpp"

namespace hybrid {
namespace {

using seal::Ciphertext;

class Packed : public Layout {
public:
    using Layout::Layout;

    std::vector<int> rotations() const override { return {0, 1, -1, int(baby_), -int(t_)}; }

    std::vector<Words> key_slots(const Words& key) const override {
        return {in_rows(0, [&](auto half, auto j) { return key[half * t_ + j]; })};
    }

    std::size_t batch() const override { return t_; }
    Place place(std::size_t word) const override { return {0, word}; }

    std::vector<Ciphertext> transcipher(std::uint64_t nonce, std::uint64_t block,
                                        std::span<const std::uint64_t> sent) const override {
        const std::vector<AffineLayer> layers = affine_layers(server_.pasta, nonce, block);
        Ciphertext state = server_.cipher_key.front();
        for (std::size_t round = 0; round < server_.pasta.rounds; ++round) {
            apply(layers[round], state);
            round + 1 == server_.pasta.rounds ? server_.cube(state) : feistel(state);
        }
        apply(layers.back(), state);
        server_.take_off(state, {sent.begin(), sent.end()});
        return {state};
    }

private:
    // word(half, j) for j below t, from slot `start` of that half's row.
    template <typename Word>
    Words in_rows(std::size_t start, Word word) const {
        Words slots(server_.encoder.slot_count());
        for (std::size_t half = 0; half < 2; ++half) {
            for (std::size_t j = 0; j < t_; ++j) {
                slots[half * slots.size() / 2 + start + j] = word(half, j);
            }
        }
        return slots;
    }

    Ciphertext rotated(Ciphertext state, int steps) const {
        server_.evaluator.rotate_rows_inplace(state, steps, server_.galois_keys);
        return state;
    }

    void apply(const AffineLayer& layer, Ciphertext& state) const {
        const seal::Evaluator& evaluator = server_.evaluator;
        state = times_matrices(layer, state);
        const Words constants =
            in_rows(0, [&](auto half, auto j) { return layer.constants[half][j]; });
        evaluator.add_plain_inplace(state, server_.encoded(constants));
        Ciphertext both;
        evaluator.rotate_columns(state, server_.galois_keys, both);
        evaluator.add_inplace(both, state);
        evaluator.add_inplace(state, both);
    }

    // By diagonals, in baby steps and giant steps.
    Ciphertext times_matrices(const AffineLayer& layer, Ciphertext state) const {
        const seal::Evaluator& evaluator = server_.evaluator;
        std::array<std::vector<Words>, 2> matrices;
        for (std::size_t half = 0; half < 2; ++half) {
            for (Words row = layer.first_rows[half]; matrices[half].size() < t_;
                 next_row(layer.first_rows[half], row)) {
                matrices[half].push_back(row);
            }
        }
        // With a copy behind it, a rotation of the row is one of the half.
        evaluator.add_inplace(state, rotated(state, -int(t_)));
        std::vector<Ciphertext> babies{state};
        while (babies.size() < baby_) {
            babies.push_back(rotated(babies.back(), 1));
        }
        std::ranges::for_each(babies,
                              [&](auto& baby) { evaluator.transform_to_ntt_inplace(baby); });
        Ciphertext total;
        for (std::size_t giant = t_; giant > 0;) {
            giant -= baby_;
            Ciphertext sum;
            for (std::size_t step = 0; step < baby_; ++step) {
                const Words diagonal = in_rows(giant, [&](auto half, auto j) {
                    return matrices[half][j][(j + giant + step) % t_];
                });
                server_.add_product(babies[step], diagonal, sum);
            }
            evaluator.transform_from_ntt_inplace(sum);
            if (total.size() > 0) {
                evaluator.add_inplace(sum, rotated(total, int(baby_)));
            }
            total = std::move(sum);
        }
        return total;
    }

    void feistel(Ciphertext& state) const {
        Ciphertext before = rotated(state, -1);
        const Words mask = in_rows(0, [](auto, auto j) { return j > 0; });
        server_.evaluator.multiply_plain_inplace(before, server_.encoded(mask));
        server_.evaluator.add_inplace(state, server_.squared(before));
    }

    const std::size_t t_ = server_.pasta.t;
    const std::size_t baby_ = std::size_t(1) << std::bit_width(t_) / 2;
};

}  // namespace

std::unique_ptr<Layout> make_packed(const Server& server) {
    return std::make_unique<Packed>(server);
}

}  // namespace hybrid
