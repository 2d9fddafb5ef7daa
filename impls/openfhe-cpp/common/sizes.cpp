#include "common/sizes.hpp"

#include <ciphertext-ser.h>
#include <cryptocontext-ser.h>
#include <key/key-ser.h>
#include <scheme/bfvrns/bfvrns-ser.h>
#include <scheme/bgvrns/bgvrns-ser.h>
#include <scheme/ckksrns/ckksrns-ser.h>

#include <sstream>

namespace common {
namespace {

using namespace lbcrypto;

template <typename Object>
std::size_t written(const Object& object) {
    std::ostringstream stream;
    Serial::Serialize(object, stream, SerType::BINARY);
    return std::size_t(stream.tellp());
}

}  // namespace

std::size_t saved_bytes(const Ciphertext<DCRTPoly>& ciphertext) {
    return written(ciphertext);
}
std::size_t saved_bytes(const PublicKey<DCRTPoly>& key) {
    return written(key);
}
std::size_t saved_bytes(const PrivateKey<DCRTPoly>& key) {
    return written(key);
}

}  // namespace common
