// Rache with radix 2, as the Zinc paper's author runs it: the digits are added as plaintexts, and
// the pivots only randomise. INSECURE: every mask is a linear combination of the same few.
#include <cmath>

#include "encrypt/method.hpp"

namespace encrypt {
namespace {

using namespace seal;

constexpr int radix = 2;

class Rache : public Clonable<Rache> {
public:
    explicit Rache(const Material& material) : evaluator_(material.scheme.evaluator) {
        const Encryptor encryptor(material.scheme.context, material.public_key);
        material.scheme.encrypt_zero(encryptor, cache_->zero);
        for (std::size_t i = 0; i < material.pivots; ++i) {
            Plaintext& power = cache_->powers.emplace_back();
            material.scheme.encode(std::pow(radix, i), power);
            encryptor.encrypt(power, cache_->pivots.emplace_back());
        }
    }

    void encrypt(std::span<const double> values, Output& output) override {
        const double value = values.front();
        const std::size_t pivots = cache_->pivots.size();
        if (!(value >= 0 && value < std::pow(radix, pivots)) || value != std::trunc(value)) {
            throw std::invalid_argument("Rache with " + std::to_string(pivots) +
                                        " pivots holds whole numbers from 0 to below 2^" +
                                        std::to_string(pivots) + ", not " + std::to_string(value));
        }
        construct(value, output.full);
        randomise(output.full);
    }

private:
    void construct(double value, Ciphertext& c) const {
        c = cache_->zero;
        for (std::size_t i = 0; value > 0; ++i, value = std::floor(value / radix)) {
            if (std::fmod(value, radix) != 0) {
                evaluator_.add_plain_inplace(c, cache_->powers[i]);
            }
        }
    }

    // Each coin adds an encryption of zero: the cached one, then Enc(r^i) - r Enc(r^(i-1)).
    void randomise(Ciphertext& c) const {
        std::vector<std::uint8_t> coins(cache_->pivots.size());
        random_bytes(reinterpret_cast<seal_byte*>(coins.data()), coins.size());
        if (coins.at(0) & 1) {
            evaluator_.add_inplace(c, cache_->zero);
        }
        for (std::size_t i = 1; i < coins.size(); ++i) {
            if (coins[i] & 1) {
                evaluator_.add_inplace(c, cache_->pivots[i]);
                for (int times = 0; times < radix; ++times) {
                    evaluator_.sub_inplace(c, cache_->pivots[i - 1]);
                }
            }
        }
    }

    struct Cache {
        Ciphertext zero;
        std::vector<Plaintext> powers;
        std::vector<Ciphertext> pivots;
    };
    const Evaluator& evaluator_;
    std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
};

}  // namespace

std::unique_ptr<Method> make_rache(const Material& material) {
    return std::make_unique<Rache>(material);
}

}  // namespace encrypt
