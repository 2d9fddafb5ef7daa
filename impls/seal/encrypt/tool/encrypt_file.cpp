// The whole job of encrypting a file: start, load the key, precompute, encrypt, write.
#include <cmath>
#include <fstream>
#include <iostream>

#include "assay/npy.hpp"
#include "assay/parallel.hpp"
#include "encrypt/method.hpp"

namespace {

std::ifstream open(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    return file;
}

void encrypt_file(const std::vector<std::string>& words) {
    const std::string& variant = words[0];
    std::ifstream parameter_file = open(words[1]), key_file = open(words[2]);
    seal::EncryptionParameters parameters;
    parameters.load(parameter_file);
    // Fresh ciphertexts need none of the lower levels. The harness judges the parameters' security.
    const seal::SEALContext context(parameters, false, seal::sec_level_type::none);
    const encrypt::Scheme scheme(context, std::ldexp(1.0, std::stoi(words[3])));
    encrypt::Material material{scheme, {}, {}, std::stoul(words[4])};
    encrypt::needs_secret_key(variant) ? material.secret_key.load(context, key_file)
                                       : material.public_key.load(context, key_file);
    const auto method = encrypt::make_method(variant, material);

    const std::vector<double> values = assay::read_npy<double>(words[5]).data;
    std::ofstream ciphertexts(words[6], std::ios::binary);
    encrypt::Output output;
    for (const auto part : assay::split(std::span(values), method->values_per_ciphertext())) {
        method->offline(output);
        method->encrypt(part, output);
        output.save(ciphertexts);
    }
    if (!ciphertexts.flush()) {
        throw std::runtime_error("cannot write " + words[6]);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 8) {
        std::cerr
            << "usage: encrypt-file VARIANT PARAMETERS KEY SCALE_BITS PIVOTS VALUES.npy OUT\n";
        return 2;
    }
    try {
        encrypt_file({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << "encrypt-file: " << error.what() << "\n";
        return 1;
    }
}
