#include "common/hexl.hpp"

#include <algorithm>

#ifdef SEAL_USE_INTEL_HEXL
#include <hexl/ntt/ntt.hpp>
#endif

namespace common {

constexpr int most_ifma_bits = 50;

#ifdef SEAL_USE_INTEL_HEXL
static_assert(intel::hexl::NTT::s_max_fwd_ifma_modulus == 1ULL << most_ifma_bits);

// A transform makes a kernel's tables only if HEXL's own test of the CPU allows that kernel.
VectorUnits hexl_units() {
    const intel::hexl::NTT sample(16, 97);
    return {!sample.GetAVX512Precon64RootOfUnityPowers().empty(),
            !sample.GetAVX512Precon52RootOfUnityPowers().empty()};
}
#endif

std::string hexl_kernel(const std::vector<seal::Modulus>& primes, VectorUnits units) {
    const std::string otherwise = units.avx512dq ? "AVX-512 DQ" : "portable";
    const auto narrow = std::ranges::count_if(primes, [&](const seal::Modulus& prime) {
        return units.ifma52 && prime.bit_count() <= most_ifma_bits;
    });
    if (narrow == 0) {
        return otherwise;
    }
    if (narrow == std::ssize(primes)) {
        return "IFMA52";
    }
    return "IFMA52 for " + std::to_string(narrow) + " of " + std::to_string(primes.size()) +
           " primes, else " + otherwise;
}

}  // namespace common
