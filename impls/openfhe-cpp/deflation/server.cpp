// The server's steps of docs/wire-format.md, for `boosted-deflation`.
#include "assay/backend.hpp"
#include "deflation/bootstrap.hpp"

namespace deflation {
namespace {

class Server : public assay::Workload {
public:
    Server(const assay::Request& setup, assay::Reply& reply) : engine_(setup, reply) {}

    void run(const assay::Request& request, assay::Reply& reply) override {
        if (request.step() != "evaluate" || request.variant() != "boosted-deflation") {
            throw assay::Declined("OpenFHE's server only evaluates `boosted-deflation`");
        }
        wire::Bytes download;
        const wire::Bytes upload = wire::load(request, "upload");
        for (const wire::Part& part : wire::read_message(upload, engine_.ring(), false)) {
            reply.time("evaluate", [&] {
                Rows rows = engine_.to_slots(part, reply);
                for (Ciphertext& row : rows) {
                    row = reply.time("function",
                                     [&] { return apply(request.json().at("args"), row); });
                }
                engine_.to_coefficients(rows, part.values, download, reply);
            });
        }
        wire::save(reply, "download", download);
    }

private:
    Ciphertext apply(const assay::Json& function, Ciphertext x) const {
        const Context& context = engine_.context();
        if (!function.contains("window")) {
            const auto [a, b, c] = function.at("polynomial").get<std::array<double, 3>>();
            return context->EvalAdd(
                context->EvalMult(context->EvalAdd(context->EvalMult(x, c), b), x), a);
        }
        Ciphertext sum;
        for (const double weight : function["window"]) {
            x = sum ? context->EvalRotate(x, 1) : x;
            const Ciphertext term = context->EvalMult(x, weight);
            sum = sum ? context->EvalAdd(sum, term) : term;
        }
        return sum;
    }

    Bootstrapper engine_;
};

const assay::Register<Server> offload("offload");

}  // namespace
}  // namespace deflation
