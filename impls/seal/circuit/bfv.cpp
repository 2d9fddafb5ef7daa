#include "circuit/bfv.hpp"

#include <stdexcept>

#include "common/context.hpp"

namespace circuit {

namespace {

seal::PublicKey public_key_of(const seal::KeyGenerator& generator) {
    seal::PublicKey key;
    generator.create_public_key(key);
    return key;
}

// A constant polynomial holds its value in every slot.
seal::Plaintext constant(std::uint64_t value) {
    seal::Plaintext plain(1);
    plain[0] = value;
    return plain;
}

}  // namespace

Bfv::Bfv(const seal::SEALContext& context)
    : generator_(context),
      public_key_(public_key_of(generator_)),
      encryptor_(context, public_key_),
      decryptor_(context, generator_.secret_key()),
      evaluator_(context) {
    generator_.create_relin_keys(relin_keys_);
    if (context.first_context_data()->qualifiers().using_batching) {
        encoder_.emplace(context);
    }
}

std::size_t Bfv::key_bytes() const {
    return common::saved_bytes(public_key_) + common::saved_bytes(relin_keys_);
}

seal::Ciphertext Bfv::encrypt(const Gate& source, const Inputs& inputs) const {
    seal::Ciphertext result;
    encryptor_.encrypt(source.op == Op::input ? encode(inputs, source.b) : constant(source.b),
                       result);
    return result;
}

seal::Ciphertext Bfv::apply(const Gate& gate, const Wires& wires, const Inputs& inputs) const {
    const seal::Ciphertext& x = wires[gate.a].value();
    seal::Ciphertext result;
    switch (gate.op) {
        case Op::add:
        case Op::sub:
            return combine(gate.op, x, wires[gate.b].value());
        case Op::mul:
            if (gate.a == gate.b) {
                evaluator_.square(x, result);
            } else {
                evaluator_.multiply(x, wires[gate.b].value(), result);
            }
            return result;
        case Op::add_const:
            evaluator_.add_plain(x, constant(gate.b), result);
            return result;
        case Op::const_sub:
            evaluator_.negate(x, result);
            evaluator_.add_plain_inplace(result, constant(gate.b));
            return result;
        case Op::mul_const:
            return scale(x, constant(gate.b));
        case Op::mul_plain:
            return scale(x, encode(inputs, gate.b));
        case Op::relinearise:
            evaluator_.relinearize(x, relin_keys_, result);
            return result;
        case Op::switch_down:
            evaluator_.mod_switch_to_next(x, result);
            return result;
        case Op::input:
        case Op::constant:
            break;
    }
    throw std::invalid_argument("a source gate is encrypted, not evaluated");
}

std::vector<std::uint64_t> Bfv::decrypt(const seal::Ciphertext& ciphertext) {
    seal::Plaintext plain;
    decryptor_.decrypt(ciphertext, plain);
    std::vector<std::uint64_t> values{plain[0]};
    if (encoder_) {
        encoder_->decode(plain, values);
    }
    return values;
}

int Bfv::noise_budget_bits(const seal::Ciphertext& ciphertext) {
    return decryptor_.invariant_noise_budget(ciphertext);
}

seal::Plaintext Bfv::encode(const Inputs& inputs, std::size_t row) const {
    const std::size_t columns = inputs.shape[1];
    std::vector<std::uint64_t> values(slots());
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
        values[slot] = std::uint64_t(inputs.data[row * columns + slot % columns]);
    }
    seal::Plaintext plain = constant(values[0]);
    if (encoder_) {
        encoder_->encode(values, plain);
    }
    return plain;
}

seal::Ciphertext Bfv::zero_like(const seal::Ciphertext& ciphertext) const {
    seal::Ciphertext zero;
    encryptor_.encrypt_zero(ciphertext.parms_id(), zero);
    return zero;
}

seal::Ciphertext Bfv::combine(Op op, const seal::Ciphertext& x, const seal::Ciphertext& y) const {
    const auto onto = [&](seal::Ciphertext result) {
        op == Op::add ? evaluator_.add_inplace(result, y) : evaluator_.sub_inplace(result, y);
        return result;
    };
    try {
        return onto(x);
    } catch (const std::logic_error&) {
        // Where the masks cancel, as in x − x, SEAL refuses the result, which anyone could read.
        // A fresh mask cannot cancel. Any other fault is thrown again by the second try.
        seal::Ciphertext masked = zero_like(x);
        evaluator_.add_inplace(masked, x);
        return onto(std::move(masked));
    }
}

seal::Ciphertext Bfv::scale(const seal::Ciphertext& x, const seal::Plaintext& factor) const {
    if (factor.is_zero()) {
        return zero_like(x);
    }
    seal::Ciphertext result;
    evaluator_.multiply_plain(x, factor, result);
    return result;
}

}  // namespace circuit
