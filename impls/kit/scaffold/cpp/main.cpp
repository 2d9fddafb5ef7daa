// The workload `encrypt`, in cleartext. docs/backends.md says how to make it a real backend.
#include <vector>

#include "assay/backend.hpp"

namespace {

struct Encrypt : assay::Workload {
    Encrypt(const assay::Request& /*setup*/, assay::Reply& reply) {
        // Make the keys from setup.param<T>(name), and describe them with reply.key(...).
        // Throw assay::Declined for parameters that the library lacks.
        reply.time("keygen", [] {});
    }

    void run(const assay::Request& request, assay::Reply& reply) override {
        const std::vector<double> values = request.input<double>("values").data;
        const auto ciphertexts = reply.time("encrypt", [&] { return values; });
        const auto decrypted = reply.time("decrypt", [&] { return ciphertexts; });
        reply.metric("upload_bytes", double(ciphertexts.size() * sizeof(double)));
        reply.output("decrypted", decrypted);
    }
};

const assay::Register<Encrypt> encrypt_workload("encrypt");

}  // namespace

int main() {
    return assay::serve("no library");
}
