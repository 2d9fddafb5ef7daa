// The variant `polynomial`: the harness's Chebyshev series on CKKS. docs/ripple.md has the steps.
#pragma once

#include <memory>

#include "assay/backend.hpp"

namespace lookup {

class Polynomial : public assay::Workload {
public:
    Polynomial(const assay::Request& setup, assay::Reply& reply);
    ~Polynomial() override;

    void run(const assay::Request& request, assay::Reply& reply) override;

private:
    class Keyed;
    std::unique_ptr<Keyed> loaded_;
};

}  // namespace lookup
