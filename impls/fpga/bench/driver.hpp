// Drives a Verilated core through its ports, as a DMA engine would, and polices the handshakes.
#pragma once

#include <verilated.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bench {

using Words = std::vector<std::uint64_t>;
using Seed = std::array<std::uint8_t, 32>;  // a key, then an IV; a core takes as much as it needs

// These three mirror bd_pkg.
enum class Op : std::uint8_t { seed, encrypt, decrypt };
enum Error : unsigned { range_error = 1, framing_error = 2, command_error = 4 };
inline const std::array<std::string, 10> phase_names = {
    "idle",     "load_message", "ntt",     "emit_c0", "emit_c1",
    "load_key", "load_c0",      "load_c1", "intt",    "emit_message"};

struct Job {
    Op op = Op::seed;
    unsigned shift = 0;
    Seed seed{};
    Words input{};
    unsigned input_stall_percent = 0;
    unsigned output_stall_percent = 0;
    // For tests: a word whose beat has tlast inverted, and a cycle at which to walk away.
    std::size_t misframed_word = std::numeric_limits<std::size_t>::max();
    std::uint64_t abandon_after = std::numeric_limits<std::uint64_t>::max();
};

struct Outcome {
    Words output;
    unsigned error = 0;
    // From the cycle that takes the command to the one that gives the last word, both counted.
    std::uint64_t cycles = 0;
    std::array<std::uint64_t, 10> phase_cycles{};
};

template <typename Core>
class Driver {
public:
    static constexpr std::size_t seed_bytes = sizeof(Core::cmd_seed_i);
    static constexpr std::size_t beat_words = sizeof(Core::s_axis_tdata_i) / 8;

    // Registers and memories start with random contents, so a missing reset shows.
    explicit Driver(std::size_t ring_degree) : degree_(ring_degree), core_(scrambled(context_)) {
        reset();
    }

    void reset() {
        core_.cmd_valid_i = core_.s_axis_tvalid_i = core_.m_axis_tready_i = 0;
        core_.rst_ni = 0;
        settle();
        clock();
        core_.rst_ni = 1;
    }

    Outcome run(const Job& job) {
        Outcome outcome;
        give_command(job);
        bool offering = false, stalled = false;
        std::size_t sent = 0;
        Beat held{};
        for (outcome.cycles = 1; !core_.cmd_ready_o; ++outcome.cycles) {
            if (outcome.cycles >= job.abandon_after) {
                return outcome;
            }
            if (outcome.cycles > 1000 * degree_) {
                throw std::runtime_error("the core hangs in " + phase_names.at(core_.phase_o));
            }
            // A beat once offered stays until it is taken; between beats the bus carries noise.
            offering |= sent < job.input.size() && !chance(job.input_stall_percent);
            const bool misframed = sent / beat_words == job.misframed_word / beat_words;
            const bool last = ((sent + beat_words) % degree_ == 0) != misframed;
            Beat beat;
            for (std::size_t i = 0; i < beat_words; ++i) {
                beat[i] = offering ? job.input.at(sent + i) : random_();
            }
            core_.s_axis_tvalid_i = offering;
            std::memcpy(bytes(core_.s_axis_tdata_i), beat.data(), sizeof beat);
            core_.s_axis_tlast_i = offering ? last : random_() & 1;
            core_.m_axis_tready_i = !chance(job.output_stall_percent);
            settle();

            if (stalled && (!core_.m_axis_tvalid_o || shown() != held)) {
                throw std::runtime_error("the core withdrew or changed a word before it was taken");
            }
            stalled = core_.m_axis_tvalid_o && !core_.m_axis_tready_i;
            held = shown();
            if (offering && core_.s_axis_tready_o) {
                offering = false;
                sent += beat_words;
            }
            take_beat(outcome.output);
            ++outcome.phase_cycles.at(core_.phase_o);
            clock();
        }
        core_.s_axis_tvalid_i = 0;
        outcome.error = core_.error_o;
        if (sent != job.input.size() && !outcome.error) {
            throw std::runtime_error("the core took only " + std::to_string(sent) + " words");
        }
        return outcome;
    }

private:
    using Beat = std::array<std::uint64_t, beat_words>;

    // A port is an integer or an array of them, little-endian either way.
    static void* bytes(auto& port) { return std::addressof(port); }

    Beat shown() {
        Beat beat;
        std::memcpy(beat.data(), bytes(core_.m_axis_tdata_o), sizeof beat);
        return beat;
    }

    static VerilatedContext* scrambled(VerilatedContext& context) {
        context.threads(1);
        context.randReset(2);
        context.randSeed(1);
        return &context;
    }

    bool chance(unsigned percent) { return percent && random_() % 100 < percent; }

    void settle() {
        core_.clk_i = 0;
        core_.eval();
    }

    void clock() {
        core_.clk_i = 1;
        core_.eval();
    }

    void give_command(const Job& job) {
        while (chance(job.input_stall_percent)) {
            settle();
            clock();
        }
        core_.cmd_valid_i = 1;
        core_.cmd_op_i = static_cast<std::uint8_t>(job.op);
        core_.cmd_shift_i = job.shift;
        std::memcpy(core_.cmd_seed_i.data(), job.seed.data(), seed_bytes);
        settle();
        if (!core_.cmd_ready_o || core_.m_axis_tvalid_o) {
            throw std::runtime_error("the core is not idle");
        }
        clock();
        core_.cmd_valid_i = 0;
        core_.cmd_shift_i = 0;
        std::memset(core_.cmd_seed_i.data(), 0, seed_bytes);
    }

    void take_beat(Words& output) {
        const Beat beat = shown();
        if (!core_.m_axis_tvalid_o && beat != Beat{}) {
            throw std::runtime_error("the idle output port shows data");
        }
        if (core_.m_axis_tvalid_o && core_.m_axis_tready_i) {
            output.insert(output.end(), beat.begin(), beat.end());
            if (bool(core_.m_axis_tlast_o) != (output.size() % degree_ == 0)) {
                throw std::runtime_error("tlast is wrong at word " + std::to_string(output.size()));
            }
        }
    }

    std::size_t degree_;
    std::mt19937_64 random_{1};
    VerilatedContext context_;
    Core core_;
};

}  // namespace bench
