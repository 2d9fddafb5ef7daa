// Runs a circuit's gates on several threads, and frees each wire after its last use.
#pragma once

#include <time.h>

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <queue>
#include <thread>
#include <vector>

#include "circuit/circuit.hpp"

namespace circuit {

template <typename Value>
class Executor {
public:
    using Wires = std::vector<std::optional<Value>>;
    using Apply = std::function<Value(const Gate&, const Wires&)>;

    // `wires` holds the values of the source gates. After `run` it holds just the outputs.
    Executor(const Circuit& circuit, Wires& wires, Apply apply)
        : gates_(circuit.gates),
          wires_(wires),
          apply_(std::move(apply)),
          readers_(gates_.size()),
          unread_(gates_.size()),
          awaited_(gates_.size()),
          seconds_(gates_.size()),
          unfinished_(gates_.size()) {
        for (std::size_t wire = 0; wire < gates_.size(); ++wire) {
            for (const std::size_t operand : gates_[wire].operands()) {
                readers_[operand].push_back(wire);
                ++unread_[operand];
                ++awaited_[wire];
            }
        }
        for (const std::size_t wire : circuit.outputs) {
            ++unread_[wire];
        }
        for (std::size_t wire = 0; wire < gates_.size(); ++wire) {
            if (gates_[wire].is_source()) {
                finish(wire);
            }
        }
    }

    // Returns each gate's CPU time, or rethrows the first exception of a gate.
    std::vector<double> run(std::size_t threads) {
        {
            std::vector<std::jthread> others;
            for (std::size_t started = 1; started < threads; ++started) {
                others.emplace_back([this] { work(); });
            }
            work();
        }
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return seconds_;
    }

private:
    static double thread_seconds() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
    }

    void work() {
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [this] { return failure_ || unfinished_ == 0 || !ready_.empty(); });
            if (failure_ || unfinished_ == 0) {
                return;
            }
            const std::size_t wire = ready_.top();
            ready_.pop();
            lock.unlock();
            const std::exception_ptr failure = compute(wire);
            lock.lock();
            if (failure) {
                failure_ = failure;
            } else {
                finish(wire);
            }
            changed_.notify_all();
        }
    }

    std::exception_ptr compute(std::size_t wire) {
        try {
            const double start = thread_seconds();
            wires_[wire] = apply_(gates_[wire], wires_);
            seconds_[wire] = thread_seconds() - start;
            return nullptr;
        } catch (...) {
            return std::current_exception();
        }
    }

    void finish(std::size_t wire) {
        --unfinished_;
        for (const std::size_t operand : gates_[wire].operands()) {
            if (--unread_[operand] == 0) {
                wires_[operand].reset();
            }
        }
        if (unread_[wire] == 0) {
            wires_[wire].reset();
        }
        for (const std::size_t reader : readers_[wire]) {
            if (--awaited_[reader] == 0) {
                ready_.push(reader);
            }
        }
    }

    const std::vector<Gate>& gates_;
    Wires& wires_;
    Apply apply_;
    std::vector<std::vector<std::size_t>> readers_;
    std::vector<std::size_t> unread_, awaited_;
    std::vector<double> seconds_;
    std::size_t unfinished_;
    // Earliest gate first: that stays near the program's own order, which keeps few wires alive.
    std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready_;
    std::exception_ptr failure_;
    std::mutex mutex_;
    std::condition_variable changed_;
};

}  // namespace circuit
