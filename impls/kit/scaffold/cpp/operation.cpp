// The workload `operation`, in cleartext. docs/primitives.md has its contract.
#include <string>
#include <vector>

#include "assay/backend.hpp"

namespace {

struct Operation : assay::Workload {
    Operation(const assay::Request& setup, assay::Reply& /*reply*/) {
        if (setup.param<std::string>("scheme") != "ckks") {
            throw assay::Declined("only CKKS is written");
        }
        // Make the keys from the argument `modulus_bits`, and describe them with reply.key(...).
    }

    void run(const assay::Request& request, assay::Reply& reply) override {
        // Encrypt these.
        const auto a = request.input<double>("a").data, b = request.input<double>("b").data;
        const int repeats = request.arg<int>("repeats");
        const bool adds = request.variant() == "add";
        std::vector<double> result = a;
        reply.time("evaluate", [&] {
            for (int done = 0; done < repeats; ++done) {
                for (std::size_t i = 0; i < a.size(); ++i) {
                    result[i] = adds ? result[i] + b[i] : a[i] * b[i];
                }
            }
        });
        reply.output("result", result);
    }
};

const assay::Register<Operation> operation_workload("operation");

}  // namespace
