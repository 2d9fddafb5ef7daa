// Algorithm 1 of the Zinc paper. INSECURE: two ciphertexts give away the difference of their
// values.
#include <seal/util/ntt.h>
#include <seal/util/polyarithsmallmod.h>
#include <seal/util/rlwe.h>

#include "encrypt/method.hpp"

namespace encrypt {
namespace {

using namespace seal;

class Zinc : public Clonable<Zinc> {
public:
    explicit Zinc(const Material& material) : scheme_(material.scheme) {
        scheme_.encrypt_zero(Encryptor(scheme_.context, material.public_key), *zero_);
        error_.resize(zero_->poly_modulus_degree() * zero_->coeff_modulus_size());
    }

    void encrypt(std::span<const double> values, Output& output) override {
        Ciphertext& c = output.full;
        scheme_.encode(values.front(), m_);
        scheme_.evaluator.add_plain(*zero_, m_, c);

        const auto& parms = scheme_.level().parms();
        const auto& q = parms.coeff_modulus();
        const auto prng = parms.random_generator()->create();
        const util::RNSIter e(error_.data(), parms.poly_modulus_degree());
        for (std::size_t j = 0; j < 2; ++j) {
            util::SEAL_NOISE_SAMPLER(prng, parms, e);
            if (c.is_ntt_form()) {
                util::ntt_negacyclic_harvey(e, q.size(), scheme_.level().small_ntt_tables());
            }
            if (parms.scheme() == scheme_type::bgv) {
                util::multiply_poly_scalar_coeffmod(e, q.size(), parms.plain_modulus().value(), q,
                                                    e);
            }
            const util::RNSIter c_j = util::iter(c)[j];
            util::add_poly_coeffmod(c_j, e, q.size(), q, c_j);
        }
    }

private:
    const Scheme& scheme_;
    std::shared_ptr<Ciphertext> zero_ = std::make_shared<Ciphertext>();
    Plaintext m_;
    std::vector<std::uint64_t> error_;
};

}  // namespace

std::unique_ptr<Method> make_zinc(const Material& material) {
    return std::make_unique<Zinc>(material);
}

}  // namespace encrypt
