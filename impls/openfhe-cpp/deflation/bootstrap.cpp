#include "deflation/bootstrap.hpp"

#include <numbers>

namespace deflation {
namespace {

using namespace lbcrypto;
using std::numbers::pi;

// Multiples of q0 stay within mod_range under a key of sparse_weight non-zero coefficients.
constexpr unsigned sparse_weight = 32, mod_range = 16, cosine_degree = 17, double_angles = 3;
// Transforms of one shape share their rotation keys, which halves the memory.
constexpr unsigned encode_levels = 3, function_levels = 2, decode_levels = 3, baby_steps = 8;
// A level divides by N, six make the cosine, and three the arcsine.
constexpr unsigned eval_mod_levels = 1 + 6 + double_angles + 3;
constexpr unsigned depth = encode_levels + eval_mod_levels + function_levels + decode_levels;
// With the special primes that makes 1659 bits, and 128-bit security allows 1747 at N = 2^16.
constexpr unsigned scale_bits = 59, digits = 4;

auto parameters(const Context& context) {
    return std::dynamic_pointer_cast<CryptoParametersCKKSRNS>(context->GetCryptoParameters());
}

Context make_context(std::uint32_t degree) {
    CCParams<CryptoContextCKKSRNS> wish;
    wish.SetSecurityLevel(HEStd_NotSet);  // The harness judges the keys that are reported.
    wish.SetRingDim(degree);
    wish.SetSecretKeyDist(UNIFORM_TERNARY);
    wish.SetScalingTechnique(FLEXIBLEAUTO);
    wish.SetScalingModSize(scale_bits);
    wish.SetFirstModSize(60);
    wish.SetMultiplicativeDepth(depth);
    wish.SetNumLargeDigits(digits);
    wish.SetCKKSDataType(COMPLEX);
    Context context = GenCryptoContext(wish);

    // OpenFHE's own first prime is q0 only at the larger degrees.
    std::vector<NativeInteger> moduli, roots;
    for (const auto& limb : context->GetElementParams()->GetParams()) {
        moduli.push_back(moduli.empty() ? NativeInteger(wire::q0) : limb->GetModulus());
        roots.push_back(RootOfUnity(2 * degree, moduli.back()));
    }
    const auto p = parameters(context);
    p->SetElementParams(std::make_shared<DCRTPoly::Params>(2 * degree, moduli, roots));
    p->PrecomputeCRTTables(HYBRID, FLEXIBLEAUTO, p->GetEncryptionTechnique(),
                           p->GetMultiplicationTechnique(), digits, p->GetAuxBits(), 0);
    context->Enable(PKE | KEYSWITCH | LEVELEDSHE | ADVANCEDSHE);
    return context;
}

wire::Words first_limb(const DCRTPoly& polynomial) {
    wire::Words words(polynomial.GetRingDimension());
    for (std::size_t i = 0; i < words.size(); i++) {
        words[i] = polynomial.GetElementAtIndex(0)[i].ConvertToInt();
    }
    return words;
}

NativePoly at_q0(const Context& context, const wire::Words& words) {
    NativePoly limb(context->GetElementParams()->GetParams()[0], EVALUATION, true);
    for (std::size_t i = 0; i < words.size(); i++) {
        limb[i] = words[i];
    }
    return limb;
}

// OpenFHE would rescale a copy of a product each time that it is used.
Ciphertext rescaled(Ciphertext product) {
    product->GetCryptoContext()->GetScheme()->ModReduceInternalInPlace(product, 1);
    return product;
}

double bytes_held(const EvalKey<DCRTPoly>& key) {
    const DCRTPoly& part = key->GetAVector().at(0);
    return 16.0 * double(key->GetAVector().size() * part.GetNumOfElements()) *
           part.GetRingDimension();
}

}  // namespace

Bootstrapper::Bootstrapper(const assay::Request& setup, assay::Reply& reply)
    : context_(make_context(setup.param<std::uint32_t>("ring_degree"))) {
    const std::uint32_t degree = context_->GetRingDimension();
    ring_ = {unsigned(std::countr_zero(degree)),
             setup.param<unsigned>("log_scale"),
             context_->GetElementParams()->GetParams()[0]->GetRootOfUnity().ConvertToInt(),
             {wire::q0}};
    if (ring_.log_scale < 50 || ring_.log_scale > 54) {
        throw assay::Declined("log_scale must be from 50 to 54 to bootstrap, not " +
                              std::to_string(ring_.log_scale));
    }
    stages_.EvalBootstrapSetup(*context_, {encode_levels, decode_levels}, {baby_steps, baby_steps},
                               degree / 2, 0, false);
    reply.time("keygen", [&] { make_keys(setup, reply); });
    reply.time("setup", [&] { make_matrices(); });

    const auto p = parameters(context_);
    const double deviation = p->GetDistributionParameter();
    const int bits = int(p->GetParamsQP()->GetModulus().GetMSB());
    const int sparse_bits = int(to_sparse_->GetAVector()[0].GetModulus().GetMSB());
    auto sparse =
        assay::rlwe_key("key of the modulus raise", degree, sparse_bits, "sparse", deviation);
    sparse["hamming_weight"] = sparse_weight;
    reply.key(assay::rlwe_key("secret key", degree, bits, "ternary", deviation));
    reply.key(sparse);
    reply.metric("chain_limbs", depth + 1);
    reply.metric("levels_after_bootstrap", function_levels);
    reply.metric("encode_levels", encode_levels);
    reply.metric("decode_levels", decode_levels);
}

void Bootstrapper::make_keys(const assay::Request& setup, assay::Reply& reply) {
    const auto keys = context_->KeyGen();
    key_tag_ = keys.secretKey->GetKeyTag();
    const DCRTPoly& secret = keys.secretKey->GetPrivateElement();
    std::vector<DCRTPoly> halves = keys.publicKey->GetPublicElements();
    if (setup.json().at("inputs").contains("pk1")) {
        const wire::Words given = setup.input<std::uint64_t>("pk1").data;
        if (given.size() != ring_.degree() || std::ranges::max(given) >= wire::q0) {
            throw std::invalid_argument("pk1 must be N residues below q0");
        }
        // The error is kept: pk0 gains (old pk1 − new pk1)·s.
        const NativePoly pk1 = at_q0(context_, given);
        halves[0].GetAllElements()[0] +=
            (halves[1].GetElementAtIndex(0) - pk1) * secret.GetElementAtIndex(0);
        halves[1].GetAllElements()[0] = pk1;
    }
    wire::save_key(reply, "secret_key", ring_, {first_limb(secret).data()});
    wire::save_key(reply, "public_key", ring_,
                   {first_limb(halves[0]).data(), first_limb(halves[1]).data()});

    const auto sparse = std::make_shared<PrivateKeyImpl<DCRTPoly>>(context_);
    DCRTPoly::TugType ternary;
    sparse->SetPrivateElement(
        DCRTPoly(ternary, context_->GetElementParams(), EVALUATION, sparse_weight));
    to_sparse_ = FHECKKSRNS::KeySwitchGenSparse(keys.secretKey, sparse);
    to_dense_ = context_->KeySwitchGen(sparse, keys.secretKey);
    context_->EvalMultKeyGen(keys.secretKey);
    context_->InsertEvalAutomorphismKey(
        stages_.EvalBootstrapKeyGen(keys.secretKey, std::uint32_t(ring_.degree() / 2)), key_tag_);
    context_->EvalRotateKeyGen(keys.secretKey, {1});

    double bytes = bytes_held(to_sparse_) + bytes_held(to_dense_) +
                   bytes_held(context_->GetEvalMultKeyVector(key_tag_).at(0));
    for (const auto& [element, key] : context_->GetEvalAutomorphismKeyMap(key_tag_)) {
        bytes += bytes_held(key);
    }
    reply.metric("key_bytes", bytes);
}

// The matrices also convert between the client's scale and OpenFHE's, which differs by level.
void Bootstrapper::make_matrices() {
    const std::size_t order = 2 * ring_.degree();
    std::vector<std::complex<double>> roots;
    for (std::size_t i = 0; i <= order; i++) {
        roots.push_back(std::polar(1.0, 2 * pi * double(i % order) / double(order)));
    }
    std::vector<std::uint32_t> powers_of_five{1};
    while (powers_of_five.size() < order / 4) {
        powers_of_five.push_back(std::uint32_t(powers_of_five.back() * 5 % order));
    }
    const auto p = parameters(context_);
    const double inward = p->GetScalingFactorReal(0) / double(wire::q0) / mod_range;
    const double outward = std::exp2(ring_.log_scale) / p->GetScalingFactorReal(depth);
    encode_ = stages_.EvalCoeffsToSlotsPrecompute(*context_, roots, powers_of_five, false, inward,
                                                  depth + 1 - encode_levels);
    decode_ =
        stages_.EvalSlotsToCoeffsPrecompute(*context_, roots, powers_of_five, false, outward, 1);
}

Ciphertext Bootstrapper::raise(const wire::Part& upload) const {
    auto x = std::make_shared<CiphertextImpl<DCRTPoly>>(context_, key_tag_, CKKS_PACKED_ENCODING);
    for (const wire::Words& words : upload.polynomials) {
        DCRTPoly& polynomial =
            x->GetElements().emplace_back(context_->GetElementParams(), EVALUATION);
        polynomial.DropLastElements(depth);
        polynomial.SetElementAtIndex(0, at_q0(context_, words));
    }
    x = FHECKKSRNS::KeySwitchSparse(x, to_sparse_);
    for (DCRTPoly& polynomial : x->GetElements()) {
        polynomial.SetFormat(COEFFICIENT);
        DCRTPoly raised(context_->GetElementParams(), COEFFICIENT);
        raised = polynomial.GetElementAtIndex(0);
        raised.SetFormat(EVALUATION);
        polynomial = std::move(raised);
    }
    x->SetLevel(0);
    x->SetNoiseScaleDeg(1);
    x->SetSlots(std::uint32_t(ring_.degree() / 2));
    x->SetScalingFactor(parameters(context_)->GetScalingFactorReal(0));
    context_->GetScheme()->KeySwitchInPlace(x, to_dense_);
    return x;
}

// Twice the real and imaginary parts.
Rows Bootstrapper::split(const Ciphertext& x) const {
    const auto order = std::uint32_t(2 * ring_.degree());
    const auto& keys = context_->GetEvalAutomorphismKeyMap(key_tag_);
    const Ciphertext conjugate = context_->EvalAutomorphism(x, order - 1, keys);
    Rows rows{context_->EvalAdd(x, conjugate), context_->EvalSub(x, conjugate)};
    context_->GetScheme()->MultByMonomialInPlace(rows[1], 3 * order / 4);
    return rows;
}

// From N·t / (q0·mod_range) to (t mod q0) / Δ.
Ciphertext Bootstrapper::eval_mod(const Ciphertext& x) const {
    // With y = (t/q0 − 1/4) / reach the cosine is even, and so of half the degree in u = 2y² − 1.
    constexpr double reach = mod_range + 0.25;
    const auto cosine = [](double u) {
        return std::cos(2 * pi * reach * std::sqrt((u + 1) / 2) / (1 << double_angles));
    };
    const auto double_angle = [&](const Ciphertext& y) {
        const Ciphertext square = context_->EvalSquare(y);
        return rescaled(context_->EvalSub(context_->EvalAdd(square, square), 1.0));
    };
    const Ciphertext y = context_->EvalSub(
        context_->EvalMult(x, mod_range / reach / double(ring_.degree())), 0.25 / reach);
    Ciphertext sine =
        context_->EvalChebyshevFunction(cosine, double_angle(y), -1, 1, cosine_degree);
    for (unsigned i = 0; i < double_angles; i++) {
        sine = double_angle(sine);
    }
    // Values are at full size, for which the sine is too rough: undo it by the arcsine's series.
    const double gain = double(wire::q0) / std::exp2(ring_.log_scale) / (2 * pi);
    const Ciphertext square = rescaled(context_->EvalSquare(sine));
    const auto two_terms = [&](double first, double second) {
        return context_->EvalAdd(
            context_->EvalMult(sine, gain * first),
            context_->EvalMult(context_->EvalMult(sine, gain * second), square));
    };
    const Ciphertext upper =
        context_->EvalMult(two_terms(3 / 40.0, 5 / 112.0), context_->EvalSquare(square));
    return context_->EvalAdd(two_terms(1, 1 / 6.0), upper);
}

Rows Bootstrapper::to_slots(const wire::Part& upload, assay::Reply& reply) const {
    ConstCiphertext<DCRTPoly> raised = reply.time("mod_raise", [&] { return raise(upload); });
    const Rows rows = reply.time("coeffs_to_slots",
                                 [&] { return split(stages_.EvalCoeffsToSlots(encode_, raised)); });
    return reply.time("eval_mod", [&] { return Rows{eval_mod(rows[0]), eval_mod(rows[1])}; });
}

void Bootstrapper::to_coefficients(const Rows& rows, std::size_t values, wire::Bytes& download,
                                   assay::Reply& reply) const {
    const auto scheme = context_->GetScheme();
    Ciphertext x = context_->EvalAdd(
        rows[0], scheme->MultByMonomial(rows[1], std::uint32_t(ring_.degree() / 2)));
    // The matrices are made for one level. The last product is not rescaled yet.
    while (x->GetLevel() + 1 < depth - decode_levels) {
        x = context_->EvalMult(x, 1.0);
    }
    if (x->GetLevel() + 1 != depth - decode_levels || x->GetNoiseScaleDeg() != 2) {
        throw std::logic_error("this OpenFHE spent more levels than the chain allows");
    }
    reply.time("decode", [&] {
        scheme->ModReduceInternalInPlace(x, 1);
        x = stages_.EvalSlotsToCoeffs(decode_, x);
        scheme->ModReduceInternalInPlace(x, 1);
    });
    wire::append(download, wire::Kind::ciphertext, ring_,
                 {first_limb(x->GetElements()[0]).data(), first_limb(x->GetElements()[1]).data()},
                 values);
}

}  // namespace deflation
