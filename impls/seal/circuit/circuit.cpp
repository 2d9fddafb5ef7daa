#include "circuit/circuit.hpp"

#include <stdexcept>
#include <string>

namespace circuit {

namespace {

void require(bool holds, const std::string& subject, std::size_t number, const char* fault) {
    if (!holds) {
        throw std::invalid_argument(subject + " " + std::to_string(number) + " " + fault);
    }
}

}  // namespace

std::vector<std::size_t> Gate::operands() const {
    if (op == Op::add || op == Op::sub || op == Op::mul) {
        return {a, b};
    }
    return is_source() ? std::vector<std::size_t>{} : std::vector{a};
}

Circuit parse(const assay::Array<std::int64_t>& gates, const assay::Array<std::int64_t>& outputs,
              std::size_t input_rows) {
    if (gates.shape.size() != 2 || gates.shape[1] != 3) {
        throw std::invalid_argument("the gates must form an array of three columns");
    }
    Circuit circuit;
    for (std::size_t wire = 0; wire < gates.shape[0]; ++wire) {
        const std::int64_t* row = &gates.data[3 * wire];
        const Gate gate{Op(row[0]), std::size_t(row[1]), std::size_t(row[2])};
        require(gate.op >= Op::input && gate.op <= Op::switch_down, "gate", wire, "is unknown");
        for (const std::size_t operand : gate.operands()) {
            require(operand < wire, "gate", wire, "reads a wire that is not yet defined");
        }
        const bool reads_row = gate.op == Op::input || gate.op == Op::mul_plain;
        require(!reads_row || gate.b < input_rows, "gate", wire, "reads a missing input row");
        circuit.gates.push_back(gate);
    }
    for (const std::int64_t output : outputs.data) {
        const auto wire = std::size_t(output);
        require(wire < circuit.gates.size(), "output", circuit.outputs.size(), "is not a wire");
        circuit.outputs.push_back(wire);
    }
    return circuit;
}

}  // namespace circuit
