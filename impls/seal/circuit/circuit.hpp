// The circuit format of docs/circuits.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "assay/npy.hpp"

namespace circuit {

inline constexpr int format_version = 1;

enum class Op : std::int64_t {
    input,
    constant,
    add,
    sub,
    mul,
    add_const,
    const_sub,
    mul_const,
    mul_plain,
    relinearise,
    switch_down,
};

// Gate number i defines wire i. `a` is a wire; `b` is a wire, a number or a row of the inputs.
struct Gate {
    Op op;
    std::size_t a, b;

    bool is_source() const { return op == Op::input || op == Op::constant; }
    std::vector<std::size_t> operands() const;
};

struct Circuit {
    std::vector<Gate> gates;
    std::vector<std::size_t> outputs;
};

// Throws std::invalid_argument unless every gate is known and reads only what exists before it.
Circuit parse(const assay::Array<std::int64_t>& gates, const assay::Array<std::int64_t>& outputs,
              std::size_t input_rows);

}  // namespace circuit
