// The steps of the workload `hybrid`; docs/hybrid.md gives their contract.
#include <algorithm>
#include <cstring>
#include <sstream>

#include "assay/backend.hpp"
#include "assay/parallel.hpp"
#include "common/context.hpp"
#include "hybrid/server.hpp"

namespace hybrid {
namespace {

using namespace seal;
using assay::Reply;
using assay::Request;

// The nonce, then 17 bits a word.
std::vector<std::uint8_t> pack(std::uint64_t nonce, const Words& words) {
    std::vector<std::uint8_t> bytes(sizeof nonce + (words.size() * word_bits + 7) / 8);
    std::memcpy(bytes.data(), &nonce, sizeof nonce);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t bit = 64 + i * word_bits;
        for (std::size_t byte = 0; byte < 3; ++byte) {
            bytes[bit / 8 + byte] |= std::uint8_t(words[i] << bit % 8 >> 8 * byte);
        }
    }
    return bytes;
}

std::pair<std::uint64_t, Words> unpack(const std::vector<std::uint8_t>& bytes) {
    std::uint64_t nonce = 0;
    std::memcpy(&nonce, bytes.data(), sizeof nonce);
    Words words;
    for (std::size_t bit = 64; bit + word_bits <= 8 * bytes.size(); bit += word_bits) {
        const std::uint8_t* three = &bytes[bit / 8];
        words.push_back((three[0] | three[1] << 8 | three[2] << 16) >> bit % 8 &
                        ((1 << word_bits) - 1));
    }
    return {nonce, words};
}

SEALContext requested_context(const Request& setup) {
    const auto degree = setup.arg<std::size_t>("ring_degree");
    const auto primes = common::coeff_modulus(degree, setup.arg<std::vector<int>>("modulus_bits"));
    return common::make_context(scheme_type::bfv, degree, primes, p, /*lower_levels=*/false);
}

class Hybrid : public assay::Workload {
public:
    Hybrid(const Request& setup, Reply& reply)
        : server_(requested_context(setup), Pasta::named(setup.variants().at(0))),
          layout_(setup.param<std::string>("layout") == "sliced" ? make_sliced(server_)
                                                                 : make_packed(server_)),
          generator_(reply.time("keygen",
                                [&] { return std::make_unique<KeyGenerator>(server_.context); })),
          decryptor_(server_.context, generator_->secret_key()),
          key_(random_key(server_.pasta)) {
        std::size_t bytes =
            send(reply.time("keygen", [&] { return generator_->create_relin_keys(); }),
                 server_.relin_keys);
        if (const std::vector<int> steps = layout_->rotations(); !steps.empty()) {
            bytes +=
                send(reply.time("keygen", [&] { return generator_->create_galois_keys(steps); }),
                     server_.galois_keys);
        }
        reply.metric("key_bytes", double(bytes));
        reply.metric("cipher_key_bytes", double(send_cipher_key(reply)));
        reply.detail("scheme", "bfv");
        common::report(server_.context, reply);
        reply.key({{"kind", "claimed"},
                   {"label", setup.variants().at(0) + " modulo 65537"},
                   {"claim", "128 bits, by its designers"}});
    }

    void run(const Request& request, Reply& reply) override {
        const Words values = request.input<std::uint64_t>("values").data;
        if (request.step() == "known-answer") {
            const Words key = request.input<std::uint64_t>("key").data;
            const std::uint64_t nonce = request.input<std::uint64_t>("nonce").data.at(0);
            return reply.output("encrypted", encrypt(server_.pasta, key, nonce, values));
        }
        const auto message = reply.time("encrypt", [&] {
            const std::uint64_t nonce = random_nonce();
            return pack(nonce, encrypt(server_.pasta, key_, nonce, values));
        });
        reply.metric("upload_bytes", double(message.size()));
        serve(message, reply);
    }

private:
    // In the seeded form that SEAL saves, which halves each. Gives the size.
    template <typename Object>
    std::size_t send(const Serializable<Object>& object, Object& received) const {
        std::stringstream wire;
        object.save(wire, compr_mode_type::none);
        return std::size_t(received.load(server_.context, wire));
    }

    std::size_t send_cipher_key(Reply& reply) {
        const Encryptor encryptor(server_.context, generator_->secret_key());
        std::size_t bytes = 0;
        for (const Words& slots : layout_->key_slots(key_)) {
            const auto encrypted = reply.time(
                "keygen", [&] { return encryptor.encrypt_symmetric(server_.encoded(slots)); });
            bytes += send(encrypted, server_.cipher_key.emplace_back());
        }
        return bytes;
    }

    void serve(const std::vector<std::uint8_t>& message, Reply& reply) {
        const auto [nonce, sent] = unpack(message);
        Words decrypted;
        int budget = std::numeric_limits<int>::max();
        for (const auto batch : assay::split(std::span(sent), layout_->batch())) {
            const auto results = reply.time("evaluate", [&] {
                return layout_->transcipher(nonce, decrypted.size() / server_.pasta.t, batch);
            });
            std::vector<Words> slots;
            for (const Ciphertext& result : results) {
                budget = std::min(budget, decryptor_.invariant_noise_budget(result));
                reply.time("decrypt", [&] {
                    Plaintext plain;
                    decryptor_.decrypt(result, plain);
                    server_.encoder.decode(plain, slots.emplace_back());
                });
            }
            for (std::size_t word = 0; word < batch.size(); ++word) {
                const Layout::Place place = layout_->place(word);
                decrypted.push_back(slots[place.ciphertext][place.slot]);
            }
        }
        reply.metric("noise_budget_bits", budget);
        reply.output("decrypted", decrypted);
    }

    Server server_;
    const std::unique_ptr<Layout> layout_;
    const std::unique_ptr<KeyGenerator> generator_;
    Decryptor decryptor_;
    const Words key_;
};

const assay::Register<Hybrid> registration("hybrid");

}  // namespace
}  // namespace hybrid
