// The outcome of one fit, and a store of outcomes by their settings.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/learning/probes/metrics.hpp"

namespace descent {

/// Raise it whenever a change corrects a fit's numbers or the keys of its rows, and say in study/migrations.cpp which
/// of the saved rows that concerns.
constexpr int numerics_version = 3;

/// How the message of a run starts that the machine, and not the fit, was at fault for.
constexpr std::string_view lack_of_memory = "the memory ran out";

enum class Status { ok, diverged, failed, not_applicable };

constexpr std::array<std::string_view, 4> status_names = {"ok", "diverged", "failed", "not-applicable"};

struct Row {
    Status status = Status::ok;
    Extras extras;  ///< The extra work that was done.
    Metrics metrics;
    std::string message;  ///< Why it is not ok.
    std::vector<float> shared_errors;
    /// Of the code that computed it. In Results, an old row that is still right counts as one of today's.
    int numerics = numerics_version;

    /// Whether another try could end otherwise.
    [[nodiscard]] bool failed_by_machine() const { return message.starts_with(lack_of_memory); }

    /// The row as it would be had only these extras been computed.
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

/// Rows by key (the settings that the model reads, and the seed) and run. Over its capacity it forgets the keys
/// that were used longest ago. Not thread-safe.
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
    /// From the oldest.
    [[nodiscard]] const Entries& entries() const { return entries_; }

private:
    std::size_t capacity_;
    std::size_t bytes_ = 0;
    Entries entries_;
    std::unordered_map<std::string_view, Entries::iterator> index_;
};

}  // namespace descent
