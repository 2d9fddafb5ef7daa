#include "common/hexl.hpp"

#include <doctest/doctest.h>

TEST_CASE("HEXL's fastest kernel needs both its instructions and primes of at most 50 bits") {
    const auto kernel = [](const std::vector<int>& bits, common::VectorUnits units) {
        return common::hexl_kernel(seal::CoeffModulus::Create(1024, bits), units);
    };
    const common::VectorUnits both{true, true}, only_dq{true, false}, neither{false, false};
    CHECK(kernel({36, 50}, both) == "IFMA52");
    CHECK(kernel({51, 55}, both) == "AVX-512 DQ");
    CHECK(kernel({60, 40, 40}, both) == "IFMA52 for 2 of 3 primes, else AVX-512 DQ");
    CHECK(kernel({36, 50}, only_dq) == "AVX-512 DQ");
    CHECK(kernel({36, 50}, neither) == "portable");
}
