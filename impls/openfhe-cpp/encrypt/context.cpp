#include "encrypt/context.hpp"

#include <bit>
#include <numeric>

namespace encrypt {
namespace {

using namespace lbcrypto;
using assay::Request;

constexpr int largest_prime_bits = 60;

struct Modulus {
    explicit Modulus(const Request& setup) {
        const auto bits = setup.arg<std::vector<int>>("modulus_bits");
        primes = int(bits.size()) - 1;
        total_bits = std::accumulate(bits.begin(), bits.end() - 1, 0);
    }
    int primes, total_bits;
};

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

// OpenFHE ties the size of the primes to the scale.
CryptoContext<DCRTPoly> ckks(const Request& setup) {
    auto parameters = common_parameters<CryptoContextCKKSRNS>(setup);
    // Decoding real numbers would add noise, and refuse the products of large values.
    parameters.SetCKKSDataType(COMPLEX);
    set_chain(parameters, Modulus(setup), setup.arg<int>("scale_bits"));
    return GenCryptoContext(parameters);
}

CryptoContext<DCRTPoly> bgv(const Request& setup) {
    const Modulus modulus(setup);
    auto parameters = common_parameters<CryptoContextBGVRNS>(setup);
    parameters.SetPlaintextModulus(setup.param<std::uint64_t>("plain_modulus"));
    set_chain(parameters, modulus, modulus.total_bits / modulus.primes);
    return GenCryptoContext(parameters);
}

// BFV takes a depth, not a modulus: raise it until there are enough primes.
CryptoContext<DCRTPoly> bfv(const Request& setup) {
    const Modulus modulus(setup);
    auto parameters = common_parameters<CryptoContextBFVRNS>(setup);
    const auto t = setup.param<std::uint64_t>("plain_modulus");
    parameters.SetPlaintextModulus(t);
    parameters.SetScalingModSize(modulus.total_bits / modulus.primes);
    parameters.SetMultiplicationTechnique(HPS);
    const int most_bits_a_level = std::bit_width(t) + std::bit_width(parameters.GetRingDim()) + 4;
    for (int depth = std::max(1, modulus.total_bits / most_bits_a_level - 2);; ++depth) {
        parameters.SetMultiplicativeDepth(depth);
        const auto context = GenCryptoContext(parameters);
        if (std::ssize(context->GetElementParams()->GetParams()) >= modulus.primes) {
            return context;
        }
        CryptoContextFactory<DCRTPoly>::ReleaseAllContexts();
    }
}

}  // namespace

CryptoContext<DCRTPoly> requested_context(const Request& setup) {
    const auto scheme = setup.param<std::string>("scheme");
    const auto generate = scheme == "ckks"  ? ckks
                          : scheme == "bfv" ? bfv
                          : scheme == "bgv" ? bgv
                                            : nullptr;
    if (generate == nullptr) {
        throw assay::Declined("OpenFHE has no scheme '" + scheme + "'");
    }
    try {
        const auto context = generate(setup);
        context->Enable(PKE | KEYSWITCH | LEVELEDSHE);
        return context;
    } catch (const OpenFHEException& error) {
        // Its messages start with a source file's path.
        const std::string message = error.what();
        const std::size_t cause = message.find("(): ");
        throw assay::Declined("OpenFHE refuses the parameters: " +
                              (cause == message.npos ? message : message.substr(cause + 4)));
    }
}

}  // namespace encrypt
