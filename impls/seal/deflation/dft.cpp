#include "deflation/dft.hpp"

#include <numbers>

namespace deflation {
namespace {

// Diagonals by their offset.
using Matrix = std::map<std::size_t, Slots>;

// Multiplies from the left by the FFT's layer whose butterflies span `gap`, or by its inverse.
Matrix apply_layer(const Matrix& matrix, std::size_t slots, std::size_t gap, bool inverse) {
    Slots twiddles(gap);
    for (std::size_t j = 0; j < gap; j++) {
        const double turns = double(rotation_element(4 * gap, j)) / double(8 * gap);
        twiddles[j] = std::polar(1.0, (inverse ? -2 : 2) * std::numbers::pi * turns);
    }
    Matrix product;
    for (const auto& [offset, diagonal] : matrix) {
        const auto row = [&](std::size_t shift) -> Slots& {
            return product.try_emplace((offset + shift) % slots, slots).first->second;
        };
        Slots &same = row(0), &above = row(gap), &below = row(slots - gap);
        for (std::size_t top = 0; top < slots; top++) {
            if (top & gap) {
                continue;
            }
            // Forward: (u, v) → (u + wv, u − wv). Inverse: (u, v) → (u + v, w(u − v)) / 2.
            const auto w = twiddles[top % gap], u = diagonal[top], v = diagonal[top + gap];
            same[top] += inverse ? u / 2.0 : u;
            above[top] += inverse ? v / 2.0 : w * v;
            below[top + gap] += inverse ? w * u / 2.0 : u;
            same[top + gap] -= inverse ? w * v / 2.0 : w * v;
        }
    }
    return product;
}

Factor merge_layers(std::size_t slots, std::size_t low, std::size_t high, bool inverse) {
    Matrix matrix{{0, Slots(slots, 1)}};
    for (std::size_t i = low; i < high; i++) {
        const std::size_t layer = inverse ? low + high - 1 - i : i;
        matrix = apply_layer(matrix, slots, std::size_t{1} << layer, inverse);
    }
    // Offsets lie evenly around zero, unless they wrap all the way round.
    const std::size_t stride = std::size_t{1} << low, reach = (std::size_t{1} << high) - stride;
    Factor factor{matrix.size() * stride == slots ? 0 : slots - reach, stride, {}};
    for (std::size_t k = 0; k < matrix.size(); k++) {
        factor.diagonals.push_back(std::move(matrix.at((factor.first + k * stride) % slots)));
    }
    return factor;
}

std::vector<Factor> factorise(std::size_t slots, std::size_t factors, bool inverse) {
    const auto layers = std::size_t(std::countr_zero(slots));
    std::vector<Factor> all;
    for (std::size_t i = 0; i < factors; i++) {
        all.push_back(
            merge_layers(slots, layers * i / factors, layers * (i + 1) / factors, inverse));
    }
    if (inverse) {
        std::ranges::reverse(all);
    }
    return all;
}

}  // namespace

std::vector<Factor> encoding(std::size_t slots, std::size_t factors) {
    return factorise(slots, factors, true);
}

std::vector<Factor> decoding(std::size_t slots, std::size_t factors) {
    return factorise(slots, factors, false);
}

}  // namespace deflation
