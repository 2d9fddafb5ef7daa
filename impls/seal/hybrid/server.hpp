// Evaluates Pasta's key stream under BFV, and takes it off a client's words.
#pragma once

#include <seal/seal.h>

#include <memory>

#include "hybrid/pasta.hpp"

namespace hybrid {

// What a server holds that is the same in either layout.
struct Server {
    Server(const seal::SEALContext& context, Pasta pasta)
        : context(context), pasta(pasta), evaluator(context), encoder(context) {}

    seal::Plaintext encoded(const Words& slots) const {
        seal::Plaintext plain;
        encoder.encode(slots, plain);
        return plain;
    }

    // sum += term * slots, all transformed. An empty sum is zero.
    void add_product(const seal::Ciphertext& term, const Words& slots,
                     seal::Ciphertext& sum) const {
        seal::Plaintext plain = encoded(slots);
        evaluator.transform_to_ntt_inplace(plain, term.parms_id());
        if (sum.size() == 0) {
            return evaluator.multiply_plain(term, plain, sum);
        }
        seal::Ciphertext product;
        evaluator.multiply_plain(term, plain, product);
        evaluator.add_inplace(sum, product);
    }

    seal::Ciphertext squared(seal::Ciphertext word) const {
        evaluator.square_inplace(word);
        evaluator.relinearize_inplace(word, relin_keys);
        return word;
    }

    void cube(seal::Ciphertext& word) const {
        evaluator.multiply_inplace(word, squared(word));
        evaluator.relinearize_inplace(word, relin_keys);
    }

    // stream = sent - stream
    void take_off(seal::Ciphertext& stream, const Words& sent) const {
        evaluator.negate_inplace(stream);
        evaluator.add_plain_inplace(stream, encoded(sent));
    }

    const seal::SEALContext context;
    const Pasta pasta;
    const seal::Evaluator evaluator;
    const seal::BatchEncoder encoder;
    seal::RelinKeys relin_keys;
    seal::GaloisKeys galois_keys;
    std::vector<seal::Ciphertext> cipher_key;
};

// How the cipher's state lies in slots.
class Layout {
public:
    struct Place {
        std::size_t ciphertext, slot;
    };

    explicit Layout(const Server& server) : server_(server) {}
    virtual ~Layout() = default;

    // The steps that need Galois keys; 0 swaps the rows.
    virtual std::vector<int> rotations() const = 0;
    // The slots of each ciphertext of the cipher's key.
    virtual std::vector<Words> key_slots(const Words& key) const = 0;
    // The most words that one call of `transcipher` takes.
    virtual std::size_t batch() const = 0;
    virtual std::vector<seal::Ciphertext> transcipher(
        std::uint64_t nonce, std::uint64_t first_block,
        std::span<const std::uint64_t> sent) const = 0;
    // Where a batch's word comes out.
    virtual Place place(std::size_t word) const = 0;

protected:
    const Server& server_;
};

// A block to a ciphertext, as in the designers' paper: the least latency.
std::unique_ptr<Layout> make_packed(const Server& server);
// A word to a ciphertext and a block to a slot: the most throughput.
std::unique_ptr<Layout> make_sliced(const Server& server);

}  // namespace hybrid
