// The baselines, which are plain calls to SEAL, and the list of all variants.
#include "encrypt/method.hpp"

#include <utility>

#include "assay/messages.hpp"
#include "encrypt/tuned.hpp"

namespace encrypt {
namespace {

using namespace seal;

template <typename Derived>
class Stock : public Clonable<Derived> {
public:
    template <typename Key>
    Stock(const Scheme& scheme, const Key& key)
        : scheme_(scheme), encryptor_(std::make_shared<const Encryptor>(scheme.context, key)) {}

protected:
    const Scheme& scheme_;
    std::shared_ptr<const Encryptor> encryptor_;
    Plaintext plain_;
};

struct Vanilla : Stock<Vanilla> {
    using Stock::Stock;
    void encrypt(std::span<const double> values, Output& output) override {
        scheme_.encode(values.front(), plain_);
        encryptor_->encrypt(plain_, output.full);
    }
};

struct Symmetric : Stock<Symmetric> {
    using Stock::Stock;
    void encrypt(std::span<const double> values, Output& output) override {
        scheme_.encode(values.front(), plain_);
        output.seeded = encryptor_->encrypt_symmetric(plain_);
    }
};

struct Packed : Stock<Packed> {
    using Stock::Stock;
    std::size_t values_per_ciphertext() const override { return scheme_.slots(); }
    void encrypt(std::span<const double> values, Output& output) override {
        scheme_.encode(values, plain_);
        encryptor_->encrypt(plain_, output.full);
    }
};

struct Pool : Stock<Pool> {
    using Stock::Stock;
    bool works_offline() const override { return true; }
    void offline(Output& output) override {
        scheme_.encrypt_zero(*encryptor_, output.full);
        output.holds_unused_zero = true;
    }
    void encrypt(std::span<const double> values, Output& output) override {
        if (!std::exchange(output.holds_unused_zero, false)) {
            throw std::logic_error("an encryption of zero may be used only once");
        }
        scheme_.encode(values.front(), plain_);
        scheme_.evaluator.add_plain_inplace(output.full, plain_);
    }
};

class Tuned : public Clonable<Tuned> {
public:
    template <typename Key>
    Tuned(const Scheme& scheme, const Key& key) : encryptor_(scheme, key) {}
    void encrypt(std::span<const double> values, Output& output) override {
        encryptor_.encrypt(values.front(), output.full);
    }

private:
    TunedEncryptor encryptor_;
};

class PackedTuned : public Clonable<PackedTuned> {
public:
    PackedTuned(const Scheme& scheme, const PublicKey& key)
        : slots_(scheme.slots()), encryptor_(scheme, key) {}
    std::size_t values_per_ciphertext() const override { return slots_; }
    void encrypt(std::span<const double> values, Output& output) override {
        encryptor_.encrypt(values, output.full);
    }

private:
    std::size_t slots_;
    TunedEncryptor encryptor_;
};

}  // namespace

bool needs_secret_key(const std::string& variant) {
    return variant == "symmetric" || variant == "tuned-symmetric";
}

std::unique_ptr<Method> make_method(const std::string& variant, const Material& material) {
    const Scheme& scheme = material.scheme;
    if (variant == "vanilla") {
        return std::make_unique<Vanilla>(scheme, material.public_key);
    }
    if (variant == "symmetric") {
        return std::make_unique<Symmetric>(scheme, material.secret_key);
    }
    if (variant == "packed") {
        return std::make_unique<Packed>(scheme, material.public_key);
    }
    if (variant == "pool") {
        return std::make_unique<Pool>(scheme, material.public_key);
    }
    if (variant == "tuned-public") {
        return std::make_unique<Tuned>(scheme, material.public_key);
    }
    if (variant == "tuned-symmetric") {
        return std::make_unique<Tuned>(scheme, material.secret_key);
    }
    if (variant == "packed-tuned") {
        return std::make_unique<PackedTuned>(scheme, material.public_key);
    }
    if (variant == "zinc") {
        return make_zinc(material);
    }
    if (variant == "rache") {
        return make_rache(material);
    }
    throw assay::Declined("there is no variant '" + variant + "'");
}

}  // namespace encrypt
