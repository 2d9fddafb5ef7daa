// Ripple's `lookup` on batched BFV: a value in each slot. docs/ripple.md has the steps.
//
// BFV cannot take a number apart, so the client encrypts each index bit, and ℓ, on its own.
#include <limits>
#include <map>

#include "assay/backend.hpp"
#include "assay/parallel.hpp"
#include "common/context.hpp"
#include "lookup/polynomial.hpp"
#include "lookup/table.hpp"

namespace lookup {
namespace {

using seal::Ciphertext;
using Codes = std::span<const std::int64_t>;

// What the result keeps of its modulus, above the plain modulus, on the way back to the client.
constexpr int download_margin_bits = 20;

// A table with keys of its own, since the parameters depend on it.
class KeyedTable {
public:
    explicit KeyedTable(Table table)
        : table_(std::move(table)),
          context_(table_.make_context()),
          generator_(context_),
          encoder_(context_),
          evaluator_(context_),
          client_encryptor_(context_, generator_.secret_key()),
          decryptor_(context_, generator_.secret_key()) {
        generator_.create_relin_keys(relin_keys_);
        generator_.create_public_key(public_key_);
    }

    void describe(assay::Reply& reply) const {
        common::report(context_, reply);
        reply.metric("key_bytes",
                     double(common::saved_bytes(relin_keys_) + common::saved_bytes(public_key_)));
        reply.metric("slots", double(encoder_.slot_count()));
    }

    void run(Codes codes, std::size_t threads, assay::Reply& reply) {
        std::vector<std::int64_t> results;
        std::size_t sent = 0, received = 0;
        int budget = std::numeric_limits<int>::max();
        for (const Codes batch : assay::split(codes, encoder_.slot_count())) {
            const auto upload = reply.time("encrypt", [&] { return encrypt(batch); });
            auto answer = reply.time("evaluate", [&] { return evaluate(upload, threads); });
            budget = std::min(budget, decryptor_.invariant_noise_budget(answer));
            reply.time("evaluate", [&] { shrink(answer); });
            reply.time("decrypt", [&] { decrypt(answer, batch.size(), results); });
            sent += upload.size() * common::saved_bytes(upload.front());
            received += common::saved_bytes(answer);
        }
        reply.metric("upload_bytes", double(sent));
        reply.metric("download_bytes", double(received));
        reply.metric("noise_budget_bits", budget);
        reply.output("results", results);
    }

private:
    // The index bits, then ℓ if the table has a use for it.
    std::vector<Ciphertext> encrypt(Codes codes) const {
        std::vector<Ciphertext> upload;
        const auto field = [&](int place, int bits) {
            std::vector<std::uint64_t> slots;
            for (const std::int64_t code : codes) {
                slots.push_back(std::uint64_t(code >> place) & ((std::uint64_t(1) << bits) - 1));
            }
            seal::Plaintext plain;
            encoder_.encode(slots, plain);
            client_encryptor_.encrypt_symmetric(plain, upload.emplace_back());
        };
        for (int bit = 0; bit < table_.index_bits; ++bit) {
            field(table_.low_bits + bit, 1);
        }
        if (!table_.slope.empty()) {
            field(0, table_.low_bits);
        }
        return upload;
    }

    Ciphertext evaluate(std::span<const Ciphertext> upload, std::size_t threads) const {
        const seal::Encryptor encryptor(context_, public_key_);
        const EncryptedIndex index({evaluator_, relin_keys_, encryptor, threads},
                                   upload.first(table_.index_bits));
        Ciphertext result = index.look_up(table_.base);
        if (!table_.slope.empty()) {
            Ciphertext rise = index.look_up(table_.slope);
            evaluator_.multiply_inplace(rise, upload.back());
            evaluator_.relinearize_inplace(rise, relin_keys_);
            evaluator_.add_inplace(result, rise);
        }
        return result;
    }

    void shrink(Ciphertext& result) const {
        const int kept_bits = table_.plain_modulus.bit_count() + download_margin_bits;
        for (auto next = context_.get_context_data(result.parms_id())->next_context_data();
             next && next->total_coeff_modulus_bit_count() >= kept_bits;
             next = next->next_context_data()) {
            evaluator_.mod_switch_to_next_inplace(result);
        }
    }

    void decrypt(const Ciphertext& answer, std::size_t count, std::vector<std::int64_t>& results) {
        seal::Plaintext plain;
        decryptor_.decrypt(answer, plain);
        std::vector<std::uint64_t> slots;
        encoder_.decode(plain, slots);
        for (const std::uint64_t slot : std::span(slots).first(count)) {
            results.push_back(std::int64_t(slot >> table_.shift));
        }
    }

    const Table table_;
    const seal::SEALContext context_;
    seal::KeyGenerator generator_;
    const seal::BatchEncoder encoder_;
    const seal::Evaluator evaluator_;
    const seal::Encryptor client_encryptor_;
    seal::Decryptor decryptor_;
    seal::RelinKeys relin_keys_;
    seal::PublicKey public_key_;
};

class Lookup : public assay::Workload {
public:
    Lookup(const assay::Request& setup, assay::Reply& reply)
        : threads_(setup.threads()), polynomial_(setup, reply) {}

    void run(const assay::Request& request, assay::Reply& reply) override {
        if (request.variant() == "polynomial") {
            return polynomial_.run(request, reply);
        }
        auto& keyed = tables_[request.variant()];
        if (request.step() == "load") {
            auto table = reply.time("setup", [&] { return Table(request); });
            reply.time("keygen", [&] { keyed = std::make_unique<KeyedTable>(std::move(table)); });
            keyed->describe(reply);
        } else if (request.step() != "run") {
            throw std::invalid_argument("step '" + request.step() + "' is unknown");
        } else if (!keyed) {
            throw std::invalid_argument("no table is loaded for '" + request.variant() + "'");
        } else {
            keyed->run(request.input<std::int64_t>("codes").data, threads_, reply);
        }
    }

private:
    const std::size_t threads_;
    Polynomial polynomial_;
    std::map<std::string, std::unique_ptr<KeyedTable>> tables_;
};

const assay::Register<Lookup> registration("lookup");

}  // namespace
}  // namespace lookup
