#pragma once

#include <openfhe.h>

#include "assay/messages.hpp"

namespace encrypt {

// OpenFHE chooses its own primes, so this gives the nearest modulus to the one asked for. There is
// no key-switching prime. Declines what OpenFHE refuses.
lbcrypto::CryptoContext<lbcrypto::DCRTPoly> requested_context(const assay::Request& setup);

}  // namespace encrypt
