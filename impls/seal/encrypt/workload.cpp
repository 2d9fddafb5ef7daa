// The steps of the `encrypt` workload; docs/zinc.md gives their contract.
#include <seal/util/ntt.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "assay/backend.hpp"
#include "assay/parallel.hpp"
#include "assay/readings.hpp"
#include "common/context.hpp"
#include "encrypt/file_job.hpp"
#include "encrypt/method.hpp"

namespace encrypt {
namespace {

using namespace seal;
using assay::Reply;
using assay::Request;

// Enough for threads to even out their shares, and few enough to bound memory.
constexpr std::size_t outputs_per_thread = 4;

SEALContext requested_context(const Request& setup) {
    const auto degree = setup.param<std::size_t>("ring_degree");
    return common::make_context(
        common::parse_scheme(setup.param<std::string>("scheme")), degree,
        common::coeff_modulus(degree, setup.arg<std::vector<int>>("modulus_bits")),
        setup.param<std::uint64_t>("plain_modulus"), /*lower_levels=*/false);
}

Material make_keys(const Scheme& scheme, std::size_t pivots) {
    const KeyGenerator generator(scheme.context);
    Material material{scheme, {}, generator.secret_key(), pivots};
    generator.create_public_key(material.public_key);
    return material;
}

class Encrypt : public assay::Workload {
public:
    Encrypt(const Request& setup, Reply& reply)
        : scheme_(requested_context(setup), std::ldexp(1.0, setup.arg<int>("scale_bits"))),
          material_(reply.time(
              "keygen", [&] { return make_keys(scheme_, setup.arg<std::size_t>("pivots")); })),
          decryptor_(scheme_.context, material_.secret_key),
          threads_(setup.threads()),
          outputs_(threads_ * outputs_per_thread) {
        for (Output& output : outputs_) {
            output.full.resize(scheme_.context, 2);
        }
        reply.detail("steps", {"prepare", "compute", "export", "transform", "file"});
        common::report(scheme_.context, reply);
    }

    void run(const Request& request, Reply& reply) override {
        const std::string step = request.step(), variant = request.variant();
        if (step == "prepare") {
            return prepare(variant, reply);
        }
        if (step == "transform") {
            return transform(request.arg<int>("forward"), request.arg<int>("inverse"), reply);
        }
        if (!methods_.contains(variant)) {
            throw std::invalid_argument("the variant '" + variant + "' has not been prepared");
        }
        const Methods& methods = methods_.at(variant);
        const std::vector<double> values = request.input<double>("values").data;
        if (step == "run") {
            encrypt(methods, values, reply);
        } else if (step == "compute") {
            compute(*methods.front(), values, reply);
        } else if (step == "export") {
            export_coefficients(*methods.front(), values, request.arg<std::size_t>("count"), reply);
        } else if (step == "file") {
            encrypt_file(request, methods.front()->values_per_ciphertext(), values.size(), reply);
        } else {
            throw assay::Declined("there is no step '" + step + "'");
        }
    }

private:
    // One for each thread.
    using Methods = std::vector<std::unique_ptr<Method>>;

    void prepare(const std::string& variant, Reply& reply) {
        Methods methods;
        reply.time("setup", [&] {
            methods.push_back(make_method(variant, material_));
            while (methods.size() < threads_) {
                methods.push_back(methods.front()->clone());
            }
        });
        methods_[variant] = std::move(methods);
        reply.metric("key_bytes",
                     double(needs_secret_key(variant) ? common::saved_bytes(material_.secret_key)
                                                      : common::saved_bytes(material_.public_key)));
    }

    void encrypt(const Methods& methods, std::span<const double> values, Reply& reply) {
        for (Output& output : outputs_) {
            output.seeded.reset();
        }
        const auto parts = assay::split(values, methods.front()->values_per_ciphertext());
        assay::Readings readings;
        std::size_t bytes = 0;
        for (const auto batch : assay::split(std::span(parts), outputs_.size())) {
            const auto timed = [&](const std::string& stage, const auto& work) {
                reply.time(stage, [&] { assay::parallel_for(batch.size(), threads_, work); });
            };
            if (methods.front()->works_offline()) {
                timed("offline",
                      [&](auto i, auto thread) { methods[thread]->offline(outputs_[i]); });
            }
            timed("encrypt",
                  [&](auto i, auto thread) { methods[thread]->encrypt(batch[i], outputs_[i]); });
            for (std::size_t i = 0; i < batch.size(); ++i) {
                bytes += send(outputs_[i]);
                readings.add(reply.time("decrypt", [&] { return decrypt(received_); }),
                             methods.front()->values_per_ciphertext(), batch[i].size());
            }
        }
        readings.write(reply);
        reply.metric("upload_bytes", double(bytes));
        reply.detail("form", outputs_.front().seeded ? "seeded" : "raw");
        reply.metric("ciphertexts", double(parts.size()));
    }

    void compute(Method& method, const std::vector<double>& values, Reply& reply) {
        Ciphertext result = encrypt_constant(method, values.at(0));
        assay::Readings readings;
        scheme_.evaluator.add_inplace(result, encrypt_constant(method, values.at(1)));
        readings.add(decrypt(result));
        scheme_.evaluator.multiply_inplace(result, encrypt_constant(method, values.at(2)));
        readings.add(decrypt(result));
        readings.write(reply);
    }

    void export_coefficients(Method& method, const std::vector<double>& values, std::size_t count,
                             Reply& reply) {
        const auto& parms = scheme_.level().parms();
        if (count > parms.poly_modulus_degree()) {
            throw std::invalid_argument("a polynomial has no " + std::to_string(count) + " terms");
        }
        std::vector<std::uint64_t> moduli, coefficients;
        for (const Modulus& modulus : parms.coeff_modulus()) {
            moduli.push_back(modulus.value());
        }
        for (const double value : values) {
            Ciphertext& ciphertext = encrypt_constant(method, value);
            if (ciphertext.is_ntt_form()) {
                scheme_.evaluator.transform_from_ntt_inplace(ciphertext);
            }
            for (std::size_t limb = 0; limb < moduli.size(); ++limb) {
                const std::uint64_t* first = ciphertext.data() + limb * parms.poly_modulus_degree();
                coefficients.insert(coefficients.end(), first, first + count);
            }
        }
        reply.output("moduli", moduli);
        reply.output("coefficients", coefficients, {values.size(), moduli.size(), count});
    }

    // SEAL's cheapest transforms, on one limb that stays in cache: a bound from below.
    void transform(int forward, int inverse, Reply& reply) const {
        const auto& parms = scheme_.level().parms();
        std::vector<std::uint64_t> limb(parms.poly_modulus_degree());
        for (std::size_t index = 0; index < parms.coeff_modulus().size(); ++index) {
            const auto& tables = scheme_.level().small_ntt_tables()[index];
            for (int done = 0; done < forward + inverse; ++done) {
                std::copy_n(material_.public_key.data().data() + index * limb.size(), limb.size(),
                            limb.begin());
                reply.time("ntt_limit", [&] {
                    done < forward ? util::ntt_negacyclic_harvey_lazy(limb.data(), tables)
                                   : util::inverse_ntt_negacyclic_harvey_lazy(limb.data(), tables);
                });
            }
        }
    }

    void encrypt_file(const Request& request, std::size_t per_ciphertext, std::size_t count,
                      Reply& reply) {
        const FileJob job(request.variant(), material_, request.input_path("values"));
        reply.stage("file", job.time());
        std::ifstream ciphertexts(job.output(), std::ios::binary);
        assay::Readings readings;
        for (std::size_t done = 0; done < count; done += per_ciphertext) {
            received_.load(scheme_.context, ciphertexts);
            readings.add(decrypt(received_), per_ciphertext,
                         std::min(per_ciphertext, count - done));
        }
        readings.write(reply);
        reply.metric("file_bytes", double(std::filesystem::file_size(job.output())));
    }

    // Saves the ciphertext, has stock SEAL load and validate it as `received_`, and gives its size.
    std::size_t send(const Output& output) {
        wire_.seekp(0);
        const std::size_t bytes = output.save(wire_);
        received_.load(scheme_.context, wire_.seekg(0));
        return bytes;
    }

    Ciphertext& encrypt_constant(Method& method, double value) {
        outputs_.front().seeded.reset();
        method.offline(outputs_.front());
        method.encrypt(std::vector(method.values_per_ciphertext(), value), outputs_.front());
        send(outputs_.front());
        return received_;
    }

    std::vector<double> decrypt(const Ciphertext& ciphertext) {
        decryptor_.decrypt(ciphertext, plain_);
        return scheme_.decode(plain_);
    }

    const Scheme scheme_;
    const Material material_;
    Decryptor decryptor_;
    const std::size_t threads_;
    std::map<std::string, Methods> methods_;
    std::vector<Output> outputs_;
    std::stringstream wire_;
    Ciphertext received_;
    Plaintext plain_;
};

const assay::Register<Encrypt> registration("encrypt");

}  // namespace
}  // namespace encrypt
