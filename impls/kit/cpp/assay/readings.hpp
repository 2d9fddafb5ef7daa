// The output `decrypted` of the `encrypt` workload: for each value, the first, the lowest and the
// highest of the slots that hold it. So every slot is checked without every slot being sent.
#pragma once

#include <algorithm>
#include <vector>

#include "assay/messages.hpp"

namespace assay {

class Readings {
public:
    // The slots of a ciphertext that has room for `capacity` values and was given `count`.
    void add(const std::vector<double>& slots, std::size_t capacity = 1, std::size_t count = 1) {
        if (capacity == 1) {
            const auto [lowest, highest] = std::ranges::minmax(slots);
            rows_.insert(rows_.end(), {slots.front(), lowest, highest});
            return;
        }
        for (std::size_t i = 0; i < count; ++i) {
            rows_.insert(rows_.end(), 3, slots.at(i));
        }
    }

    void write(Reply& reply) const { reply.output("decrypted", rows_, {rows_.size() / 3, 3}); }

private:
    std::vector<double> rows_;
};

}  // namespace assay
