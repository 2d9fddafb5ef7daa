#include "common/context.hpp"

#include <stdexcept>

#include "common/hexl.hpp"

namespace common {

seal::scheme_type parse_scheme(const std::string& name) {
    if (name == "ckks") {
        return seal::scheme_type::ckks;
    }
    if (name == "bfv") {
        return seal::scheme_type::bfv;
    }
    if (name == "bgv") {
        return seal::scheme_type::bgv;
    }
    throw assay::Declined("SEAL has no scheme '" + name + "'");
}

std::vector<seal::Modulus> coeff_modulus(std::size_t ring_degree, const std::vector<int>& bits) {
    try {
        return bits.empty() ? seal::CoeffModulus::BFVDefault(ring_degree)
                            : seal::CoeffModulus::Create(ring_degree, bits);
    } catch (const std::logic_error& error) {
        throw assay::Declined("SEAL has no primes for modulus_bits " + assay::Json(bits).dump() +
                              " at ring_degree " + std::to_string(ring_degree) + ": " +
                              error.what());
    }
}

seal::SEALContext make_context(seal::scheme_type scheme, std::size_t ring_degree,
                               const std::vector<seal::Modulus>& modulus,
                               std::uint64_t plain_modulus, bool lower_levels) {
    seal::EncryptionParameters parameters(scheme);
    parameters.set_poly_modulus_degree(ring_degree);
    parameters.set_coeff_modulus(modulus);
    if (scheme != seal::scheme_type::ckks) {
        parameters.set_plain_modulus(plain_modulus);
    }
    seal::SEALContext context(parameters, lower_levels, seal::sec_level_type::none);
    if (!context.parameters_set()) {
        throw assay::Declined("SEAL refuses the parameters at ring_degree " +
                              std::to_string(ring_degree) + ": " +
                              context.parameter_error_message());
    }
    return context;
}

void report(const seal::SEALContext& context, assay::Reply& reply) {
    const auto& level = *context.key_context_data();
    reply.key(assay::rlwe_key("secret key", level.parms().poly_modulus_degree(),
                              level.total_coeff_modulus_bit_count(), "ternary",
                              seal::util::global_variables::noise_standard_deviation));
#ifdef SEAL_USE_INTEL_HEXL
    reply.detail("kernel", hexl_kernel(level.parms().coeff_modulus(), hexl_units()));
#endif
}

}  // namespace common
