#include "deflation/client.hpp"

#include <seal/util/polyarithsmallmod.h>
#include <seal/util/rlwe.h>

namespace deflation {
namespace {

using Integers = std::vector<std::int64_t>;

struct Layout {
    bool in_slots, reorder;
    int fraction_bits;
};

std::size_t limbs_sent(const std::string& variant, std::size_t chain_limbs) {
    const std::map<std::string, std::size_t> limbs{{"plain", chain_limbs},
                                                   {"deflate", chain_limbs},
                                                   {"boost", 1},
                                                   {"naive", 5},
                                                   {"boosted-deflation", 1}};
    return limbs.contains(variant) && limbs.at(variant) <= chain_limbs ? limbs.at(variant) : 0;
}

}  // namespace

// Encryption at one number of limbs. It skips the special prime of seal::Encryptor, which would
// slow the baselines and cannot exist at one limb.
struct Client::Codec {
    wire::Ring ring;
    seal::SEALContext context{make_context(ring.degree(), ring.moduli)};
    seal::CKKSEncoder encoder{context};
    seal::PublicKey key{};
    seal::Plaintext plaintext{};
    seal::Ciphertext ciphertext{};
    Slots slots = Slots(ring.degree() / 2);

    const seal::SEALContext::ContextData& level() const { return *context.key_context_data(); }

    // Where a value stands among the coefficients.
    std::size_t place(std::size_t i, const Layout& layout) const {
        const std::size_t in_row = i & (ring.degree() / 2 - 1);
        return layout.reorder ? i - in_row + seal::util::reverse_bits(in_row, int(ring.log_n) - 1)
                              : i;
    }

    void encode(const std::int64_t* values, std::size_t count, const Layout& layout) {
        const std::size_t degree = ring.degree();
        if (layout.in_slots) {
            const double unit = std::exp2(-layout.fraction_bits);
            const auto real = [&](std::size_t i) {
                return i < count ? double(values[i]) * unit : 0;
            };
            for (std::size_t j = 0; j < slots.size(); j++) {
                slots[j] = {real(j), real(slots.size() + j)};
            }
            conjugate_odd_slots(slots);
            encoder.encode(slots, context.key_parms_id(), std::exp2(ring.log_scale), plaintext);
            return;
        }
        plaintext.parms_id() = seal::parms_id_zero;
        plaintext.resize(degree * ring.moduli.size());
        plaintext.set_zero();
        const int shift = int(ring.log_scale) - layout.fraction_bits;
        for (std::size_t limb = 0; limb < ring.moduli.size(); limb++) {
            const seal::Modulus& prime = level().parms().coeff_modulus()[limb];
            std::uint64_t* out = plaintext.data() + limb * degree;
            for (std::size_t i = 0; i < count; i++) {
                // A multiple of the prime near 2^62 makes it positive.
                const std::uint64_t offset = prime.value() << (63 - prime.bit_count());
                out[place(i, layout)] = prime.reduce(offset + std::uint64_t(values[i] << shift));
            }
            seal::util::ntt_negacyclic_harvey(out, level().small_ntt_tables()[limb]);
        }
    }

    void encrypt(const Integers& values, const Layout& layout, wire::Bytes& file) {
        const std::size_t degree = ring.degree();
        for (std::size_t start = 0; start == 0 || start < values.size(); start += degree) {
            const std::size_t left = values.size() - start;
            encode(values.data() + start, std::min(left, degree), layout);
            seal::util::encrypt_zero_asymmetric(key, context, context.key_parms_id(), true,
                                                ciphertext);
            const seal::util::RNSIter c0(ciphertext.data(0), degree),
                message(plaintext.data(), degree);
            seal::util::add_poly_coeffmod(c0, message, ring.moduli.size(),
                                          level().parms().coeff_modulus(), c0);
            wire::append(file, wire::Kind::ciphertext, ring,
                         {ciphertext.data(0), ciphertext.data(1)}, left, layout.in_slots);
        }
    }

    void decode(const Layout& layout, Integers& values) {
        if (layout.in_slots) {
            encoder.decode(plaintext, slots);
            conjugate_odd_slots(slots);
            const double one = std::exp2(layout.fraction_bits);
            for (const bool second_row : {false, true}) {
                for (const auto& slot : slots) {
                    values.push_back(std::llrint((second_row ? slot.imag() : slot.real()) * one));
                }
            }
            return;
        }
        seal::util::inverse_ntt_negacyclic_harvey(plaintext.data(), level().small_ntt_tables()[0]);
        const int shift = int(ring.log_scale) - layout.fraction_bits;
        for (std::size_t i = 0; i < ring.degree(); i++) {
            const std::uint64_t residue = plaintext[place(i, layout)];
            const auto centred = std::int64_t(residue - (residue > wire::q0 / 2) * wire::q0);
            values.push_back((centred + (std::int64_t{1} << shift >> 1)) >> shift);
        }
    }

    void decrypt(seal::Decryptor& decryptor, const wire::Bytes& file, const Layout& layout,
                 Integers& values, assay::Reply& reply) {
        std::vector<seal::Ciphertext> message;
        std::size_t count = 0;
        reply.time("unpack", [&] {
            const auto parts = wire::read_message(file, ring, layout.in_slots);
            count = parts[0].values;
            for (const wire::Part& part : parts) {
                message.push_back(to_ciphertext(context, part));
            }
        });
        values.reserve(message.size() * ring.degree());
        for (const seal::Ciphertext& each : message) {
            decryptor.decrypt(each, plaintext);
            decode(layout, values);
        }
        values.resize(count);
    }
};

Client::Client(const assay::Request& setup, assay::Reply& reply) {
    if (setup.role() != "main") {
        return;
    }
    std::size_t limbs = 1;
    for (const std::string& variant : setup.variants()) {
        limbs = std::max(limbs, limbs_sent(variant, setup.param<std::size_t>("limbs")));
    }
    const auto degree = setup.param<std::size_t>("ring_degree");
    const auto context = make_context(degree, primes(degree, std::vector(limbs - 1, 60)));
    public_.ring = describe(context, setup.param<unsigned>("log_scale"));
    secret_.ring = public_.ring.first(1);
    reply.time("keygen", [&] {
        seal::KeyGenerator generator(context);
        seal::PublicKey key;
        generator.create_public_key(key);
        const std::uint64_t* secret = generator.secret_key().data().data();
        secret_.polynomials.emplace_back(secret, secret + degree);
        for (std::size_t i = 0; i < 2; i++) {
            public_.polynomials.emplace_back(key.data().data(i),
                                             key.data().data(i) + limbs * degree);
        }
    });
    common::report(context, reply);
    wire::save_key(reply, "secret_key", secret_.ring, {secret_.polynomials[0].data()});
}

Client::~Client() = default;

void Client::take_keys(const assay::Request& request) {
    const bool wide = request.json().at("inputs").contains("wide_public_key");
    secret_ = wire::read(wire::load(request, "secret_key"), wire::Kind::secret_key)[0];
    public_ = wire::read(wire::load(request, wide ? "wide_public_key" : "public_key"),
                         wire::Kind::public_key)[0];
    codecs_.clear();
    if (secret_.ring != public_.ring.first(1)) {
        throw std::invalid_argument("the secret key does not match the public key");
    }
    if (describe(codec(1).context, 0).psi != public_.ring.psi) {
        throw assay::Declined("SEAL's NTT cannot use the server's root " +
                              std::to_string(public_.ring.psi));
    }
}

Client::Codec& Client::codec(std::size_t limbs) {
    auto& codec = codecs_[limbs];
    if (!codec) {
        wire::Part key{public_.ring.first(limbs), false, 0, {}};
        for (const wire::Words& whole : public_.polynomials) {
            key.polynomials.emplace_back(whole.data(), whole.data() + limbs * key.ring.degree());
        }
        codec.reset(new Codec{key.ring});
        codec->key.data() = to_ciphertext(codec->context, key);
    }
    return *codec;
}

void Client::run(const assay::Request& request, assay::Reply& reply) {
    const std::string step = request.step(), variant = request.variant();
    if (step == "keys") {
        return take_keys(request);
    }
    const std::size_t limbs = limbs_sent(variant, public_.ring.moduli.size());
    if (limbs == 0) {
        throw assay::Declined(variant == "naive" ? "`naive` needs `limbs` of 5 or more"
                                                 : "there is no variant '" + variant + "'");
    }
    const Layout layout{variant == "plain" || variant == "boost", request.arg<bool>("reorder"),
                        request.arg<int>("fraction_bits")};
    if (step == "encrypt") {
        const Integers values = request.input<std::int64_t>("values").data;
        Codec& sender = codec(limbs);
        upload_.clear();
        reply.time("encrypt", [&] { sender.encrypt(values, layout, upload_); });
        const auto& tables = sender.level().small_ntt_tables()[0];
        reply.time("ntt",
                   [&] { seal::util::ntt_negacyclic_harvey(sender.plaintext.data(), tables); });
        wire::save(reply, "upload", upload_);
    } else if (step == "decrypt") {
        const wire::Bytes download = wire::load(request, "download");
        Codec& receiver = codec(1);
        seal::SecretKey secret;
        secret.data().resize(secret_.ring.degree());
        std::ranges::copy(secret_.polynomials[0], secret.data().data());
        secret.parms_id() = receiver.context.key_parms_id();
        seal::Decryptor decryptor(receiver.context, secret);
        Integers values;
        reply.time("decrypt",
                   [&] { receiver.decrypt(decryptor, download, layout, values, reply); });
        reply.output("decrypted", values);
    } else {
        throw std::invalid_argument("a client has no step '" + step + "'");
    }
}

}  // namespace deflation
