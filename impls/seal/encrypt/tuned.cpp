// Work goes one prime at a time, so that a limb stays in cache from sampling to its last reduction.
#include "encrypt/tuned.hpp"

#include <seal/util/ntt.h>

#include <stdexcept>

namespace encrypt {

using namespace seal;
using std::uint64_t;

struct TunedEncryptor::Key {
    template <typename SealKey>
    Key(const Scheme& scheme, const SealKey& key)
        : is_public(std::is_same_v<SealKey, PublicKey>),
          wiped(MemoryPoolHandle::New(true)),
          operands(wiped),
          quotients(wiped) {
        if (!is_valid_for(key, scheme.context)) {
            throw std::invalid_argument("the key was made for other parameters");
        }
        const auto& parms = scheme.level().parms();
        const std::size_t degree = parms.poly_modulus_degree();
        const std::size_t size = degree * parms.coeff_modulus().size();
        // Dropping the special prime's limb leaves a key for the smaller modulus.
        const std::size_t stored_size =
            degree * scheme.context.key_context_data()->parms().coeff_modulus().size();
        operands.resize((is_public ? 2 : 1) * size, false);
        quotients.resize(operands.size(), false);
        for (std::size_t i = 0; i < operands.size(); ++i) {
            const Modulus& q = parms.coeff_modulus()[i % size / degree];
            const uint64_t stored = key.data().data()[i / size * stored_size + i % size];
            util::MultiplyUIntModOperand factor;
            factor.set(is_public ? stored : util::negate_uint_mod(stored, q), q);
            operands[i] = factor.operand;
            quotients[i] = factor.quotient;
        }
    }

    bool is_public;
    MemoryPoolHandle wiped;
    DynArray<uint64_t> operands, quotients;
};

TunedEncryptor::TunedEncryptor(const Scheme& scheme, const SecretKey& key)
    : TunedEncryptor(scheme, std::make_shared<const Key>(scheme, key)) {}

TunedEncryptor::TunedEncryptor(const Scheme& scheme, const PublicKey& key)
    : TunedEncryptor(scheme, std::make_shared<const Key>(scheme, key)) {}

TunedEncryptor::TunedEncryptor(const TunedEncryptor& other)
    : TunedEncryptor(other.scheme_, other.key_) {}

TunedEncryptor::TunedEncryptor(const Scheme& scheme, std::shared_ptr<const Key> key)
    : scheme_(scheme),
      degree_(scheme.level().parms().poly_modulus_degree()),
      key_(std::move(key)),
      u_(degree_, secrets_),
      errors_(2 * degree_, secrets_),
      u_transformed_(degree_, secrets_),
      message_(scheme, secrets_) {
    // Lifting adds q to errors as low as -21, and every prime exceeds twice the degree.
    if (degree_ < 16) {
        throw std::invalid_argument("ring degree " + std::to_string(degree_) + " is below 16");
    }
}

void TunedEncryptor::encrypt(double value, Ciphertext& destination) {
    message_.set(value);
    encrypt_message(destination);
}

void TunedEncryptor::encrypt(std::span<const double> values, Ciphertext& destination) {
    message_.set(values);
    encrypt_message(destination);
}

void TunedEncryptor::encrypt_message(Ciphertext& destination) {
    destination.resize(scheme_.context, scheme_.context.first_parms_id(), 2);
    destination.is_ntt_form() = scheme_.type() != scheme_type::bfv;
    destination.scale() = scheme_.scale;
    destination.correction_factor() = 1;

    sampler_.reseed();
    sampler_.error({errors_.begin(), key_->is_public ? 2 * degree_ : degree_});
    if (key_->is_public) {
        sampler_.ternary({u_.begin(), degree_});
    }
    for (std::size_t index = 0; index < destination.coeff_modulus_size(); ++index) {
        const Limb c0(destination.data(0) + index * degree_, degree_);
        const Limb c1(destination.data(1) + index * degree_, degree_);
        key_->is_public ? public_key_limb(index, c0, c1) : secret_key_limb(index, c0, c1);
    }
    if (scheme_.type() == scheme_type::bfv) {
        message_.add_scaled_to(destination);
    }
}

void TunedEncryptor::secret_key_limb(std::size_t index, Limb c0, Limb c1) {
    const auto& tables = scheme_.level().small_ntt_tables()[index];
    // The NTT is a bijection, so a uniform polynomial can be drawn already transformed.
    sampler_.uniform(tables.modulus().value(), c1);
    finish(0, index, c1.data(), c0);
    if (scheme_.type() == scheme_type::bfv) {
        util::inverse_ntt_negacyclic_harvey(c1.data(), tables);
    }
}

void TunedEncryptor::public_key_limb(std::size_t index, Limb c0, Limb c1) {
    const auto& tables = scheme_.level().small_ntt_tables()[index];
    const Limb u(u_transformed_.begin(), degree_);
    limb::lift(u_.cbegin(), tables.modulus().value(), u);
    util::ntt_negacyclic_harvey_lazy(u.data(), tables);
    finish(0, index, u.data(), c0);
    finish(1, index, u.data(), c1);
}

// destination = error + mask * key, with the message in the first component, by one NTT.
void TunedEncryptor::finish(std::size_t component, std::size_t index, const uint64_t* mask,
                            Limb destination) const {
    const auto& parms = scheme_.level().parms();
    const auto& tables = scheme_.level().small_ntt_tables()[index];
    const uint64_t q = tables.modulus().value();
    const std::int8_t* errors = errors_.cbegin() + component * degree_;
    const std::size_t start = (component * parms.coeff_modulus().size() + index) * degree_;
    const limb::Factors key{key_->operands.cbegin() + start, key_->quotients.cbegin() + start};

    if (parms.scheme() == scheme_type::bfv) {
        limb::multiply(mask, key, q, destination);
        util::inverse_ntt_negacyclic_harvey_lazy(destination.data(), tables);
        limb::add_small(errors, q, destination);
        return;
    }
    if (parms.scheme() == scheme_type::bgv) {
        util::MultiplyUIntModOperand t;
        t.set(tables.modulus().reduce(parms.plain_modulus().value()), tables.modulus());
        limb::lift_scaled(errors, {&t.operand, &t.quotient}, q, destination);
    } else {
        limb::lift(errors, q, destination);
    }
    if (component == 0) {
        message_.add_to(destination, tables.modulus());
    }
    util::ntt_negacyclic_harvey_lazy(destination.data(), tables);
    limb::multiply_add(mask, key, q, destination);
}

}  // namespace encrypt
