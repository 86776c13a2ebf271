#include "core/io/result_arrays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/tables/table.hpp"
#include "core/tables/zip_archive.hpp"

namespace descent {
namespace {

/// The largest test set and the most outputs of any point that can be fitted.
struct ArrayShape {
    explicit ArrayShape(const Plan& plan) {
        for (const PlannedFit& unit : std::span(plan.units).first(plan.units_of_cells)) {
            if (!unit.why_not_applicable.empty()) continue;
            points = std::max<std::size_t>(points, unit.spec.problem().test_size());
            outputs = std::max<std::size_t>(outputs, unit.spec.problem().outputs());
        }
    }

    std::size_t points = 0;
    std::size_t outputs = 1;
};

/// The start of a .npy file of doubles. NumPy wants the values to begin at a multiple of 64 bytes.
std::string npy_start(std::size_t rows, std::size_t points, std::size_t outputs) {
    std::string header = fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}{}), }}",
                                     std::endian::native == std::endian::little ? '<' : '>', rows, points,
                                     outputs > 1 ? fmt::format(", {}", outputs) : "");
    constexpr char length = 128 - 10;
    header.resize(length - 1, ' ');
    return std::string(npy_signature) + std::string{1, 0, length, 0} + header + '\n';
}

}  // namespace

// The values are held four times: in the rows, in the arrays, and twice while those are packed.
void require_room_for_arrays(const Plan& plan, const Shard& shard, double budget) {
    const ArrayShape shape(plan);
    const double bytes = 2.0 * sizeof(double) * static_cast<double>(plan.cells.size()) * plan.runs / shard.count *
                         static_cast<double>(shape.points * shape.outputs);
    if (4 * bytes <= budget) return;
    throw InputError(
        fmt::format("the arrays would have {:.0f} MB, and writing them takes four times that, but only {:.0f} MB of "
                    "memory may be used: "
                    "ask for fewer runs, points or test_points, or write each --shard to a file of its own",
                    bytes / 1e6, budget / 1e6));
}

std::string runs_npz(const Results& results) {
    const ArrayShape shape(*results.plan);
    std::vector<const TestOutputs*> rows;
    for (const Cell& cell : results.plan->cells) {
        for (int run = 0; run < results.plan->runs; ++run) {
            if (const auto& row = results.row(cell, run))
                rows.push_back(row->status == Status::ok ? row->test_outputs.get() : nullptr);
        }
    }
    using Field = std::vector<double> TestOutputs::*;
    const auto array_of = [&](Field field) {
        const bool weights = field == &TestOutputs::weights;
        const std::size_t width = weights ? 1 : shape.outputs;
        std::string bytes = npy_start(rows.size(), shape.points, width);
        std::vector<double> padded;
        bytes.reserve(bytes.size() + rows.size() * shape.points * width * sizeof(double));
        for (const TestOutputs* row : rows) {
            padded.assign(shape.points * width, NAN);
            if (row != nullptr) {
                const std::vector<double>& values = row->*field;
                const std::size_t own = weights ? 1 : row->outputs;
                if (weights) std::fill_n(padded.begin(), row->truth.size() / row->outputs, 1.0);
                for (std::size_t k = 0; k < values.size(); ++k) padded[k / own * width + k % own] = values[k];
            }
            bytes.append(reinterpret_cast<const char*>(padded.data()), padded.size() * sizeof(double));
        }
        return bytes;
    };
    std::vector<std::pair<std::string, std::string>> files;
    files.emplace_back("prediction.npy", array_of(&TestOutputs::prediction));
    files.emplace_back("truth.npy", array_of(&TestOutputs::truth));
    if (std::ranges::any_of(rows, [](const TestOutputs* row) { return row != nullptr && !row->weights.empty(); }))
        files.emplace_back("weight.npy", array_of(&TestOutputs::weights));
    return zipped(files);
}

}  // namespace descent
