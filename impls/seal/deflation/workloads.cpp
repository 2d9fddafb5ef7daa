// The workloads of the deflation study; docs/wire-format.md gives their steps.
#include <optional>

#include "deflation/client.hpp"
#include "deflation/server.hpp"

namespace deflation {
namespace {

class Party : public assay::Workload {
public:
    Party(const assay::Request& setup, assay::Reply& reply) {
        if (setup.role() == "server") {
            server_.emplace(setup, reply);
        } else {
            client_.emplace(setup, reply);
        }
    }

    void run(const assay::Request& request, assay::Reply& reply) override {
        server_ ? server_->run(request, reply) : client_->run(request, reply);
    }

private:
    std::optional<Client> client_;
    std::optional<Server> server_;
};

const assay::Register<Party> client("client"), offload("offload");

}  // namespace
}  // namespace deflation
