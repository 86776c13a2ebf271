#pragma once

#include <cstdlib>
#include <memory>
#include <numeric>

#include "core/data/dataset.hpp"
#include "core/errors.hpp"

namespace descent {

/// Any bytes are either refused, or give inputs and targets that are all finite.
inline void expect_sound_or_refused(std::string bytes, const DataOptions& options) {
    try {
        const auto table = std::make_shared<const Table>(read_table(std::move(bytes), options.text));
        const Dataset dataset(table, table, options);
        std::vector<Index> rows(std::min<std::size_t>(dataset.targets().rows.size(), 20));
        std::iota(rows.begin(), rows.end(), 0);
        if (!dataset.encoded(rows, 0).allFinite() || !dataset.targets().means.allFinite()) std::abort();
        (void)dataset.report("file");
    } catch (const InputError&) {
        return;
    }
}

}  // namespace descent
