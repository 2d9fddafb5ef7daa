// Times the program `encrypt-file` from start to exit, with hyperfine.
#pragma once

#include <filesystem>
#include <string>

#include "assay/messages.hpp"
#include "encrypt/method.hpp"

namespace encrypt {

// Its folder holds the key that the variant needs, and goes with the object.
class FileJob {
public:
    FileJob(const std::string& variant, const Material& material, const std::string& values_path);
    FileJob(const FileJob&) = delete;
    ~FileJob();

    assay::Seconds time() const;
    std::filesystem::path output() const { return folder_ / "ciphertexts"; }

private:
    const std::filesystem::path folder_ = "file-job";
    std::string command_;
};

}  // namespace encrypt
