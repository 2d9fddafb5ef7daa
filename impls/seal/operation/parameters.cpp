#include "operation/parameters.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "common/context.hpp"
#include "common/hexl.hpp"

namespace operation {
namespace {

constexpr int widest_prime = 60;

// A wider special prime costs no time and adds less noise, unless it loses HEXL's fastest kernel.
int widest_useful_prime() {
#ifdef SEAL_USE_INTEL_HEXL
    return common::hexl_units().ifma52 ? 50 : widest_prime;
#else
    return widest_prime;
#endif
}

// SEAL does not centre what it rounds off when it switches BGV's modulus. The mean gives one slot
// the same large noise at every level, for which a prime must be √n/2 times as large.
void widen_levels(std::vector<int>& bits, std::size_t degree) {
    const int more = (std::countr_zero(degree) + 1) / 2 - 1;
    for (std::size_t level = 1; level < bits.size(); ++level) {
        bits[level] += more;
    }
}

}  // namespace

seal::SEALContext requested_context(const assay::Request& setup, assay::Reply& reply) {
    const auto scheme = common::parse_scheme(setup.param<std::string>("scheme"));
    const auto degree = setup.param<std::size_t>("ring_degree");
    const int limit = setup.arg<int>("modulus_limit");
    auto bits = setup.arg<std::vector<int>>("modulus_bits");
    if (scheme == seal::scheme_type::bgv) {
        widen_levels(bits, degree);
    }
    const int total = std::reduce(bits.begin(), bits.end()), widest = std::ranges::max(bits);
    if (total + widest > limit) {
        throw assay::Declined("at this depth SEAL needs " + std::to_string(total + widest) +
                              " bits of modulus, and the limit is " + std::to_string(limit));
    }
    const auto primes = double(bits.size());
    bits.push_back(std::max(widest, std::min(widest_useful_prime(), limit - total)));
    auto context = common::make_context(scheme, degree, common::coeff_modulus(degree, bits),
                                        setup.arg<std::uint64_t>("plain_modulus"));
    common::report(context, reply);
    reply.metric("modulus_bits", context.first_context_data()->total_coeff_modulus_bit_count());
    reply.metric("primes", primes);
    reply.metric("special_bits", bits.back());
    reply.metric("special_primes", 1);
    reply.metric("digits", primes);
    if (scheme == seal::scheme_type::ckks) {
        reply.metric("scale_bits", setup.arg<int>("scale_bits"));
    }
    return context;
}

}  // namespace operation
