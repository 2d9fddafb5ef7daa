// SEAL's nearest parameters to those that the workload `operation` asks for.
#pragma once

#include <seal/seal.h>

#include "assay/messages.hpp"

namespace operation {

// Also tells the primes that it took.
seal::SEALContext requested_context(const assay::Request& setup, assay::Reply& reply);

}  // namespace operation
