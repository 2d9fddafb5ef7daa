// A table as a polynomial in the bits of its index, evaluated on every slot at once.
#pragma once

#include <seal/seal.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace lookup {

// Entry i weighs the product of the index bits that are set in i.
using Coefficients = std::vector<std::int64_t>;

// The polynomial that gives these entries modulo `modulus`, with coefficients nearest zero.
Coefficients interpolate(std::vector<std::int64_t> entries, std::int64_t modulus);

// The depth of ciphertext products in `EncryptedIndex::look_up`.
int product_depth(int index_bits);

// All products of the index's low bits, and all of its high bits. A table of 2^T entries then takes
// 2^(T/2) more products of ciphertexts, and a scalar product for each entry.
class EncryptedIndex {
public:
    struct Server {
        const seal::Evaluator& evaluator;
        const seal::RelinKeys& relin_keys;
        const seal::Encryptor& public_encryptor;
        std::size_t threads;
    };

    // `bits` holds at least one, the least significant first.
    EncryptedIndex(const Server& server, std::span<const seal::Ciphertext> bits);

    seal::Ciphertext look_up(const Coefficients& table) const;

private:
    // Empty stands for zero, which SEAL refuses to hold in a ciphertext without noise.
    using Total = std::optional<seal::Ciphertext>;

    std::vector<seal::Ciphertext> all_products(std::span<const seal::Ciphertext> bits) const;
    Total row(const Coefficients& table, std::size_t high) const;
    void add(Total& total, const seal::Ciphertext& term, std::int64_t weight) const;

    Server server_;
    // Element 0, the empty product, is unused.
    std::vector<seal::Ciphertext> low_, high_;
};

}  // namespace lookup
