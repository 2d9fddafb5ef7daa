// What a variant of the `encrypt` workload implements.
#pragma once

#include <seal/seal.h>

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "encrypt/scheme.hpp"

namespace encrypt {

// Where a method leaves a ciphertext. Reused, so that no variant pays for fresh memory.
struct Output {
    seal::Ciphertext full;
    // Set instead of `full` where a seed stands for the second polynomial.
    std::optional<seal::Serializable<seal::Ciphertext>> seeded;
    bool holds_unused_zero = false;

    std::size_t save(std::ostream& stream) const {
        constexpr auto raw = seal::compr_mode_type::none;
        return std::size_t(seeded ? seeded->save(stream, raw) : full.save(stream, raw));
    }
};

// Constructing a method does its precomputation. One object serves one thread.
class Method {
public:
    virtual ~Method() = default;

    // An object for another thread, sharing what was precomputed.
    virtual std::unique_ptr<Method> clone() const = 0;
    virtual std::size_t values_per_ciphertext() const { return 1; }
    // Work for one ciphertext that can be done before its value is known.
    virtual bool works_offline() const { return false; }
    virtual void offline(Output&) {}
    virtual void encrypt(std::span<const double> values, Output& output) = 0;
};

template <typename Derived>
class Clonable : public Method {
public:
    std::unique_ptr<Method> clone() const override {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
};

// All that a method may be built from. A key that the method does not use may be left empty.
struct Material {
    const Scheme& scheme;
    seal::PublicKey public_key;
    seal::SecretKey secret_key;
    std::size_t pivots;
};

bool needs_secret_key(const std::string& variant);

// Declines a name that it does not know.
std::unique_ptr<Method> make_method(const std::string& variant, const Material& material);

std::unique_ptr<Method> make_zinc(const Material& material);
std::unique_ptr<Method> make_rache(const Material& material);

}  // namespace encrypt
