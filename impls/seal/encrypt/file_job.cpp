#include "encrypt/file_job.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <fstream>
#include <vector>

namespace encrypt {
namespace {

template <typename Saveable>
std::string save(const Saveable& object, const std::filesystem::path& path) {
    std::ofstream file(path, std::ios::binary);
    object.save(file, seal::compr_mode_type::none);
    return path;
}

void run_hyperfine(std::vector<std::string> words) {
    words.insert(words.begin(), "hyperfine");
    std::vector<char*> argv;
    for (std::string& word : words) {
        argv.push_back(word.data());
    }
    argv.push_back(nullptr);
    pid_t child = 0;
    if (const int error = posix_spawnp(&child, argv[0], nullptr, nullptr, argv.data(), environ)) {
        throw assay::Declined(std::string("hyperfine does not start: ") + std::strerror(error));
    }
    if (int status = 0; waitpid(child, &status, 0) != child || status != 0) {
        throw std::runtime_error("encrypt-file failed under hyperfine");
    }
}

}  // namespace

FileJob::FileJob(const std::string& variant, const Material& material,
                 const std::string& values_path) {
    namespace fs = std::filesystem;
    fs::create_directory(folder_);
    // Through a link, so that hyperfine never has to split a path that we did not choose.
    command_ = folder_ / "encrypt-file";
    fs::create_symlink(fs::read_symlink("/proc/self/exe").replace_filename("encrypt-file"),
                       command_);
    const Scheme& scheme = material.scheme;
    for (const std::string& word : {
             variant,
             save(scheme.context.key_context_data()->parms(), folder_ / "parameters"),
             needs_secret_key(variant) ? save(material.secret_key, folder_ / "key")
                                       : save(material.public_key, folder_ / "key"),
             std::to_string(std::ilogb(scheme.scale)),
             std::to_string(material.pivots),
             values_path,
             output().string(),
         }) {
        command_ += " " + word;
    }
}

FileJob::~FileJob() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

assay::Seconds FileJob::time() const {
    // One run: the harness repeats it, interleaved with the other variants.
    const std::filesystem::path report = folder_ / "times.json";
    run_hyperfine({"--shell=none", "--runs=1", "--show-output", "--export-json", report, command_});
    const assay::Json times = assay::Json::parse(std::ifstream(report)).at("results").at(0);
    return {times.at("user").get<double>() + times.at("system").get<double>(), times.at("mean")};
}

}  // namespace encrypt
