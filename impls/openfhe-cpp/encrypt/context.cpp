#include "encrypt/context.hpp"

#include <bit>
#include <numeric>

namespace encrypt {
namespace {

using namespace lbcrypto;
using assay::Request;

constexpr int largest_prime_bits = 60, least_scale_bits = 16;
// OpenFHE decrypts wrongly, with no error, from 33 bits in BGV and by 53 bits in BFV.
constexpr int most_bgv_plain_bits = 32, most_bfv_plain_bits = 50;

// Of a fresh ciphertext.
struct Modulus {
    int mean_bits() const { return total_bits / primes; }
    int primes, total_bits;
};

Modulus requested_modulus(const Request& setup) {
    const auto bits = setup.arg<std::vector<int>>("modulus_bits");
    return {int(bits.size()) - 1, std::accumulate(bits.begin(), bits.end() - 1, 0)};
}

template <typename Scheme>
CCParams<Scheme> common_parameters(const Request& setup) {
    CCParams<Scheme> parameters;
    // The harness judges the key that is reported.
    parameters.SetSecurityLevel(HEStd_NotSet);
    parameters.SetRingDim(setup.param<std::uint32_t>("ring_degree"));
    parameters.SetKeySwitchTechnique(BV);
    return parameters;
}

// Primes of `prime_bits` after a first one that makes up the total.
template <typename Scheme>
void set_chain(CCParams<Scheme>& parameters, Modulus modulus, int prime_bits) {
    int levels = modulus.primes - 1;
    while (modulus.total_bits - levels * prime_bits > largest_prime_bits) {
        ++levels;
    }
    parameters.SetScalingTechnique(FIXEDMANUAL);
    parameters.SetMultiplicativeDepth(levels);
    parameters.SetScalingModSize(prime_bits);
    parameters.SetFirstModSize(std::max(modulus.total_bits - levels * prime_bits, prime_bits));
}

// Null where OpenFHE finds no primes.
template <typename Scheme>
CryptoContext<DCRTPoly> generate(const CCParams<Scheme>& parameters) {
    try {
        return GenCryptoContext(parameters);
    } catch (const OpenFHEException& error) {
        std::cerr << error.what() << "\n";
        return nullptr;
    }
}

// OpenFHE ties the size of the primes to the scale.
CryptoContext<DCRTPoly> for_reals(const Request& setup) {
    const int scale_bits = setup.arg<int>("scale_bits");
    if (scale_bits < least_scale_bits || scale_bits >= largest_prime_bits) {
        throw assay::Declined("OpenFHE takes a scale_bits from 16 to 59, not " +
                              std::to_string(scale_bits));
    }
    auto parameters = common_parameters<CryptoContextCKKSRNS>(setup);
    // Decoding real numbers would add noise, and refuse the products of large values.
    parameters.SetCKKSDataType(COMPLEX);
    set_chain(parameters, requested_modulus(setup), scale_bits);
    if (const auto context = generate(parameters)) {
        return context;
    }
    throw assay::Declined("OpenFHE makes up modulus_bits from primes of scale_bits, and at " +
                          std::to_string(scale_bits) + " finds too few for this ring_degree");
}

CryptoContext<DCRTPoly> bgv(const Request& setup, std::uint64_t t, Modulus modulus) {
    auto parameters = common_parameters<CryptoContextBGVRNS>(setup);
    // Each prime must be 1 modulo 2nt.
    if (std::bit_width(t) + std::bit_width(parameters.GetRingDim()) > modulus.mean_bits()) {
        return nullptr;
    }
    parameters.SetPlaintextModulus(t);
    set_chain(parameters, modulus, modulus.mean_bits());
    return generate(parameters);
}

// BFV takes a depth, not a modulus: raise it until there are enough primes.
CryptoContext<DCRTPoly> bfv(const Request& setup, std::uint64_t t, Modulus modulus) {
    auto parameters = common_parameters<CryptoContextBFVRNS>(setup);
    const int degree_bits = std::bit_width(parameters.GetRingDim());
    // A product is scaled in a basis of one prime more, which must hold a few times t·√n.
    if (std::bit_width(t) + degree_bits / 2 + 3 > modulus.mean_bits()) {
        return nullptr;
    }
    parameters.SetPlaintextModulus(t);
    parameters.SetScalingModSize(modulus.mean_bits());
    parameters.SetMultiplicationTechnique(HPS);
    const int most_bits_a_level = std::bit_width(t) + degree_bits + 4;
    for (int depth = std::max(1, modulus.total_bits / most_bits_a_level - 2);; ++depth) {
        parameters.SetMultiplicativeDepth(depth);
        const auto context = generate(parameters);
        if (!context || std::ssize(context->GetElementParams()->GetParams()) >= modulus.primes) {
            return context;
        }
        CryptoContextFactory<DCRTPoly>::ReleaseAllContexts();
    }
}

// Where the primes are too small, the reason names a size that was tried and works.
CryptoContext<DCRTPoly> for_integers(const Request& setup, decltype(bfv) make, int most_bits) {
    const auto t = setup.param<std::uint64_t>("plain_modulus");
    const std::string given = "plain_modulus " + std::to_string(t);
    if (std::bit_width(t) > most_bits) {
        throw assay::Declined(given + " is past the " + std::to_string(most_bits) +
                              " bits that OpenFHE takes in this scheme");
    }
    const Modulus modulus = requested_modulus(setup);
    if (const auto context = make(setup, t, modulus)) {
        return context;
    }
    for (int bits = modulus.mean_bits() + 1; bits <= largest_prime_bits; ++bits) {
        if (make(setup, t, {modulus.primes, modulus.primes * bits})) {
            throw assay::Declined("for " + given + ", OpenFHE needs larger primes: modulus_bits " +
                                  assay::Json(std::vector(modulus.primes + 1, bits)).dump() +
                                  " would do");
        }
    }
    throw assay::Declined("for " + given + " at this ring_degree, OpenFHE finds no " +
                          std::to_string(modulus.primes) + " primes of up to 60 bits");
}

}  // namespace

CryptoContext<DCRTPoly> requested_context(const Request& setup) {
    const auto scheme = setup.param<std::string>("scheme");
    if (scheme != "ckks" && scheme != "bfv" && scheme != "bgv") {
        throw assay::Declined("OpenFHE has no scheme '" + scheme + "'");
    }
    const auto context = scheme == "ckks"  ? for_reals(setup)
                         : scheme == "bfv" ? for_integers(setup, bfv, most_bfv_plain_bits)
                                           : for_integers(setup, bgv, most_bgv_plain_bits);
    context->Enable(PKE | KEYSWITCH | LEVELEDSHE);
    return context;
}

}  // namespace encrypt
