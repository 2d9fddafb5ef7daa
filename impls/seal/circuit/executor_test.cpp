#include "circuit/executor.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <latch>

namespace {

using circuit::Circuit;
using circuit::Gate;
using circuit::Op;
using Executor = circuit::Executor<int>;

Executor::Wires starting_from_one(const Circuit& circuit) {
    Executor::Wires wires(circuit.gates.size());
    wires[0] = 1;
    return wires;
}

const Circuit diamond{{{Op::input, 0, 0}, {Op::add, 0, 0}, {Op::add, 0, 0}, {Op::add, 1, 2}}, {3}};

}  // namespace

TEST_CASE("a wire is freed after its last use") {
    Circuit chain{{{Op::input, 0, 0}}, {20}};
    for (std::size_t wire = 0; wire < 20; ++wire) {
        chain.gates.push_back({Op::add, wire, wire});
    }
    auto wires = starting_from_one(chain);
    Executor(chain, wires, [](const Gate& gate, const Executor::Wires& live) {
        CHECK(std::ranges::count_if(live, [](const auto& wire) { return bool(wire); }) == 1);
        return *live[gate.a] + *live[gate.b];
    }).run(1);
    CHECK(wires[20] == 1 << 20);
}

TEST_CASE("independent gates run at the same time") {
    auto wires = starting_from_one(diamond);
    std::latch both(2);
    Executor(diamond, wires, [&](const Gate& gate, const Executor::Wires& live) {
        if (gate.a == 0) {
            both.arrive_and_wait();
        }
        return *live[gate.a] + *live[gate.b];
    }).run(2);
    CHECK(wires[3] == 4);
}

TEST_CASE("an exception in any thread reaches the caller") {
    auto wires = starting_from_one(diamond);
    Executor executor(diamond, wires, [](const Gate&, const Executor::Wires&) -> int {
        throw std::runtime_error("no such level");
    });
    CHECK_THROWS_WITH(executor.run(3), "no such level");
}

TEST_CASE("a malformed circuit is refused") {
    const auto parse = [](std::vector<std::int64_t> gate, std::int64_t output) {
        return circuit::parse({{1, 3}, std::move(gate)}, {{1}, {output}}, 1);
    };
    CHECK(parse({0, 0, 0}, 0).gates.size() == 1);
    CHECK_THROWS_WITH(parse({99, 0, 0}, 0), "gate 0 is unknown");
    CHECK_THROWS_WITH(parse({2, 0, 0}, 0), "gate 0 reads a wire that is not yet defined");
    CHECK_THROWS_WITH(parse({0, 0, 1}, 0), "gate 0 reads a missing input row");
    CHECK_THROWS_WITH(parse({0, 0, 0}, -1), "output 0 is not a wire");
}
