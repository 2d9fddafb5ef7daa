// bench encrypt|decrypt SHIFT FOLDER
//
// Runs one operation for each row of FOLDER/input.npy (uint64: operations, polynomials, N) and
// writes FOLDER/output.npy. Encryption also reads FOLDER/seeds.npy: the secret seed, then pk1's.
// Prints the last operation's cycles, a name and a count a line.
#include <algorithm>
#include <filesystem>
#include <iostream>

#include "Vcore.h"
#include "driver.hpp"
#include "npy.hpp"

namespace {

void check(unsigned error) {
    if (error & bench::command_error) {
        throw std::runtime_error("the core refused the command: the shift must be at most 58");
    }
    if (error) {
        throw std::runtime_error(
            "the core refused its input: a scaled value must lie in [-2^58, 2^58), and a "
            "coefficient below q0");
    }
}

void simulate(bool encrypting, unsigned shift, const std::filesystem::path& folder) {
    const auto input = assay::read_npy<std::uint64_t>(folder / "input.npy");
    const std::size_t operations = input.shape.at(0), degree = input.shape.at(2);
    const std::size_t words = input.shape[1] * degree;
    bench::Driver<Vcore> driver(degree);
    bench::Job job{.op = encrypting ? bench::Op::encrypt : bench::Op::decrypt, .shift = shift};
    if (encrypting) {
        const auto seeds = assay::read_npy<std::uint8_t>(folder / "seeds.npy").data;
        if (seeds.size() != 2 * driver.seed_bytes) {
            throw std::runtime_error("each seed must have " + std::to_string(driver.seed_bytes) +
                                     " bytes");
        }
        bench::Job seeding;
        for (std::size_t i = 0; i < driver.seed_bytes; ++i) {
            seeding.seed[i] = seeds.at(i);
            job.seed[i] = seeds.at(driver.seed_bytes + i);
        }
        driver.run(seeding);
    }
    bench::Words output;
    bench::Outcome outcome;
    for (std::size_t i = 0; i < operations; ++i) {
        job.input.assign(&input.data[i * words], &input.data[i * words] + words);
        outcome = driver.run(job);
        check(outcome.error);
        output.insert(output.end(), outcome.output.begin(), outcome.output.end());
    }
    assay::write_npy(folder / "output.npy", output, {operations, encrypting ? 2u : 1u, degree});
    std::cout << (encrypting ? "encrypt " : "decrypt ") << outcome.cycles << '\n';
    for (std::size_t phase = 0; phase < bench::phase_names.size(); ++phase) {
        if (outcome.phase_cycles[phase]) {
            std::cout << bench::phase_names[phase] << ' ' << outcome.phase_cycles[phase] << '\n';
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> args(argv + 1, argv + argc);
    if (args.size() != 3 || (args[0] != "encrypt" && args[0] != "decrypt")) {
        throw std::runtime_error("usage: bench encrypt|decrypt SHIFT FOLDER");
    }
    // The port has six bits; 63 is refused by the core, where 64 would wrap to 0.
    simulate(args[0] == "encrypt", std::min(std::stoul(args[1]), 63ul), args[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
