#include "lookup/polynomial.hpp"

#include <bit>
#include <cmath>
#include <optional>

#include "assay/parallel.hpp"
#include "common/context.hpp"
#include "lookup/chebyshev.hpp"

namespace lookup {
namespace {

using seal::Ciphertext;
using Row = std::span<const double>;

// Relinearisation comes before rescaling, which divides its noise away, so this prime can be small.
constexpr int special_bits = 30;

seal::SEALContext chain_context(const assay::Request& load) {
    std::vector<int> bits(load.arg<std::size_t>("levels") + 2, load.arg<int>("scale_bits"));
    bits.front() = load.arg<int>("first_bits");
    bits.back() = load.arg<int>("special_bits");
    const auto degree = load.arg<std::size_t>("ring_degree");
    return common::make_context(seal::scheme_type::ckks, degree,
                                common::coeff_modulus(degree, bits), 0);
}

}  // namespace

// One series, with keys for the chain that the harness chose for it.
class Polynomial::Keyed {
public:
    explicit Keyed(const assay::Request& load)
        : series_(load.input<double>("coefficients").data),
          scale_(std::exp2(load.arg<int>("scale_bits"))),
          context_(chain_context(load)),
          generator_(context_),
          encoder_(context_),
          evaluator_(context_),
          encryptor_(context_, generator_.secret_key()),
          decryptor_(context_, generator_.secret_key()) {
        if (series_.size() < 2) {
            throw std::invalid_argument("'coefficients' must have at least 2 entries");
        }
        generator_.create_relin_keys(relin_keys_);
    }

    void describe(assay::Reply& reply) const {
        common::report(context_, reply);
        reply.metric("key_bytes", double(common::saved_bytes(relin_keys_)));
    }

    void answer(const assay::Request& request, assay::Reply& reply) {
        const auto values = request.input<double>("values").data;
        const auto rows = assay::split(Row(values), encoder_.slot_count());
        std::vector<double> results;
        sent_ = received_ = 0;
        if (request.step() == "run") {
            for (const Row row : rows) {
                apply(encrypt(row, reply), results, reply);
            }
        } else {
            apply(add_up(rows, request, reply), results, reply);
        }
        reply.metric("upload_bytes", double(sent_));
        reply.metric("download_bytes", double(received_));
        reply.output("results", results);
    }

private:
    Ciphertext encrypt(Row row, assay::Reply& reply) {
        Ciphertext upload;
        reply.time("encrypt", [&] {
            seal::Plaintext plain;
            encoder_.encode(std::vector(row.begin(), row.end()), scale_, plain);
            encryptor_.encrypt_symmetric(plain, upload);
        });
        sent_ += common::saved_bytes(upload);
        return upload;
    }

    // It takes one level, and relinearises only the total.
    Ciphertext add_up(const std::vector<Row>& rows, const assay::Request& request,
                      assay::Reply& reply) {
        const bool squares = request.step() == "squared-distance";
        if (!squares && request.step() != "dot-product") {
            throw std::invalid_argument("step '" + request.step() + "' is unknown");
        }
        const auto numbers = request.input<double>("public").data;
        std::optional<Ciphertext> sum;
        seal::Plaintext plain;
        for (std::size_t at = 0; at < rows.size(); ++at) {
            Ciphertext term = encrypt(rows[at], reply);
            reply.time("sum", [&] {
                encoder_.encode(numbers.at(at), scale_, plain);
                if (squares) {
                    evaluator_.sub_plain_inplace(term, plain);
                    evaluator_.square_inplace(term);
                } else if (plain.is_zero()) {
                    return;  // SEAL refuses a product with zero.
                } else {
                    evaluator_.multiply_plain_inplace(term, plain);
                }
                if (sum) {
                    evaluator_.add_inplace(*sum, term);
                } else {
                    sum = std::move(term);
                }
            });
        }
        reply.time("sum", [&] {
            evaluator_.relinearize_inplace(sum.value(), relin_keys_);
            evaluator_.rescale_to_next_inplace(*sum);
            encoder_.encode(request.arg<double>("constant"), sum->parms_id(), sum->scale(), plain);
            evaluator_.add_plain_inplace(*sum, plain);
        });
        return *sum;
    }

    void apply(Ciphertext input, std::vector<double>& results, assay::Reply& reply) {
        const Ciphertext answer = reply.time("evaluate", [&] {
            return Chebyshev(context_, encoder_, relin_keys_, std::move(input))
                .evaluate(series_, scale_);
        });
        received_ += common::saved_bytes(answer);
        reply.time("decrypt", [&] {
            seal::Plaintext plain;
            decryptor_.decrypt(answer, plain);
            std::vector<double> slots;
            encoder_.decode(plain, slots);
            results.insert(results.end(), slots.begin(), slots.end());
        });
    }

    const std::vector<double> series_;
    const double scale_;
    const seal::SEALContext context_;
    seal::KeyGenerator generator_;
    const seal::CKKSEncoder encoder_;
    const seal::Evaluator evaluator_;
    const seal::Encryptor encryptor_;
    seal::Decryptor decryptor_;
    seal::RelinKeys relin_keys_;
    std::size_t sent_ = 0, received_ = 0;
};

Polynomial::Polynomial(const assay::Request&, assay::Reply&) {}
Polynomial::~Polynomial() = default;

void Polynomial::run(const assay::Request& request, assay::Reply& reply) {
    if (request.step() == "plan") {
        reply.detail("levels", std::bit_width(request.arg<std::size_t>("degree")));
        reply.detail("special_bits", special_bits);
    } else if (request.step() == "load") {
        reply.time("keygen", [&] { loaded_ = std::make_unique<Keyed>(request); });
        loaded_->describe(reply);
    } else if (loaded_) {
        loaded_->answer(request, reply);
    } else {
        throw std::invalid_argument("step '" + request.step() + "' needs a loaded polynomial");
    }
}

namespace {

// `lookup` has tables too, and is registered with them.
const assay::Register<Polynomial> distance("distance"), logistic("logistic");

}  // namespace
}  // namespace lookup
