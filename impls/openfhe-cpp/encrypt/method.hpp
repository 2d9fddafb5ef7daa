// What a variant of the `encrypt` workload implements.
#pragma once

#include <functional>
#include <string>

#include "encrypt/scheme.hpp"

namespace encrypt {

// Making one does its precomputation.
struct Method {
    std::function<Ciphertext(std::span<const double>)> encrypt;
    // Work for the next ciphertext that can be done before its value is known, if there is any.
    std::function<void()> offline = {};
    std::size_t values_per_ciphertext = 1;
};

// Declines a name that it does not know.
Method make_method(const std::string& variant, Scheme& scheme, std::size_t pivots);

}  // namespace encrypt
