// The C++ side of the backend protocol (docs/protocol.md). A whole backend:
//
//     struct Echo : assay::Workload {
//         Echo(const assay::Request& setup, assay::Reply& reply) {}  // make keys here
//         void run(const assay::Request& request, assay::Reply& reply) override {
//             reply.output("decrypted", request.input<double>("values").data);
//         }
//     };
//     const assay::Register<Echo> echo("echo");
//     int main() { return assay::serve("no library"); }
#pragma once

#include <unistd.h>

#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <string>

#include "assay/messages.hpp"

namespace assay {

inline constexpr int protocol_version = 1;

// Constructed from the `setup` request and its reply; then answers each `run` request.
class Workload {
public:
    virtual ~Workload() = default;
    virtual void run(const Request& request, Reply& reply) = 0;
};

namespace detail {

#if !defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool compiled_unoptimised = true;
#else
inline constexpr bool compiled_unoptimised = false;
#endif

using Factory = std::function<std::unique_ptr<Workload>(const Request&, Reply&)>;

inline std::map<std::string, Factory>& factories() {
    static std::map<std::string, Factory> by_name;
    return by_name;
}

inline Json answer(const std::string& line, std::unique_ptr<Workload>& workload) {
    const Request request(Json::parse(line));
    const Json version = request.json().value("protocol", Json());
    if (version != protocol_version) {
        throw std::invalid_argument("unknown protocol version " + version.dump() +
                                    "; this backend speaks " + std::to_string(protocol_version));
    }
    Reply reply;
    const std::string op = request.json().value("op", "");
    if (op == "setup") {
        workload.reset();
        const auto factory = factories().find(request.workload());
        if (factory == factories().end()) {
            throw Declined("this backend has no workload '" + request.workload() + "'");
        }
        workload = factory->second(request, reply);
    } else if (op != "run") {
        throw std::invalid_argument("unknown op '" + op + "'");
    } else if (workload) {
        workload->run(request, reply);
    } else {
        throw std::invalid_argument("a run request came before any successful setup");
    }
    return reply.json();
}

}  // namespace detail

// Define one at namespace scope to offer a workload.
template <typename W>
struct Register {
    explicit Register(const std::string& name) {
        detail::factories()[name] = [](const Request& setup, Reply& reply) {
            return std::make_unique<W>(setup, reply);
        };
    }
};

// Answers requests until the input ends. `library` names the library and its version.
// How the backend itself was compiled is seen here; only the caller can know it of the library.
inline int serve(const std::string& library, bool unoptimised_library = false) {
    // Replies keep the real stdout to themselves, so that a stray print cannot break the protocol.
    std::FILE* replies = fdopen(dup(STDOUT_FILENO), "w");
    if (replies == nullptr || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        std::perror("cannot take over stdout");
        return 1;
    }
    std::unique_ptr<Workload> workload;
    for (std::string line; std::getline(std::cin, line);) {
        Json message;
        try {
            message = detail::answer(line, workload);
            message["status"] = "ok";
        } catch (const Declined& refusal) {
            message = {{"status", "declined"}, {"reason", refusal.what()}};
        } catch (const std::exception& error) {
            message = {{"status", "error"}, {"reason", error.what()}};
        }
        message["protocol"] = protocol_version;
        message["unoptimised"] = detail::compiled_unoptimised || unoptimised_library;
#ifdef __clang__
        message["build"] = library + ", clang " __clang_version__;
#else
        message["build"] = library + ", gcc " __VERSION__;
#endif
        const std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace);
        if (std::fprintf(replies, "%s\n", text.c_str()) < 0 || std::fflush(replies) != 0) {
            return 1;
        }
    }
    return 0;
}

}  // namespace assay
