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

bool coin() {
    return lbcrypto::PseudoRandomNumberGenerator::GetPRNG()() % 2 == 1;
}

// Rache with radix 2: the digits are added as plaintexts, and the pivots only randomise.
// INSECURE: every mask is a linear combination of the same few.
Method rache(Scheme& scheme, std::size_t count) {
    std::vector<lbcrypto::Plaintext> powers;
    std::vector<Ciphertext> pivots;
    for (int i = 0; i < int(count); ++i) {
        powers.push_back(scheme.encode_to_keep(std::ldexp(1.0, i)));
        pivots.push_back(scheme.encrypt(std::ldexp(1.0, i)));
    }
    return {[&scheme, zero = scheme.encrypt(0), powers, pivots](Values values) {
        Ciphertext c = zero->Clone();
        double rest = values.front();
        for (const auto& power : powers) {
            if (std::fmod(rest, 2) == 1) {
                scheme.add(c, power);
                rest -= 1;
            }
            rest /= 2;
        }
        if (rest != 0) {
            throw std::invalid_argument(std::to_string(values.front()) + " is no sum of Rache's " +
                                        std::to_string(pivots.size()) + " pivots");
        }
        // Each coin adds an encryption of zero: the cached one, then Enc(2^i) - 2 Enc(2^(i-1)).
        if (coin()) {
            scheme.context->EvalAddInPlace(c, zero);
        }
        for (std::size_t i = 1; i < pivots.size(); ++i) {
            if (coin()) {
                scheme.context->EvalAddInPlace(c, pivots[i]);
                scheme.context->EvalSubInPlace(c, pivots[i - 1]);
                scheme.context->EvalSubInPlace(c, pivots[i - 1]);
            }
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
