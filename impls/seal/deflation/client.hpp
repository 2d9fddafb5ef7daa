// The client of Table 3, in all five forms, on SEAL's own sampler, NTT and encoder.
#pragma once

#include "assay/backend.hpp"
#include "deflation/chain.hpp"

namespace deflation {

class Client {
public:
    // Alone, it makes its own keys; otherwise they come in the step `keys`.
    Client(const assay::Request& setup, assay::Reply& reply);
    ~Client();
    void run(const assay::Request& request, assay::Reply& reply);

private:
    struct Codec;
    void take_keys(const assay::Request& request);
    Codec& codec(std::size_t limbs);

    wire::Part secret_, public_;
    std::map<std::size_t, std::unique_ptr<Codec>> codecs_;
    wire::Bytes upload_;
};

}  // namespace deflation
