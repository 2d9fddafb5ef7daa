// Parameters, contexts and sizes, as every workload on SEAL needs them.
#pragma once

#include <seal/seal.h>

#include <cstdint>
#include <string>
#include <vector>

#include "assay/messages.hpp"

namespace common {

// "ckks", "bfv" or "bgv".
seal::scheme_type parse_scheme(const std::string& name);

// Primes of the given sizes, the last being the special prime. No sizes: SEAL's default modulus.
std::vector<seal::Modulus> coeff_modulus(std::size_t ring_degree,
                                         const std::vector<int>& bits = {});

// Declines parameters that SEAL refuses. SEAL's own security check is off, because the harness
// judges the key that `report` describes. CKKS ignores `plain_modulus`. The levels below that of
// fresh ciphertexts take most of a context's time and memory.
seal::SEALContext make_context(seal::scheme_type scheme, std::size_t ring_degree,
                               const std::vector<seal::Modulus>& modulus,
                               std::uint64_t plain_modulus, bool lower_levels = true);

// Tells the secret key's parameters and, with HEXL, which of its kernels transform these primes.
void report(const seal::SEALContext& context, assay::Reply& reply);

// The bytes that SEAL really writes for a key or ciphertext, uncompressed.
template <typename Saveable>
std::size_t saved_bytes(const Saveable& object) {
    std::vector<seal::seal_byte> buffer(std::size_t(object.save_size(seal::compr_mode_type::none)));
    return std::size_t(object.save(buffer.data(), buffer.size(), seal::compr_mode_type::none));
}

}  // namespace common
