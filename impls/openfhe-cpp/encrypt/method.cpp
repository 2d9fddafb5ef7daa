#include "encrypt/method.hpp"

#include <cmath>
#include <utility>

#include "assay/messages.hpp"

namespace encrypt {
namespace {

using lbcrypto::DCRTPoly;
using Values = std::span<const double>;

// Algorithm 1 of the Zinc paper. INSECURE: two ciphertexts give away the difference of their
// values.
Method zinc(Scheme& scheme) {
    return {[&scheme, zero = scheme.encrypt(0)](Values m) {
        Ciphertext c = zero->Clone();
        scheme.add(c, m.front());
        const auto& chi = scheme.parameters().GetDiscreteGaussianGenerator();
        for (DCRTPoly& c_j : c->GetElements()) {
            DCRTPoly e(chi, c_j.GetParams(), EVALUATION);
            if (const NativeInteger t = scheme.parameters().GetNoiseScale(); t != 1) {
                e *= t;
            }
            c_j += e;
        }
        return c;
    }};
}

// Rache with radix 2. INSECURE: every ciphertext is a linear combination of the cached ones.
Method rache(Scheme& scheme, std::size_t count) {
    std::vector<Ciphertext> pivots;
    for (int i = 0; i < int(count); ++i) {
        pivots.push_back(scheme.encrypt(std::ldexp(1.0, i)));
    }
    return {[context = scheme.context, zero = scheme.encrypt(0), pivots](Values values) {
        Ciphertext c = zero->Clone();
        double rest = values.front();
        for (std::size_t i = 0; i < pivots.size(); ++i) {
            if (std::fmod(rest, 2) == 1) {
                context->EvalAddInPlace(c, pivots[i]);
                rest -= 1;
            }
            rest /= 2;
            // Each coin adds Enc(2^i) - 2 Enc(2^(i-1)), an encryption of zero.
            if (i > 0 && lbcrypto::PseudoRandomNumberGenerator::GetPRNG()() % 2 == 1) {
                context->EvalAddInPlace(c, pivots[i]);
                context->EvalSubInPlace(c, pivots[i - 1]);
                context->EvalSubInPlace(c, pivots[i - 1]);
            }
        }
        if (rest != 0) {
            throw std::invalid_argument(std::to_string(values.front()) + " is no sum of Rache's " +
                                        std::to_string(pivots.size()) + " pivots");
        }
        return c;
    }};
}

Method pool(Scheme& scheme) {
    const auto unused = std::make_shared<Ciphertext>();
    const auto online = [&scheme, unused](Values values) {
        Ciphertext c = std::exchange(*unused, nullptr);
        if (!c) {
            throw std::logic_error("an encryption of zero may be used only once");
        }
        scheme.add(c, values.front());
        return c;
    };
    return {online, [&scheme, unused] { *unused = scheme.encrypt(0); }};
}

}  // namespace

Method make_method(const std::string& variant, Scheme& scheme, std::size_t pivots) {
    if (variant == "vanilla") {
        return {[&scheme](Values values) { return scheme.encrypt(values.front()); }};
    }
    if (variant == "symmetric") {
        return {[&scheme](Values values) {
            return scheme.context->Encrypt(scheme.keys.secretKey, scheme.encode(values.front()));
        }};
    }
    if (variant == "packed") {
        const auto encrypt = [&scheme](Values values) {
            return scheme.context->Encrypt(scheme.keys.publicKey, scheme.encode(values));
        };
        return {encrypt, {}, scheme.slots()};
    }
    if (variant == "pool") {
        return pool(scheme);
    }
    if (variant == "zinc") {
        return zinc(scheme);
    }
    if (variant == "rache") {
        return rache(scheme, pivots);
    }
    throw assay::Declined("there is no variant '" + variant + "'");
}

}  // namespace encrypt
