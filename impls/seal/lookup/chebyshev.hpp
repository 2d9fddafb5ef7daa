// A Chebyshev series on CKKS, by baby steps and giant steps. SEAL has no evaluator of its own.
#pragma once

#include <seal/seal.h>

#include <map>
#include <vector>

namespace lookup {

// Evaluates series of one input in [-1, 1], at ⌈log2(degree + 1)⌉ levels.
//
// SEAL adds only ciphertexts of equal scale, and no prime equals the scale. So each part is made
// at the very scale that its sum needs, by the scale at which its constants are encoded.
class Chebyshev {
public:
    Chebyshev(const seal::SEALContext& context, const seal::CKKSEncoder& encoder,
              const seal::RelinKeys& keys, seal::Ciphertext input);

    // At the lowest level, with this scale.
    seal::Ciphertext evaluate(const std::vector<double>& series, double scale);

private:
    seal::Ciphertext part(std::vector<double> series, std::size_t level, double scale);
    const seal::Ciphertext& power(std::size_t degree);
    // factor·term at this level and scale, not rescaled.
    seal::Ciphertext scaled(const seal::Ciphertext& term, double factor, std::size_t level,
                            double scale) const;
    seal::Ciphertext product(const seal::Ciphertext& a, const seal::Ciphertext& b) const;
    void add_constant(seal::Ciphertext& sum, double constant) const;
    double prime(std::size_t level) const;

    const seal::CKKSEncoder& encoder_;
    const seal::RelinKeys& keys_;
    const seal::Evaluator evaluator_;
    std::vector<std::shared_ptr<const seal::SEALContext::ContextData>> levels_;
    std::map<std::size_t, seal::Ciphertext> powers_;
    std::size_t baby_steps_ = 2;
};

}  // namespace lookup
