#include "lookup/multilinear.hpp"

#include <bit>
#include <cstdlib>

#include "assay/parallel.hpp"

namespace lookup {
namespace {

std::size_t low_half(std::size_t index_bits) {
    return (index_bits + 1) / 2;
}

// The same number in every slot. Negative ones are left to the caller, since SEAL would multiply
// by their large residue and so add needless noise.
seal::Plaintext magnitude(std::int64_t value) {
    seal::Plaintext plain(1);
    plain[0] = std::uint64_t(std::abs(value));
    return plain;
}

}  // namespace

Coefficients interpolate(std::vector<std::int64_t> entries, std::int64_t modulus) {
    for (std::size_t bit = 1; bit < entries.size(); bit *= 2) {
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (index & bit) {
                entries[index] = (entries[index] - entries[index ^ bit]) % modulus;
            }
        }
    }
    for (auto& entry : entries) {
        entry = (entry % modulus + modulus + modulus / 2) % modulus - modulus / 2;
    }
    return entries;
}

int product_depth(int index_bits) {
    return int(std::bit_width(low_half(index_bits) - 1)) + (index_bits > 1);
}

EncryptedIndex::EncryptedIndex(const Server& server, std::span<const seal::Ciphertext> bits)
    : server_(server),
      low_(all_products(bits.first(low_half(bits.size())))),
      high_(all_products(bits.subspan(low_half(bits.size())))) {}

std::vector<seal::Ciphertext> EncryptedIndex::all_products(
    std::span<const seal::Ciphertext> bits) const {
    std::vector<seal::Ciphertext> products(std::size_t(1) << bits.size());
    for (std::size_t place = 0; place < bits.size(); ++place) {
        products[std::size_t(1) << place] = bits[place];
    }
    for (int size = 2; size <= int(bits.size()); ++size) {
        assay::parallel_for(products.size(), server_.threads, [&](std::size_t set, std::size_t) {
            if (std::popcount(set) != size) {
                return;
            }
            // Halving the set keeps the depth logarithmic.
            std::size_t half = set;
            while (std::popcount(half) > size / 2) {
                half &= half - 1;
            }
            server_.evaluator.multiply(products[half], products[set ^ half], products[set]);
            server_.evaluator.relinearize_inplace(products[set], server_.relin_keys);
        });
    }
    return products;
}

seal::Ciphertext EncryptedIndex::look_up(const Coefficients& table) const {
    std::vector<Total> shares(server_.threads);
    assay::parallel_for(high_.size(), server_.threads, [&](std::size_t high, std::size_t thread) {
        if (const Total terms = row(table, high)) {
            add(shares[thread], *terms, 1);
        }
    });
    // Starting from an encryption of zero also serves a table that is constant.
    seal::Ciphertext result;
    server_.public_encryptor.encrypt_zero(result);
    if (table[0] < 0) {
        server_.evaluator.sub_plain_inplace(result, magnitude(table[0]));
    } else {
        server_.evaluator.add_plain_inplace(result, magnitude(table[0]));
    }
    for (const Total& share : shares) {
        if (share) {
            server_.evaluator.add_inplace(result, *share);
        }
    }
    server_.evaluator.relinearize_inplace(result, server_.relin_keys);
    return result;
}

// The terms that have exactly these high bits, less the table's constant; not yet relinearised.
EncryptedIndex::Total EncryptedIndex::row(const Coefficients& table, std::size_t high) const {
    const auto weights = std::span(table).subspan(high * low_.size(), low_.size());
    Total total;
    for (std::size_t low = 1; low < low_.size(); ++low) {
        add(total, low_[low], weights[low]);
    }
    if (high > 0) {
        if (total) {
            server_.evaluator.multiply_inplace(*total, high_[high]);
        }
        add(total, high_[high], weights[0]);
    }
    return total;
}

void EncryptedIndex::add(Total& total, const seal::Ciphertext& term, std::int64_t weight) const {
    if (weight == 0) {
        return;
    }
    const auto& evaluator = server_.evaluator;
    seal::Ciphertext scaled = term;
    if (std::abs(weight) > 1) {
        evaluator.multiply_plain_inplace(scaled, magnitude(weight));
    }
    if (weight < 0) {
        evaluator.negate_inplace(scaled);
    }
    if (total) {
        evaluator.add_inplace(*total, scaled);
    } else {
        total = std::move(scaled);
    }
}

}  // namespace lookup
