#include <doctest/doctest.h>

#include "assay/backend.hpp"
#include "assay/parallel.hpp"

using namespace assay;
using doctest::Contains;

namespace {

struct TemporaryFile {
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("kit-test-" + std::to_string(getpid()) + ".npy");
    ~TemporaryFile() { std::filesystem::remove(path); }
};

struct Doubler : Workload {
    Doubler(const Request&, Reply&) {}
    void run(const Request& request, Reply& reply) override {
        reply.metric("doubled", 2 * reply.time("evaluate", [&] { return request.arg<int>("x"); }));
    }
};
const Register<Doubler> registration("kit-test");

}  // namespace

TEST_CASE("arrays keep their shape and values, empty and scalar ones too") {
    const TemporaryFile file;
    for (const Array<std::int64_t>& array :
         {Array<std::int64_t>{{2, 3}, {1, -2, 3, 4, 5, INT64_MIN}}, {{0, 4}, {}}, {{}, {7}}}) {
        write_npy(file.path, array.data, array.shape);
        const auto read = read_npy<std::int64_t>(file.path);
        CHECK(read.shape == array.shape);
        CHECK(read.data == array.data);
    }
}

TEST_CASE("a missing, mistyped or truncated array is refused with the cause") {
    const TemporaryFile file;
    CHECK_THROWS_WITH(read_npy<double>(file.path), Contains("does not open"));
    write_npy<double>(file.path, {1, 2}, {2});
    CHECK_THROWS_WITH(read_npy<std::int64_t>(file.path), Contains("holds <f8, not <i8"));
    std::filesystem::resize_file(file.path, std::filesystem::file_size(file.path) - 1);
    CHECK_THROWS_WITH(read_npy<double>(file.path), Contains("do not fit its shape"));
    std::filesystem::resize_file(file.path, 3);
    CHECK_THROWS_WITH(read_npy<double>(file.path), Contains("not a .npy file"));
}

TEST_CASE("requests are checked, then passed to the workload") {
    std::unique_ptr<Workload> workload;
    const auto answer = [&](const char* line) { return detail::answer(line, workload); };
    CHECK_THROWS_WITH(answer(R"({"protocol":2})"), Contains("unknown protocol version 2"));
    CHECK_THROWS_WITH(answer(R"({"protocol":1,"op":"run"})"), Contains("before any"));
    CHECK_THROWS_AS(answer(R"({"protocol":1,"op":"setup","workload":"none"})"), Declined);
    answer(R"({"protocol":1,"op":"setup","workload":"kit-test"})");
    CHECK_THROWS_WITH(answer(R"({"protocol":1,"op":"run"})"), Contains("no argument 'x'"));
    const Json reply = answer(R"({"protocol":1,"op":"run","args":{"x":21}})");
    CHECK(reply["metrics"]["doubled"].get<double>() == 42);
    CHECK(reply["stages"]["evaluate"].contains("wall"));
}

TEST_CASE("parallel_for does each item once and passes exceptions on") {
    std::vector<int> visits(100);
    parallel_for(visits.size(), 3, [&](auto item, auto) { ++visits[item]; });
    CHECK(visits == std::vector(100, 1));
    CHECK_THROWS_AS(parallel_for(9, 3, [](auto, auto) { throw Declined("no"); }), Declined);
}
