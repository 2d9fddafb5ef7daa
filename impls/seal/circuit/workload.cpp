// Executes any traced circuit on batched BFV, under the parameters that the harness planned.
#include <algorithm>
#include <limits>

#include "assay/backend.hpp"
#include "circuit/bfv.hpp"
#include "circuit/executor.hpp"
#include "common/context.hpp"

namespace circuit {

namespace {

seal::SEALContext planned_context(const assay::Request& setup) {
    if (const int format = setup.arg<int>("format"); format != format_version) {
        throw std::invalid_argument("unknown circuit format " + std::to_string(format));
    }
    const auto degree = setup.arg<std::size_t>("ring_degree");
    const auto modulus = common::coeff_modulus(degree, setup.arg<std::vector<int>>("prime_bits"));
    return common::make_context(seal::scheme_type::bfv, degree, modulus,
                                setup.arg<std::uint64_t>("plain_modulus"));
}

class Workload : public assay::Workload {
public:
    Workload(const assay::Request& setup, assay::Reply& reply)
        : threads_(setup.threads()),
          context_(planned_context(setup)),
          bfv_(reply.time("keygen", [&] { return Bfv(context_); })) {
        common::report(context_, reply);
        reply.metric("key_bytes", double(bfv_.key_bytes()));
        reply.detail("slots", bfv_.slots());
    }

    void run(const assay::Request& request, assay::Reply& reply) override {
        const Inputs inputs = request.input<std::int64_t>("inputs");
        if (inputs.shape.size() != 2 || inputs.shape[1] == 0) {
            throw std::invalid_argument("the inputs must have rows and at least one column");
        }
        const Circuit circuit = parse(request.input<std::int64_t>("gates"),
                                      request.input<std::int64_t>("outputs"), inputs.shape[0]);
        Wires wires = encrypt(circuit, inputs, reply);
        Executor<seal::Ciphertext> executor(circuit, wires, [&](const Gate& gate, const Wires& in) {
            return bfv_.apply(gate, in, inputs);
        });
        const auto seconds = reply.time("evaluate", [&] { return executor.run(threads_); });
        reply.output("gate_seconds", seconds);
        decrypt(circuit, wires, reply);
    }

private:
    Wires encrypt(const Circuit& circuit, const Inputs& inputs, assay::Reply& reply) const {
        Wires wires(circuit.gates.size());
        std::size_t bytes = 0;
        for (std::size_t wire = 0; wire < wires.size(); ++wire) {
            if (const Gate& gate = circuit.gates[wire]; gate.is_source()) {
                wires[wire] = reply.time("encrypt", [&] { return bfv_.encrypt(gate, inputs); });
                bytes += common::saved_bytes(*wires[wire]);
            }
        }
        reply.metric("upload_bytes", double(bytes));
        return wires;
    }

    void decrypt(const Circuit& circuit, const Wires& wires, assay::Reply& reply) {
        std::vector<std::int64_t> results;
        std::size_t bytes = 0;
        int budget = std::numeric_limits<int>::max();
        for (const std::size_t wire : circuit.outputs) {
            const auto slots = reply.time("decrypt", [&] { return bfv_.decrypt(*wires[wire]); });
            results.insert(results.end(), slots.begin(), slots.end());
            bytes += common::saved_bytes(*wires[wire]);
            budget = std::min(budget, bfv_.noise_budget_bits(*wires[wire]));
        }
        reply.output("results", results, {circuit.outputs.size(), bfv_.slots()});
        reply.metric("download_bytes", double(bytes));
        reply.metric("noise_budget_bits", budget);
    }

    std::size_t threads_;
    seal::SEALContext context_;
    Bfv bfv_;
};

// These workloads differ only in the circuits that the harness sends.
const assay::Register<Workload> programs("circuit"), conversions("conversion"),
    denylist("denylist"), imputation("imputation");

}  // namespace

}  // namespace circuit
