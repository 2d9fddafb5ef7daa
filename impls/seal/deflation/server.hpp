// A server for `plain` and `deflate`. SEAL cannot bootstrap, so it has no Boost.
#pragma once

#include <set>

#include "assay/backend.hpp"
#include "deflation/dft.hpp"

namespace deflation {

class Server {
public:
    // Makes all keys, hands out the client's, and keeps no secret.
    Server(const assay::Request& setup, assay::Reply& reply);
    void run(const assay::Request& request, assay::Reply& reply);

private:
    // A factor for baby steps and giant steps (Appendix C): each giant step's diagonals, rotated
    // back.
    struct Stage {
        std::size_t first, baby, giant;
        std::vector<std::vector<seal::Plaintext>> diagonals;
    };
    using Level = std::shared_ptr<const seal::SEALContext::ContextData>;

    Level level(std::size_t limbs) const;
    double last_prime(const seal::Ciphertext& x) const;
    std::vector<Stage> prepare(const std::vector<Factor>& factors, std::size_t limbs);
    void rotate(seal::Ciphertext& x, std::size_t steps) const;
    void transform(seal::Ciphertext& x, const std::vector<Stage>& stages) const;
    void times_i(seal::Ciphertext& x) const;
    seal::Ciphertext weighted(const seal::Ciphertext& x, double weight, double target) const;
    void add_constant(seal::Ciphertext& x, double constant) const;
    seal::Ciphertext quadratic_in_one_level(const seal::Ciphertext& x, double b, double c) const;
    seal::Ciphertext apply(const assay::Json& function, seal::Ciphertext x) const;
    void apply_to_rows(const assay::Json& function, seal::Ciphertext& x) const;

    std::size_t degree_;
    seal::SEALContext context_;
    wire::Ring ring_;
    seal::CKKSEncoder encoder_{context_};
    seal::Evaluator evaluator_{context_};
    seal::RelinKeys relinearisation_;
    seal::GaloisKeys rotations_;
    std::vector<Stage> encode_, decode_;
};

}  // namespace deflation
