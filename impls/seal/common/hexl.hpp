// Which of HEXL 1.2.3's kernels transform a chain of primes. It has no call that says so.
#pragma once

#include <seal/modulus.h>

#include <string>
#include <vector>

namespace common {

// The vector instructions that HEXL has found, and may use.
struct VectorUnits {
    bool avx512dq, ifma52;
};

// Defined only in a build with HEXL.
VectorUnits hexl_units();

// "IFMA52", "AVX-512 DQ" or "portable"; for a chain that takes two of them, both.
std::string hexl_kernel(const std::vector<seal::Modulus>& primes, VectorUnits units);

}  // namespace common
