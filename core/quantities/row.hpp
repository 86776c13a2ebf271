// The outcome of one fit, and a store of outcomes by their settings.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/learning/probes/metrics.hpp"

namespace descent {

class FitSpec;
struct Row;

enum class Status { ok, diverged, failed, not_applicable };

constexpr std::array<std::string_view, 4> status_names = {"ok", "diverged", "failed", "not-applicable"};

/// An earlier version of the program, as the source of saved rows. Only core/io/migrations.cpp makes these.
struct EarlierVersion {
    int numerics;
    /// Why that row of that fit is wrong, completing "because"; empty if the row is still right.
    std::string_view (*why_wrong)(const FitSpec& spec, int run, const Row& row);
    /// What a figure says if it shows wrong rows, because their data is missing and they cannot be computed again.
    std::string_view warning;
};

/// A fit's outputs on its test set, in the task's own units, point by point.
struct TestOutputs {
    std::size_t outputs;
    std::vector<double> prediction;
    std::vector<double> truth;
    std::vector<double> weights;  ///< Empty unless the test set is weighted.
};

struct Row {
    Status status = Status::ok;
    Extras extras;  ///< The extra work that was done.
    Metrics metrics;
    std::string message;  ///< Why it is not ok.
    /// The fit's errors on the points that a block of runs shares, if that work was done.
    std::vector<float> shared_errors;
    /// It failed for lack of memory, so another try could succeed.
    bool out_of_memory = false;
    /// Null if this version computed it. Results also sets it to null once it has found an old row to be right.
    const EarlierVersion* computed_by = nullptr;
    /// Null unless that work was done.
    std::shared_ptr<const TestOutputs> test_outputs;

    /// Whether computing it again could give a better row.
    [[nodiscard]] bool worth_recomputing() const { return out_of_memory || computed_by != nullptr; }
    /// The better of two rows of the same fit, with the extra work of both if both are right.
    [[nodiscard]] Row joined_with(const Row& other) const;
    /// A copy without the results of any extra work but `wanted`.
    [[nodiscard]] Row reduced_to(const Extras& wanted) const;
};

/// The runs of one point that have ended.
struct PointRuns {
    const FitSpec& spec;
    std::vector<const Row*> rows;  ///< Those that are ok.
    int failures;
    double recovered_above;
    std::vector<int> numbers;  ///< The run of each row.
};

/// Holds rows by key and run. A key is the settings that the model reads, and the seed. Once over its capacity, the
/// store drops the keys that were used longest ago. It is not thread-safe.
class RowStore {
public:
    using Runs = std::map<int, Row>;
    using Entries = std::list<std::pair<std::string, Runs>>;

    explicit RowStore(std::size_t capacity_bytes = SIZE_MAX) : capacity_(capacity_bytes) {}
    RowStore(const RowStore&) = delete;
    RowStore& operator=(const RowStore&) = delete;

    void insert(const std::string& key, int run, Row row);
    [[nodiscard]] const Runs* find(const std::string& key) const;
    /// Marks the key as just used.
    void touch(const std::string& key);
    /// The least recently used come first.
    [[nodiscard]] const Entries& entries() const { return entries_; }

private:
    std::size_t capacity_;
    std::size_t bytes_ = 0;
    Entries entries_;
    std::unordered_map<std::string_view, Entries::iterator> index_;
};

}  // namespace descent
