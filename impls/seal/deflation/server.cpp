#include "deflation/server.hpp"

namespace deflation {
namespace {

constexpr std::size_t transform_levels = 3, function_levels = 2;
constexpr std::size_t deflate_limbs = 1 + transform_levels + function_levels + transform_levels;

// With `limbs`, the chain is for `plain` alone.
bool has_limbs(const assay::Request& setup) {
    return !setup.json().at("params").value("limbs", assay::Json()).is_null();
}

std::size_t chain_limbs(const assay::Request& setup) {
    return has_limbs(setup) ? setup.param<std::size_t>("limbs") : deflate_limbs;
}

seal::SEALContext server_context(const assay::Request& setup) {
    // A row has the scale 2Δ, so a lone level must take 4Δ off its square.
    const int spare_bits = chain_limbs(setup) == 2 ? 2 : 0;
    std::vector bits(chain_limbs(setup) - 1, setup.param<int>("log_scale") + spare_bits);
    bits.push_back(60);
    const auto degree = setup.param<std::size_t>("ring_degree");
    return make_context(degree, primes(degree, bits), Levels::all);
}

}  // namespace

Server::Server(const assay::Request& setup, assay::Reply& reply)
    : degree_(setup.param<std::size_t>("ring_degree")),
      context_(server_context(setup)),
      ring_(describe(context_, setup.param<unsigned>("log_scale")).first(chain_limbs(setup))) {
    std::set<std::uint32_t> elements{std::uint32_t(2 * degree_ - 1), rotation_element(degree_, 1)};
    if (!has_limbs(setup)) {
        reply.time("setup", [&] {
            encode_ = prepare(encoding(degree_ / 2, transform_levels), deflate_limbs);
            decode_ = prepare(decoding(degree_ / 2, transform_levels), 1 + transform_levels);
        });
    }
    for (const Stage& stage : encode_) {  // Decoding takes the same steps.
        for (const std::size_t steps : {stage.first, stage.baby, stage.giant}) {
            elements.insert(rotation_element(degree_, steps));
        }
    }
    elements.erase(1);
    reply.time("keygen", [&] {
        seal::KeyGenerator generator(context_);
        seal::PublicKey key;
        generator.create_public_key(key);
        generator.create_relin_keys(relinearisation_);
        generator.create_galois_keys(std::vector(elements.begin(), elements.end()), rotations_);
        const std::vector<const std::uint64_t*> halves{key.data().data(0), key.data().data(1)};
        wire::save_key(reply, "secret_key", ring_.first(1), {generator.secret_key().data().data()});
        wire::save_key(reply, "public_key", ring_.first(1), halves);
        wire::save_key(reply, "wide_public_key", ring_, halves);
    });
    common::report(context_, reply);
    reply.metric("chain_limbs", double(chain_limbs(setup)));
}

Server::Level Server::level(std::size_t limbs) const {
    Level found = context_.first_context_data();
    while (found->parms().coeff_modulus().size() > limbs) {
        found = found->next_context_data();
    }
    return found;
}

double Server::last_prime(const seal::Ciphertext& x) const {
    return double(ring_.moduli[x.coeff_modulus_size() - 1]);
}

// Each factor has the scale of the prime that it consumes, so Δ stays exact.
std::vector<Server::Stage> Server::prepare(const std::vector<Factor>& factors, std::size_t limbs) {
    std::vector<Stage> stages;
    for (const Factor& factor : factors) {
        const auto babies = std::size_t(std::ceil(std::sqrt(factor.diagonals.size())));
        Stage stage{factor.first, factor.stride, babies * factor.stride, {}};
        for (std::size_t k = 0; k < factor.diagonals.size(); k++) {
            Slots diagonal = factor.diagonals[k];
            std::ranges::rotate(diagonal, diagonal.end() - long(k / babies * stage.giant));
            conjugate_odd_slots(diagonal);
            stage.diagonals.resize(k / babies + 1);
            encoder_.encode(diagonal, level(limbs)->parms_id(), double(ring_.moduli[limbs - 1]),
                            stage.diagonals.back().emplace_back());
        }
        stages.push_back(std::move(stage));
        limbs--;
    }
    return stages;
}

void Server::rotate(seal::Ciphertext& x, std::size_t steps) const {
    if (const std::uint32_t element = rotation_element(degree_, steps); element != 1) {
        evaluator_.apply_galois_inplace(x, element, rotations_);
    }
}

// SEAL has no hoisting, so repeating one rotation costs no more, and needs three keys a stage.
void Server::transform(seal::Ciphertext& x, const std::vector<Stage>& stages) const {
    const double scale = x.scale();
    for (const Stage& stage : stages) {
        std::vector<seal::Ciphertext> babies;
        while (babies.size() < stage.diagonals[0].size()) {
            rotate(x, babies.empty() ? stage.first : stage.baby);
            babies.push_back(x);
        }
        seal::Ciphertext sum, term;
        for (auto giant = stage.diagonals.rbegin(); giant != stage.diagonals.rend(); ++giant) {
            if (sum.size() > 0) {
                rotate(sum, stage.giant);
            }
            for (std::size_t b = 0; b < giant->size(); b++) {
                evaluator_.multiply_plain(babies[b], (*giant)[b], sum.size() > 0 ? term : sum);
                if (b > 0 || giant != stage.diagonals.rbegin()) {
                    evaluator_.add_inplace(sum, term);
                }
            }
        }
        evaluator_.rescale_to_next(sum, x);
        x.scale() = scale;
    }
}

// At scale 1 this encodes to exactly X^(N/2), so it takes no level.
void Server::times_i(seal::Ciphertext& x) const {
    Slots unit(degree_ / 2, {0, 1});
    conjugate_odd_slots(unit);
    seal::Plaintext monomial;
    encoder_.encode(unit, x.parms_id(), 1, monomial);
    evaluator_.multiply_plain_inplace(x, monomial);
}

// weight · x, one level down and at the scale `target`.
seal::Ciphertext Server::weighted(const seal::Ciphertext& x, double weight, double target) const {
    // SEAL refuses a product with zero. The least weight that there is adds less than the noise.
    const double scale = target * last_prime(x) / x.scale();
    seal::Plaintext factor;
    encoder_.encode(std::abs(weight) * scale < 1 ? 1 / scale : weight, x.parms_id(), scale, factor);
    seal::Ciphertext product;
    evaluator_.multiply_plain(x, factor, product);
    evaluator_.rescale_to_next_inplace(product);
    product.scale() = target;
    return product;
}

void Server::add_constant(seal::Ciphertext& x, double constant) const {
    seal::Plaintext addend;
    encoder_.encode(constant, x.parms_id(), x.scale(), addend);
    evaluator_.add_plain_inplace(x, addend);
}

// b·x + c·x². No level is left to multiply by c, so the square is added c times.
seal::Ciphertext Server::quadratic_in_one_level(const seal::Ciphertext& x, double b,
                                                double c) const {
    if (c != std::round(c) || std::abs(c) > 2) {
        throw assay::Declined("this polynomial takes two levels, and so `limbs` of 3");
    }
    seal::Ciphertext sum = weighted(x, b, std::exp2(ring_.log_scale)), square;
    evaluator_.square(x, square);
    evaluator_.relinearize_inplace(square, relinearisation_);
    evaluator_.rescale_to_next_inplace(square);
    square.scale() = sum.scale();  // The prime is nearer to 4Δ than the noise could show.
    for (int added = 0; added < std::abs(c); added++) {
        c > 0 ? evaluator_.add_inplace(sum, square) : evaluator_.sub_inplace(sum, square);
    }
    return sum;
}

seal::Ciphertext Server::apply(const assay::Json& function, seal::Ciphertext x) const {
    const double delta = std::exp2(ring_.log_scale);
    if (function.contains("window")) {
        seal::Ciphertext sum = weighted(x, function["window"].at(0), delta);
        for (std::size_t k = 1; k < function["window"].size(); k++) {
            rotate(x, 1);
            evaluator_.add_inplace(sum, weighted(x, function["window"][k], delta));
        }
        return sum;
    }
    const auto [a, b, c] = function.at("polynomial").get<std::array<double, 3>>();
    if (x.coeff_modulus_size() == 2) {
        x = quadratic_in_one_level(x, b, c);
        add_constant(x, a);
        return x;
    }
    seal::Ciphertext lower;
    evaluator_.mod_switch_to_next(x, lower);
    x = weighted(x, c, delta * last_prime(lower) / x.scale());
    add_constant(x, b);
    evaluator_.multiply_inplace(x, lower);
    evaluator_.relinearize_inplace(x, relinearisation_);
    evaluator_.rescale_to_next_inplace(x);
    x.scale() = delta;
    add_constant(x, a);
    return x;
}

// The rows are the real and imaginary parts; doubling the scale does the halving.
void Server::apply_to_rows(const assay::Json& function, seal::Ciphertext& x) const {
    seal::Ciphertext imaginary, conjugate;
    x.scale() *= 2;
    evaluator_.complex_conjugate(x, rotations_, conjugate);
    evaluator_.sub(conjugate, x, imaginary);
    times_i(imaginary);
    evaluator_.add_inplace(x, conjugate);
    imaginary = apply(function, imaginary);
    times_i(imaginary);
    evaluator_.add(apply(function, x), imaginary, x);
}

void Server::run(const assay::Request& request, assay::Reply& reply) {
    const bool plain = request.variant() == "plain";
    if (request.step() != "evaluate" ||
        (!plain && (request.variant() != "deflate" || encode_.empty()))) {
        throw assay::Declined(
            "SEAL's server only evaluates `plain`, and `deflate` without `limbs`");
    }
    wire::Bytes download;
    for (const wire::Part& part : wire::read_message(wire::load(request, "upload"), ring_, plain)) {
        seal::Ciphertext x = to_ciphertext(context_, part);
        const auto drop_to = [&](std::size_t limbs) {
            evaluator_.mod_switch_to_inplace(x, level(limbs)->parms_id());
        };
        reply.time("evaluate", [&] {
            if (plain) {
                drop_to(std::min(1 + function_levels, ring_.moduli.size()));
            } else {
                reply.time("encode", [&] { transform(x, encode_); });
            }
            reply.time("function", [&] { apply_to_rows(request.json().at("args"), x); });
            drop_to(plain ? 1 : 1 + transform_levels);
            if (!plain) {
                reply.time("decode", [&] { transform(x, decode_); });
            }
        });
        wire::append(download, wire::Kind::ciphertext, ring_.first(1), {x.data(0), x.data(1)},
                     part.values, plain);
    }
    wire::save(reply, "download", download);
    // Every key is as large as the relinearisation key; `plain` needs it, a rotation and
    // conjugation.
    const auto one_key = double(relinearisation_.save_size(seal::compr_mode_type::none));
    reply.metric("key_bytes", one_key * double(plain ? 3 : 1 + rotations_.size()));
}

}  // namespace deflation
