// The bytes that OpenFHE's binary serialisation really writes. Each object carries its context.
#pragma once

#include <openfhe.h>

namespace common {

std::size_t saved_bytes(const lbcrypto::Ciphertext<lbcrypto::DCRTPoly>& ciphertext);
std::size_t saved_bytes(const lbcrypto::PublicKey<lbcrypto::DCRTPoly>& key);
std::size_t saved_bytes(const lbcrypto::PrivateKey<lbcrypto::DCRTPoly>& key);

}  // namespace common
