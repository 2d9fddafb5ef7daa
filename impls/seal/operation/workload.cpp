// The workload `operation`; docs/primitives.md gives its contract.
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "assay/backend.hpp"
#include "assay/parallel.hpp"
#include "common/context.hpp"
#include "operation/parameters.hpp"

namespace operation {
namespace {

using namespace seal;
using assay::Reply;
using assay::Request;

// SEAL's calls work in place; its others only copy first.
using InPlace = std::function<void(Ciphertext&)>;

class Operation : public assay::Workload {
public:
    Operation(const Request& setup, Reply& reply)
        : context_(requested_context(setup, reply)),
          evaluator_(context_),
          scale_(std::exp2(setup.arg<int>("scale_bits"))),
          depth_(setup.param<int>("depth")),
          threads_(setup.threads()),
          generator_(
              reply.time("keygen", [&] { return std::make_unique<KeyGenerator>(context_); })),
          encryptor_(context_, generator_->secret_key()),
          decryptor_(context_, generator_->secret_key()) {
        if (is(scheme_type::ckks)) {
            reals_.emplace(context_);
        } else {
            integers_.emplace(context_);
        }
        PublicKey public_key;
        reply.time("keygen", [&] {
            generator_->create_public_key(public_key);
            generator_->create_relin_keys(relin_keys_);
        });
        encryptor_.set_public_key(public_key);
        reply.metric("key_bytes",
                     double(common::saved_bytes(public_key) + common::saved_bytes(relin_keys_)));
        make_rotation_keys(setup.variants(), reply);
        reply.detail("steps", assay::Json::array({"chain"}));
    }

    void run(const Request& request, Reply& reply) override {
        const auto first = request.input<double>("a").data,
                   second = request.input<double>("b").data;
        const Ciphertext a = reply.time("encrypt", [&] { return encrypt(first); });
        if (request.step() == "chain") {
            reply.output("result", decrypt(chain(a, encrypt(second))));
            return;
        }
        const InPlace apply = in_place(request.variant(), second);
        const int repeats = request.arg<int>("repeats");
        // A sum goes on from the last one; every other operation starts from `a` again.
        const int calls = request.variant() == "add" ? repeats : 1;
        const auto repeat = [&](Ciphertext& x, const auto& timed) {
            for (int done = 0; done < repeats; done += calls) {
                x = a;
                x.reserve(3);
                timed([&] {
                    for (int call = 0; call < calls; ++call) {
                        apply(x);
                    }
                });
            }
        };
        Ciphertext result = a;
        apply(result);  // Untimed: it warms the caches.
        repeat(result, [&](const auto& work) { reply.time("evaluate", work); });
        reply.output("result", reply.time("decrypt", [&] { return decrypt(result); }));
        reply.metric("upload_bytes", double(common::saved_bytes(a)));
        reply.metric("download_bytes", double(common::saved_bytes(result)));
        reply.detail("polynomials", result.size());
        reply.detail("levels_used", a.coeff_modulus_size() - result.coeff_modulus_size());
        if (threads_ > 1) {
            in_parallel(reply, a,
                        [&](Ciphertext& x) { repeat(x, [](const auto& work) { work(); }); });
        }
    }

private:
    const EncryptionParameters& parameters() const { return context_.key_context_data()->parms(); }
    bool is(scheme_type type) const { return parameters().scheme() == type; }

    // Those of a sum over all slots. Step 0 swaps the two rows of BFV and BGV.
    std::vector<int> summing_steps() const {
        std::vector<int> steps(is(scheme_type::ckks) ? 0 : 1, 0);
        const auto row = int(parameters().poly_modulus_degree() / 2);
        for (int step = 1; step < row; step *= 2) {
            steps.push_back(step);
        }
        return steps;
    }

    void make_rotation_keys(const std::vector<std::string>& variants, Reply& reply) {
        const bool sums = std::ranges::count(variants, "dot-product") > 0;
        if (sums || std::ranges::count(variants, "rotate") > 0) {
            const std::vector<int> steps = sums ? summing_steps() : std::vector{1};
            reply.time("rotation_keygen",
                       [&] { generator_->create_galois_keys(steps, galois_keys_); });
            reply.metric("rotation_keys", double(steps.size()));
            reply.metric("rotation_key_bytes", double(common::saved_bytes(galois_keys_)));
        }
    }

    Plaintext encode(const std::vector<double>& values) const {
        Plaintext plain;
        if (reals_) {
            reals_->encode(values, scale_, plain);
        } else {
            integers_->encode(std::vector<std::uint64_t>(values.begin(), values.end()), plain);
        }
        return plain;
    }

    Ciphertext encrypt(const std::vector<double>& values) const {
        Ciphertext encrypted;
        encryptor_.encrypt(encode(values), encrypted);
        return encrypted;
    }

    std::vector<double> decrypt(const Ciphertext& encrypted) {
        Plaintext plain;
        decryptor_.decrypt(encrypted, plain);
        std::vector<double> values;
        if (reals_) {
            reals_->decode(plain, values);
            return values;
        }
        std::vector<std::uint64_t> residues;
        integers_->decode(plain, residues);
        return {residues.begin(), residues.end()};
    }

    void multiply(Ciphertext& x, const Ciphertext& y) const {
        evaluator_.multiply_inplace(x, y);
        evaluator_.relinearize_inplace(x, relin_keys_);
        if (is(scheme_type::ckks)) {
            evaluator_.rescale_to_next_inplace(x);
        }
    }

    void multiply_and_switch(Ciphertext& x, const Ciphertext& y) const {
        multiply(x, y);
        if (is(scheme_type::bgv)) {
            evaluator_.mod_switch_to_next_inplace(x);
        }
    }

    void rotate(Ciphertext& x, int step) const {
        if (is(scheme_type::ckks)) {
            evaluator_.rotate_vector_inplace(x, step, galois_keys_);
        } else if (step != 0) {
            evaluator_.rotate_rows_inplace(x, step, galois_keys_);
        } else {
            evaluator_.rotate_columns_inplace(x, galois_keys_);
        }
    }

    InPlace in_place(const std::string& variant, const std::vector<double>& second) const {
        if (variant == "rotate") {
            return [this](Ciphertext& x) { rotate(x, 1); };
        }
        if (variant == "multiply-plain") {
            Plaintext plain = encode(second);
            if (!plain.is_ntt_form()) {
                evaluator_.transform_to_ntt_inplace(plain, context_.first_parms_id());
            }
            return [this, plain](Ciphertext& x) { evaluator_.multiply_plain_inplace(x, plain); };
        }
        const Ciphertext b = encrypt(second);
        if (variant == "add") {
            return [this, b](Ciphertext& x) { evaluator_.add_inplace(x, b); };
        }
        if (variant == "multiply") {
            return [this, b](Ciphertext& x) { multiply(x, b); };
        }
        if (variant == "dot-product") {
            return [this, b, steps = summing_steps()](Ciphertext& x) {
                multiply_and_switch(x, b);
                Ciphertext rotated;
                for (const int step : steps) {
                    rotated = x;
                    rotate(rotated, step);
                    evaluator_.add_inplace(x, rotated);
                }
            };
        }
        throw assay::Declined("SEAL has no call for '" + variant + "'");
    }

    Ciphertext chain(Ciphertext x, Ciphertext factor) const {
        for (int level = 0; level < depth_; ++level) {
            if (is(scheme_type::ckks)) {
                evaluator_.mod_switch_to_inplace(factor, x.parms_id());
            } else {
                factor = x;
            }
            multiply_and_switch(x, factor);
        }
        return x;
    }

    // One operation never takes a second thread, so each thread gets ciphertexts of its own.
    void in_parallel(Reply& reply, const Ciphertext& a, const InPlace& stream) {
        std::vector<Ciphertext> results(threads_, a);
        reply.time("parallel", [&] {
            assay::parallel_for(threads_, threads_,
                                [&](std::size_t item, std::size_t) { stream(results[item]); });
        });
        std::vector<double> rows;
        for (const Ciphertext& result : results) {
            std::ranges::copy(decrypt(result), std::back_inserter(rows));
        }
        reply.output("parallel", rows, {threads_, rows.size() / threads_});
    }

    const SEALContext context_;
    const Evaluator evaluator_;
    const double scale_;
    const int depth_;
    const std::size_t threads_;
    const std::unique_ptr<KeyGenerator> generator_;
    Encryptor encryptor_;
    Decryptor decryptor_;
    std::optional<CKKSEncoder> reals_;
    std::optional<BatchEncoder> integers_;
    RelinKeys relin_keys_;
    GaloisKeys galois_keys_;
};

const assay::Register<Operation> registered("operation");

}  // namespace
}  // namespace operation
