// Which samples each step of a descent sees, and how large their labels are made.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/settings/setting_reader.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

/// The settings batch and online.
struct Sampling {
    static Sampling from(const SettingReader& read) { return {read.whole("batch"), read.flag("online")}; }

    /// Whether every step sees all training samples.
    [[nodiscard]] bool whole(const Problem& problem) const { return !online && size(problem) == problem.n; }
    [[nodiscard]] int size(const Problem& problem) const;
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const;
    /// Seconds that it takes to get one step's samples, and the bytes that they need.
    [[nodiscard]] double cost(const Problem& problem) const;
    [[nodiscard]] double memory(const Problem& problem) const;

    int batch;
    bool online;
};

/// Samples as a model takes them, with a column of targets for each output.
struct Batch {
    Points x;
    Matrix y;
};

/// Each pass over the training samples has an order of its own. A step's samples depend on its number alone.
class Batches {
public:
    using Prepare = std::function<Batch(const Sample& sample)>;

    Batches(const RunData& data, const Sampling& sampling, Prepare prepare);
    /// Valid until the next call. It is quickest for rising steps.
    const Batch& at(int step);
    /// For batches of one sample: the rows of `pool()` for at most that many steps, and at least one.
    std::span<const Index> rows_from(int step, Index most);
    [[nodiscard]] const Batch& pool() const { return pool_; }

private:
    /// The row of the pool that has this place in the endless series of samples.
    Index row_at(Index place);

    const RunData& data_;
    Sampling sampling_;
    Prepare prepare_;
    /// The training samples, or online the fresh ones of this round.
    Batch pool_;
    Index pool_size_;
    Index round_ = -1;
    std::vector<Index> order_;
    Batch batch_;
};

/// The mean square of a label, summed over the outputs, under the problem's law.
double label_power(const Problem& problem);
/// The root of the same for a run: of its training labels, if it has any. It is 1 for labels that are all 0.
double label_size(const RunData& data, bool trains_on_samples);

}  // namespace descent
