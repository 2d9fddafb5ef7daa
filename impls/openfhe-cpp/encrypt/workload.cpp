// The steps of the `encrypt` workload; docs/zinc.md gives their contract. Values are encrypted one
// after another, because without OpenMP the library's generator is shared by all threads.
#include <map>

#include "assay/backend.hpp"
#include "assay/parallel.hpp"
#include "assay/readings.hpp"
#include "common/sizes.hpp"
#include "encrypt/context.hpp"
#include "encrypt/method.hpp"

namespace encrypt {
namespace {

using assay::Reply;
using assay::Request;
using Values = std::span<const double>;

Scheme with_keys(const Context& context, Reply& reply) {
    return reply.time("keygen", [&] { return Scheme(context); });
}

// The value in every slot, untimed.
Ciphertext encrypt_constant(const Method& method, double value) {
    if (method.offline) {
        method.offline();
    }
    return method.encrypt(std::vector(method.values_per_ciphertext, value));
}

void export_coefficients(const Method& method, Values values, std::size_t count, Reply& reply) {
    std::vector<std::uint64_t> moduli, coefficients;
    for (const double value : values) {
        lbcrypto::DCRTPoly first = encrypt_constant(method, value)->GetElements().front();
        first.SetFormat(COEFFICIENT);
        moduli.clear();
        for (const auto& limb : first.GetAllElements()) {
            moduli.push_back(limb.GetModulus().ConvertToInt());
            for (std::size_t i = 0; i < count; ++i) {
                coefficients.push_back(limb.at(i).ConvertToInt());
            }
        }
    }
    reply.output("coefficients", coefficients, {values.size(), moduli.size(), count});
    reply.output("moduli", moduli);
}

class Encrypt : public assay::Workload {
public:
    Encrypt(const Request& setup, Reply& reply)
        : scheme_(with_keys(requested_context(setup), reply)),
          pivots_(setup.arg<std::size_t>("pivots")) {
        const auto& key = scheme_.keys.publicKey->GetPublicElements().front();
        reply.key(assay::rlwe_key("secret key", key.GetRingDimension(), key.GetModulus().GetMSB(),
                                  "ternary", scheme_.parameters().GetDistributionParameter()));
        reply.detail("steps", {"prepare", "compute", "export"});
    }

    void run(const Request& request, Reply& reply) override {
        const std::string step = request.step(), variant = request.variant();
        if (step == "prepare") {
            return prepare(variant, reply);
        }
        const auto found = methods_.find(variant);
        if (found == methods_.end()) {
            throw std::invalid_argument("the variant '" + variant + "' has not been prepared");
        }
        const auto values = request.input<double>("values").data;
        if (step == "run") {
            encrypt(found->second, values, reply);
        } else if (step == "compute") {
            compute(found->second, values, reply);
        } else if (step == "export") {
            export_coefficients(found->second, values, request.arg<std::size_t>("count"), reply);
        } else {
            throw assay::Declined("there is no step '" + step + "'");
        }
    }

private:
    void prepare(const std::string& variant, Reply& reply) {
        methods_[variant] =
            reply.time("setup", [&] { return make_method(variant, scheme_, pivots_); });
        const auto& keys = scheme_.keys;
        reply.metric("key_bytes", variant == "symmetric" ? common::saved_bytes(keys.secretKey)
                                                         : common::saved_bytes(keys.publicKey));
    }

    void encrypt(const Method& method, Values values, Reply& reply) {
        const auto parts = assay::split(values, method.values_per_ciphertext);
        assay::Readings readings;
        double bytes = 0;
        for (const Values part : parts) {
            if (method.offline) {
                reply.time("offline", method.offline);
            }
            const Ciphertext c = reply.time("encrypt", [&] { return method.encrypt(part); });
            bytes += common::saved_bytes(c);
            readings.add(reply.time("decrypt", [&] { return scheme_.decrypt(c); }),
                         method.values_per_ciphertext, part.size());
        }
        readings.write(reply);
        reply.metric("upload_bytes", bytes);
        reply.metric("ciphertexts", parts.size());
    }

    void compute(const Method& method, const std::vector<double>& values, Reply& reply) {
        const auto term = [&](std::size_t i) { return encrypt_constant(method, values.at(i)); };
        const Ciphertext sum = scheme_.context->EvalAdd(term(0), term(1));
        assay::Readings readings;
        readings.add(scheme_.decrypt(sum));
        readings.add(scheme_.decrypt(scheme_.context->EvalMultNoRelin(sum, term(2))));
        readings.write(reply);
    }

    Scheme scheme_;
    const std::size_t pivots_;
    std::map<std::string, Method> methods_;
};

const assay::Register<Encrypt> registration("encrypt");

}  // namespace
}  // namespace encrypt
