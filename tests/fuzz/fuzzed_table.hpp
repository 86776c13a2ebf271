#pragma once

#include <cstdlib>
#include <memory>
#include <numeric>

#include "core/base/errors.hpp"
#include "core/tasks/data/encoding.hpp"

namespace descent {

/// Any bytes are either refused, or give inputs and targets that are all finite.
inline void expect_sound_or_refused(std::string bytes, const DataOptions& options) {
    try {
        const auto table = std::make_shared<const Table>(read_table(std::move(bytes), options.text));
        const Dataset dataset(table, table, options);
        Sample sample{.rows = std::vector<Index>(std::min<std::size_t>(dataset.targets().rows.size(), 20))};
        std::iota(sample.rows.begin(), sample.rows.end(), 0);
        const auto values = dataset.targets().values.begin();
        sample.truth = to_outputs({values, values + std::ssize(sample.rows)}, dataset.shape().classes);
        sample.noise = Vector::Zero(sample.truth.size());
        const Encoding encoding(dataset, sample, 0, {});
        sample.x = encoding.inputs_of(sample.rows);
        sample.truth = encoding.centred(sample.truth);
        if (!sample.x.allFinite() || !sample.truth.allFinite()) std::abort();
        (void)dataset.report("file");
    } catch (const InputError&) {
        return;
    }
}

}  // namespace descent
