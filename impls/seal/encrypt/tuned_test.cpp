// The randomness of whole ciphertexts, read back out of them.
#include "encrypt/tuned.hpp"

#include <doctest/doctest.h>
#include <seal/util/ntt.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <future>
#include <numeric>

#include "common/context.hpp"
#include "encrypt/statistics_test.hpp"

using namespace encrypt;
using namespace encrypt::test;
using namespace seal;

namespace {

thread_local std::size_t allocations = 0;

constexpr std::size_t degree = 4096;
constexpr std::int64_t plain_modulus = 65537;
constexpr std::array schemes{scheme_type::ckks, scheme_type::bfv, scheme_type::bgv};
using Small = std::vector<std::int64_t>;

struct Fixture {
    explicit Fixture(scheme_type type, const std::vector<int>& bits = {})
        : scheme(common::make_context(type, degree, common::coeff_modulus(degree, bits),
                                      plain_modulus),
                 0x1p30),
          keys(scheme.context) {
        keys.create_public_key(public_key);
    }

    // Centred coefficients of an encryption of zero, less BGV's factor. Both limbs must agree.
    Small centred(const Ciphertext& ciphertext, std::size_t component) const {
        const std::int64_t factor = scheme.type() == scheme_type::bgv ? plain_modulus : 1;
        std::array<Small, 2> limbs;
        for (std::size_t limb = 0; limb < 2; ++limb) {
            const auto q = std::int64_t(scheme.level().parms().coeff_modulus()[limb].value());
            for (const std::int64_t value :
                 std::span(ciphertext.data(component) + limb * degree, degree)) {
                const std::int64_t small = value > q / 2 ? value - q : value;
                limbs[limb].push_back(small % factor == 0 ? small / factor : q);
            }
        }
        REQUIRE(limbs[0] == limbs[1]);
        return limbs[0];
    }

    // c0 + c1 s.
    Small error(Ciphertext c) const {
        if (!c.is_ntt_form()) {
            scheme.evaluator.transform_to_ntt_inplace(c);
        }
        for (std::size_t i = 0; i < 2 * degree; ++i) {
            c.data(0)[i] =
                util::multiply_add_uint_mod(c.data(1)[i], keys.secret_key().data()[i], c.data(0)[i],
                                            scheme.level().parms().coeff_modulus()[i / degree]);
        }
        scheme.evaluator.transform_from_ntt_inplace(c);
        return centred(c, 0);
    }

    // Under the "key" (64, 64) a ciphertext is (64 u + e0, 64 u + e1), which shows all three.
    PublicKey revealing_key() const {
        PublicKey key = public_key;
        std::fill_n(key.data().data(), key.data().dyn_array().size(),
                    scheme.type() == scheme_type::bgv ? 64 * plain_modulus : 64);
        return key;
    }

    std::array<Small, 3> u_e0_e1(Ciphertext c) const {
        if (c.is_ntt_form()) {
            scheme.evaluator.transform_from_ntt_inplace(c);
        }
        Small u, e0 = centred(c, 0), e1 = centred(c, 1);
        for (std::size_t i = 0; i < degree; ++i) {
            u.push_back(std::llround(double(e0[i]) / 64));
            e0[i] -= 64 * u[i];
            e1[i] -= 64 * u[i];
        }
        return {u, e0, e1};
    }

    Scheme scheme;
    KeyGenerator keys;
    PublicKey public_key;
};

Ciphertext encrypted(TunedEncryptor& encryptor, double value = 0) {
    Ciphertext ciphertext;
    encryptor.encrypt(value, ciphertext);
    return ciphertext;
}

// Independent polynomials agree in a third of their terms at most, give or take 0.008.
bool all_unrelated(const std::vector<Small>& polynomials) {
    for (std::size_t a = 0; a < polynomials.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (std::inner_product(polynomials[a].begin(), polynomials[a].end(),
                                   polynomials[b].begin(), 0, std::plus(),
                                   std::equal_to()) > 0.4 * degree) {
                return false;
            }
        }
    }
    return true;
}

// Two ciphertexts in a row, one from each of two threads, one from a forked child, and the one
// that its parent makes next.
std::vector<Ciphertext> from_everywhere(TunedEncryptor& encryptor) {
    std::vector<Ciphertext> all{encrypted(encryptor), encrypted(encryptor), {}, {}};
    std::vector<TunedEncryptor> copies(2, encryptor);
    auto other_thread = std::async(std::launch::async, [&] { return encrypted(copies[0]); });
    all[2] = encrypted(copies[1]);
    all[3] = other_thread.get();

    Ciphertext of_child = all[0];
    const std::size_t bytes = of_child.dyn_array().size() * sizeof(std::uint64_t);
    void* shared = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(shared != MAP_FAILED);
    const pid_t child = fork();
    if (child == 0) {
        std::memcpy(shared, encrypted(encryptor).data(), bytes);
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    REQUIRE(status == 0);
    std::memcpy(of_child.data(), shared, bytes);
    munmap(shared, bytes);
    all.insert(all.end(), {of_child, encrypted(encryptor)});
    return all;
}

}  // namespace

extern "C" void* __libc_malloc(std::size_t size);
extern "C" void* malloc(std::size_t size) noexcept {
    ++allocations;
    return __libc_malloc(size);
}

TEST_CASE("secret-key ciphertexts have binomial errors and uniform masks, shared with no other") {
    for (const scheme_type type : schemes) {
        const Fixture fixture(type);
        TunedEncryptor encryptor(fixture.scheme, fixture.keys.secret_key());
        std::vector<Small> drawn;
        for (const Ciphertext& c : from_everywhere(encryptor)) {
            CHECK(is_centred_binomial(drawn.emplace_back(fixture.error(c))));
            for (std::size_t limb = 0; limb < 2; ++limb) {
                const std::span a(c.data(1) + limb * degree, degree);
                CHECK(is_uniform(a, fixture.scheme.level().parms().coeff_modulus()[limb].value()));
                drawn.emplace_back(a.begin(), a.end());
            }
        }
        CHECK(all_unrelated(drawn));
    }
}

TEST_CASE("public-key ciphertexts have a ternary mask and two errors, shared with no other") {
    for (const scheme_type type : schemes) {
        const Fixture fixture(type);
        TunedEncryptor encryptor(fixture.scheme, fixture.revealing_key());
        std::vector<Small> drawn;
        for (const Ciphertext& c : from_everywhere(encryptor)) {
            const auto [u, e0, e1] = fixture.u_e0_e1(c);
            CHECK(is_ternary(u));
            CHECK(is_centred_binomial(e0));
            CHECK(is_centred_binomial(e1));
            drawn.insert(drawn.end(), {u, e0, e1});
        }
        CHECK(all_unrelated(drawn));
        drawn.push_back(drawn.front());
        CHECK_FALSE(all_unrelated(drawn));
    }
}

TEST_CASE("stock SEAL takes the ciphertexts, also with its largest primes or a single one") {
    for (const scheme_type type : schemes) {
        for (const auto& bits : {std::vector{60, 60, 60}, {60}, {25, 50, 30}}) {
            const Fixture fixture(type, bits);
            const Scheme& scheme = fixture.scheme;
            for (TunedEncryptor encryptor : {TunedEncryptor(scheme, fixture.public_key),
                                             TunedEncryptor(scheme, fixture.keys.secret_key())}) {
                Ciphertext c = encrypted(encryptor, -32768);
                REQUIRE(is_valid_for(c, scheme.context));
                Plaintext plain;
                scheme.encode(std::array{5.0, 7.0}, plain);
                scheme.evaluator.add_plain_inplace(c, plain);
                Decryptor(scheme.context, fixture.keys.secret_key()).decrypt(c, plain);
                const auto slots = scheme.decode(plain);
                CHECK(std::abs(slots[0] + 32763) < 1e-3);
                CHECK(std::abs(slots[1] + 32761) < 1e-3);
                CHECK(std::abs(slots.back() + 32768) < 1e-3);
            }
        }
    }
}

TEST_CASE("encrypting into a used ciphertext allocates nothing") {
    for (const scheme_type type : schemes) {
        const Fixture fixture(type);
        for (TunedEncryptor encryptor :
             {TunedEncryptor(fixture.scheme, fixture.public_key),
              TunedEncryptor(fixture.scheme, fixture.keys.secret_key())}) {
            Ciphertext c = encrypted(encryptor);
            const std::size_t before = allocations;
            encryptor.encrypt(3, c);
            const std::size_t after = allocations;
            CHECK(before > 0);
            CHECK(after == before);
        }
    }
}

TEST_CASE("values and keys that do not fit are refused") {
    const Fixture reals(scheme_type::ckks), integers(scheme_type::bgv);
    TunedEncryptor real(reals.scheme, reals.public_key),
        whole(integers.scheme, integers.public_key);
    CHECK_THROWS_AS(encrypted(real, 1e30), std::invalid_argument);
    CHECK_THROWS_AS(encrypted(real, std::nan("")), std::invalid_argument);
    CHECK_THROWS_AS(encrypted(whole, 0.5), std::invalid_argument);
    CHECK_THROWS_AS(encrypted(whole, plain_modulus), std::invalid_argument);
    CHECK_THROWS_AS(TunedEncryptor(reals.scheme, integers.public_key), std::invalid_argument);
}

TEST_CASE("the paper's prime sizes give SEAL's default modulus") {
    std::vector<int> bits(15, 55);
    bits.push_back(56);
    CHECK(std::ranges::is_permutation(common::coeff_modulus(32768, bits),
                                      common::coeff_modulus(32768)));
}

TEST_CASE("stock SEAL finds each packed value in its slot, under either key") {
    for (const scheme_type type : schemes) {
        const Fixture fixture(type, {55, 55, 55});
        const Scheme& scheme = fixture.scheme;
        Decryptor decryptor(scheme.context, fixture.keys.secret_key());
        const bool real = type == scheme_type::ckks;
        // At the larger size, the coefficients of CKKS pass 64 bits.
        for (const double size : {1.0, real ? 0x1p45 : 8.0}) {
            std::vector<double> values;
            for (std::size_t slot = 0; slot < scheme.slots() - 3; ++slot) {
                values.push_back((double(slot * 37 % 4001) - 2000) * size);
            }
            for (TunedEncryptor encryptor : {TunedEncryptor(scheme, fixture.public_key),
                                             TunedEncryptor(scheme, fixture.keys.secret_key())}) {
                Ciphertext ciphertext;
                Plaintext plain;
                encryptor.encrypt(values, ciphertext);
                REQUIRE(is_valid_for(ciphertext, scheme.context));
                decryptor.decrypt(ciphertext, plain);
                const std::vector<double> found = scheme.decode(plain);
                double worst = 0;
                for (std::size_t slot = 0; slot < found.size(); ++slot) {
                    const double expected = slot < values.size() ? values[slot] : 0;
                    worst = std::max(worst, std::abs(found[slot] - expected));
                }
                CHECK(worst <= (real ? 1e-3 + 2000 * size * 0x1p-46 : 0));
            }
        }
    }
}

TEST_CASE("values that cannot be packed are refused") {
    for (const scheme_type type : schemes) {
        const Fixture fixture(type);
        TunedEncryptor encryptor(fixture.scheme, fixture.public_key);
        Ciphertext ciphertext;
        for (const std::vector<double>& values :
             {std::vector<double>(degree + 1), {1, NAN, 2}, {1, -1e30}}) {
            CHECK_THROWS_AS(encryptor.encrypt(values, ciphertext), std::invalid_argument);
        }
    }
}
