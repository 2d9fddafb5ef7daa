// One request and one reply of the protocol (docs/protocol.md).
#pragma once

#include <time.h>
#include <unistd.h>

#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "assay/npy.hpp"

namespace assay {

using Json = nlohmann::json;

// Throw this for work that the backend cannot do. The harness records a skip with the reason.
struct Declined : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Request {
public:
    explicit Request(Json message) : message_(std::move(message)) {}

    // Fields of `setup`.
    std::string workload() const { return get<std::string>(message_, "field", "workload"); }
    std::string role() const { return get<std::string>(message_, "field", "role"); }
    std::size_t threads() const { return get<std::size_t>(message_, "field", "threads"); }
    std::vector<std::string> variants() const {
        return get<std::vector<std::string>>(message_, "field", "variants");
    }
    template <typename T>
    T param(const std::string& name) const {
        return get<T>(section("params"), "parameter", name);
    }

    // Fields of `run`.
    std::string variant() const { return get<std::string>(message_, "field", "variant"); }
    std::string step() const { return get<std::string>(message_, "field", "step"); }

    // Fields of both.
    template <typename T>
    T arg(const std::string& name) const {
        return get<T>(section("args"), "argument", name);
    }
    std::string input_path(const std::string& name) const {
        return get<std::string>(section("inputs"), "input", name);
    }
    template <typename T>
    Array<T> input(const std::string& name) const {
        return read_npy<T>(input_path(name));
    }
    const Json& json() const { return message_; }

private:
    const Json& section(const std::string& name) const {
        static const Json empty = Json::object();
        return message_.contains(name) ? message_[name] : empty;
    }

    template <typename T>
    static T get(const Json& object, const std::string& kind, const std::string& name) {
        if (!object.contains(name)) {
            throw std::invalid_argument("the request has no " + kind + " '" + name + "'");
        }
        try {
            return object[name].get<T>();
        } catch (const Json::exception&) {
            throw std::invalid_argument("the request's " + kind + " '" + name +
                                        "' has the wrong type: " + object[name].dump());
        }
    }

    Json message_;
};

// CPU time of all threads, and wall time, in seconds.
struct Seconds {
    double cpu = 0, wall = 0;

    static Seconds now() { return {read(CLOCK_PROCESS_CPUTIME_ID), read(CLOCK_MONOTONIC)}; }

private:
    static double read(clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
    }
};

// Adds its own lifetime to a total.
class Timer {
public:
    explicit Timer(Seconds& total) : total_(total), start_(Seconds::now()) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() {
        const Seconds end = Seconds::now();
        total_.cpu += end.cpu - start_.cpu;
        total_.wall += end.wall - start_.wall;
    }

private:
    Seconds& total_;
    Seconds start_;
};

class Reply {
public:
    // Runs `work`, adds its time to the stage, and returns its result. Calls accumulate.
    template <typename Work>
    decltype(auto) time(const std::string& stage, Work&& work) {
        const Timer timer(stages_[stage]);
        return work();
    }

    // For a time that another program took.
    void stage(const std::string& name, Seconds spent) { stages_[name] = spent; }

    void metric(const std::string& name, double value) { fields_["metrics"][name] = value; }
    void detail(const std::string& name, Json value) {
        fields_["details"][name] = std::move(value);
    }

    // Describes a key that was really used: the harness works out the security verdict from these.
    void key(Json description) { fields_["keys"].push_back(std::move(description)); }

    // Names a new file in the scratch folder, for the caller to write, and lists it as an output.
    std::string output_path(const std::string& name, const std::string& suffix) {
        static std::size_t serial = 0;
        const std::string path = "out-" + std::to_string(getpid()) + "-" +
                                 std::to_string(serial++) + "-" + name + suffix;
        fields_["outputs"][name] = path;
        return path;
    }
    template <typename T>
    void output(const std::string& name, const std::vector<T>& data, const Shape& shape) {
        write_npy(output_path(name, ".npy"), data, shape);
    }
    template <typename T>
    void output(const std::string& name, const std::vector<T>& data) {
        output(name, data, {data.size()});
    }

    Json json() const {
        Json message = fields_;
        for (const auto& [stage, seconds] : stages_) {
            message["stages"][stage] = {{"cpu", seconds.cpu}, {"wall", seconds.wall}};
        }
        return message;
    }

private:
    std::map<std::string, Seconds> stages_;
    Json fields_ = Json::object();
};

// For Reply::key. `modulus_bits` includes key-switching primes; `secret` is ternary or gaussian.
inline Json rlwe_key(const std::string& label, std::size_t ring_degree, int modulus_bits,
                     const std::string& secret, double error_stddev) {
    return {{"kind", "rlwe"},
            {"label", label},
            {"secret", secret},
            {"ring_degree", ring_degree},
            {"modulus_bits", modulus_bits},
            {"error_stddev", error_stddev}};
}

}  // namespace assay
