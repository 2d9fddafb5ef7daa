#include "deflation/chain.hpp"

namespace deflation {

wire::Words primes(std::size_t degree, const std::vector<int>& bits) {
    // Asking for one more of each size leaves enough when one turns out to be q0.
    wire::Words chain{wire::q0};
    for (const int size : bits) {
        const auto count = std::size_t(std::ranges::count(bits, size)) + 1;
        for (const seal::Modulus& prime : seal::util::get_primes(2 * degree, size, count)) {
            if (std::ranges::count(chain, prime.value()) == 0) {
                chain.push_back(prime.value());
                break;
            }
        }
    }
    return chain;
}

seal::SEALContext make_context(std::size_t degree, const wire::Words& moduli, Levels levels) {
    seal::EncryptionParameters wish(seal::scheme_type::ckks);
    wish.set_poly_modulus_degree(degree);
    wish.set_coeff_modulus({moduli.begin(), moduli.end()});
    seal::SEALContext context(wish, levels == Levels::all, seal::sec_level_type::none);
    if (!context.parameters_set()) {
        throw assay::Declined(std::string("SEAL refuses the chain: ") +
                              context.parameter_error_message());
    }
    return context;
}

wire::Ring describe(const seal::SEALContext& context, unsigned log_scale) {
    const auto& level = *context.key_context_data();
    const auto log_n = unsigned(std::countr_zero(level.parms().poly_modulus_degree()));
    wire::Ring ring{log_n, log_scale, level.small_ntt_tables()[0].get_root(), {}};
    for (const seal::Modulus& prime : level.parms().coeff_modulus()) {
        ring.moduli.push_back(prime.value());
    }
    return ring;
}

seal::Ciphertext to_ciphertext(const seal::SEALContext& context, const wire::Part& part) {
    auto level = context.key_context_data();
    while (level->parms().coeff_modulus().size() > part.ring.moduli.size()) {
        level = level->next_context_data();
    }
    seal::Ciphertext ciphertext;
    ciphertext.resize(context, level->parms_id(), 2);
    ciphertext.is_ntt_form() = true;
    ciphertext.scale() = std::exp2(part.ring.log_scale);
    for (std::size_t i = 0; i < 2; i++) {
        std::ranges::copy(part.polynomials[i], ciphertext.data(i));
    }
    return ciphertext;
}

std::uint32_t rotation_element(std::size_t degree, std::size_t steps) {
    return std::uint32_t(seal::util::exponentiate_uint_mod(2 * degree - 3, steps, 2 * degree));
}

}  // namespace deflation
