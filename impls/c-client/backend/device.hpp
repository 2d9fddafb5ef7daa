// The library with its buffers and keys, as a program on a hosted system would hold them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "assay/messages.hpp"
#include "bd_client.h"

extern "C" {
void transform_portable(const bd_context*, std::uint64_t*);
void transform_avx2(const bd_context*, std::uint64_t*);
void transform_avx512(const bd_context*, std::uint64_t*);
}

using Bytes = std::vector<std::uint8_t>;

inline void require(bd_status status, const std::string& what) {
    if (status != BD_OK) {
        throw std::runtime_error(what + ": " + bd_explain(status));
    }
}

inline Bytes read_file(const std::string& path) {
    Bytes bytes(std::filesystem::file_size(path));
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(bytes.size()))) {
        throw std::runtime_error("cannot read " + path);
    }
    return bytes;
}

template <typename T>
void write_file(const std::string& path, const std::vector<T>& data) {
    std::ofstream file(path, std::ios::binary);
    const auto size = std::streamsize(data.size() * sizeof(T));
    if (!file.write(reinterpret_cast<const char*>(data.data()), size).flush()) {
        throw std::runtime_error("cannot write " + path);
    }
}

class Device {
public:
    Bytes secret_bytes, public_bytes;

    explicit Device(const assay::Request& setup)
        : log_n_(unsigned(std::countr_zero(setup.param<std::size_t>("ring_degree")))),
          path_(setup.json().at("params").value("path", "fastest")) {
        use({log_n_, setup.param<unsigned>("log_scale"), bd_default_psi(log_n_)});
        std::uint8_t seed[BD_SEED_BYTES];
        work_.reset(static_cast<std::uint64_t*>(std::aligned_alloc(64, 8 * BD_WORK_WORDS(log_n_))));
        if (!work_ || getentropy(seed, sizeof seed) != 0) {
            throw std::runtime_error("the system gives no memory or no randomness");
        }
        bd_seed(&generator_, seed);
    }

    const char* path() const { return bd_path_name(&context_); }

    void make_keys() {
        secret_bytes.resize(bd_size(BD_SECRET_KEY, log_n_, 0));
        public_bytes.resize(bd_size(BD_PUBLIC_KEY, log_n_, 0));
        require(bd_keygen(&context_, &generator_, nullptr, secret_bytes.data(), secret_bytes.size(),
                          public_bytes.data(), public_bytes.size(), work_.get()),
                "cannot make keys");
    }

    // Checks the two keys, and takes the root from them.
    void adopt_keys() {
        require(bd_read(&secret_, BD_SECRET_KEY, secret_bytes.data(), secret_bytes.size()),
                "the secret key is refused");
        require(bd_read(&public_, BD_PUBLIC_KEY, public_bytes.data(), public_bytes.size()),
                "the public key is refused");
        use({log_n_, context_.parameters.log_scale, public_.parameters.psi});
    }

    std::size_t message_bytes(std::size_t count, bool seeded) const {
        return seeded ? bd_seeded_size(log_n_, std::uint32_t(count))
                      : bd_size(BD_CIPHERTEXT, log_n_, std::uint32_t(count));
    }

    void encrypt(const std::vector<std::int64_t>& values, unsigned fraction_bits, bool seeded,
                 Bytes& message) {
        const auto routine = seeded ? bd_encrypt_seeded : bd_encrypt;
        require(routine(&context_, &generator_, seeded ? &secret_ : &public_, values.data(),
                        values.size(), fraction_bits, message.data(), message.size(), work_.get()),
                "cannot encrypt");
    }

    void decrypt(const Bytes& message, unsigned fraction_bits, std::vector<std::int64_t>& values) {
        bd_object object;
        require(bd_read(&object, BD_CIPHERTEXT, message.data(), message.size()),
                "the download is refused");
        values.resize(object.values);
        require(bd_decrypt(&context_, &secret_, &object, fraction_bits, values.data(),
                           values.size(), work_.get()),
                "cannot decrypt");
    }

    void reorder(std::vector<std::int64_t>& values) const {
        require(bd_reorder(&context_, values.data(), values.size()), "cannot reorder");
    }

    // Of the working memory as it is: the time does not depend on the values.
    void transform() {
        auto* routine = transform_portable;
#ifdef BD_X86_PATHS
        const std::string name = path();
        routine = name == "avx512" ? transform_avx512 : name == "avx2" ? transform_avx2 : routine;
#endif
        routine(&context_, work_.get());
    }

private:
    void use(bd_parameters parameters) {
        require(bd_init(&context_, parameters), "the parameters are refused");
        const bd_path path = path_ == "avx512" ? BD_AVX512
                             : path_ == "avx2" ? BD_AVX2
                                               : BD_PORTABLE;
        if (path_ != "fastest" && bd_use_path(&context_, path) != BD_OK) {
            throw assay::Declined("this processor has no " + path_);
        }
    }

    unsigned log_n_;
    std::string path_;
    bd_context context_{};
    bd_generator generator_{};
    bd_object secret_{}, public_{};
    std::unique_ptr<std::uint64_t, void (*)(void*)> work_{nullptr, std::free};
};
