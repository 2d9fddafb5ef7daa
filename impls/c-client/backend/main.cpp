// The backend `c-client`: the client's steps of docs/wire-format.md.
#include <spawn.h>
#include <sys/wait.h>

#include <cmath>

#include "assay/backend.hpp"
#include "device.hpp"

namespace {

class Client : public assay::Workload {
public:
    Client(const assay::Request& setup, assay::Reply& reply) : device_(setup) {
        if (setup.role() == "server") {
            throw assay::Declined("the C client is no server");
        }
        reply.key(assay::rlwe_key("the client's key at q0", setup.param<std::size_t>("ring_degree"),
                                  60, "ternary", std::sqrt(42 / 4.0)));
        reply.key({{"kind", "symmetric"}, {"label", "ChaCha20"}, {"key_bits", 8 * BD_SEED_BYTES}});
        reply.detail("path", device_.path());
        if (setup.role() == "main") {
            reply.time("keygen", [&] { device_.make_keys(); });
            device_.adopt_keys();
            write_file(reply.output_path("secret_key", ".bd"), device_.secret_bytes);
        }
    }

    void run(const assay::Request& request, assay::Reply& reply) override {
        const std::string step = request.step();
        if (step == "keys") {
            device_.secret_bytes = read_file(request.input_path("secret_key"));
            device_.public_bytes = read_file(request.input_path("public_key"));
            device_.adopt_keys();
        } else if (request.variant() != "boosted-deflation" && request.variant() != "seeded") {
            throw assay::Declined("the C client has no variant '" + request.variant() + "'");
        } else if (step == "encrypt") {
            encrypt(request, reply);
        } else if (step == "decrypt") {
            decrypt(request, reply);
        } else {
            throw std::invalid_argument("a client has no step '" + step + "'");
        }
    }

protected:
    virtual void encrypt(const assay::Request& request, assay::Reply& reply) {
        values_ = request.input<std::int64_t>("values").data;
        const auto fraction_bits = request.arg<unsigned>("fraction_bits");
        const bool reorder = request.arg<bool>("reorder");
        const bool seeded = request.variant() == "seeded";
        upload_.resize(device_.message_bytes(values_.size(), seeded));
        reply.time("encrypt", [&] {
            if (reorder) {
                device_.reorder(values_);
            }
            device_.encrypt(values_, fraction_bits, seeded, upload_);
        });
        reply.time("ntt", [&] { device_.transform(); });
        write_file(reply.output_path("upload", ".bd"), upload_);
    }

    virtual void decrypt(const assay::Request& request, assay::Reply& reply) {
        const Bytes download = read_file(request.input_path("download"));
        const auto fraction_bits = request.arg<unsigned>("fraction_bits");
        const bool reorder = request.arg<bool>("reorder");
        std::fill(values_.begin(), values_.end(), 0);  // Only a decryption may answer.
        reply.time("decrypt", [&] {
            device_.decrypt(download, fraction_bits, values_);
            if (reorder) {
                device_.reorder(values_);
            }
        });
        reply.output("decrypted", values_);
    }

    Device device_;
    std::vector<std::int64_t> values_;
    Bytes upload_;
};

// The same steps through `bd-client`, each timed as a whole process by hyperfine.
class Command : public Client {
public:
    Command(const assay::Request& setup, assay::Reply& reply)
        : Client(setup, reply), runs_(std::to_string(setup.param<unsigned>("runs"))) {
        write_file("secret.bd", device_.secret_bytes);
        write_file("public.bd", device_.public_bytes);
        std::filesystem::create_symlink(BD_COMMAND, "bd-client");
    }

private:
    void encrypt(const assay::Request& request, assay::Reply& reply) override {
        write_file("values.i64", request.input<std::int64_t>("values").data);
        time("public.bd values.i64 " + reply.output_path("upload", ".bd"), request, reply);
    }

    void decrypt(const assay::Request& request, assay::Reply& reply) override {
        time("secret.bd " + request.input_path("download") + " answer.i64", request, reply);
        const Bytes answer = read_file("answer.i64");
        std::filesystem::remove("answer.i64");
        values_.resize(answer.size() / sizeof(std::int64_t));
        std::memcpy(values_.data(), answer.data(), values_.size() * sizeof(std::int64_t));
        reply.output("decrypted", values_);
    }

    void time(const std::string& files, const assay::Request& request, assay::Reply& reply) {
        const std::string command = "./bd-client " + request.step() + " " + files +
                                    " --type i64 --path " + device_.path() + " --fraction-bits " +
                                    std::to_string(request.arg<unsigned>("fraction_bits"));
        const char* words[] = {"hyperfine",
                               "--shell=none",
                               "--style=none",
                               "--warmup=1",
                               "--runs",
                               runs_.c_str(),
                               "--export-json=times.json",
                               command.c_str(),
                               nullptr};
        pid_t child = 0;
        int status = 0;
        if (posix_spawnp(&child, words[0], nullptr, nullptr, const_cast<char**>(words), environ)) {
            throw assay::Declined("hyperfine is not on PATH");
        }
        if (waitpid(child, &status, 0) != child || status != 0) {
            throw std::runtime_error("hyperfine failed on `" + command + "`");
        }
        const auto result = assay::Json::parse(read_file("times.json")).at("results").at(0);
        const double cpu = double(result.at("user")) + double(result.at("system"));
        reply.stage(request.step(), {cpu, result.at("mean")});
    }

    std::string runs_;
};

const assay::Register<Client> client("client"), video("video"), offload("offload"),
    training("training"), inference("inference");
const assay::Register<Command> command("client-command");

}  // namespace

int main() {
    return assay::serve("bd_client 1");
}
